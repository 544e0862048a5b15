"""Enter a hand by clicking its cards, or correct a stored one, with the referee and the adviser looking on."""

from datetime import date
from pathlib import Path

import streamlit as st

import euchre_records as er
from dashboard import address, correcting, games, markup, replay, viewer
from dashboard.editor import saving, setting, showing
from dashboard.editor.draft import Draft
from dashboard.editor.questions import question
from dashboard.editor.session import Session
from dashboard.markup import join
from euchre_records.presenting import words
from euchre_records.presenting.viewer.decisions import verdict_data
from euchre_records.presenting.viewer.hands import Data, names_of

_SCRIPT = Path(showing.__file__).with_name("editor.js")


def show() -> None:
    ref, number = st.query_params.get("game"), address.read("hand", int, 1)
    if ref is None:
        _new_hand()
    elif games.ask_all("games", ref=ref).is_empty():
        markup.heading("Enter a hand", None, "h1")
        markup.empty("That game is not here", markup.link("Look for it", address.link("games", game=ref)))
    else:
        _stored_hand(ref, number)


def _new_hand() -> None:
    def start_again() -> None:
        st.session_state[key] = Session(Draft(st.session_state[key].draft.setting))

    key = "a new hand"
    markup.heading("Enter a hand", "Click what you remember. The referee checks each card as it comes.", "h1")
    if key not in st.session_state:
        st.session_state[key] = Session(Draft({"players": [None] * 4, "played_at": date.today().isoformat()}))
    session: Session = st.session_state[key]
    with st.expander("Players, score and rules"):
        for part in (setting.players, setting.score, setting.rules, setting.occasion):
            part(session)
    _editor(session)
    with st.container(horizontal=True):
        to_save = st.button("Save to my games", type="primary", disabled=not session.draft.hand.get("dealer"))
        st.button("Start another hand", on_click=start_again, disabled=not session.draft.hand)
    if to_save:
        saving.save(session)
    _text(key, keep_setting=False)
    _advise(session)


def _stored_hand(ref: str, number: int) -> None:
    game = er.replay(replay.named_game(ref))
    number = min(max(number, 1), len(game.hands) + 1)
    back = markup.link(words.result(game.game), address.link("games", game=ref, hand=number))
    if number <= len(game.hands):
        markup.heading(f"Correct hand {number}", join(back, ". Nothing changes until you save."), "h1")
    else:
        markup.heading(f"Enter hand {number}", back, "h1")
    key = f"hand {number} of {ref} in {games.chosen()}"
    if key not in st.session_state:
        st.session_state[key] = Session(_draft_of(game, number))
    session: Session = st.session_state[key]
    with st.expander("The score, for advice"):
        setting.score(session)
    _editor(session)
    if correcting.can_correct():
        saving.offer_to_correct(session, ref, number)
    else:
        markup.quiet("These games are only open, and not in a library, so a change cannot be saved.")
    _text(key, keep_setting=True)
    _advise(session)


def _draft_of(game: er.Replay, number: int) -> Draft:
    around = {"players": game.game.players, "rules": game.game.rules, "start_score": game.running_scores[number - 1]}
    if number > len(game.hands):
        return Draft(around)
    hand = game.hands[number - 1]
    record = {key: value for key, value in hand.record.to_dict().items() if key != "omitted"}
    return Draft(around, record | ({"dealer": hand.dealer} if hand.dealer else {}))


def _editor(session: Session) -> None:
    session.take((st.session_state.get("editor") or {}).get("clicks") or ())
    data = showing.editor_data(session) | {"advice": _advice_so_far(session)}
    viewer.component(_SCRIPT)(data=data, key="editor", on_clicks_change=lambda: None)


def _text(key: str, keep_setting: bool) -> None:
    with (box := st.expander("As text: copy it, or paste a hand", key="as text", on_change="rerun")):
        if box.open and (typed_in := setting.as_text(st.session_state[key], keep_setting)):
            st.session_state[key] = typed_in
            st.rerun()


def _advice_so_far(session: Session) -> Data | None:
    if not session.advising:
        return None
    asked = question(session.draft)
    if reason := showing.why_no_advice(session.draft, asked):
        return reason
    advice = session.advice.get(asked.view if asked else None)
    if isinstance(advice, er.Decision):
        return {"verdict": verdict_data(advice, names_of(session.draft.replay.game)[advice.seat])}
    return {"text": advice or "Working it out…"}


def _advise(session: Session) -> None:
    """Last of all, so that the editor answers each click without waiting for the adviser."""
    asked = question(session.draft) if session.advising else None
    if not (asked and asked.view) or showing.why_no_advice(session.draft, asked) or asked.view in session.advice:
        return
    try:
        session.advice[asked.view] = er.advise(asked.view)
    except er.RecordError as error:
        session.advice[asked.view] = f"There is no advice here: {error}."
    st.rerun()


show()
