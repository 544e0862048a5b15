"""A library as it stood at one moment: each game once, with its players resolved."""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from euchre_records.library import aliases, cache, manifest
from euchre_records.library.manifest import Part
from euchre_records.records.arrays import Array, offsets_of
from euchre_records.records.batch import Batch
from euchre_records.records.columns import AGENTS, PLAYERS
from euchre_records.records.findings import Finding, RecordError, listed
from euchre_records.records.models import Game
from euchre_records.records.names import commonest, fold, tidy
from euchre_records.records.rows import batch_from_rows
from euchre_records.referee.roster import Roster
from euchre_records.threads import in_order

_CHUNK_ROWS = 100_000
_IN_MEMORY = (
    "date",
    "event",
    "seating",
    "ended",
    "finished",
    "score_ns",
    "score_ew",
    "key",
    "content",
    "never_merge",
)


def facts_folder(folder: Path, part: Part) -> Path:
    return folder / cache.CACHE / cache.facts_version() / part.name


class Ledger:
    """Every stored copy of every game has a `row`. `counted` marks the fullest copy of each, within the filters."""

    def __init__(
        self,
        folder: Path,
        parts: Sequence[Part] | None = None,
        staged: dict[str, Path] | None = None,
        names_from: Path | None = None,
    ) -> None:
        self.folder, self.damage = folder, list[Finding]()
        self._staged, self._scratch = staged or {}, list[TemporaryDirectory[str]]()
        if parts is None:
            listing, damaged = manifest.load(folder)
            parts = listing.sources
            if damaged:
                self.damage.append(
                    Finding(
                        "unreadable",
                        "This library file is damaged, so its spare copy was used.",
                        str(damaged),
                    )
                )
        opened = [(part, facts) for part, facts in zip(parts, in_order(self._open, parts), strict=True) if facts]
        self.parts, self._facts = [part for part, _ in opened], [facts for _, facts in opened]
        self.starts = offsets_of(np.array([part.games for part in self.parts], np.int64))
        self.aliases = aliases.load(names_from or folder)

        spellings = pl.Categorical(pl.Categories.random())
        games = pl.concat(
            chunk.with_columns(
                pl.col(*PLAYERS, *AGENTS).cast(spellings), pl.col("event", "seating", "ended").cast(pl.Categorical)
            ).rechunk()  # a copy, so that the file's buffers can be freed
            for chunk in self.chunks("games", (*_IN_MEMORY, *PLAYERS, *AGENTS), every_copy=True)
        )
        pa.default_memory_pool().release_unused()  # From here Polars does the work, and it has an allocator of its own.
        self.games = games.select(_IN_MEMORY).rechunk()
        self.counted, self.conflicts = self._choose_copies()
        self.players, self.seated = self._resolve(games.select(PLAYERS), self.aliases)
        self.agents, self.seated_agents = self._resolve(games.select(AGENTS), [])
        # A name in two seats is a slip, and which seat is right is unknown. The game counts for the others.
        twice = [(self.seated == seats).sum(axis=0) > 1 for seats in self.seated]
        self.seated[np.array(twice)] = -1

    def _open(self, part: Part) -> Path | None:
        """The folder that holds a part's facts, or None if its records are damaged."""
        if part.name in self._staged:
            return self._staged[part.name]
        records, facts = part.path(self.folder), facts_folder(self.folder, part)
        try:
            if manifest.checksum(records) != part.checksum:
                raise RecordError("damaged")
        except (OSError, RecordError):
            message = (
                f"The library file {records.name} is {'damaged' if records.exists() else 'missing'}, "
                f"so the {part.games:,} games from {part.source} are left out. "
                "Import that source again, or restore the file from a backup."
            )
            self.damage.append(Finding("unreadable", message, str(records)))
            return None
        if not cache.is_sound(facts):
            try:
                cache.rebuild(records, facts)
            except OSError:  # a read-only or full disk
                self._scratch.append(scratch := TemporaryDirectory())
                facts = Path(scratch.name) / part.name
                cache.rebuild(records, facts)
        return facts

    def chunks(
        self, table: str, columns: Iterable[str] | None = None, every_copy: bool = False
    ) -> Iterator[pl.DataFrame]:
        """A table of facts with each game's `row`, in chunks of bounded size; at least one, which may be empty."""
        wanted = None if columns is None else ["game", *columns]
        if not self.parts:
            empty = cache.derive((0, Batch.of([])))[1][table]
            yield empty.select(wanted or pl.all()).rename({"game": "row"})
            return
        waiting: list[pl.DataFrame] = []
        rows = 0
        for facts, start in zip(self._facts, self.starts.tolist(), strict=False):
            for piece in cache.pieces(facts, table, wanted):
                if rows >= _CHUNK_ROWS:
                    yield self._only_counted(pl.concat(waiting), every_copy)
                    waiting, rows = [], 0
                waiting.append(piece.with_columns(piece["game"] + start))
                rows += len(piece)
        yield self._only_counted(pl.concat(waiting), every_copy)

    def _only_counted(self, chunk: pl.DataFrame, every_copy: bool) -> pl.DataFrame:
        chunk = chunk.rename({"game": "row"})
        if every_copy or (counted := self.counted[chunk["row"].to_numpy()]).all():
            return chunk
        return chunk.filter(counted)

    def details(self, rows: Array, *columns: str) -> pl.DataFrame:
        """Columns of the games table that are not kept in memory, for these rows in this order."""
        wanted = np.zeros(len(self.games), bool)
        wanted[rows] = True
        found = pl.concat(
            chunk.filter(wanted[chunk["row"].to_numpy()]) for chunk in self.chunks("games", columns, every_copy=True)
        )
        return found[np.searchsorted(found["row"].to_numpy(), rows)]

    def part_of(self, rows: Array) -> Array:
        return np.searchsorted(self.starts, rows, side="right") - 1

    def _choose_copies(self) -> tuple[Array, pl.DataFrame]:
        counted = np.ones(len(self.games), bool)
        mergeable = ~pl.col("never_merge")
        keys = np.sort(self.games.filter(mergeable)["key"].to_numpy())
        repeated = pl.Series(keys[1:][keys[1:] == keys[:-1]]).implode()
        rows = self.games.select(pl.arg_where(mergeable & pl.col("key").is_in(repeated))).to_series().to_numpy()
        if not len(rows):
            return counted, pl.DataFrame()
        copies = self.details(rows, "key", "tricks", "hands", "size", "errors", "plays", "score_ns", "score_ew")
        fullest_first = copies.sort("tricks", "hands", "size", -pl.col("errors"), "row", descending=True)
        groups = fullest_first.group_by("key", maintain_order=True).agg(
            "row",
            scores=pl.format("{}–{}", "score_ns", "score_ew").drop_nulls().unique(maintain_order=True),
            plays=pl.col("plays").filter(pl.col("tricks") > 0).n_unique(),
        )
        counted[rows] = False
        counted[groups["row"].list.first().to_numpy()] = True
        return counted, groups.filter((pl.col("scores").list.len() > 1) | (pl.col("plays") > 1))

    def conflict_findings(self, most: int = 1000) -> list[tuple[list[int], Finding]]:
        """A warning for each game whose copies disagree, with the rows of the copies, the kept one first."""
        if self.conflicts.is_empty():
            return []
        conflicts = self.conflicts.head(most)
        ids = self.details(conflicts["row"].list.first().to_numpy(), "id")["id"]
        found = []
        for name, (rows, scores) in zip(ids, conflicts.select("row", "scores").iter_rows(), strict=True):
            sources = list(dict.fromkeys(self.parts[part].source for part in self.part_of(rows)))
            about = f"the score ({listed(scores)})" if len(scores) > 1 else "the cards played"
            message = (
                f"The copies of this game in {listed([Path(source).name for source in sources])} disagree about "
                f"{about}. The fullest copy, the first of these, is the one that counts."
            )
            found.append((rows, Finding("conflicting-copies", message, sources[0], game=name)))
        return found

    def _resolve(self, written: pl.DataFrame, confirmed: list[aliases.Alias]) -> tuple[pl.Series, Array]:
        """Everybody's name in its commonest spelling, sorted, and each seat's place among them (-1 for nobody)."""
        counts = pl.concat(
            column.filter(self.counted).drop_nulls().value_counts().select(name=column.name, count="count")
            for column in written
        )
        every = pl.concat(column.unique().drop_nulls() for column in written).unique()
        spellings: dict[int, str] = dict(zip(every.to_physical(), every, strict=True))
        tally: Counter[str] = Counter(dict.fromkeys(map(tidy, spellings.values()), 0))
        for name, count in counts.iter_rows():
            tally[tidy(name)] += count
        shown = commonest(tally)

        limited = {alias.source for alias in confirmed} - {None}
        targets = {}
        for source in (None, *limited):
            renames = aliases.renames(confirmed, source)
            ends = {code: renames.get(fold(name), name) for code, name in spellings.items()}
            targets[source] = {code: shown.setdefault(fold(name), tidy(name)) for code, name in ends.items()}
        people = sorted({name for target in targets.values() for name in target.values()})
        place = {name: at for at, name in enumerate(people)}
        nobody = max(spellings, default=0) + 1
        codes = np.array([column.to_physical().fill_null(nobody).to_numpy() for column in written])

        def seated(source: str | None, rows: slice) -> Array:
            table = np.full(nobody + 1, -1, np.int32)
            table[list(targets[source])] = [place[name] for name in targets[source].values()]
            return np.asarray(table[codes[:, rows]])

        result = seated(None, slice(None))
        for part, start in zip(self.parts, self.starts.tolist(), strict=False):
            if part.source in limited:
                result[:, start : start + part.games] = seated(part.source, slice(start, start + part.games))
        return pl.Series(people, dtype=pl.Enum(people)), result

    def names_at(self, places: Array, agents: bool = False) -> pl.Series:
        return (self.agents if agents else self.players).gather(pl.Series(places).set(pl.Series(places < 0), None))

    def narrowed(self, keep: pl.Expr) -> Self:
        narrower = copy.copy(self)
        narrower.counted = self.counted & self.games.select(keep.fill_null(False)).to_series().to_numpy()
        return narrower

    def roster(self) -> Roster:
        roster = Roster()
        roster.add([None, *self.players], self.seated[:, self.counted] + 1)
        return roster

    @cached_property
    def refs(self) -> pl.Series:
        """A number for each game that stays the same while other games come and go."""
        return self.games.select(
            ref=pl.when("never_merge").then(pl.col("key") ^ pl.col("content")).otherwise("key")
        ).to_series()

    def batches(self, wanted: Array | None = None) -> Iterator[Batch]:
        """The records of the counted games, or of the `wanted` ones, in the order of their rows."""
        for part, start in zip(self.parts, self.starts.tolist(), strict=False):
            for batch in cache.stored_batches(part.path(self.folder)):
                chosen = (self.counted if wanted is None else wanted)[start : start + len(batch)]
                start += len(batch)
                yield batch if chosen.all() else batch.take(np.flatnonzero(chosen))

    def records(self, wanted: Array) -> Iterator[tuple[int, Game]]:
        """Each wanted game with the digest of its content."""
        return zip(
            self.games["content"].filter(wanted),
            (game for batch in self.batches(wanted) for game in batch),
            strict=True,
        )

    def game(self, row: int) -> Game:
        at = int(self.part_of(np.array([row]))[0])
        number = row - int(self.starts[at])
        rows = pq.read_table(self.parts[at].path(self.folder), filters=pc.field("game") == number)
        return next(iter(batch_from_rows(rows.combine_chunks().to_batches()[0])[0]))
