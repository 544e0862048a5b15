"""The library: imports, sources and aliases. Each change is one step, made under a lock."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import numpy as np
import polars as pl

from euchre_records.formats.files import sync
from euchre_records.inputs import Games, Input, as_games, check_paths, streams
from euchre_records.library import aliases, cache, manifest
from euchre_records.library.aliases import Alias
from euchre_records.library.importer import ImportReport, Staging, compare
from euchre_records.library.ledger import Ledger, facts_folder
from euchre_records.library.manifest import Manifest, Part
from euchre_records.records.findings import RecordError, listed, quoted
from euchre_records.records.names import fold, tidy

# A library may share its folder with the user's own files, so whatever it clears away has a name of its own.
LOCK, STAGING = ".euchre-lock", ".euchre-staging"


class Library:
    """A folder of imported games. With no `path`, it is $EUCHRE_RECORDS_LIBRARY or the user's data directory."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        from platformdirs import user_data_path

        self.path = Path(
            path or os.environ.get("EUCHRE_RECORDS_LIBRARY") or user_data_path("euchre-records", False) / "library"
        )
        if self.path.is_file():
            raise RecordError(f"{self.path} is a file, and a library is a folder")

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"

    @property
    def revision(self) -> str:
        """Opaque text that changes whenever the games, aliases or reviews do, for keying caches."""
        watched = (self.path / name for name in (manifest.MANIFEST, aliases.ALIASES, "reviews"))
        return ";".join(f"{path.stat().st_mtime_ns}-{path.stat().st_ino}" if path.exists() else "" for path in watched)

    @contextmanager
    def _changing(self) -> Iterator[Manifest]:
        from filelock import FileLock

        manifest.load(self.path)  # A library from a newer release is refused before anything is touched.
        self.path.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path / LOCK):
            listing, _ = manifest.load(self.path)
            if not manifest.is_library(self.path):
                manifest.save(self.path, listing)
            try:
                shutil.rmtree(self.path / STAGING, ignore_errors=True)  # left by an import that was killed
                yield listing
            finally:
                shutil.rmtree(self.path / STAGING, ignore_errors=True)

    def add(
        self,
        games: Input,
        *,
        source: str | None = None,
        dry_run: bool = False,
        replace: bool | Callable[[ImportReport], bool] = False,
        progress: Callable[[int], None] | None = None,
    ) -> ImportReport:
        """Import games, all or nothing. Each file is a source, unless `source` names one for them all.

        A source's earlier games are replaced. If that would remove more than a tenth of them, nothing changes
        unless `replace` is true, or is a function that accepts the report. `progress` gets each batch's hands.
        """
        games = as_games(games)
        check_paths(games)
        if dry_run:
            with TemporaryDirectory() as scratch:
                staging = self._stage(games, source, Path(scratch), progress)
                return compare(self.path, manifest.load(self.path)[0], staging)[0]
        with self._changing() as listing:
            staging = self._stage(games, source, self.path / STAGING, progress)
            report, changed = compare(self.path, listing, staging)
            if not report.needs_replace or (replace(report) if callable(replace) else replace):
                self._commit(staging, changed)
                report.applied = True
            return report

    def _stage(self, games: Games, source: str | None, folder: Path, progress: Callable[[int], None] | None) -> Staging:
        staging, found = Staging(folder, progress), streams(games, self.path.resolve())
        if source:
            staging.read(source, chain.from_iterable(items for _, items in found))
        for name, items in found:
            staging.read(name or f"games-{uuid4().hex[:8]}", items)
        return staging

    def _commit(self, staging: Staging, changed: Manifest) -> None:
        (self.path / "records").mkdir(exist_ok=True)
        for part in changed.sources:
            if part.name in staging.facts:
                sync(part.path(staging.folder))
                part.path(staging.folder).rename(part.path(self.path))
                facts = facts_folder(self.path, part)
                facts.parent.mkdir(parents=True, exist_ok=True)
                staging.facts[part.name].rename(facts)
        sync(self.path / "records")
        manifest.save(self.path, changed)
        for stale in (self.path / cache.CACHE).glob("*"):
            if stale.name != cache.facts_version():
                shutil.rmtree(stale, ignore_errors=True)

    def sources(self, *, removed: bool = False) -> pl.DataFrame:
        """A row for each source; with `removed`, for each version that was replaced or removed."""
        listing, _ = manifest.load(self.path)
        rows = [
            (part.source, part.games, part.hands, part.imported_at, str(part.path(self.path)))
            for part in (listing.removed if removed else listing.sources)
        ]
        schema = {
            "source": pl.String,
            "games": pl.Int64,
            "hands": pl.Int64,
            "imported_at": pl.String,
            "file": pl.String,
        }
        return pl.DataFrame(rows, schema, orient="row")

    def remove(self, source: str) -> None:
        """Take a source's games out. `restore` brings them back."""
        with self._changing() as listing:
            part = _find(source, listing.sources, "in the library")
            listing.sources.remove(part)
            listing.removed.append(part)
            manifest.save(self.path, listing)

    def restore(self, source: str) -> None:
        """Put back the last removed or replaced version of a source. The present one, if any, is set aside in turn."""
        with self._changing() as listing:
            part = _find(source, listing.removed, "among those removed or replaced")
            listing.removed.remove(part)
            listing.removed += [each for each in listing.sources if each.source == part.source]
            listing.sources = [each for each in listing.sources if each.source != part.source] + [part]
            manifest.save(self.path, listing)

    def purge(self) -> None:
        """Delete for good every version that was replaced or removed."""
        with self._changing() as listing:
            manifest.save(self.path, Manifest(sources=listing.sources, removed=[]))
            for part in listing.removed:
                part.path(self.path).unlink(missing_ok=True)
                shutil.rmtree(facts_folder(self.path, part), ignore_errors=True)

    def aliases(self) -> pl.DataFrame:
        rows = [alias.model_dump() for alias in aliases.load(self.path)]
        return pl.DataFrame(rows, dict.fromkeys(Alias.model_fields, pl.String))

    def add_alias(self, alias: str, name: str, *, source: str | None = None) -> None:
        """Count `alias` as `name` from now on, everywhere or in one source."""
        if not fold(alias) or not fold(name):
            raise RecordError("an alias needs two names")
        with self._changing() as listing:
            source = source and _find(source, listing.sources, "in the library").source
            known = [
                each for each in aliases.load(self.path) if (fold(each.alias), each.source) != (fold(alias), source)
            ]
            end = aliases.renames(known, source).get(fold(name), name)
            if fold(end) == fold(alias):
                raise RecordError(f"{quoted(name)} already counts as {quoted(alias)}")
            ledger = Ledger(self.path, [part for part in listing.sources if source in (None, part.source)])
            place = {fold(player): at for at, player in enumerate(ledger.players)}
            one, other = ((ledger.seated == place.get(fold(each), -2)).any(axis=0) for each in (alias, end))
            if np.any(one & other):
                raise RecordError(f"{quoted(alias)} and {quoted(end)} sat in one game, so they are two people")
            aliases.save(self.path, [*known, Alias(alias=tidy(alias), name=tidy(name), source=source)])

    def remove_alias(self, alias: str, *, source: str | None = None) -> None:
        with self._changing():
            known = aliases.load(self.path)
            kept = [
                each
                for each in known
                if fold(each.alias) != fold(alias) or (source and not _is_called(each.source or "", source))
            ]
            if len(kept) == len(known):
                raise RecordError(f"there is no alias {quoted(alias)}")
            aliases.save(self.path, kept)


def _is_called(source: str, name: str) -> bool:
    with suppress(OSError, ValueError):
        return source in (name, str(Path(name).resolve())) or Path(source).name == name
    return False


def _find(name: str, parts: list[Part], where: str) -> Part:
    """The latest part with this source's name, path or, if that is enough, file name."""
    found = [part for part in parts if part.source == name] or [part for part in parts if _is_called(part.source, name)]
    sources = sorted({part.source for part in found})
    if len(sources) != 1:
        raise RecordError(
            f"{quoted(name)} could be {listed(sources)}"
            if sources
            else f"there is no source {quoted(name, 200)} {where}"
        )
    return found[-1]
