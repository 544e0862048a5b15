"""Finds the game of each correction, wherever later imports have put it, and lays the correction over it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from euchre_records.engine.seats import SIDES
from euchre_records.library import aliases, cache, outlines
from euchre_records.library.aliases import Alias
from euchre_records.library.journal import Correction, Json
from euchre_records.library.outlines import Outline
from euchre_records.library.shelf import Shelf
from euchre_records.records.arrays import Array
from euchre_records.records.batch import Batch
from euchre_records.records.findings import Finding
from euchre_records.records.models import parse_game
from euchre_records.records.names import fold

# A source may add these to a hand without changing what happened in it.
_ASIDES = ("notes", "source", "extra")


@dataclass
class Placed:
    """A correction with the row of its game; or, if it is stale, with no row and with the reason."""

    correction: Correction
    row: int | None = None
    stale: str | None = None
    turned: bool = False  # The source has since put the other side first.
    agreed: bool = False  # It is stale because the source has made the same change.

    def finding(self, number: int) -> Finding:
        made = self.correction
        cause = "the source has made the same change" if self.agreed and not made.removes else self.stale
        advice = "It can be undone." if self.agreed else "Undo it, and correct the game afresh if it is still wrong."
        message = f"Correction {number} ({made.game}; {made.change}) is stale and is not applied: {cause}. {advice}"
        return Finding("stale-correction", message, made.source, game=made.was.get("id"))


class Finder:
    """Looks for games among those that are `counted`, as they were imported."""

    def __init__(self, shelf: Shelf, games: pl.DataFrame, counted: Array, confirmed: list[Alias]) -> None:
        self.shelf, self.aliases = shelf, confirmed
        self.games = games.select("key", "date", "never_merge").with_row_index("row").filter(counted)

    def place(self, corrections: list[Correction]) -> list[Placed]:
        sought = self._outlines_of(corrections, [each.was for each in corrections])
        candidates = self.candidates(sought)
        placed = [_among(*each) for each in zip(corrections, sought, candidates, strict=True)]
        rows = np.unique([each.row for each in placed if each.row is not None]).astype(np.int64)
        self.stored = self.shelf.take(rows)
        self.records = dict(zip(rows.tolist(), self.stored.written(), strict=True))
        placed = [
            each if each.row is None or _still_fits(each, self.records[each.row]) else _changed(each.correction)
            for each in placed
        ]
        self._mark_agreed([each for each in placed if each.stale and _shows_in_outline(each.correction)])
        return placed

    def _mark_agreed(self, stale: list[Placed]) -> None:
        if not stale:
            return
        corrections = [each.correction for each in stale]
        wanted = self._outlines_of(corrections, [_fully_corrected(each, corrections) for each in corrections])
        for placed, game, candidates in zip(stale, wanted, self.candidates(wanted), strict=True):
            placed.agreed = any(not outlines.differences(game, twin) for twin in twins_of(game, candidates))

    def _outlines_of(self, corrections: list[Correction], games: list[Json]) -> list[Outline]:
        batch = Batch.of([parse_game(game) for game in games])
        facts = cache.derive((0, batch.replace(never_merge=pa.array([each.never_merge for each in corrections]))))[1]
        renames = [aliases.renames(self.aliases, self._names_of(each.source)) for each in corrections]
        return outlines.from_facts(facts["games"].rename({"game": "row"}), renames)

    def _names_of(self, source: str) -> tuple[str, ...]:
        return next((part.names for part in self.shelf.parts if source in part.names), (source,))

    def candidates(self, sought: list[Outline]) -> list[list[Outline]]:
        """For each game, the copy with its id if that is enough, or else the meetings of its two sides on its day."""
        keyed = self.games.filter(
            pl.col("key").is_in(pl.Series([game.key for game in sought], dtype=pl.UInt64).implode())
        )
        mergeable = set(keyed.filter(~pl.col("never_merge"))["key"])
        by_key = [not game.people or (not game.never_merge and game.key in mergeable) for game in sought]
        days = pl.Series([game.date for game, keyed in zip(sought, by_key, strict=True) if not keyed], dtype=pl.Date)
        dated = self.games.filter(pl.col("date").is_in(days.implode(), nulls_equal=True))
        found = outlines.outlines(self.shelf, np.union1d(keyed["row"], dated["row"]), self.aliases)
        # By the source's name, since the order of the rows changes with every import.
        sources = [self.shelf.parts[at].source for at in self.shelf.part_of([game.row for game in found])]
        index: dict[object, list[Outline]] = {}
        for _, game in sorted(zip(sources, found, strict=True), key=lambda each: each[0]):
            index.setdefault(game.key, []).append(game)
            index.setdefault((game.sides, game.date), []).append(game)
        return [
            index.get(game.key if keyed else (game.sides, game.date), [])
            for game, keyed in zip(sought, by_key, strict=True)
        ]

    def corrected(self, placed: list[Placed]) -> tuple[Array, Batch]:
        """The rows that these corrections change, in order, and the games as changed."""
        games: dict[int, Json] = {}
        for each in placed:
            if each.row is not None and not each.correction.removes:
                correction = _turned(each.correction) if each.turned else each.correction
                games[each.row] = correction.laid_over(games.get(each.row) or self.records[each.row])
        rows = np.array(sorted(games), np.int64)
        before = self.stored.games.take(np.searchsorted(list(self.records), rows))
        batch = Batch.of([parse_game(games[row]) for row in rows.tolist()])
        return rows, batch.replace(**{name: before[name] for name in ("file", "line", "never_merge")})


def twins_of(was: Outline, candidates: list[Outline]) -> list[Outline]:
    """The candidates that could be this very game. If some agree with it in every label, then only those."""
    alike = [
        game
        for game in candidates
        if (game.sides, game.result, game.hands, game.plays) == (was.sides, was.result, was.hands, was.plays)
        and _may_be(was, game)
    ]
    for label in (lambda game: game.labels, lambda game: game.played_at, lambda game: fold(game.event or "")):
        alike = [game for game in alike if label(game) == label(was)] or alike
    return alike


def _may_be(was: Outline, game: Outline) -> bool:
    return not was.is_placed_apart(game) and not (was.has_own_id and game.has_own_id and was.id != game.id)


def _among(correction: Correction, was: Outline, candidates: list[Outline]) -> Placed:
    twins = twins_of(was, candidates)
    if len(twins) >= correction.twins:
        game = twins[correction.twin]
        seated_alike = [name and fold(name) for name in game.players] == [name and fold(name) for name in was.players]
        if not seated_alike and (game.hands or "players" in correction.sets):
            return _changed(correction)
        return Placed(correction, game.row, turned=game.turned != was.turned)
    if twins:
        cause = "the source had more games just like this one, and it may be one that has gone"
        return Placed(correction, stale=cause, agreed=correction.removes)
    meetings = [game for game in candidates if _may_be(was, game)]
    if len(meetings) == 1 and (changes := outlines.differences(was, meetings[0])):
        return Placed(correction, stale=f"the source has changed this game since ({'; '.join(changes)})")
    return Placed(
        correction, stale="the source has changed this game since, or no longer has it", agreed=correction.removes
    )


def _shows_in_outline(correction: Correction) -> bool:
    return bool(correction.sets.keys() - {"rules"} or correction.sets_in_hand.keys() & {"bids", "tricks"})


def _fully_corrected(correction: Correction, corrections: list[Correction]) -> Json:
    game = correction.was
    for each in corrections:
        if (each.was, each.twin) == (correction.was, correction.twin):
            game = each.laid_over(game)
    return game


def _changed(correction: Correction) -> Placed:
    return Placed(correction, stale="the source has changed this game since")


def _still_fits(placed: Placed, record: Json) -> bool:
    """Whether the hands, and whatever else the correction sets, are as they were when it was made."""
    was = placed.correction.was
    own = {"event", "rules", "played_at"} & placed.correction.sets.keys()
    return _play(was) == _play(record) and all(was.get(key) == record.get(key) for key in own)


def _play(game: Json) -> list[Json]:
    return [{key: value for key, value in hand.items() if key not in _ASIDES} for hand in game.get("hands", [])]


def _turned(correction: Correction) -> Correction:
    sets: dict[str, Any] = dict(correction.sets)
    if sets.get("final_score"):
        sets["final_score"] = sets["final_score"][::-1]
    if sets.get("won_by"):
        sets["won_by"] = SIDES[1 - SIDES.index(sets["won_by"])]
    return correction.model_copy(update={"sets": sets})
