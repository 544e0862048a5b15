"""Transcripts of the euchre project in the University of Michigan's course EECS 280.

Each card names its player, and every bid, card, trick winner and total keeps its line.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from typing import Any

from euchre_records.engine.cards import HAND_SIZE, RANKS, UNKNOWN, winning_place
from euchre_records.engine.scoring import TO_MAKE, TRICKS
from euchre_records.engine.seats import SEATS, SIDE
from euchre_records.formats.files import LINE_END
from euchre_records.formats.options import ReadOptions
from euchre_records.records.canonical import unreadable_game
from euchre_records.records.findings import Finding, RecordError, Remark, listed, quoted
from euchre_records.records.models import Game, parse_game

_RANK_WORDS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)
_RANK = dict(zip(_RANK_WORDS, RANKS, strict=True)) | dict(zip(map(str, range(2, 11)), RANKS, strict=False))
_CARD = r"(?P<card>\w+ of \w+)"
_LINES = {
    kind: re.compile(f"(?:{pattern})[.!]?", re.IGNORECASE)
    for kind, pattern in {
        "header": r"(?:.* )?(?:no)?shuffle (?P<target>\d{1,6})(?P<names>(?: \S+ \S+){4})",
        "hand": r"hand (?P<number>\d{1,6}):?",
        "holds": rf"human player (?P<name>.+)'s hand: \[(?P<place>\d)\] {_CARD}",
        "known": r"human player .*|discard upcard.*|```\w*",
        "outcome": r"(?P<word>march|euchred)",
        "wins the hand": r"(?P<name>.+) and (?P<partner>.+) wins? the hand",
        "deals": r"(?P<name>.+) deals",
        "upcard": rf"{_CARD} turned up",
        "passes": r"(?P<name>.+) passes",
        "orders": r"(?P<name>.+) orders up (?P<suit>spades|hearts|diamonds|clubs)",
        "plays": rf"{_CARD} (?P<how>led|played) by (?P<name>.+?)",
        "takes": r"(?P<name>.+) takes the trick",
        "total": r"(?P<name>.+) and (?P<partner>.+) have (?P<points>-?\d{1,6}) points?",
        "win": r"(?P<name>.+) and (?P<partner>.+) win",
    }.items()
}
_RESULTS = {"march": "took all five tricks", "made": "took three or four tricks", "euchred": "were euchred"}
_RESULT_BY_POINTS = {(2, 0): "march", (1, 0): "made", (0, 2): "euchred"}
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
# A program that forgets the newline after its prompt prints the next event on the same line.
_PROMPT = re.compile(r"^human player [^:]*please[^:]*: (?=\S)", re.IGNORECASE)


@dataclass
class _Event:
    line: int
    kind: str
    parts: dict[str, str]


def _events(text: str) -> Iterator[_Event]:
    for number, raw in enumerate(LINE_END.split(text), 1):
        line = _PROMPT.sub("", " ".join(_COLOURS.sub("", raw[:300]).replace("’", "'").split()))
        if line:
            found = next(
                ((kind, match) for kind, pattern in _LINES.items() if (match := pattern.fullmatch(line))),
                None,
            )
            yield (_Event(number, found[0], found[1].groupdict()) if found else _Event(number, "other", {"text": line}))


def recognises(head: str) -> bool:
    head = head[:200_000].lower()
    return "turned up" in head and {"deals", "upcard"} <= {event.kind for event in _events(head)}


def _card(words: str) -> str:
    rank, _, suit = words.lower().split()
    return _RANK[rank] + suit[0] if rank in _RANK and suit in ("spades", "hearts", "diamonds", "clubs") else UNKNOWN


def read(text: str, options: ReadOptions) -> Iterator[tuple[Game, int] | Finding | Remark]:
    games: list[list[_Event]] = [[]]
    started = won = False
    for event in _events(text):
        restarts = event.kind == "header" or (event.kind == "hand" and event.parts["number"] == "0" and won)
        if restarts and started:
            games.append([])
            started = won = False
        started, won = started or event.kind == "deals", won or event.kind in ("win", "total")
        games[-1].append(event)
    for events in games:
        try:
            yield from _Transcript(events, options).read()
        except RecordError as error:
            yield unreadable_game(error, events[0].line if events else None)


def _players(events: list[_Event]) -> list[str]:
    """The four names in seat order: from the command line, or else from the order in which they act."""
    acts = [event.parts["name"] for event in events if event.kind in ("deals", "passes", "orders", "plays")]
    totals = [event.parts for event in events if event.kind == "total"]
    for event in events:
        if event.kind == "header" and set(acts[:1]) <= set(names := event.parts["names"].split()[::2]):
            if len(set(names)) < 4:
                raise RecordError("two players have the same name, so their cards cannot be told apart")
            return names
    names = [name for name, _ in Counter(acts).most_common(4)]
    if len(names) < 4:
        raise RecordError(f"it names only {len(names)} of the four players")
    north = totals[0]["name"] if totals and totals[0]["name"] in names else next(name for name in acts if name in names)
    follows = Counter(pairwise(acts))
    circles = [[north, *rest] for rest in permutations(name for name in names if name != north)]
    return max(circles, key=lambda circle: sum(follows[circle[at - 1], circle[at]] for at in range(4)))


@dataclass
class _Hand:
    line: int
    keys: dict[str, Any] = field(default_factory=dict)
    shown: dict[str, list[str]] = field(default_factory=dict)
    bids: dict[int, str] = field(default_factory=dict)
    tricks: list[dict[int, str]] = field(default_factory=list)
    winners: dict[int, str] = field(default_factory=dict)
    totals: dict[int, tuple[int, int]] = field(default_factory=dict)  # side: (points, line)
    trick_taken: bool = True
    won_by: tuple[int, int] | None = None  # the side that is said to win the hand, and the line
    outcomes: dict[str, int] = field(default_factory=dict)  # `march` or `euchred`: line
    has_stray_line: bool = False


class _Transcript:
    def __init__(self, events: list[_Event], options: ReadOptions) -> None:
        self.events, self.options = events, options
        self.players = _players(events)
        self.seat = dict(zip(self.players, SEATS, strict=True))
        self.hands: list[_Hand] = []

    def read(self) -> Iterator[tuple[Game, int] | Finding | Remark]:
        ignored = [event.line for event in self.events if not self._take(event)]
        hands: list[dict[str, Any]] = []
        totals = [(0, 0)]
        before: tuple[int, int] | None = (0, 0)
        for hand in self.hands:
            after = (hand.totals[0][0], hand.totals[1][0]) if len(hand.totals) == 2 else None
            hands.append(_written(hand, before, after))
            totals += [after] if after else []
            before = after
        won = any(event.kind == "win" for event in self.events)
        rules: dict[str, Any] = {"all_pass": "dealer_names"}
        if header := next((event for event in self.events if event.kind == "header"), None):
            rules["target"] = int(header.parts["target"])
        elif not self.options.states("target") and sum(max(total) >= 10 for total in totals) > 1:
            rules["target"] = max(map(max, totals)) + (not won)
            yield Remark(
                "The transcript names no target and plays on past 10, "
                f"so it is read as a game to {rules['target']}; --rule target=N settles it."
            )
        game = {
            "players": self.players,
            "rules": rules,
            "final_score": before if won else None,
            "hands": hands,
        }
        yield parse_game(game), self.events[0].line
        for number, (hand, written) in enumerate(zip(self.hands, hands, strict=True), 1):
            yield from self._check_ending(hand, number, written.get("points"))
        yield from self._check_winners(before)
        if ignored:
            first = next(event for event in self.events if event.line == ignored[0])
            example = f", such as {quoted(first.parts['text'])}" if "text" in first.parts else ""
            lines = f"line{'s' * (len(ignored) > 1)} {listed([str(line) for line in ignored])}"
            yield Finding(
                "ignored-line",
                f"Not understood as part of the game, and ignored: {lines}{example}.",
                line=ignored[0],
            )

    def _pair(self, side: int) -> str:
        return " and ".join(self.players[side::2])

    def _check_ending(self, hand: _Hand, number: int, points: tuple[int, int] | None) -> Iterator[Finding]:
        """A record has no place for the lines that announce a hand's result, so they are checked here."""
        if not hand.tricks and not hand.totals:
            where = "after" if "maker" in hand.keys else "during" if hand.bids else "before"
            message = f"Hand {number} stops {where} the bidding, and the transcript does not say why."
            yield Finding("incomplete", message, line=max(hand.bids, default=hand.line), hand=number)
        elif "maker" in hand.keys and (shown := _results_shown(hand, points)):
            # The referee reports a wrong trick winner or total, and what follows from one is no second fault.
            faults = [self._misstated(hand, result) for result in shown]
            if all(faults) and faults[0]:
                message, line = faults[0]
                yield Finding("wrong-result", message, line=line, hand=number)

    def _misstated(self, hand: _Hand, result: str) -> tuple[str, int] | None:
        """What is wrong with the hand's closing lines if this is its result, and on which line."""
        makers = SIDE[hand.keys["maker"]]
        winners = 1 - makers if result == "euchred" else makers
        truth = f"{self._pair(makers)} made trump and {_RESULTS[result]}"
        if hand.won_by and hand.won_by[0] != winners:
            return f"{truth}, but the transcript says that {self._pair(1 - winners)} win the hand.", hand.won_by[1]
        for word, line in hand.outcomes.items():
            if word != result:
                return f"{truth}, but the transcript says '{word}!'.", line
        if result != "made" and not hand.outcomes and hand.won_by and hand.totals and not hand.has_stray_line:
            return f"{truth}, but the transcript does not say '{result}!'.", hand.won_by[1]
        return None

    def _check_winners(self, score: tuple[int, int] | None) -> Iterator[Finding]:
        for event in self.events:
            if event.kind == "win" and score and event.parts["name"] in self.seat:
                side = SIDE[self.seat[event.parts["name"]]]
                if score[side] < score[1 - side]:
                    said = f"The transcript says that {self._pair(side)} win"
                    message = f"{said}, but they have {score[side]} points to {score[1 - side]}."
                    yield Finding("wrong-result", message, line=event.line)

    def _take(self, event: _Event) -> bool:
        """Add a line to the current hand. False if it has no place there."""
        kind, parts = event.kind, event.parts
        seat = self.seat.get(parts.get("name", ""))
        last = self.hands[-1] if self.hands else None
        if kind in ("header", "hand", "known", "win"):
            return True
        if kind == "other" or ("name" in parts and seat is None):
            if last and last.won_by and not last.totals:
                last.has_stray_line = True  # It may be a `march!` in other words.
            return False
        if kind == "deals" or (kind == "upcard" and last and last.bids):
            self.hands.append(_Hand(event.line, {"dealer": seat}))
        if not self.hands:
            return False
        hand = self.hands[-1]
        if kind == "upcard":
            hand.keys["upcard"] = _card(parts["card"])
        elif kind == "holds" and seat and "maker" not in hand.keys:
            shown = hand.shown.setdefault(seat, [])
            if int(parts["place"]) == len(shown):
                shown.append(_card(parts["card"]))
        elif kind == "passes":
            hand.bids[event.line] = "pass"
        elif kind == "orders":
            suit = parts["suit"][0].lower()
            ordered_up = len(hand.bids) < 4 and hand.keys.get("upcard", UNKNOWN)[1] in (suit, "?")
            hand.bids[event.line] = "order" if ordered_up else suit
            hand.keys |= {"maker": seat, "trump": suit}
        elif kind == "plays":
            again = not hand.trick_taken and any(play[0] == seat for play in hand.tricks[-1].values())
            if hand.trick_taken or (again and parts["how"].lower() == "led"):
                hand.tricks.append({})
            hand.tricks[-1][event.line], hand.trick_taken = f"{seat}:{_card(parts['card'])}", False
        elif kind == "takes" and seat:
            hand.trick_taken = True
            if len(hand.winners) == len(hand.tricks) - 1:
                hand.winners[event.line] = seat
        elif kind == "wins the hand" and seat:
            hand.won_by = SIDE[seat], event.line
        elif kind == "outcome":
            hand.outcomes[parts["word"].lower()] = event.line
        elif kind == "total" and seat:
            hand.totals[SEATS.index(seat) % 2] = int(parts["points"]), event.line
        return True


def _results_shown(hand: _Hand, points: tuple[int, int] | None) -> list[str]:
    """The hand's result by its cards, by its trick winners and by its points, as far as each tells."""
    makers = SIDE[hand.keys["maker"]]
    tricks = [[play.split(":") for play in trick.values()] for trick in hand.tricks]
    by_cards = [
        trick[winning_place([card for _, card in trick], hand.keys["trump"])][0]
        for trick in tricks
        if len(trick) == len(SEATS) and all(card != UNKNOWN for _, card in trick)
    ]
    results = []
    for winners in (by_cards, list(hand.winners.values())):
        if len(winners) == TRICKS:
            taken = sum(SIDE[seat] == makers for seat in winners)
            results.append("march" if taken == TRICKS else "made" if taken >= TO_MAKE else "euchred")
    if points and (by_points := _RESULT_BY_POINTS.get((points[makers], points[1 - makers]))):
        results.append(by_points)
    return results


def _written(hand: _Hand, before: tuple[int, int] | None, after: tuple[int, int] | None) -> dict[str, Any]:
    points = (after[0] - before[0], after[1] - before[1]) if before and after else None
    source = {
        "line": hand.line,
        "bids": list(hand.bids),
        "cards": [line for trick in hand.tricks for line in trick],
        "winners": list(hand.winners),
        "total": points and hand.totals[int(bool(points[1]) and not points[0])][1],
    }
    written = hand.keys | {
        "deal": {seat: " ".join(cards) for seat, cards in hand.shown.items() if len(cards) == HAND_SIZE},
        "bids": " ".join(hand.bids.values()),
        "tricks": [" ".join(trick.values()) for trick in hand.tricks],
        "winners": " ".join(hand.winners.values()),
        "points": points,
        "source": {key: value for key, value in source.items() if value},
    }
    return {key: value for key, value in written.items() if value}
