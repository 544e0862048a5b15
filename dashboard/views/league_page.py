"""Standings, ratings, and what stands out."""

from collections.abc import Iterator

import polars as pl
import streamlit as st

from dashboard import address, charts, games, lists, markup, words
from dashboard.markup import Html, join, tag


def _highlights(players: pl.DataFrame) -> Iterator[Html]:
    rated = players.drop_nulls("rating").sort("rating", descending=True)
    if len(rated):
        top = rated.row(0, named=True)
        if top["rating_low"] > 0:
            yield join(
                words.player(top["player"]),
                " has the best rating, ",
                words.figure("rating", top, True),
                " points a game, and is clearly above the average.",
            )
        else:
            yield join("Nobody is clearly better than the average yet: over so few games, luck can explain the table.")
    pairs = games.with_enough_games(games.ask("table", "partnership", ("games", "win_rate", "margin"))).filter(
        verdict="better together"
    )
    for pair in pairs.sort("synergy", descending=True).head(1).iter_rows(named=True):
        yield join(
            words.pair(pair["players"]),
            " do better together than their ratings predict, by ",
            words.figure("synergy", pair, True),
            " points a game.",
        )
    for row in (
        players.filter(pl.col("current_streak") >= 3)
        .sort("current_streak", descending=True)
        .head(1)
        .iter_rows(named=True)
    ):
        yield join(words.player(row["player"]), f" has won the last {row['current_streak']} games.")
    for row in (
        players.filter(pl.col("call_rate_of") >= 30).sort("call_rate", descending=True).head(1).iter_rows(named=True)
    ):
        yield join(
            words.player(row["player"]),
            " is the boldest bidder, calling on ",
            words.figure("call_rate", row, True),
            " of chances.",
        )
    errors = games.ask("findings").filter(severity="error")
    if len(errors):
        reneges = len(errors.filter(code="renege"))
        among = f", among them {words.counted(reneges, 'uncalled renege')}" if reneges else ""
        yield join(
            "The referee found ", markup.link(words.counted(len(errors), "error"), address.link("referee")), f"{among}."
        )


def _standings(players: pl.DataFrame) -> None:
    markup.heading("Standings")
    by = address.select(
        "Rank by", "rank", ["wins", "points"], "wins", {"wins": "Wins", "points": "Total points"}.__getitem__
    )
    standings = games.with_enough_games(games.ask("standings", by))
    if standings.is_empty():
        markup.quiet("Nobody has enough finished games yet.")
        return
    shown = standings.head(lists.shown_so_far("standings")).join(
        players.select("player", "^win_rate.*$"), on="player", maintain_order="left"
    )
    rows = (
        [
            tag("span", row["rank"], "*" if row["tiebreak"] else "", title=row["tiebreak"]),
            words.player(row["player"]),
            f"{row['wins']:,}–{row['losses']:,}" + (f"–{row['ties']}" if row["ties"] else ""),
            words.figure("win_rate", row),
            f"{row['points_for']:,}",
            f"{row['point_difference']:+,}".replace("-", "−"),
        ]
        for row in shown.iter_rows(named=True)
    )
    columns = {
        "#": None,
        "Player": None,
        "Record": "Wins, losses and any ties, byes included.",
        **words.columns("win_rate"),
        "Points": words.MEANINGS["points_for"],
        "+/−": "Points for less points against.",
    }
    markup.table(columns, rows, ["Record", "Win rate", "Points", "+/−"])
    if ties := [
        tag("li", tag("b", row[0]), f": {row[1]}") for row in shown.select("player", "tiebreak").drop_nulls().rows()
    ]:
        markup.show(tag("details", tag("summary", "* How the ties were broken"), tag("ul", *ties)))
    lists.offer_more("standings", len(standings))
    lists.download(standings, "standings")


def show() -> None:
    markup.heading("League", level="h1")
    overview = games.overview_or_stop()
    first, last = overview["first_date"], overview["last_date"]
    hands, cards = overview["hands"], overview["games_with_cards"]
    tiles = [
        (
            "Games",
            f"{overview['games']:,}",
            f"{cards:,} with the cards" if cards else "" if hands else "final scores only",
        ),
        ("Players", f"{len(overview['players']):,}", ""),
    ]
    if hands:
        tiles.append(("Hands", f"{hands:,}", ""))
    if last:
        since = "" if first == last else f"since {first.day} {first:%b %Y}"
        tiles.append(("Latest game", f"{last.day} {last:%b %Y}", since))
    markup.tiles(tiles)
    players = games.with_enough_games(
        games.ask("table", "player", ("games", "win_rate", "current_streak", "call_rate"))
    )
    if highlights := [tag("li", sentence) for sentence in _highlights(players)]:
        markup.show(tag("ul", *highlights))
    left, right = st.columns([11, 9], gap="large")
    with left:
        _standings(players)
    if len(rated := players.drop_nulls("rating").sort("rating", descending=True)):
        with right:
            markup.heading("Ratings", f"{words.MEANINGS['rating']} Where two 95% bars overlap, the order may be luck.")
            charts.ranges(rated.head(lists.shown_so_far("standings")), "rating", pl.col("player"))
    markup.heading("Recent games")
    lists.games_table(games.ask("games", limit=8))


show()
