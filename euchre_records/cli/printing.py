"""The tables of `stats`, as a terminal shows them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import euchre_records as er
from euchre_records.cli.fitting import Column, print_fitted, sentence
from euchre_records.cli.terminal import say
from euchre_records.presenting import figures, listing, words

if TYPE_CHECKING:
    import polars as pl

_MOST_ROWS = 1000
_PARTS = ("low", "high", "count", "of")
_ONLY_IN_JSON = ("rated_games", "standing", "rated_with")
_PRIZES = {"lone_marches": "Most loners", "high_game": "High game", "high_night": "High night"}


def _text(value: object) -> str:
    return "-" if value is None else " & ".join(value) if isinstance(value, list) else str(value)


def _plain(number: str) -> str:
    """With the keyboard's minus and dash, which a reader can search for."""
    return number.replace("−", "-").replace("–", "-")


def _names(table: pl.DataFrame) -> Column:
    key = "player" if "player" in table else "players"
    return Column("Player" if key == "player" else "Pair", [_text(who) for who in table[key].to_list()], words=True)


def _figure_column(table: pl.DataFrame, name: str) -> Column:
    if not table[name].dtype.is_numeric():
        return Column(figures.label(name), [_text(value) for value in table[name].to_list()], words=True)
    digits = figures.digits_for(name, table[name]) if table[name].dtype.is_float() else None

    def cell(row: Mapping[str, Any]) -> str:
        interval = figures.interval(name, row, digits).replace(" to ", ", ").replace("%", "").replace("+", "")
        return _plain(figures.number(name, row[name], digits) + (f" [{interval}]" if interval else ""))

    return Column(figures.label(name), [cell(row) for row in table.iter_rows(named=True)])


def _first_rows(table: pl.DataFrame) -> pl.DataFrame:
    if len(table) > _MOST_ROWS:
        sentence(f"These are the first {_MOST_ROWS:,} of {len(table):,} rows; --json has them all.")
    return table.head(_MOST_ROWS)


def print_statistics(table: pl.DataFrame) -> None:
    for ranking in ("rating", "strength", "edge"):
        if ranking in table:
            table = table.sort(ranking, descending=True, nulls_last=True, maintain_order=True)
    table = _first_rows(table)
    parts = {f"{name}_{part}" for name in table.columns for part in _PARTS}
    keys = [name for name in table.columns if name in (*er.DIMENSIONS, "players")]
    shown = [name for name in table.columns if name not in (*parts, *keys, *_ONLY_IN_JSON)]
    print_fitted([_figure_column(table, name) for name in keys], [_figure_column(table, name) for name in shown])
    if parts & set(table.columns):
        sentence(
            "Brackets hold 95% intervals; - means that there is nothing to count. "
            "`stats --list-metrics` defines each column."
        )
    if "rated_with" in table and (fixed := table["rated_with"].count()):
        sentence(f"{fixed:,} players keep to one partner, and cannot be rated apart. `--by partnership` rates pairs.")


def _ranked_figure(key: str, value: float | None, digits: int | None = None) -> str:
    if key in ("win_rate", "points_per_game"):
        return _plain(figures.number(key, value, digits))
    return _plain(figures.points(value, signed=key in ("point_difference", "head_to_head")))


def _key_column(heading: str, key: str, values: pl.Series) -> Column:
    digits = figures.digits_for(key, values)
    return Column(heading, [_ranked_figure(key, value, digits) for value in values])


def _ranks(table: pl.DataFrame) -> Column:
    return Column("#", [_text(rank) for rank in table["rank"]])


def print_standings(table: pl.DataFrame, scoring: Mapping[str, Any], metrics: Sequence[str]) -> None:
    table = _first_rows(table)
    some_dropped = scoring["best_nights"] and (table["nights"] > scoring["best_nights"]).any()
    columns = [_key_column(er.League.RANKINGS[key], key, table[f"counted_{key}"]) for key in scoring["by"]]
    beside = {"counted_points": "Points", "nights": "Nights", "games": "Games"}
    beside |= {"point_difference": "+/-", "lone_marches": "Lone marches"}
    if some_dropped:
        beside = {"points_for": "All points"} | beside
    for name, heading in beside.items():
        if name.removeprefix("counted_") not in (*scoring["by"], *metrics) and table[name].abs().sum():
            columns.append(_key_column(heading, name, table[name]))
        if name == "games" and table["wins"].count():
            columns.append(Column("Record", [_plain(listing.record(row)) for row in table.iter_rows(named=True)]))
    columns += [_figure_column(table, name) for name in metrics if name not in scoring["by"]]
    print_fitted([_ranks(table), _names(table)], columns)
    _print_remarks(table)


def _print_remarks(table: pl.DataFrame) -> None:
    rows = zip(_names(table).cells, table["tiebreak"], table["unranked"], strict=True)
    remarks = [
        f"{name}: {tiebreak}" if tiebreak else f"{name} is not ranked: {unranked}."
        for name, tiebreak, unranked in rows
        if tiebreak or unranked
    ]
    if remarks and table["rank"].count():
        say()
        for remark in remarks:
            sentence(remark)
    elif remarks:
        sentence(f"Nobody is ranked. The nearest has {table['unranked'][0]}.")


def print_nights(season: pl.DataFrame, nights: pl.DataFrame, key: str) -> None:
    """The season with a column a night."""
    season, who = _first_rows(season), "player" if "player" in season else "players"
    everybody = [str(names) for names in season[who].to_list()]
    digits, years = figures.digits_for(key, nights["value"]), nights["date"].drop_nulls().dt.year().n_unique()
    columns = [_key_column(er.League.RANKINGS[key], key, season[f"counted_{key}"])]
    for (night,), lines in nights.group_by("night", maintain_order=True):
        cells = {
            str(names): (figure if counted else f"({figure})")
            for names, value, counted in lines.select(who, "value", "counted").iter_rows()
            for figure in [_ranked_figure(key, value, digits)]
        }
        columns.append(Column(words.night(night, year=years > 1), [cells.get(names, "") for names in everybody]))
    print_fitted([_ranks(season), _names(season)], columns)
    sentence("A blank is a night missed" + ("." if nights["counted"].all() else "; a night in brackets is dropped."))


def print_prizes(prizes: pl.DataFrame) -> None:
    nights = ["" if night is None else words.night(night) for night in prizes["night"]]
    names = [Column("Prize", [_PRIZES[prize] for prize in prizes["prize"]], words=True), _names(prizes)]
    print_fitted(names, [_key_column("With", "points", prizes["value"]), Column("Night", nights, words=True)])


def print_behind(rows: pl.DataFrame, metric: str) -> None:
    total, rows = len(rows), _first_rows(rows)
    places = {"Night": "night", "Game": "id", "Hand": "hand", "Player": "player", "Agent": "agent"}
    keys = [
        Column(heading, [_text(value) for value in rows[name]], words=name != "hand")
        for heading, name in places.items()
        if rows[name].count() and (name not in ("player", "agent") or rows[name].n_unique() > 1)
    ]
    print_fitted(keys, [Column("What happened", rows["what"].to_list(), words=True)])
    sentence(f"{er.METRICS[metric].label}: {words.counted(total, 'row')} in all.")


def print_definitions() -> None:
    names, needs, meanings = zip(*((each.name, each.needs, each.help) for each in er.METRICS.values()), strict=True)
    keys = [Column("Metric", names, words=True), Column("Needs", needs, words=True)]
    print_fitted(keys, [Column("Meaning", meanings, words=True)])
    say()
    dimensions = Column("Dimension", list(er.DIMENSIONS), words=True)
    print_fitted([dimensions], [Column("Meaning", list(er.DIMENSIONS.values()), words=True)])
