"""Names that the user has confirmed to be one person. They apply when a library is read, never to its records."""

from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from euchre_records.formats.files import replacing
from euchre_records.records.findings import RecordError
from euchre_records.records.models import explain
from euchre_records.records.names import fold

ALIASES = "aliases.json"


class Alias(BaseModel):
    alias: str
    name: str
    source: str | None = None


_FILE = TypeAdapter(list[Alias])


def load(folder: Path) -> list[Alias]:
    path = folder / ALIASES
    try:
        return _FILE.validate_json(path.read_text("utf-8-sig")) if path.exists() else []
    except (ValidationError, UnicodeError) as error:
        cause = explain(error) if isinstance(error, ValidationError) else "it is not UTF-8"
        raise RecordError(f"{path} cannot be read: {cause}") from None


def save(folder: Path, aliases: list[Alias]) -> None:
    with replacing(folder / ALIASES) as partial:
        partial.write_bytes(_FILE.dump_json(aliases, indent=1, exclude_none=True))


def renames(aliases: list[Alias], source: str | None) -> dict[str, str]:
    """Each folded alias to the name that it ends at, in one source. An alias for that source beats a general one."""
    steps = {fold(each.alias): each.name for wanted in (None, source) for each in aliases if each.source == wanted}
    ends = {}
    for alias, name in steps.items():
        seen = {alias}
        while fold(name) in steps and fold(name) not in seen:
            seen.add(fold(name))
            name = steps[fold(name)]
        ends[alias] = name
    return ends
