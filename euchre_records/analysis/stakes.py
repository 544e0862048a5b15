"""What each way for a hand to end is worth: in points, and in the chance of winning the game."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from euchre_records.engine.rules import Rules
from euchre_records.engine.scoring import NO_POINTS, TO_MAKE, TRICKS, Score, add, hand_points
from euchre_records.records.arrays import Array
from euchre_records.stats.chances import win_chance


class Stakes(NamedTuple):
    """By outcome, for the side that is not dealing."""

    points: Array
    chances: Array | None

    @property
    def worth(self) -> Array:
        return self.points if self.chances is None else self.chances


@lru_cache(maxsize=4096)
def stakes_at(rules: Rules, score: Score | None) -> Stakes:
    scored = [NO_POINTS] + [
        hand_points(rules, maker, tricks, alone, False)
        for maker in "NE"
        for alone in (False, True)
        for tricks in (0, TO_MAKE, TRICKS)
    ]
    chances = score and np.array([win_chance(add(score, points), "N", rules) for points in scored])
    return Stakes(np.array(scored) @ [1.0, -1.0], chances)
