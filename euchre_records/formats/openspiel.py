"""OpenSpiel's euchre: serialized states, or a hand a line as action numbers. Each hand is a game of its own."""

import re
from collections.abc import Iterator
from typing import Any

from euchre_records.engine.bidding import defenders
from euchre_records.engine.seats import SEATS, left_of
from euchre_records.formats.files import File, too_long
from euchre_records.formats.options import ReadOptions
from euchre_records.records import limits
from euchre_records.records.canonical import unreadable_game
from euchre_records.records.findings import Finding, RecordError, quoted
from euchre_records.records.models import Game, parse_game

CARDS = [rank + suit for rank in "9TJQKA" for suit in "cdhs"]
_PASS, _ALONE, _NOT_ALONE = 24, 29, 30
_DEALT = 22  # the dealer, twenty cards and the upcard
_LONGEST = 200
_NUMBERS = re.compile(r"[\[(]?\s*\d{1,9}(?:[\s,;]++\d{1,9})*+[\s,;]*+[\])]?,?", re.ASCII)
_HEADINGS = re.compile(r"#.*|\[(Meta|Game|State)\]|Version: \d+|[\[\]]")
_GAME = re.compile(r"(\w+)\((.*)\)")


def _numbers(line: str) -> list[int] | None:
    return [int(number) for number in re.findall(r"\d+", line)] if _NUMBERS.fullmatch(line) else None


def recognises(head: str) -> bool:
    if re.search(r"(?<!\S)\[Game\]\s+\w+\(.*\s+\[State\]", head[:2000]):
        return True
    lines = [_numbers(line.strip()) for line in head[:20_000].splitlines()[:40] if line.strip()]
    if len(lines) >= _DEALT and all(numbers and len(numbers) == 1 for numbers in lines[:_DEALT]):
        lines = [[numbers[0] for numbers in lines[:_DEALT] if numbers]]
    return any(map(is_hand, lines))


def is_hand(actions: object) -> bool:
    if not isinstance(actions, list) or len(actions) < _DEALT or not all(type(action) is int for action in actions):
        return False
    return 0 <= actions[0] < 4 and all(0 <= action < len(CARDS) for action in actions[:_DEALT])


def read(file: File, options: ReadOptions) -> Iterator[tuple[Game, int] | Finding]:
    game: str | None = None
    column: list[int] = []  # a state written one action a line
    start = 0
    for number, line in _lines(file):
        numbers = _numbers(line or "")
        if numbers and len(numbers) == 1:
            start = start if column else number
            column += numbers[: _LONGEST + 1 - len(column)]
            continue
        if column:
            yield game_or_finding(column, start, options, game)
            column = []
        if line is None:
            yield unreadable_game(too_long(number), number)
        elif numbers:
            yield game_or_finding(numbers, number, options, game)
        elif _GAME.fullmatch(line):
            game = line
        elif line and not _HEADINGS.fullmatch(line):
            yield Finding("unreadable", f"{quoted(line)} is not a list of action numbers.", line=number)
    if column:
        yield game_or_finding(column, start, options, game)


def _lines(file: File) -> Iterator[tuple[int, str | None]]:
    for first, block in file.blocks(limits.MEGABYTE):
        if block is None:
            yield first, None
        else:
            yield from enumerate((line.decode(errors="replace").strip() for line in block.splitlines()), first)


def game_or_finding(
    actions: list[int], line: int, options: ReadOptions, game: str | None = None
) -> tuple[Game, int] | Finding:
    try:
        hand, asked_defenders = to_hand(actions)
        rules: dict[str, Any] = {"defend_alone": "always"} if asked_defenders else {}
        if game and not game.startswith("euchre("):
            raise RecordError(f"it is OpenSpiel's {quoted(game)}, not euchre")
        if game or not options.states("all_pass"):
            rules["all_pass"] = "redeal" if "stick_the_dealer=false" in (game or "").lower() else "dealer_names"
        return parse_game({"players": [None] * 4, "rules": rules or None, "hands": [hand]}), line
    except RecordError as error:
        return unreadable_game(error, line)


def to_hand(actions: list[int]) -> tuple[dict[str, Any], bool]:
    """The hand, and whether the defenders were asked about defending alone."""
    if not is_hand(actions) or len(actions) > _LONGEST:
        raise RecordError(
            f"a hand is a dealer (0 to 3), 21 cards (0 to 23) and then its actions; this has {len(actions)} numbers"
        )
    dealer, upcard = SEATS[actions[0]], CARDS[actions[21]]
    deal = {left_of(dealer, at): " ".join(CARDS[card] for card in actions[1 + at : 21 : 4]) for at in range(4)}
    hand: dict[str, Any] = {"dealer": dealer, "deal": {seat: deal[seat] for seat in SEATS}, "upcard": upcard}
    rest, bids = actions[_DEALT:], list[str]()
    while rest and _PASS <= rest[0] < _ALONE:
        bid = ("pass", "c", "d", "h", "s")[rest.pop(0) - _PASS]
        bids.append("order" if bid == upcard[1] and len(bids) < 4 else bid)
    if bids:
        hand["bids"] = " ".join(bids)
    if "order" in bids and rest and 0 <= rest[0] < len(CARDS):
        hand["discard"] = CARDS[rest.pop(0)]
    choices: list[bool] = []
    while rest and rest[0] in (_ALONE, _NOT_ALONE) and len(choices) < 3:
        choices.append(rest.pop(0) == _ALONE)
    if any(choices[:1]):
        hand["alone"] = True
    if any(choices[1:]):
        hand["lone_defender"] = defenders(dealer, left_of(dealer, len(bids)))[not choices[1]]
    if strays := [action for action in rest if not 0 <= action < len(CARDS)]:
        raise RecordError(f"action {strays[0]} comes where a card (0 to 23) is due")
    if rest and not choices and bids[-1:] != ["pass"]:
        raise RecordError("cards are played before the choice to go alone or not (29 or 30)")
    size = 4 - ("alone" in hand) - ("lone_defender" in hand)
    if rest:
        hand["tricks"] = [" ".join(CARDS[card] for card in rest[at : at + size]) for at in range(0, len(rest), size)]
    return hand, len(choices) > 1
