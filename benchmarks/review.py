"""The solver's speed, a review's time, and how well luck and skill come apart: `python -m benchmarks.review`."""

import time
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from euchre_records.analysis.auction import NO_LIMIT, Auction

import euchre_records as er
from benchmarks.common import DATA, openspiel_rate, run
from euchre_records.analysis.solver import solve_deals
from euchre_records.engine.cards import CARD_NUMBER
from euchre_records.records.arrays import Array
from euchre_records.simulate.bot import Bot
from euchre_records.simulate.season import Faults, play_game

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
    luck = [
        sum(Auction(hand, replay.rules, NO_LIMIT, [0, hand.number]).luck() for hand in replay.hands)
        for replay in replays
    ]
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


def main() -> None:
    ours, peer = solver_rate(), openspiel_rate()
    print(f"Solver: {ours:,.0f} deals/s on one core, {ours / peer:.1f}× OpenSpiel's replay ({peer:,.0f} hands/s).")
    DATA.mkdir(exist_ok=True)
    er.write(next(game for game in games_between([0.2] * 4, 30) if len(game["hands"]) == 12), DATA / "twelve.json")
    print(
        "review of a 12-hand game: "
        f"{sorted(run('review', DATA / 'twelve.json').seconds for _ in range(3))[1]:.1f} s (median of 3)."
    )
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
