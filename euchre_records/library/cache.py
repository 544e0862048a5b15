"""The facts of each record file, kept beside it and rebuilt whenever they are missing, damaged or out of date."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import cache
from hashlib import blake2b
from pathlib import Path
from uuid import uuid4

import numpy as np
import polars as pl
import pyarrow as pa

from euchre_records.facts.counters import tallies
from euchre_records.facts.tables import findings_frame, game_facts, hand_facts
from euchre_records.formats import parquet
from euchre_records.library.manifest import checksum
from euchre_records.records import identity
from euchre_records.records.arrays import numbers, sum_runs
from euchre_records.records.batch import Batch, numbered
from euchre_records.records.findings import RecordError
from euchre_records.referee.bulk import referee
from euchre_records.threads import in_order

CACHE = ".euchre-cache"
TABLES = ("games", "hands", "tallies", "findings")
_CHECKSUMS = "checksums.json"


@cache
def facts_version() -> str:
    """A digest of our own source, so that no fact outlives the code that made it."""
    digest = blake2b(digest_size=6)
    for package in ("engine", "records", "referee", "facts", "library"):
        for path in sorted((Path(__file__).parent.parent / package).glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def derive(job: tuple[int, Batch]) -> tuple[Batch, dict[str, pl.DataFrame]]:
    first_game, batch = job
    verdicts = referee(batch)
    content, size = identity.contents(batch)
    hands = hand_facts(verdicts, first_game)
    games = game_facts(verdicts, first_game).with_columns(
        key=pl.Series(identity.same_game_keys(batch)),
        content=pl.Series(content),
        plays=pl.Series(identity.play_digests(batch)),
        tricks=pl.Series(sum_runs(batch.codes.trick_count, batch.starts), dtype=pl.Int32),
        size=pl.Series(size),
        never_merge=pl.Series(numbers(batch.games["never_merge"])),
    )
    places = [first_game + game for game, findings in verdicts.findings.items() for _ in findings]
    findings = findings_frame(finding for found in verdicts.findings.values() for finding in found)
    findings = findings.rename({"game": "id"}).with_columns(game=pl.Series(np.array(places), dtype=pl.UInt32))
    return batch, {"games": games, "hands": hands, "tallies": tallies(hands), "findings": findings}


def write_facts(batches: Iterable[Batch], folder: Path) -> Iterator[Batch]:
    """Referee the batches into `folder`, passing each one on."""
    folder.mkdir(parents=True)
    with ExitStack() as stack:
        writers = {}
        for batch, tables in in_order(derive, numbered(batches)):
            for name, frame in tables.items():
                table = frame.rechunk().to_arrow()
                if name not in writers:
                    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
                    writers[name] = stack.enter_context(
                        pa.ipc.new_file(str(folder / f"{name}.arrow"), table.schema, options=options)
                    )
                writers[name].write_table(table)
            yield batch
    (folder / _CHECKSUMS).write_text(json.dumps({name: checksum(folder / f"{name}.arrow") for name in TABLES}))


def is_sound(folder: Path) -> bool:
    try:
        sums = json.loads((folder / _CHECKSUMS).read_bytes())
        return all(checksum(folder / f"{name}.arrow") == sums[name] for name in TABLES)
    except (OSError, ValueError, KeyError, TypeError):
        return False


def stored_batches(path: Path) -> Iterator[Batch]:
    """A library's record file. Its games are placed where they were imported from."""
    for item in parquet.read(path):
        if not isinstance(item, Batch):
            raise RecordError(f"{path}: {item.message}")
        yield item.replace(file=item.games["source_file"], line=item.games["source_line"])


def rebuild(records: Path, folder: Path) -> None:
    partial = folder.with_name(f".{uuid4().hex}")
    try:
        for _ in write_facts(stored_batches(records), partial):
            pass
        if not is_sound(folder):  # Another process may have got there first.
            shutil.rmtree(folder, ignore_errors=True)
            partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def pieces(folder: Path, table: str, columns: Iterable[str] | None = None) -> Iterator[pl.DataFrame]:
    """A table in the pieces in which it was written; at least one, which may be empty."""
    with pa.OSFile(str(folder / f"{table}.arrow")) as file:
        names = pa.ipc.open_file(file).schema.names
        wanted = [] if columns is None else sorted({names.index(name) for name in columns})
        reader = pa.ipc.open_file(file, options=pa.ipc.IpcReadOptions(included_fields=wanted))
        for at in range(reader.num_record_batches):
            yield pl.DataFrame(reader.get_batch(at))
        if not reader.num_record_batches:
            yield pl.DataFrame(reader.read_all())
