"""The two tables that most people want."""

from collections.abc import Iterable

import polars as pl

from euchre_records.inputs import Input, warn_if_lost
from euchre_records.records.findings import Finding
from euchre_records.stats.league import League


def _league(games: Input | League) -> League:
    league = games if isinstance(games, League) else League(games)
    for finding in league.problems(lost_only=True).drop("severity").iter_rows(named=True):
        warn_if_lost(Finding(**finding))
    return league


def player_stats(games: Input | League, metrics: Iterable[str] | None = None) -> pl.DataFrame:
    """A row a player, with a rating. Warns of any input that cannot be read."""
    return _league(games).table("player", metrics)


def partnership_stats(games: Input | League, metrics: Iterable[str] | None = None) -> pl.DataFrame:
    """A row a pair, with its strength and synergy. Warns of any input that cannot be read."""
    return _league(games).table("partnership", metrics)
