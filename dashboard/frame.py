"""What surrounds every page: navigation, the choice of games, and the filters."""

from datetime import date
from pathlib import Path

import streamlit as st

import euchre_records as er
from dashboard import address, games, markup

_PAGES = (
    ("league", "League", "leaderboard"),
    ("player", "Player", "person"),
    ("partnerships", "Partnerships", "group"),
    ("games", "Games", "playing_cards"),
    ("referee", "Referee", "gavel"),
    ("explore", "Explore", "query_stats"),
    ("import", "Import", "upload_file"),
)
_HERE = Path(__file__).parent


def run() -> None:
    st.set_page_config(page_title="Euchre records", page_icon="♠", layout="wide")
    st.html(_HERE / "style.css")
    pages = [
        st.Page(
            _HERE / "views" / f"{path}_page.py", title=title, icon=f":material/{icon}:", url_path=path, default=not at
        )
        for at, (path, title, icon) in enumerate(_PAGES)
    ]
    page = st.navigation(pages)
    try:
        with st.sidebar:
            _choose_games()
        if games.chosen() == "sample" and page.title != "Import":
            markup.notice(
                "This is the sample league. Its players and games are simulated, and are kept apart from yours."
            )
        page.run()
    except (er.RecordError, OSError) as error:
        markup.notice(f"That could not be done: {error}.", "error")


def _choose_games() -> None:
    names = games.choices()
    if switch := st.session_state.pop("switch_to", None):
        st.session_state["games"] = switch
    address.select("Games", "games", list(names), games.first_choice(), names.__getitem__)
    whole = games.ask_all("overview")
    if not whole["games"]:
        return
    if whole["events"]:
        address.select("Event", "event", [None, *whole["events"]], None, lambda event: event or "All events")
    if whole["first_date"] != whole["last_date"]:
        for label, key in (("From", "since"), ("To", "until")):
            address.seed(key, date.fromisoformat, None)
            day = st.date_input(label, key=key, min_value=date.min, max_value=date.max, format="YYYY-MM-DD")
            address.keep(key, day)
    address.seed("least", lambda text: min(max(int(text), 0), 10**6), 1)
    least = st.number_input(
        "Minimum games",
        min_value=0,
        key="least",
        help="Rankings leave out players and pairs with fewer finished games.",
    )
    address.keep("least", None if least == 1 else least)
