"""Records and random games for the tests."""

import json
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import euchre_records as er
from euchre_records.simulate.club_nights import Faults, season

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
PUBLIC = ROOT.parent / "shared" / "public"
COMMAND = (sys.executable, "-m", "euchre_records")
needs_public = pytest.mark.skipif(not PUBLIC.is_dir(), reason="other people's files are not beside this checkout")

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
PRESETS = ("standard", "british", "australian", "new_zealand", "ontario")
MARCH = {
    "dealer": "W",
    "upcard": "9h",
    "bids": "order",
    "tricks": ["Jh Th Qh 9h", "Jd Kh 9s Tc", "Ah 9d Ts Qc", "Ks Qs As Js", "Ad Td Kc Qd"],
}
RENEGE = MARCH | {"tricks": ["Jh Th Qh 9h", "Jd 9d 9s Tc", "Ah Kh Ts Qc", "Ks Qs As Js", "Qd Ad Kc Td"]}
SHEET = "Date,Winners,Losers,Score\n2025-09-18,Ann & Cy,Bo & Di,10-5\n2025-09-18,Bo & Cy,Ann & Di,11-9\n"

RULE_VALUES = {
    "lowest_rank": (9, 8, 7, 6),
    "bennies": (0, 1, 2, 3, 4),
    "target": (5, 10, 11),
    "fixed_hands": (None, 4),
    "all_pass": ("redeal", "dealer_names", "dealer_picks_up", "same_dealer"),
    "no_trump": (False, True),
    "canadian_loner": (False, True),
    "must_hold_trump": (False, True),
    "loner_lead": ("left_of_dealer", "left_of_loner"),
    "defend_alone": ("never", "against_loner", "always"),
    "farmers_hand": (False, True, "three_low"),
    "ace_no_face": (False, True),
    "partners_best": (False, True),
    "lone_march_points": (4, 5),
    "lone_euchre_points": (2, 4),
    "lone_defence_points": (4, 3),
    "renege_points": (2, 1),
    "lone_renege_points": (2, 4),
    "renege_penalty": ("award", "deduct"),
    "win_by": (1, 2),
    "loner_needs_five": (False, True),
    "tie_break": ("none", "extra_hand"),
}


def game(*hands, **keys):
    return {"players": PLAYERS, "hands": list(hands), **keys}


def findings(record, severity=None):
    return [f for f in er.replay(record).findings if severity in (None, f.severity)]


def codes(record, severity="error"):
    return [finding.code for finding in findings(record, severity)]


def random_rules(rng):
    return {name: rng.choice(values) for name, values in RULE_VALUES.items()}


def random_hand(rules, dealer, rng, renege_chance=0.0):
    """A hand played at random through the engine, and the (trick, seat) of each renege planted in it."""
    state, planted = er.HandState.shuffled(rules, dealer, rng), []
    while state.points is None:
        legal = state.legal_actions()
        wrong = [card for card in state.hands[state.seat] if card not in legal] if state.phase == "play" else []
        if wrong and rng.random() < renege_chance:
            planted.append((len(state.tricks) + 1, state.seat))
            state.apply(rng.choice(wrong), allow_renege=True)
        else:
            state.apply("pass" if "pass" in legal and rng.random() < 0.7 else rng.choice(legal))
    return state, planted


def thinned(record, rng):
    """The hand as a less careful recorder would have it."""
    record = {
        key: value for key, value in record.items() if key not in ("kitty", "discard", "points") or rng.random() < 0.5
    }
    record["deal"] = {seat: cards for seat, cards in record["deal"].items() if rng.random() < 0.7}
    if not record["deal"] or rng.random() < 0.5:
        del record["deal"]
    return record


def random_game(rng, written_rules=None):
    """A legal game. Its ending is worked out here, and not by the code under test."""
    written_rules = written_rules or random_rules(rng)
    rules, hands, score, played, dealer = er.Rules.of(written_rules), [], [0, 0], 0, rng.randrange(4)

    def goes_on():
        if rules.fixed_hands:
            return played < rules.fixed_hands + (rules.tie_break == "extra_hand" and score[0] == score[1])
        return max(score) < rules.target or abs(score[0] - score[1]) < rules.win_by

    while goes_on():
        state, _ = random_hand(rules, "NESW"[dealer % 4], rng)
        hands.append(thinned(state.record(), rng))
        if played != rules.fixed_hands:
            score = [total + points for total, points in zip(score, state.points, strict=True)]
        played += bool(state.tricks)
        dealer += bool(state.tricks) or rules.all_pass != "same_dealer"
    return game(*hands, id=f"g{rng.getrandbits(48)}", rules=written_rules, final_score=score)


def random_games(count, seed=0):
    rng = Random(seed)
    return [random_game(rng) for _ in range(count)]


def bot_games(count, seed=0, rules=None, reneges=0.0, players=8):
    return list(islice(season(players, seed, rules, Faults(reneges)), count))


def jsonl(games):
    return "".join(json.dumps(each) + "\n" for each in games)


def results(source, **options):
    """Each game's players and score."""
    return [(each.players, er.replay(each).score) for each in er.read(source, **options)]
