"""Stored reviews. A game's rows are keyed by its content, so a corrected game is reviewed afresh."""

from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from euchre_records.formats.files import replacing

# A row for each decision, and one for the game (`kind` is "game") with N-S's luck and the whole review as JSON.
SCHEMA = pl.Schema(
    {
        "content": pl.UInt64,
        "hand": pl.Int16,
        "kind": pl.String,
        "luck": pl.Float32,
        "seat": pl.Int8,
        "turn": pl.Int8,
        "trick": pl.Int8,
        "choice": pl.String,
        "best": pl.String,
        "points_lost": pl.Float32,
        "error": pl.Float32,
        "mistake": pl.Boolean,
        "detail": pl.String,
    }
)
# Raise this with any change to the analysis that alters its results. Reviews take too long to redo for less.
VERSION = 1


def _read(folder: Path, columns: list[str]) -> Iterator[pl.DataFrame]:
    yield pl.DataFrame(schema=SCHEMA).select(columns)
    for path in sorted((folder / "reviews").glob(f"v{VERSION}-*.reviews")):
        try:
            table = pq.ParquetFile(path, page_checksum_verification=True).read(columns)
        except (OSError, pa.ArrowException):
            continue  # A damaged file's games are simply reviewed again.
        yield pl.DataFrame(table)


def load(folder: Path) -> pl.DataFrame:
    """Everything but the details. Where two runs reviewed one game at once, the first file's rows count."""
    files = enumerate(_read(folder, [name for name in SCHEMA if name != "detail"]))
    rows = pl.concat(rows.with_columns(file=number) for number, rows in files)
    return rows.filter(pl.col("file") == pl.col("file").min().over("content")).drop("file")


def details(folder: Path, only: int | None = None) -> dict[int, str]:
    """Each game's whole review as JSON, by the digest of its content."""
    return {
        content: detail
        for rows in _read(folder, ["content", "detail"])
        for content, detail in rows.drop_nulls().iter_rows()
        if only in (None, content)
    }


def save(folder: Path, rows: pl.DataFrame) -> None:
    """The files are Parquet, under another ending so that a search for a library's records does not find them."""
    (folder / "reviews").mkdir(exist_ok=True)
    with replacing(folder / "reviews" / f"v{VERSION}-{uuid4().hex}.reviews") as partial:
        pq.write_table(rows.to_arrow(), partial, compression="zstd", write_page_checksum=True)
