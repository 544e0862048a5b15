"""Find a sheet's header, say what each column is, and tell which of the three layouts it has."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from euchre_records.formats.options import NotARecord, ReadOptions
from euchre_records.formats.sheets import cells
from euchre_records.formats.sheets.grids import Grid
from euchre_records.formats.sheets.headers import (
    COLUMN_NAMES,
    HEADER_SEARCH,
    NUMBERED_COLUMN,
    SEAT_COLUMNS,
    TEAM_COLUMNS,
    chosen,
    count_known,
    meaning,
    with_sides_numbered,
    words,
)
from euchre_records.records.findings import RecordError, listed, quoted

Kind = Literal["a row a game", "a row a hand", "score cards"]
_ABOUT = ("date", "time", "event", "round", "table", "target", "rules", "ended", "seating")
_PEOPLE = (*SEAT_COLUMNS, *TEAM_COLUMNS, "team1", "team2")
_USED: dict[Kind, tuple[str, ...]] = {
    "a row a game": (*_ABOUT, *_PEOPLE, "score1", "score2", "score", "winner"),
    "a row a hand": (
        *(*_ABOUT, *_PEOPLE, "game", "hand", "dealer", "caller", "trump", "upcard", "alone", "tricks"),
        *("result", "score1", "score2", "score", "winner"),
    ),
    "score cards": (
        *_ABOUT,
        "game",
        "player",
        "partner",
        "opponent1",
        "opponent2",
        "opponents",
        "total",
        "score2",
    ),
}


@dataclass
class Sheet:
    """`columns` maps our name for a column to its place. `rows` are those below the header."""

    name: str
    header: list[str]
    line: int
    rows: list[tuple[int, list[str]]]
    kind: Kind = "a row a game"
    columns: dict[str, int] = field(default_factory=dict)
    winners_first: bool = False
    assumed: list[str] = field(default_factory=list)

    def has(self, *names: str) -> bool:
        return all(name in self.columns for name in names)

    def title(self, place: int) -> str:
        return self.header[place] if place < len(self.header) and self.header[place] else f"column {place + 1}"

    def values(self, place: int) -> list[str]:
        return [row[place] for _, row in self.rows[:200] if place < len(row) and row[place]]


def find_sheet(grid: Grid, options: ReadOptions) -> Sheet:
    if unknown := [
        name for name in options.columns if name not in COLUMN_NAMES and not NUMBERED_COLUMN.fullmatch(name)
    ]:
        raise RecordError(
            f"--column takes one of {', '.join(COLUMN_NAMES)}, hand1, mark1 and so on, not {quoted(unknown[0])}"
        )
    best: tuple[int, RecordError] | None = None
    for at, (line, row) in enumerate(grid.rows[:HEADER_SEARCH]):
        headers = [row, _under_groups(grid.rows[at - 1][1], row)] if at else [row]
        headers += [] if options.columns else [with_sides_numbered(row)]
        for header in sorted(headers, key=lambda header: -count_known(header, options)):
            if (known := count_known(header, options)) < 2:
                continue
            # A header in two rows can be complete after the first, as in "Team 1, , Score".
            below = grid.rows[at + 1][1] if at + 1 < len(grid.rows) else []
            if count_known(below, options) >= 2 and count_known(_under_groups(row, below), options) > known:
                continue
            sheet = Sheet(grid.name, header, line, [each for each in grid.rows[at + 1 :] if each[1] != row])
            try:
                _Namer(sheet, options).name_columns()
                return sheet
            except RecordError as error:
                if best is None or known > best[0]:
                    best = known, RecordError(str(error), line)
    if best and best[0] >= 3:
        raise best[1]
    first = next((row for _, row in grid.rows[:HEADER_SEARCH] if sum(map(bool, row)) > 2), [])
    hint = (
        f" (its first row has {listed([quoted(cell, 20) for cell in first if cell])}; if it is a score sheet, "
        "name its columns with --column NAME=HEADER)"
    )
    raise NotARecord("no row names columns of players and scores" + hint * bool(first))


def _under_groups(groups: list[str], row: list[str]) -> list[str]:
    """Join a header to the group names above it, which merged cells give only once."""
    joined, group = [], ""
    for at, cell in enumerate(row):
        above = groups[at] if at < len(groups) else ""
        group = above or group
        both = f"{group} {cell}".strip()
        joined.append(above if not cell else both if meaning(both) else cell)
    return joined


class _Namer:
    def __init__(self, sheet: Sheet, options: ReadOptions) -> None:
        self.sheet = sheet
        self.found: defaultdict[str, list[int]] = defaultdict(list)
        self.family: dict[int, str | None] = {}
        given = {name: at for at, cell in enumerate(sheet.header) if (name := chosen(cell, options))}
        for at, cell in enumerate(sheet.header):
            guess = None if at in given.values() else meaning(cell)
            if guess and guess[0] not in given:
                self.found[guess[0]].append(at)
                self.family[at] = guess[1]
        self.found |= {name: [at] for name, at in given.items()}
        self.given = given

    def name_columns(self) -> None:
        self._refuse_other_games()
        found, sheet = self.found, self.sheet
        if len(found["player"]) == len(found["partner"]) == 1 and not found["dealer"]:
            sheet.kind = "score cards"
            self._name_cards()
        else:
            if found["caller"] or (found["dealer"] and (found["hand"] or found["trump"] or found["tricks"])):
                sheet.kind = "a row a hand"
            self._name_sides()
        for name, places in found.items():
            if places and (
                name in _USED[sheet.kind] or (sheet.kind == "score cards" and NUMBERED_COLUMN.fullmatch(name))
            ):
                sheet.columns[name] = self._only(name, places)
        self._check_complete()

    def _only(self, name: str, places: list[int]) -> int:
        if len(places) > 1 and name in _ABOUT:
            return min(places, key=lambda at: name not in words(self.sheet.header[at]).split())
        if len(places) > 1:
            titles = listed([quoted(self.sheet.title(at)) for at in places])
            raise RecordError(
                f"the columns {titles} could each be {name}; choose with --column {name}=HEADER, or rename one"
            )
        return places[0]

    def _holds_numbers(self, place: int) -> bool:
        values = self.sheet.values(place)
        return sum(cells.is_number(value) for value in values) * 2 > len(values)

    def _refuse_other_games(self) -> None:
        for at in self.found["six-handed"]:
            if self.sheet.values(at):
                raise RecordError(
                    f"the column {quoted(self.sheet.title(at))} points to six-handed euchre, "
                    "and only four-handed is modelled"
                )
        for at in self.found["bid"]:
            if self._holds_numbers(at):
                raise RecordError(
                    f"the numbers under {quoted(self.sheet.title(at))} point to bid euchre, which is not modelled"
                )

    def _move(self, old: str, *new: str) -> None:
        """Give the columns called `old` these names, from left to right."""
        for at, name in zip(self.found.pop(old, []), new, strict=False):
            if name not in self.given:
                self.found[name].append(at)

    def _name_cards(self) -> None:
        found = self.found
        if len(found["person"]) == 2:
            self._move("person", "opponent1", "opponent2")
        if found["hand3"]:
            self._move("score1", "hand1")
            self._move("score2", "hand2")
        for other in ("score", "score1"):
            if not found["total"]:
                self._move(other, "total")

    def _name_sides(self) -> None:
        found = self.found
        if len(found["winner"]) > 1 or (found["winner"] and any(self.family[at] == "result" for at in found["side2"])):
            self.family |= dict.fromkeys(found["winner"], "result")
            found["side1"] += found.pop("winner")
        # A lone W is West among the seats, and the winners beside an L.
        if found["west"] and not found["east"]:
            self.family |= dict.fromkeys(found["west"], "result")
            self._move("west", "side1")
        self._drop_winners_beside_teams()
        for side in "12":
            places = found.pop(f"side{side}", [])
            found[f"score{side}"] += [
                at for at in places if self._holds_numbers(at) and f"score{side}" not in self.given
            ]
            found["names"] = [at for at in places if not self._holds_numbers(at)]
            if len(found["names"]) == 1 and found[f"team{side}_player2"] and not found[f"team{side}_player1"]:
                self._move("names", f"team{side}_player1")
            elif len(found["names"]) == 1 and self._unnamed_names_after(found["names"][0]):
                found["names"].append(found["names"][0] + 1)
            self._move(
                "names",
                *([f"team{side}_player1", f"team{side}_player2"] if len(found["names"]) == 2 else [f"team{side}"] * 9),
            )
        self._name_by_position()
        if not found["score"] and not found["score1"]:
            self._move("total", "score", "score")
            if self.sheet.kind == "a row a game":
                self._move("result", *["score"] * (not found["score"]))
        if len(found["score"]) == 2 and not found["score1"]:
            self._move("score", "score1", "score2")
        self._match_scores_to_sides()

    def _unnamed_names_after(self, place: int) -> bool:
        header = self.sheet.header
        unnamed = place + 1 < len(header) and not header[place + 1]
        return (
            unnamed
            and len(self.sheet.values(place + 1)) * 2 > len(self.sheet.values(place))
            and not self._holds_numbers(place + 1)
        )

    def _drop_winners_beside_teams(self) -> None:
        """With Team 1 and Team 2 on the sheet, a column of winners only repeats one of them."""
        naming = ("side1", "side2", *TEAM_COLUMNS, *SEAT_COLUMNS, "person1")
        people = [at for name in naming for at in self.found[name] if not self._holds_numbers(at)]
        if any(self.family.get(at) != "result" for at in people):
            for name in ("side1", "side2"):
                repeats = [at for at in self.found[name] if self.family.get(at) == "result"]
                # Numbers there are the winners' score, unless the teams have scores: then they are a team's number.
                repeats = [at for at in repeats if at in people or self.found["score1"]]
                self.found[name] = [at for at in self.found[name] if at not in repeats]
                if name == "side1" and not self.found["winner"]:
                    self.found["winner"] = repeats

    def _name_by_position(self) -> None:
        found = self.found
        if all(found[name] for name in TEAM_COLUMNS) or all(found[name] for name in SEAT_COLUMNS):
            return
        in_pairs = sorted(TEAM_COLUMNS)
        if all(len(found[f"{kind}{number}"]) == 1 for kind in ("person", "partner") for number in "12"):
            for number in "12":
                self._move(f"person{number}", f"team{number}_player1")
                self._move(f"partner{number}", f"team{number}_player2")
        elif all(len(found[f"person{number}"]) == 1 for number in "1234"):
            titles = [quoted(self.sheet.title(found[f"person{number}"][0])) for number in "1234"]
            self.sheet.assumed.append(
                f"{titles[0]} and {titles[1]} are taken to be partners, against {titles[2]} and {titles[3]}; "
                "if the columns go round the table, say so with --column north=HEADER, "
                "and the same for east, south and west"
            )
            for number, name in zip("1234", in_pairs, strict=True):
                self._move(f"person{number}", name)
        else:
            loose = ("person", "person1", "person2", "player", "partner", "opponent1", "opponent2")
            found["people"] = sorted(at for name in loose for at in found[name])
            if len(found["people"]) == 4:
                self._move("people", *in_pairs)
            elif len(found["team"]) == 2:
                self._move("team", "team1", "team2")
            elif len(found["team"]) == 1 and len(opponents := found["opponents"] + found["person"]) == 1:
                found["team1"], found["team2"] = found["team"], opponents

    def _match_scores_to_sides(self) -> None:
        def is_result(*names: str) -> bool:
            return any(self.family.get(at) == "result" for name in names for at in self.found[name])

        self.sheet.winners_first = is_result("team1", "team1_player1")
        if is_result("score1") and not self.sheet.winners_first and "team1" not in self.given:
            raise RecordError(
                "the scores are the winners' and the losers', but the sides are not named that way; "
                "if the first side always won, say so with --column score1=HEADER --column score2=HEADER"
            )

    def _check_complete(self) -> None:
        sheet, missing = self.sheet, []
        if sheet.kind == "score cards":
            if not (sheet.has("opponent1", "opponent2") or sheet.has("opponents") or sheet.has("table")):
                missing += ["opponent1", "opponent2"]
            if not (sheet.has("total") or sheet.has("hand1")):
                missing.append("total")
        else:
            ways = (("team1", "team2"), tuple(sorted(TEAM_COLUMNS)), SEAT_COLUMNS)
            if not any(sheet.has(*way) for way in ways) and not (sheet.kind == "a row a hand" and sheet.has("dealer")):
                nearest = max(ways, key=lambda way: sum(map(sheet.has, way)))
                missing += [name for name in nearest if not sheet.has(name)]
            enough = ("score", "tricks", "result") if sheet.kind == "a row a hand" else ("score",)
            if not sheet.has("score1", "score2") and not any(map(sheet.has, enough)):
                missing += [name for name in ("score1", "score2") if not sheet.has(name)]
        if missing:
            used = set(sheet.columns.values())
            spare = [quoted(cell, 30) for at, cell in enumerate(sheet.header) if cell and at not in used]
            option = " ".join(f"--column {name}=HEADER" for name in missing)
            unplaced = f"The headers that were not placed are {listed(spare)}. " if spare else ""
            raise RecordError(f"no column was recognised as {listed(missing)}. {unplaced}Name them with {option}")
