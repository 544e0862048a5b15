"""One hand as a state machine that bots play through."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from euchre_records.engine import bidding
from euchre_records.engine.bidding import ALONE as ALONE
from euchre_records.engine.bidding import ASK, PARTNERS_BEST, PASS
from euchre_records.engine.cards import HAND_SIZE, winning_place
from euchre_records.engine.errors import RecordError
from euchre_records.engine.rules import Rules
from euchre_records.engine.scoring import NO_POINTS, TRICKS, hand_points
from euchre_records.engine.seats import SEATS, SIDE, checked_seat, left_of, order_of_play, partner_of
from euchre_records.engine.view import Position, Trade, choices, swaps


class HandState(Position):
    """A hand in progress. `seat` is to act, in `phase`; actions are strings. `view()` is what that seat knows.

    >>> hand = HandState.shuffled(Rules.of("british"), dealer="W", rng=Random(1))
    >>> hand.seat, hand.legal_actions()
    ('N', ['pass', 'order'])
    >>> while hand.points is None:
    ...     hand.apply(hand.legal_actions()[-1])
    >>> len(hand.record()["tricks"])
    5
    """

    # Unlike a record, a hand in progress leaves no seat unknown.
    dealer: str
    seat: str
    trick: list[tuple[str, str]]
    tricks: list[list[tuple[str, str]]]
    winners: list[str]

    def __init__(
        self, rules: Rules, dealer: str, deal: Mapping[str, Sequence[str]], upcard: str, kitty: Sequence[str]
    ) -> None:
        checked_seat(dealer)
        if any(len(deal.get(seat, ())) != HAND_SIZE for seat in SEATS):
            raise RecordError("each seat is dealt five cards")
        rules, dealt = Rules.of(rules), [card for seat in SEATS for card in deal[seat]]
        if sorted([*dealt, upcard, *kitty], key=str) != sorted(rules.deck):
            raise RecordError("the deal, the upcard and the kitty must hold each card of the deck once")
        super().__init__(rules, dealer, upcard, {seat: list(deal[seat]) for seat in SEATS}, "swap", dealer)
        self._kitty = list(kitty)
        self._as_dealt = {
            "dealer": dealer,
            "deal": {seat: " ".join(deal[seat]) for seat in SEATS},
            "upcard": upcard,
            "kitty": " ".join(kitty),
        }
        self._offer_swap(order_of_play(left_of(dealer)))

    @classmethod
    def shuffled(cls, rules: Rules, dealer: str, rng: Random) -> "HandState":
        deck = Rules.of(rules).deck
        pack = rng.sample(deck, len(deck))
        deal = {seat: pack[at * HAND_SIZE : (at + 1) * HAND_SIZE] for at, seat in enumerate(SEATS)}
        return cls(rules, dealer, deal, pack[20], pack[21:])

    def legal_actions(self) -> list[str]:
        return choices(self, self.hands[self.seat])

    def apply(self, action: str, *, allow_renege: bool = False) -> None:
        """Take an action, or raise RecordError. `allow_renege` lets a seat play any card that it holds."""
        reneging = allow_renege and self.phase == "play"
        allowed = self.hands[self.seat] if reneging else self.legal_actions()
        if self.phase == "swap" and isinstance(action, str):  # Its three cards may come in any order.
            action = next((swap for swap in allowed if sorted(swap.split()) == sorted(action.split())), action)
        if action not in allowed:
            raise RecordError(f"{self.seat} cannot choose {action!r} in phase {self.phase!r}, only {allowed}")
        getattr(self, f"_{self.phase}")(action)

    def record(self) -> dict[str, Any]:
        """The hand so far, as the record format writes it."""
        tricks = [" ".join(card for _, card in trick) for trick in (*self.tricks, self.trick) if trick]
        exchanges = [
            {"kind": trade.kind, "seat": trade.seat, "gave": " ".join(trade.gave), "took": " ".join(trade.took)}
            for trade in self.exchanges
            if trade.gave
        ]
        rest = {
            "exchanges": exchanges,
            "discard": self.discard,
            "bids": " ".join(self.bids),
            "alone": self.alone,
            "lone_defender": self.lone_defender,
            "tricks": tricks,
            "points": self.points and list(self.points),
        }
        return self._as_dealt | {key: value for key, value in rest.items() if value}

    def _offer_swap(self, seats: Sequence[str]) -> None:
        seat = next((seat for seat in seats if swaps(self.rules, self.hands[seat])), None)
        if seat:
            self.seat = seat
        else:
            self.phase, self.seat = "bid", bidding.bidder(self.dealer, self.upcard, 0)

    def _swap(self, action: str) -> None:
        if action != PASS:
            kind, *gave = action.split()
            took, self._kitty = self._kitty[: len(gave)], self._kitty[len(gave) :] + gave
            self.hands[self.seat] = [card for card in self.hands[self.seat] if card not in gave] + took
            self.exchanges.append(Trade(kind, self.seat, tuple(gave), tuple(took)))
        order = order_of_play(left_of(self.dealer))
        self._offer_swap(order[order.index(self.seat) + 1 :])

    def _bid(self, bid: str) -> None:
        self.bids.append(bid)
        if bid != PASS:
            self.phase, self.maker, self.trump = "alone", self.seat, bidding.trump_made(self.upcard, bid)
        elif len(self.bids) == bidding.ALL_BIDS:
            self.phase, self.points = "over", NO_POINTS
        else:
            self.seat = left_of(self.seat)

    def _alone(self, action: str) -> None:
        self.alone = action == ALONE
        if bidding.picks_up(self.upcard, self.bids[-1]):
            self.hands[self.dealer].append(self.upcard)
            self.phase, self.seat = "discard", self.dealer
        else:
            self._offer_lone_defence()

    def _discard(self, card: str) -> None:
        self.hands[self.dealer].remove(card)
        self.discard = card
        self._offer_lone_defence()

    def _offer_lone_defence(self) -> None:
        assert self.maker
        if bidding.may_defend_alone(self.rules, self.alone):
            self.phase, self.seat = "defend", bidding.defenders(self.dealer, self.maker)[0]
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
        self.exchanges.append(Trade(PARTNERS_BEST, self.seat, (), (card,)))

    def _return(self, card: str) -> None:
        self.exchanges[-1] = self.exchanges[-1]._replace(gave=(card,))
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
