"""Read the sheets of one file, and say what was understood."""

import re
from collections.abc import Iterator

from euchre_records.formats.options import NotARecord, ReadOptions
from euchre_records.formats.sheets import cells, read_back, repeats, settling
from euchre_records.formats.sheets.attempts import Attempt
from euchre_records.formats.sheets.grids import Grid
from euchre_records.formats.sheets.settling import Offer, Outcome
from euchre_records.formats.sheets.tables import Row, Table
from euchre_records.records.findings import Finding, RecordError, Remark, listed, quoted
from euchre_records.records.models import Game, parse_game
from euchre_records.records.names import fold, placeholder_remark


def read(grids: list[Grid], options: ReadOptions) -> Iterator[Game | Finding | Remark]:
    settled = settling.settle(grids, options)
    if not any(each.status in ("read", "unclear") for each in settled):
        raise _nothing_read(grids, settled)
    for grid in grids:
        if grid.is_damaged:
            yield Finding("unreadable", f"This tab cannot be read: {grid.skipped}.", grid.name)
        elif grid.skipped:
            yield Remark(f"This tab was skipped, as {grid.skipped}.", grid.name)
    said: set[str] = set()
    for outcome in settled:
        table = outcome.table
        if outcome.status == "read":
            yield from _games(outcome.offers[0], said)
        elif outcome.status == "unclear":
            yield Finding("unclear-sheet", question(outcome), table.name, table.line)
        elif outcome.status == "refused":
            yield Finding("unreadable", f"This table cannot be read: {outcome.reason}.", table.name, table.line)
        elif outcome.reason == settling.NO_RESULTS and (line := _line_of_players(table, settled)):
            message = "This row and those with it name players, but are no table of results, and are ignored."
            yield Finding("ignored-line", message, table.name, line)
        elif table.rows:
            yield Remark(why_skipped(outcome), table.name)
    for role, column in options.columns.items():
        if not any(settling.letter_for(each.table, column) for each in settled):
            yield Remark(f"It has no column {quoted(column)} to read as {role}.")


def _line_of_players(table: Table, settled: list[Outcome]) -> int | None:
    """The first row of a skipped table that has enough of the file's players to be a result."""
    games = (game for each in settled if each.status == "read" for game in each.offers[0].games[:500])
    players = {fold(name) for game in games for name in game["players"] if name}
    has_players = any(fold(cell) in players for row in table.rows[:50] for cell in row.cells)
    if has_players and any(map(cells.is_number, table.header)):
        return table.line
    for line, row in ((table.line, table.header), *((each.line, each.cells) for each in table.rows[:50])):
        named = players.intersection(fold(name) for cell in row for name in cells.names(cell))
        is_headless = line == table.line  # A game has been taken for its header.
        if len(named) > 2 or (len(named) == 2 and (is_headless or any(cells.kind(cell) == "score" for cell in row))):
            return line
    return None


def _nothing_read(grids: list[Grid], settled: list[Outcome]) -> RecordError:
    for outcome in settled:
        if outcome.status == "refused":
            return RecordError(outcome.reason, outcome.table.line)
    for grid in grids:
        if grid.is_damaged:
            return RecordError(f"its tab {quoted(grid.tab)} was not read, as {grid.skipped}")
    rows = (row for grid in grids for _, row in grid.rows[:50] if sum(map(bool, row)) > 2)
    if first := next(rows, None):
        return NotARecord(
            f"no table in it has players and results (its first row has {listed([quoted(c, 20) for c in first if c])}; "
            "if it is a score sheet, name its columns with --column NAME=HEADER)"
        )
    return NotARecord("no table in it has players and results" if any(grid.rows for grid in grids) else "it is empty")


def why_skipped(outcome: Outcome) -> str:
    return f"The table at line {outcome.table.line} was left out, as {outcome.reason}."


def read_backs(offers: list[Offer]) -> list[str]:
    """Each offer as one game in words, or two: the first of those that tell the offers apart best."""
    by_line = [{game["source"]["line"]: read_back.sentence(game) for game in each.games[59::-1]} for each in offers]
    firsts = [read_back.sentence(game) if (game := read_back.first_of(each.games)) else "no games" for each in offers]
    shared = sorted(set.intersection(*map(set, by_line))) if offers else []
    choices = [firsts, *([each[line] for each in by_line] for line in shared)]
    said = max(choices, key=lambda each: len(set(each)))
    second = max(choices, key=lambda each: len({*zip(said, each, strict=True)}))
    if len({*zip(said, second, strict=True)}) > len(set(said)):
        said = [f"{one}, and {other}" for one, other in zip(said, second, strict=True)]
    if len({len(each.games) for each in offers}) > 1:
        said = [f"{text}, and {max(len(each.games) - 1, 0):,} more" for text, each in zip(said, offers, strict=True)]
    return [each.label or text for text, each in zip(said, offers, strict=True)]


def question(outcome: Outcome) -> str:
    opening = f"Nothing is read from this table, as {outcome.reason}."
    if not outcome.offers:
        return opening
    choices = [f"{said} ({offer.flag})" for said, offer in zip(read_backs(outcome.offers), outcome.offers, strict=True)]
    numbered = "; ".join(f"{number}. {choice}" for number, choice in enumerate(choices, 1))
    return f"{opening} Pick the one that is right: {numbered}. Or name the columns with --column NAME=HEADER."


def _games(offer: Offer, said: set[str]) -> Iterator[Game | Finding | Remark]:
    """`said` has the remarks so far, as a workbook may have thirty tabs that are all read alike."""
    attempt = offer.attempt
    for line, earlier, count in repeats.pasted_again(offer.games):
        which = f"The {count} games from here on repeat those from" if count > 1 else "This game repeats the one on"
        attempt.report("repeated-games", f"{which} line {earlier}. Both count until you delete one.", line)
    for game in offer.games:
        game.pop("part", None)
        try:
            yield parse_game(game | {"extra": game["extra"] or None})
        except RecordError as error:
            attempt.report("unreadable", f"This row cannot be read: {error}.", game["source"]["line"])
    passed_over = [row for row in attempt.table.notes if not _may_be_a_result(row, attempt)]
    yield from sorted(attempt.findings, key=lambda finding: finding.line or 0)
    how, *others = _understood(offer, passed_over)
    first = read_back.first_of(offer.games)
    check = [f"Check that this is right: {read_back.sentence(first)}."] if first and how not in said else []
    yield from (Remark(text, attempt.table.name) for text in (how, *check, *others) if text not in said)
    said.update((how, *(f"{note}." for note in attempt.notes)))


def _may_be_a_result(note: Row, attempt: Attempt) -> bool:
    """A note with a score in it, or that is a player's name alone, gets a warning."""
    text = " ".join(filter(None, note.cells))
    people = (column.everyone for column in attempt.reading.roles.values() if column.kind in ("name", "pair"))
    is_name = attempt.reading.layout != "a tally" and any(
        fold(name) in each for each in people for name in cells.names(text)
    )
    if found := is_name or bool(re.search(r"(?<![\d/-])1\d ?[-–:,;] ?\d\d?(?![\d/-])|\b\d ?[-–,;] ?1\d\b", text)):
        attempt.ignore(note)
    return found


def _understood(offer: Offer, notes: list[Row]) -> Iterator[str]:
    attempt = offer.attempt
    table, reading = attempt.table, attempt.reading
    others = [column.title for column in reading.spare(table.columns) if column.header and column.filled]
    yield (
        f"Read as {reading.layout}: {reading.how()}."
        + (f" Kept as notes: {listed(others, 12)}." if others else "")
        + ("" if table.rows else " It has no rows of results.")
    )
    yield from (f"{note}." for note in attempt.notes)
    if lines := [str(line) for line in sorted(row.line for row in (*notes, *table.sums))]:
        yield f"Passed over as totals or notes: line{'s' * (len(lines) > 1)} {listed(lines)}."
    if reading.has("date") and attempt.undated and reading.roles["date"].filled:
        yield f"Rows with no date are left undated ({attempt.undated:,} of them); --fill-down repeats the one above."
    if attempt.has_team_names:
        yield "The sides are not written as two names, so each team counts as one player."
    if attempt.nobodies:
        yield placeholder_remark(attempt.nobodies).message
