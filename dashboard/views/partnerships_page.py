"""Who plays well together, and against whom."""

import polars as pl
import streamlit as st

from dashboard import address, charts, games, lists, markup, words
from dashboard.markup import tag

_ON_THE_MAP = 16
_PAIR_METRICS = ("games", "win_rate", "margin", "made_rate", "euchre_rate", "luck")
_TONES = {"better together": "success", "worse together": "warning"}


def _verdict(row: words.Row) -> markup.Html:
    return tag("span", row["verdict"], class_=f"badge {_TONES.get(row['verdict'], '')}")


def _maps(pairs: pl.DataFrame) -> None:
    busiest = (
        games.ask("table", "player", ("games",)).sort("games", descending=True, maintain_order=True).head(_ON_THE_MAP)
    )
    names = sorted(busiest["player"])
    on_map = pairs.filter(pl.col("players").list.eval(pl.element().is_in(names)).list.all())
    which = (
        f" Only pairs among the {_ON_THE_MAP} who have played most."
        if len(games.ask("overview")["players"]) > _ON_THE_MAP
        else ""
    )
    left, right = st.columns(2, gap="large")
    if on_map["synergy"].count() > 2:
        with left:
            markup.heading("Together", f"Synergy of each pair. Blank means that they never partnered.{which}")
            both_ways = pl.concat([on_map, on_map.with_columns(pl.col("players").list.reverse())])
            charts.heatmap(both_ways, "synergy", pl.col("players").list.first(), pl.col("players").list.last(), names)
        with right:
            markup.heading("Head to head", "The margin of the row's player in games against the column's.")
            met = games.with_enough_games(games.ask("table", ("player", "opponent"), ("games", "margin")))
            charts.heatmap(
                met.filter(pl.col("player").is_in(names), pl.col("opponent").is_in(names)),
                "margin",
                pl.col("player"),
                pl.col("opponent"),
                names,
            )


def _ranking(pairs: pl.DataFrame) -> None:
    markup.heading(
        "Ranking", f"{words.MEANINGS['synergy']} It takes dozens of games together to tell synergy from luck."
    )
    shown = pairs.head(lists.shown_so_far("pairs", 12))
    left, right = st.columns([2, 1], gap="medium")
    with left:
        rows = (
            [
                words.pair(row["players"]),
                row["games"],
                words.figure("win_rate", row),
                words.figure("margin", row),
                words.figure("synergy", row),
                _verdict(row),
            ]
            for row in shown.iter_rows(named=True)
        )
        figures = words.columns("games", "win_rate", "margin", "synergy")
        markup.table({"Pair": None, **figures, "Verdict": None}, rows, figures)
        lists.offer_more("pairs", len(pairs), 12)
        lists.download(pairs, "partnerships")
    with right:
        charts.ranges(shown, "synergy", pl.col("players").list.join(" & "))


def _one_pair(names: list[str]) -> None:
    markup.heading(
        " & ".join(names),
        markup.join(
            words.player(names[0]),
            " · ",
            words.player(names[1]),
            " · ",
            markup.link("all partnerships", address.link("partnerships")),
        ),
        "h1",
    )
    where = {"partnership": tuple(names)}
    table = games.ask("table", "partnership", _PAIR_METRICS, where=where)
    if table.is_empty():
        markup.empty("They have not partnered in these games", "Choose another pair, or widen the filters.")
        return
    row = table.row(0, named=True)
    markup.tiles(words.tile(metric, row) for metric in ("synergy", *_PAIR_METRICS) if row[metric] is not None)
    markup.show("Verdict: ", _verdict(row))
    against = (
        games.ask("table", "opponent", ("games", "wins", "win_rate", "margin"), where=where)
        .sort("games", descending=True, maintain_order=True)
        .head(25)
    )
    if len(against):
        markup.heading("Head to head", "This pair's results with each opponent at the table.")
        lists.metric_table(
            against, "Against", map(words.player, against["opponent"]), ["games", "wins", "win_rate", "margin"]
        )
    markup.heading("Latest games together")
    lists.games_table(games.ask("games", partners=tuple(names), limit=10))


def show() -> None:
    names = [name for key in ("first", "second") if (name := st.query_params.get(key))]
    if len(names) == 2:
        _one_pair(names)
        return
    markup.heading("Partnerships", level="h1")
    games.overview_or_stop()
    pairs = games.with_enough_games(games.ask("table", "partnership", _PAIR_METRICS[:3]))
    if pairs.is_empty():
        markup.empty("No pair has enough finished games", "Lower the minimum in the sidebar, or import more games.")
        return
    pairs = pairs.sort("synergy", descending=True, nulls_last=True, maintain_order=True)
    _maps(pairs)
    _ranking(pairs)


show()
