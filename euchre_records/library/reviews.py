"""Stored reviews. A game's rows are keyed by its content and the files by the model, so a corrected game, or
any game under a new model, is reviewed afresh."""

from functools import lru_cache
from pathlib import Path
from uuid import uuid4

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from euchre_records.formats.files import replacing
from euchre_records.simulate.weights import fingerprint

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
        "step": pl.Int16,
        "chance_lost": pl.Float32,
        "grade": pl.String,
        "leak": pl.String,
        "detail": pl.String,
    }
)
# Raise this with any change to the analysis that alters its results. Reviews take too long to redo for less.
VERSION = 2

POSITIONS = {"first": "in first seat", "second": "in second seat", "third": "in third seat", "dealer": "as dealer"}
# The kinds of loss that a coach would name. Every graded decision has one.
LEAKS = {
    **{f"thin-call-{position}": f"Thin calls {where}" for position, where in POSITIONS.items()},
    **{f"missed-call-{position}": f"Missed calls {where}" for position, where in POSITIONS.items()},
    "wrong-suit": "Naming the wrong suit",
    "missed-loner": "Missed loners",
    "thin-loner": "Thin loners",
    "discard": "Discards",
    "opening-lead": "Opening leads",
    "later-lead": "Later leads",
    "trumping-partner": "Trumping partner's winner",
    "trumping-in": "When and how high to trump",
    "following-suit": "Following suit too high or too low",
    "throwing-off": "Throwing off the wrong card",
}


def model_key() -> str:
    """What made a review: the version of the analysis, and the network's weights."""
    return f"v{VERSION}.{fingerprint()}"


def _files(folder: Path) -> list[Path]:
    return sorted((folder / "reviews").glob(f"{model_key()}-*.reviews"))


def _read(path: Path, columns: list[str]) -> pl.DataFrame:
    try:
        with path.open("rb") as file:
            return pl.DataFrame(pq.ParquetFile(file, page_checksum_verification=True).read(columns))
    except (OSError, pa.ArrowException):  # A damaged file's games are simply reviewed again.
        return pl.DataFrame(schema=SCHEMA).select(columns)


def load(folder: Path) -> pl.DataFrame:
    """Everything but the details. Where two runs reviewed one game at once, the first file's rows count."""
    columns = [name for name in SCHEMA if name != "detail"]
    files = [pl.DataFrame(schema=SCHEMA).select(columns), *(_read(path, columns) for path in _files(folder))]
    rows = pl.concat(rows.with_columns(file=number) for number, rows in enumerate(files))
    return rows.filter(pl.col("file") == pl.col("file").min().over("content")).drop("file")


def detail(folder: Path, content: int) -> str | None:
    """A game's whole review as JSON, by the digest of its content."""
    holding = (path for path in _files(folder) if content in _contents(path))
    return next(filter(None, (_details(path).get(content) for path in holding)), None)


# A file never changes once it is written, so what was read from it can be kept.
@lru_cache(maxsize=65536)
def _contents(path: Path) -> frozenset[int]:
    return frozenset(_read(path, ["content"])["content"].unique())


@lru_cache(maxsize=4)
def _details(path: Path) -> dict[int, str]:
    return dict(_read(path, ["content", "detail"]).drop_nulls().iter_rows())


def save(folder: Path, rows: pl.DataFrame) -> None:
    """The files are Parquet, under another ending so that a search for a library's records does not find them."""
    (folder / "reviews").mkdir(exist_ok=True)
    with replacing(folder / "reviews" / f"{model_key()}-{uuid4().hex}.reviews") as partial:
        pq.write_table(rows.to_arrow(), partial.absolute(), compression="zstd", write_page_checksum=True)
