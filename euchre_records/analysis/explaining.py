"""Why one option beats another, in a sentence with figures from the play-outs.

The gap between two options is a sum over cuts between better and worse outcomes: how much more often one option gets
above the cut, times what that step is worth. The sentence gives the cut that counts most each way.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from euchre_records.analysis.stakes import NAMED, Stakes
from euchre_records.records.arrays import Array

_HAPPENS = {
    "lone march": "brings a lone march",
    "march": "takes all five tricks",
    "euchre": "euchres them",
    "point": "makes a point",
    "passed out": "ends in a redeal",
    "their point": "gives up a point",
    "euchred": "is euchred",
    "their march": "lets them take all five",
    "their lone march": "lets a loner sweep",
}
_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2))
_WORTH_SAYING = 0.005  # the least difference in how often something happens
_A_REAL_CONCESSION = 0.25  # of the weight of the reason

Described = tuple[str, Array]  # an option in words, and the share of each outcome


class _Cut(NamedTuple):
    """`weight` is how much it counts for the better option, and is negative if it counts against it."""

    weight: float
    option: str  # the one that is said to do something more often
    clause: str
    decides: str  # what that does to the game, if anything


def how_often(share: float) -> str:
    """
    >>> how_often(0.14), how_often(0.62), how_often(0.93)
    ('one time in seven', 'six times in ten', 'nearly always')
    """
    if share >= 0.85:
        return "every time" if share >= 0.995 else "nearly always"
    if 0.45 <= share < 0.55:
        return "half the time"
    if share > 0.37:
        return f"{_NUMBERS[round(share * 10)]} times in ten"
    times = round(1 / share)
    return f"one time in {_NUMBERS.get(times) or (times if times < 20 else round(times, -1))}"


def explain(best: Described, other: Described, stakes: Stakes, is_close: bool) -> str:
    cuts = sorted(_cuts(best, other, stakes))
    if not cuts or cuts[-1].weight <= 0:
        return f"It makes next to no difference: {best[0]} and {other[0]} come to the same."
    concession, reason = cuts[0], cuts[-1]
    sentence = f"{reason.option} {reason.clause}"
    if -concession.weight >= _A_REAL_CONCESSION * reason.weight:
        subject = "it" if reason.option == concession.option else reason.option
        sentence = f"{concession.option} {concession.clause}, but {subject} {reason.clause}"
    sentence += reason.decides
    return f"It is close: {sentence}." if is_close else f"{sentence[0].upper()}{sentence[1:]}."


def _cuts(best: Described, other: Described, stakes: Stakes) -> Iterator[_Cut]:
    both = best[1] + other[1]
    for low, high in pairwise(np.unique(stakes.points[both > 0])):
        above = stakes.points >= high
        gain = float((best[1] - other[1])[above].sum())
        if abs(gain) < _WORTH_SAYING:
            continue
        step = stakes.worth[stakes.points == high].mean() - stakes.worth[stakes.points == low].mean()
        # Players speak of the extreme: the march and not the mere point, the euchre and not the escape from it.
        is_good = bool(low >= 0 or (high > 0 and both[above].sum() <= 1))
        tail = above if is_good else ~above
        more, less = (best, other) if (gain > 0) == is_good else (other, best)
        clause = _clause(more[1] * tail, less[1] * tail, round(high if is_good else low))
        yield _Cut(gain * step, more[0], clause, _decides(stakes, tail & (more[1] > 0)))


def _clause(more: Array, less: Array, points: int) -> str:
    """Of two options' shares of the outcomes that are at least as good, or as bad, as these points."""
    often, otherwise = float(more.sum()), float(less.sum())
    name = max(NAMED, key=lambda name: more[NAMED[name]].sum())
    happens, like = _HAPPENS[name], ""
    if more[NAMED[name]].sum() < often - _WORTH_SAYING:
        happens = f"{'scores' if points > 0 else 'gives up'} {abs(points)} points or more"
        happens = {1: "wins the hand", -1: "loses the hand"}.get(points, happens)
    elif less[NAMED[name]].sum() < otherwise - _WORTH_SAYING:
        like = f" for anything as {'good' if points > 0 else 'bad'}"
    digits = 1 if often - otherwise < 0.02 else 0
    return f"{happens} {how_often(often)} ({often:.{digits}%} against {otherwise:.{digits}%}{like})"


def _decides(stakes: Stakes, outcomes: Array) -> str:
    chances = set() if stakes.chances is None else set(stakes.chances[outcomes])
    return ", and that wins the game" if chances == {1} else ", and that loses the game" if chances == {0} else ""
