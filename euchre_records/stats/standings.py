"""A league's own table. It is built from lines: what one player, or one pair, did on one night."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import polars as pl

from euchre_records.facts.frames import BYE, SIT_OUT
from euchre_records.records.arrays import Array
from euchre_records.stats.choices import Scoring
from euchre_records.stats.counting import RESULT_COUNTERS, game_rows
from euchre_records.stats.grouping import Grouping
from euchre_records.stats.ranking import ranked, tie_breaks
from euchre_records.stats.results import WAS_CONTESTED, Results

col = pl.col
_NO_NIGHT = -1
_is_bye = col("kind").is_in([BYE, SIT_OUT])
_OF_SIDE = {
    **{
        name: RESULT_COUNTERS[name]
        for name in ("entries", "games", "results", "wins", "ties", "losses", "entries_with_points", "points_for")
    },
    "points_against": col("theirs"),
    "scores": col("theirs").is_not_null(),
    "difference": col("ours") - col("theirs"),
    "byes": _is_bye,
    "written_for_byes": pl.when(_is_bye).then("ours"),
    "won_byes": col("kind") == BYE,
    "scored_won_byes": (col("kind") == BYE) & col("ours").is_not_null(),
    "written_for_won_byes": pl.when(col("kind") == BYE).then("ours"),
    "own_games": col("played") & ~_is_bye & col("ours").is_not_null(),
    "own_points": pl.when(col("played") & ~_is_bye).then("ours"),
}
_SUMS = (*_OF_SIDE, "lone_marches", "lone_records")


def _per(total: str, count: str) -> pl.Expr:
    return pl.when(col(count) > 0).then(col(total) / col(count))


def _if_recorded(total: str, evidence: str) -> pl.Expr:
    """Unknown where no row has it. Beside others who have, somebody who has none has 0."""
    return pl.when(col(evidence).sum() > 0).then(total)


# Each key, from a line or from the sum of several.
_KEYS = {
    "wins": _if_recorded("wins", "results"),
    "ties": _if_recorded("ties", "results"),
    "points": _if_recorded("points", "point_records"),
    "points_per_game": _per("game_points", "scored_games"),
    "win_rate": _per("wins", "results"),
    "point_difference": _if_recorded("difference", "scores"),
    "lone_marches": _if_recorded("lone_marches", "lone_records"),
    "high_game": col("high_game"),
    "high_night": col("high_night"),
}
_LACKING = {
    **dict.fromkeys(("wins", "win_rate", "head_to_head"), "no game with a winner"),
    **dict.fromkeys(("points", "points_per_game", "high_game"), "no game with a score"),
    "point_difference": "no game with both scores",
    "lone_marches": "no record of loners",
    "high_night": "no night with points",
}


def _own(total: str, evidence: str) -> pl.Expr:
    return pl.when((col(evidence) > 0) | (col("entries") == 0)).then(total)


_RECORD = ("games", "wins", "ties", "losses")
_record = [_own("games", "games"), *(_own(name, "results") for name in _RECORD[1:])]


class Standings:
    """Where the results are one night's, `season` has the games that a player's average is taken over."""

    def __init__(self, results: Results, scoring: Scoring, season: Results | None = None) -> None:
        self._results, self._scoring, self._season = results, scoring, season
        self._grouping = Grouping(results, [scoring.of], {})
        self._who = self._grouping.keys

    def _night(self, rows: pl.DataFrame) -> pl.Series:
        """A tally of a whole season belongs to no night, whatever date it bears."""
        row = rows["row"].to_numpy()
        whole_season = self._results.games["whole_season"].to_numpy()[row]
        return pl.Series("night", np.where(whole_season, _NO_NIGHT, self._results.nights.of_game[row]))

    def _parts(self) -> Iterator[pl.DataFrame]:
        for seats in game_rows(self._grouping):
            yield seats.select(
                *self._who,
                self._night(seats),
                *(pl.when(~col("echo")).then(value.cast(pl.Int64)).alias(name) for name, value in _OF_SIDE.items()),
                lone_marches=col("written_loners").cast(pl.Int64),
                lone_records=col("written_loners").is_not_null().cast(pl.Int64),
                high_game=pl.when(col("played") & WAS_CONTESTED).then("ours"),
            )
        for chunk in self._results.ledger.chunks("tallies", ["seat", "lone_marches", "hands_called_or_passed"]):
            seats = self._grouping.label(chunk)
            yield seats.select(
                *self._who,
                self._night(seats),
                *(pl.lit(None, pl.Int64).alias(name) for name in _OF_SIDE),
                lone_marches=col("lone_marches").cast(pl.Int64),
                lone_records=col("hands_called_or_passed").cast(pl.Int64),
                high_game=pl.lit(None, pl.Int64),
            )

    @cached_property
    def _lines(self) -> pl.DataFrame:
        def merged(rows: pl.DataFrame) -> pl.DataFrame:
            return rows.group_by(*self._who, "night").agg(col(_SUMS).sum(), col("high_game").max())

        lines = merged(pl.concat(map(merged, self._parts()))).filter(col("entries") + col("byes") > 0)
        lines = self._with_bye_points(lines.sort(*self._who, "night"))
        on_a_night = col("night") != _NO_NIGHT
        lines = lines.with_columns(
            nights=on_a_night.cast(pl.Int64), high_night=pl.when(on_a_night & (col("point_records") > 0)).then("points")
        )
        return lines.with_columns(counted=self._among_the_best(lines))

    def _with_bye_points(self, lines: pl.DataFrame) -> pl.DataFrame:
        given = self._scoring.bye_points
        if given == "written":
            return lines.with_columns(
                points="points_for",
                point_records="entries_with_points",
                game_points=col("own_points") + col("written_for_won_byes"),
                scored_games=col("own_games") + col("scored_won_byes"),
            )
        each = pl.lit(self._averages(lines) if given == "average" else given)
        return lines.with_columns(
            points=col("points_for") - col("written_for_byes") + each * col("byes"),
            point_records=col("entries_with_points") + col("byes"),
            game_points=col("own_points") + each * col("won_byes"),
            scored_games=col("own_games") + col("won_byes"),
        )

    def _averages(self, lines: pl.DataFrame) -> pl.Series:
        """For each line, its player's points a game over the season, byes aside."""
        written = replace(self._scoring, bye_points="written")
        season = Standings(self._season, written)._lines if self._season else lines
        average = (col("own_points").sum() / col("own_games").sum()).fill_nan(0).alias("average")
        return lines.join(season.group_by(self._who).agg(average), on=self._who, maintain_order="left")["average"]

    def _among_the_best(self, lines: pl.DataFrame) -> pl.Series | bool:
        """A night is judged by the table's own keys. Games that belong to no night always count."""
        if not self._scoring.best_nights:
            return True
        merits = [_KEYS["wins" if key == "head_to_head" else key].alias(key) for key in self._scoring.keys]
        nights = lines.select(*self._who, *merits, last_resort="points", night="night").with_row_index("line")
        best_first = nights.filter(col("night") != _NO_NIGHT).sort(
            *self._scoring.keys, "last_resort", descending=True, nulls_last=True, maintain_order=True
        )
        dropped = best_first.filter(pl.int_range(pl.len()).over(self._who) >= self._scoring.best_nights)["line"]
        return pl.Series(np.isin(np.arange(len(lines)), dropped.to_numpy(), invert=True))

    def _totals(self, counted_only: bool = False) -> pl.DataFrame:
        added = col(*_SUMS, "points", "point_records", "game_points", "scored_games", "nights")
        return self._lines.group_by(self._who, maintain_order=True).agg(
            (added.filter("counted") if counted_only else added).sum(), col("high_game", "high_night").max()
        )

    def _key_columns(self) -> list[pl.Expr]:
        keys = dict.fromkeys(("points", *self._scoring.keys))
        return [_KEYS[key].alias(f"counted_{key}") for key in keys if key != "head_to_head"]

    def season(self) -> pl.DataFrame:
        scoring = self._scoring
        table = self._totals().hstack(self._totals(counted_only=True).select(self._key_columns()))
        table = table.with_columns(unranked=self._why_unranked())
        table = table.with_columns(left_out=col("unranked").is_not_null())
        table = ranked(table, scoring.keys, self._head_to_head(table), within="left_out")
        placed = table.filter(~col("left_out"))
        reasons = tie_breaks(placed, pl.concat_str(col(self._who).cast(pl.String), separator=" & "), scoring.keys)
        if not self._lines["counted"].all():
            reasons = reasons.str.replace(r"\.$", ", over the nights that count.")
        return table.select(
            pl.when(~col("left_out")).then("rank"),
            *self._grouping.shown_keys(),
            *_record,
            _own("points_for", "entries_with_points"),
            _own("points_against", "scores"),
            _own("difference", "scores").alias("point_difference"),
            reasons.extend_constant(None, len(table) - len(placed)).alias("tiebreak"),
            "nights",
            "byes",
            *(f"counted_{key}" for key in dict.fromkeys(("points", *scoring.by))),
            *(_KEYS[key].alias(key) for key in ("points_per_game", "win_rate", "lone_marches")),
            "high_game",
            "high_night",
            "unranked",
        )

    def _why_unranked(self) -> pl.Expr:
        scoring, first = self._scoring, self._scoring.by[0]
        figure = _KEYS["wins"] if first == "head_to_head" else col(f"counted_{first}")
        short = [
            pl.when(col(name) < least).then(pl.format(f"{{}} of the {least} {name} needed", name))
            for name, least in (("nights", scoring.min_nights), ("games", scoring.min_games))
            if least
        ]
        return pl.coalesce(pl.when(figure.is_null()).then(pl.lit(_LACKING[first])), *short)

    def nights(self) -> pl.DataFrame:
        keys, nights = self._scoring.keys, self._results.nights
        lines = self._lines.with_columns(self._key_columns())
        lines = ranked(lines, keys, self._head_to_head(lines, by_night=True), within="night")
        place = lines["night"].set(lines["night"] == _NO_NIGHT, None)
        return lines.select(
            nights.labels.gather(place),
            nights.dates.gather(place),
            pl.when(col(f"counted_{keys[0]}").is_not_null()).then("rank"),
            *self._grouping.shown_keys(),
            *_record,
            _own("points", "point_records"),
            _KEYS["lone_marches"],
            "byes",
            value=f"counted_{keys[0]}",
            counted="counted",
        )

    def prizes(self) -> pl.DataFrame:
        """Everybody may win one, qualified or not, and a dropped night counts."""
        lines = self._lines.with_columns(col("night").replace(_NO_NIGHT, None))
        entrants = {
            "lone_marches": self._totals().with_columns(night=pl.lit(None, pl.Int32)),
            "high_game": lines,
            "high_night": lines,
        }
        won = pl.concat(
            rows.filter(col(prize) == col(prize).max(), col(prize) > 0)
            .unique(self._who, keep="first", maintain_order=True)
            .select(pl.lit(prize).alias("prize"), *self._grouping.shown_keys(), col(prize).alias("value"), "night")
            .cast({"value": lines["points"].dtype})
            for prize, rows in entrants.items()
        )
        return won.with_columns(self._results.nights.labels.gather(won["night"]))

    def _head_to_head(self, table: pl.DataFrame, by_night: bool = False) -> Callable[[Array], Array]:
        """Gives each row's wins less losses in games against an opponent of its own level."""

        def records(level: Array) -> Array:
            rows = np.flatnonzero(self._results.marked(col("lead") != 0))
            lead = self._results.games["lead"].gather(rows).to_numpy()
            lines = self._lines_seated(table, rows, by_night)
            levels = np.append(level, -1)[lines]
            net = np.zeros(len(table) + 1)
            for seat in range(4 if self._scoring.of == "player" else 2):
                met = (levels[seat] == levels[seat - 1]) | (levels[seat] == levels[seat - 3])
                net += np.bincount(lines[seat, met], lead[met] * (-1 if seat % 2 else 1), len(net))
            return net[:-1].astype(np.int64)

        return records

    def _lines_seated(self, table: pl.DataFrame, rows: Array, by_night: bool) -> Array:
        """For each seat of these games, its row of the table, or the table's length for nobody."""
        keys = [*self._who, *["night"] * by_night]
        numbered = table.select(col(keys).to_physical().cast(pl.Int32)).with_row_index("line")
        seated, lines = self._results.ledger.seated[:, rows], []
        for seat in range(4):
            pair = np.sort(seated[seat % 2 :: 2], axis=0) if len(self._who) == 2 else [seated[seat]]
            sitting = pl.DataFrame(
                {**dict(zip(self._who, pair, strict=True)), "night": self._results.nights.of_game[rows]}
            )
            found = sitting.join(numbered, on=keys, how="left", maintain_order="left")
            lines.append(found["line"].fill_null(len(table)).to_numpy())
        return np.array(lines, np.int32)
