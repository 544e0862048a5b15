"""Bids made on a hand of which the record leaves a card out: an unrecorded discard, or one `??`."""

from dataclasses import replace

import numpy as np

from euchre_records.analysis.sampling import barred_by_voids, seeded
from euchre_records.engine.cards import SUIT, SUITS, UNKNOWN, in_pack_order, show
from euchre_records.engine.rules import Rules
from euchre_records.engine.strength import WORTH
from euchre_records.engine.view import View
from euchre_records.referee.hand import HandReplay

_MOST_CANDIDATES = 8


def never_seen(hand: HandReplay, rules: Rules) -> list[str]:
    """The cards that the record does not place."""
    seen = {card for step in hand.steps for cards in step.hands.values() for card in cards}
    return [card for card in rules.deck if card not in seen and card != hand.record.upcard]


def completions(hand: HandReplay, view: View) -> list[tuple[View, str]]:
    """The views that the bidder may have had, each with a note on what was assumed. None if too much is unknown."""
    missing = view.hand.count(UNKNOWN)
    trump = hand.trump
    if not trump or not 1 <= missing <= 2 or view.phase not in ("bid", "alone"):
        return []
    discarded = view.seat == view.dealer and hand.picked_up and hand.record.discard in (None, UNKNOWN)
    if discarded and missing == 1 and hand.held(view.seat):
        note = "The dealer's discard is not recorded, so that card was sampled: {}."
        return [(_holding(view, card), note.format(show(card))) for card in _likely_discards(view, trump)]
    if missing == 2 and not discarded:
        return []

    barred = barred_by_voids(hand.steps[-1].view(view.seat))[view.seat]
    ruled_out = {*(hand.record.kitty or "").split(), *(() if discarded else barred)}
    candidates = [card for card in never_seen(hand, view.rules) if card not in ruled_out]
    if len(candidates) > _MOST_CANDIDATES:
        return []
    # The maker is first credited with the strongest of them, and anybody else with the weakest.
    candidates.sort(key=WORTH[trump].__getitem__, reverse=view.seat == hand.maker)
    views = [(_holding(view, card), card) for card in candidates]
    if missing == 2:
        views = [(_holding(each, low), card) for each, card in views for low in _likely_discards(each, trump)[:1]]
    note = "A card of this hand is not recorded. It was taken to be {}, with the benefit of any doubt."
    return [(each, note.format(show(card))) for each, card in views]


def _likely_discards(view: View, trump: str) -> list[str]:
    """A low card of each side suit, in an order drawn from the view."""
    free = [card for card in view.rules.deck if card not in (*view.hand, view.upcard)]
    lowest = (next((card for card in free if SUIT[trump][card] == suit), None) for suit in SUITS if suit != trump)
    cards = [card for card in lowest if card]
    return [cards[at] for at in np.argsort(seeded(view, 0).random(len(cards)))]


def _holding(view: View, card: str) -> View:
    cards = list(view.hand)
    cards[cards.index(UNKNOWN)] = card
    return replace(view, hand=in_pack_order(cards))
