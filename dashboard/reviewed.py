"""What the reviews say of a player: leaks, luck and the costliest decisions."""

import polars as pl
import streamlit as st

import euchre_records as er
from dashboard import charts, filters, games, links, lists, markup
from dashboard.markup import join
from euchre_records.presenting import figures, listing
from euchre_records.presenting import words as plain
from euchre_records.presenting.figures import Row
from euchre_records.presenting.listing import Cell, Column, Listing

_AT_FIRST = 6


def show(names: list[str], everyone: pl.DataFrame, overview: Row) -> None:
    if overview["games_reviewed"]:
        for name in names:
            _leaks(name, of_several=len(names) > 1)
    _luck(names, everyone)
    if waiting := overview["games_with_cards"] - overview["games_reviewed"]:
        _offer_a_review(waiting)
    _mistakes(names[0])


def _leaks(name: str, of_several: bool) -> None:
    leaks = games.ask("leaks", name).filter(pl.col("count") > 0)
    title = f"{name}'s leaks" if of_several else "Leaks"
    if leaks.is_empty():
        markup.heading(title, f"The reviews find no loss of {name}'s that is clear of the sampling error.")
        return
    clear = [label.lower() for label in leaks.filter("clear")["label"]]
    verdict = (
        f"{name} loses clearly more than the others do by {plain.listed(clear)}."
        if clear
        else f"No kind of decision costs {name} clearly more than it costs the others."
    )
    markup.heading(title, f"{verdict} Costs are in points a game, and are estimates.")
    shown = leaks.head(lists.shown_so_far(f"leaks of {name}", _AT_FIRST))
    columns = [
        Column("Kind of loss"),
        Column("Cost", "Expected points given up per reviewed game, with its 95% interval.", numeric=True),
        Column("Others", "The same for everybody else.", numeric=True),
        Column("Times", numeric=True, minor=True),
        Column("Examples", "The costliest hands of this kind."),
    ]
    markup.listing(Listing(columns, [_leak(row) for row in shown.iter_rows(named=True)]))
    lists.say_how_many(f"leaks of {name}", len(leaks), "kind", _AT_FIRST)


def _leak(row: Row) -> list[object]:
    examples = (join(links.moment(f"#{at}", each), " ") for at, each in enumerate(row["examples"], 1))
    return [
        Cell(row["label"], style="warning" * row["clear"]),
        Cell(figures.number("cost", row["cost"], 2), small=figures.interval("cost", row, 2)),
        figures.number("cost", row["league"], 2),
        row["count"],
        join(*examples),
    ]


def _luck(names: list[str], everyone: pl.DataFrame) -> None:
    reviewed = everyone.drop_nulls("adjusted_margin")
    if reviewed.is_empty():
        markup.heading("Luck, skill and leaks", "A review tells good cards from good play, and finds what costs most.")
        return
    guide = "Right is better cards; up is a better result once the cards are allowed for. These are estimates."
    markup.heading("Luck and skill", guide)
    others = reviewed.filter(~pl.col("player").is_in(names))
    charts.luck_and_skill(
        pl.concat([filters.enough_games(others), reviewed.filter(pl.col("player").is_in(names))]), names
    )
    markup.notes(filters.left_out(others, "other player"))


def _offer_a_review(waiting: int) -> None:
    markup.quiet(
        f"{plain.counted(waiting, 'game')} with cards to review, at a few seconds each. "
        "You can leave at any time and go on later."
    )
    if st.button("Review the games"):
        bar = st.progress(0.0, "Starting. The first review also compiles the solver…")

        def advance(done: int, total: int) -> None:
            bar.progress(done / total, f"{done:,} of {total:,} games")

        er.review_library(games.library(), progress=advance)
        st.rerun()


def _mistakes(name: str) -> None:
    mistakes = games.ask("mistakes", name, limit=None)
    if mistakes.is_empty():
        return
    markup.heading("Costliest decisions", f"Judged on what {name} knew at the time.")
    rows = mistakes.head(lists.shown_so_far(f"mistakes of {name}", _AT_FIRST)).to_dicts()
    cost = "The chance of winning the game that was given up, where the score is known, and the expected points."
    table = listing.by_columns(
        [
            (Column("Played", minor=True), map(links.when, rows)),
            (Column("Chose to"), (plain.option(row["kind"], row["choice"]) for row in rows)),
            (Column("Better to"), (plain.option(row["kind"], row["best"]) for row in rows)),
            (Column("Cost", cost, numeric=True), map(_cost, rows)),
            (Column(""), (links.moment(f"Hand {row['hand']}", row) for row in rows)),
        ]
    )
    markup.listing(table)
    lists.say_how_many(f"mistakes of {name}", len(mistakes), "mistake", _AT_FIRST)


def _cost(row: Row) -> Cell:
    points = f"{figures.decimal(row['points_lost'], 2)} points"
    if row["chance_lost"] is None:
        return Cell(points, small=f"± {figures.decimal(row['error'], 2)}")
    return Cell(figures.percent(row["chance_lost"]), small=points)
