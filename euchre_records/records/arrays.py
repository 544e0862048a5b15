"""Small bridges from Arrow to NumPy."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Array = NDArray[Any]
# Stands for null in arrays of numbers. No score or count in a record can reach it.
NULL = -(1 << 30)


def is_empty(column: pa.Array) -> bool:
    return bool(column.null_count == len(column))


def nulls(count: int, kind: pa.DataType) -> pa.Array:
    """An empty column. A batch has dozens, so they are cut from a few that are kept."""
    return _kept_nulls(count.bit_length(), kind)[:count]


@lru_cache(maxsize=64)
def _kept_nulls(bits: int, kind: pa.DataType) -> pa.Array:
    return pa.nulls(1 << bits, kind)


def present(column: pa.Array) -> Array:
    if column.null_count in (0, len(column)):
        return np.full(len(column), not column.null_count)
    return numbers(column.is_valid())


def numbers(column: pa.Array, null: int = NULL) -> Array:
    if column.null_count:
        blank = pa.scalar(False if column.type == pa.bool_() else null, column.type)
        column = pa.repeat(blank, len(column)) if is_empty(column) else pc.coalesce(column, blank)
    return np.asarray(column.to_numpy(zero_copy_only=False))


def encoded(column: pa.Array) -> pa.DictionaryArray:
    return column if pa.types.is_dictionary(column.type) else pc.dictionary_encode(column)


def spelt_out(column: pa.Array) -> pa.Array:
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


def distinct(column: pa.Array) -> tuple[list[Any], Array]:
    """The different values of a column, None first, and each row's place among them."""
    if is_empty(column):
        return [None], np.zeros(len(column), np.intp)
    coded = encoded(column)
    return [None, *coded.dictionary.to_pylist()], np.add(numbers(coded.indices, -1), 1, dtype=np.intp)


def look_up(column: pa.Array, meaning: Callable[[Any], Any], dtype: Any) -> Array:
    """Call `meaning` once for each different value, and spread the answers over the rows."""
    if is_empty(column):
        return np.full(len(column), meaning(None), dtype)
    coded = encoded(column)
    answers = np.array([meaning(value) for value in (*coded.dictionary.to_pylist(), None)], dtype)
    if (answers == answers[-1]).all():
        return np.full(len(column), answers[-1])
    return answers.take(numbers(coded.indices, -1))


def offsets_of(counts: Array) -> Array:
    return np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])


def sum_runs(values: Array, offsets: Array) -> Array:
    """The sum of each run of values, where a run may be empty."""
    return np.diff(offsets_of(values)[offsets])
