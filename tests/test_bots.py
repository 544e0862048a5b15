"""What a bot author does: leaks, tables of decisions, and work shared out to a cluster."""

import polars as pl
import pyarrow.parquet as pq
import pytest
from helpers import MARCH, RENEGE, bot_games, game

import euchre_records as er
from euchre_records.analysis.learned.expert import equal_cards

STUCK = {"all_pass": "dealer_names"}
DEALT = {"N": "Jh Jd Ah Ks Kc", "E": "Th Kh 9d Qs Qd", "S": "Qh 9s Ts As Ad", "W": "Tc Qc Js Td 9c"}


def test_leaks_names_a_planted_leak_and_not_the_same_bot_without_it(tmp_path, cli):
    expert, match = er.bot("expert"), tmp_path / "match.jsonl"

    def shy(view):
        return "pass" if view.phase == "alone" else expert(view)

    er.match(shy, "expert", deals=120, rules=STUCK, output=match)
    (leak,) = cli("leaks", match, "--agent", "shy", "--json").json
    assert (leak["leak"], leak["clear"], leak["method"], leak["league"]) == ("missed-loner", True, "quick", 0)
    example = leak["examples"][0]
    (reviewed,) = er.review(next(er.read(match).pick(example["id"]))).hands
    assert next(each.leak for each in reviewed.decisions if each.step == example["step"]) == "missed-loner"

    printed = " ".join(cli("leaks", match, "--agent", "shy").out.split())
    assert "loses a hand in each seat, over 240 hands" in printed and f"{leak['cost']:.4f} [" in printed
    assert er.quick_leaks(match, "expert").is_empty()
    assert "the agents are 'expert' and 'shy'" in cli("leaks", match, "--agent", "shi").err


def test_quick_leaks_does_not_charge_for_a_card_that_is_equal_to_the_best(tmp_path):
    expert = er.bot("expert")

    def contrary(view):
        choice = expert(view)
        if view.phase != "play":
            return choice
        return max(equal_cards(view)[view.legal_actions().index(choice)], key=lambda card: card != choice)

    er.match(contrary, contrary, deals=40, rules=STUCK, output=tmp_path / "match.jsonl")
    assert er.quick_leaks(tmp_path / "match.jsonl", "contrary 1").is_empty()


def test_a_full_review_is_made_on_request_and_is_used_from_then_on(tmp_path, cli):
    library = er.Library(tmp_path / "library")
    library.add(game(MARCH | {"deal": DEALT, "discard": "9c"}, agents=["old", "new"] * 2))
    quick, full, stored = (
        cli("leaks", "--library", library.path, "--agent", "old", "--json", *flag).json for flag in ([], ["--full"], [])
    )
    assert (quick[0]["method"], full[0]["method"], stored) == ("quick", "full", full)
    assert list(quick[0]) == list(full[0]) and quick[0]["leak"] == full[0]["leak"]


@pytest.mark.parametrize("rules", [STUCK, {"lowest_rank": 8}], ids=["network", "open-hand"])
def test_quick_leaks_reads_whole_games_with_the_plays_alone(rules):
    (played,) = er.simulated_games(1, players=4, rules=rules | {"target": 3}, plays_only=True)
    found = er.quick_leaks(played | {"agents": ["tree"] * 4}, "tree")
    assert found["hands"][0] > found["games"][0] == 1 and found["chance_cost"].max() > 0


@pytest.mark.parametrize("ending", ["parquet", "csv"])
def test_a_row_a_decision(ending, tmp_path, cli):
    library, out = er.Library(tmp_path / "library"), tmp_path / f"decisions.{ending}"
    library.add(game(MARCH))
    er.review_library(library)
    assert cli("convert", library.path, "--facts", "decisions", "-o", out).status == 0
    table = pl.read_parquet(out) if ending == "parquet" else pl.read_csv(out)
    cards = table.filter(phase="play")
    assert cards["choice"].to_list() == " ".join(MARCH["tricks"]).split()
    assert all(choice in legal for choice, legal in cards.select("choice", "legal_actions").rows())
    assert table["best"][0] == "order" and table["values"].count() > 3


def test_a_decision_has_its_hands_points_and_the_deal_and_the_command_counts_them(save, cli, tmp_path):
    whole = game(MARCH | {"deal": DEALT, "discard": "9c"}, {}, MARCH | {"dealer": "E"}, start_score=[3, 0])
    outcome = cli("convert", save("game.json", whole), "--facts", "decisions", "-o", tmp_path / "out.parquet")
    table = pl.read_parquet(tmp_path / "out.parquet")
    assert f"Wrote {len(table)} decisions" in outcome.out
    first, last = table.filter(hand_number=1), table.filter(hand_number=3)
    assert set(first.select("seat", "hand_points").rows()) == {("N", 2), ("E", -2), ("S", 2), ("W", -2)}
    assert [set(cards.split()) for cards in first["deal"][0]] == [set(cards.split()) for cards in DEALT.values()]
    assert (first["kitty"][0], first["score"][0].to_list()) == ("Jc Kd Ac", [3, 0])
    # Its discard is not recorded, and nor are the points of the hand before it.
    assert len(last) and last.select("deal", "score_ns", "score_ew").unique().rows() == [(None, None, None)]


def test_a_dask_cluster_referees_and_reviews(tmp_path):
    from dask.distributed import Client, LocalCluster  # Only the process that runs this test pays for it.

    games = [
        each | {"hands": each["hands"][:1], "ended": "time", "final_score": None} for each in bot_games(3, rules=STUCK)
    ]
    shared, alone = er.Library(tmp_path / "shared"), er.Library(tmp_path / "alone")
    for library in (shared, alone):
        library.add(games)
    er.review_library(alone)
    er.write([game(MARCH), game(RENEGE), *games], tmp_path / "games.parquet")
    batches = [pq.read_table(tmp_path / "games.parquet")] * 2
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with LocalCluster(n_workers=1, threads_per_worker=2, **settings) as cluster, Client(cluster) as client:
        assert er.review_library(shared, executor=client.get_executor()) == 3
        reports = client.gather(client.map(er.referee_batch, batches))
    assert reports == [er.referee_batch(each) for each in batches]
    assert reports[0]["findings"]["code"].to_pylist().count("renege") == 1
    reviews = [[er.review(each, library=library) for each in er.read(library)] for library in (shared, alone)]
    assert reviews[0] == reviews[1] and er.review_library(shared) == 0


@pytest.mark.parametrize(
    "rules", [{"all_pass": "same_dealer"}, {"win_by": 2}, {"fixed_hands": 2, "tie_break": "extra_hand"}], ids=str
)
def test_simulated_games_follow_the_league_rules(rules):
    assert er.validate(list(er.simulated_games(40, rules=rules))).by_code == {}
