"""From what a user points at (files, folders, libraries, uploads, games in memory) to streams of batches."""

import os
import shutil
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import file_digest
from io import IOBase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from euchre_records.formats.files import File
from euchre_records.formats.options import Item, ReadOptions, fill_in
from euchre_records.formats.reading import batched, our_game, read_file
from euchre_records.library.manifest import is_library
from euchre_records.records.batch import Batch
from euchre_records.records.findings import Finding, RecordError, Remark, encodable
from euchre_records.records.identity import with_ids
from euchre_records.records.models import Game


@dataclass(frozen=True)
class Games:
    """Inputs that have not been read yet. Iterating reads them, and warns of whatever cannot be read."""

    _inputs: tuple[Any, ...]
    _options: ReadOptions

    def __iter__(self) -> Iterator[Game]:
        for item in items_of(self):
            if isinstance(item, Batch):
                yield from item
            elif isinstance(item, Finding):
                warn_if_lost(item)


Input = str | os.PathLike[str] | IO[bytes] | Game | Mapping[str, Any] | Games | Iterable[Any]


def warn_if_lost(finding: Finding) -> None:
    if finding.code == "unreadable":
        warnings.warn(f"{finding.file}{f':{finding.line}' if finding.line else ''}: {finding.message}", stacklevel=3)


def as_games(given: Input, options: ReadOptions | None = None) -> Games:
    if isinstance(given, Games):
        return given
    single = isinstance(given, str | os.PathLike | IOBase | Game | Mapping)
    if not single and isinstance(given, list | tuple) and given and isinstance(given[0], str | os.PathLike | IOBase):
        return Games(tuple(given), options or ReadOptions())
    return Games(([given] if isinstance(given, Game | Mapping) else given,), options or ReadOptions())


def paths_of(games: Games) -> list[Path]:
    return [Path(each) for each in games._inputs if isinstance(each, str | os.PathLike) and each != "-"]


def sole_library(games: Games) -> Path | None:
    paths = paths_of(games)
    return paths[0] if len(paths) == len(games._inputs) == 1 and is_library(paths[0]) else None


def check_paths(games: Games) -> None:
    for path in paths_of(games):
        if not path.exists():
            raise RecordError(f"there is no file or folder {path}")


def _printable(path: object) -> str:
    return encodable(str(path))


def files_under(folder: Path, leave_out: Path | None = None) -> Iterator[Path]:
    """Files and libraries, in name order. Hidden entries and the lock files of office programs are passed over."""
    seen = set()
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if not path.is_dir():
            yield path
        elif (real := path.resolve()) not in seen:
            seen.add(real)
            if not is_library(path) and os.access(path, os.R_OK | os.X_OK):
                waiting += sorted(
                    (each for each in path.iterdir() if not each.name.startswith((".", "~$"))), reverse=True
                )
            elif real != leave_out:
                yield path


class _Streams:
    def __init__(self, options: ReadOptions, leave_out: Path | None) -> None:
        self.options, self.leave_out = options, leave_out
        self.names: Counter[str] = Counter()
        self.uploads: Counter[str] = Counter()

    def of(self, given: Any) -> Iterator[tuple[str | None, Iterator[Item]]]:
        if isinstance(given, IOBase):
            name = _printable(getattr(given, "name", "upload"))
            self.uploads[name] += 1  # Two open files can share a name, and must not share a source.
            yield from self._spooled(given, name if self.uploads[name] == 1 else f"{name} ({self.uploads[name]})")
        elif not isinstance(given, str | os.PathLike):
            yield None, self._in_memory(given)
        elif given == "-":
            yield from self._spooled(sys.stdin.buffer, "-")
        elif (path := Path(given)).is_dir():
            for each in files_under(path, self.leave_out):
                yield (
                    _printable(each.resolve()),
                    _library(each) if is_library(each) else self._file(each, _printable(each), True),
                )
        elif path.is_file():
            yield _printable(path.resolve()), self._file(path, _printable(path), False)
        else:  # a pipe
            with path.open("rb") as pipe:
                yield from self._spooled(pipe, "-")

    def _file(self, path: Path, name: str, in_folder: bool) -> Iterator[Item]:
        if path.exists() and not path.is_file() and not path.is_dir():
            return iter([Remark("Skipped: it is not a regular file.", name, skipped=True)])
        return read_file(File(path, name, self.options.encoding), self.options, self._salt(Path(name).name), in_folder)

    def _salt(self, name: str) -> str:
        self.names[name] += 1
        return f"{name}#{self.names[name]}"

    def _spooled(self, stream: Any, name: str) -> Iterator[tuple[str, Iterator[Item]]]:
        with TemporaryDirectory() as folder:
            path = Path(folder) / "input"
            with path.open("w+b") as spool:
                if name != "-" and stream.seekable():
                    stream.seek(0)
                shutil.copyfileobj(stream, spool)
                spool.seek(0)
                # Piped text has no name to be replaced under, so it is known by its content.
                source = f"stdin-{file_digest(spool, 'sha256').hexdigest()[:12]}" if name == "-" else name
            yield source, self._file(path, name, False)

    def _in_memory(self, games: Iterable[Any]) -> Iterator[Item]:
        salt, count = self._salt(""), 0
        for item in batched((game, None) if isinstance(game, Game) else our_game(game, None) for game in games):
            yield with_ids(fill_in(item, self.options), salt, count) if isinstance(item, Batch) else item
            count += len(item) if isinstance(item, Batch) else 0


def _library(folder: Path) -> Iterator[Item]:
    from euchre_records.library.ledger import (
        Ledger,  # Polars takes a while to import, and only this needs it.
    )

    ledger = Ledger(folder)
    yield from ledger.damage
    yield from ledger.batches()


def streams(games: Games, leave_out: Path | None = None) -> Iterator[tuple[str | None, Iterator[Item]]]:
    """Each source's name and its items. A stream must be used up before the next is asked for."""
    check_paths(games)
    opener = _Streams(games._options, leave_out)
    for given in games._inputs:
        yield from opener.of(given)


def items_of(games: Games) -> Iterator[Item]:
    return (item for _, items in streams(games) for item in items if not isinstance(item, Batch) or len(item))
