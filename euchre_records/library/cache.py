"""The facts of the record files, kept beside them and rebuilt whenever they are missing, damaged or out of date.

Facts lie in bundles, a folder each. A large part has a bundle to itself. Small ones that are refereed at the same
time share one, since a bundle costs about as much for one game as for a thousand.
"""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

from euchre_records.facts.counters import sums_by_seat
from euchre_records.facts.frames import findings_frame, game_facts, hand_facts
from euchre_records.formats import parquet
from euchre_records.library import disk
from euchre_records.library.manifest import Part, checksum
from euchre_records.records import identity
from euchre_records.records.arrays import numbers, present, sum_runs
from euchre_records.records.batch import BATCH_ROWS, Batch, numbered
from euchre_records.records.columns import PLAYERS
from euchre_records.records.findings import RecordError
from euchre_records.records.identity import MADE_ID
from euchre_records.records.limits import MEGABYTE
from euchre_records.referee.bulk import referee
from euchre_records.threads import in_order

TABLES = ("games", "hands", "tallies", "findings")
SMALL_ROWS = BATCH_ROWS // 10
# Marks the records whose file states an id that a library made for them, as an export does.
IS_EXPORTED = pl.col("id").str.contains(MADE_ID) & ~pl.col("never_merge") & (pl.col("tricks") == 0)
_INDEX = "index.json"


class Place(NamedTuple):
    """Where a part's facts are: in which bundle, and from which of its games on."""

    bundle: Path
    first: int


@cache
def facts_version() -> str:
    """A digest of our own source, so that no fact outlives the code that made it."""
    digest, home = blake2b(digest_size=6), Path(__file__).parent.parent
    packages = ("engine", "records", "referee", "facts", "library")
    for path in sorted([*home.glob("*.py"), *(path for name in packages for path in (home / name).rglob("*.py"))]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def home(library: Path) -> Path:
    return library.absolute() / disk.CACHE / facts_version()


def derive(job: tuple[int, Batch]) -> tuple[Batch, dict[str, pl.DataFrame]]:
    first_game, batch = job
    verdicts = referee(batch)
    content, size = identity.contents(batch)
    keys = identity.same_game_keys(batch)
    if len(batch.hands) or not len(batch):
        hands = hand_facts(verdicts, first_game)
        tallies = sums_by_seat(hands)
    else:  # A sheet has no hands, and working out their empty tables would be most of its import.
        hands, tallies = no_facts()["hands"], no_facts()["tallies"]
    games = game_facts(verdicts, first_game).with_columns(
        key=pl.Series(keys),
        ref=pl.Series(identity.first_refs(batch, keys)),
        content=pl.Series(content),
        review_key=pl.Series(identity.review_keys(batch)),
        plays=pl.Series(identity.play_digests(batch)),
        tricks=pl.Series(sum_runs(batch.codes.trick_count, batch.starts), dtype=pl.Int32),
        size=pl.Series(size),
        cards=_cards(batch),
        **{name: pl.Series(batch.games[name]) for name in ("source_file", "source_line")},
        never_merge=pl.Series(numbers(batch.games["never_merge"])),
    )
    places = [first_game + game for game, findings in verdicts.findings.items() for _ in findings]
    findings = findings_frame(finding for found in verdicts.findings.values() for finding in found)
    findings = findings.rename({"game": "id"}).with_columns(game=pl.Series(np.array(places), dtype=pl.UInt32))
    return batch, {"games": games, "hands": hands, "tallies": tallies, "findings": findings}


@cache
def no_facts() -> dict[str, pl.DataFrame]:
    """Each table with its columns and no rows."""
    return derive((0, Batch.of([])))[1]


def _cards(batch: Batch) -> pl.Series:
    """The tricks of each game that has named players and a made id, by which it is known when a card is corrected."""
    games = batch.games
    wanted = numbers(pc.match_substring_regex(games["id"], MADE_ID)) & identity.has_plays(batch)
    wanted &= np.any([present(games[column]) for column in PLAYERS], axis=0)
    if not wanted.any():
        return pl.repeat(None, len(batch), dtype=pl.String, eager=True)
    by_hand = pc.binary_join(batch.hands["tricks"], "/").fill_null("")
    by_game = pa.ListArray.from_arrays(pa.array(batch.starts, pa.int32()), by_hand)
    return pl.Series(pc.if_else(wanted, pc.binary_join(by_game, "/"), None))


def write_facts(batches: Iterable[Batch], bundle: Path) -> Iterator[Batch]:
    """Referee the batches into a bundle, passing each one on. It is not sound until it is sealed."""
    bundle.mkdir(parents=True)
    with ExitStack() as stack:
        writers = {}
        for batch, tables in in_order(derive, numbered(batches)):
            for name, frame in tables.items():
                table = frame.rechunk().to_arrow()
                if name not in writers:
                    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
                    file = stack.enter_context(pa.OSFile(str(bundle / f"{name}.arrow"), "wb"))
                    writers[name] = stack.enter_context(pa.ipc.new_file(file, table.schema, options=options))
                writers[name].write_table(table)
            yield batch


def seal(bundle: Path, parts: Sequence[Part]) -> dict[str, Place]:
    """Record which parts a bundle holds, in their order, and return the place of each."""
    firsts, first = {}, 0
    for part in parts:
        firsts[part.name], first = first, first + part.games
    sums = {name: checksum(bundle / f"{name}.arrow") for name in TABLES}
    (bundle / _INDEX).write_text(json.dumps({"parts": firsts, "checksums": sums}))
    return {name: Place(bundle, first) for name, first in firsts.items()}


def _bundles(folder: Path) -> Iterator[tuple[Path, dict[str, int], dict[str, int]]]:
    for index in sorted(folder.glob(f"[0-9a-f]*/{_INDEX}")):
        with suppress(OSError, ValueError, KeyError, TypeError):
            written = json.loads(index.read_bytes())
            yield index.parent, dict(written["parts"]), dict(written["checksums"])


def find(folder: Path, parts: Sequence[Part]) -> dict[str, Place]:
    """The places of those parts that have sound facts."""
    wanted, places = {part.name for part in parts}, dict[str, Place]()
    for bundle, firsts, sums in _bundles(folder):
        if (held := wanted & firsts.keys()) and _is_sound(bundle, sums):
            places |= {name: Place(bundle, firsts[name]) for name in held}
            wanted -= held
    return places


def _is_sound(bundle: Path, sums: dict[str, int]) -> bool:
    try:
        return all(checksum(bundle / f"{name}.arrow") == sums.get(name) for name in TABLES)
    except OSError:
        return False


def rebuild(library: Path, parts: Sequence[Part], folder: Path) -> dict[str, Place]:
    places: dict[str, Place] = {}
    for group in _groups(parts):
        batches: Iterable[Batch] = (batch for part in group for batch in stored_batches(part.path(library)))
        places |= write_bundle(folder, group, [Batch.joined(list(batches))] if len(group) > 1 else batches)
    return places


def _groups(parts: Sequence[Part]) -> Iterator[list[Part]]:
    small, rows = list[Part](), 0
    for part in parts:
        if (size := part.games + part.hands) >= SMALL_ROWS:
            yield [part]
            continue
        small, rows = [*small, part], rows + size
        if rows >= BATCH_ROWS:
            yield small
            small, rows = [], 0
    if small:
        yield small


def write_bundle(folder: Path, parts: Sequence[Part], batches: Iterable[Batch]) -> dict[str, Place]:
    """Its name is new, so it never has to replace a folder that another process is reading."""
    bundle = folder / uuid4().hex
    try:
        for _ in write_facts(batches, bundle):
            pass
        return seal(bundle, parts)
    except BaseException:
        shutil.rmtree(bundle, ignore_errors=True)
        raise


def forget(library: Path, parts: Sequence[Part]) -> None:
    """Delete every fact about these parts. Any others in the same bundles are refereed again when next read."""
    names = {part.name for part in parts}
    for bundle, firsts, _ in _bundles(home(library)):
        if names & firsts.keys():
            shutil.rmtree(bundle, ignore_errors=True)
    tidy(library, parts)


def tidy(library: Path, parts: Sequence[Part]) -> None:
    """Delete the facts that other releases made. Those of 1.0 lie in `.cache`, which may be the user's as well."""
    for stale in (library / disk.CACHE).glob("*"):
        if stale.name != facts_version():
            shutil.rmtree(stale, ignore_errors=True)
    for version in (library / ".cache").glob("[0-9a-f]" * 12):
        for facts in filter(Path.is_dir, (version / part.name for part in parts)):
            shutil.rmtree(facts, ignore_errors=True)
            with suppress(OSError):
                version.rmdir()


def stored_batches(path: Path) -> Iterator[Batch]:
    """A library's record file. Its games are placed where they were imported from."""
    for item in parquet.read(path):
        if not isinstance(item, Batch):
            raise RecordError(f"{path}: {item.message}")
        yield placed(item)


def placed(batch: Batch) -> Batch:
    return batch.replace(file=batch.games["source_file"], line=batch.games["source_line"])


def pieces(bundle: Path, table: str, columns: Iterable[str] | None = None) -> Iterator[pl.DataFrame]:
    """A table in the pieces in which it was written; at least one, which may be empty."""
    with pa.OSFile(str(bundle / f"{table}.arrow")) as file:
        names = pa.ipc.open_file(file).schema.names
        wanted = [] if columns is None else sorted({names.index(name) for name in columns})
        is_worth_threads = file.size() > MEGABYTE  # A club's table takes three times as long with them.
        options = pa.ipc.IpcReadOptions(included_fields=wanted, use_threads=is_worth_threads)
        reader = pa.ipc.open_file(file, options=options)
        for at in range(reader.num_record_batches):
            yield pl.DataFrame(reader.get_batch(at))
        if not reader.num_record_batches:
            yield pl.DataFrame(reader.read_all())
