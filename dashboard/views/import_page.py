"""Everything that changes the user's own library. The sample league is never touched."""

from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import streamlit as st

import euchre_records as er
from dashboard import games, markup, uploading, words


def _type_in(library: er.Library) -> None:
    known = games.ask_all("overview", of=library)
    with st.form("result", border=False):
        names, scores = [], []
        for side in ("First", "Second"):
            *seats, points = st.columns([2, 2, 1])
            names.append(
                [
                    box.selectbox(
                        f"{side} pair, player {n}",
                        known["players"],
                        None,
                        accept_new_options=True,
                        placeholder="Choose or type; blank for a guest",
                    )
                    for n, box in enumerate(seats, 1)
                ]
            )
            scores.append(points.number_input(f"{side} pair's score", -99, 999, None))
        left, right = st.columns(2)
        day = left.date_input("Played on", date.today(), format="YYYY-MM-DD")
        event = right.selectbox(
            "At the event", known["events"], None, accept_new_options=True, placeholder="Choose or type, if any"
        )
        if not st.form_submit_button("Add the game", type="primary"):
            return
    players = [names[side][seat] for seat in (0, 1) for side in (0, 1)]
    game = {
        "id": uuid4().hex[:12],
        "players": players,
        "seating": "teams",
        "final_score": scores,
        "played_at": str(day),
        "event": event,
    }
    if None in scores or not any(players):
        markup.notice("Give the players and both scores.", "error")
        return
    findings = er.validate(game).findings
    if len(errors := findings.filter(severity="error")):
        markup.notice(errors["message"][0], "error")
        return
    sides = [" & ".join(name or "guest" for name in pair) for pair in names]
    result = f"{sides[0]} {scores[0]}–{scores[1]} {sides[1]}"
    library.add(game, source=f"Typed in: {day}, {result} ({game['id']})")
    uploading.finish(" ".join([f"Added {result}.", *findings["message"]]))


def _names(library: er.Library) -> None:
    markup.quiet(
        "Names count as different people until you say otherwise. A merge changes no record, and can be undone."
    )
    for at, (alias, name) in enumerate(games.ask_all("likely_duplicates", of=library)[:20]):
        text, one, other = st.columns([4, 1, 1], vertical_alignment="center")
        with text:
            markup.show(
                markup.tag("b", alias), " and ", markup.tag("b", name), " look alike, and never sat in one game."
            )
        for box, label, (old, new) in (
            (one, "Merge into the first", (name, alias)),
            (other, "Merge into the second", (alias, name)),
        ):
            if box.button(label, key=f"{label} {at}"):
                library.add_alias(old, new)
                uploading.finish(f"{old} now counts as {new}.")
    if players := games.ask_all("overview", of=library)["players"]:
        left, right, action = st.columns([2, 2, 1], vertical_alignment="bottom")
        alias, name = (
            left.selectbox("Count this name", players, None),
            right.selectbox("As this player", players, None, accept_new_options=True),
        )
        if action.button("Merge", disabled=not (alias and name)) and alias and name:
            library.add_alias(alias, name)
            uploading.finish(f"{alias} now counts as {name}.")
    for at, row in enumerate(library.aliases().iter_rows(named=True)):
        text, action = st.columns([5, 1], vertical_alignment="center")
        with text:
            markup.show(f"{row['alias']} counts as {row['name']}", f" in {row['source']}" if row["source"] else "")
        if action.button("Undo", key=f"undo {at}"):
            library.remove_alias(row["alias"], source=row["source"])
            uploading.finish(f"{row['alias']} counts as a player again.")


def _sources(library: er.Library) -> None:
    present, removed = library.sources().reverse(), library.sources(removed=True).reverse()
    if present.is_empty():
        markup.quiet("Nothing has been imported yet.")
    else:
        rows = (
            [row["source"], f"{row['games']:,}", f"{row['hands']:,}", row["imported_at"][:10]]
            for row in present.head(50).iter_rows(named=True)
        )
        markup.table(dict.fromkeys(["Source", "Games", "Hands", "Imported"]), rows, ["Games", "Hands"])
    for table, verb, change, label in (
        (present, "Remove", library.remove, "Source to remove"),
        (removed, "Restore", library.restore, "Removed or replaced source to bring back"),
    ):
        if len(table):
            box, action = st.columns([5, 1], vertical_alignment="bottom")
            source = box.selectbox(label, table["source"].unique(maintain_order=True).to_list(), None)
            if action.button(verb, disabled=not source) and source:
                change(source)
                uploading.finish(f"{verb}d {source}.")


def _export(library: er.Library, name: str) -> bytes:
    with TemporaryDirectory() as folder:
        er.write(library, Path(folder) / name)
        return (Path(folder) / name).read_bytes()


def _downloads(library: er.Library) -> None:
    markup.heading("Blank sheets", "Fill one in with any spreadsheet program, and drop it on this page.")
    with st.container(horizontal=True):
        for path in sorted((er.sample_data() / "templates").iterdir()):
            st.download_button(
                path.stem.replace("-", " ").capitalize(), path.read_bytes(), path.name, on_click="ignore"
            )
    if count := games.ask_all("overview", of=library)["games"]:
        markup.heading(
            "Your games",
            f"All {words.counted(count, 'game')}. JSON and Parquet hold everything; the CSV holds each result.",
        )
        with st.container(horizontal=True):
            for label in ("JSON", "Parquet", "CSV"):
                name = f"euchre-games.{label.lower()}"
                st.download_button(label, partial(_export, library, name), name, on_click="ignore")


def show() -> None:
    library = er.Library()
    markup.heading("Import", "Games go into My games, on this computer.", "h1")
    if done := st.session_state.pop("done", None):
        markup.notice(done, "success")
    parts = {
        "Files": uploading.show,
        "Type in a result": _type_in,
        "Names": _names,
        "Sources": _sources,
        "Downloads": _downloads,
    }
    for tab, part in zip(st.tabs(list(parts), key="import tab", on_change="rerun"), parts.values(), strict=True):
        with tab:
            try:
                part(library)
            except er.RecordError as error:
                markup.notice(f"That could not be done: {error}.", "error")


show()
