"""Ratings, pair strengths and synergy on leagues whose true skills are known: `python -m benchmarks.ratings`.

Games are played to 10 a hand at a time, with skill tilting who wins each hand, so margins have the shape of
real ones and not the normal shape that the model assumes.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from euchre_records.records.arrays import Array
from euchre_records.stats.pairs import Pairs, always_together, rate_pairs
from euchre_records.stats.ratings import UNSCORED_MARGIN, Ratings, Z, fit, games_so_far


class Season(NamedTuple):
    """Winners come first. `skill` is each player's in their latest game, above the average player's."""

    seated: Array
    margin: Array
    skill: Array
    night: Array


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


def _played_out(rng: np.random.Generator, seated: Array, edge: Array, skill: Array, night: Array) -> Season:
    margin = _play(edge * _tilt_per_point(), rng)
    return Season(np.where(margin > 0, seated, seated[[1, 0, 3, 2]]), np.abs(margin), skill - skill.mean(), night)


def season(seed: int, players: int, games: int, spread: float, loyalty: float = 0, synergy: float = 0) -> Season:
    """`loyalty` is the share of games between regular pairs. Players 0 and 1 have the `synergy`."""
    rng = np.random.default_rng(seed)
    skill = rng.normal(0, spread, players)
    mixed = np.argsort(rng.random((games, players)), axis=1)[:, :4].T
    pairs = np.argsort(rng.random((games, players // 2)), axis=1)[:, :2].T
    seated = np.where(rng.random(games) < loyalty, np.concatenate([2 * pairs, 2 * pairs + 1]), mixed)
    sides = [
        skill[seated[side]] + skill[seated[side + 2]] + synergy * (seated[side] + seated[side + 2] == 1)
        for side in (0, 1)
    ]
    return _played_out(rng, seated, sides[0] - sides[1], skill, np.arange(games))


def open_club(seed: int, learning: float = 0, visitors: float = 0) -> Season:
    """Forty nights of three rounds for twelve: regulars, and visitors who come back one time in three.

    Skill grows by `learning` with the logarithm of games played, and a visitor's is lower by `visitors`.
    """
    rng, tables = np.random.default_rng(seed), list[Array]()
    regulars, returning, is_visitor = list(range(10)), list[int](), [False] * 10
    for _ in range(40):
        present = [*rng.permutation(regulars)[:8], *returning]
        while len(present) < 12:
            present.append(len(is_visitor))
            is_visitor.append(bool(rng.random() < 0.9))
            if not is_visitor[-1]:  # A new regular takes an old one's place.
                regulars[rng.integers(10)] = present[-1]
        returning = [player for player in present if is_visitor[player] and rng.random() < 1 / 3]
        tables += [rng.permutation(present).reshape(3, 4) for _ in range(3)]
    seated, night = np.concatenate(tables).T, np.repeat(np.arange(40), 9)
    own = rng.normal(0, 0.9, len(is_visitor)) - visitors * np.array(is_visitor)
    on_the_day = own[seated] + learning * np.log1p(games_so_far(seated, night))
    latest = np.full(len(own), np.nan)
    np.fmax.at(latest, seated, on_the_day)
    came = ~np.isnan(latest)
    edge = np.array([1, -1, 1, -1]) @ on_the_day
    return _played_out(rng, (np.cumsum(came) - 1)[seated], edge, latest[came], night)


def without_scores(each: Season) -> Season:
    return each._replace(margin=np.full(len(each.margin), UNSCORED_MARGIN))


def rated(each: Season) -> Ratings:
    return fit(each.seated, each.margin, len(each.skill), games_so_far(each.seated, each.night))


def coverage(seasons: list[Season]) -> float:
    fits = [(rated(each), each.skill) for each in seasons]
    return float(np.mean([np.mean(np.abs(found.mean - skill) <= Z * np.sqrt(found.variance)) for found, skill in fits]))


def pairs_of(each: Season) -> Pairs:
    return rate_pairs(each.seated, each.margin, rated(each))


def flagged(each: Season) -> Array:
    """For each pair, starting with players 0 and 1, whether it is called better or worse together."""
    first, second, games, (synergy, spread), _ = pairs_of(each)
    return np.asarray((np.abs(synergy) > Z * spread) & ~always_together(each.seated, first, second, games))


def pair_coverage(seasons: list[Season]) -> float:
    def covered(each: Season) -> float:
        pairs = pairs_of(each)
        missed_by = np.abs(pairs.strength.mean - each.skill[pairs.first] - each.skill[pairs.second])
        return float(np.mean(missed_by <= Z * pairs.strength.spread))

    return float(np.mean([covered(each) for each in seasons]))


def log_loss(each: Season, experience: bool = True) -> float:
    """Predicting each night's games from the earlier nights'."""
    so_far, losses = games_so_far(each.seated, each.night) * experience, list[float]()
    for night in np.unique(each.night):
        earlier = each.night < night
        ratings = fit(each.seated[:, earlier], each.margin[earlier], len(each.skill), so_far[:, earlier])
        tonight = np.flatnonzero(each.night == night)
        losses += [-np.log(ratings.chance(each.seated[:, game], so_far[:, game])) for game in tonight]
    return float(np.mean(losses))


def elos_log_loss(each: Season) -> float:
    """Elo averages a team, with K 40 for eight games and then 24. It learns after every game."""
    elo, played, losses = np.zeros(len(each.skill)), np.zeros(len(each.skill)), []
    for four in each.seated.T:
        chance = 1 / (1 + 10 ** ((elo[four[1::2]].mean() - elo[four[::2]].mean()) / 400))
        losses.append(-np.log(chance))
        elo[four] += np.where(played[four] < 8, 40, 24) * (1 - chance) * np.array([1, -1, 1, -1])
        played[four] += 1
    return float(np.mean(losses))


LEAGUES: dict[str, Callable[[int], Season]] = {
    "12 players, 60 games": partial(season, players=12, games=60, spread=0.9),
    "16 players, 400 games": partial(season, players=16, games=400, spread=0.9),
    "The same, 85% with one partner": partial(season, players=16, games=400, spread=0.9, loyalty=0.85),
    "The same, fixed pairs": partial(season, players=16, games=400, spread=0.9, loyalty=1),
    "The same, skills half as far apart": partial(season, players=16, games=400, spread=0.45),
    "The same, winners with no score": lambda seed: without_scores(season(seed, 16, 400, 0.9)),
    "40 players, 1,000 games": partial(season, players=40, games=1000, spread=0.9),
    "Open club, no effect of experience": open_club,
    "Open club, players learn": partial(open_club, learning=0.6),
    "Open club, visitors are weaker": partial(open_club, visitors=2),
}
LARGE_LEAGUES = {
    "800 players, 8,000 games": partial(season, players=800, games=8000, spread=0.9),
    "The same, fixed pairs": partial(season, players=800, games=8000, spread=0.9, loyalty=1),
}


def main() -> None:
    print("| League | Ratings covered | Strengths covered | False synergy | Log-loss | Without experience | Elo's |")
    print("|---" * 7 + "|")
    for leagues, many, predicted in ((LEAGUES, 200, 30), (LARGE_LEAGUES, 10, 0)):
        for name, make in leagues.items():
            seasons = [make(seed) for seed in range(many)]
            false_flags = np.concatenate([flagged(each) for each in seasons]).mean()
            losses = [
                f"{np.mean([loss(each) for each in seasons[:predicted]]):.4f}" if predicted else ""
                for loss in (log_loss, partial(log_loss, experience=False), elos_log_loss)
            ]
            shares = f"{coverage(seasons):.1%} | {pair_coverage(seasons):.1%} | {false_flags:.2%}"
            print(f"| {name} | {shares} | {' | '.join(losses)} |", flush=True)
    found = np.mean([flagged(season(seed, 12, 1200, 0.9, synergy=4))[0] for seed in range(200)])
    print(
        f"A coin's log-loss is {np.log(2):.4f}. "
        f"A synergy of 4 points over about 36 games together is found in {found:.0%} of leagues."
    )


if __name__ == "__main__":
    main()
