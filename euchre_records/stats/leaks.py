"""What reviewed decisions cost one player or agent: the worst of them, and all of them by kind."""

from collections.abc import Mapping
from statistics import NormalDist

import numpy as np
import polars as pl

from euchre_records.library.reviews import LEAKS
from euchre_records.records.arrays import Array
from euchre_records.stats.game_lists import with_games
from euchre_records.stats.grouping import Grouping
from euchre_records.stats.metrics import student
from euchre_records.stats.ratings import Z
from euchre_records.stats.results import Results

col = pl.col
_EXAMPLES = 3
_FALSE_ALARMS = 0.05
# One or two blunders are not a habit.
_FEWEST_GAMES = 3


def _costliest_first(decisions: pl.DataFrame) -> pl.DataFrame:
    return decisions.sort("chance_lost", "points_lost", "row", descending=True, nulls_last=True)


def mistakes(results: Results, who: Mapping[str, str], limit: int | None) -> pl.DataFrame:
    worst = _costliest_first(Grouping(results, [], who).label(results.reviews.filter("mistake")))[:limit]
    shown = ("kind", "turn", "trick", "choice", "best", "points_lost", "error", "step", "chance_lost", "grade", "leak")
    return with_games(results, worst.select("row", "hand", "seat", *shown))


def _costs(decisions: pl.DataFrame, loss: str) -> Array:
    """For each game and each leak, what it cost a seat. The seats of one game are no independent samples."""
    games = decisions.group_by("row").agg(
        (col(loss).cast(pl.Float64).filter(col("leak") == leak).sum() / col("seat").n_unique()).alias(leak)
        for leak in LEAKS
    )
    return games.select(list(LEAKS)).to_numpy()


def _summary(name: str, costs: Array) -> dict[str, pl.Series]:
    """Each leak's mean cost, and the variance of that mean."""
    games, unknown = len(costs), [None] * len(LEAKS)
    return {
        name: pl.Series(costs.mean(axis=0) if games else unknown, dtype=pl.Float64),
        f"{name}_doubt": pl.Series(costs.var(axis=0, ddof=1) / games if games > 1 else unknown, dtype=pl.Float64),
    }


def leaks(results: Results, who: Mapping[str, str]) -> pl.DataFrame:
    decisions = results.reviews.drop_nulls("points_lost").with_row_index("decision")
    own = Grouping(results, [], who).label(decisions)
    others = decisions.join(own, on="decision", how="anti")
    costs = _costs(own, "points_lost")
    table = pl.DataFrame(
        {
            "leak": list(LEAKS),
            "label": list(LEAKS.values()),
            **_summary("cost", costs),
            **_summary("league", _costs(others, "points_lost")),
            **_summary("chance_cost", _costs(own.drop_nulls("chance_lost"), "chance_lost")),
            "games_with_it": np.count_nonzero(costs, axis=0),
        }
    ).join(_examples(results, own), on="leak", maintain_order="left")

    games = pl.lit(float(max(len(costs), 2)))
    excess, spread = col("cost") - col("league"), (col("cost_doubt") + col("league_doubt")).sqrt()
    strict = student(games, NormalDist().inv_cdf(1 - _FALSE_ALARMS / len(LEAKS)))
    reach = student(games, Z) * col("cost_doubt").sqrt()
    return table.select(
        "leak",
        "label",
        "cost",
        cost_low=(col("cost") - reach).clip(0),
        cost_high=col("cost") + reach,
        league="league",
        excess=excess,
        excess_low=excess - student(games, Z) * spread,
        excess_high=excess + student(games, Z) * spread,
        clear=((excess > strict * spread) & (col("games_with_it") >= _FEWEST_GAMES)).fill_null(False),
        chance_cost="chance_cost",
        count="count",
        games=pl.lit(len(costs), pl.Int64),
        examples="examples",
    ).sort("excess", "cost", descending=True, nulls_last=True, maintain_order=True)


def _examples(results: Results, decisions: pl.DataFrame) -> pl.DataFrame:
    found = _costliest_first(decisions.drop_nulls("leak"))
    worst = found.with_columns(count=pl.len().over("leak").cast(pl.Int64)).group_by("leak").head(_EXAMPLES)
    places = with_games(results, worst.select("row", "hand", "seat", "turn", "step", "leak", "count"))
    example = pl.struct("ref", "id", "hand", "seat", "turn", "step")
    return places.group_by("leak").agg(col("count").first(), examples=example)
