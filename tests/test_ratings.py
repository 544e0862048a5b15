from random import Random

import numpy as np
import polars as pl
import pytest
from league_shapes import fixed_pairs

import euchre_records as er
from benchmarks.ratings import (
    LEAGUES,
    coverage,
    elos_log_loss,
    flagged,
    log_loss,
    open_club,
    pair_coverage,
    rated,
    season,
    without_scores,
)
from euchre_records.stats import ratings


def records(simulated):
    return [
        {"players": [f"P{n}" for n in four], "final_score": [10, 10 - margin], "week": str(night), "id": str(number)}
        for number, (four, margin, night) in enumerate(
            zip(simulated.seated.T, simulated.margin.tolist(), simulated.night, strict=True)
        )
    ]


def lopsided(seed, players, games):
    """From a couple of games each to thousands, as on a site where anybody can play."""
    rng = np.random.default_rng(seed)
    keenness, skill = 1 / np.arange(1, players + 1) ** 1.2, rng.normal(0, 0.9, players)
    seated = np.argsort(rng.exponential(size=(games, players)) / keenness)[:, :4].T
    margin = (np.array([1, -1, 1, -1]) @ skill[seated] + rng.normal(0, 5.5, games)).round()
    return season(seed, players, games, 0.9)._replace(seated=seated, margin=margin, skill=skill)


@pytest.mark.parametrize("make", LEAGUES.values(), ids=LEAGUES)
def test_intervals_cover_the_truth_and_few_pairs_are_flagged(make):
    seasons = [make(seed) for seed in range(20 if len(make(0).skill) > 30 else 60)]
    assert 0.90 <= coverage(seasons) <= 0.98
    assert pair_coverage(seasons[:10]) >= 0.90
    assert np.concatenate([flagged(each) for each in seasons[:20]]).mean() <= 0.05


def test_a_strong_synergy_is_found():
    pairs = er.partnership_stats(records(season(0, 8, 900, 0.9, synergy=4)))
    assert pairs.sort("synergy").select("players", "verdict").row(-1) == (["P0", "P1"], "better together")


def test_ratings_predict_better_than_elo_and_a_coin():
    seasons = [season(seed, 16, 400, 0.9)._replace(night=np.arange(400) // 4) for seed in range(6)]
    assert np.mean([log_loss(each) for each in seasons]) < min(np.mean([*map(elos_log_loss, seasons)]), np.log(2))


@pytest.mark.parametrize(("learning", "least_gain"), [(0.6, 0.01), (0, -0.002)])
def test_experience_helps_where_it_matters_and_costs_little_elsewhere(learning, least_gain):
    clubs = [open_club(seed, learning) for seed in range(2)]
    assert np.mean([log_loss(club, experience=False) - log_loss(club) for club in clubs]) > least_gain


def test_a_newcomer_starts_where_the_leagues_newcomers_do_whatever_the_order_of_the_rows():
    games = records(open_club(0, visitors=3))
    games.append({"players": ["New", "P0", "Newer", "P1"], "final_score": [10, 9], "week": "99"})
    table = er.player_stats(games)
    regulars = table.filter(pl.col("rated_games") > 30)["rating"].mean()
    assert table.filter(player="New")["rating"].item() < regulars - 1
    Random(0).shuffle(games)
    assert er.player_stats(games)["rating"].to_list() == pytest.approx(table["rating"].to_list())


def test_the_order_of_the_sides_teaches_nothing():
    seated, margin, *_ = season(0, 12, 200, 0.9)
    flip = np.random.default_rng(0).random(200) < 0.5
    shuffled = ratings.fit(np.where(flip, seated[[1, 0, 3, 2]], seated), np.where(flip, -margin, margin), 12)
    assert shuffled.mean == pytest.approx(ratings.fit(seated, margin, 12).mean)


def test_one_rout_proves_little():
    found = ratings.fit(np.array([[0], [1], [2], [3]]), np.array([10]), 4)
    assert 0 < found.mean[0] < 1 < ratings.Z * found.variance[0] ** 0.5


def test_wins_alone_give_ratings_on_the_same_scale():
    simulated = season(0, 12, 6000, 0.9)
    assert np.polyfit(rated(simulated).mean, rated(without_scores(simulated)).mean, 1)[0] == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("simulated", "within"),
    [
        (season(0, 200, 8000, 0.9), 0.1),
        (season(0, 200, 4000, 0.9, loyalty=1), 0.1),
        (open_club(0, learning=0.6), 0.1),
        (lopsided(0, 400, 20_000), 0.1),
    ],
    ids=["mixed", "fixed pairs", "newcomers", "a few play most"],
)
def test_the_iterative_fit_for_huge_leagues_agrees_with_the_exact_one(monkeypatch, simulated, within):
    exact = rated(simulated)
    monkeypatch.setattr(ratings, "_MOST_EXACT", 10)
    rough = rated(simulated)
    assert rough.mean == pytest.approx(exact.mean, abs=within)
    assert rough.variance == pytest.approx(exact.variance, rel=0.2)


def test_fixed_partners_are_rated_as_a_pair_and_not_apart():
    league = er.League(fixed_pairs())
    pairs, players = league.table("partnership").sort("wins"), league.table()
    assert (pairs["standing"][0], pairs["standing"][-1]) == ("below average", "above average")
    assert set(pairs["verdict"]) == {"cannot be rated apart"}
    assert sorted(pairs["players"].to_list()) == sorted(
        list(row) for row in players["player", "rated_with"].rows() if row[0] < row[1]
    )
    assert league.scoring(of="usual")["of"] == "partnership"


def test_a_long_good_record_outranks_a_short_perfect_one():
    games = records(season(1, 16, 300, 0.5))
    rng = Random(0)

    def against_anybody(pair, score):
        one, other = rng.sample([f"P{n}" for n in range(4, 16)], 2)
        return {"players": [pair[0], one, pair[1], other], "final_score": score}

    games = [
        game
        for game in games
        if {game["players"][0] + game["players"][2], game["players"][1] + game["players"][3]}.isdisjoint(
            ["P0P1", "P1P0", "P2P3", "P3P2"]
        )
    ]
    games += [against_anybody(("P0", "P1"), score) for score in [[10, 5]] * 20 + [[6, 10]] * 8]
    games += [against_anybody(("P2", "P3"), [10, 2]) for _ in range(3)]
    league = er.League(games)
    ranked = league.table("partnership").sort("strength", descending=True)["players"].to_list()
    assert ranked.index(["P0", "P1"]) < min(5, ranked.index(["P2", "P3"]))
    assert league.scoring(of="usual")["of"] == "player"
    partner = league.table("partner", ["margin"], where={"player": "P2"}).filter(partner="P3").row(0, named=True)
    assert 0 < partner["strength"] < partner["margin"] / 3


def test_an_edge_over_an_opponent_is_shrunk_and_is_the_opposite_of_theirs():
    league = er.League(records(season(2, 8, 80, 1.5)))
    edges = {name: league.table("opponent", ["margin"], where={"player": name}) for name in ("P0", "P1")}
    assert edges["P0"].filter(opponent="P1")["edge"].item() == pytest.approx(
        -edges["P1"].filter(opponent="P0")["edge"].item()
    )
    assert edges["P0"]["edge"].std() < edges["P0"]["margin"].std()
    assert edges["P0"].select(pl.corr("edge", "margin")).item() > 0.5
