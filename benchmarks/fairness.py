"""How the referee treats true reneges and slips of the pen, on hands between bots of which only the play is kept.

Run `python -m benchmarks.fairness [HANDS]`.
"""

import sys
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

import euchre_records as er
from euchre_records.simulate.club_nights import Faults, season

Hand = dict[str, Any]
_KEPT = ("dealer", "upcard", "bids", "alone", "tricks")


def played_hands(seed: int, reneges: float) -> Iterator[Hand]:
    for game in season(8, seed, None, Faults(reneges)):
        yield from ({key: hand[key] for key in _KEPT if key in hand} for hand in game["hands"] if "tricks" in hand)


def judged(hand: Hand) -> er.HandReplay:
    return er.replay({"players": [None] * 4, "hands": [hand]}).hands[0]


def with_a_slip(hand: Hand, rng: Random) -> Hand:
    """Two neighbouring cards swapped, or as often one card given the wrong rank or suit."""
    cards, size = " ".join(hand["tricks"]).split(), len(hand["tricks"][0].split())
    if rng.random() < 0.5:
        at = rng.randrange(len(cards) - 1)
        cards[at], cards[at + 1] = cards[at + 1], cards[at]
    else:
        at = rng.randrange(len(cards))
        cards[at] = rng.choice([c for c in er.Rules().deck if (c[0] == cards[at][0]) != (c[1] == cards[at][1])])
    return hand | {"tricks": [" ".join(cards[start : start + size]) for start in range(0, len(cards), size)]}


def show(what: str, marks: list[bool]) -> None:
    print(f"{sum(marks) / len(marks):6.1%} of {len(marks):,} {what}")


def main(count: int) -> None:
    reneges = list(islice((hand for hand in map(judged, played_hands(1, 1.0)) if hand.findings), count))
    show("true reneges have an edit that fits", [bool(hand.findings[0].suggestion) for hand in reneges])
    rng = Random(2)
    slips = [(hand, judged(with_a_slip(hand, rng))) for hand in islice(played_hands(2, 0.0), count)]
    show("slips are found", [bool(slip.findings) for _, slip in slips])
    show("slips read as a renege", [any(f.code == "renege" for f in slip.findings) for _, slip in slips])
    as_reneges = [(true, slip) for true, slip in slips if any(f.code == "renege" for f in slip.findings)]
    for what, some in (("found", [pair for pair in slips if pair[1].findings]), ("read as a renege", as_reneges)):
        fits = [[edit.hand.get("tricks") == true["tricks"] for edit in slip.edits] for true, slip in some]
        show(f"slips {what} have the true edit first", [any(each[:1]) for each in fits])
        show(f"slips {what} have the true edit listed", [any(each) for each in fits])
        print(f"{sum(map(len, fits)) / len(fits):6.1f} edits are listed for each")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3000)
