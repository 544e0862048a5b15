"""Edits that would clear an accused player, and the organiser's rulings."""

from random import Random

import pytest
from helpers import MARCH, RENEGE, codes, findings, game, random_hand, random_rules, thinned

import euchre_records as er
from euchre_records.records.batch import Batch
from euchre_records.referee.bulk import referee

SLIPS = {"renege", "card-not-held", "duplicate-card"}


def small_edits(hand, deck):
    """Every swap of neighbours, and every change of one card's rank or suit, with no short cuts."""
    cards, size = " ".join(hand["tricks"]).split(), len(hand["tricks"][0].split())
    swaps = [[*cards[:at], cards[at + 1], cards[at], *cards[at + 2 :]] for at in range(len(cards) - 1)]
    changes = [
        [*cards[:at], other, *cards[at + 1 :]]
        for at, card in enumerate(cards)
        for other in deck
        if (other[0] == card[0]) != (other[1] == card[1])
    ]
    return [
        [[" ".join(each[at : at + size]) for at in range(0, len(each), size)] for each in kind]
        for kind in (swaps, changes)
    ]


def test_every_small_edit_that_fits_is_listed_and_no_other():
    faulty = 0
    for seed in range(110):
        rng = Random(seed)
        rules = random_rules(rng) | {"must_hold_trump": False, "lowest_rank": 9}
        state, _ = random_hand(er.Rules.of(rules), "W", rng)
        if not state.tricks:
            continue
        true = thinned(state.record(), rng)
        if seed % 3 == 0:
            true["tricks"] = true["tricks"][:3]
        slipped = true | {"tricks": rng.choice(rng.choice(small_edits(true, state.rules.deck)))}
        (hand,) = er.replay(game(slipped, rules=rules)).hands
        if not SLIPS & {finding.code for finding in hand.findings}:
            continue
        faulty += 1
        listed = [edit.hand["tricks"] for edit in hand.edits if "tricks" in edit.hand]
        record = er.Game(**game(slipped, rules=rules))
        fitting = [
            tricks
            for kind in small_edits(slipped, state.rules.deck)
            for tricks in kind
            if len(set(" ".join(tricks).split())) == len(" ".join(tricks).split())
            and not codes(record.model_copy(update={"hands": [record.hands[0].model_copy(update={"tricks": tricks})]}))
        ]
        assert sorted(listed) == sorted(fitting) and true["tricks"] in listed, seed
    assert faulty > 60


def test_each_edit_is_told_and_can_be_applied():
    record = er.Game(**game(RENEGE, rules="standard"))
    (hand,) = er.replay(record).hands
    (found,) = hand.findings
    assert found.suggestions == [edit.text for edit in hand.edits] and found.suggestion == found.suggestions[0]
    assert len(hand.edits) > 1 and f"(2) {found.suggestions[1]}" in found.message
    assert all(codes(edit.apply(record, 1)) == [] for edit in hand.edits)
    assert record.hands[0].tricks == RENEGE["tricks"]
    with pytest.raises(er.RecordError, match="no hand 2"):
        hand.edits[0].apply(record, 2)


def test_an_edit_of_the_rules_keeps_the_others():
    deal = {"W": "Tc Qc Js Td 9c", "S": "Qh 9s Ts As Ad", "E": "Th Kh 9d Qs Qd"}
    hand = MARCH | {"bids": "pass pass order", "alone": True, "deal": deal, "tricks": ["9h Th Qh", "As Js Qs"]}
    record = er.Game(**game(hand, rules="british"))
    assert er.replay(record).hands[0].edits[0].apply(record, 1).rules == {
        "preset": "british",
        "loner_lead": "left_of_loner",
    }


def test_a_mistyped_upcard_is_suggested():
    assert "the upcard K♥ was really 9♥" in findings(game(MARCH | {"upcard": "Kh"}))[0].suggestions


def test_a_bots_log_is_not_hedged():
    (found,) = findings(game(RENEGE, agents=["a", "b", "a", "b"]))
    assert (found.code, found.suggestions) == ("renege", None) and "slip" not in found.message
    twice = MARCH | {"tricks": [*MARCH["tricks"][:4], "Ad Td Ks Qd"]}
    (found,) = findings(game(twice, agents=["a", "b", "a", "b"]))
    assert "The hand is legal if" in found.message and "slip" not in found.message


def ruled(verdict, **keys):
    return [{"code": "renege", "hand": 1, "seat": "E", "verdict": verdict, "why": "we all saw it", **keys}]


@pytest.mark.parametrize(
    ("settled", "ended", "ruling", "proved", "unconfirmed"),
    [
        (None, None, None, 1, 1),
        (None, {"by": "renege", "seat": "E"}, None, 1, 0),
        (ruled("confirmed"), None, "confirmed", 1, 0),
        (ruled("dismissed"), None, "dismissed", 0, 0),
        (ruled("confirmed") + ruled("dismissed", seat=None), None, "dismissed", 0, 0),
        *((ruled("dismissed", **other), None, None, 1, 1) for other in ({"seat": "W"}, {"trick": 4}, {"hand": 2})),
    ],
)
def test_a_ruling_reaches_its_finding_and_the_counts(settled, ended, ruling, proved, unconfirmed):
    record = er.Game(**game(RENEGE | {"ended": ended}, settled=settled, id="g"))
    (found,) = findings(record)
    assert (found.ruling, found.why) == (ruling, ruling and "we all saw it")
    assert found.severity == ("error" if unconfirmed else "warning")
    assert ("may be a slip" in found.message) == (not ended and ruling != "confirmed")
    outcomes = referee(Batch.of([record])).hands
    assert outcomes.renege_proved[:, 0].tolist() == [0, proved, 0, 0]
    assert outcomes.renege_unconfirmed[:, 0].tolist() == [0, unconfirmed, 0, 0]


@pytest.mark.parametrize(
    ("start", "later", "final", "rules", "score", "winner"),
    [
        ((7, 9), [(0, 1)], (8, 10), None, (9, 10), "EW"),
        ((8, 9), [(0, 1)], (9, 10), None, (10, 9), "NS"),  # The game was over before the last hand.
        ((9, 9), [], (10, 9), {"renege_penalty": "deduct"}, (9, 7), "NS"),  # Nobody reaches ten, and the lead wins.
        ((0, 0), [None], (10, 4), None, (11, 4), "NS"),
    ],
)
def test_a_penalty_scored_afterwards_changes_the_game(start, later, final, rules, score, winner):
    hands = [RENEGE | {"points": (1, 0)}, *({"points": points} for points in later)]
    hands[0]["tricks"] = [*RENEGE["tricks"][:3], "Ks As Qs Js", "Ad Qd Td Kc"]
    record = game(*hands, start_score=start, final_score=final, rules=rules)
    assert er.replay(record | {"settled": ruled("confirmed")}).score == final
    replay = er.replay(record | {"settled": ruled("confirmed", penalty=True)})
    assert (replay.score, replay.winner, replay.status) == (score, winner, "finished")
    (found,) = replay.findings
    assert found.severity == "warning" and "the penalty is scored" in found.message
    assert [step.kind for step in replay.hands[0].steps[-2:]] == ["ruling", "score"]


@pytest.mark.parametrize(
    ("hand", "settled", "called"),
    [
        (RENEGE, None, True),
        (RENEGE, ruled("dismissed"), False),
        (MARCH, None, True),
        (MARCH, ruled("confirmed", code="unfounded-ruling"), False),
        (MARCH, ruled("dismissed", code="unfounded-ruling"), True),
    ],
)
def test_a_call_that_is_overturned_does_not_count_against_the_player(hand, settled, called):
    record = er.Game(**game(hand | {"ended": {"by": "renege", "seat": "E"}}, settled=settled, id="g"))
    assert referee(Batch.of([record])).hands.renege_called[:, 0].tolist() == [False, called, False, False]


def test_a_penalty_needs_a_confirmed_renege():
    assert er.replay(game(MARCH, settled=ruled("confirmed", penalty=True))).hands[0].steps[-2].kind == "trick"
    replay = er.replay(game(RENEGE, settled=ruled("dismissed", penalty=True), rules={"renege_points": 5}))
    assert replay.score == er.replay(game(RENEGE)).score


def test_a_written_score_that_is_ruled_right_stands():
    record = game({"points": (2, 0)}, start_score=(8, 8), final_score=(8, 10))
    assert er.replay(record).winner == "NS"
    replay = er.replay(record | {"settled": [{"code": "wrong-score", "verdict": "dismissed"}]})
    assert (replay.score, replay.winner, replay.findings[0].severity) == ((8, 10), "EW", "warning")
