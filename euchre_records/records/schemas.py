"""The published schemas, generated from the models: `python -m euchre_records.records.schemas schemas`."""

import json
import sys
from pathlib import Path
from typing import Any

from euchre_records.engine.rules import PRESETS, Rules
from euchre_records.records.columns import ROW_SCHEMA
from euchre_records.records.models import FORMAT, Game


def game_schema() -> dict[str, Any]:
    schema, rules = Game.model_json_schema(), Rules.model_json_schema()
    preset = {"enum": list(PRESETS)}
    rules["properties"] = {"preset": preset, **rules["properties"]}
    schema["$defs"]["Rules"] = rules | {"description": "A preset, then overrides. The defaults are `standard`."}
    schema["properties"]["rules"] = {"anyOf": [preset, {"$ref": "#/$defs/Rules"}, {"type": "null"}]}
    about = "One game in canonical form, as writers write it. Readers take more spellings."
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": FORMAT, "description": about}


def parquet_schema() -> dict[str, Any]:
    return {"format": FORMAT, "columns": {field.name: str(field.type) for field in ROW_SCHEMA}}


def files() -> dict[str, str]:
    schemas = {"game.schema.json": game_schema(), "parquet.schema.json": parquet_schema()}
    return {name: json.dumps(schema, indent=1) + "\n" for name, schema in schemas.items()}


if __name__ == "__main__":
    for name, text in files().items():
        (Path(sys.argv[1]) / name).write_text(text, encoding="utf-8")
