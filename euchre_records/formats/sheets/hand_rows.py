"""Sheets with a row a hand: who dealt, who called, and the tricks or the points."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from euchre_records.engine.rules import Rules
from euchre_records.engine.scoring import NO_POINTS, TRICKS, Score, for_side, hand_points
from euchre_records.engine.seats import SEATS, SIDE
from euchre_records.formats.sheets import cells
from euchre_records.formats.sheets.headers import SEAT_COLUMNS
from euchre_records.formats.sheets.rows import Json, Reading, Row, label, side_named
from euchre_records.records import notation
from euchre_records.records.findings import RecordError, listed, quoted
from euchre_records.records.models import Game
from euchre_records.records.names import fold

_PASSED = ("pass", "passed", "passed out", "all pass", "all passed", "none", "nobody", "redeal", "-")
# What a result says about the makers' tricks: a number that stands for the range.
_RESULTS = {
    "euchre": 0,
    "euchred": 0,
    "set": 0,
    "made": 3,
    "make": 3,
    "made it": 3,
    "march": 5,
    "sweep": 5,
    "marched": 5,
}


def read(reading: Reading) -> Iterator[Game]:
    games = _games(reading)
    numbered = sum(len(rows) for rows, _ in games if cells.is_number(rows[0]["game"]))
    for rows, names in games:
        if len(rows) == 1 < numbered and not cells.is_number(rows[0]["game"]):
            message = (
                f"The game {quoted(rows[0]['game'])} is no number like the others, so this hand is a game by itself."
            )
            reading.report("unclear-value", message, rows[0].line)
        try:
            yield _game(reading, rows, names)
        except RecordError as error:
            reading.report("unreadable", f"The game that starts here cannot be read: {error}.", rows[0].line)


def _games(reading: Reading) -> list[tuple[list[Row], list[str]]]:
    """Rows grouped into games. Blank cells repeat the row above, as people write a game's details once."""
    games: list[tuple[list[Row], list[str]]] = []
    open_games: dict[tuple[str, ...], int] = {}
    last_hand: dict[int, int] = {}
    key: tuple[str, ...] = ("",) * 5
    names = [""] * 4
    for row in reading.rows():
        key = tuple(
            cells.plain(label(row[name])) or above
            for name, above in zip(("game", "date", "event", "round", "table"), key, strict=True)
        )
        try:
            here = reading.seated(row)
        except RecordError as error:
            reading.unreadable(row, error)
            here = names
        names = [name or above for name, above in zip(here, names, strict=True)]
        number = cells.number(row["hand"]) if cells.is_number(row["hand"]) else None
        at = open_games.get(key) if row.sheet.has("game") or (games and open_games.get(key) == len(games) - 1) else None
        if at is not None:
            # Within a numbered game one changed name is a typo. Without numbers it is a new game.
            changed = sum(fold(a) != fold(b) for a, b in zip(names, games[at][1], strict=True))
            if changed > row.sheet.has("game") or (number == 1 and last_hand.get(at, 0) > 1):
                at = None
            elif changed:
                message = "A name differs from the first row of this game, whose names are used."
                reading.report("unclear-value", message, row.line)
        if at is None:
            at = open_games[key] = len(games)
            games.append(([], names))
            _carry_down(row, games)
        games[at][0].append(row)
        last_hand[at] = number or 0
    return games


def _carry_down(row: Row, games: list[tuple[list[Row], list[str]]]) -> None:
    if len(games) > 1:
        above = games[-2][0][0]
        for name in ("date", "event"):
            if not row[name] and above[name] and row.sheet.columns[name] < len(row.row):
                row.row[row.sheet.columns[name]] = above[name]


def _game(reading: Reading, rows: list[Row], names: list[str]) -> Game:
    dealers = [row["dealer"] for row in rows if row["dealer"]]
    seated = reading.sheet.has(*SEAT_COLUMNS)
    if not any(names):
        names, seated = _players_from_dealers(dealers), True
    elif not seated and len({*map(fold, dealers)}) > 1:
        # The sheet gives only the teams, but the deal passes to the left and so shows who sat where.
        other_way = [names[0], names[3], names[2], names[1]]
        names = max(names, other_way, key=lambda order: _deals_passed_left(dealers, order))
        seated = _deals_passed_left(dealers, names) > 0
    game = reading.about(rows[0], names)
    if seated:
        game.pop("seating", None)
    game["extra"] |= {"game": label(rows[0]["game"])} if rows[0]["game"] else {}
    try:
        rules = Rules.of(game["rules"] or reading.options.rules)
    except ValueError as error:
        raise RecordError(str(error)) from None
    hands: list[Json] = []
    hand: Json
    for number, (row, points) in enumerate(zip(rows, _side_points(rows), strict=True), 1):
        try:
            hand = _hand(row, names, rules, points) | {"extra": row.others() or None}
        except ValueError as error:
            reading.report(
                "unreadable",
                f"This hand cannot be read, and counts as unknown: {error}.",
                row.line,
                hand=number,
            )
            hand = {"extra": row.others(*reading.sheet.columns)}
        hands.append(hand | {"source": {"line": row.line, **hand.get("source", {})}})
    return reading.game(game | {"hands": hands}, rows[0].line)


def _players_from_dealers(dealers: list[str]) -> list[str]:
    if all(_compass(dealer) for dealer in dealers):
        return [""] * 4
    names = list({fold(dealer): dealer for dealer in dealers}.values())
    if len(names) != 4:
        raise RecordError(
            f"with no columns for the players they are taken from the dealers, and there are {len(names)}, not four"
        )
    return names


def _deals_passed_left(dealers: list[str], names: list[str]) -> int:
    place = {fold(name): at for at, name in enumerate(names)}
    return sum((place.get(fold(one), 9) + 1) % 4 == place.get(fold(other)) for one, other in pairwise(dealers))


def _compass(cell: str) -> str | None:
    try:
        return notation.seat(cell)
    except ValueError:
        return None


def _seat(cell: str, names: list[str]) -> str:
    seats = [seat for seat, name in zip(SEATS, names, strict=True) if fold(name) == fold(cell)]
    if seat := seats[0] if len(seats) == 1 else _compass(cell):
        return seat
    raise RecordError(f"{quoted(cell)} is not one of this game's players ({listed([n for n in names if n])}) or a seat")


def _side_points(rows: list[Row]) -> list[tuple[Score, bool] | RecordError | None]:
    """Each hand's points from a column for each side, and whether those held running totals."""
    written: list[Score | RecordError | None] = []
    for row in rows:
        try:
            if row["score1"] or row["score2"]:
                first, second = (cells.number(row[name].rstrip("-") or "0") for name in ("score1", "score2"))
                written.append((first, second))
            else:
                written.append(cells.two_scores(row["score"]))
        except RecordError as error:
            written.append(error)
    scores = [score for score in written if isinstance(score, tuple)]
    # One hand never gives both sides points, or one side more than five.
    running = sum(all(score) or max(score) > 5 for score in scores) * 3 > len(scores)
    points: list[tuple[Score, bool] | RecordError | None] = []
    before: Score | None = NO_POINTS
    for score in written:
        if not isinstance(score, tuple):
            points.append(score)
            before = None
        elif not running:
            points.append((score, False))
        else:
            total = (score[0] or before[0], score[1] or before[1]) if before else score
            points.append(before and ((total[0] - before[0], total[1] - before[1]), True))
            before = total
    return points


def _hand(row: Row, names: list[str], rules: Rules, side_points: tuple[Score, bool] | RecordError | None) -> Json:
    row.check_shape()
    if isinstance(side_points, RecordError):
        raise side_points
    hand: dict[str, Any] = {"dealer": _seat(row["dealer"], names) if row["dealer"] else None}
    if row["upcard"]:
        hand["upcard"] = notation.card(row["upcard"])
    said = {cells.plain(row[name]) for name in ("caller", "trump", "result")}
    if "misdeal" in said:
        return hand | {"ended": {"by": "misdeal"}}
    is_player = fold(row["caller"]) in {fold(name) for name in names if name}
    if not said.isdisjoint(_PASSED) and not is_player and not _compass(row["caller"]):
        return hand | {"points": NO_POINTS}

    side = None if is_player or cells.is_number(row["caller"]) else side_named(row["caller"], names)
    if row["caller"] and side is None:
        hand["maker"] = _seat(row["caller"], names)
        side = SIDE[hand["maker"]]
    if row["trump"]:
        hand["trump"] = notation.trump(row["trump"].rstrip("."))
    alone = _went_alone(row)
    if row["tricks"]:
        hand["maker_tricks"] = cells.number(row["tricks"], "a number of tricks")
    elif (row["tricks1"] or row["tricks2"]) and side is not None:
        hand["maker_tricks"] = _tricks_of_side(row, side)
    tricks = hand.get("maker_tricks", _result(row))
    points = side_points[0] if side_points else _makers_points(row, names, side, tricks)
    if side_points and side_points[1]:
        hand["source"] = {"total": row.line}
    if not row.sheet.has("alone") and points and side is not None:
        alone = points[side] == rules.lone_march_points  # With no column for it, only the points show a loner.
    if points is None and tricks is not None and side is not None and not {"maker", "maker_tricks"} <= hand.keys():
        points = hand_points(rules, SEATS[side], tricks, alone, False)
    return hand | {"alone": alone or None, "points": points}


def _went_alone(row: Row) -> bool:
    """The cell is yes or no, or repeats the caller. `N` is no, even where North called."""
    try:
        return cells.yes(row["alone"], "alone")
    except RecordError:
        if fold(row["alone"]) == fold(row["caller"]):
            return True
        raise


def _tricks_of_side(row: Row, side: int) -> int:
    taken = {at: cells.number(cell, "a number of tricks") for at in (0, 1) if (cell := row[f"tricks{at + 1}"])}
    if len(taken) == 2 and sum(taken.values()) != TRICKS:
        raise RecordError(f"the sides took {taken[0]} and {taken[1]} tricks, and a hand has five")
    return taken[side] if side in taken else TRICKS - taken[1 - side]


def _result(row: Row) -> int | None:
    text = cells.plain(row["result"]).rstrip("!.")
    if not text or text in _RESULTS:
        return _RESULTS.get(text)
    if "euchre" in cells.plain(row.sheet.title(row.sheet.columns["result"])):
        return 0 if cells.yes(text, "euchred") else None
    if any(row[name] for name in ("tricks", "tricks1", "tricks2", "score", "score1", "score2")):
        return None
    raise RecordError(f"the result {quoted(row['result'])} is not one of made, march and euchred")


def _makers_points(row: Row, names: list[str], makers: int | None, tricks: int | None) -> Score | None:
    """A single column of points is the makers', unless the row shows that they were euchred or names the scorers."""
    if not row["score"]:
        return None
    points = cells.number(row["score"], "a number of points")
    if (scorers := side_named(row["winner"], names)) is not None:
        return for_side(scorers, points)
    if makers is None:
        raise RecordError("nothing says which side scored")
    if points > 0 and (tricks is None or tricks >= 3):
        if points == 2 and tricks is None and not row.sheet.has("result") and not _shows_euchres(row):
            raise RecordError("2 points could be a march or a euchre; add a column of tricks, or write a euchre as -2")
        return for_side(makers, points)
    return for_side(1 - makers, abs(points) or 2)


def _shows_euchres(row: Row) -> bool:
    """Whether this sheet writes a euchre as 0 or as a negative number, so that 2 is a march."""
    return any(
        cells.is_number(cell) and cells.number(cell) <= 0 for cell in row.sheet.values(row.sheet.columns["score"])
    )
