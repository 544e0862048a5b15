"""What each record of a library comes to: who won, whose points they are, and when it was played."""

from functools import cached_property
from typing import Self

import numpy as np
import polars as pl

from euchre_records.facts.frames import GAME, SIT_OUT, TALLY
from euchre_records.library import reviews
from euchre_records.library.ledger import Ledger
from euchre_records.records.arrays import Array
from euchre_records.records.columns import LONE_MARCHES
from euchre_records.records.names import fold
from euchre_records.stats.ordering import Nights, nights_of, one_spelling, playing_order

col = pl.col


def _games(ledger: Ledger) -> pl.DataFrame:
    stated = pl.concat(
        chunk.select(
            "kind",
            "winner",
            "tally_points",
            col("week").cast(pl.Categorical),
            many_games=col("tally_covers").is_in(["night", "total"]).fill_null(False),
            whole_season=(col("tally_covers") == "total").fill_null(False),
            has_loners=pl.any_horizontal(col(LONE_MARCHES).is_not_null()),
        )
        for chunk in ledger.chunks(
            "games", ["kind", "winner", "tally_points", "tally_covers", "week", *LONE_MARCHES], every_copy=True
        )
    ).rechunk()
    games = ledger.games.select("date", "event", "seating", "finished", "score_ns", "score_ew").hstack(stated)
    level = col("finished") & (col("kind") == GAME) & (col("score_ns") == col("score_ew"))
    return games.select(
        *("date", "seating", "finished", "kind", "many_games", "whole_season", "has_loners"),
        event=one_spelling(games["event"], ledger.counted),
        week=one_spelling(games["week"], ledger.counted),
        lead=pl.coalesce(1 - 2 * col("winner"), pl.when(level).then(0)).cast(pl.Int8),
        points_ns=pl.when("finished").then(pl.coalesce("tally_points", "score_ns")).cast(pl.Int32),
        points_ew=pl.when("finished").then("score_ew").cast(pl.Int32),
    )


class Results:
    """The counted games of a ledger. `games` has a row for each of the ledger's rows, counted or not.

    Its `lead` is 1 if North and South won, -1 if they lost, 0 for a tie, and null where there is no result.
    """

    def __init__(self, ledger: Ledger, games: pl.DataFrame | None = None) -> None:
        self.ledger = ledger
        self.games = _games(ledger) if games is None else games

    def narrowed(self, keep: pl.Expr | Array) -> Self:
        return type(self)(self.ledger.narrowed(pl.lit(pl.Series(self.marked(keep)))), self.games)

    def marked(self, keep: pl.Expr | Array) -> Array:
        """Which rows are counted and meet a condition."""
        if isinstance(keep, pl.Expr):
            keep = self.games.select(keep.fill_null(False)).to_series().to_numpy()
        return np.asarray(self.ledger.counted & keep)

    def count(self, keep: pl.Expr) -> int:
        return int(self.marked(keep).sum())

    def events(self) -> list[str]:
        return sorted(self.games["event"].filter(self.ledger.counted).drop_nulls().unique())

    def sole_event(self) -> str | None:
        """The event that every counted game belongs to, if there is one."""
        events = self.games["event"].filter(self.ledger.counted).unique()
        return events[0] if len(events) == 1 else None

    def has_fixed_pairs(self) -> bool:
        """Whether everybody who has played a game has had one partner, and always the same one."""
        seated = self.ledger.seated[:, self.marked(IS_A_GAME)]
        players, partners = seated.ravel(), np.roll(seated, 2, axis=0).ravel()
        partner_of = np.full(len(self.ledger.players) + 1, -1)
        np.maximum.at(partner_of, players, partners)
        named = (players >= 0) & (partners >= 0)
        loyal = partner_of[players[named]] == partners[named]
        return bool(named.any() and loyal.all() and (partner_of[players[players >= 0]] >= 0).all())

    @cached_property
    def _places(self) -> dict[str, int]:
        return {fold(name): place for place, name in enumerate(self.ledger.players)}

    def place(self, name: str) -> int:
        """A player's number in the ledger, or a number that nobody has."""
        return self._places.get(fold(name), -2)

    @cached_property
    def nights(self) -> Nights:
        return nights_of(self.games.select("date", "week", "event"), self.ledger.counted)

    def night_of(self, rows: Array) -> pl.Series:
        places = pl.Series(self.nights.of_game[rows])
        return self.nights.labels.gather(places.set(places < 0, None))

    @cached_property
    def order(self) -> Array:
        """Each row's place in the order of play."""
        times = pl.concat(self.ledger.chunks("games", ["round", "played_at"], every_copy=True))
        return playing_order(self.nights.of_game, times)

    @cached_property
    def reviews(self) -> pl.DataFrame:
        """The stored reviews of the counted games, by `row`."""
        games = self.ledger.games.select("content").with_row_index("row").filter(self.ledger.counted)
        later = {"step": pl.Int16, "chance_lost": pl.Float32, "grade": pl.String, "leak": pl.String}
        stored = pl.concat([reviews.load(self.ledger.folder), pl.DataFrame(schema=later)], how="diagonal")
        return stored.join(games, on="content", maintain_order="left")

    @cached_property
    def _written_loners(self) -> Array | None:
        """By seat and row, how many more lone marches a sheet counts than the game's hands show; -1 if it has none."""
        if not self.count(col("has_loners")):
            return None
        written = np.full((4, len(self.games)), -1, np.int32)
        for chunk in self.ledger.chunks("games", LONE_MARCHES):
            written[:, chunk["row"].to_numpy()] = chunk.select(col(LONE_MARCHES).fill_null(-1)).to_numpy().T
        for chunk in self.ledger.chunks("tallies", ["seat", "lone_marches"]):
            at = chunk["seat"].to_numpy(), chunk["row"].to_numpy()
            written[at] -= np.minimum(chunk["lone_marches"].to_numpy(), written[at].clip(0))
        return written

    def from_seats(self, seats: pl.DataFrame) -> pl.DataFrame:
        """Rows with a `row` and a `seat`, and that seat's side of the game.

        `entry` is whether the seat has anything to count, and `played` whether that is one whole game.
        """
        row, seat = seats["row"].to_numpy(), seats["seat"].to_numpy()
        game = self.games.select("finished", "kind", "many_games", "lead", "points_ns", "points_ew")[row]
        north_south = col("seat") % 2 == 0
        entry = col("finished") & ((col("kind") != TALLY) | (col("seat") == 0))
        opposed = col("kind").is_between(GAME, SIT_OUT, closed="left")
        ours = pl.when(north_south).then("points_ns").otherwise("points_ew")
        theirs = pl.when(north_south).then("points_ew").otherwise("points_ns")
        written = self._written_loners
        loners = pl.lit(-1) if written is None else pl.lit(pl.Series(written[seat, row]))
        return seats.hstack(game).select(
            *seats.columns,
            "kind",
            entry=entry,
            played=entry & (col("kind") != SIT_OUT) & ~col("many_games"),
            result=pl.when(north_south).then("lead").otherwise(-col("lead")),
            ours=pl.when(entry).then(ours).cast(pl.Int64),
            theirs=pl.when(opposed).then(theirs).cast(pl.Int64),
            written_loners=pl.when(loners >= 0).then(loners),
        )


# Conditions on `Results.games`, and on the rows of `from_seats`.
IS_A_GAME = ~col("kind").is_in([SIT_OUT, TALLY])
WAS_CONTESTED = col("kind").is_in([GAME, TALLY])
