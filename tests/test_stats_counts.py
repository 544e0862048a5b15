"""Every metric against a count made one seat at a time, with no columns and no caches."""

from collections import defaultdict
from itertools import groupby
from random import Random
from statistics import mean

import polars as pl
import pytest
from helpers import bot_games, random_games

import euchre_records as er
from euchre_records.library import reviews
from euchre_records.library.ledger import Ledger

SEATS, SIDES = "NESW", ("NS", "EW")
OTHER_SUIT = {"s": "c", "c": "s", "h": "d", "d": "h"}
OF_THE_SIDE = {
    *("games", "wins", "ties", "losses", "points_for", "points_against", "win_rate", "margin", "points_share"),
    *("points_per_game", "sit_outs", "result", "hands", "hands_with_maker", "hands_with_bids", "hands_with_cards"),
    *("euchre_rate", "loner_stop_rate", "luck", "adjusted_margin"),
}


def trumps_from_the_top(trump, bennies):
    bowers = [f"J{trump}", f"J{OTHER_SUIT[trump]}"] if trump != "nt" else []
    return [f"B{number + 1}" for number in range(bennies)] + bowers + [rank + trump for rank in "AKQT9876"]


def strength(cards, trump):
    def worth(card):
        if card[0] == "B" or card == f"J{trump}":
            return 1
        if trump == "nt":
            return {"A": 0.7, "K": 0.3, "Q": 0.1}.get(card[0], 0)
        if card == f"J{OTHER_SUIT[trump]}":
            return 0.8
        return (
            {"A": 0.7, "K": 0.6, "Q": 0.6}.get(card[0], 0.5)
            if card[1] == trump
            else {"A": 0.4, "K": 0.1}.get(card[0], 0)
        )

    return sum(map(worth, cards))


def in_bidding(hand, seat, rules):
    upcard = hand.record.upcard
    for turn, (bidder, bid) in enumerate(hand.bids):
        if bidder != seat:
            continue
        called, forced = (
            bid != "pass",
            upcard[0] == "B" or (turn == 7 and rules.all_pass in ("dealer_names", "dealer_picks_up")),
        )
        yield from {"bid_chances": 1, "call_rate": called}.items()
        if turn < 4:
            yield "order_rate", called and not forced
            if not called and hand.bid_on(seat):
                yield "pass_strength", strength(hand.bid_on(seat), upcard[1])
        if not called:
            continue
        kinds = {"forced" if forced else "voluntary": None}
        if turn >= 4 and hand.trump not in ("nt", upcard[1]):
            is_next = hand.trump == OTHER_SUIT[upcard[1]]
            kinds["next" if is_next else "cross"] = None
            yield "next_rate", is_next
        yield from ((f"{kind}_calls", 1) for kind in kinds)
        if turn < 4 and not forced:
            kinds["order"] = None
            yield "order_ups", 1
        if (outcome := outcome_of(hand, rules)) is not None:
            yield from ((f"{kind}_made_rate", outcome != "euchred") for kind in kinds)
        if not forced and hand.held(seat):
            yield "call_strength", strength(hand.held(seat), hand.trump)


def outcome_of(hand, rules):
    if not hand.maker or hand.record.ended:
        return None
    taken = sum(SEATS.index(winner) % 2 == SEATS.index(hand.maker) % 2 for winner in hand.winners)
    return "march" if taken == 5 else "euchred" if taken < 3 or (hand.alone and rules.loner_needs_five) else "made"


def in_contract(hand, seat, rules):
    outcome, side = outcome_of(hand, rules), SEATS.index(seat) % 2
    if hand.maker == seat:
        yield from {"calls": 1, "loners": hand.alone, "loner_rate": hand.alone}.items()
        yield "points_per_call", hand.points[side] - hand.points[1 - side]
        if leads := [trick.plays[0][1] for trick in hand.tricks[:4] if trick.plays[0][0] == seat]:
            yield "trump_lead_rate", leads[0] in trumps_from_the_top(hand.trump, rules.bennies)
        if outcome:
            yield from dict.fromkeys(("calls_made", "made_rate"), outcome != "euchred").items()
            yield from dict.fromkeys(("marches", "march_rate"), outcome == "march").items()
            yield from dict.fromkeys(("euchred", "euchred_rate"), outcome == "euchred").items()
        if outcome and hand.alone:
            yield from dict.fromkeys(("lone_marches", "lone_march_rate"), outcome == "march").items()
            yield "lone_euchred_rate", outcome == "euchred"
    elif outcome and SEATS.index(hand.maker) % 2 != side:
        yield "euchre_rate", outcome == "euchred"
        if hand.alone:
            yield "loner_stop_rate", outcome != "march"


def in_cards(hand, seat, rules):
    if len(hand.winners) == 5:
        yield "tricks_per_hand", hand.winners.count(seat)
    if hand.trump not in (None, "nt") and seat not in hand.sitting_out and (held := hand.held(seat)):
        top = trumps_from_the_top(hand.trump, rules.bennies)
        side_ace = any(card[0] == "A" and card[1] != hand.trump for card in held)
        yield "dutchmen", held >= set(top[rules.bennies :][:3])
        yield "laydowns", held == set(top[:5]) or (held >= set(top[:4]) and side_ace)
    swapped = any(each.seat == seat and each.kind == "farmers_hand" for each in hand.record.exchanges or ())
    yield "farmers_hands", swapped or all(card[0] not in "JQKA" for card in hand.bid_on(seat) or "A")
    proved = any(finding.code == "renege" and finding.seat == seat for finding in hand.findings)
    called = bool(hand.record.ended and hand.record.ended.seat == seat)
    if hand.tricks:
        yield from dict.fromkeys(("reneges", "renege_rate"), proved or called).items()
        yield from dict.fromkeys(("reneges_uncalled", "reneges_unconfirmed"), proved and not called).items()
        yield "reneges_called", called


def in_game(replay, at, review):
    side = at % 2
    ours, theirs = replay.score[side], replay.score[1 - side]
    result = 0 if replay.winner is None else 1 if replay.winner == SIDES[side] else -1
    yield from {"games": 1, "wins": result > 0, "ties": result == 0, "losses": result < 0, "result": result}.items()
    yield from {"points_for": ours, "points_against": theirs, "points_per_game": ours}.items()
    yield from {"win_rate": result > 0, "margin": ours - theirs}.items()
    for hand in replay.hands:
        yield from {"hands": 1, "hands_with_maker": bool(hand.maker)}.items()
        yield from {"hands_with_bids": bool(hand.bids), "hands_with_cards": bool(hand.tricks)}.items()
        for part in (in_bidding, in_contract, in_cards):
            yield from part(hand, SEATS[at], replay.rules)
    for stored in review:
        if stored["kind"] == "game":
            luck = stored["luck"] * (-1 if side else 1)
            yield from {"luck": luck, "adjusted_margin": ours - theirs - luck}.items()
        elif stored["seat"] == at:
            yield from {"points_lost": stored["points_lost"], "mistake_rate": stored["mistake"]}.items()


def figures(seen):
    runs = [result * len(list(run)) for result, run in groupby(seen["result"])]
    special = {"win_streak": max(0, *runs), "losing_streak": -min(0, *runs), "current_streak": runs[-1]}
    special["points_share"] = sum(seen["points_for"]) / sum(seen["points_for"] + seen["points_against"])

    def figure(metric):
        values = seen[metric.name]
        return sum(values) if metric.kind == "count" else mean(map(float, values)) if values else None

    return {name: special[name] if name in special else figure(metric) for name, metric in er.METRICS.items()}


def made_up_review(rng):
    losses = [rng.choice([0, 0.25, 1.5]) for _ in range(4)]
    decision = {"kind": "bid", "hand": 1, "turn": 0, "choice": "pass", "best": "order"}
    return [
        {"kind": "game", "luck": rng.randint(-8, 8) / 2},
        *(decision | {"seat": seat, "points_lost": loss, "mistake": loss > 1} for seat, loss in enumerate(losses)),
    ]


def with_a_laydown():
    deal = {"N": "Jh Jd Ah Kh Qh", "E": "9c Tc Qs Js Td", "S": "Th As Ks Ad 9d", "W": "Kc Qc Ts 9s Qd"}
    state = er.HandState(
        er.Rules(), "W", {seat: cards.split() for seat, cards in deal.items()}, "9h", ["Jc", "Ac", "Kd"]
    )
    while state.points is None:
        state.apply(er.bot("simple")(state.view()))
    return {"players": ["Ann", "Bo", "Cy", "Di"], "hands": [state.record()], "ended": "time"}


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    """A league, and what each player and each pair did in it, in the order of play."""
    games = random_games(70) + bot_games(70, rules={"all_pass": "dealer_names"}, reneges=0.05)
    games.append(with_a_laydown())
    sit_outs = [{"players": ["Ann", None, "Cy", None], "ended": "bye", "round": str(number)} for number in (1, 2)]
    library = er.Library(tmp_path_factory.mktemp("league"))
    library.add(games + sit_outs)
    rng = Random(0)
    stored = [made_up_review(rng) if number % 2 else [] for number in range(len(games))]
    contents = Ledger(library.path).games["content"]
    rows = [row | {"content": contents[number]} for number, review in enumerate(stored) for row in review]
    reviews.save(library.path, pl.DataFrame(rows, reviews.SCHEMA))

    seen = defaultdict(lambda: defaultdict(list))
    for who in ("Ann", "Cy", ("Ann", "Cy")):
        seen[who]["sit_outs"] = [1, 1]
    for game, review in zip(games, stored, strict=True):
        replay = er.replay(game)
        for at, name in enumerate(game["players"]):
            for metric, value in in_game(replay, at, review):
                seen[name][metric].append(value)
                if at < 2 or metric not in OF_THE_SIDE:
                    seen[tuple(sorted(game["players"][at % 2 :: 2]))][metric].append(value)
    return er.League(library), seen


@pytest.mark.parametrize("by", ["player", "partnership"])
def test_every_metric_equals_a_plain_count(counted, by):
    league, seen = counted
    rows = {row.get("player") or tuple(row["players"]): row for row in league.table(by, er.METRICS).to_dicts()}
    assert rows.keys() == {who for who in seen if isinstance(who, str) == (by == "player")}
    for who, row in rows.items():
        assert {name: row[name] for name in er.METRICS} == pytest.approx(figures(seen[who])), who


def test_the_games_give_every_metric_something_to_count(counted):
    league, _ = counted
    table = league.table("player", er.METRICS)
    assert [name for name in er.METRICS if not table[name].abs().sum()] == []


@pytest.mark.parametrize(
    "where", [{"player": "Cedar"}, {"partnership": ("Cy", "Ann")}, {"player": "Bo", "round": 1}], ids=str
)
def test_a_drill_down_has_as_many_rows_as_its_figure_counts(counted, where):
    league, _ = counted
    cell = league.table((), er.METRICS, where=where).row(0, named=True)
    for name, metric in er.METRICS.items():
        rows = league.behind(name, where)
        by_game = {"points_for": "games", "points_against": "games", "points_share": "games"}
        expected = cell[by_game.get(name) or (f"{name}_of" if metric.denominator else name)]
        assert len(rows) == abs(expected or 0), name
        assert rows["value"].sum() == pytest.approx(cell.get(f"{name}_count", cell[name]) or 0), name
        assert all(rows["what"]) and set(rows["total"]) <= {len(rows)}, name


def test_the_leagues_figure_is_its_whole_rate_or_the_average_players_count(counted):
    league, seen = counted
    players = [did for who, did in seen.items() if isinstance(who, str)]
    found = league.league_figures()
    assert found["made_rate"] == pytest.approx(mean(made for did in players for made in did["made_rate"]))
    assert found["calls"] == pytest.approx(mean(sum(did["calls"]) for did in players))
