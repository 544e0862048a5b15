"""Read the sheets of one file."""

from collections.abc import Iterator

from euchre_records.formats.options import NotARecord, ReadOptions
from euchre_records.formats.sheets import dates, game_rows, hand_rows, score_cards
from euchre_records.formats.sheets.grids import Grid
from euchre_records.formats.sheets.layout import Sheet
from euchre_records.formats.sheets.rows import Reading, Row
from euchre_records.formats.sheets.tables import find_sheets
from euchre_records.records.findings import Finding, RecordError, Remark, listed, quoted
from euchre_records.records.models import Game
from euchre_records.records.names import placeholder_remark

_READERS = {"a row a game": game_rows.read, "a row a hand": hand_rows.read, "score cards": score_cards.read}


def read(grids: list[Grid], options: ReadOptions) -> Iterator[Game | Finding | Remark]:
    sheets, refusals = [], []
    for grid in grids:
        try:
            sheets += find_sheets(grid, options)
        except RecordError as error:
            if grid.rows:
                refusals.append((grid.name, error))
    if not sheets:
        errors = sorted((error for _, error in refusals), key=lambda error: isinstance(error, NotARecord))
        raise errors[0] if errors else NotARecord("it is empty")
    for name, refusal in refusals:
        if isinstance(refusal, NotARecord):
            yield Remark("This sheet holds no games, and was skipped.", name)
        else:
            yield Finding("ignored-line", f"This sheet was not read: {refusal}.", name, refusal.line)
    written_dates = ((line, Row(sheet, line, row)["date"]) for sheet in sheets for line, row in sheet.rows)
    day_first = dates.settle_order(written_dates, options.day_first)
    for sheet in sheets:
        reading = Reading(sheet, options, day_first)
        yield from _READERS[sheet.kind](reading)
        yield from sorted(reading.findings, key=lambda finding: finding.line or 0)
        yield from (Remark(text, sheet.name) for text in _understood(sheet, reading))


def _understood(sheet: Sheet, reading: Reading) -> Iterator[str]:
    used = {place: name for name, place in sheet.columns.items()}
    named = [
        f"{quoted(sheet.title(at))} as {name}"
        for at, name in sorted(used.items())
        if not name[-1].isdigit() or name[:4] not in ("hand", "mark")
    ]
    others = [quoted(title) for at, title in enumerate(sheet.header) if title and at not in used]
    kept = f" Kept but not used: {listed(others, 12)}." if others else ""
    empty = "" if sheet.rows else " It has no rows of results."
    yield f"Read as {sheet.kind}, with {listed(named, 20)}.{kept}{empty}"
    yield from (f"{assumption}." for assumption in sheet.assumed)
    for name, header in reading.options.columns.items():
        if header.strip().casefold() not in map(str.casefold, sheet.header):
            yield f"It has no column {quoted(header)} to read as {name}."
    if sheet.has("date") and reading.undated:
        yield f"Rows with no date are left undated ({reading.undated:,} of them); --fill-down repeats the one above."
    if sheet.winning_score_first:
        yield "The first score in each row is taken to be the winners', whichever side they are."
    if reading.team_names:
        yield "No side is written as two names, so each team counts as one player with an unknown partner."
    if reading.nobodies:
        yield placeholder_remark(reading.nobodies).message
