"""Positions in card numbers, solved exactly with every card face up."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from euchre_records.analysis.kernels import LANE_WIDTH, TRUMP_LANE, north_south_tricks
from euchre_records.engine.cards import CARD_NUMBER, HAND_SIZE, POWER, SUIT, SUITS, TRUMPS, deck
from euchre_records.engine.seats import SEAT_NUMBER, SEATS
from euchre_records.records.arrays import Array
from euchre_records.records.codes import NO_CARD


def _bits(trump: str) -> list[int]:
    bits = [0] * 64
    for suit in TRUMPS:
        cards = sorted((card for card in deck(6, 4) if SUIT[trump][card] == suit), key=POWER[trump][suit].__getitem__)
        for height, card in enumerate(cards):
            bits[CARD_NUMBER[card]] = 1 << height + (TRUMP_LANE if suit == trump else SUITS.index(suit) * LANE_WIDTH)
    return bits


_BIT = np.array([_bits(trump) for trump in TRUMPS], np.int64)


def as_deal(hands: Mapping[str, Iterable[str]]) -> Array:
    """Card numbers by seat and place, in a fixed order, with NO_CARD in the empty places."""
    deal = np.full((4, HAND_SIZE), NO_CARD, np.uint8)
    for seat, cards in hands.items():
        numbers = sorted(CARD_NUMBER[card] for card in cards)
        deal[SEAT_NUMBER[seat], : len(numbers)] = numbers
    return deal


def solve_deals(deals: Array, trumps: Array, leaders: Array) -> Array:
    """N-S's tricks in whole deals. A seat that sits out has no cards."""
    hands = _BIT[trumps[:, None, None], deals].sum(axis=2)
    return np.asarray(north_south_tricks(hands, leaders.astype(np.int64), np.zeros_like(hands), HAND_SIZE))


def card_values(deals: Array, trump: str, trick: Sequence[tuple[str, str]], seat: str, cards: Sequence[str]) -> Array:
    """The tricks from this one on that a seat's side takes, for each card that it may play and each deal.

    `deals` hold the cards still in hand, and `trick` those already played to this trick.
    """
    bit = _BIT[TRUMPS.index(trump)]
    down = np.zeros((len(deals), len(SEATS)), np.int64)
    for player, card in trick:
        down[:, SEAT_NUMBER[player]] = bit[CARD_NUMBER[card]]
    hands = bit[deals].sum(axis=2) + down
    leaders = np.full(len(deals), SEAT_NUMBER[trick[0][0] if trick else seat], np.int64)
    left = int((deals[0, SEAT_NUMBER[seat]] != NO_CARD).sum())
    values = []
    for card in cards:
        down[:, SEAT_NUMBER[seat]] = bit[CARD_NUMBER[card]]
        values.append(north_south_tricks(hands, leaders, down, left))
    return left - np.array(values) if SEAT_NUMBER[seat] % 2 else np.array(values)
