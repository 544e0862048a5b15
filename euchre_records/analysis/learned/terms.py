"""The rules and the score as the network takes them: a position before the cards are dealt."""

from functools import lru_cache

import numpy as np

from euchre_records.analysis.learned.position import (
    BENNY,
    CALL,
    CARD_NAMES,
    DEALER,
    NO_CARD,
    NOBODY,
    PASSING,
    POSITION,
    SUIT_ORDER,
)
from euchre_records.analysis.stakes import Stakes
from euchre_records.engine import bidding
from euchre_records.engine.bidding import ALL_BIDS, ORDER, PASS
from euchre_records.engine.rules import Rules
from euchre_records.engine.seats import SEAT_NUMBER, SEATS
from euchre_records.records.arrays import Array

# About how often each outcome comes, to put any stakes on the scale of points.
_USUAL = np.array([0, *(0.06, 0.22, 0.05, 0.01, 0.11, 0.05) * 2])
_PLAIN_POINTS = np.array([0, -2, 1, 2, -2, 1, 4, 2, -1, -2, 2, -1, -4])
_OTHER_SIDE = [0, *range(7, 13), *range(1, 7)]


def undealt(rules: Rules, stakes: Stakes, benny_up: bool) -> Array:
    """An array of one position. `stakes` are for the side that is not dealing."""
    position = _under(rules, benny_up).copy()
    scaled = _as_points(stakes.worth)
    position["stakes"] = scaled
    position["pressure"] = [_pressure(scaled), _pressure(-scaled[_OTHER_SIDE])]
    return position


def _as_points(worth: Array) -> Array:
    centred = worth - (worth[2] + worth[8]) / 2
    spread = np.sqrt(_USUAL @ centred**2 / (_USUAL @ _PLAIN_POINTS**2))
    return np.asarray(centred / spread if spread > 1e-12 else _PLAIN_POINTS)


def _pressure(scaled: Array) -> Array:
    extra = scaled - _PLAIN_POINTS
    return np.array([*extra[[0, 2, 3, 6, 9, 12]], extra[4] - extra[1], extra[10] - extra[7]]).round(4) / 2


@lru_cache(maxsize=256)
def _under(rules: Rules, benny_up: bool) -> Array:
    position = np.zeros(1, POSITION)
    position["maker"], position["discard"] = NOBODY, NO_CARD
    position["seat"] = DEALER if benny_up else 0
    position["open_bids"] = [_open_bids(rules, CARD_NAMES[BENNY if benny_up else 0], turn) for turn in range(ALL_BIDS)]
    position["leaders"] = [[_leader(rules, maker, alone) for alone in (False, True)] for maker in SEATS]
    position["house"] = (
        {"dealer_names": 0, "dealer_picks_up": 2}.get(rules.all_pass, 1),
        rules.canadian_loner,
        rules.loner_lead == "left_of_loner",
        rules.bennies,
    )
    return position


def _open_bids(rules: Rules, upcard: str, turn: int) -> int:
    ways = (True,) if bidding.must_go_alone(rules, turn) else (False, True)
    actions = {
        PASSING if bid == PASS else CALL + 2 * (0 if bid == ORDER else SUIT_ORDER.index(bid)) + alone
        for bid in bidding.allowed_bids(rules, upcard, turn)
        for alone in ways
    }
    return sum(1 << action for action in actions)


def _leader(rules: Rules, maker: str, alone: bool) -> int:
    out = bidding.sitting_out(maker, alone, None)
    return SEAT_NUMBER[bidding.first_leader(rules, SEATS[DEALER], maker if alone else None, out)]
