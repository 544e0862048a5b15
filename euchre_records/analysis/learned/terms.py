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
from euchre_records.analysis.rollout import opening_leaders
from euchre_records.analysis.stakes import MADE, MARCHED, OTHER_SIDE, PASSED_OUT, PLAIN_POINTS, outcome_of, stakes_at
from euchre_records.engine import bidding
from euchre_records.engine.bidding import ALL_BIDS, ORDER, PASS
from euchre_records.engine.rules import Rules
from euchre_records.engine.scoring import Score
from euchre_records.engine.seats import SEATS
from euchre_records.records.arrays import Array

_ALL_PASS = {"dealer_names": 0, "redeal": 1, "same_dealer": 1, "dealer_picks_up": 2}
# These rules are inputs, or reach the network through the stakes, or do not bear on the play.
_ANY_VALUE = {
    "target", "fixed_hands", "win_by", "tie_break", "canadian_loner", "loner_lead",
    "lone_defence_points", "renege_points", "lone_renege_points", "renege_penalty",
}  # fmt: skip
_TRAINED_ON = {"all_pass": _ALL_PASS, "bennies": (0, 1), "lone_march_points": (4, 5), "lone_euchre_points": (2, 4)}


@lru_cache(maxsize=256)
def is_covered(rules: Rules) -> bool:
    """Whether the network has learned these rules. A rule that is not named above must be as standard."""
    return all(
        name in _ANY_VALUE or getattr(rules, name) in _TRAINED_ON.get(name, (field.default,))
        for name, field in Rules.model_fields.items()
    )


def undealt(rules: Rules, score: Score | None, benny_up: bool) -> Array:
    """An array of one position. `score` has the dealer's side second."""
    position, stakes = _under(rules, benny_up).copy(), stakes_at(rules, score, SEATS[DEALER])
    position["stakes"] = stakes.worth
    position["pressure"] = [_pressure(stakes.worth), _pressure(-stakes.worth[OTHER_SIDE])]
    return position


def _pressure(worth: Array) -> Array:
    """How the stakes differ from plain points. Outcomes that always score alike, such as a euchre and the other
    side's march, share an input."""
    extra = worth - PLAIN_POINTS
    ours, our_loner, theirs, their_loner = (outcome_of(side, alone, 0) for side in (0, 1) for alone in (0, 1))
    shown = [PASSED_OUT, ours + MADE, ours + MARCHED, our_loner + MARCHED, theirs + MARCHED, their_loner + MARCHED]
    lone_euchres = extra[[our_loner, their_loner]] - extra[[ours, theirs]]
    return np.asarray(np.round([*extra[shown], *lone_euchres], 4) / 2)


@lru_cache(maxsize=256)
def _under(rules: Rules, benny_up: bool) -> Array:
    position = np.zeros(1, POSITION)
    position["maker"], position["discard"] = NOBODY, NO_CARD
    position["seat"] = DEALER if benny_up else 0
    position["open_bids"] = [_open_bids(rules, CARD_NAMES[BENNY if benny_up else 0], turn) for turn in range(ALL_BIDS)]
    position["leaders"] = opening_leaders(rules, SEATS[DEALER])
    position["house"] = (
        _ALL_PASS[rules.all_pass],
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
