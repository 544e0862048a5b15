"""The chance of winning from any score."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from euchre_records.engine.rules import Rules
from euchre_records.engine.seats import SIDE, left_of
from euchre_records.records.arrays import Array
from euchre_records.records.findings import RecordError
from euchre_records.referee.game import Replay, hand_line

# How often the dealer's side scores 1, 2 and a lone march, then the other side (Fred Benjamin's simulation).
USUAL_OUTCOMES = (0.45, 0.16, 0.05, 0.17, 0.12, 0.05)
_LONGEST = 250


def win_chance(
    score: Sequence[int],
    dealer: str,
    rules: str | Mapping[str, Any] | Rules | None = None,
    *,
    hands_played: int = 0,
    outcomes: Sequence[float] = USUAL_OUTCOMES,
) -> float:
    """The chance that North and South win from this score between equal sides. A tie counts as half.

    `hands_played` matters in games of fixed hands. `outcomes` is how often the dealer's side scores one, two
    and a lone march, and then the other side.

    >>> round(win_chance((9, 8), dealer="N"), 3)
    0.718
    """
    rules = Rules.of(rules)
    if len(outcomes) != 6 or min(outcomes) < 0 or abs(sum(outcomes) - 1) > 1e-6:
        raise RecordError("outcomes are six chances that add up to 1")
    side = SIDE[dealer]
    ours, theirs = score[side], score[1 - side]
    steps = tuple(zip((1, 2, max(rules.lone_march_points, 1)), outcomes[:3], outcomes[3:], strict=True))
    left = rules.fixed_hands - hands_played if rules.fixed_hands else rules.target - min(ours, theirs)
    if left > _LONGEST:
        raise RecordError(f"chances are worked out for at most {_LONGEST} points or hands to go")
    if rules.fixed_hands:
        chance = _after_hands(ours - theirs, max(left, 0), steps)
    elif max(ours, theirs) >= rules.target:
        chance = (1 + np.sign(ours - theirs)) / 2
    else:
        chance = _to_target(max(left, rules.target if rules.target <= _LONGEST else 0), steps)[rules.target - ours][
            rules.target - theirs
        ]
    return float(1 - chance if side else chance)


_Steps = tuple[tuple[int, float, float], ...]


@lru_cache(maxsize=32)
def _to_target(most: int, steps: _Steps) -> list[list[float]]:
    """The dealing side's chance, by the points that it needs and the points that the other side needs."""
    table = [[0.0] * (most + 1) for _ in range(most + 1)]
    for total in range(2, 2 * most + 1):
        for ours in range(max(1, total - most), min(most, total - 1) + 1):
            theirs = total - ours
            table[ours][theirs] = sum(
                we * (1 if points >= ours else 1 - table[theirs][ours - points])
                + they * (0 if points >= theirs else 1 - table[theirs - points][ours])
                for points, we, they in steps
            )
    return table


def _after_hands(lead: int, hands: int, steps: _Steps) -> float:
    reach = max(points for points, _, _ in steps)
    one_hand = np.zeros(2 * reach + 1)
    for points, we, they in steps:
        one_hand[reach + points] += we
        one_hand[reach - points] += they
    swings: Array = np.ones(1)
    for hand in range(hands):
        swings = np.convolve(swings, one_hand[::-1] if hand % 2 else one_hand)
    return float(swings @ (1 + np.sign(lead + np.arange(len(swings)) - reach * hands)) / 2)


def chances_through(replay: Replay) -> list[float | None]:
    """North and South's chance before each hand of a game and after the last; None where the score is unknown."""
    chances: list[float | None] = []
    played, dealer = 0, None
    for score, hand in zip(replay.running_scores, [*replay.hands, None], strict=True):
        dealer = hand.dealer if hand else dealer and left_of(dealer)
        try:
            either = (
                [win_chance(score, seat, replay.rules, hands_played=played) for seat in dealer or "NE"] if score else []
            )
        except RecordError:  # a game too long to work out
            either = []
        chances.append(sum(either) / len(either) if either else None)
        played += bool(hand and not hand_line(hand).thrown_in)
    return chances
