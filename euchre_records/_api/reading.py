"""Point at games to be read."""

from collections.abc import Mapping, Sequence
from typing import Any

from euchre_records.formats.options import ReadOptions
from euchre_records.formats.reading import FORMATS
from euchre_records.inputs import Games, as_games, check_paths

__all__ = ["FORMATS", "read"]


def read(
    *paths: Any,
    rules: str | Mapping[str, Any] | None = None,
    date: str | None = None,
    event: str | None = None,
    columns: Mapping[str, str] | None = None,
    marks: Mapping[str, str] | None = None,
    day_first: bool | None = None,
    fill_down: bool = False,
    encoding: str | None = None,
    reading: str | Sequence[str] | None = None,
) -> Games:
    """Files of any format, folders, libraries, open binary files or lists of games, to be read when needed.

    `rules`, `date` and `event` fill in what a source does not state. `reading` (a name from `readings`),
    `columns` (our name to the header or letter), `marks`, `day_first`, `fill_down` and `encoding` settle what
    is unclear in a sheet.
    """
    options = ReadOptions(
        rules=rules,
        date=date,
        event=event,
        columns=columns or {},
        marks=marks or {},
        day_first=day_first,
        fill_down=fill_down,
        encoding=encoding,
        reading=(reading,) if isinstance(reading, str) else tuple(reading or ()),
    )
    games = Games(tuple(each for path in paths for each in as_games(path)._inputs), options)
    check_paths(games)
    return games
