"""What a reviewed game opens with: its costliest decisions, its turning points and its luck."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import euchre_records as er
from euchre_records.presenting import figures, words
from euchre_records.presenting.viewer.decisions import cost
from euchre_records.presenting.viewer.hands import Data, Names, sides_of, step_ids

_MOST = 3


def _moment(hand: int, text: str, figure: str, step: str = "0", grade: str | None = None) -> Data:
    return {"hand": hand, "step": step, "text": text, "figure": figure, "grade": grade}


def _costliest(replay: er.Replay, reviewed: Sequence[er.HandReview], names: Names) -> Data:
    graded = [(hand.hand, decision) for hand in reviewed for decision in hand.decisions if decision.grade]
    graded.sort(key=lambda found: (found[1].chance_lost or 0, found[1].points_lost or 0), reverse=True)
    moments = [
        _moment(
            number,
            f"{names[decision.seat]} {decision.describe(decision.choice)}",
            f"cost {cost(decision)}",
            step_ids(replay.hands[number - 1])[decision.step or 0],
            decision.grade,
        )
        for number, decision in graded[:_MOST]
    ]
    if not any(hand.decisions for hand in reviewed):
        text = "No decision could be judged. Each hand says why."
    elif len(graded) > _MOST:
        text = f"{_MOST} of the {len(graded)} that are marked."
    else:
        text = "" if graded else "No decision was clearly wrong."
    return {"title": "Costliest decisions", "text": text, "moments": moments}


def _turning_points(replay: er.Replay, shown: Sequence[Data], side: str) -> Data:
    chances = list(pairwise(er.chances_through(replay)))
    swings = [
        (before, after, hand)
        for hand in shown
        for before, after in [chances[hand["number"] - 1]]
        if before is not None and after is not None and hand["points"] != (0, 0)
    ]
    swings.sort(key=lambda swing: abs(swing[1] - swing[0]), reverse=True)
    moments = [
        _moment(hand["number"], hand["call"], f"{figures.percent(before, 0)} → {figures.percent(after, 0)}")
        for before, after, hand in swings[:_MOST]
    ]
    text = f"The chance that {side} win." if moments else "The chance of winning cannot be worked out for this game."
    return {"title": "Turning points", "text": text, "moments": moments}


def _luck(reviewed: Sequence[er.HandReview], sides: Sequence[str]) -> Data:
    lucks = {hand.hand: hand.luck for hand in reviewed if hand.luck is not None}
    if not lucks:
        return {"title": "Luck", "text": "Too few of the cards are known to measure it.", "moments": []}
    total = sum(lucks.values())
    over = words.counted(len(lucks), "hand") + (f" of {len(reviewed)}" if len(lucks) < len(reviewed) else "")
    text = f"The cards gave {sides[total < 0]} {figures.decimal(abs(total), 1)} points over {over}."
    luckiest = sorted(lucks.items(), key=lambda found: abs(found[1]), reverse=True)[: _MOST - 1]
    moments = [_moment(hand, sides[luck < 0], figures.decimal(abs(luck), 1, signed=True)) for hand, luck in luckiest]
    return {"title": "Luck", "text": text, "moments": moments if len(lucks) > 1 else []}


def highlights(replay: er.Replay, review: er.Review, shown: Sequence[Data], names: Names) -> Data:
    numbers, sides = {hand["number"] for hand in shown}, sides_of(names)
    reviewed = [hand for hand in review.hands if hand.hand in numbers]
    parts = [_costliest(replay, reviewed, names), _turning_points(replay, shown, sides[0]), _luck(reviewed, sides)]
    return {"parts": parts, "method": review.estimates}
