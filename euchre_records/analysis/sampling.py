"""Deals that agree with what is known."""

from collections.abc import Collection, Mapping

import numpy as np

from euchre_records.analysis.kernels import deal_unseen
from euchre_records.analysis.solver import as_deal
from euchre_records.engine.cards import CARD_NUMBER, mask
from euchre_records.engine.rules import Rules
from euchre_records.engine.seats import SEAT_NUMBER
from euchre_records.records.arrays import Array
from euchre_records.records.findings import RecordError

# Deals are drawn this many times over, so that those which also fit the bidding can be preferred.
SURPLUS = 6


def sample_deals(
    rules: Rules,
    known: Mapping[str, Collection[str]],
    sizes: Mapping[str, int],
    gone: Collection[str],
    count: int,
    rng: np.random.Generator,
    barred: Mapping[str, Collection[str]] | None = None,
) -> Array:
    """Deals in which each seat has its `known` cards, topped up to its size with cards that are not `barred` to it."""
    placed = {*gone, *(card for cards in known.values() for card in cards)}
    unseen = np.array([CARD_NUMBER[card] for card in rules.deck if card not in placed], np.uint8)
    places = [(seat, at) for seat, size in sizes.items() for at in range(len(known.get(seat, ())), size)]
    bars = np.array([mask((barred or {}).get(seat, ())) for seat, _ in places], np.int64)
    dealt = deal_unseen(unseen, bars, count, int(rng.integers(1 << 31))) if len(places) <= len(unseen) else []
    if not len(dealt):
        raise RecordError("no deal agrees with its cards")
    deals = np.tile(as_deal(known), (count, 1, 1))
    deals[:, [SEAT_NUMBER[seat] for seat, _ in places], [at for _, at in places]] = dealt
    return deals


def preferred(fits: Array, count: int) -> Array:
    """The places of `count` deals: those that fit first, and others only if too few do."""
    return np.argsort(~fits, kind="stable")[:count]
