"""Where a file may be written."""

from pathlib import Path

from euchre_records.inputs import Games, files_under, paths_of
from euchre_records.library.manifest import is_library
from euchre_records.records.findings import RecordError


def check_output(given: Games, path: Path) -> None:
    if not path.parent.is_dir() or path.is_dir():
        raise RecordError(
            f"{path} cannot be written: {'it is a folder' if path.is_dir() else 'its folder does not exist'}"
        )
    inputs = (file for each in paths_of(given) for file in files_under(each)) if path.exists() else ()
    for file in inputs:
        if file.exists() and (file.samefile(path) or (is_library(file) and _is_own_file(file, path))):
            raise RecordError(f"{path} is one of the inputs, and is never overwritten; choose another name")


def _is_own_file(library: Path, path: Path) -> bool:
    return path.resolve().parent == library.resolve() / "records" or (
        path.resolve().parent == library.resolve() and path.suffix == ".json"
    )
