"""Many games in columns: the form in which every format reaches the referee and the writers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from euchre_records.records.arrays import Array, encoded, numbers, offsets_of
from euchre_records.records.codes import Codes
from euchre_records.records.columns import (
    GAME,
    GAME_SCHEMA,
    HAND,
    HAND_SCHEMA,
    ROW_SCHEMA,
    Cells,
    cells_of,
    columns_of,
)
from euchre_records.records.models import Game, Source

# Rows in a batch and in a Parquet row group: enough to hide the overheads, few enough to stay in cache.
BATCH_ROWS = 50_000

# Beside the format's columns: where the game was read, and whether it may never be merged with another.
READ_SCHEMA = pa.schema([*GAME_SCHEMA, ("file", pa.string()), ("line", pa.int64()), ("never_merge", pa.bool_())])
ENCODED = ("dealer", "upcard", "bids", "discard")


class Batch:
    """A row a game and a row a hand. The hands of game `i` are rows `starts[i]` up to `starts[i + 1]`.

    The hands' ENCODED columns may be dictionaries, as Parquet holds them: spelling them out is slow, and seldom needed.
    """

    def __init__(self, games: pa.RecordBatch, hands: pa.RecordBatch, codes: Codes | None = None) -> None:
        self.games, self.hands = games, hands
        self.counts = numbers(games["hand_count"], 0)
        self.starts = offsets_of(self.counts)
        self._codes = codes

    def __len__(self) -> int:
        return len(self.games)

    @property
    def codes(self) -> Codes:
        # Not a cached_property: in Python 3.11 that holds one lock for all instances.
        if self._codes is None:
            self._codes = Codes(self.hands, self.starts)
        return self._codes

    @classmethod
    def of(cls, games: Sequence[Game], places: Sequence[Source] | None = None) -> "Batch":
        game_rows, hand_rows = list[Cells](), list[Cells]()
        for game, place in zip(games, places or [Source()] * len(games), strict=True):
            written = game.to_dict()
            hands = written.pop("hands", None)
            count = None if hands is None else len(hands)
            game_rows.append(GAME.cells(game, written) | {"hand_count": count, "file": place.file, "line": place.line})
            hand_rows += map(HAND.cells, game.hands, hands or ())
        return cls(columns_of(game_rows, READ_SCHEMA), columns_of(hand_rows, HAND_SCHEMA))

    @classmethod
    def joined(cls, batches: Sequence["Batch"]) -> "Batch":
        if len(batches) == 1:
            return batches[0]
        games, hands = zip(*((batch.games, batch.plain_hands()) for batch in batches), strict=True)
        return cls(pa.concat_batches(games), pa.concat_batches(hands))

    def plain_hands(self) -> pa.RecordBatch:
        return self.hands if self.hands.schema == HAND_SCHEMA else self.hands.cast(HAND_SCHEMA)

    def replace(self, **columns: pa.Array) -> "Batch":
        """The same games with some of their own columns changed."""
        games = self.games
        for name, column in columns.items():
            at = READ_SCHEMA.get_field_index(name)
            games = games.set_column(at, READ_SCHEMA[at], column.cast(READ_SCHEMA[at].type))
        return Batch(games, self.hands, self._codes)

    def hand_rows(self, games: Array) -> Array:
        counts = self.counts[games]
        return np.asarray(np.repeat(self.starts[games] - offsets_of(counts)[:-1], counts) + np.arange(counts.sum()))

    def take(self, games: Array) -> "Batch":
        return Batch(self.games.take(games), self.hands.take(self.hand_rows(games)))

    def with_id(self, name: str | None) -> "Batch":
        return self if name is None else self.take(np.flatnonzero(numbers(pc.equal(self.games["id"], name))))

    def game_of_hand(self) -> Array:
        return np.repeat(np.arange(len(self)), self.counts)

    def hand_numbers(self) -> Array:
        return np.asarray(np.arange(len(self.hands)) - np.repeat(self.starts[:-1], self.counts) + 1)

    def written(self) -> Iterator[dict[str, Any]]:
        """Each game as parsed JSON; a slice at a time, as that takes far more memory than columns."""
        for first in range(0, len(self), 500):
            starts = self.starts[first : first + 501]
            hands = iter(cells_of(self.hands.slice(starts[0], starts[-1] - starts[0])))
            for cells in cells_of(self.games.slice(first, 500)):
                game = GAME.written(cells)
                if "hand_count" in cells:
                    game["hands"] = [HAND.written(next(hands)) for _ in range(cells["hand_count"])]
                yield game

    def __iter__(self) -> Iterator[Game]:
        return map(Game.model_validate, self.written())

    def rows(self, first_game: int, dictionaries: bool) -> pa.RecordBatch:
        """The Parquet layout and `never_merge`. A game with no hands keeps one row.

        With `dictionaries` each game's text is not spelt out for every hand, which is faster to write.
        """
        game = np.repeat(np.arange(len(self)), np.maximum(self.counts, 1))
        hands, number = self.plain_hands(), pa.array(self.hand_numbers(), pa.int32())
        if not self.counts.all():
            real = self.counts[game] > 0
            place = pa.array(np.cumsum(real) - 1, mask=~real)
            hands, number = hands.take(place), number.take(place)
        games = self.games.select(GAME_SCHEMA.names)
        if dictionaries:
            coded = [encoded(column) if column.type == pa.string() else column for column in games.columns]
            games = pa.record_batch(coded, names=GAME_SCHEMA.names)
        columns = [pa.array(game + first_game), number, *games.take(game).columns, *hands.columns]
        never_merge = self.games["never_merge"].take(game)
        return pa.record_batch([*columns, never_merge], names=[*ROW_SCHEMA.names, "never_merge"])


def numbered(batches: Iterable[Batch]) -> Iterator[tuple[int, Batch]]:
    """Each batch with the number of games before it. There is always one, so that tables get their columns."""
    first_game = 0
    for batch in batches:
        yield first_game, batch
        first_game += len(batch)
    if not first_game:
        yield 0, Batch.of([])
