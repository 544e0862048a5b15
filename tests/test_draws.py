"""The draw's promises, counted plainly from its JSON."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

import euchre_records as er


def people(count):
    return [f"P{number}" for number in range(count)]


def pairs(count):
    return [(f"A{number}", f"B{number}") for number in range(count)]


def tables(draw):
    return [table for each in draw.to_dict()["rounds"] for table in each["tables"]]


def most_meetings(draw):
    """How often any two are partners, and how often any two are opponents."""
    partners = Counter(frozenset(side) for table in tables(draw) for side in table["sides"])
    opponents = Counter(frozenset(two) for table in tables(draw) for two in product(*table["sides"]))
    return max(partners.values()), max(opponents.values())


def sit_outs(draw):
    return [each["sitting_out"] for each in draw.to_dict()["rounds"]]


def check_promises(draw, here, first_round=1):
    for each in draw.to_dict()["rounds"][first_round - 1 :]:
        seated = [name for table in each["tables"] for side in table["sides"] for name in side]
        assert sorted(seated + each["sitting_out"]) == sorted(here)
        assert [table["table"] for table in each["tables"]] == list(range(1, len(here) // 4 + 1))
    partners, opponents = most_meetings(draw)
    assert partners == 1
    assert opponents <= (2 if len(here) % 4 < 2 else 3)
    sat_out = Counter(name for resting in sit_outs(draw) for name in resting)
    rests = [sat_out[name] for name in here]
    assert max(rests) - min(rests) <= 1
    assert draw.notes == []


def play(draw, rounds=None, score=lambda table: (10, 4)):
    for each in draw.rounds[:rounds]:
        for table in each.tables:
            if table.is_to_play:
                draw = draw.enter(each.round, table.table, score(table))
    return draw


def the_lower_number_wins(table):
    ours, theirs = (int(side[0][1:]) for side in table.sides)
    return (10, 9 - theirs % 10) if ours < theirs else (9 - ours % 10, 10)


@pytest.mark.parametrize("count", range(4, 65))
def test_every_head_count_keeps_the_promises(count):
    full_rotation = count * (count - 1) // 2 // (count // 4 * 2)
    draw = er.draw(people(count), min(15, full_rotation), seed=count)
    assert len(draw.rounds) == min(15, full_rotation)
    check_promises(draw, people(count))


@pytest.mark.parametrize("count", [*range(9, 27), 33, 47, 63])
def test_the_promises_hold_after_a_late_arrival_and_an_early_leaver(count):
    first = play(er.draw(people(count), min(8, count - 3), seed=count), 2)
    joined = first.redraw(arrive=["Late"], seed=1)
    assert joined.rounds[:2] == first.rounds[:2]
    assert "Late" not in joined.rounds[2].sitting_out
    check_promises(joined, [*people(count), "Late"], first_round=3)
    left = joined.redraw(leave=["p0"], played=4, seed=1)
    assert left.rounds[:4] == joined.rounds[:4]
    check_promises(left, [*people(count)[1:], "Late"], first_round=5)


def test_a_seed_fixes_the_draw_and_a_roomy_one_has_nobody_meet_twice():
    assert er.draw(people(40), 4, seed=1) == er.draw(people(40), 4, seed=1) != er.draw(people(40), 4, seed=2)
    assert most_meetings(er.draw(people(40), 4, seed=1)) == (1, 1)


def test_what_cannot_be_met_is_said():
    draw = er.draw(people(8), 9, seed=1)
    assert most_meetings(draw)[0] == 2
    assert "8 players have new partners for only 7 rounds" in draw.notes[0]
    assert "opponents more than twice" in draw.to_dict()["notes"][1]


@pytest.mark.parametrize(("count", "keep"), [(12, {"P3": 2}), (13, {"P3": 3}), (19, {"P3": 4, "P8": 1})])
def test_a_player_is_kept_at_one_table(count, keep):
    draw = er.draw(people(count), 8, keep=keep, seed=1)
    check_promises(draw, people(count))
    draw = play(draw, 2).redraw(arrive=["Late"], seed=1)
    for name, number in keep.items():
        assert {table["table"] for table in tables(draw) if name in [*table["sides"][0], *table["sides"][1]]} == {
            number
        }


@pytest.mark.parametrize("with_byes", [True, False])
def test_whoever_sat_out_least_this_season_sits_out_first(with_byes):
    last_week = play(er.draw(people(9), 6, date="2026-03-04", seed=1))
    season = er.League([game for game in last_week.games() if with_byes or not game.ended])
    never = set(people(9)).difference(*sit_outs(last_week))
    for rounds in (3, 9):
        tonight = er.draw(people(9), rounds, season=season, seed=1)
        assert {name for (name,) in sit_outs(tonight)[:3]} == never


@pytest.mark.parametrize(("count", "pools"), [(2, None), (5, None), (8, None), (12, 3), (11, 3), (7, 2)])
def test_fixed_pairs_meet_each_pair_of_their_pool_once(count, pools):
    draw = er.draw(pairs=pairs(count), pools=pools)
    members = {}
    for table in tables(draw):
        members.setdefault(table.get("stage"), set()).update(map(tuple, table["sides"]))
    sizes = sorted(map(len, members.values()))
    assert (len(sizes), sum(sizes)) == (pools or 1, count) and sizes[-1] - sizes[0] <= 1
    expected = [sorted(two) for pool in members.values() for two in combinations(pool, 2)]
    assert sorted(sorted(map(tuple, table["sides"])) for table in tables(draw)) == sorted(expected)
    assert len(draw.rounds) == sizes[-1] - 1 + sizes[-1] % 2
    assert all(sorted(each.players) == sorted(sum(pairs(count), ())) for each in draw.rounds)


def test_a_late_pair_meets_everybody_and_a_pair_that_left_plays_no_more():
    draw = play(er.draw(pairs=pairs(6)), 2).redraw(arrive=["A6 & B6"], leave=["B0 & A0"], seed=1)
    met = Counter(frozenset(side[0] for side in table["sides"]) for table in tables(draw))
    assert set(met.values()) == {1} and sum("A0" in two for two in met) == 2 and len(met) == 2 + 15
    assert draw.notes == []
    assert "too few rounds" in er.draw(pairs=pairs(6), rounds=3).notes[0]


@pytest.mark.parametrize("count", [2, 3, 5, 8, 12, 17])
def test_in_a_knockout_the_best_seeds_have_the_byes_and_meet_last(count):
    draw = er.draw(pairs=pairs(count), knockout=True)
    byes = {table.sides[0] for table in draw.rounds[0].tables if table.is_bye}
    assert byes == set(pairs(2 * len(draw.rounds[0].tables) - count))
    assert [table.is_bye for table in draw.rounds[0].tables] == sorted(table.is_bye for table in draw.rounds[0].tables)
    while not (draw := play(draw, score=the_lower_number_wins)).champions:
        draw = draw.knockout()
        assert {side for table in draw.rounds[-1].tables for side in table.sides} == set(
            pairs(2 * len(draw.rounds[-1].tables))
        )
    assert draw.champions == ("A0", "B0") and draw.rounds[-1].tables[0].stage == "Final"


def test_pools_lead_to_a_knockout_that_follows_a_changed_score():
    draw = play(er.draw(pairs=pairs(12), pools=3), score=the_lower_number_wins).knockout()
    pool = {side: table.stage for each in draw.rounds[:3] for table in each.tables for side in table.sides}
    quarter_finals = draw.rounds[3].tables
    assert {side for table in quarter_finals for side in table.sides if side} == set(pairs(6))
    assert [table.is_bye for table in quarter_finals] == [False, False, True, True]
    assert all(pool[table.sides[0]] != pool[table.sides[1]] for table in quarter_finals[:2])
    with pytest.raises(er.RecordError, match="round 4, table 2 has no score yet"):
        draw.enter(4, 1, (10, 1)).knockout()
    with pytest.raises(er.RecordError, match="is level"):
        play(draw, score=lambda table: (9, 9)).knockout()
    changed = play(draw).knockout().enter(4, 1, (2, 10))
    assert "did not win in round 4" in changed.notes[0]
    final = play(changed.knockout()).knockout(third_place=True)
    assert final.notes == [] and [table.stage for table in final.rounds[5].tables] == ["Final", "Third place"]


def test_pairs_that_nothing_parts_are_not_chosen_between():
    winner = {frozenset(two): two[0] for two in (("A0", "A1"), ("A1", "A2"), ("A2", "A0"))}

    def in_a_circle(table):
        return (10, 5) if winner[frozenset(side[0] for side in table.sides)] in table.sides[0] else (5, 10)

    draw = play(er.draw(pairs=pairs(3)), score=in_a_circle)
    with pytest.raises(er.RecordError, match="level on every tie-break"):
        draw.knockout()
    assert set(draw.knockout(leave=["A1 & B1"]).rounds[-1].tables[0].sides) == {("A0", "B0"), ("A2", "B2")}


def test_a_substitute_plays_until_the_regular_is_back():
    draw = play(er.draw(pairs=pairs(4)), 1).substitute("Zed", "b0")
    draw = play(play(draw, 2).substitute("B0", "B0"))
    stood_in = [(game.round, game.players, game.stands_in_for) for game in draw.games() if game.stands_in_for]
    assert [(number, names.index("Zed") == regulars.index("B0")) for number, names, regulars in stood_in] == [
        ("2", True)
    ]
    with pytest.raises(er.RecordError, match="A1 is playing already"):
        er.draw(pairs=pairs(4)).substitute("A1", "B0")


@pytest.mark.parametrize(
    ("ask", "said"),
    [
        (lambda: er.draw(people(3), 2), "4 to 200 players, and not 3"),
        (lambda: er.draw(people(201), 2), "and not 201"),
        (lambda: er.draw([*people(4), "p1"], 2), "'P1' is there twice"),
        (lambda: er.draw([*people(4), "Bye"], 2), "the draw says who sits out"),
        (lambda: er.draw(pairs=["Ann & Bo", "Cy & Guest"]), "nobody in particular"),
        (lambda: er.draw(people(4), 0), "1 to 100 rounds"),
        (lambda: er.draw(people(4)), "how many rounds"),
        (lambda: er.draw(people(8), 2, keep={"P1": 3}), "cannot stay at table 3"),
        (lambda: er.draw(people(8), 2, date="4 March"), "not a date"),
        (lambda: er.draw(pairs=["Ann & Bo", "Cy"]), "'Cy' is not a pair"),
        (lambda: er.draw(pairs=pairs(5), pools=3), "3 pools; the most is 2"),
        (lambda: play(er.draw(people(8), 4), 2).redraw(played=1), "round 2 has a score"),
        (lambda: er.draw(people(8), 4).redraw(leave=["Zed"]), "'Zed' is not in the draw"),
        (lambda: er.draw(people(8), 4).enter(1, 3, (10, 2)), "no game at table 3"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(ask, said):
    with pytest.raises(er.RecordError, match=said):
        ask()


def test_two_pairs_of_one_pool_do_not_meet_again_at_once():
    for seed in range(6):
        rng, cup = Random(seed), er.draw(pairs=[f"A{at} & B{at}" for at in range(9)], pools=3)
        strength = dict(zip(cup.pairs, rng.sample(range(9), 9), strict=True))
        games = [(each.round, table) for each in cup.rounds for table in each.tables]
        for number, table in games:
            ours, theirs = map(strength.get, table.sides)
            cup = cup.enter(number, table.table, (10, theirs) if ours > theirs else (ours, 10))
        pool_of = {side: table.stage for _, table in games for side in table.sides}
        meetings = [table.sides for table in cup.knockout().rounds[-1].tables if not table.is_bye]
        assert len(meetings) == 2 and all(pool_of[one] != pool_of[other] for one, other in meetings), seed
