"""The timeline of a hand, held against the engine's state machine and against every small case."""

from random import Random

import pytest
from helpers import CASES, MARCH, RENEGE, game, random_rules, thinned

import euchre_records as er

FULL_DEAL = {"N": "Jh Jd Ah Ks Kc", "E": "Th Kh 9d Qs Qd", "S": "Qh 9s Ts As Ad", "W": "Tc Qc Js Td 9c"}


def steps_of(hand, **keys):
    return er.replay(game(hand, **keys)).hands[0].steps


def case(name):
    (record,) = er.read(CASES / "rules" / f"{name}.json")
    return er.replay(record).hands[0].steps


def first(steps, kind):
    return next(step for step in steps if step.kind == kind)


def played_at_random(seed):
    """The rules, the finished state, and before each action its seat, the four views and the true hands."""
    rng = Random(seed)
    rules = random_rules(rng)
    state, moments = er.HandState.shuffled(er.Rules.of(rules), rng.choice("NESW"), rng), []
    while state.points is None:
        legal = state.view().legal_actions()
        assert sorted(map(sorted, legal)) == sorted(map(sorted, state.legal_actions()))
        action = "pass" if "pass" in legal and rng.random() < 0.6 else rng.choice(legal)
        moments.append((state.seat, state.phase, action, [state.view(seat, (8, 7)) for seat in "NESW"]))
        state.apply(action)
    return rules, state, moments


def test_every_view_of_a_full_record_is_the_engines():
    phases = set()
    for seed in range(400):
        rules, state, moments = played_at_random(seed)
        steps = steps_of(state.record(), rules=rules)
        assert [(s.seat, s.kind, s.action) for s in steps if s.action] == [moment[:3] for moment in moments], seed
        views = [*(moment[3] for moment in moments), [state.view(seat, (8, 7)) for seat in "NESW"]]
        taken = 0
        for step in steps:
            taken += step.action is not None
            assert [step.view(seat, (8, 7)) for seat in "NESW"] == views[taken], (seed, step.text)
        phases |= {(moment[1], moment[2] == "pass") for moment in moments}
    assert len(phases) == 14  # Each of the nine phases, and a pass in the five that have one.


def test_a_thin_record_shows_only_cards_that_were_there():
    shown = 0
    for seed in range(300):
        rules, state, _ = played_at_random(seed)
        rng, full = Random(seed), state.record()
        thin = thinned(full, rng)

        def blur(cards, rng=rng):
            return " ".join("??" if rng.random() < 0.1 else card for card in cards.split())

        thin["tricks"] = [" ".join(f"{seat}:{blur(card)}" for seat, card in trick) for trick in state.tricks]
        thin["exchanges"] = [
            each | {"gave": blur(each["gave"]), "took": blur(each["took"])} for each in full.get("exchanges", [])
        ]
        pairs = [[s for s in steps_of(hand, rules=rules) if not s.quiet] for hand in (thin, full)]
        for ours, true in zip(*pairs, strict=True):
            for seat, cards in ours.hands.items():
                assert len(cards) == len(true.hands[seat]) and set(cards) - {"??"} <= set(true.hands[seat]), seed
                shown += len(cards) - cards.count("??")
    assert shown > 50_000


def test_a_view_is_the_same_however_the_unseen_cards_lie():
    deal = {seat: cards.split() for seat, cards in FULL_DEAL.items()}
    other = deal | {"E": deal["S"], "S": deal["E"], "N": deal["N"][::-1]}
    one, two = (er.HandState(er.Rules(), "W", cards, "9h", ["Jc", "Ac", "Kd"]) for cards in (deal, other))
    for state, discard in ((one, "9c"), (two, "Td")):
        for action in ("order", "pass", discard):
            state.apply(action)
    assert one.view() == two.view()
    assert (one.view().discard, one.view("W").discard, one.view("W").legal_actions()) == (None, "9c", [])


def test_only_the_two_partners_see_the_cards_of_partners_best():
    last = case("partners-best")[-1]
    seen = {seat: last.view(seat).exchanges[0][2:] for seat in "NSE"}
    assert seen == {"N": (("Kc",), ("Ad",)), "S": (("??",), ("Ad",)), "E": (("??",), ("??",))}


def test_a_sentence_for_one_seat_names_no_card_that_it_did_not_see():
    steps = case("partners-best") + case("farmers-hand")
    seen = {"discard": "W", "give": "NS", "return": "N", "swap": "W"}
    for step in steps:
        for seat in ("N", "E", "S", "W", None):
            if step.kind in seen and (seat is None or seat not in seen[step.kind]):
                assert not set(step.text_for(seat)) & set("♠♥♦♣")
            else:
                assert step.text_for(seat) == step.text


def test_only_the_swapper_sees_a_swap():
    last = case("farmers-hand")[-1]
    assert last.view("W").exchanges[0].gave == ("9c", "Td", "Tc")
    assert last.view("E").exchanges == (("farmers_hand", "W", ("??",) * 3, ("??",) * 3),)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("path", sorted(CASES.glob("*rules/*.json*")), ids=lambda path: path.stem)
def test_every_case_replays_with_no_card_in_two_places_and_its_ending_told(path):
    for hand in (hand for record in er.read(path) for hand in er.replay(record).hands):
        played = set()
        for step in hand.steps:
            played |= {card for _, card in step.trick}
            places = [*played, step.upcard, *(c for seat in "NESW" for c in step.hands[seat] + step.maybe[seat])]
            known = [card for card in places if card not in (None, "??")]
            assert len(known) == len(set(known)), step.text
            assert all(len(cards) <= 5 + (step.kind in ("pickup", "give")) for cards in step.hands.values())
            assert all(step.view(seat).seat == seat for seat in "NESW")
        kinds = [step.kind for step in hand.steps]
        assert kinds[-1] == ("score" if hand.points else "stop")
        if hand.record.ended:
            assert kinds[-2] == hand.record.ended.by.replace("renege", "ruling")
        assert sorted(map(id, hand.findings)) == sorted(id(found) for step in hand.steps for found in step.findings)


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        (
            "defender-claims-the-rest",
            "Bo claims the last three tricks. Ann and Cy take two tricks and are euchred: 2 points to Bo and Di.",
        ),
        ("laydown-claimed", "Ann claims the last two tricks. Ann and Cy take all five tricks: 2 points to Ann and Cy."),
        ("misdeal-same-dealer", "It is a misdeal, and the cards are thrown in."),
        ("renege-called", "A renege is called on Bo. The penalty for the renege is scored: 2 points to Ann and Cy."),
        ("passed-out-then-next-dealer", "The hand is passed out: no points. The score is 0–0."),
        ("cut-off-hand-proves-nothing", "The record stops here, with"),
        ("lone-march", "Ann takes all five tricks alone: 4 points to Ann and Cy."),
    ],
)
def test_the_ending_is_told(name, ending):
    assert ending in " ".join(step.text for step in case(name)[-2:])


def test_a_swap_is_not_shown_as_the_deal():
    steps = case("farmers-hand")
    assert set(steps[0].hands["W"]) == {"9c", "Tc", "Td", "9s", "Ts"}
    assert set(first(steps, "swap").hands["W"]) == {"Jc", "Ac", "Kd", "9s", "Ts"}


def test_the_play_shows_the_hands_and_an_unrecorded_discard():
    steps = steps_of(MARCH)
    assert set(steps[0].hands["N"]) == {"Jh", "Jd", "Ah", "Ks", "Kc"}
    assert steps[0].hands["W"].count("??") == 1 and "9h" not in steps[0].hands["W"]
    assert (steps[-1].view("W").discard, steps[0].upcard, first(steps, "pickup").upcard) == ("??", "9h", None)
    assert steps_of(MARCH | {"deal": {"W": "Tc Qc Js Td 9c"}})[-1].view("W").discard == "9c"


def test_a_proof_that_is_one_of_two_cards_names_both():
    steps = steps_of(MARCH | {"tricks": ["Jh Th Qh Tc"], "deal": {"W": "Tc Kh Js Td 9c"}})
    (step,) = [step for step in steps if step.proofs]
    assert (step.action, set(step.proofs), step.findings[0].code) == ("Tc", {"Kh", "9h"}, "renege")
    assert step.hands["W"] == ("??",) * 4 and set(step.proofs) < set(step.maybe["W"])


def test_notes_and_findings_lie_on_their_steps():
    notes = [{"text": "thin", "bid": 1}, {"text": "oops", "card": 6}, {"text": "a hand"}]
    steps = steps_of(RENEGE | {"notes": notes})
    assert [(s.kind, s.action, s.notes) for s in steps if s.notes] == [
        ("deal", None, ["a hand"]),
        ("bid", "order", ["thin"]),
        ("play", "9d", ["oops"]),
    ]
    assert [(s.trick_number, s.seat, s.proofs) for s in steps if s.findings] == [(2, "E", ("Kh",))]
    assert [step.bid_number for step in case("bid-after-trump-is-made") if step.findings] == [2]


@pytest.mark.parametrize(
    ("hand", "turn"),
    [
        ({}, ("bid", "N")),
        ({"bids": "pass pass pass pass pass"}, ("bid", "E")),
        ({"bids": "pass order"}, ("alone", "E")),
        ({"bids": "pass order", "alone": False}, ("discard", "W")),
        ({"bids": "pass order", "discard": "??"}, ("play", "N")),
        ({"bids": "pass pass order", "alone": True, "discard": "9c"}, ("play", "E")),
        ({"bids": "order", "tricks": ["Ah Jd"]}, ("play", "S")),
        ({"bids": "order", "tricks": ["Ah Jd Qh 9h"]}, ("play", "E")),
        ({"bids": "order", "tricks": ["Ah ?? Qh 9h"]}, ("play", None)),
        ({"bids": "order", "tricks": ["Jh Th Qh 9h", "Jd Kh 9s Tc", "Ah 9d Ts Qc", "Ks As Qs Js"]}, ("play", "E")),
        ({"maker": "E", "trump": "s"}, ("play", "N")),
        ({"maker": "E", "trump": "s", "maker_tricks": 3}, ("over", None)),
        (MARCH, ("over", None)),
    ],
)
def test_an_unfinished_hand_says_whose_turn_it_is(hand, turn):
    last = steps_of({"dealer": "W", "upcard": "9h"} | hand)[-1]
    assert (last.phase, last.to_act) == turn


def test_a_renege_called_on_nobody_in_particular_names_nobody():
    hand = {"dealer": "W", "upcard": "9h", "bids": "order", "tricks": ["Jh Th"], "ended": {"by": "renege"}}
    (replayed,) = er.replay({"players": ["Ann", "Bo", "Cy", "Di"], "hands": [hand]}).hands
    assert [step.text for step in replayed.steps if step.kind == "ruling"] == ["A renege is called."]
