"""Say what each column of a table is, and tell which of the three layouts it has."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from euchre_records.formats.options import ReadOptions
from euchre_records.formats.sheets import cells
from euchre_records.formats.sheets.headers import NUMBERED_COLUMN, SEAT_COLUMNS, TEAM_COLUMNS, chosen, meaning, words
from euchre_records.records.findings import RecordError, listed, quoted

Kind = Literal["a row a game", "a row a hand", "score cards"]
_ABOUT = ("date", "time", "event", "round", "table", "target", "rules", "ended", "seating")
_VERSUS = ("v", "vs", "versus", "beat", "def", "-")
_PEOPLE = (*SEAT_COLUMNS, *TEAM_COLUMNS, "team1", "team2")
_USED: dict[Kind, tuple[str, ...]] = {
    "a row a game": (*_ABOUT, *_PEOPLE, "score1", "score2", "score", "winner"),
    "a row a hand": (
        *(*_ABOUT, *_PEOPLE, "game", "hand", "dealer", "caller", "trump", "upcard", "alone", "tricks"),
        *("tricks1", "tricks2", "result", "score1", "score2", "score", "winner"),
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
    winning_score_first: bool = False  # whichever side won, as the column of winners says
    more_players: list[int] = field(default_factory=list)  # columns for a fifth or sixth player
    assumed: list[str] = field(default_factory=list)

    def has(self, *names: str) -> bool:
        return all(name in self.columns for name in names)

    def title(self, place: int) -> str:
        return self.header[place] if place < len(self.header) and self.header[place] else f"column {place + 1}"

    def values(self, place: int) -> list[str]:
        """A sample of a column's cells, without blanks and repeats of the header."""
        return [row[place] for _, row in self.rows[:200] if place < len(row) and row[place] and row != self.header]


def six_handed(title: str) -> RecordError:
    return RecordError(f"the column {quoted(title)} points to six-handed euchre, and only four-handed is modelled")


def name_columns(sheet: Sheet, options: ReadOptions) -> Sheet:
    """Fill in the sheet's layout and columns, or raise RecordError with what is missing."""
    _Namer(sheet, options).name_columns()
    return sheet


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
            if found["caller"] or (found["dealer"] and any(found[name] for name in ("hand", "trump", "tricks"))):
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
        self.sheet.more_players = self.found["six-handed"]
        for at in self.sheet.more_players:
            if self.sheet.rows and all(at < len(row) and row[at] for _, row in self.sheet.rows):
                raise six_handed(self.sheet.title(at))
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
        all_seated = all(found[seat] for seat in SEAT_COLUMNS)
        for side in "12":
            places = found.pop(f"side{side}", [])
            scores = [at for at in places if self._holds_numbers(at) or (all_seated and not found[f"score{side}"])]
            if f"score{side}" not in self.given:
                found[f"score{side}"] += scores
            found["names"] = [at for at in places if at not in scores]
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
                self._move("result", *([] if found["score"] else ["score"]))
        if len(found["score"]) == 2 and not found["score1"]:
            self._move("score", "score1", "score2")
        self._match_scores_to_sides()

    def _unnamed_names_after(self, place: int) -> bool:
        """Whether a side's header is merged over two columns, a name in each."""
        header, here = self.sheet.header, self.sheet.values(place)
        unnamed = place + 1 < len(header) and not header[place + 1]
        holds_pairs = sum(len(cells.names(cell)) > 1 for cell in here) * 2 > len(here)
        after = [cell for cell in self.sheet.values(place + 1) if cells.plain(cell).rstrip(".") not in _VERSUS]
        return unnamed and not holds_pairs and len(after) * 2 > len(here) and not self._holds_numbers(place + 1)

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
        if self.sheet.winners_first:
            return
        if self.found["winner"] and self.sheet.kind == "a row a game":
            in_one_cell = [cells.two_scores(cell) for at in self.found["score"] for cell in self.sheet.values(at)]
            high_first = [score[0] >= score[1] for score in in_one_cell if score]
            self.sheet.winning_score_first = is_result("score1") or (bool(high_first) and all(high_first))
        elif is_result("score1") and "team1" not in self.given:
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
            enough = ("score", "tricks", "tricks1", "result") if sheet.kind == "a row a hand" else ("score",)
            if not sheet.has("score1", "score2") and not any(map(sheet.has, enough)):
                missing += [name for name in ("score1", "score2") if not sheet.has(name)]
        if missing:
            used = set(sheet.columns.values())
            spare = [quoted(cell, 30) for at, cell in enumerate(sheet.header) if cell and at not in used]
            option = " ".join(f"--column {name}=HEADER" for name in missing)
            unplaced = f"The headers that were not placed are {listed(spare)}. " if spare else ""
            raise RecordError(f"no column was recognised as {listed(missing)}. {unplaced}Name them with {option}")
