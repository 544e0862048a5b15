"""Any metric by any dimension, down to the hands behind a number."""

import json
from typing import Any

import polars as pl
import streamlit as st

import euchre_records as er
from dashboard import address, charts, games, lists, markup, words

_NEEDS = {
    "scores": "finished games",
    "makers": "games recorded hand by hand, with the maker",
    "bids": "games recorded with their bids",
    "cards": "games recorded card by card",
    "review": "reviewed games; start a review on the Player page",
}
_NAMES = {"round": "Bidding round", "seat": "Seat from the dealer", "upcard": "Upcard rank", "trumps": "Trumps held"}
_PEOPLE = ("player", "partnership", "partner", "opponent", "agent")


def _name(dimension: str | None) -> str:
    return _NAMES.get(dimension, dimension.capitalize()) if dimension else "Nothing else"


def _column(dimension: str) -> str:
    return "players" if dimension == "partnership" else dimension


def _label(dimension: str) -> pl.Expr:
    return pl.col("players").list.join(" & ") if dimension == "partnership" else pl.col(dimension).cast(pl.String)


def _behind(metric: str, where: dict[str, Any]) -> None:
    shown = lists.shown_so_far("behind")
    rows = games.ask("behind", metric, where, limit=shown + 1)
    cell = ", ".join(
        f"{_name(key).lower()} {' & '.join(value) if isinstance(value, list) else value}"
        for key, value in where.items()
    )
    markup.heading("Behind the number", f"{words.LABELS[metric]} for {cell}.")
    lines = (
        [
            words.when(row),
            row["player"] or words.SEATS[row["seat"]],
            f"{row['value']:g}",
            words.moment(f"Hand {row['hand']}" if row["hand"] else "Game", row),
        ]
        for row in rows.head(shown).iter_rows(named=True)
    )
    markup.table(
        {"Played": None, "Player": None, "Adds": "What this hand or game adds to the metric's numerator.", "": None},
        lines,
        ["Adds"],
    )
    lists.offer_more("behind", len(rows))


def show() -> None:
    markup.heading("Explore", level="h1")
    overview = games.overview_or_stop()
    boxes = st.columns(4)
    with boxes[0]:
        metric = address.select(
            "Show", "metric", sorted(er.METRICS, key=words.LABELS.__getitem__), "win_rate", words.LABELS.__getitem__
        )
    with boxes[1]:
        first = address.select("By", "by", list(er.DIMENSIONS), "player", _name)
    with boxes[2]:
        second = address.select(
            "And by", "also", [None, *(each for each in er.DIMENSIONS if each != first)], None, _name
        )
    with boxes[3]:
        player = address.select("For", "for", [None, *overview["players"]], None, lambda name: name or "Everybody")
    by, where = [first, second] if second else [first], {"player": player} if player else {}
    markup.quiet(
        words.MEANINGS[metric],
        *(f" {er.DIMENSIONS[each]}" for each in by if each not in _PEOPLE),
    )

    people_only = all(each in _PEOPLE for each in by)
    table = games.ask("table", tuple(by), ("games", metric) if people_only else (metric,), where=where).drop_nulls(
        metric
    )
    if people_only:
        table = games.with_enough_games(table).sort(metric, descending=True, maintain_order=True)
    if table.is_empty():
        markup.empty(
            "These records do not show that",
            f"It needs {_NEEDS[er.METRICS[metric].needs]}, and a record of the {' and '.join(map(_name, by)).lower()}.",
        )
        return
    cell = address.read("cell", json.loads, None)
    if isinstance(cell, list) and cell in [list(row) for row in table.select(map(_column, by)).head(5000).iter_rows()]:
        _behind(metric, where | dict(zip(by, cell, strict=True)))

    shown = table.head(lists.shown_so_far("explore"))
    if second is None:
        charts.ranges(shown, metric, _label(first))
    elif max(table[_column(each)].n_unique() for each in by) <= 30:
        charts.heatmap(table, metric, _label(first), _label(second))
    view = {"metric": metric, "by": first, "also": second, "for": player}
    rows = (
        [
            *labels,
            words.figure(metric, row, True),
            markup.link(
                "What is behind it",
                address.link("explore", **view, cell=json.dumps([row[_column(each)] for each in by])),
            ),
        ]
        for labels, row in zip(shown.select(map(_label, by)).iter_rows(), shown.iter_rows(named=True), strict=True)
    )
    markup.table({**dict.fromkeys(map(_name, by)), **words.columns(metric), "": None}, rows, [words.LABELS[metric]])
    lists.offer_more("explore", len(table))
    lists.download(table, metric)


show()
