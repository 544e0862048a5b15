"""Lists that several pages show."""

from collections.abc import Iterable

import polars as pl
import streamlit as st

import euchre_records as er
from dashboard import markup, words
from dashboard.markup import Html, join, tag
from dashboard.words import Row

_MORE = 25


def shown_so_far(key: str, at_first: int = _MORE) -> int:
    return int(st.session_state.get(f"shown {key}", at_first))


def offer_more(key: str, total: int, at_first: int = _MORE) -> None:
    if total > (shown := shown_so_far(key, at_first)):
        st.button("Show more", key=f"more {key}", on_click=lambda: st.session_state.update({f"shown {key}": 2 * shown}))


def download(table: pl.DataFrame, name: str) -> None:
    st.download_button(
        "Download as CSV",
        lambda: er.to_csv(table),
        f"{name}.csv",
        "text/csv",
        key=f"download {name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def games_table(games: pl.DataFrame) -> None:
    def side(game: Row, seats: str) -> Html:
        names = " & ".join(game[f"player_{seat}"] or "guest" for seat in seats)
        return tag("b" if game["winner"] == seats.upper() else "span", names)

    def line(game: Row) -> list[object]:
        score = "?" if game["score_ns"] is None else f"{game['score_ns']}–{game['score_ew']}"
        marks = [
            (game["ended"], ""),
            (game["status"] == "unfinished" and "unfinished", ""),
            (game["errors"] and words.counted(game["errors"], "error"), "error"),
        ]
        badges = join(*(join(tag("span", text, class_=f"badge {kind}"), " ") for text, kind in marks if text))
        occasion = ", ".join(filter(None, [game["event"], game["round"] and f"round {game['round']}"]))
        return [
            join(words.when(game), " ", tag("small", occasion, class_="occasion")),
            side(game, "ns"),
            score,
            side(game, "ew"),
            badges,
            words.moment("Replay" if game["hands"] else "Open", game),
        ]

    markup.table(
        dict.fromkeys(["Played", "Side", "Score", "Against", "", " "]),
        map(line, games.iter_rows(named=True)),
        ["Score"],
    )


def finding_card(finding: Row, with_place: bool = True) -> Html:
    source = ":".join(str(part) for part in (finding["file"], finding["line"]) if part is not None)
    place = ", ".join(f"{key} {finding[key]}" for key in ("hand", "trick") if finding[key])
    about = tag("small", " · ".join(filter(None, [place, source]))) if with_place else ""
    action = (
        words.moment("See it on the table" if finding["trick"] else "Open the game", finding)
        if finding.get("ref")
        else ""
    )
    head = tag("div", tag("b", finding["code"].replace("-", " ").capitalize()), " ", about)
    return tag("div", head, tag("p", finding["message"]), action, class_=f"notice {finding['severity']}")


def findings_list(findings: Iterable[Row], with_place: bool = True) -> None:
    if cards := [finding_card(finding, with_place) for finding in findings]:
        markup.show(*cards)


def metric_table(table: pl.DataFrame, first: str, names: Iterable[object], metrics: list[str]) -> None:
    """A column of names, then each metric that any row has."""
    metrics = [metric for metric in metrics if table[metric].null_count() < len(table)]
    rows = (
        [name, *(words.figure(metric, row, True) for metric in metrics)]
        for name, row in zip(names, table.iter_rows(named=True), strict=True)
    )
    markup.table({first: None} | words.columns(*metrics), rows, [words.LABELS[metric] for metric in metrics])
