"""One player, or two side by side."""

import polars as pl
import streamlit as st

import euchre_records as er
from dashboard import address, charts, games, lists, markup, words
from dashboard.markup import tag

_CALLS = ["calls", "made_rate", "march_rate", "euchred_rate", "points_per_call", "loner_rate"]


def _bidding(names: list[str]) -> None:
    markup.heading(
        "Bidding style", "How often a chance to bid became a call, beside the whole league. Lines are 95% intervals."
    )
    for column, dimension, metric, title in zip(
        st.columns(2, gap="large"),
        ("seat", "upcard"),
        ("call_rate", "order_rate"),
        ("By seat from the dealer's left", "In round one, by the upcard"),
        strict=True,
    ):
        tables = {name: games.ask("table", dimension, (metric,), where={"player": name}) for name in names}
        if any(table[metric].count() for table in tables.values()):
            with column:
                markup.quiet(tag("b", title))
                charts.side_by_side(
                    tables | {"Whole league": games.ask("table", dimension, (metric,))}, metric, dimension
                )


def _company(name: str) -> None:
    for column, dimension, title in zip(
        st.columns(2, gap="large"),
        ("partner", "opponent"),
        ("Best and worst partners", "Easiest and hardest opponents"),
        strict=True,
    ):
        table = games.with_enough_games(
            games.ask("table", dimension, ("games", "wins", "margin"), where={"player": name})
        )
        table = table.drop_nulls("margin").sort("margin", descending=True)
        if len(table):
            ends = table if len(table) <= 8 else pl.concat([table.head(4), table.tail(4)])
            with column:
                markup.heading(title, f"The margin of {name}'s side.")
                lists.metric_table(ends, dimension.capitalize(), map(words.player, ends[dimension]), ["wins", "margin"])


def _review(names: list[str], everyone: pl.DataFrame, overview: dict[str, int]) -> None:
    reviewed = games.with_enough_games(everyone).drop_nulls("adjusted_margin")
    guide = "Right is better cards; up is a better result once the cards are allowed for. These are estimates."
    markup.heading("Luck and skill", guide if len(reviewed) else "A review tells good cards from good play.")
    if len(reviewed):
        charts.luck_and_skill(reviewed, names)
    if waiting := overview["games_with_cards"] - overview["games_reviewed"]:
        markup.quiet(
            f"{words.counted(waiting, 'game')} with cards to review, at a second or two each. "
            "You can leave at any time and go on later."
        )
        if st.button("Review the games"):
            bar = st.progress(0.0, "Starting. The first review also compiles the solver…")

            def advance(done: int, total: int) -> None:
                bar.progress(done / total, f"{done:,} of {total:,} games")

            er.review_library(games.library(), progress=advance)
            st.rerun()
    mistakes = games.ask("mistakes", names[0], limit=8)
    if len(mistakes):
        markup.heading("Costliest decisions", f"Judged on what {names[0]} knew at the time.")
        rows = (
            [
                words.when(row),
                words.option(row["kind"], row["choice"]),
                words.option(row["kind"], row["best"]),
                f"{row['points_lost']:.2f} ± {row['error']:.2f}",
                words.moment(f"Hand {row['hand']}", row),
            ]
            for row in mistakes.iter_rows(named=True)
        )
        cost = "Expected points given up, with the standard error of the sampling."
        markup.table({"Played": None, "Chose to": None, "Better to": None, "Cost": cost, "": None}, rows, ["Cost"])


def show() -> None:
    title = st.container()
    with title:
        if not games.ask("overview")["players"]:
            markup.heading("Player", level="h1")
    overview = games.overview_or_stop()
    if not overview["players"]:
        markup.empty("These games name no players", "Explore can still group them by agent, seat, upcard and more.")
        return
    everyone = games.ask("table", "player", tuple(er.METRICS))
    left, right = st.columns(2)
    with left:
        name = address.select(
            "Player",
            "player",
            overview["players"],
            everyone.sort("games", descending=True, maintain_order=True)["player"][0],
        )
    with right:
        others = [None, *(other for other in overview["players"] if other != name)]
        other = address.select("Compare with", "versus", others, None, lambda other: other or "Nobody")
    names = [name, other] if other else [name]
    with title:
        markup.heading(" and ".join(names), level="h1")
    chosen = pl.concat(everyone.filter(player=each) for each in names)
    for row in chosen.iter_rows(named=True):
        if other:
            markup.quiet(tag("b", row["player"]))
        markup.tiles(
            words.tile(metric, row)
            for metric in ("rating", "games", "win_rate", "margin", "points_lost")
            if row[metric] is not None
        )

    history = games.ask("ratings_over_time").filter(pl.col("player").is_in(names))
    if history["date"].n_unique() > 1:
        markup.heading("Rating over time", "From the games up to each date, with its 95% interval.")
        charts.over_time(history, names)
    if chosen["call_rate"].count():
        _bidding(names)
    if chosen["calls"].sum():
        markup.heading("Calls and their outcomes")
        league = games.ask("table", (), tuple(_CALLS))
        lists.metric_table(pl.concat([chosen.select(league.columns), league]), "", [*names, "Whole league"], _CALLS)
    _company(name)
    if overview["games_with_cards"]:
        _review(names, everyone, overview)
    else:
        markup.quiet("Bidding style, luck and costly decisions need games recorded card by card.")
    with st.expander("Every statistic, with its definition"):
        known = [metric for metric in er.METRICS if chosen[metric].count()]
        rows = (
            [
                words.LABELS[metric],
                *(words.figure(metric, row, True) for row in chosen.iter_rows(named=True)),
                tag("small", words.MEANINGS[metric], class_="reason"),
            ]
            for metric in known
        )
        markup.table(dict.fromkeys([" ", *names, "  "]), rows, names)
    markup.heading("Latest games")
    lists.games_table(games.ask("games", players=tuple(names), limit=6))


show()
