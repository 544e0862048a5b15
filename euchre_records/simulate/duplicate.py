"""Duplicate deals between two bots: each deal is played twice, the bots changing sides, so the cards cancel out."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from euchre_records.engine.cards import show
from euchre_records.engine.errors import RecordError
from euchre_records.engine.rules import Rules
from euchre_records.engine.seats import SEAT_NAMES, SEATS, SIDE
from euchre_records.engine.state import HandState
from euchre_records.engine.view import View

Player = Callable[[View], str]
_NINETY_FIVE = 1.96


class Entrant(NamedTuple):
    name: str
    choose: Player


@dataclass(frozen=True)
class Match:
    """`difference` is the first bot's points less the second's, a hand, with its standard `error`. `low` and `high`
    are its 95% interval. `points` is what each scored a hand."""

    bots: tuple[str, str]
    deals: int
    hands: int
    points: tuple[float, float]
    difference: float
    error: float
    low: float
    high: float

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class BotFault(RecordError):
    """A bot raised an exception or chose what it may not. `fault` has the position, as plain data."""

    def __init__(self, message: str, fault: dict[str, Any]) -> None:
        super().__init__(message)
        self.fault = fault

    def __reduce__(self) -> tuple[Any, ...]:
        return BotFault, (str(self), self.fault)


class Played(NamedTuple):
    """One deal: each bot's points over both hands, and the two hands as games if they are to be kept."""

    points: tuple[int, int]
    games: list[dict[str, Any]]


def summed_up(names: tuple[str, str], points: Sequence[tuple[int, int]]) -> Match:
    differences = [(first - second) / 2 for first, second in points]
    difference, error = fmean(differences), stdev(differences) / sqrt(len(points))
    first, second = (round(fmean(each) / 2, 4) for each in zip(*points, strict=True))
    figures = (difference, error, difference - _NINETY_FIVE * error, difference + _NINETY_FIVE * error)
    return Match(names, len(points), 2 * len(points), (first, second), *(round(figure, 4) for figure in figures))


def play_deal(entrants: Sequence[Entrant], rules: Rules, seed: int, number: int, keep: bool) -> Played:
    """The deal depends only on the seed and its number, from 1, so the work can be shared out in any way."""
    points, games = [0, 0], []
    for table, north_south in (("a", 0), ("b", 1)):
        sides = entrants[north_south], entrants[1 - north_south]
        state = HandState.shuffled(rules, SEATS[number % 4], Random(f"{seed} {number}"))
        while state.points is None:
            state.apply(_choice(sides[SIDE[state.seat]], state, number))
        points[north_south] += state.points[0]
        points[1 - north_south] += state.points[1]
        if keep:
            games.append(_as_game(state, [sides[SIDE[seat]].name for seat in SEATS], f"match{seed}-{number}{table}"))
    return Played((points[0], points[1]), games)


def _as_game(state: HandState, agents: list[str], game_id: str) -> dict[str, Any]:
    """A game of one fixed hand, which a review judges in points, as the bots played it."""
    rules = state.rules.model_dump(exclude_defaults=True, exclude={"tie_break"}) | {"fixed_hands": 1}
    game = {"id": game_id, "players": [None] * len(SEATS), "agents": agents, "rules": rules, "hands": [state.record()]}
    return game if state.maker else game | {"ended": "time"}


def _choice(entrant: Entrant, state: HandState, number: int) -> str:
    view, legal = state.view(), state.legal_actions()
    try:
        action = entrant.choose(view)
    except (Exception, SystemExit) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        what = f"raised {type(error).__name__}: {error} ({place.filename}, line {place.lineno})"
        raise _fault(entrant, state, number, what, "".join(traceback.format_exception(error))) from error
    if not isinstance(action, str) or action not in legal:
        raise _fault(entrant, state, number, f"chose {action!r}, which is not legal", None)
    return action


def _fault(entrant: Entrant, state: HandState, number: int, what: str, trace: str | None) -> BotFault:
    view, legal = state.view(), state.legal_actions()
    tricks = [" ".join(show(card) for _, card in trick) for trick in (*view.tricks, view.trick) if trick]
    position = (
        f"{SEAT_NAMES[view.seat]} held {' '.join(map(show, view.hand))} in phase {view.phase!r}; "
        f"dealer {SEAT_NAMES[view.dealer or view.seat]}, upcard {show(view.upcard)}, "
        f"bids: {' '.join(view.bids) or 'none'}{' alone' * view.alone}, tricks: {', '.join(tricks) or 'none'}. "
        f"The legal actions were {', '.join(legal)}"
    )
    plain = {field.name: getattr(view, field.name) for field in fields(view)}
    plain["rules"] = view.rules.model_dump(exclude_defaults=True)
    fault = {"bot": entrant.name, "deal": number, "what": what, "view": plain, "legal_actions": legal}
    return BotFault(
        f"{entrant.name} {what}, in deal {number}. {position}.", fault | {"hand": state.record(), "traceback": trace}
    )
