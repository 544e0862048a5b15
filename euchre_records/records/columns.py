"""The Parquet layout of format version 1, and games to and from its cells.

A row is a hand, with its game's fields repeated. Fields that come in fours or twos are separate flat
columns, which read several times faster than nested ones. Free-form parts are JSON text.
"""

import json
from typing import Any

import pyarrow as pa

from euchre_records.engine.seats import SEATS
from euchre_records.records.arrays import nulls, spelt_out
from euchre_records.records.findings import encodable
from euchre_records.records.models import Game, Hand

Cells = dict[str, Any]


def _each_seat(prefix: str) -> tuple[str, ...]:
    return tuple(f"{prefix}_{seat.lower()}" for seat in SEATS)


PLAYERS, AGENTS, DEAL = _each_seat("player"), _each_seat("agent"), _each_seat("deal")
LONE_MARCHES = _each_seat("lone_marches")
STANDS_IN_FOR = _each_seat("stands_in_for")
TEAM_NAMES = ("team_name_ns", "team_name_ew")
# Files of earlier releases lack some of these. Digests take them in this order, so a new one goes at the end.
LATER_COLUMNS = (
    *("week", "won_by", *LONE_MARCHES, "tally_points", "tally_covers", "settled"),
    *("stage", *TEAM_NAMES, "guests", *STANDS_IN_FOR, "unranked", "tally_wins", "tally_losses"),
)


class Layout:
    """How the keys of a game, or of a hand, lie in columns."""

    def __init__(
        self,
        plain: dict[str, pa.DataType],
        lists: dict[str, tuple[tuple[str, ...], pa.DataType]],
        objects: dict[str, dict[str, tuple[str, pa.DataType]]],
        json_text: dict[str, str],
        other: str,
    ) -> None:
        self.plain, self.lists, self.objects = plain, lists, objects
        self.json_text, self.other = json_text, other
        self.fields: list[tuple[str, pa.DataType]] = [
            *plain.items(),
            *((column, kind) for columns, kind in lists.values() for column in columns),
            *(field for parts in objects.values() for field in parts.values()),
            *((column, _TEXT) for column in (*json_text.values(), other)),
        ]

    def cells(self, part: Game | Hand, written: dict[str, Any]) -> Cells:
        cells: Cells = {}
        other = {}
        # A key with an unknown key inside it has no place in the typed columns, so it is kept whole.
        stray = {id(holder) for _, holder in part._unknown_keys()}
        for key, value in written.items():
            if stray and (key in (part.model_extra or ()) or _holds_any(part.__dict__.get(key), stray)):
                other[key] = value
            elif key in self.plain:
                cells[key] = value
            elif key in self.lists:
                cells.update(zip(self.lists[key][0], value, strict=True))
            elif key in self.objects:
                cells.update({self.objects[key][name][0]: item for name, item in value.items()})
            elif key in self.json_text:
                cells[self.json_text[key]] = to_json(value)
            else:
                other[key] = value
        if other:
            cells[self.other] = to_json(other)
        return cells

    def written(self, cells: Cells) -> dict[str, Any]:
        """The reverse of `cells`. Cells that are null must be left out."""
        written = {key: cells[key] for key in self.plain if key in cells}
        for key, (columns, _) in self.lists.items():
            if key == "players" or not cells.keys().isdisjoint(columns):
                written[key] = [cells.get(column) for column in columns]
        for key, parts in self.objects.items():
            if found := {name: cells[column] for name, (column, _) in parts.items() if column in cells}:
                written[key] = found
        for key, column in self.json_text.items():
            if column in cells:
                written[key] = json.loads(cells[column])
        if self.other in cells:
            written.update(json.loads(cells[self.other]))
        return written


def _holds_any(value: object, holders: set[int]) -> bool:
    return any(id(item) in holders for item in (value if isinstance(value, list) else [value]))


def to_json(value: object, spaced: bool = False) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=None if spaced else (",", ":"))
    return encodable(text)


_TEXT, _NUMBER = pa.string(), pa.int32()

GAME = Layout(
    plain={
        **dict.fromkeys(("format", "id", "played_at", "event", "week", "stage", "round", "table"), _TEXT),
        **dict.fromkeys(("seating", "ended", "won_by", "guests"), _TEXT),
        "unranked": pa.bool_(),
    },
    lists={
        "players": (PLAYERS, _TEXT),
        "agents": (AGENTS, _TEXT),
        "team_names": (TEAM_NAMES, _TEXT),
        "stands_in_for": (STANDS_IN_FOR, _TEXT),
        "start_score": (("start_ns", "start_ew"), _NUMBER),
        "final_score": (("final_ns", "final_ew"), _NUMBER),
        "lone_marches": (LONE_MARCHES, _NUMBER),
    },
    objects={
        "tally": {
            "points": ("tally_points", _NUMBER),
            "wins": ("tally_wins", _NUMBER),
            "losses": ("tally_losses", _NUMBER),
            "covers": ("tally_covers", _TEXT),
        },
        "source": {"file": ("source_file", _TEXT), "line": ("source_line", pa.int64())},
    },
    json_text={"rules": "rules", "disputes": "disputes", "settled": "settled", "extra": "extra"},
    other="other",
)
HAND = Layout(
    plain={
        **dict.fromkeys(("dealer", "upcard", "kitty", "bids"), _TEXT),
        "alone": pa.bool_(),
        **dict.fromkeys(("lone_defender", "discard"), _TEXT),
        "tricks": pa.list_(_TEXT),
        **dict.fromkeys(("maker", "trump", "winners"), _TEXT),
        "maker_tricks": _NUMBER,
        "omitted": pa.bool_(),
    },
    lists={"points": (("points_ns", "points_ew"), _NUMBER)},
    objects={
        "deal": {seat: (column, _TEXT) for seat, column in zip(SEATS, DEAL, strict=True)},
        "ended": {"by": ("ended_by", _TEXT), "seat": ("ended_seat", _TEXT)},
    },
    json_text={"exchanges": "exchanges", "notes": "notes", "source": "hand_source", "extra": "hand_extra"},
    other="hand_other",
)

# `hand_count` is null where the game has no `hands` key. It lets a reader see that rows were filtered out.
GAME_SCHEMA = pa.schema([*GAME.fields, ("hand_count", _NUMBER)])
HAND_SCHEMA = pa.schema(HAND.fields)
ROW_SCHEMA = pa.schema([("game", pa.int64()), ("hand", _NUMBER), *GAME_SCHEMA, *HAND_SCHEMA])


def cells_of(columns: pa.RecordBatch) -> list[Cells]:
    """Each row's cells that are not null."""
    rows: list[Cells] = [{} for _ in range(len(columns))]
    for name, column in zip(columns.schema.names, columns.columns, strict=True):
        if column.null_count < len(column):
            for row, value in zip(rows, spelt_out(column).to_pylist(), strict=True):
                if value is not None:
                    row[name] = value
    return rows


def columns_of(rows: list[Cells], schema: pa.Schema) -> pa.RecordBatch:
    used = {name for row in rows for name in row}
    return pa.record_batch(
        [
            pa.array([row.get(field.name) for row in rows], field.type)
            if field.name in used
            else nulls(len(rows), field.type)
            for field in schema
        ],
        schema=schema,
    )
