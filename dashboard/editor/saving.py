"""Putting an entered hand in the library: as a game of its own, or as a correction to a stored one."""

import streamlit as st

import euchre_records as er
from dashboard import address, games, markup
from dashboard.editor.session import Session
from dashboard.markup import join


def _say_saved(sentence: str, library: str, ref: str, hand: int) -> None:
    there = markup.link("Open the game", address.link("games", games=library, game=ref, hand=hand))
    onward = markup.link("enter the next hand", address.link("hand", games=library, game=ref, hand=hand + 1))
    markup.notice(join(sentence, " ", there, ", or ", onward, "."), "success")


def save(session: Session) -> None:
    """Always to the user's own games. Saving again replaces what this sitting saved before."""
    draft, library = session.draft, games.library("library")
    game = {**draft.setting, "hands": [draft.hand], "id": session.source}
    report = library.add(game, source=session.source, replace=lambda report: not report.overlaps)
    if not report.applied:
        markup.notice(f"Nothing was saved. {' '.join(report.questions)}", "warning")
        return
    saved = games.ask_all("games", of=library).filter(id=session.source)
    if saved.is_empty():
        markup.notice("This hand is already among your games.", "success")
    else:
        _say_saved("The hand is saved.", "library", saved["ref"][0], 1)


def offer_to_correct(session: Session, ref: str, number: int) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        why = st.text_input("Why", placeholder="Optional", key=f"why {session.source}")
        if not st.button("Save the hand", type="primary", disabled=not session.draft.hand):
            return
    try:
        done = games.library().correct(ref, hand=number, record=session.draft.hand, why=why.strip() or None)
    except er.RecordError as error:
        markup.notice(f"Nothing was saved: {error}.", "warning")
    else:
        _say_saved(done, games.chosen(), ref, number)
