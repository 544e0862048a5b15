"""The list of a library's files. Replacing it is the one step that changes a library.

Record files are never altered, and are deleted only on request, so a reader's list stays valid during an import.
"""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from euchre_records.formats.files import replacing
from euchre_records.records.findings import Finding, RecordError, quoted

LIBRARY_FORMAT = "euchre-library/1"
MANIFEST, SPARE_MANIFEST = "euchre-library.json", "euchre-library.spare.json"


class Part(BaseModel):
    """One import of one source."""

    model_config = ConfigDict(extra="allow")

    source: str
    name: Annotated[str, Field(pattern=r"^[0-9a-f]+$")]
    checksum: int
    games: int
    hands: int
    imported_at: str
    # What the reader found, such as a row that it could not read. The records alone cannot give these again.
    findings: list[dict[str, Any]] = []

    def path(self, folder: Path) -> Path:
        return folder / "records" / f"{self.name}.parquet"

    def reader_findings(self) -> list[Finding]:
        return [Finding(**finding) for finding in self.findings]


class Manifest(BaseModel):
    """`removed` keeps, oldest first, what was replaced or removed, so that it can be restored."""

    format: str = LIBRARY_FORMAT
    sources: list[Part]
    removed: list[Part]


def is_library(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() or (folder / SPARE_MANIFEST).is_file()


def load(folder: Path) -> tuple[Manifest, Path | None]:
    """The manifest, and the path of the main copy if that was damaged and the spare was used."""
    if not is_library(folder):
        return Manifest(sources=[], removed=[]), None
    for name in (MANIFEST, SPARE_MANIFEST):
        try:
            written = json.loads((folder / name).read_bytes())
            version = written["format"]
            if version == LIBRARY_FORMAT or not str(version).startswith("euchre-library/"):
                return Manifest.model_validate(written), None if name == MANIFEST else folder / MANIFEST
        except (OSError, ValueError, TypeError, KeyError):
            continue
        raise RecordError(
            f"{folder} is a library of format {quoted(version)}, from a newer release; this one reads only "
            f"{LIBRARY_FORMAT}. Upgrade euchre-records. Nothing was changed"
        )
    raise RecordError(
        f"{folder / MANIFEST} and its spare are damaged. The games are in {folder / 'records'}, "
        "which can be imported into a new library"
    )


def save(folder: Path, manifest: Manifest) -> None:
    text = manifest.model_dump_json(indent=1).encode()
    with replacing(folder / MANIFEST) as partial:
        partial.write_bytes(text)
    # The change is made by now, so a failure here must not be reported as a failure to make it.
    with suppress(OSError), replacing(folder / SPARE_MANIFEST) as partial:
        partial.write_bytes(text)


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            total = zlib.crc32(chunk, total)
    return total
