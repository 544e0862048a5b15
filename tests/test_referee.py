from itertools import combinations, product
from random import Random

import pytest
from helpers import MARCH, RENEGE, RULE_VALUES, codes, findings, game, random_game, random_hand, random_rules, thinned

import euchre_records as er

SEEDS = range(400)
FULL_DEAL = {"N": "Jh Jd Ah Ks Kc", "E": "Th Kh 9d Qs Qd", "S": "Qh 9s Ts As Ad", "W": "Tc Qc Js Td 9c"}


def test_the_seeds_cover_every_pair_of_rule_values():
    tried = [random_rules(Random(seed)) for seed in SEEDS]
    for one, other in combinations(RULE_VALUES, 2):
        assert {(rules[one], rules[other]) for rules in tried} == set(product(RULE_VALUES[one], RULE_VALUES[other]))


def test_a_legal_game_has_no_findings():
    for seed in SEEDS:
        record = random_game(Random(seed))
        replay = er.replay(record)
        assert (replay.findings, replay.status, list(replay.score)) == ([], "finished", record["final_score"]), seed


def test_every_planted_renege_is_found_and_no_other():
    total = 0
    for seed in SEEDS:
        rng = Random(seed)
        rules = random_rules(rng)
        for dealer in "NESW":
            state, planted = random_hand(er.Rules.of(rules), dealer, rng, renege_chance=0.12)
            found = findings(game(thinned(state.record(), rng), rules=rules))
            assert [(f.code, f.trick, f.seat) for f in found] == [("renege", *place) for place in planted], seed
            total += len(planted)
    assert total > 500


def test_leaving_things_out_never_makes_an_accusation():
    for seed in SEEDS:
        rng = Random(seed)
        rules = random_rules(rng)
        for dealer in "NESW":
            state, _ = random_hand(er.Rules.of(rules), dealer, rng)
            hand = thinned(state.record(), rng)

            def blur(cards, rng=rng):
                return " ".join("??" if rng.random() < 0.1 else card for card in cards.split())

            named = rng.random() < 0.5
            tricks = [[(f"{seat}:" * named) + blur(card) for seat, card in trick] for trick in state.tricks]
            tricks = tricks[: rng.randint(0, 5)]
            hand["tricks"] = [*tricks[:-1], *(trick[: rng.randint(1, 4)] for trick in tricks[-1:])]
            hand["deal"] = {seat: blur(cards) for seat, cards in hand.get("deal", {}).items()}
            hand["exchanges"] = [
                {
                    key: blur(value) if key in ("gave", "took") else value
                    for key, value in exchange.items()
                    if key in ("kind", "seat") or rng.random() < 0.7
                }
                for exchange in hand.get("exchanges", [])
            ]
            assert findings(game(hand, rules=rules), "error") == [], seed


def test_a_renege_is_explained_with_its_evidence_and_penalty():
    hand = MARCH | {"tricks": ["Jh 9s Qh 9h", "Ah Jd Th Kh", "As Ks Qs Js", "Ac Kc Qc Tc", "Ad Kd Qd Td"]}
    (found,) = findings(game(hand))
    assert found.message.startswith(
        "Bo played 9♠ on a heart lead in trick 1 while holding J♦ (the left bower, so a heart), which Bo played in "
        "trick 2. Nobody called it; the penalty would have been 2 points to Ann and Cy."
    )
    assert (found.player, found.card, found.proof, found.evidence, found.called) == (
        "Bo",
        "9s",
        "Jd",
        "later-card",
        False,
    )


@pytest.mark.parametrize(
    ("hand", "evidence"),
    [
        (MARCH | {"tricks": ["Jh Th Qh Tc"], "discard": "9c"}, "upcard"),
        (MARCH | {"tricks": ["Jh 9d Qh 9h"], "deal": FULL_DEAL}, "deal"),
        # Whichever heart was discarded, the other was still there.
        (MARCH | {"tricks": ["Jh Th Qh Tc"], "deal": {"W": "Tc Kh Js Td 9c"}}, "deal"),
    ],
)
def test_evidence_in_a_hand_that_is_cut_off(hand, evidence):
    assert [finding.evidence for finding in findings(game(hand), "error")] == [evidence]


def test_a_known_card_may_have_gone_as_an_unknown_one():
    hand = MARCH | {"tricks": ["N:Jh E:Th S:?? W:9h", "N:Jd E:Kh S:9s W:Tc"], "deal": FULL_DEAL}
    assert codes(game(hand)) == []


def test_a_dealer_cannot_play_five_cards_and_keep_the_upcard():
    hand = MARCH | {"tricks": ["Jh Th Qh 9c", *MARCH["tricks"][1:]], "discard": "Ac"}
    assert codes(game(hand)) == ["card-not-held"]


def test_findings_come_in_the_order_of_play_with_the_games_own_last():
    found = findings(game(MARCH | {"points": [1, 0]}, RENEGE | {"dealer": "W"}, final_score=[9, 9]))
    hands = [finding.hand for finding in found]
    assert hands == [*sorted(filter(None, hands)), None] and {1, 2} <= {*hands}


def test_a_scorers_no_trump_needs_the_rule():
    hand = {"dealer": "W", "maker": "N", "trump": "nt", "maker_tricks": 3}
    assert codes(game(hand)) == ["illegal-bid"]
    assert codes(game(hand, rules={"no_trump": True})) == []


def test_a_seat_named_twice_in_a_trick_is_not_accused():
    assert codes(game(MARCH | {"tricks": ["N:Jh E:9d E:Th W:9h"]})) == ["out-of-turn"]


@pytest.mark.parametrize(
    ("hand", "suggestion"),
    [
        (
            MARCH | {"tricks": ["Jh Th Qh 9h", "Jd 9s Kh Tc", *MARCH["tricks"][2:]], "deal": FULL_DEAL},
            "9♠ and K♥ in trick 2 change places",
        ),
        (MARCH | {"tricks": [*MARCH["tricks"][:4], "Ad Td Ks Qd"], "deal": FULL_DEAL}, "K♠ in trick 5 was really K♣"),
        (MARCH | {"dealer": "N", "deal": FULL_DEAL}, "Di was the dealer"),
        (
            MARCH | {"bids": "pass pass order", "alone": True, "deal": FULL_DEAL, "tricks": ["9h Th Qh", "As Js Qs"]},
            "the opening lead came from the left of the loner (loner_lead: left_of_loner)",
        ),
    ],
)
def test_one_small_edit_is_suggested_and_not_applied(hand, suggestion):
    replay = er.replay(game(hand))
    assert replay.findings[0].suggestion == suggestion
    assert suggestion in replay.findings[0].message
    assert replay.game.hands[0].tricks == hand["tricks"]


def test_swapped_neighbours_always_get_a_suggestion():
    rng, faulty = Random(0), 0
    for _ in range(400):
        state, _ = random_hand(er.Rules(all_pass="dealer_names"), "W", rng)
        hand = {key: value for key, value in state.record().items() if key not in ("deal", "kitty", "points")}
        cards, size = " ".join(hand["tricks"]).split(), len(state.tricks[0])
        at = rng.randrange(len(cards) - 1)
        cards[at], cards[at + 1] = cards[at + 1], cards[at]
        found = findings(game(hand | {"tricks": [cards[n : n + size] for n in range(0, len(cards), size)]}))
        assert all(finding.suggestion for finding in found)
        faulty += bool(found)
    assert faulty > 100


def test_named_seats_leave_no_doubt_about_a_renege():
    (found,) = findings(game(RENEGE | {"tricks": ["N:Jh E:9d S:Qh W:9h", "N:Jd E:Th"]}), "error")
    assert (found.code, found.suggestion) == ("renege", None)


def test_one_cause_gives_one_finding():
    slip = game(MARCH | {"points": [1, 0]}, {"maker": "E", "maker_tricks": 3}, start_score=[8, 0], final_score=[9, 1])
    assert codes(slip) == ["wrong-result"]
    assert codes(game(*({"dealer": seat, "points": [1, 0]} for seat in "NSSW"))) == ["wrong-dealer"]
    assert codes(game(MARCH | {"tricks": [*MARCH["tricks"][:4], "Ad Td Td Kc Qd"]})) == ["wrong-card-count"]


def test_what_is_left_out_is_unknown():
    replay = er.replay(game({"maker": "N"}, {"points": [1, 0]}))
    assert (replay.score, replay.status, replay.winner, replay.hands[0].points) == (None, "unfinished", None, None)


def test_points_are_settled_once_no_remaining_trick_can_change_them():
    hand = MARCH | {"tricks": ["Jh Th Qh 9h", "Jd Kh 9s Tc", "Ah 9d Ts Qc", "Ks As Qs Js"]}
    assert er.replay(game(hand)).hands[0].points == (1, 0)


def test_a_fixed_game_can_tie():
    replay = er.replay(game({"points": [1, 0]}, {"points": [0, 1]}, rules={"fixed_hands": 2}))
    assert (replay.status, replay.winner, replay.score) == ("finished", None, (1, 1))


def test_after_a_forgotten_card_the_written_winner_leads():
    hand = {"dealer": "W", "upcard": "Qh", "bids": "pass pass order", "tricks": ["Ac 9d ?? Qc", "Kd 9c 9h Td"]}
    assert "renege" not in er.validate(game(hand)).findings["code"]
    found = er.validate(game(hand | {"winners": "N"})).findings.filter(code="renege")
    assert found.select("seat", "card").rows() == [("E", "9d")]
