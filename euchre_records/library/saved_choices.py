"""The standings choices that were saved for each event. What they mean is the business of `stats`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError

from euchre_records.library import disk
from euchre_records.records.findings import RecordError
from euchre_records.records.names import fold

SCORING = "euchre-scoring.json"


class Scoring(BaseModel):
    event: str | None
    choices: dict[str, JsonValue]

    def is_for(self, event: str | None) -> bool:
        return fold(self.event or "") == fold(event or "")


FILE = TypeAdapter(list[Scoring])


def load(folder: Path, event: str | None) -> dict[str, Any]:
    return next((each.choices for each in disk.read_list(folder / SCORING, FILE) if each.is_for(event)), {})


def save(folder: Path, event: str | None, choices: Mapping[str, Any]) -> None:
    kept = [each for each in disk.read_list(folder / SCORING, FILE) if not each.is_for(event)]
    plain = {name: list(value) if isinstance(value, tuple) else value for name, value in choices.items()}
    try:
        kept += [Scoring(event=event, choices=plain)] if choices else []
    except ValidationError:
        raise RecordError("the choices to save must be text, numbers, or lists of those") from None
    disk.write(folder / SCORING, FILE.dump_json(kept, indent=1))
