"""Our format as Parquet, one row a hand."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from types import TracebackType
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from euchre_records.formats.options import Item, NotARecord
from euchre_records.records import limits
from euchre_records.records.arrays import in_order, numbers
from euchre_records.records.batch import BATCH_ROWS, Batch
from euchre_records.records.columns import DEAL, GAME_SCHEMA, ROW_SCHEMA
from euchre_records.records.findings import Finding, RecordError, listed
from euchre_records.records.models import check_version
from euchre_records.records.rows import REQUIRED, batch_from_rows, check_columns, first_rows

# A library adds this column, since nothing in a record shows that its id was made up for a row of a sheet.
LIBRARY_SCHEMA = ROW_SCHEMA.append(pa.field("never_merge", pa.bool_()))
_SORTED = (pq.SortingColumn(0), pq.SortingColumn(1))  # by game, then hand
_REPEATED_TEXT = [field.name for field in GAME_SCHEMA if field.type == pa.string()]


def open_parquet(path: Path) -> pq.ParquetFile:
    names = pq.read_schema(path).names
    if "format" not in names and not set(REQUIRED[2:]) <= set(names):
        raise NotARecord("it is Parquet, but not in the layout of euchre-records")
    repeated = [name for name in _REPEATED_TEXT if name in names]
    file = pq.ParquetFile(path, read_dictionary=repeated, page_checksum_verification=True)
    for group in range(file.num_row_groups):
        size = file.metadata.row_group(group).total_byte_size
        if size > limits.ROW_GROUP_BYTES:
            raise RecordError(f"a row group unpacks to more than the limit of {limits.ROW_GROUP_BYTES >> 20} MB")
    return file


def _is_in_order(file: pq.ParquetFile) -> bool:
    """Whether each game's rows lie together, in order. A user's sort or a parallel rewrite can undo that."""
    groups = [file.metadata.row_group(at) for at in range(file.num_row_groups)]
    if all(group.sorting_columns == _SORTED and group.column(0).path_in_schema == "game" for group in groups):
        ranges = [group.column(0).statistics for group in groups]
        if all(each and each.has_min_max for each in ranges) and all(a.max < b.min for a, b in pairwise(ranges)):
            return True
    last = np.array([[-1], [0], [0]])
    columns = [name for name in ("game", "hand", "hand_count") if name in file.schema_arrow.names]
    for rows in file.iter_batches(20 * BATCH_ROWS, columns=columns):
        here = [
            numbers(rows[name].cast(pa.int64()), 0) if name in columns else np.zeros(len(rows), int)
            for name in ("game", "hand", "hand_count")
        ]
        game, hand, count = (np.concatenate(pair) for pair in zip(last, here, strict=True))
        goes_on = (game[1:] > game[:-1]) | ((game[1:] == game[:-1]) & (hand[1:] > hand[:-1]))
        if not (goes_on | ((hand[1:] <= 1) & (hand[:-1] == count[:-1]))).all():
            return False
        last = np.array([game[-1:], hand[-1:], count[-1:]]) if len(rows) else last
    return True


def _columns_in_use(file: pq.ParquetFile) -> list[str]:
    """Most files leave half of the columns null, and the footer says which."""
    groups = [file.metadata.row_group(at) for at in range(file.num_row_groups)]
    empty = {
        file.schema.column(at).path
        for at in range(file.metadata.num_columns)
        if all((counts := g.column(at).statistics) and counts.null_count == g.num_rows for g in groups)
    }
    return [name for name in file.schema_arrow.names if name in REQUIRED or name not in empty]


def _row_batches(file: pq.ParquetFile, findings: list[Finding]) -> Iterator[pa.RecordBatch]:
    if not _is_in_order(file):
        table = file.read()
        keys = [name for name in ("game", "id", "hand") if name in table.schema.names]
        plain = pa.table({name: table[name].cast(ROW_SCHEMA.field(name).type) for name in keys})
        table = table.cast(
            pa.schema([f.with_type(pa.string()) if f.type == pa.string_view() else f for f in table.schema])
        )
        yield from (
            table.take(pc.sort_indices(plain, [(key, "ascending") for key in keys]))
            .combine_chunks()
            .to_batches(BATCH_ROWS)
        )
        return
    columns = _columns_in_use(file)
    for group in range(file.num_row_groups):
        try:
            yield from file.iter_batches(2 * BATCH_ROWS, row_groups=[group], columns=columns)
        except (pa.ArrowException, OSError) as error:
            rows = file.metadata.row_group(group).num_rows
            findings.append(Finding("unreadable", f"Row group {group + 1} ({rows:,} rows) is damaged: {error}"))


def _whole_games(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Hold back a batch's last game, unless it is complete, until the next batch shows where it ends."""
    held = None
    for rows in batches:
        if held is not None:
            rows = pa.concat_batches([held, rows])
        held = None
        if not len(rows):
            continue
        if "hand_count" not in rows.schema.names or (rows["hand"][-1].as_py() or 0) < (
            rows["hand_count"][-1].as_py() or 0
        ):
            cut = first_rows(rows)[-1]
            rows, held = rows.slice(0, cut), rows.slice(cut)
        if len(rows):
            yield rows
    if held is not None:
        yield held


def read(path: Path) -> Iterator[Item]:
    damage: list[Finding] = []
    try:
        with open_parquet(path) as file:
            _check_version(file)
            check_columns(file.schema_arrow.names)
            if unknown := [name for name in file.schema_arrow.names if name not in LIBRARY_SCHEMA.names]:
                yield Finding("unknown-field", f"Not part of the format, and not read: the columns {listed(unknown)}.")
            for batch, findings in in_order(batch_from_rows, _whole_games(_row_batches(file, damage))):
                yield from findings
                yield batch
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise RecordError(f"it is cut off or damaged ({error})") from None
    yield from damage


def _check_version(file: pq.ParquetFile) -> None:
    """A newer version may have other columns, so it is named before they are missed."""
    if "format" in file.schema_arrow.names and not set(REQUIRED) <= set(file.schema_arrow.names):
        for rows in file.iter_batches(1, columns=["format"]):
            check_version(rows["format"][0].as_py())
            return


class Writer:
    """Writes row groups that hold whole games."""

    def __init__(self, path: Path, schema: pa.Schema = ROW_SCHEMA) -> None:
        varied = ("tricks", "kitty", *DEAL)
        self._schema = schema
        self._file = pq.ParquetWriter(
            path,
            schema,
            compression="zstd",
            use_dictionary=[name for name in schema.names if name not in varied],
            sorting_columns=_SORTED,
            write_page_checksum=True,
        )
        self._waiting: list[pa.RecordBatch] = []
        self.games = 0

    def write(self, batch: Batch) -> None:
        rows = batch.rows(self.games)
        if "never_merge" in self._schema.names:
            game = numbers(rows["game"]) - self.games
            rows = rows.append_column("never_merge", batch.games["never_merge"].take(game))
        self._waiting.append(rows)
        self.games += len(batch)
        if sum(map(len, self._waiting)) >= BATCH_ROWS * 2 // 3:
            self._flush()

    def _flush(self) -> None:
        table = pa.Table.from_batches(self._waiting, self._schema)
        self._waiting = []
        if len(table):
            self._file.write_table(table, row_group_size=len(table))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        with self._file:
            if kind is None:
                self._flush()
