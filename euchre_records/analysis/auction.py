"""Bids, going alone and the discard on what the player knew, and the luck of the deal."""

from collections.abc import Collection, Iterator
from functools import cache

import numpy as np

from euchre_records.analysis.rollout import BOLDNESS_SPREAD, WORTH_OF, Rollout
from euchre_records.analysis.sampling import SURPLUS, preferred, sample_deals
from euchre_records.analysis.verdicts import Decision
from euchre_records.engine import bidding
from euchre_records.engine.bidding import ORDER, PASS
from euchre_records.engine.cards import BENNIES, CARD_NUMBER, HAND_SIZE, TRUMPS
from euchre_records.engine.rules import Rules
from euchre_records.engine.seats import SEAT_NUMBER, SEATS, SIDE
from euchre_records.records.arrays import Array
from euchre_records.referee.hand import HandReplay

NO_LIMIT = (1000, 1000)
_FULL_HANDS = dict.fromkeys(SEATS, HAND_SIZE)
_LUCK_DEALS, _AVERAGE_DEALS = 48, 20_000
_SIXTH = "The dealer's discard is not recorded, so that card was sampled."


class Auction:
    def __init__(self, hand: HandReplay, rules: Rules, needed: tuple[int, int], seed: list[int]) -> None:
        assert hand.dealer and hand.record.upcard
        self.hand, self.rules, self.needed, self.seed = hand, rules, needed, seed
        self.dealer, self.upcard = hand.dealer, hand.record.upcard

    def cards_of(self, seat: str) -> frozenset[str]:
        """What is known of the cards that a seat bid on: five, a dealer's four, or none."""
        traded = any(swap.kind == "partners_best" and swap.seat == seat for swap in self.hand.record.exchanges or ())
        held = None if traded else self.hand.held(seat)
        return self.hand.bid_on(seat) or (held or frozenset()) - {self.upcard}

    def _rollout(
        self,
        known: dict[str, frozenset[str]],
        gone: Collection[str],
        count: int,
        step: int,
        needed: tuple[int, int],
    ) -> tuple[Rollout, Array]:
        """Sampled deals, and a mark on those in which a sampled sixth card is one that the dealer would discard."""
        rng = np.random.default_rng([*self.seed, 0, step])
        deals = sample_deals(self.rules, known, _FULL_HANDS, {self.upcard, *gone}, count, rng)
        boldness = rng.normal(0, BOLDNESS_SPREAD, (count, 4))
        fits = np.ones(count, bool)
        if len(known.get(self.dealer, ())) == HAND_SIZE - 1 and self.hand.trump:
            worths = WORTH_OF[TRUMPS.index(self.hand.trump)][deals[:, SEAT_NUMBER[self.dealer]]]
            fits = worths[:, -1] == worths.min(axis=1)
        return Rollout(self.rules, self.dealer, np.full(count, CARD_NUMBER[self.upcard]), deals, boldness, needed), fits

    def _as_seen_by(self, seat: str, turn: int, samples: int, heard_call: bool = False) -> Rollout:
        """Deals around one seat's cards, preferring those in which the others would have bid as they did."""
        rollout, fits = self._rollout(
            {seat: self.cards_of(seat)}, (), samples * SURPLUS, turn + 10 * heard_call, self.needed
        )
        first_call = rollout.bid(silent=SEAT_NUMBER[seat]).turn
        return rollout.take(preferred(fits & (first_call == turn if heard_call else first_call >= turn), samples))

    def decisions(self, samples: int) -> Iterator[Decision]:
        for turn, (seat, bid) in enumerate(self.hand.bids):
            if len(cards := self.cards_of(seat)) >= HAND_SIZE - 1:
                for decision in self._bid(turn, seat, bid, cards, samples):
                    decision.note = _SIXTH if len(cards) < HAND_SIZE else None
                    yield decision
        yield from self._discard(samples)

    def _bid(self, turn: int, seat: str, chosen: str, cards: frozenset[str], samples: int) -> Iterator[Decision]:
        rollout, sign = self._as_seen_by(seat, turn, samples), 1 - 2 * SIDE[seat]
        forced = bidding.is_forced(self.rules, self.upcard, turn)
        ways = {"alone": True} if bidding.must_go_alone(self.rules, turn) else {"partner": False, "alone": True}
        options, by_way = {}, {}
        for bid in bidding.allowed_bids(self.rules, self.upcard, turn):
            trump = self.upcard[1] if bid == ORDER else bid
            if bid == PASS:
                options[bid] = sign * rollout.points(rollout.bid(turn + 1))
            elif bid == chosen or bidding.may_make(self.rules, cards, trump, forced):
                picked_up = bid == ORDER or self.upcard in BENNIES
                by_way[bid] = {
                    way: sign * rollout.points(rollout.call(seat, trump, picked_up, alone))
                    for way, alone in ways.items()
                }
                options[bid] = max(by_way[bid].values(), key=np.mean)
        if len(options) > 1:
            yield Decision("bid", seat, chosen, turn=turn)._weigh(options)
        if chosen != PASS and len(ways) > 1:
            yield Decision("alone", seat, "alone" if self.hand.alone else "partner", turn=turn)._weigh(by_way[chosen])

    def _discard(self, samples: int) -> Iterator[Decision]:
        hand, dealer = self.hand, self.dealer
        dealt, kept = hand.bid_on(dealer), hand.held(dealer)
        if (
            not (hand.picked_up and hand.bids and dealt and kept and hand.maker and hand.trump)
            or dealer in hand.sitting_out
        ):
            return
        six = sorted({*dealt, self.upcard})
        dropped = [hand.record.discard] if hand.record.discard in six else [card for card in six if card not in kept]
        if len(dropped) == 1 and dropped[0]:
            rollout = self._as_seen_by(dealer, len(hand.bids) - 1, samples, heard_call=hand.maker != dealer)
            calls = rollout.call(hand.maker, hand.trump, True, hand.alone)
            yield Decision("discard", dealer, dropped[0], turn=len(hand.bids) - 1)._weigh(
                {card: (1 - 2 * SIDE[dealer]) * rollout.points(calls, card) for card in six}
            )

    def luck(self) -> float:
        """What the deal was worth to N-S before anyone acted, less the average for their seats."""
        known = {seat: self.cards_of(seat) for seat in SEATS}
        gone = (self.hand.record.kitty or "").split() if not self.hand.record.exchanges else []
        rollout, fits = self._rollout(known, gone, _LUCK_DEALS * SURPLUS, 20, NO_LIMIT)
        rollout = rollout.take(preferred(fits, _LUCK_DEALS))
        return float(rollout.points(rollout.bid()).mean()) - dealers_edge(self.rules) * (1 - 2 * SIDE[self.dealer])


@cache
def dealers_edge(rules: Rules) -> float:
    """The average worth of a deal to the dealer's side."""
    rng = np.random.default_rng(0)
    deck = np.array([CARD_NUMBER[card] for card in rules.deck], np.uint8)
    packs = rng.permuted(np.tile(deck, (_AVERAGE_DEALS, 1)), axis=1)
    boldness = rng.normal(0, BOLDNESS_SPREAD, (_AVERAGE_DEALS, 4))
    rollout = Rollout(rules, "N", packs[:, 20], packs[:, :20].reshape(-1, 4, HAND_SIZE), boldness, NO_LIMIT)
    return float(rollout.points(rollout.bid()).mean())
