from collections import Counter, defaultdict

import polars as pl
import pytest
from helpers import MARCH, PLAYERS, RENEGE, bot_games, game, random_games

import euchre_records as er

COUNTS = (
    *("games", "wins", "ties", "points_for", "points_against", "hands", "bid_chances", "calls", "calls_made"),
    *("marches", "euchred", "loners", "lone_marches", "reneges"),
)
BY_SIDE = ("games", "wins", "ties", "points_for", "points_against", "hands")


def plain_count(records):
    """The contract's counts, one seat at a time, with no columns and no caches."""
    for record in records:
        replay = er.replay(record)
        for at, seat in enumerate("NESW"):
            ours, theirs = replay.score[at % 2], replay.score[1 - at % 2]
            won, tied = replay.winner == ("NS", "EW")[at % 2], replay.winner is None
            count = Counter(games=1, wins=won, ties=tied, points_for=ours, points_against=theirs)
            for hand in replay.hands:
                ruling = hand.record.ended
                count["hands"] += 1
                count["bid_chances"] += sum(bidder == seat for bidder, _ in hand.bids)
                count["reneges"] += any(f.code == "renege" and f.seat == seat for f in hand.findings) or bool(
                    ruling and ruling.seat == seat
                )
                if hand.maker == seat:
                    taken = sum("NESW".index(winner) % 2 == at % 2 for winner in hand.winners)
                    count.update(calls=1, loners=hand.alone)
                    needed = 5 if hand.alone and replay.rules.loner_needs_five else 3
                    if not ruling:
                        count.update(
                            calls_made=taken >= needed,
                            marches=taken == 5,
                            euchred=taken < needed,
                            lone_marches=taken == 5 and hand.alone,
                        )
            yield at, record["players"], count


@pytest.fixture(scope="module")
def records():
    return bot_games(60, reneges=0.05) + random_games(60)


@pytest.fixture(scope="module")
def league(records):
    return er.League(records)


def row(records, player, *metrics):
    return er.player_stats(records, metrics or None).filter(player=player).row(0, named=True)


def test_counts_equal_a_plain_count(records, league):
    players, pairs = defaultdict(Counter), defaultdict(Counter)
    for at, names, count in plain_count(records):
        players[names[at]].update(count)
        pairs[tuple(sorted(names[at % 2 :: 2]))].update({k: v for k, v in count.items() if at < 2 or k not in BY_SIDE})
    for table, key, expected in (
        (er.player_stats(league), "player", players),
        (er.partnership_stats(league), "players", pairs),
    ):
        got = {(r[key] if key == "player" else tuple(r[key])): [r[name] for name in COUNTS] for r in table.to_dicts()}
        assert got == {who: [count[name] for name in COUNTS] for who, count in expected.items()}


def test_values_worked_out_by_hand():
    next_call = MARCH | {"upcard": "Kd", "bids": "pass pass pass pass h"}
    records = [
        game(MARCH, id="a", start_score=[8, 6]),
        game(next_call, id="b"),
        game(RENEGE, id="c"),
        game({"maker": "N", "points": [0, 2]}),
        game(final_score=[3, 10]),
    ]
    ann = row(records, "Ann", *er.METRICS)
    expected = {
        "games": 2,
        "wins": 1,
        "margin": -1.5,
        "points_share": 13 / 29,
        "hands": 4,
        "hands_with_bids": 3,
        "calls": 4,
        "bid_chances": 4,
        "call_rate": 3 / 4,
        "made_rate": 3 / 4,
        "march_rate": 2 / 4,
        "points_per_call": (2 + 2 + 1 - 2) / 4,
        "order_ups": 2,
        "order_rate": 2 / 3,
        "next_calls": 1,
        "cross_calls": 0,
        "forced_calls": 0,
        "trump_lead_rate": 1,
        "tricks_per_hand": 3,
        "dutchmen": 3,
        "laydowns": 0,
        "farmers_hands": 0,
        "call_strength": (2.7 + 2.7 + 2.7) / 3,
        "pass_strength": 1 + 0.8 + 0.4 + 0.1 + 0.1,
        "loner_stop_rate": None,
        "luck": None,
        "current_streak": -1,
    }
    assert {name: ann[name] for name in expected} == pytest.approx(expected)
    assert (ann["made_rate_low"], ann["made_rate_high"]) == pytest.approx((0.3006, 0.9544), abs=1e-4)  # Wilson, 3 of 4
    assert (ann["margin_low"], ann["margin_high"]) == pytest.approx(
        (-1.5 - 12.706 * 5.5, -1.5 + 12.706 * 5.5), rel=0.01
    )
    bo = row(records, "Bo", "euchre_rate", "reneges_uncalled", "reneges_called")
    assert (bo["euchre_rate"], bo["reneges_uncalled"], bo["reneges_called"]) == (1 / 4, 1, 0)


def test_thinner_records_never_dilute_a_rate():
    deep = [record | {"players": PLAYERS} for record in bot_games(5)]
    thin = [game(final_score=[10, 3]), game({"points": [1, 0]}, {"points": [0, 2]})] * 5
    rates = [name for name, metric in er.METRICS.items() if metric.denominator and metric.needs != "scores"]
    before, after = row(deep, "Bo", *rates), row(deep + thin, "Bo", *rates)
    assert [before[name] for name in rates] == [after[name] for name in rates]


def test_no_data_is_null_and_guests_count_for_the_others():
    table = er.player_stats([{"players": ["Ann", None, "Cy", None], "final_score": [10, 4]}])
    assert table.select(
        "player", "wins", "calls", "bid_chances", "reneges", "call_rate", "hands_with_cards"
    ).rows() == [(name, 1, None, None, None, None, 0) for name in ("Ann", "Cy")]


@pytest.mark.parametrize("dimension", er.DIMENSIONS)
def test_every_metric_by_every_dimension_has_its_hands_behind_it(dimension):
    league = er.League([record | {"agents": ["a", "b", "a", "c"]} for record in bot_games(12)])
    table = league.table(dimension, er.METRICS)
    assert len(table) > 0
    cell = table.sort("calls", descending=True).row(0, named=True)
    where = {dimension: cell["players" if dimension == "partnership" else dimension]}
    for metric in ("made_rate", "euchre_rate", "win_rate"):
        rows = league.behind(metric, where)
        assert (len(rows), rows["value"].sum()) == (cell[f"{metric}_of"], cell[f"{metric}_count"])


@pytest.mark.parametrize("dimension", ["seat", "round", "upcard", "score"])
def test_the_cells_of_a_dimension_add_up(dimension, league):
    counts = ["bid_chances", "calls", "marches"]
    assert league.table(["player", dimension], counts).select(counts).sum().row(0) == league.table((), counts).row(0)


def test_games_with_only_teams_stay_out_of_anything_by_seat():
    assert er.League([game(MARCH, seating="teams")]).table("seat").is_empty()


def test_filters_use_the_written_date():
    records = [
        game(final_score=[10, 1], played_at=day, event=event)
        for day, event in (("2026-01-31T23:30-08:00", "A"), ("2026-02-01", "B"), (None, "B"))
    ]
    league = er.League(records)
    assert [
        league.filter(**only).overview()["games"]
        for only in ({"until": "2026-01-31"}, {"since": "2026-01-31"}, {"event": "b"})
    ] == [1, 2, 2]
    assert league.table("month", ["games"])["month"].to_list() == ["2026-01", "2026-02"]


def test_streaks_follow_the_dates():
    days = {3: 10, 1: 10, 2: 10, 4: 0, 5: 0, 6: 10}
    ann = row(
        [game(final_score=[score, 5], played_at=f"2026-01-0{day}") for day, score in days.items()],
        "Ann",
        "win_streak",
        "losing_streak",
        "current_streak",
    )
    assert (ann["win_streak"], ann["losing_streak"], ann["current_streak"]) == (3, 2, 1)


def test_standings_count_byes_and_show_their_tie_breaks():
    def played(names, score, **keys):
        return {"players": names, "final_score": score, **keys}

    records = [
        played(["Ann", "Bo", None, None], [10, 9]),
        played(["Bo", "Cy", None, None], [10, 0]),
        played(["Cy", None, None, None], [10, 0], ended="bye"),
        played(["Ann", "Di", None, None], [0, 10]),
    ]
    league = er.League(records)
    assert league.standings("points").select("player", "points_for").row(0) == ("Bo", 19)
    by_wins = league.standings()
    assert by_wins["player"].to_list() == ["Di", "Bo", "Ann", "Cy"]
    assert by_wins["tiebreak"][0] == "Level with Bo on wins; ahead on head to head, +1 to +0."
    assert league.table().filter(player="Cy").select("games", "rated_games").row(0) == (2, 1)


@pytest.mark.parametrize(("score", "chance"), [((0, 0), 0.512), ((8, 8), 0.545), ((9, 9), 0.660), ((9, 8), 0.718)])
def test_chance_of_winning(score, chance):
    assert er.win_chance(score, "N") == pytest.approx(chance, abs=0.0005)
    assert er.win_chance(score[::-1], "E") == pytest.approx(1 - chance, abs=0.0005)


def test_chance_of_winning_under_other_rules():
    assert er.win_chance((10, 10), "N", "australian") == pytest.approx(0.66)
    assert er.win_chance((5, 6), "N", {"fixed_hands": 8}, hands_played=7) == pytest.approx(0.45 / 2 + 0.16 + 0.05)
    assert er.chances_through(er.replay(game(MARCH, start_score=[8, 8]))) == pytest.approx([0.455, 1], abs=0.001)


def test_the_rating_history_ends_at_todays_rating(league):
    history = league.ratings_over_time()
    last = history.filter(pl.col("date") == pl.col("date").max())
    assert history["date"].n_unique() > 3
    assert last["rating"].to_list() == pytest.approx(league.table()["rating"].to_list())
