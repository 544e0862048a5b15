"""Sheets with a row a game."""

import re
from collections.abc import Iterator

from euchre_records.formats.sheets import cells
from euchre_records.formats.sheets.rows import Reading, Row, side_named
from euchre_records.records.findings import RecordError, quoted
from euchre_records.records.models import Game


def read(reading: Reading) -> Iterator[Game]:
    for row in reading.rows():
        try:
            yield _game(reading, row)
        except RecordError as error:
            reading.unreadable(row, error)


def _game(reading: Reading, row: Row) -> Game:
    row.check_shape()
    names = reading.seated(row)
    if not any(names):
        raise RecordError("it names no players")
    game = reading.about(row, names)
    game["extra"] |= row.others("winner")
    bye = game.get("ended") == "bye"
    score = _score(row, bye)
    if score is None:
        if not bye:
            reading.report("unclear-value", "This row has no score, so its game counts as unfinished.", row.line)
    elif score[0] != score[1]:
        winner = 0 if reading.sheet.winners_first else side_named(row["winner"], names)
        if reading.sheet.winning_score_first:
            if winner is None and (row["winner"] or reading.sheet.has("score1")):
                raise RecordError(f"the winner, {quoted(row['winner'])}, is neither of the two sides")
            score = (score[1], score[0]) if winner else score
        if winner is not None and score[winner] < score[1 - winner]:
            raise RecordError(f"the winners have the lower score ({score[0]}–{score[1]}), so one of the two is wrong")
    if not all(names) and not bye and not reading.team_names:
        reading.report("unclear-value", "A name is missing in this row; the game counts for the others.", row.line)
    return reading.game(game | {"final_score": score}, row.line)


def _score(row: Row, bye: bool) -> tuple[int, int] | None:
    if row.sheet.has("score1", "score2"):
        if not row["score1"] and not row["score2"]:
            return None
        first, second = (cells.number(row[name] or ("0" if bye else "")) for name in ("score1", "score2"))
        return first, second
    cell = row["score"]
    if cell and (score := cells.two_scores(cell)):
        return score
    if re.match(r"\d{4}-\d\d-\d\d|\d+-[A-Za-z]{3}|[A-Za-z]{3}-\d+|\d{5}$", cell):
        raise RecordError(
            f"the score {quoted(cell)} is a date: the spreadsheet changed it. "
            "Format the column as text and type it again"
        )
    if cell:
        raise RecordError(f"{quoted(cell)} is not two scores like 10-5")
    return None
