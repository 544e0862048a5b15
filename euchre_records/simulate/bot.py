"""A bot that bids by point count and plays by the usual rules of thumb. It sees only what a player would."""

from dataclasses import dataclass
from random import Random

from euchre_records.engine.bidding import ORDER, PASS
from euchre_records.engine.cards import NO_TRUMP, POWER, SUIT, winning_place
from euchre_records.engine.seats import SIDE, partner_of
from euchre_records.engine.state import ALONE, HandState
from euchre_records.engine.strength import CALL, GO_ALONE, WORTH, upcard_effect


@dataclass(frozen=True)
class Bot:
    """`boldness` lowers the count that it needs to call. `carelessness` is the share of cards it plays at random."""

    name: str
    boldness: int = 0
    carelessness: float = 0.0

    def choose(self, hand: HandState, rng: Random, points_needed: int = 10) -> str:
        legal = hand.legal_actions()
        if len(legal) == 1:
            return legal[0]
        if hand.phase == "bid":
            return self._bid(hand, legal)
        if hand.trump is None:  # a swap with the kitty, of the three lowest cards
            return min(legal[1:], key=lambda swap: sum(_height(card, NO_TRUMP) for card in swap.split()[1:]))
        worth = WORTH[hand.trump]
        if hand.phase == "play":
            careless = self.carelessness and rng.random() < self.carelessness
            return rng.choice(legal) if careless else _play(hand, hand.trump, legal)
        if hand.phase in ("alone", "defend"):
            strong = sum(worth[card] for card in hand.hands[hand.seat]) >= GO_ALONE - self.boldness
            return ALONE if strong and points_needed > 2 else PASS
        if hand.phase == "give":
            return max(legal, key=worth.__getitem__)
        return legal[-1] if hand.phase == "ask" else _throw_away(legal, hand.trump, hand.hands[hand.seat])

    def _bid(self, hand: HandState, legal: list[str]) -> str:
        def count(bid: str) -> int:
            worth = WORTH[hand.upcard[1] if bid == ORDER else bid]
            values = [worth[card] for card in hand.hands[hand.seat]]
            if bid != ORDER:
                return sum(values)
            if hand.seat != hand.dealer:
                return sum(values) + upcard_effect(hand.upcard, len(hand.bids))
            values.append(worth[hand.upcard])
            return sum(values) - min(values)

        best = max((bid for bid in legal if bid != PASS), key=count)
        return best if PASS not in legal or count(best) >= CALL - self.boldness else PASS


def _height(card: str, trump: str) -> int:
    return POWER[trump][SUIT[trump][card]][card]


def _throw_away(cards: list[str], trump: str, held: list[str]) -> str:
    """The least useful card, from a short suit if possible."""
    suits = [SUIT[trump][card] for card in held]
    return min(cards, key=lambda card: (WORTH[trump][card], suits.count(SUIT[trump][card]), _height(card, trump)))


def _is_boss(hand: HandState, card: str, trump: str) -> bool:
    """Whether no higher card of its suit is still out."""
    seen = {*hand.hands[hand.seat], *(played for trick in hand.tricks for _, played in trick)}
    led = SUIT[trump][card]
    power, suit = POWER[trump][led], SUIT[trump]
    return not any(suit[other] == led and power[other] > power[card] and other not in seen for other in hand.rules.deck)


def _play(hand: HandState, trump: str, legal: list[str]) -> str:
    if not hand.trick:
        return _lead(hand, trump, sorted(legal, key=lambda card: _height(card, trump)))
    cards = [card for _, card in hand.trick]
    winning_seat, best = hand.trick[winning_place(cards, trump)]
    power = POWER[trump][SUIT[trump][cards[0]]]
    winners = sorted((card for card in legal if power[card] > power[best]), key=power.__getitem__)
    last = len(cards) == 3 - hand.alone - bool(hand.lone_defender)
    partner_has_it = winning_seat == partner_of(hand.seat) and (
        last or SUIT[trump][best] == trump or _is_boss(hand, best, trump)
    )
    if partner_has_it or not winners:
        return _throw_away(legal, trump, hand.hands[hand.seat])
    ruffing = SUIT[trump][winners[0]] != SUIT[trump][cards[0]]
    return winners[0] if last or ruffing else winners[-1]


def _lead(hand: HandState, trump: str, lowest_first: list[str]) -> str:
    assert hand.maker
    trumps = [card for card in lowest_first if SUIT[trump][card] == trump]
    others = [card for card in lowest_first if card not in trumps]
    if trumps and SIDE[hand.seat] == SIDE[hand.maker]:
        drawn = any(SUIT[trump][trick[0][1]] == trump for trick in hand.tricks)
        if _is_boss(hand, trumps[-1], trump) and (len(trumps) > 1 or not drawn):
            return trumps[-1]
        if not drawn and (hand.seat != hand.maker or len(trumps) > 2):
            return trumps[0]
    bosses = [card for card in others if _is_boss(hand, card, trump)]
    return bosses[-1] if bosses else others[0] if others else trumps[-1]
