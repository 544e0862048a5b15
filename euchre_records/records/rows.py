"""From rows in the Parquet layout, as we or another program wrote them, back to whole games."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from euchre_records.records import limits
from euchre_records.records.arrays import Array, nulls, numbers, offsets_of, present
from euchre_records.records.batch import ENCODED, READ_SCHEMA, Batch
from euchre_records.records.canonical import odd_games, read_again
from euchre_records.records.columns import GAME_SCHEMA, HAND_SCHEMA, PLAYERS
from euchre_records.records.findings import Finding, RecordError, listed

REQUIRED = ("game", "hand", *PLAYERS)
_ENCODED_TEXT = pa.dictionary(pa.int32(), pa.string())


def check_columns(names: list[str]) -> None:
    if missing := [name for name in REQUIRED if name not in names]:
        raise RecordError(f"it lacks the columns {listed(missing)}")


def first_rows(rows: pa.RecordBatch) -> Array:
    """The row at which each game starts."""
    game, hand = numbers(rows["game"].cast(pa.int64())), numbers(rows["hand"].cast(pa.int32()), 0)
    starts = np.ones(len(rows), bool)
    starts[1:] = (game[1:] != game[:-1]) | (hand[1:] <= hand[:-1])
    # Two filtered files, joined end to end, can have the same index on different games.
    gaps = np.flatnonzero(~starts[1:] & (hand[1:] > hand[:-1] + 1)) + 1
    if len(gaps) and "id" in rows.schema.names:
        here, before = (rows["id"].take(at).cast(pa.string()) for at in (gaps, gaps - 1))
        starts[gaps] = numbers(pc.not_equal(here, before))
    return np.flatnonzero(starts)


def _typed(rows: pa.RecordBatch, schema: pa.Schema) -> pa.RecordBatch:
    columns = []
    for field in schema:
        column = rows[field.name] if field.name in rows.schema.names else None
        if column is None or column.null_count == len(rows):
            columns.append(nulls(len(rows), field.type))
            continue
        try:
            if field.name in ENCODED and column.type == _ENCODED_TEXT and not column.dictionary.null_count:
                column.validate(full=True)  # In a damaged file, an index can point outside the dictionary.
                columns.append(column)
            else:
                columns.append(column.cast(field.type))
        except pa.ArrowException as error:
            raise RecordError(f"the column {field.name} should hold {field.type}: {error}") from None
    return pa.record_batch(columns, names=schema.names)


def batch_from_rows(rows: pa.RecordBatch) -> tuple[Batch, list[Finding]]:
    """The games in rows that hold whole games, and findings for those that cannot be read."""
    check_columns(rows.schema.names)
    first = first_rows(rows)
    own = [name for name in (*GAME_SCHEMA.names, "never_merge") if name in rows.schema.names]
    games = _typed(rows.select(own).take(first), READ_SCHEMA)
    hands = _typed(rows, HAND_SCHEMA)

    number = numbers(rows["hand"].cast(pa.int32()), 0)
    ends = np.append(first[1:], len(rows))[: len(first)]
    counts = np.maximum(number[ends - 1], numbers(games["hand_count"], 0))
    if (number < 0).any() or (counts > limits.HANDS).any():
        raise RecordError(f"hand numbers must lie between 1 and {limits.HANDS:,}")
    findings: list[Finding] = []
    if counts.sum() != len(rows) or not number.all():
        hands, findings = _fill_gaps(hands, number, counts, ends - first, games["id"])
    count = pa.array(counts, pa.int32(), mask=(counts == 0) & ~present(games["hand_count"]))
    batch = Batch(games.set_column(READ_SCHEMA.get_field_index("hand_count"), "hand_count", count), hands)

    def written(place: int) -> object:
        try:
            return next(batch.take(np.array([place])).written())
        except (ValueError, TypeError, RecursionError) as error:
            raise RecordError(f"a column that should hold JSON text does not ({error})") from None

    checked, unreadable = read_again(batch, odd_games(batch), written)
    return checked, findings + unreadable


def _fill_gaps(
    hands: pa.RecordBatch, number: Array, counts: Array, rows_in_game: Array, ids: pa.Array
) -> tuple[pa.RecordBatch, list[Finding]]:
    """Drop the rows of games with no hands, and hold the place of each hand that was filtered out.

    Without its place the deal would seem to skip a seat, and later hands could go to the wrong players.
    """
    if counts.sum() > len(hands) + 100 * limits.HANDS:
        raise RecordError("its hand counts are far above the number of its rows")
    real = np.flatnonzero(number > 0)
    place = np.full(counts.sum(), -1)
    place[np.repeat(offsets_of(counts)[:-1], rows_in_game)[real] + number[real] - 1] = real
    gap = place < 0
    hands = hands.take(pa.array(place, mask=gap))
    if not gap.any():
        return hands, []
    omitted = pc.if_else(gap, True, hands["omitted"])
    short = np.flatnonzero(counts > rows_in_game)
    finding = Finding(
        "incomplete",
        f"{gap.sum():,} hands of {len(short):,} games were filtered out of this file, and count as unknown.",
        game=ids[short[0]].as_py() if len(short) == 1 else None,
    )
    return hands.set_column(HAND_SCHEMA.get_field_index("omitted"), "omitted", omitted), [finding]
