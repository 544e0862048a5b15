"""A whole library as one zip file. Only the cache is left out."""

import re
import shutil
import zlib
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import TypeAdapter

from euchre_records.formats.files import replacing, sync
from euchre_records.library import aliases, disk, journal, manifest, saved_choices
from euchre_records.library.manifest import Manifest
from euchre_records.records.findings import RecordError

# Whatever a library stores beside its manifest, records and reviews.
SIDE_FILES: dict[str, TypeAdapter[Any]] = {
    aliases.ALIASES: aliases.FILE,
    journal.JOURNAL: journal.FILE,
    saved_choices.SCORING: saved_choices.FILE,
}
_PLAIN_NAME = r"[\w.-]+"


def write(folder: Path, listing: Manifest, path: Path) -> None:
    if path.suffix.lower() != ".zip":
        raise RecordError(f"{path} must end in .zip")
    if not path.parent.is_dir() or path.is_dir():
        raise RecordError(
            f"{path} cannot be written: {'it is a folder' if path.is_dir() else 'its folder does not exist'}"
        )
    if path.exists() and not _is_backup(path):
        raise RecordError(f"{path} is there already and is not a backup, so it is not overwritten; choose another name")
    if damaged := [part for part in listing.sources if not part.is_whole(folder)]:
        raise RecordError(
            f"the library's file of {damaged[0].source} is damaged or missing, so a backup would not be whole. "
            "Import that source again, or remove it"
        )
    whole = listing.model_copy(update={"removed": [part for part in listing.removed if part.is_whole(folder)]})
    with replacing(path) as unfinished, ZipFile(unfinished, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(manifest.MANIFEST, whole.model_dump_json(indent=1))
        for name in SIDE_FILES:
            if (folder / name).is_file():
                archive.write(folder / name, name)
        for part in (*whole.sources, *whole.removed):
            archive.write(part.path(folder), f"records/{part.name}.parquet", ZIP_STORED)
        for reviews in sorted(folder.glob("reviews/*.reviews")):
            archive.write(reviews, f"reviews/{reviews.name}", ZIP_STORED)


def _is_backup(path: Path | IO[bytes]) -> bool:
    try:
        with ZipFile(path) as archive:
            return manifest.MANIFEST in archive.namelist()
    except (BadZipFile, OSError):
        return False


def _name(backup: Path | IO[bytes]) -> object:
    return backup if isinstance(backup, Path) else getattr(backup, "name", "the file")


def check(backup: Path | IO[bytes]) -> None:
    if isinstance(backup, Path) and not backup.is_file():
        raise RecordError(f"there is no file {backup}")
    if not _is_backup(backup):
        raise RecordError(f"{_name(backup)} is not a backup of a library, or is cut off. Nothing was changed")


def unpack(backup: Path | IO[bytes], scratch: Path) -> Manifest:
    """Unpack a backup, and check every file of it."""
    name = _name(backup)
    try:
        with ZipFile(backup) as archive:
            return _unpack(archive, scratch, name)
    except (BadZipFile, KeyError, EOFError, zlib.error, NotImplementedError, RuntimeError) as error:
        cause = error.args[0] if error.args else "it is cut off"
        raise RecordError(f"{name} is damaged ({cause}). Nothing was changed") from None


def _unpack(archive: ZipFile, scratch: Path, name: object) -> Manifest:
    scratch.mkdir(parents=True, exist_ok=True)
    if sum(each.file_size for each in archive.infolist()) > shutil.disk_usage(scratch).free:
        raise RecordError(f"there is no room on the disk to unpack {name}. Nothing was changed")
    listing = manifest.parse(archive.read(manifest.MANIFEST), name)
    if listing is None:
        raise BadZipFile("its manifest cannot be read")
    for member in _members(archive, listing):
        (scratch / member).parent.mkdir(exist_ok=True)
        with archive.open(member) as packed, (scratch / member).open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        sync(scratch / member)
    if not all(part.is_whole(scratch) for part in (*listing.sources, *listing.removed)):
        raise BadZipFile("a file of records does not match its checksum")
    for side_file, shape in SIDE_FILES.items():
        disk.read_list(scratch / side_file, shape)
    return listing


def _members(archive: ZipFile, listing: Manifest) -> Iterator[str]:
    """Only the names that a library uses, so that nothing can be unpacked to another place."""
    yield from (f"records/{part.name}.parquet" for part in (*listing.sources, *listing.removed))
    for name in archive.namelist():
        if name in SIDE_FILES or re.fullmatch(rf"reviews/{_PLAIN_NAME}\.reviews", name):
            yield name


def move_in(scratch: Path, folder: Path, listing: Manifest, before: Manifest) -> None:
    """The manifest goes last. The sources that were there become earlier versions, and side files are kept."""
    for kind in ("records", "reviews"):
        for path in list(scratch.glob(f"{kind}/*")):
            (folder / kind).mkdir(exist_ok=True)
            disk.patiently(partial(path.replace, folder / kind / path.name))
        if (folder / kind).is_dir():
            sync(folder / kind)
    for name in SIDE_FILES:
        was, now = ((path / name).read_bytes() if (path / name).exists() else b"[]" for path in (folder, scratch))
        if was not in (now, b"[]"):
            disk.write(folder / f"{name}.before-{datetime.now():%Y%m%d-%H%M%S}", was)
        if was != now:
            disk.write(folder / name, now)
    restored = {part.name for part in (*listing.sources, *listing.removed)}
    others = [part for part in (*before.removed, *before.sources) if part.name not in restored]
    manifest.save(folder, listing.model_copy(update={"removed": listing.removed + others}))
