"""What a review says about a decision, a hand and a game."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from euchre_records.records.arrays import Array

# A mistake is a loss of more than this many standard errors, and of at least this many points.
_SURE, _MATTERS = 3.0, 0.05


@dataclass
class Decision:
    """One choice: `kind` is `bid`, `alone`, `discard` or `card`. `turn` is the bid that it goes with, from 0.

    On what the player knew: `values` has each option's expected points for the player's side, `points_lost`
    is the best less the chosen, and `error` is the standard error of that loss. These are estimates.
    In hindsight, for cards: `hindsight` has the side's tricks after each card, with every card face up.
    """

    kind: str
    seat: str
    choice: str
    player: str | None = None
    turn: int | None = None
    trick: int | None = None
    best: str | None = None
    points_lost: float | None = None
    error: float | None = None
    mistake: bool | None = None
    values: dict[str, float] | None = None
    hindsight: dict[str, int] | None = None
    hindsight_tricks_lost: int | None = None
    hindsight_points_lost: int | None = None
    note: str | None = None

    def _weigh(self, options: Mapping[str, Array]) -> "Decision":
        """`options` has each option's points in each of the same sampled deals."""
        means = {name: float(points.mean()) for name, points in options.items()}
        self.best = max(means, key=lambda name: (means[name], name == self.choice))
        losses = options[self.best] - options[self.choice]
        loss, error = float(losses.mean()), float(losses.std(ddof=1) / np.sqrt(len(losses)))
        self.points_lost, self.error = round(loss, 3), round(error, 3)
        self.mistake = loss > _SURE * error and loss >= _MATTERS
        self.values = {name: round(mean, 3) for name, mean in means.items()}
        return self


@dataclass
class HandReview:
    """`luck` is what the cards were worth to N-S above the average for their seats; E-W's is its negative."""

    hand: int
    par_tricks: int | None = None
    luck: float | None = None
    decisions: list[Decision] = field(default_factory=list)
    skipped: str | None = None
    notes: list[str] = field(default_factory=list)


@dataclass
class Review:
    id: str | None
    players: list[str | None]
    hands: list[HandReview]

    @property
    def luck(self) -> float | None:
        """N-S's luck over the hands that could be reviewed."""
        lucks = [hand.luck for hand in self.hands if hand.luck is not None]
        return round(sum(lucks), 3) if lucks else None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"luck": self.luck, "estimates": ESTIMATES}


ESTIMATES = (
    "Luck and points lost are estimates from sampled deals, bid by simple bots and played with every card "
    "face up. Hindsight and par are exact."
)
