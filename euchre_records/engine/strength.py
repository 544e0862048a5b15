"""A point count for hands, in tenths of a trick, and how to bid by it.

The simple bots bid by it one hand at a time, and the open-hand review many deals at once, so the bidder's functions
take numbers or arrays alike. The statistics report the count.
"""

from typing import Any

from euchre_records.engine.cards import BENNIES, CARDS, NO_TRUMP, TRUMPS, left_bower

# What a hand must count for a bot of ordinary boldness to call, and to go alone.
CALL = 20
GO_ALONE = 31


def _worth(card: str, trump: str) -> int:
    if card in BENNIES or card == "J" + trump:
        return 10
    if card == left_bower(trump):
        return 8
    if card[1] == trump:
        return {"A": 7, "K": 6, "Q": 6}.get(card[0], 5)
    if trump == NO_TRUMP:
        return {"A": 7, "K": 3, "Q": 1}.get(card[0], 0)
    return {"A": 4, "K": 1}.get(card[0], 0)


WORTH = {trump: {card: _worth(card, trump) for card in CARDS} for trump in TRUMPS}


def upcard_effect(upcard: str, turn: int) -> int:
    """What ordering up does for a seat other than the dealer: it arms a partner or an opponent."""
    share = WORTH[upcard[1]][upcard] // 3
    return {0: -share, 1: share, 2: -share}.get(turn, 0)


def count_after_pickup(count: Any, weakest: Any, upcard: Any) -> Any:
    """The dealer's count with the upcard in place of the weakest card, if that is a gain."""
    return count + (upcard - weakest) * (upcard > weakest)


def would_call(count: Any, effect: Any, boldness: Any) -> Any:
    return count + effect + boldness >= CALL


def would_go_alone(count: Any, boldness: Any, points_needed: Any) -> Any:
    return (count + boldness >= GO_ALONE) & (points_needed > 2)
