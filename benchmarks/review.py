"""The solver's speed, a review's time, and how well luck and skill come apart: `python -m benchmarks.review`."""

import time
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

import euchre_records as er
from benchmarks.common import DATA, openspiel_rate, run
from euchre_records.analysis.luck import luck_of
from euchre_records.analysis.solver import solve_deals
from euchre_records.engine.cards import CARD_NUMBER
from euchre_records.records.arrays import Array
from euchre_records.simulate.bot import Bot
from euchre_records.simulate.club_nights import Faults, play_game

_RULES = {"all_pass": "dealer_names"}


def solver_rate(deals: int = 100_000) -> float:
    """Whole random deals a second, on one core."""
    rng = np.random.default_rng(0)
    packs = rng.permuted(
        np.tile(np.array([CARD_NUMBER[card] for card in er.Rules().deck], np.uint8), (deals, 1)), axis=1
    )
    started = time.perf_counter()
    solve_deals(packs[:, :20].reshape(-1, 4, 5), rng.integers(4, size=deals), rng.integers(4, size=deals))
    return deals / (time.perf_counter() - started)


def games_between(carelessness: Sequence[float], games: int) -> list[dict[str, Any]]:
    """Plays-only records, as most real ones are."""
    bots, rng = [Bot(f"Bot {at}", carelessness=share) for at, share in enumerate(carelessness)], Random(0)
    table = {"players": [bot.name for bot in bots], "rules": _RULES}
    return [table | play_game(bots, er.Rules.of(_RULES), rng, Faults(), deals=False) for _ in range(games)]


def margins_and_luck(games: int) -> tuple[Array, Array]:
    """Between equal bots."""
    replays = [er.replay(game) for game in games_between([0] * 4, games)]
    luck = [sum(luck_of(hand, replay.rules, 0) or 0 for hand in replay.hands) for replay in replays]
    return np.array([replay.score[0] - replay.score[1] for replay in replays if replay.score]), np.array(luck)


def points_lost(carelessness: Sequence[float], games: int, samples: int = 300) -> list[float]:
    """Per decision, for each seat."""
    decisions = [
        d
        for game in games_between(carelessness, games)
        for hand in er.review(game, samples=samples).hands
        for d in hand.decisions
    ]
    return [float(np.mean([d.points_lost or 0 for d in decisions if d.seat == seat])) for seat in "NESW"]


def calibration(games: int, samples: int = 30) -> list[tuple[int, float, float]]:
    """For each tenth: how many chances the advice gave in it, their mean, and the share of those games that were won.

    The expert plays every seat, and is asked about one decision in each hand.
    """
    expert, rules, rng = er.bot("expert"), er.Rules.of(_RULES), Random(0)
    said: list[tuple[float, bool]] = []
    for _ in range(games):
        score, dealer, forecasts = (0, 0), rng.randrange(4), []
        while max(score) < rules.target:
            hand, asked_at, step = er.HandState.shuffled(rules, "NESW"[dealer % 4], rng), rng.randrange(16), 0
            while hand.points is None:
                view = hand.view(score=score)
                action = expert(view)
                if step == asked_at and view.phase != "alone" and view.seat not in view.sitting_out:
                    forecasts.append((view.seat in "EW", (er.advise(view, samples=samples).chances or {})[action]))
                hand.apply(action)
                step += 1
            score, dealer = (score[0] + hand.points[0], score[1] + hand.points[1]), dealer + 1
        # Each forecast is also one for the other side, which keeps the tenths even.
        said += [
            (p, score[side] >= rules.target)
            for own, chance in forecasts
            for side, p in ((own, chance), (not own, 1 - chance))
        ]
    chances, won = np.array(said).T
    tenths = [np.minimum(chances * 10, 9).astype(int) == tenth for tenth in range(10)]
    return [(int(each.sum()), float(chances[each].mean()), float(won[each].mean())) for each in tenths]


def advice_seconds() -> float:
    """The slowest of twenty opening bids, once the network is loaded."""
    views = [er.HandState.shuffled(er.Rules(), "W", Random(seed)).view(score=(8, 7)) for seed in range(21)]
    seconds = []
    for view in views:
        started = time.perf_counter()
        er.advise(view)
        seconds.append(time.perf_counter() - started)
    return max(seconds[1:])


def main() -> None:
    ours, peer = solver_rate(), openspiel_rate()
    print(f"Solver: {ours:,.0f} deals/s on one core, {ours / peer:.1f}× OpenSpiel's replay ({peer:,.0f} hands/s).")
    DATA.mkdir(exist_ok=True)
    er.write(next(game for game in games_between([0.2] * 4, 30) if len(game["hands"]) == 12), DATA / "twelve.json")
    print(
        "review of a 12-hand game: "
        f"{sorted(run('review', DATA / 'twelve.json').seconds for _ in range(3))[1]:.1f} s (median of 3)."
    )
    print(f"advise: {advice_seconds():.2f} s at most.")
    for count, chance, won in calibration(4000):
        print(f"Of {count:,} chances with a mean of {chance:.1%}, {won:.1%} were won.")
    margin, luck = margins_and_luck(600)
    cut = 1 - (margin - luck).var() / margin.var()
    print(
        f"Over 600 games, mean luck is {luck.mean():+.2f} ± {luck.std() / 600**0.5:.2f}, "
        f"and it cuts the margin's variance by {cut:.0%}."
    )
    shares = (0, 0.2, 0.5, 1)
    print(
        f"Points lost per decision, with random cards at {shares}: "
        f"{[round(lost, 3) for lost in points_lost(shares, 20)]}."
    )


if __name__ == "__main__":
    main()
