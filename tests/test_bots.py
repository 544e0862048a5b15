"""What a bot author does: matches, leaks, tables of decisions, and work shared out to a cluster."""

from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pyarrow.parquet as pq
import pytest
from dask.distributed import Client, LocalCluster
from helpers import MARCH, RENEGE, bot_games, game

import euchre_records as er

STUCK = {"all_pass": "dealer_names"}
BOTS = """
import euchre_records as er

def first_legal(view):
    assert isinstance(view, er.View)
    return view.legal_actions()[0]

def cheats(view):
    return "Zz" if view.phase == "play" else view.legal_actions()[-1]

def raises(view):
    return 1 / 0
"""


def test_a_bot_against_itself_comes_out_level_on_duplicate_deals():
    level = er.match("simple", "simple", deals=20)
    assert (level.difference, level.error, level.hands) == (0, 0, 40)


def test_a_match_is_the_same_however_it_is_shared_out():
    with ThreadPoolExecutor(2) as threads:
        assert er.match("simple", "random", deals=120, executor=threads) == er.match("simple", "random", deals=120)


def test_a_match_from_a_file_keeps_records_that_add_up(cli, save, tmp_path):
    out = tmp_path / "hands.jsonl"
    result = cli("match", "simple", f"{save('bots.py', BOTS)}:first_legal", "--deals", 30, "-o", out, "--json").json
    margins = []
    for played in er.read(out):
        north_south, east_west = er.replay(played).score
        margins.append((north_south - east_west) * (1 if played.agents[0] == "simple" else -1))
    assert (len(margins), er.validate(out).errors) == (60, 0)
    assert result["difference"] == pytest.approx(sum(margins) / 60, abs=1e-4) and result["low"] > 0


@pytest.mark.parametrize(("name", "what"), [("cheats", "chose 'Zz'"), ("raises", "raised ZeroDivisionError")])
def test_a_faulty_bot_is_reported_with_its_position(name, what, save):
    with pytest.raises(er.RecordError, match=f"{what}.* held .* upcard") as raised:
        er.match(f"{save('bots.py', BOTS)}:{name}", "simple", deals=5)
    assert len(raised.value.fault["view"]["hand"]) == 5 and raised.value.fault["legal_actions"]


def test_leaks_names_a_planted_leak_and_not_the_same_bot_without_it(tmp_path, cli):
    expert = er.bot("expert")

    def shy(view):
        return "pass" if view.phase == "alone" else expert(view)

    def sound(view):
        return expert(view)

    er.match(shy, sound, deals=60, rules=STUCK, output=tmp_path / "match.jsonl")
    library = er.Library(tmp_path / "library")
    library.add(tmp_path / "match.jsonl")
    found = {name: cli("leaks", "--library", library.path, "--agent", name, "--json").json for name in ("shy", "sound")}
    assert [leak["leak"] for leak in found["shy"] if leak["clear"]] == ["missed-loner"]
    assert found["shy"][0]["examples"] and not any(leak["clear"] for leak in found["sound"])
    assert set(er.League(library).mistakes(agent="shy", limit=3)["kind"]) == {"alone"}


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


def test_a_dask_cluster_referees_and_reviews(tmp_path):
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
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster, Client(cluster) as client:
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


def test_two_versions_of_a_bot_each_keep_their_own_modules(save):
    bot = "import pick\ndef bot(view):\n    import late\n    return view.legal_actions()[pick.AT + late.AT]"
    for version, at in (("old", 0), ("new", -1)):
        save(f"{version}/pick.py", f"AT = {at}")
        save(f"{version}/late.py", "AT = 0" if at else "from pick import AT")
    old, new = (f"{save(f'{version}/bot.py', bot)}:bot" for version in ("old", "new"))
    plainly = er.match(lambda view: view.legal_actions()[0], lambda view: view.legal_actions()[-1], deals=10)
    assert er.match(old, new, deals=10).points == plainly.points != er.match(old, old, deals=10).points


@pytest.mark.parametrize("name", ["match.csv", "match.egn"])
def test_a_match_is_not_kept_where_its_hands_would_be_lost(name, tmp_path):
    with pytest.raises(er.RecordError, match="cannot hold"):
        er.match("simple", "random", deals=2, output=tmp_path / name)
