"""The columnar screen: clear the hands that are plainly legal, and work out their outcomes.

It never reports a fault. Whatever it cannot clear goes to the engine, from which it also takes its
suits, strengths, contracts and points.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pyarrow as pa

from euchre_records.engine.cards import CARD_NUMBER, CARDS, HAND_SIZE, POWER, SUIT, SUITS, TRUMPS, mask
from euchre_records.engine.rules import Rules
from euchre_records.engine.scoring import NO_POINTS, TRICKS, points_by_tricks
from euchre_records.engine.seats import SEAT_NUMBER, SEATS, order_of_play
from euchre_records.records.arrays import NULL, Array, distinct, is_empty, look_up, numbers, present
from euchre_records.records.batch import Batch
from euchre_records.records.codes import NO_CARD, Codes, bit, seat_numbers
from euchre_records.referee.contract import settle
from euchre_records.referee.outcomes import Outcomes
from euchre_records.referee.result import outcome_of

_SLOTS = 64  # card numbers, with room for "unknown" and "none"


def _by_card(values: list[int]) -> list[int]:
    return values + [0] * (_SLOTS - len(values))


def _suit_bit(trump: str, card: str) -> int:
    return 1 << TRUMPS.index(SUIT[trump][card])


# A card's entry is its power in the trick, then two bits of room for its seat, then one bit for its suit.
_SEAT_SHIFT, _POWER_SHIFT = 5, 7
_ENTRY = np.array(
    [[_by_card([POWER[t][led][c] << _POWER_SHIFT | _suit_bit(t, c) for c in CARDS]) for led in TRUMPS] for t in TRUMPS],
    np.uint16,
).ravel()
# Indexed by trump * 64 + the card led: its suit's bit, and where its row of entries starts.
_LED_SUIT = np.array([_by_card([_suit_bit(t, led) for led in CARDS]) for t in TRUMPS], np.uint16).ravel()
_ENTRY_ROW = np.array(
    [
        _by_card([(at * len(TRUMPS) + TRUMPS.index(SUIT[t][led])) * _SLOTS for led in CARDS])
        for at, t in enumerate(TRUMPS)
    ]
).ravel()
_PRINTED = np.array([mask(c for c in CARDS if c[1] == t) for t in TRUMPS], np.uint64)
_OUTCOME = np.array([outcome_of(tricks) for tricks in range(TRICKS + 1)], np.int8)
# The bidding depends only on the upcard's suit, or on its being a Benny.
_UPCARDS = (*("A" + suit for suit in SUITS), "B1")
_UPCARD_KIND = np.array(_by_card([SUITS.index(c[1]) if c[1] in SUITS else 4 for c in CARDS]))


def _shifts(out_bits: int, leader: str) -> list[int]:
    """How far into a packed trick each seat's card lies. A seat that sits out gets the empty last place."""
    order = order_of_play(leader, tuple(seat for seat in SEATS if out_bits >> SEAT_NUMBER[seat] & 1))
    return [8 * (order.index(seat) if seat in order else 3) for seat in SEATS]


_SHIFTS = np.array([_shifts(out, leader) for out in range(16) for leader in SEATS], np.uint8).view(np.uint32).ravel()

_TERMS = "legal passed_out bids maker trump round forced picked_up needs_trump leader out".split()  # noqa: SIM905


def _terms(rules: Rules, upcard: str, bids: str, alone: bool, defender: str | None) -> tuple[int, ...]:
    """With North dealing: the contract in the order of _TERMS, then both sides' points for 0 to 5 tricks."""
    c = settle(rules, SEATS[0], upcard, bids, alone, defender, False)
    if c.faults or not (c.maker and c.trump and c.leader and c.round and c.sitting_out is not None):
        legal = c.passed_out and not c.faults
        return (legal, legal, len(c.bids), -1, -1, -1, -1, 0, 0, 0, 0, *NO_POINTS * (TRICKS + 1))
    needs_trump = rules.must_hold_trump and not c.forced and c.trump in SUITS
    out = sum(1 << SEAT_NUMBER[seat] for seat in c.sitting_out)
    points = [side for points in points_by_tricks(rules, c.maker, alone, bool(defender)) for side in points]
    return (
        *(True, False, len(c.bids), SEAT_NUMBER[c.maker], TRUMPS.index(c.trump), c.round, bool(c.forced)),
        *(bool(c.picked_up), needs_trump, SEAT_NUMBER[c.leader], out, *points),
    )


@lru_cache(maxsize=64)
def _terms_under(rules: Rules) -> Callable[..., bytes]:
    """A cache for each set of rules, as hashing the rules would cost more than all the rest of a look-up."""
    return lru_cache(maxsize=8192)(lambda *auction: np.array(_terms(rules, *auction), np.int8).tobytes())


def _contracts(batch: Batch, rules: list[Rules], rules_of_hand: Array) -> tuple[dict[str, Array], Array, Array]:
    """Ask the engine about each different auction. Returns the terms, a points table and each hand's row in it."""
    codes, hands = batch.codes, batch.hands
    bids, bids_of_hand = distinct(codes.bids)
    dealer, defender = codes.dealer & 3, seat_numbers(hands["lone_defender"])
    shape = (len(rules), len(_UPCARDS), len(bids), 2, 5)
    parts = (
        *(rules_of_hand, _UPCARD_KIND.take(codes.upcard), bids_of_hand),
        *(numbers(hands["alone"]), np.where(defender < 0, 0, (defender - dealer) % 4 + 1)),
    )
    key = np.zeros(len(hands), np.int64)
    for size, part in zip(shape, parts, strict=True):
        key *= size
        key += part
    keys, place = distinct(pa.array(key))
    auctions = zip(*(axis.tolist() for axis in np.unravel_index([0, *keys[1:]], shape)), strict=True)
    asks = [_terms_under(each) for each in rules]
    rows = [
        asks[r](_UPCARDS[up], bids[b] or "", bool(alone), (None, *SEATS)[lone]) for r, up, b, alone, lone in auctions
    ]
    table = np.frombuffer(b"".join(rows), np.int8).reshape(len(rows), -1)
    terms = {name: table[:, at].take(place) for at, name in enumerate(_TERMS)}
    # Turn the table from North to the real dealer.
    terms["maker"] = np.where(terms["maker"] < 0, np.int8(-1), (terms["maker"] + dealer) & 3)
    terms["leader"] = (terms["leader"] + dealer) & 3
    terms["out"] = (terms["out"] << dealer | terms["out"] >> (4 - dealer)) & 15
    return terms, table[:, len(_TERMS) :].ravel(), place


class _Play:
    """Five tricks of every hand, replayed side by side."""

    def __init__(self, codes: Codes, terms: dict[str, Array], with_cards: bool) -> None:
        hands = len(codes.trick_count)
        self.played = np.zeros((4, hands), np.uint64)
        self.tricks = np.zeros((4, hands), np.int8)
        self.winners = np.zeros(hands, np.int16)
        self.led_trump = np.full(hands, -1, np.int8)
        self.legal = codes.trick_count == TRICKS
        if not len(codes.tricks.cards):
            return
        cards = codes.tricks.cards.astype(np.uint32)
        packed = cards[0] | cards[1] << 8 | cards[2] << 16 | cards[3] << 24
        size = np.where(codes.tricks.fits, codes.tricks.count, 0)
        active = 4 - np.bitwise_count(terms["out"])
        trump = np.maximum(terms["trump"], 0).astype(np.intp)
        trump_row, seating = trump * _SLOTS, terms["out"].astype(np.intp) * 4
        leader: Array = terms["leader"].astype(np.uint8)
        void, reneged = np.zeros((4, hands), np.uint16), np.zeros(hands, np.uint16)
        for number in range(TRICKS):
            at = codes.trick_starts[:-1] + number
            trick = packed.take(at, mode="clip")
            self.legal &= size.take(at, mode="clip") == active
            led = trump_row + (trick & 63)
            led_suit, entry_row = _LED_SUIT.take(led), _ENTRY_ROW.take(led)
            shifts = _SHIFTS.take(seating + leader).view(np.uint8).reshape(-1, 4)
            if with_cards and number < TRICKS - 1:
                first = (leader == terms["maker"]) & (self.led_trump < 0)
                self.led_trump = np.where(first, led_suit == 1 << trump, self.led_trump)
            best: Array = np.zeros(hands, np.uint16)
            for seat in range(4):
                card = (trick >> shifts[:, seat]).astype(np.uint8)
                self.played[seat] |= np.uint64(1) << card
                entry = _ENTRY.take(entry_row + card)
                reneged |= entry & void[seat]
                void[seat] |= led_suit & ~entry
                np.maximum(best, entry | seat << _SEAT_SHIFT, out=best)
            leader = (best >> _SEAT_SHIFT & 3).astype(np.uint8)
            self.winners = self.winners * 4 + leader
            for seat in range(4):
                self.tricks[seat] += leader == seat
        self.played &= ~np.uint64(1 << NO_CARD)
        every = np.bitwise_or.reduce(self.played)
        self.legal &= (reneged == 0) & (np.bitwise_count(every) == TRICKS * active)


def _cards_agree(codes: Codes, terms: dict[str, Array], played: Array, deck: Array) -> tuple[Array, Array]:
    """Whether the deal, upcard, kitty, discard and play all agree. Also each seat's cards at the bidding."""
    upcard, discard, kitty = bit(codes.upcard), bit(codes.discard), codes.kitty.masks()
    picked_up = terms["picked_up"] > 0
    dealt = [grid.masks() for grid in codes.deal]
    placed = upcard | kitty | dealt[0] | dealt[1] | dealt[2] | dealt[3]
    count = codes.kitty.count + 1
    agree = codes.kitty.fits & (upcard != 0) & (picked_up | (discard == 0))
    bid_on = np.empty_like(played)
    seen = discard.copy()
    for seat, grid in enumerate(codes.deal):
        count += grid.count
        takes = picked_up & (codes.dealer == seat)
        agree &= played[seat] & discard == 0
        shown = played[seat] | discard * takes
        seen |= shown
        # What the seat showed, less the upcard, must fit in its dealt hand and be known nowhere else.
        cards = dealt[seat] | (shown & ~(upcard * takes))
        size = np.bitwise_count(cards)
        agree &= grid.fits & ((grid.count == 0) | (grid.count == HAND_SIZE))
        agree &= (size <= HAND_SIZE) & (cards & placed == dealt[seat])
        bid_on[seat] = cards * (size == HAND_SIZE)
    agree &= (np.bitwise_count(placed) == count) & ((placed | seen) & ~deck == 0)
    return agree, bid_on


def _packed_winners(written: str | None) -> int:
    seats = (written or "").split()
    return sum(SEAT_NUMBER[seat] << 2 * at for at, seat in enumerate(reversed(seats))) if len(seats) == TRICKS else -1


def _scorer_agrees(hands: pa.RecordBatch, found: Outcomes, winners: Array) -> Array:
    agrees = np.ones(len(hands), bool)
    for name, number, true in (
        ("maker", seat_numbers, found.small["maker"]),
        (
            "trump",
            lambda c: look_up(c, lambda t: TRUMPS.index(t) if t else -1, np.int8),
            found.small["trump"],
        ),
        ("winners", lambda c: look_up(c, _packed_winners, np.int16), winners),
        ("maker_tricks", numbers, np.where(found.flags["passed_out"], NULL, found.small["maker_tricks"])),
        ("points_ns", numbers, found.points[0]),
        ("points_ew", numbers, found.points[1]),
    ):
        if not is_empty(hands[name]):
            agrees &= ~present(hands[name]) | (number(hands[name]) == true)
    return agrees


def screen(batch: Batch, rules: list[Rules], rules_of_game: Array, with_cards: bool) -> tuple[Outcomes, Array]:
    """Outcomes for the batch's hands, and a mark on the hands for which they hold."""
    codes, hands = batch.codes, batch.hands
    found = Outcomes(len(hands))
    if is_empty(hands["bids"]):
        return found, np.zeros(len(hands), bool)
    rules_of_hand = np.repeat(rules_of_game, batch.counts)
    terms, points, auction = _contracts(batch, rules, rules_of_hand)
    passed_out = terms["passed_out"] > 0
    play = _Play(codes, terms, with_cards)
    played = play.played * ~passed_out
    deck = np.array([mask(each.deck) for each in rules], np.uint64).take(rules_of_hand)
    cleared, bid_on = _cards_agree(codes, terms, played, deck)
    cleared &= (terms["legal"] > 0) & np.where(passed_out, codes.trick_count == 0, play.legal)
    cleared &= ~present(hands["exchanges"]) & ~present(hands["ended_by"]) & (codes.upcard < len(CARD_NUMBER))
    if terms["needs_trump"].any():
        makers_cards = np.take_along_axis(bid_on, terms["maker"][None].astype(np.intp), 0)[0]
        cleared &= (terms["needs_trump"] == 0) | (makers_cards == 0) | (makers_cards & _PRINTED[terms["trump"]] != 0)

    north_south = play.tricks[0] + play.tricks[2]
    taken = np.where(terms["maker"] & 1, play.tricks[1] + play.tricks[3], north_south)
    row = (auction * (TRICKS + 1) + taken) * 2
    dealers_side = codes.dealer & 1
    found.points[0], found.points[1] = points.take(row + dealers_side), points.take(row + 1 - dealers_side)
    found.small |= {name: terms[name] for name in ("bids", "maker", "trump", "round", "forced")}
    for name, values in (
        ("maker_tricks", taken),
        ("outcome", _OUTCOME.take(taken)),
        ("led_trump", play.led_trump),
    ):
        found.small[name] = np.where(passed_out, np.int8(-1), values)
    found.flags |= {"passed_out": passed_out, "thrown_in": passed_out.copy(), "has_cards": ~passed_out}
    found.tricks = np.where(passed_out, np.int8(-1), play.tricks)
    found.bid_on, found.held = bid_on, played
    cleared &= _scorer_agrees(hands, found, np.where(passed_out, -2, play.winners))
    return found, cleared
