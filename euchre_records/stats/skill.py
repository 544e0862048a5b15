"""A league's ratings and synergies as tables."""

import numpy as np
import polars as pl

from euchre_records.library.ledger import Ledger
from euchre_records.records.arrays import Array
from euchre_records.stats import ratings
from euchre_records.stats.ratings import Z

col = pl.col
TOO_FEW = "too few games to tell"
# A pair is "as expected" only once its interval rules out this much synergy, in points a game.
_NOTICEABLE = 1.5


def _interval(name: str, mean: Array, spread: Array) -> dict[str, Array]:
    return {name: mean, f"{name}_low": mean - Z * spread, f"{name}_high": mean + Z * spread}


class Skill:
    """Byes and forfeits say nothing about play, so they are left out."""

    def __init__(self, ledger: Ledger, agents: bool = False) -> None:
        played = (
            col("finished")
            & col("score_ns").is_not_null()
            & ~col("ended").cast(pl.String).is_in(["bye", "forfeit"]).fill_null(False)
        )
        rated = ledger.counted & ledger.games.select(played).to_series().to_numpy()
        games = ledger.games.select("date", margin=col("score_ns") - col("score_ew")).filter(rated)
        self.key = "by_agent" if agents else "by_player"
        self.names = ledger.agents if agents else ledger.players
        self.seated = (ledger.seated_agents if agents else ledger.seated)[:, rated]
        self.margin, self.dates = games["margin"].to_numpy(), games["date"]
        self.ratings = ratings.fit(self.seated, self.margin, len(self.names))

    def _table(self, fitted: ratings.Ratings, seated: Array) -> pl.DataFrame:
        played = np.bincount(seated.ravel() + 1, minlength=len(self.names) + 1)[1:]
        columns = _interval("rating", fitted.mean, np.sqrt(fitted.variance.clip(0)))
        return pl.DataFrame({self.key: self.names, **columns, "rated_games": played}).filter(played > 0)

    def players(self) -> pl.DataFrame:
        return self._table(self.ratings, self.seated)

    def pairs(self) -> pl.DataFrame:
        (first, second), _, synergy, spread = ratings.synergies(self.seated, self.margin, self.ratings)
        table = pl.DataFrame(
            {
                "by_first": self.names.gather(first),
                "by_second": self.names.gather(second),
                **_interval("synergy", synergy, spread),
            }
        )
        low, high = col("synergy_low"), col("synergy_high")
        return table.with_columns(
            verdict=pl.when(low > 0)
            .then(pl.lit("better together"))
            .when(high < 0)
            .then(pl.lit("worse together"))
            .when(low > -_NOTICEABLE, high < _NOTICEABLE)
            .then(pl.lit("as their ratings predict"))
            .otherwise(pl.lit(TOO_FEW))
        )

    def history(self) -> pl.DataFrame:
        """Undated games count from the start."""
        days = self.dates.drop_nulls().unique().sort()
        most = 40 if len(self.names) <= 200 else 6
        tables = [self.players().clear().with_columns(date=pl.lit(None, pl.Date))]
        for day in days.gather(np.unique(np.linspace(len(days) - 1, 0, min(most, len(days))).round().astype(int))):
            so_far = (self.dates <= day).fill_null(True).to_numpy()
            fitted = ratings.fit(self.seated[:, so_far], self.margin[so_far], len(self.names))
            tables.append(self._table(fitted, self.seated[:, so_far]).with_columns(date=day))
        return pl.concat(tables).select(
            "date", col(self.key).cast(pl.String).alias("player"), pl.exclude("date", self.key)
        )
