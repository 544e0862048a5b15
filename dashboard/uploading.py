"""Drop files in, see what was understood, settle what was not, and import."""

from typing import Any

import polars as pl
import streamlit as st

import euchre_records as er
from dashboard import address, lists, markup, words
from dashboard.markup import join, tag

_COLUMNS = {
    "date": "Date",
    "event": "Event",
    "round": "Round",
    "target": "Points to win",
    "team1": "First pair, in one cell",
    "team2": "Second pair, in one cell",
    **{
        f"team{side}_player{n}": f"{which} pair, player {n}"
        for side, which in ((1, "First"), (2, "Second"))
        for n in (1, 2)
    },
    **{seat.lower(): f"Player sitting {seat}" for seat in words.SEATS.values()},
    "score1": "First pair's score",
    "score2": "Second pair's score",
    "score": "Both scores, as 10-5",
    **{name: name.capitalize() for name in ("game", "dealer", "caller", "trump", "alone", "tricks")},
    "player": "Score card's owner",
    "partner": "Score card's partner",
    "opponent1": "Score card's first opponent",
    "opponent2": "Score card's second opponent",
    "total": "Score card's total",
    "extra": "A column to leave unread",
}
_ORDERS = {
    "Work it out from the sheet": None,
    "Day first: 01/02 is 1 February": True,
    "Month first: 01/02 is January 2": False,
}
_PRESETS = ("standard", "british", "australian", "new_zealand", "ontario")
# The readers name command-line options. Here the same choices are boxes.
_IN_THE_PAGE = {
    r"Say which with --day-first or --month-first": "Choose the order of dates under Settings",
    (
        r"(Name them|name its columns|choose|"
        r"say so) with (--column \S+=HEADER ?)+(, and the same for east, south and west)?"
    ): "$1 under Settings",
    r"--fill-down repeats the one above": "Settings can repeat the one above",
    r"Settle it with --mark .*": "Say what it means under Settings.",
    r"(--rule \S+( or --rule \S+)?|--encoding) (overrides that|settles it)": "Settings can change that",
}


def _settings() -> dict[str, Any]:
    left, right = st.columns(2)
    day_first = _ORDERS[left.selectbox("Order of dates", list(_ORDERS))]
    fill_down = left.checkbox("A blank date, event or round repeats the one above")
    named = right.multiselect(
        "Columns to name",
        list(_COLUMNS),
        format_func=_COLUMNS.__getitem__,
        placeholder="Only if a column was missed or misread",
    )
    columns = {name: header for name in named if (header := right.text_input(f"Header of: {_COLUMNS[name]}"))}
    marks = {
        mark.strip(): meaning
        for meaning, label in (("call", "Score card marks for a call"), ("alone", "Score card marks for going alone"))
        for mark in left.text_input(label, placeholder="Separated by commas").split(",")
        if mark.strip()
    }
    encoding = right.text_input("Encoding", placeholder="Only if names look garbled, such as cp1250")
    st.caption("For files that do not say")
    boxes = st.columns(5)
    event, day = (
        boxes[0].text_input("Event", key="upload event"),
        boxes[1].date_input("Date", None, format="YYYY-MM-DD"),
    )
    rules = {
        "preset": boxes[2].selectbox("Rules", _PRESETS, None, lambda name: name.replace("_", " ").title()),
        "target": boxes[3].number_input("Points to win", 1, 1000, None),
        "fixed_hands": boxes[4].number_input("Or hands a game", 1, 1000, None),
    }
    given = {
        "event": event,
        "date": day and day.isoformat(),
        "encoding": encoding,
        "rules": {name: value for name, value in rules.items() if value},
    }
    return {"day_first": day_first, "fill_down": fill_down, "columns": columns, "marks": marks} | {
        name: value for name, value in given.items() if value
    }


@st.cache_resource(max_entries=4, show_spinner="Reading…")
def _preview(
    _files: list[Any], ids: list[str], options: dict[str, Any], library: str, revision: str
) -> er.ImportReport:
    return er.Library(library).add(er.read(*_files, **options), dry_run=True)


def _for_the_page(texts: pl.Series) -> pl.Series:
    for pattern, instead in _IN_THE_PAGE.items():
        texts = texts.str.replace_all(pattern, instead)
    return texts


def _understood(report: er.ImportReport) -> None:
    counts = (
        ("To add", report.added),
        ("To remove", report.removed),
        ("Already here", report.already_present),
        ("Errors", report.errors),
        ("Warnings", report.warnings),
    )
    markup.tiles((label, f"{count:,}", "") for label, count in counts)
    findings = report.findings.with_columns(_for_the_page(report.findings["message"]))
    lists.findings_list(findings.filter(code="unreadable").head(10).iter_rows(named=True))
    if report.notes:
        markup.show(
            tag("ul", *(tag("li", note) for note in _for_the_page(pl.Series(report.notes[:20]))), class_="quiet")
        )
    if len(report.changes):
        rows = (
            [
                tag(
                    "span",
                    "add" if row["change"] == "added" else "remove",
                    class_=f"badge {'success' if row['change'] == 'added' else 'error'}",
                ),
                words.when(row),
                *(" & ".join(row[f"player_{seat}"] or "guest" for seat in side) for side in ("ns", "ew")),
                "?" if row["score_ns"] is None else f"{row['score_ns']}–{row['score_ew']}",
            ]
            for row in report.changes.head(lists.shown_so_far("changes", 6)).iter_rows(named=True)
        )
        markup.table(dict.fromkeys(["", "Played", "Side", "Against", "Score"]), rows, ["Score"])
        lists.offer_more("changes", len(report.changes), 6)
    if len(others := findings.filter(pl.col("code") != "unreadable")):
        markup.quiet("Games with findings are imported all the same, and the Referee page lists them.")
        lists.findings_list(others.head(5).iter_rows(named=True))


def show(library: er.Library) -> None:
    files = st.file_uploader(
        "Score sheets (CSV, Excel, ODS), EGN, transcripts, OpenSpiel or euchre-records files",
        accept_multiple_files=True,
        key=f"files {st.session_state.get('imports', 0)}",
    )
    if not files:
        markup.quiet(
            "Nothing is saved until you have seen what was understood. "
            "A file with the same name as an earlier one replaces it."
        )
        return
    summary = st.container()
    with st.expander("Settings: dates, columns, marks and rules"):
        options = _settings()
    report = _preview(files, [file.file_id for file in files], options, str(library.path), library.revision)
    with summary:
        _understood(report)
    agreed = not report.needs_replace
    if report.needs_replace:
        markup.notice(
            f"This removes more than a tenth of the games from {', '.join(report.needs_replace)}. "
            "If it is another night's sheet, give it another file name.",
            "warning",
        )
        agreed = st.checkbox("Replace them. They can be restored under Sources.")
    if st.button(
        "Import", type="primary", disabled=not (agreed and (report.added or report.removed or report.already_present))
    ):
        with st.spinner("Importing…"):
            done = library.add(er.read(*files, **options), replace=bool(report.needs_replace))
        if done.applied:
            st.session_state["imports"] = st.session_state.get("imports", 0) + 1
            finish(f"Added {words.counted(done.added, 'game')} and removed {done.removed:,}.")
        st.rerun()  # The library changed meanwhile, so the preview is out of date.


def finish(message: str) -> None:
    """Turn to the user's own games, and say what was done."""
    onward = [
        markup.link(text, address.link(page, games="library", event=None))
        for text, page in (("See the standings", ""), ("the referee's findings", "referee"))
    ]
    st.session_state["done"] = join(message, " ", onward[0], " or ", onward[1], ".")
    st.session_state["switch_to"] = "library"
    st.rerun()
