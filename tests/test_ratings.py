import numpy as np
import pytest

import euchre_records as er
from benchmarks.ratings import LEAGUES, coverage, flagged, log_losses, season
from euchre_records.stats import ratings


@pytest.mark.parametrize("shape", LEAGUES.values(), ids=LEAGUES)
def test_intervals_cover_the_truth_and_few_pairs_are_flagged(shape):
    seasons = [season(seed, *shape) for seed in range(60)]
    assert 0.90 <= coverage(seasons) <= 0.98
    assert np.concatenate([flagged(each) for each in seasons]).mean() <= 0.05


def test_a_strong_synergy_is_found():
    planted = season(0, 8, 900, 0.9, synergy=4)
    games = [
        {"players": [f"P{n}" for n in four], "final_score": [10, 10 - margin]}
        for four, margin in zip(planted.seated.T, planted.margin.tolist(), strict=True)
    ]
    assert er.partnership_stats(games).sort("synergy").select("players", "verdict").row(-1) == (
        ["P0", "P1"],
        "better together",
    )


def test_ratings_predict_better_than_elo_and_a_coin():
    ours, elo = np.mean([log_losses(season(seed, 16, 400, 0.9)) for seed in range(6)], axis=0)
    assert ours < min(elo, np.log(2))


def test_the_order_of_the_sides_teaches_nothing():
    seated, margin, _ = season(0, 12, 200, 0.9)
    flip = np.random.default_rng(0).random(200) < 0.5
    shuffled = ratings.fit(np.where(flip, seated[[1, 0, 3, 2]], seated), np.where(flip, -margin, margin), 12)
    assert shuffled.mean == pytest.approx(ratings.fit(seated, margin, 12).mean)


def test_one_rout_proves_little():
    found = ratings.fit(np.array([[0], [1], [2], [3]]), np.array([10]), 4)
    assert 0 < found.mean[0] < 1 < ratings.Z * found.variance[0] ** 0.5


def test_the_iterative_fit_for_huge_leagues_agrees_with_the_exact_one(monkeypatch):
    seated, margin, _ = season(0, 200, 8000, 0.9)
    exact = ratings.fit(seated, margin, 200)
    monkeypatch.setattr(ratings, "_MOST_EXACT", 10)
    rough = ratings.fit(seated, margin, 200)
    assert rough.mean == pytest.approx(exact.mean, abs=0.1)
    assert rough.variance == pytest.approx(exact.variance, rel=0.2)
