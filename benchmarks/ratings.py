"""Ratings and synergy on leagues whose true skills are known: `python -m benchmarks.ratings`.

Games are played to 10 a hand at a time, with skill tilting who wins each hand, so margins have the shape of
real ones and not the normal shape that the model assumes.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from euchre_records.records.arrays import Array
from euchre_records.stats.pairs import rate_pairs
from euchre_records.stats.ratings import Z, fit


class Season(NamedTuple):
    seated: Array
    margin: Array
    skill: Array


def _play(tilt: Array, rng: np.random.Generator) -> Array:
    score, dealer = np.zeros((2, len(tilt)), int), rng.choice([-1, 1], len(tilt))
    while (going := score.max(axis=0) < 10).any():
        ours = rng.random(len(tilt)) < 0.5 + 0.16 * dealer + tilt
        score += np.stack([ours, ~ours]) * going * rng.choice([1, 2, 4], len(tilt), p=[0.62, 0.28, 0.10])
        dealer = -dealer
    return np.asarray(score[0] - score[1])


@cache
def _tilt_per_point() -> float:
    return float(0.06 / _play(np.full(400_000, 0.06), np.random.default_rng(0)).mean())


def season(seed: int, players: int, games: int, spread: float, loyalty: float = 0, synergy: float = 0) -> Season:
    """`loyalty` is the share of games between regular pairs. Players 0 and 1 have the `synergy`. Winners come first."""
    rng = np.random.default_rng(seed)
    skill = rng.normal(0, spread, players)
    mixed = np.argsort(rng.random((games, players)), axis=1)[:, :4].T
    pairs = np.argsort(rng.random((games, players // 2)), axis=1)[:, :2].T
    seated = np.where(rng.random(games) < loyalty, np.concatenate([2 * pairs, 2 * pairs + 1]), mixed)
    sides = [
        skill[seated[side]] + skill[seated[side + 2]] + synergy * (seated[side] + seated[side + 2] == 1)
        for side in (0, 1)
    ]
    margin = _play((sides[0] - sides[1]) * _tilt_per_point(), rng)
    return Season(np.where(margin > 0, seated, seated[[1, 0, 3, 2]]), np.abs(margin), skill - skill.mean())


def coverage(seasons: list[Season]) -> float:
    fits = [(fit(each.seated, each.margin, len(each.skill)), each.skill) for each in seasons]
    return float(np.mean([np.abs(found.mean - skill) <= Z * np.sqrt(found.variance) for found, skill in fits]))


def flagged(each: Season) -> Array:
    """For each pair, starting with players 0 and 1, whether its interval leaves out zero."""
    synergy, spread = rate_pairs(each.seated, each.margin, fit(each.seated, each.margin, len(each.skill))).synergy
    return np.asarray(np.abs(synergy) > Z * spread)


def log_losses(each: Season) -> tuple[float, float]:
    """Ours and Elo's, predicting each game from the earlier ones.

    Elo averages a team, with K 40 for eight games and then 24.
    """
    players = len(each.skill)
    elo, played, losses = np.zeros(players), np.zeros(players), []
    for number, four in enumerate(each.seated.T):
        ours = fit(each.seated[:, :number], each.margin[:number], players).chance(four.tolist(), played)
        theirs = 1 / (1 + 10 ** ((elo[four[1::2]].mean() - elo[four[::2]].mean()) / 400))
        losses.append(-np.log([ours, theirs]))
        elo[four] += np.where(played[four] < 8, 40, 24) * (1 - theirs) * np.array([1, -1, 1, -1])
        played[four] += 1
    ours, theirs = np.mean(losses, axis=0)
    return ours, theirs


LEAGUES = {
    "12 players, 60 games": (12, 60, 0.9, 0),
    "16 players, 400 games": (16, 400, 0.9, 0),
    "The same, 85% with one partner": (16, 400, 0.9, 0.85),
    "The same, skills half as far apart": (16, 400, 0.45, 0),
    "40 players, 1,000 games": (40, 1000, 0.9, 0),
}


def main() -> None:
    print("| League | Intervals that cover | Pairs falsely flagged | Log-loss | Elo's |\n|---|---|---|---|---|")
    for name, shape in LEAGUES.items():
        seasons = [season(seed, *shape) for seed in range(200)]
        false_flags = np.concatenate([flagged(each) for each in seasons]).mean()
        ours, elo = np.mean([log_losses(each) for each in seasons[:30]], axis=0)
        print(f"| {name} | {coverage(seasons):.1%} | {false_flags:.2%} | {ours:.3f} | {elo:.3f} |")
    found = np.mean([flagged(season(seed, 12, 1200, 0.9, synergy=4))[0] for seed in range(200)])
    print(
        f"A coin's log-loss is {np.log(2):.3f}. "
        f"A synergy of 4 points over about 36 games together is found in {found:.0%} of leagues."
    )


if __name__ == "__main__":
    main()
