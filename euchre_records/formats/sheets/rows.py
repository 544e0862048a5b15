"""What the three layouts share: a row's cells by name, its people, and what it says about its game."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from euchre_records.formats import json_values
from euchre_records.formats.options import ReadOptions
from euchre_records.formats.sheets import cells, dates
from euchre_records.formats.sheets.headers import SEAT_COLUMNS, TEAM_COLUMNS, meaning
from euchre_records.formats.sheets.layout import Sheet, six_handed
from euchre_records.records.findings import Finding, RecordError, quoted
from euchre_records.records.models import Game, parse_game
from euchre_records.records.names import commonest, fold, is_bye, is_placeholder, tidy

Json = dict[str, Any]
_SUMS = re.compile(r"(grand |sub)?(totals?|sum|average|avg|mean)\b.{0,20}|#.*")
_NAMING = (*SEAT_COLUMNS, *TEAM_COLUMNS, "team1", "team2", "player", "partner", "opponent1", "opponent2")


class Row:
    def __init__(self, sheet: Sheet, line: int, row: list[str]) -> None:
        self.sheet, self.line, self.row = sheet, line, row

    def __getitem__(self, name: str) -> str:
        place = self.sheet.columns.get(name, len(self.row))
        return self.row[place] if place < len(self.row) else ""

    def check_shape(self) -> None:
        for place in self.sheet.more_players:
            if place < len(self.row) and self.row[place]:
                raise six_handed(self.sheet.title(place))
        # A note may hang off the end of a row. A number there has more likely been pushed out of its column.
        if spilt := [cell for cell in self.row[len(self.sheet.header) :] if cells.is_number(cell)]:
            raise RecordError(
                f"it has more cells than the header, with {quoted(spilt[0])} left over; "
                "a separator inside a name or a number may have split a cell in two"
            )

    def is_sum(self) -> bool:
        """A row of totals, or a comment. `Average Joes` with an opponent and a score is neither."""
        filled = [cell for cell in self.row if cell]
        if not _SUMS.fullmatch(cells.plain(filled[0])):
            return False
        texts = [cell for cell in filled if not cells.is_number(cell)]
        names = [name for name in _NAMING if self[name] in texts]
        is_result = len(names) > 1 and len(texts) < len(filled)
        return len(texts) <= 2 and not is_result

    def others(self, *also: str) -> dict[str, str]:
        """The cells of the columns that we do not read."""
        used = {place for name, place in self.sheet.columns.items() if name not in also}
        found: dict[str, str] = {}
        for place, cell in enumerate(self.row):
            if cell and place not in used:
                title = self.sheet.title(place)
                found[f"{title} ({place + 1})" if title in found else title] = cell
        return found


class Reading:
    """One sheet being read. Findings gather in `findings`, and placeholder names in `nobodies`."""

    def __init__(self, sheet: Sheet, options: ReadOptions, day_first: bool | None) -> None:
        self.sheet, self.options, self.day_first = sheet, options, day_first
        self.findings: list[Finding] = []
        self.nobodies: set[str] = set()
        self.undated = 0
        self._dates: dict[str, str | None] = {}
        pairs = [cell for name in ("team1", "team2") if sheet.has(name) for cell in sheet.values(sheet.columns[name])]
        self.team_names = bool(pairs) and not any(len(cells.names(cell)) > 1 for cell in pairs)

    def report(self, code: str, message: str, line: int, **place: Any) -> None:
        self.findings.append(Finding(code, message, self.sheet.name, line, **place))

    def unreadable(self, row: Row, error: RecordError) -> None:
        # In JSON many rows can share a line, and then only its cells tell which row is meant.
        which = "This row" if self._rows_on_line[row.line] == 1 else f"The row {quoted(', '.join(row.row), 100)}"
        self.report("unreadable", f"{which} cannot be read: {error}.", row.line)

    @cached_property
    def _rows_on_line(self) -> Counter[int]:
        return Counter(line for line, _ in self.sheet.rows)

    def rows(self) -> Iterator[Row]:
        """The rows that may hold a result. Headings and totals are reported and passed over."""
        sheet = self.sheet
        own = [
            place
            for name, place in sheet.columns.items()
            if name not in ("date", "time", "event", "round", "table", "game", "target", "hand")
        ]
        # Formulas leave zeros in the rows that nobody has filled in yet.
        blanks = ("",) if sheet.kind == "a row a hand" else ("", "0", "-")
        above: dict[int, str] = {}
        for line, row in sheet.rows:
            filled, is_sum = [cell for cell in row if cell], Row(sheet, line, row).is_sum()
            heading = len(filled) == 1 and not (sheet.kind == "a row a hand" and cells.is_number(filled[0]))
            if self.options.fill_down and not is_sum:
                row = self._filled_down(row, above)
            if is_sum or heading or all(row[place] in blanks for place in own if place < len(row)):
                self.report(
                    "ignored-line",
                    f"This row holds no result, and is ignored: {quoted(' '.join(filled))}.",
                    line,
                )
            else:
                yield Row(sheet, line, row)

    def _filled_down(self, row: list[str], above: dict[int, str]) -> list[str]:
        """`above` keeps the last value written in each column that is filled."""
        row = row + [""] * (len(self.sheet.header) - len(row))
        for name in ("date", "event", "round"):
            if (place := self.sheet.columns.get(name)) is not None:
                if row[place] not in ("", '"', "〃"):
                    above[place] = row[place]
                row[place] = above.get(place, "")
        return row

    def person(self, cell: str) -> str | None:
        if cells.is_number(cell) and not self._numbered_players():
            raise RecordError(f"{quoted(cell)} stands where a name should; the row may have slipped sideways")
        if re.fullmatch(r"#[A-Z/0]+[!?]?", cell):
            raise RecordError(f"a name is the spreadsheet error {cell}")
        if is_placeholder(cell):
            self.nobodies.add(cell)
            return None
        return self._spelling.get(fold(cell), tidy(cell)) or None

    @cached_property
    def _spelling(self) -> dict[str, str]:
        """The commonest way in which this sheet writes each name."""
        places = [place for name, place in self.sheet.columns.items() if name in _NAMING]
        written = Counter(row[place] for _, row in self.sheet.rows for place in places if place < len(row))
        spellings: Counter[str] = Counter()
        for cell, count in written.items():
            spellings.update(dict.fromkeys(map(tidy, {cell, *cells.names(cell)}), count))
        return commonest(spellings)

    def _numbered_players(self) -> bool:
        name = next(
            (name for name in ("north", "team1_player1", "team1", "player", "dealer") if self.sheet.has(name)),
            "",
        )
        values = self.sheet.values(self.sheet.columns[name])
        return sum(map(cells.is_number, values)) * 2 > len(values)

    def pair(self, cell: str) -> list[str]:
        names = cells.names(cell)
        if len(names) > 2:
            raise RecordError(f"{quoted(cell)} is a side of {len(names)}, and six-handed euchre is not modelled")
        if len(names) == 1 and is_placeholder(cell):
            return [cell, cell]
        if len(names) == 1 and not self.team_names:
            raise RecordError(
                f"{quoted(cell)} is not two names; write a pair as 'Ann & Cy', with 'Guest' for a stranger"
            )
        return [*names, "", ""][:2]

    def seated(self, row: Row) -> list[str]:
        """The four name cells in seat order; all blank if the sheet has no columns for them."""
        for columns in (SEAT_COLUMNS, TEAM_COLUMNS):
            if self.sheet.has(*columns):
                return [row[name] for name in columns]
        (north, south), (east, west) = self.pair(row["team1"]), self.pair(row["team2"])
        return [north, east, south, west]

    def about(self, row: Row, names: list[str]) -> Json:
        """The keys of a game that every layout writes the same way."""
        game: Json = {"players": [self.person(name) for name in names], "extra": {}}
        if not self.sheet.has(*SEAT_COLUMNS) or cells.plain(row["seating"]) == "teams":
            game["seating"] = "teams"
        game |= {name: label(row[name]) for name in ("event", "round", "table", "ended") if row[name]}
        if any(map(is_bye, names)):
            game["ended"] = "bye"
        self.undated += not row["date"]
        if row["date"]:
            game["played_at"] = self.date(row)
            if game["played_at"] is None:
                game["extra"]["date"] = row["date"]
        rules = (
            json_values.parse(row["rules"]) if row["rules"].startswith("{") else {"preset": cells.plain(row["rules"])}
        )
        rules = rules if row["rules"] else {}
        if row["target"]:
            rules["target"] = cells.number(row["target"], "a target")
        return game | {"rules": rules or None}

    def date(self, row: Row) -> str | None:
        time = re.sub(r"^\d{4}-\d\d-\d\d ", "", row["time"])  # A workbook's times come with a dummy date.
        text = f"{row['date'].removesuffix(' 00:00:00')} {time}".strip()
        if text not in self._dates:
            self._dates[text] = dates.to_iso(text, self.day_first) or dates.to_iso(row["date"], self.day_first)
            if self._dates[text] is None:
                message = (
                    f"{quoted(row['date'])} is not a whole date like 2026-03-04, so the games that have it are undated."
                )
                self.report("unclear-value", message, row.line)
        return self._dates[text]

    def game(self, written: Json, line: int) -> Game:
        return parse_game(
            written | {"extra": written["extra"] or None, "source": {"file": self.sheet.name, "line": line}}
        )


def label(cell: str) -> str:
    """A round or a table, without the `.0` that spreadsheets add to numbers."""
    return re.sub(r"^(\d+)\.0+$", r"\1", tidy(cell))


def side_named(cell: str, names: list[str]) -> int | None:
    """Which side a cell such as `Team 2`, `N/S` or `Ann & Cy` stands for."""
    given = {fold(name) for name in cells.names(cell)}
    for side in (0, 1):
        if given and given <= {fold(name) for name in names[side::2]}:
            return side
    guess = meaning(f"team {label(cell)}") or meaning(cell)
    return {"side1": 0, "side2": 1}.get(guess[0]) if guess and guess[1] != "result" else None
