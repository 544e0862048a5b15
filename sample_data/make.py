"""Make the simulated league and its stored reviews again: `python sample_data/make.py`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

import euchre_records as er
from euchre_records.cli import main

HERE = Path(__file__).parent
LEAGUE = HERE / "league.jsonl"

if __name__ == "__main__":
    flags = "--games 240 --seed 7 --rule all_pass=dealer_names --reneges 0.003 --slips 0.0015 --plays-only"
    main(["simulate", *flags.split(), "-o", str(LEAGUE)])
    with TemporaryDirectory() as folder:
        library = er.Library(folder)
        library.add(LEAGUE)
        er.review_library(library)
        files = sorted((library.path / "reviews").iterdir())
        shutil.rmtree(HERE / ".reviews", ignore_errors=True)
        (HERE / ".reviews").mkdir()
        name = files[0].name.split("-")[0] + "-sample.reviews"
        pl.concat(map(pl.read_parquet, files)).write_parquet(HERE / ".reviews" / name, compression_level=19)
