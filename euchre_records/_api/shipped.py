"""What ships beside the code: the dashboard, the schemas and the sample data."""

import shutil
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from euchre_records.library.store import Library

_PACKAGE = Path(__file__).parent.parent


def shipped(name: str) -> Path:
    """A top-level folder of the project: inside the package once installed, beside it in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def sample_data() -> Path:
    """The folder with the simulated league, the example game and the blank sheet templates."""
    return shipped("sample_data")


def sample_library() -> "Library":
    """The simulated league, already reviewed, in a library of its own in the user's cache directory."""
    from platformdirs import user_cache_path

    from euchre_records.formats.files import replacing
    from euchre_records.library.manifest import checksum
    from euchre_records.library.store import Library

    league = sample_data() / "league.jsonl"
    library = Library(user_cache_path("euchre-records", False) / f"sample-{checksum(league):08x}")
    if library.sources().is_empty():
        upload = BytesIO(league.read_bytes())
        upload.name = league.name  # so that findings name the file, not where it is installed
        library.add(upload, source="Sample league (simulated)")
    for reviews in (sample_data() / ".reviews").glob("*.reviews"):
        if not (copy := library.path / "reviews" / reviews.name).exists():
            copy.parent.mkdir(exist_ok=True)
            with replacing(copy) as partial:
                shutil.copyfile(reviews, partial)
    return library
