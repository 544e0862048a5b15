"""Stored reviews. A game's rows are keyed by its content, so a corrected game is reviewed afresh."""

from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import polars as pl

from euchre_records.formats.files import replacing

# A row for each decision, and one for the game (`kind` is "game") with N-S's luck and the whole review as JSON.
SCHEMA = pl.Schema(
    {
        "content": pl.UInt64,
        "hand": pl.Int16,
        "kind": pl.String,
        "luck": pl.Float32,
        "seat": pl.Int8,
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


def load(folder: Path, details: bool = False) -> pl.DataFrame:
    columns = [name for name in SCHEMA if details or name != "detail"]
    frames = [pl.DataFrame(schema=SCHEMA).select(columns)]
    seen = pl.Series(dtype=pl.UInt64)
    for path in sorted((folder / "reviews").glob(f"v{VERSION}-*.arrow")):
        with suppress(
            OSError, pl.exceptions.PolarsError
        ):  # A damaged file's games are simply reviewed again.
            frames.append(
                pl.read_ipc(path.read_bytes(), columns=columns).filter(
                    ~pl.col("content").is_in(seen.implode())
                )
            )
            seen = pl.concat([seen, frames[-1]["content"].unique()])
    return pl.concat(frames)


def save(folder: Path, rows: pl.DataFrame) -> None:
    (folder / "reviews").mkdir(exist_ok=True)
    with replacing(folder / "reviews" / f"v{VERSION}-{uuid4().hex}.arrow") as partial:
        rows.write_ipc(partial, compression="zstd")
