"""Sheets with a card for each player in each round. A table's four cards are joined and cross-checked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from euchre_records.engine.seats import SEATS
from euchre_records.formats.sheets import cells
from euchre_records.formats.sheets.rows import Json, Reading, Row, label
from euchre_records.records.findings import RecordError, listed, quoted
from euchre_records.records.models import Game
from euchre_records.records.names import fold, is_bye, is_placeholder, look_alike, tidy

_MARKS = {
    **dict.fromkeys(("v", "✓", "✔", "√", "call", "called", "yes"), "call"),
    **dict.fromkeys(("x", "✗", "✘", "×", "alone", "loner"), "alone"),
    **dict.fromkeys(("", "-", "no"), "none"),
}


@dataclass
class _Card:
    row: Row
    names: list[str]  # the owner, the partner, and the opponents if the sheet has them
    points: list[int | None]
    marks: list[str]
    total: int | None

    @property
    def owner(self) -> str:
        return self.names[0]

    @property
    def people(self) -> set[str]:
        return {fold(name) for name in self.names if name and not is_placeholder(name)}


def read(reading: Reading) -> Iterator[Game]:
    numbers = [int(name[4:]) for name in reading.sheet.columns if re.fullmatch(r"hand\d+", name)]
    rounds: defaultdict[tuple[str | None, ...], list[_Card]] = defaultdict(list)
    for row in reading.rows():
        try:
            card = _card(reading, row, max(numbers, default=0))
        except RecordError as error:
            reading.unreadable(row, error)
            continue
        if not is_placeholder(card.owner) or card.people:
            day = row["date"] and (reading.date(row) or row["date"])[:10]
            rounds[day, *(cells.plain(label(row[name])) for name in ("event", "round", "game", "table"))].append(card)
    _check_marks(reading, [card for cards in rounds.values() for card in cards])
    tables = sorted(
        (table for cards in rounds.values() for table in _tables(cards)), key=lambda table: table[0].row.line
    )
    fixed = _fixed_hands(reading, tables)
    for table in tables:
        try:
            yield _Table(reading, table).game(fixed)
        except RecordError as error:
            reading.unreadable(table[0].row, error)


def _card(reading: Reading, row: Row, hands: int) -> _Card:
    row.check_shape()
    if not row["player"]:
        raise RecordError("it does not say whose card it is")
    opponents = reading.pair(row["opponents"]) if row["opponents"] else [row["opponent1"], row["opponent2"]]
    names = [tidy(name) for name in (row["player"], row["partner"], *opponents)]
    for name in names:
        reading.person(name)
    points, marks = [], []
    for number in range(1, hands + 1):
        cell, mark = row[f"hand{number}"].rstrip("-"), row[f"mark{number}"]
        if not cells.is_number(cell) and (both := re.fullmatch(r"(-?\d) ?(\D{1,2})", cell)):
            cell, mark = both.groups()
        points.append(cells.number(cell, f"a score for hand {number}") if cell else None)
        marks.append(cells.plain(mark))
    return _Card(row, names, points, marks, cells.number(row["total"], "a total") if row["total"] else None)


def _check_marks(reading: Reading, cards: list[_Card]) -> None:
    """Turn each mark into its meaning. One that we do not know leaves the maker unknown."""
    given = {cells.plain(mark): meaning for mark, meaning in reading.options.marks.items()}
    meanings = _MARKS | given
    used = Counter(mark for card in cards for mark in card.marks)
    if used["x"] > 8 and "x" not in given and not any(meanings.get(mark) == "call" for mark in used):
        del meanings["x"]  # Where it is the only mark, x may just as well mean a call.
    for card in cards:
        for mark in card.marks:
            if mark not in meanings:
                meanings[mark] = "unknown"
                message = f"The mark {quoted(mark)} is unclear, so who called is unknown in the hands that have it."
                reading.report(
                    "unclear-value",
                    f"{message} Settle it with --mark {mark[:20]}=call, =alone or =none.",
                    card.row.line,
                )
        card.marks = [meanings[mark] for mark in card.marks]


def _tables(cards: list[_Card]) -> list[list[_Card]]:
    """Cards belong together when they name the same people, allowing for a slip in a name or two."""
    if cards[0].row["table"] and len(cards) <= 4:
        return [cards]
    tables: list[list[_Card]] = []
    naming: defaultdict[str, list[int]] = defaultdict(list)
    for card in cards:
        near = {at for name in card.people for at in naming[name][-20:]}
        fit, at = max(((_fit(card, tables[at]), -at) for at in near), default=(0, 0))
        if not fit:
            at = -len(tables)
            tables.append([])
        tables[-at].append(card)
        for name in card.people:
            naming[name].append(-at)
    return [table for table in tables if any(not is_placeholder(card.owner) for card in table)]


def _fit(card: _Card, table: list[_Card]) -> int:
    guest = is_placeholder(card.owner)
    if len(table) == 4 or (not guest and any(fold(other.owner) == fold(card.owner) for other in table)):
        return 0
    named = set.union(*(other.people for other in table))
    shared = sum(name in named or any(look_alike(name, other) for other in named) for name in card.people)
    # With no rounds to go by, the same people meet again in other pairings, which are other games.
    if not card.row["round"] and not any(_same_pairs(card, other) for other in table):
        return 0
    return shared if shared >= min(3, len(card.people), len(named)) else 0


def _same_pairs(card: _Card, other: _Card) -> bool:
    mine, theirs = ([{*map(fold, each.names[at : at + 2])} for at in (0, 2)] for each in (card, other))
    return any(pair in theirs for pair in mine)


def _fixed_hands(reading: Reading, tables: list[list[_Card]]) -> int | None:
    """The number of hands in a game, if games fill the card whatever the score."""
    if reading.options.states("target", "fixed_hands") or reading.sheet.has("target"):
        return None
    lengths = Counter(_hands_played(table) for table in tables if not _is_bye(table))
    hands, games = lengths.most_common(1)[0] if lengths else (0, 0)
    totals = [[sum(filter(None, card.points)) for card in table] for table in tables if not _is_bye(table)]
    to_ten = all(min(total) < 10 <= max(total) < 14 for total in totals)
    if not hands or games * 2 <= len(totals) or (to_ten and hands < len(tables[0][0].points)):
        return None
    reading.sheet.assumed.append(
        f"Games are taken to be {hands} hands long; --rule target=N or --rule fixed_hands=N overrides that"
    )
    return hands


def _hands_played(table: list[_Card]) -> int:
    return max((at for card in table for at, points in enumerate(card.points, 1) if points is not None), default=0)


def _is_bye(table: list[_Card]) -> bool:
    return any(is_bye(name) for card in table for name in card.names)


class _Table:
    def __init__(self, reading: Reading, cards: list[_Card]) -> None:
        self.reading, self.first = reading, cards[0]
        self.disputes: list[Json] = []
        self.cards = self._seat(cards)
        self.names = [self._name(seat) for seat in range(4)]

    @staticmethod
    def _seat(cards: list[_Card]) -> dict[int, _Card]:
        """Seat the cards so that they agree best about partners and opponents. The first card is North's."""

        def agreement(seats: tuple[int, ...]) -> int:
            votes = 0
            for (one, at), (other, place) in permutations(zip(cards, (0, *seats), strict=True), 2):
                said = one.names[1:2] if at % 2 == place % 2 else one.names[2:]
                votes += 2 * any(fold(name) == fold(other.owner) or look_alike(name, other.owner) for name in said)
                votes += at == 0 and fold(one.names[(0, 2, 1, 3)[place]]) == fold(other.owner)
            return votes

        return dict(zip((0, *max(permutations((1, 2, 3), len(cards) - 1), key=agreement)), cards, strict=True))

    def _name(self, seat: int) -> str:
        """A seat's owner, or for a seat with no card, whoever the other cards say sat there."""
        if seat in self.cards:
            return self.cards[seat].owner
        if partner := self.cards.get(seat ^ 2):
            return partner.names[1]
        return self.first.names[2 + seat // 2]

    def _dispute(self, text: str, card: _Card, hand: int | None = None) -> None:
        self.disputes.append({"text": text, "line": card.row.line, "hand": hand, "player": card.owner})

    def _check_names(self) -> None:
        for seat, card in self.cards.items():
            sides = (
                ("partner", card.names[1:2], [self.names[seat ^ 2]]),
                ("opponent", card.names[2:], self.names[1 - seat % 2 :: 2]),
            )
            for role, said, there in sides:
                for name in said:
                    if not name or is_placeholder(name) or fold(name) in map(fold, there):
                        continue
                    if alike := next((other for other in there if look_alike(name, other)), None):
                        if all(finding.player != name for finding in self.reading.findings):
                            message = (
                                f"{card.owner}'s card has {name} where the game has {alike}. "
                                "They are likely one person."
                            )
                            self.reading.report("similar-names", message, card.row.line, player=name)
                    else:
                        whose = f"{name} as their own {role}" if fold(name) == fold(card.owner) else f"{name} as {role}"
                        self._dispute(
                            f"{card.owner}'s card lists {whose}, "
                            f"but the other cards have {listed([*filter(None, there)])}.",
                            card,
                        )

    def _side(self, side: int) -> list[_Card]:
        cards = [card for seat, card in self.cards.items() if seat % 2 == side]
        return [card for card in cards if not is_placeholder(card.owner)] or cards

    def _points(self, side: int, hands: int) -> list[int | None]:
        cards = [card for card in self._side(side) if any(points is not None for points in card.points)]
        if not cards:
            return [None] * hands
        one, other = ([points or 0 for points in card.points[:hands]] for card in (cards[0], cards[-1]))
        if differing := [at for at in range(hands) if one[at] != other[at]]:
            details = listed([f"{at + 1} ({one[at]} and {other[at]})" for at in differing], limit=12)
            message = (
                f"The cards of partners {cards[0].owner} and {cards[1].owner} differ on "
                f"hand{'s' * (len(differing) > 1)} {details}."
            )
            self._dispute(f"{message} Those points count as unknown.", cards[0], differing[0] + 1)
        return [mine if mine == theirs else None for mine, theirs in zip(one, other, strict=True)]

    def _total(self, side: int) -> int | None:
        cards = self._side(side)
        written = [card.total for card in cards if card.total is not None]
        added = [sum(filter(None, card.points)) for card in cards if any(points is not None for points in card.points)]
        against = [cells.number(card.row["score2"]) for card in self._side(1 - side) if card.row["score2"]]
        totals = list(dict.fromkeys((written or added) + against))
        if len(totals) > 1 and (written or against):
            who = listed([name for name in self.names[side::2] if name])
            self._dispute(
                f"The cards give {who} different totals: {listed([*map(str, totals)])}.",
                (cards or [self.first])[0],
            )
        if not totals and not cards and not _is_bye([self.first]):
            self._dispute(
                f"There is no card from {listed([name or 'an opponent' for name in self.names[side::2]])}, "
                "so their score is unknown.",
                self.first,
            )
        return totals[0] if len(totals) == 1 else None

    def _hand(self, at: int, points: tuple[int | None, int | None]) -> Json:
        hand: Json = {}
        if points[0] and points[1]:
            self._dispute(f"Both sides claim points for hand {at + 1}, so they count as unknown.", self.first, at + 1)
        elif None not in points:
            hand["points"] = points
        callers = {seat: card for seat, card in self.cards.items() if card.marks[at] != "none"}
        # Where the points are in dispute, the marks are part of the same slip.
        if len(callers) > 1 and "points" in hand and all(card.marks[at] != "unknown" for card in callers.values()):
            who = listed([card.owner for card in callers.values()])
            self._dispute(
                f"{who} each mark hand {at + 1} as their call, so the maker counts as unknown.",
                next(iter(callers.values())),
                at + 1,
            )
        elif len(callers) == 1:
            ((seat, card),) = callers.items()
            if card.marks[at] != "unknown":
                hand |= {"maker": SEATS[seat], "alone": card.marks[at] == "alone" or None}
        return hand

    def game(self, fixed_hands: int | None) -> Game:
        cards = list(self.cards.values())
        self._check_names()
        game = self.reading.about(self.first.row, self.names)
        if extra := {card.owner: others for card in cards if (others := card.row.others("game"))}:
            game["extra"]["cards"] = extra
        totals = [self._total(0), self._total(1)]
        if _is_bye(cards):
            game["ended"] = "bye"
            totals = [
                total or 0 if all(map(is_placeholder, self.names[side::2])) else total
                for side, total in enumerate(totals)
            ]
        elif hands := _hands_played(cards):
            by_hand = zip(self._points(0, hands), self._points(1, hands), strict=True)
            game["hands"] = [self._hand(at, points) for at, points in enumerate(by_hand)]
        if fixed_hands:
            game["rules"] = (game["rules"] or {}) | {"fixed_hands": fixed_hands}
        game |= {"final_score": None if None in totals else totals, "disputes": self.disputes or None}
        return self.reading.game(game, self.first.row.line)
