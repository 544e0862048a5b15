"""Find the tables in a grid. People put a second one below the first, or beside it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from euchre_records.formats.options import NotARecord, ReadOptions
from euchre_records.formats.sheets.grids import Grid
from euchre_records.formats.sheets.headers import (
    COLUMN_NAMES,
    HEADER_SEARCH,
    NUMBERED_COLUMN,
    SEAT_COLUMNS,
    TEAM_COLUMNS,
    count_known,
    meaning,
    with_sides_numbered,
)
from euchre_records.formats.sheets.layout import Sheet, name_columns
from euchre_records.records.findings import RecordError, listed, quoted

Rows = list[tuple[int, list[str]]]
# After a complete header and a blank column, one of these opens another table.
_OPENERS = ("player", "person1", "team", "side1", SEAT_COLUMNS[0], TEAM_COLUMNS[0])
_MOST_SIDE_BY_SIDE = 20


def find_sheets(grid: Grid, options: ReadOptions) -> list[Sheet]:
    """At least one table of results, or a RecordError that says what is missing."""
    for name in options.columns:
        if name not in COLUMN_NAMES and not NUMBERED_COLUMN.fullmatch(name):
            known = ", ".join(COLUMN_NAMES)
            raise RecordError(f"--column takes one of {known}, hand1, mark1 and so on, not {quoted(name)}")
    best: tuple[int, RecordError] | None = None
    for at, header in _possible_headers(grid.rows, options):
        line, row = grid.rows[at]
        below = [(number, header if each == row else each) for number, each in grid.rows[at + 1 :]]
        try:
            tables = _side_by_side(Sheet(grid.name, header, line, below), options)
            return [sheet for table in tables for sheet in _stacked(table, options)]
        except RecordError as error:
            known_columns = count_known(header, options)
            if best is None or known_columns > best[0]:
                best = known_columns, RecordError(str(error), line)
    if best and best[0] >= 3:
        raise best[1]
    cause = "no row names columns of players and scores"
    if first := next((row for _, row in grid.rows[:HEADER_SEARCH] if sum(map(bool, row)) > 2), None):
        cause += (
            f" (its first row has {listed([quoted(cell, 20) for cell in first if cell])}; if it is a score sheet, "
            "name its columns with --column NAME=HEADER)"
        )
    raise NotARecord(cause)


def _possible_headers(rows: Rows, options: ReadOptions) -> Iterator[tuple[int, list[str]]]:
    """Each way of reading a row near the top as a header, with the row's place."""
    for at, (_, row) in enumerate(rows[:HEADER_SEARCH]):
        headers = [row, _under_groups(rows[at - 1][1], row)] if at else [row]
        if not options.columns and (numbered := with_sides_numbered(row)) != row:
            headers.append(numbered)
        below = rows[at + 1][1] if at + 1 < len(rows) else []
        # A header in two rows can be complete after the first, as in "Team 1, , Score".
        in_two_rows = count_known(_under_groups(row, below), options) if count_known(below, options) >= 2 else 0
        for header in sorted(headers, key=lambda header: -count_known(header, options)):
            if count_known(header, options) >= max(2, in_two_rows):
                yield at, header


def _under_groups(groups: list[str], row: list[str]) -> list[str]:
    """Join a header to the group names above it, which merged cells give only once."""
    joined, group = [], ""
    for at, cell in enumerate(row):
        above = groups[at] if at < len(groups) else ""
        group = above or group
        both = f"{group} {cell}".strip()
        joined.append(above if not cell else both if meaning(both) else cell)
    return joined


def _named(table: Sheet, options: ReadOptions) -> Sheet | None:
    with suppress(RecordError):
        return name_columns(table, options)
    return None


def _columns(table: Sheet, which: slice) -> Sheet:
    rows = [(line, row[which]) for line, row in table.rows if any(row[which])]
    return Sheet(table.name, table.header[which], table.line, rows)


def _side_by_side(table: Sheet, options: ReadOptions) -> list[Sheet]:
    header = table.header
    gaps = [at for at in range(1, len(header)) if header[at] and not header[at - 1]]
    for at in gaps[:_MOST_SIDE_BY_SIDE]:
        beside = [cell for cell in header[at:] if cell]
        opens = len(beside) > 1 and any(guess[0] in _OPENERS for guess in map(meaning, beside) if guess)
        if opens and (left := _named(_columns(table, slice(at)), options)):
            try:
                return [left, *_side_by_side(_columns(table, slice(at, None)), options)]
            except RecordError:
                left.assumed.append(
                    f"The table beside it, from {quoted(header[at])} on, holds no games and is not read"
                )
                return [left]
    return [name_columns(table, options)]


def _stacked(table: Sheet, options: ReadOptions) -> list[Sheet]:
    """A different header starts a new table, whose columns may come in another order."""
    sheets = [replace(table, rows=[])]
    for at, (line, row) in enumerate(table.rows):
        if row == sheets[-1].header:
            continue
        may_be_header = row == table.header or (
            not any(cell[:1].isdigit() for cell in row) and count_known(row, options) >= 3
        )
        if may_be_header and (below := _named(Sheet(table.name, row, line, table.rows[at + 1 : at + 20]), options)):
            sheets.append(replace(below, rows=[]))
        else:
            sheets[-1].rows.append((line, row))
    return sheets
