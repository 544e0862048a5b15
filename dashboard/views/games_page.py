"""The list of games, or one of them replayed."""

import streamlit as st

from dashboard import address, games, lists, markup, replay


def show() -> None:
    if ref := st.query_params.get("game"):
        replay.show(ref)
        return
    markup.heading("Games", "The latest first. Winners are in bold.", "h1")
    players = games.overview_or_stop()["players"]
    name = address.select("With", "with", [None, *players], None, lambda name: name or "Anybody")
    shown = lists.shown_so_far("games")
    found = games.ask("games", players=(name,) if name else (), limit=shown + 1)
    lists.games_table(found.head(shown))
    lists.offer_more("games", len(found))


show()
