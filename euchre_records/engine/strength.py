"""A point count for hands, in tenths of a trick.

The bots bid by it, the review plays out the bidding with it, and the statistics report it.
"""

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
    return share if turn == 1 else -share
