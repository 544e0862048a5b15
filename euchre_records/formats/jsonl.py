"""Our format, one game a line. Arrow parses most lines; the models take any that it cannot."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from euchre_records.formats.files import File, too_long
from euchre_records.formats.game_texts import GameTexts
from euchre_records.formats.options import Item
from euchre_records.records import limits
from euchre_records.records.arrays import Array, is_empty, nulls, numbers, present, sum_runs
from euchre_records.records.batch import READ_SCHEMA, Batch
from euchre_records.records.canonical import odd_games, read_again, unreadable_game
from euchre_records.records.columns import GAME, HAND, HAND_SCHEMA, Layout
from euchre_records.threads import WORKERS, in_order

BLOCK_BYTES = 9 * limits.MEGABYTE
_OPENING_GAMES = 50
# Keys whose values are free-form. Arrow is given each as a string of JSON.
_FREE_FORM = frozenset({"extra", "notes", "exchanges", "rules"})


def _fields(layout: Layout) -> list[tuple[str, pa.DataType]]:
    return [
        *layout.plain.items(),
        *((key, pa.list_(kind)) for key, (_, kind) in layout.lists.items()),
        *(
            (key, pa.struct([(name, kind) for name, (_, kind) in parts.items()]))
            for key, parts in layout.objects.items()
        ),
        *((key, pa.string()) for key in layout.json_text if key in _FREE_FORM),
    ]


_GAME_FIELDS, _HAND_FIELDS = _fields(GAME), _fields(HAND)
_ALL_KEYS = frozenset(name for name, _ in (*_GAME_FIELDS, *_HAND_FIELDS))


@lru_cache(maxsize=64)
def _parsing(keys: frozenset[str]) -> pyarrow.json.ParseOptions:
    game, hand = (
        [(name, kind) for name, kind in fields if name in keys | {"players", "dealer"}]
        for fields in (_GAME_FIELDS, _HAND_FIELDS)
    )
    schema = pa.schema([*game, ("hands", pa.list_(pa.struct(hand)))])
    return pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error")


def _parse(texts: GameTexts, keys: frozenset[str] = _ALL_KEYS) -> pa.RecordBatch | None:
    """The games as columns, or None if Arrow cannot take one of them or it has other keys than these."""
    text = texts.for_arrow(keys & _FREE_FORM)
    try:
        if not text.isascii():
            text.decode()
        options = pyarrow.json.ReadOptions(use_threads=False, block_size=len(text) + 1)
        table = pyarrow.json.read_json(pa.BufferReader(text), options, _parsing(keys))
    except (pa.ArrowException, UnicodeDecodeError):
        return None
    return table.combine_chunks().to_batches()[0] if len(table) == len(texts) else None


def _parse_most(texts: GameTexts) -> Iterator[pa.RecordBatch]:
    """Close in on the games that Arrow refuses. Each comes out as a row of nulls, which marks it as odd."""
    if (parsed := _parse(texts)) is not None:
        yield parsed
    elif len(texts) <= 2:
        schema = _parsing(_ALL_KEYS).explicit_schema
        yield pa.record_batch([nulls(len(texts), field.type) for field in schema], schema=schema)
    else:
        step = max(2, len(texts) // 8 + 1)
        for start in range(0, len(texts), step):
            yield from _parse_most(texts[start : start + step])


def _columns(
    parsed: pa.RecordBatch, layout: Layout, schema: pa.Schema, **more: pa.Array
) -> tuple[pa.RecordBatch, Array]:
    """Spread nested values over the flat columns. Also marks the rows that do not fit them."""
    odd = np.zeros(len(parsed), bool)
    given = set(parsed.schema.names)
    columns = {key: parsed[key] for key in layout.plain if key in given} | more
    columns |= {name: parsed[key] for key, name in layout.json_text.items() if key in given}
    for key in given & {*layout.lists, *layout.objects}:
        if not is_empty(parsed[key]):
            spread = _spread_list if key in layout.lists else _spread_object
            parts, misfits = spread(parsed[key], layout, key)
            columns |= parts
            odd |= misfits
    arrays = [columns[f.name] if f.name in columns else nulls(len(parsed), f.type) for f in schema]
    return pa.record_batch(arrays, schema=schema), odd


def _spread_list(lists: pa.Array, layout: Layout, key: str) -> tuple[dict[str, pa.Array], Array]:
    """A column for each place in the lists, and a mark on the lists of another length or the pairs with no start."""
    names, _ = layout.lists[key]
    fits = numbers(pc.list_value_length(lists)) == len(names)
    first = numbers(lists.offsets)[:-1]
    parts = {name: lists.values.take(pa.array(first + at, mask=~fits)) for at, name in enumerate(names)}
    return parts, present(lists) & ~(present(parts[names[0]]) if len(names) == 2 else fits)


def _spread_object(objects: pa.Array, layout: Layout, key: str) -> tuple[dict[str, pa.Array], Array]:
    """A column for each key of the objects, and a mark on the empty objects, which would look like absent ones."""
    parts = dict(zip((name for name, _ in layout.objects[key].values()), objects.flatten(), strict=True))
    return parts, present(objects) & ~np.any([*map(present, parts.values())], axis=0)


def _read_block(block: tuple[int, bytes | None]) -> list[Item]:
    first_line, text = block
    if text is None:
        return [unreadable_game(too_long(first_line), None)]
    texts = GameTexts.one_a_line(text, first_line)
    return parse_games(texts) if texts else []


def parse_games(texts: GameTexts) -> list[Item]:
    """A batch of these games, and a finding for each that cannot be read."""
    # Every key that Arrow must look out for costs time, so it is first asked for only those in the opening games.
    parsed = _parse(texts, _ALL_KEYS.intersection(texts[:_OPENING_GAMES].quoted_words()))
    if parsed is None:
        parsed = pa.concat_batches(list(_parse_most(texts)))
    each_hand = parsed["hands"].flatten()
    hands, odd_hands = _columns(pa.record_batch(each_hand.flatten(), names=each_hand.type.names), HAND, HAND_SCHEMA)
    lines = pa.array(texts.lines, pa.int64())
    games, odd = _columns(parsed, GAME, READ_SCHEMA, hand_count=pc.list_value_length(parsed["hands"]), line=lines)
    batch = Batch(games, hands)
    odd |= (
        odd_games(batch) | ~present(parsed["players"]) | (sum_runs(odd_hands | ~present(each_hand), batch.starts) > 0)
    )
    batch, findings = read_again(batch, odd, texts.parsed)
    return [*findings, batch]


def read(file: File) -> Iterator[Item]:
    # Part of each block's work holds the interpreter lock, so a spare thread keeps the cores busy.
    for items in in_order(_read_block, file.blocks(BLOCK_BYTES), WORKERS + 1):
        yield from items
