"""Type in a whole night's games, or reopen a night that was typed in."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

import euchre_records as er
from dashboard import address, games, markup
from dashboard.desk import acting, nights
from dashboard.desk.nights import TYPED, Doubt, Night
from euchre_records.presenting import words

_GRID, _REPLY = "night grid", "night reply"
_PARTS = Path(__file__).parent.parent / "desk"


def show() -> None:
    library = er.Library()
    markup.heading("Type in a night", "Games go into My games, on this computer.", "h1")
    versions = _typed_nights(library)
    opened = None
    if versions:
        opened = address.select("Night", "typed", [None, *sorted(versions, reverse=True)], None, _name_of)
    known = games.ask_all("overview", of=library)
    night = nights.night_of(library.games(opened)) if opened else _new_night(library, versions)
    data = {
        "library": acting.key(library.path),
        "source": opened,
        "version": versions.get(opened or ""),
        "night": night.model_dump(),
        "players": known["players"],
        "events": known["events"],
        "reply": st.session_state.get(_REPLY),
    }
    files = {kind: (_PARTS / f"night_grid.{kind}").read_text("utf-8") for kind in ("html", "css", "js")}
    grid = st.components.v2.component("night_grid", html=files["html"], css=files["css"], js=files["js"])
    grid(key=_GRID, data=data, on_save_change=partial(_answer, library))


def _name_of(source: str | None) -> str:
    if source is None:
        return "A new night"
    day, comma, event = source.removeprefix(TYPED).partition(",")
    return f"{words.day(day)}{comma}{event}"


def _typed_nights(library: er.Library) -> dict[str, str]:
    """Each night's source, with a mark that changes when it is saved again or one of its games is corrected."""
    journal = library.corrections()
    return {
        source: acting.key(version, *journal.filter(source=source)["key"])
        for source, version in library.sources().sort("imported_at").select("source", "version").iter_rows()
        if source.startswith(TYPED)
    }


def _new_night(library: er.Library, versions: dict[str, str]) -> Night:
    """Today, with the event and the kind of game of the night that was typed in last."""
    last = nights.night_of(library.games([*versions][-1]) if versions else [])
    return last.model_copy(update={"date": date.today().isoformat(), "lines": []})


def _answer(library: er.Library) -> None:
    if not (request := st.session_state[_GRID].get("save")):
        return
    if st.session_state.get(_REPLY, {}).get("to") == request["id"]:
        return
    try:
        reply = _save(library, Night.model_validate(request["night"]), request)
    except (er.RecordError, OSError) as error:
        reply = {"mistakes": [Doubt(None, f"That could not be done: {error}.")]}
    st.session_state[_REPLY] = {"to": request["id"], **reply}


def _save(library: er.Library, night: Night, request: dict[str, Any]) -> dict[str, Any]:
    """Save the night, unless there is something to put right, or a question that the user has not yet seen."""
    if mistakes := nights.mistakes(night):
        return {"mistakes": mistakes}
    versions, opened = _typed_nights(library), request["source"]
    # "Fall Open" and "Fall open" are one event, and so one night.
    source = next((each for each in versions if each.casefold() == night.source.casefold()), night.source)
    typed = nights.games_of(night)
    questions = nights.questions(night, games.ask_all("overview", of=library)["players"])
    if opened and versions.get(opened) != request["version"]:
        questions.append(Doubt(None, "This night has changed since you opened it. Saving puts this grid in its place."))
    if source != opened and source in versions:
        earlier = nights.games_of(nights.night_of(library.games(source)))
        typed = earlier + [game for game in typed if game not in earlier]
        already = words.counted(len(earlier), "game")
        questions.append(Doubt(None, f"{_name_of(source)} is already here, with {already}. Saving adds to them."))
    formerly = opened if source not in versions else None
    report = library.add(typed, source=source, formerly=formerly, dry_run=True)
    questions += [Doubt(None, text) for text in report.questions]
    if any(text not in request["seen"] for _, text in questions):
        return {"questions": questions, "overlaps": bool(report.overlaps)}

    keep_both = bool(request["keepBoth"])
    corrections = len(library.corrections())
    library.add(typed, source=source, formerly=formerly, replace=True, keep_both=keep_both)
    if opened != source and opened in _typed_nights(library):
        library.remove(opened)
    st.query_params.from_dict({"games": "library", "typed": source})
    saved = f"Saved {words.counted(len(typed), 'game')} for {_name_of(source)}."
    if len(library.corrections()) < corrections:
        saved += " Its corrections are now part of it. To undo them, restore the earlier version under Sources."
    acting.say(acting.with_links(saved))
    return {"saved": True}


show()
