"""One hand as a state machine that bots play through."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random
from typing import Any, Literal

from euchre_records.engine import bidding
from euchre_records.engine.bidding import ORDER, PASS
from euchre_records.engine.cards import BENNIES, HAND_SIZE, playable, winning_place
from euchre_records.engine.rules import Rules
from euchre_records.engine.scoring import NO_POINTS, TRICKS, Score, hand_points
from euchre_records.engine.seats import SEATS, SIDE, left_of, order_of_play, partner_of

Phase = Literal["swap", "bid", "discard", "alone", "defend", "ask", "give", "return", "play", "over"]
ALONE = "alone"
ASK = "ask"


class HandState:
    """A hand in progress. `seat` is to act, in `phase`; actions are strings.

    >>> hand = HandState.shuffled(Rules.of("british"), dealer="W", rng=Random(1))
    >>> hand.seat, hand.legal_actions()
    ('N', ['pass', 'order'])
    >>> while hand.points is None:
    ...     hand.apply(hand.legal_actions()[-1])
    >>> len(hand.record()["tricks"])
    5
    """

    def __init__(
        self, rules: Rules, dealer: str, deal: Mapping[str, Sequence[str]], upcard: str, kitty: Sequence[str]
    ) -> None:
        dealt = [card for seat in SEATS for card in deal[seat]]
        if any(len(deal[seat]) != HAND_SIZE for seat in SEATS):
            raise ValueError("each seat is dealt five cards")
        if sorted([*dealt, upcard, *kitty]) != sorted(rules.deck):
            raise ValueError("the deal, the upcard and the kitty must hold each card of the deck once")
        self.rules = rules
        self.dealer = dealer
        self.upcard = upcard
        self.hands = {seat: list(deal[seat]) for seat in SEATS}
        self.bids: list[str] = []
        self.maker: str | None = None
        self.trump: str | None = None
        self.alone = False
        self.lone_defender: str | None = None
        self.trick: list[tuple[str, str]] = []
        self.tricks: list[list[tuple[str, str]]] = []
        self.winners: list[str] = []
        self.points: Score | None = None
        self.phase: Phase = "swap"
        self.seat = dealer
        self._kitty = list(kitty)
        self._written: dict[str, Any] = {
            "dealer": dealer,
            "deal": {seat: " ".join(deal[seat]) for seat in SEATS},
            "upcard": upcard,
            "kitty": " ".join(kitty),
        }
        self._offer_swap(order_of_play(left_of(dealer)))

    @classmethod
    def shuffled(cls, rules: Rules, dealer: str, rng: Random) -> "HandState":
        pack = rng.sample(rules.deck, len(rules.deck))
        deal = {seat: pack[at * HAND_SIZE : (at + 1) * HAND_SIZE] for at, seat in enumerate(SEATS)}
        return cls(rules, dealer, deal, pack[20], pack[21:])

    def legal_actions(self) -> list[str]:
        held = self.hands[self.seat]
        match self.phase:
            case "play":
                assert self.trump
                return playable(held, [card for _, card in self.trick], self.trump)
            case "bid":
                return self._legal_bids()
            case "swap":
                return [PASS, *self._swaps(self.seat)]
            case "alone" if bidding.must_go_alone(self.rules, len(self.bids) - 1):
                return [ALONE]
            case "alone" | "defend":
                return [PASS, ALONE]
            case "ask":
                return [PASS, ASK]
            case "discard" | "give" | "return":
                return list(held)
            case "over":
                return []

    def apply(self, action: str, *, allow_renege: bool = False) -> None:
        """Take an action, or raise ValueError. `allow_renege` lets a seat play any card that it holds."""
        reneging = allow_renege and self.phase == "play"
        allowed = self.hands[self.seat] if reneging else self.legal_actions()
        if action not in allowed:
            raise ValueError(f"{self.seat} cannot choose {action!r} in phase {self.phase!r}, only {allowed}")
        getattr(self, f"_{self.phase}")(action)

    def record(self) -> dict[str, Any]:
        """The hand so far, as the record format writes it."""
        tricks = [" ".join(card for _, card in trick) for trick in (*self.tricks, self.trick) if trick]
        rest = {
            "bids": " ".join(self.bids),
            "alone": self.alone,
            "lone_defender": self.lone_defender,
            "tricks": tricks,
            "points": self.points and list(self.points),
        }
        return self._written | {key: value for key, value in rest.items() if value}

    def _swaps(self, seat: str) -> list[str]:
        held = self.hands[seat]
        return [
            " ".join((kind, *gave))
            for kind in bidding.KITTY_SWAPS
            if getattr(self.rules, kind)
            for gave in combinations(held, bidding.SWAP_SIZE)
            if bidding.may_swap(self.rules, kind, held, gave)
        ]

    def _offer_swap(self, seats: Sequence[str]) -> None:
        seat = next((seat for seat in seats if self._swaps(seat)), None)
        if seat:
            self.seat = seat
        else:
            self.phase, self.seat = "bid", bidding.bidder(self.dealer, self.upcard, 0)

    def _swap(self, action: str) -> None:
        if action != PASS:
            kind, *gave = action.split()
            took, self._kitty = self._kitty[: len(gave)], self._kitty[len(gave) :] + gave
            self.hands[self.seat] = [card for card in self.hands[self.seat] if card not in gave] + took
            self._note_exchange(kind, gave, took)
        order = order_of_play(left_of(self.dealer))
        self._offer_swap(order[order.index(self.seat) + 1 :])

    def _note_exchange(self, kind: str, gave: list[str], took: list[str]) -> None:
        exchange = {"kind": kind, "seat": self.seat, "gave": " ".join(gave), "took": " ".join(took)}
        self._written["exchanges"] = [*self._written.get("exchanges", []), exchange]

    def _legal_bids(self) -> list[str]:
        turn, held = len(self.bids), self.hands[self.seat]
        forced = bidding.is_forced(self.rules, self.upcard, turn)
        return [
            bid
            for bid in bidding.allowed_bids(self.rules, self.upcard, turn)
            if bid == PASS or bidding.may_make(self.rules, held, self._trump_for(bid), forced)
        ]

    def _trump_for(self, bid: str) -> str:
        return self.upcard[1] if bid == ORDER else bid

    def _bid(self, bid: str) -> None:
        self.bids.append(bid)
        if bid != PASS:
            self.maker, self.trump = self.seat, self._trump_for(bid)
            self.phase = "alone"
            if bid == ORDER or self.upcard in BENNIES:
                self.hands[self.dealer].append(self.upcard)
                self.phase, self.seat = "discard", self.dealer
        elif len(self.bids) == bidding.ALL_BIDS:
            self.phase, self.points = "over", NO_POINTS
        else:
            self.seat = left_of(self.seat)

    def _discard(self, card: str) -> None:
        assert self.maker
        self.hands[self.dealer].remove(card)
        self._written["discard"] = card
        self.phase, self.seat = "alone", self.maker

    def _alone(self, action: str) -> None:
        self.alone = action == ALONE
        if bidding.may_defend_alone(self.rules, self.alone):
            self.phase, self.seat = "defend", bidding.defenders(self.dealer, self.seat)[0]
        else:
            self._offer_partners_best()

    def _defend(self, action: str) -> None:
        assert self.maker
        if action == ALONE:
            self.lone_defender = self.seat
        if action == ALONE or self.seat == bidding.defenders(self.dealer, self.maker)[-1]:
            self._offer_partners_best()
        else:
            self.seat = partner_of(self.seat)

    def _offer_partners_best(self) -> None:
        assert self.maker
        if self.alone and self.rules.partners_best:
            self.phase, self.seat = "ask", self.maker
        else:
            self._start_play()

    def _ask(self, action: str) -> None:
        if action == ASK:
            self.phase, self.seat = "give", partner_of(self.seat)
        else:
            self._start_play()

    def _give(self, card: str) -> None:
        self.hands[self.seat].remove(card)
        self.phase, self.seat = "return", partner_of(self.seat)
        self.hands[self.seat].append(card)

    def _return(self, card: str) -> None:
        self._note_exchange("partners_best", [card], self.hands[self.seat][-1:])
        self.hands[self.seat].remove(card)
        self._start_play()

    def _start_play(self) -> None:
        self._out = bidding.sitting_out(self.maker, self.alone, self.lone_defender)
        self.phase = "play"
        self.seat = bidding.first_leader(self.rules, self.dealer, self.maker if self.alone else None, self._out)

    def _play(self, card: str) -> None:
        assert self.maker and self.trump
        self.hands[self.seat].remove(card)
        self.trick.append((self.seat, card))
        order = order_of_play(self.trick[0][0], self._out)
        if len(self.trick) < len(order):
            self.seat = order[len(self.trick)]
            return
        self.seat = order[winning_place([card for _, card in self.trick], self.trump)]
        self.winners.append(self.seat)
        self.tricks.append(self.trick)
        self.trick = []
        if len(self.tricks) == TRICKS:
            taken = sum(SIDE[winner] == SIDE[self.maker] for winner in self.winners)
            self.points = hand_points(self.rules, self.maker, taken, self.alone, bool(self.lone_defender))
            self.phase = "over"
