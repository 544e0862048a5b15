"""Lines that were not played: a commentator's, from an EGN file, and the review's better line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import euchre_records as er
from euchre_records.presenting.viewer.hands import Data, hand_data, names_of, steps_data, worth_showing

_EGN_BIDS = {"n": "nt"}
_EGN_CARDS = {"B": "B1", "Xx": "??"}


def _line_data(replay: er.Replay, hand: er.HandReplay, line: er.HandReplay, title: str, offer: str) -> Data:
    """The line parts from the hand at its own step `start`, which `replaces` that one of `hand.steps`."""
    before = replay.running_scores[hand.number - 1]
    shared = next(
        (at for at, pair in enumerate(zip(hand.steps, line.steps, strict=False)) if _differ(*pair)),
        min(len(hand.steps), len(line.steps)) - 1,
    )
    steps = steps_data(line)
    for step in steps:  # Nobody played these cards, so nobody is accused.
        faults = [each for each in step["findings"] if each["severity"] == "error"]
        step["findings"] = [each | {"title": "A fault in this line", "severity": "warning"} for each in faults]
    parting = steps[shared]
    shown = worth_showing(line, steps, keep=parting)
    return hand_data(line, names_of(replay.game), before) | {
        "title": title,
        "offer": offer,
        "steps": shown,
        "start": shown.index(parting),
        "replaces": min(shared, len(hand.steps) - 1),
    }


def _differ(played: er.Step, imagined: er.Step) -> bool:
    """A discard that one record gives and the other does not is no parting of the ways."""
    same_action = played.action == imagined.action or "??" in (played.action, imagined.action)
    return (played.kind, played.seat) != (imagined.kind, imagined.seat) or not same_action


def _replayed(replay: er.Replay, record: Mapping[str, Any]) -> er.HandReplay:
    game = {"players": replay.game.players, "rules": replay.game.rules, "hands": [record]}
    return er.replay(game).hands[0]


def better_line(replay: er.Replay, hand: er.HandReplay, record: Mapping[str, Any], better: str) -> Data:
    line = _line_data(replay, hand, _replayed(replay, record), "The better line", f"Play out {better}")
    line["remarks"] = [
        "The review's player plays every seat from here, with any unknown cards filled in. "
        "This is one deal, and the verdict is the average of many."
    ]
    return line | {"secret": True}


def commentators_lines(replay: er.Replay, hand: er.HandReplay) -> Iterator[Data | None]:
    """Each of EGN's `alternativeLines`, or None for one that cannot be read."""
    kept = (hand.record.extra or {}).get("egn")
    written = kept.get("alternativeLines") if isinstance(kept, dict) else None
    for number, line in enumerate(written if isinstance(written, list) else (), 1):
        try:
            # The cards that the real play showed go with it, so that a short line still shows whole hands.
            other = _replayed(replay, _spliced(hand, line) | {"deal": hand.steps[0].hands})
        except (er.RecordError, AttributeError, KeyError, TypeError, ValueError):  # `extra` may hold anything.
            yield None
            continue
        data = _line_data(replay, hand, other, f"Alternative line {number}", "")
        yield data | {"offer": f"Alternative: {data['steps'][data['start']]['text']}"}


def _spliced(hand: er.HandReplay, line: Mapping[str, Any]) -> Data:
    """The hand up to the branch, then the line. EGN counts the branch in bids and cards together."""
    record, branch = hand.record, line["branchIndex"]
    phases = {phase["type"]: phase for phase in line["phases"]}
    bidding, play = phases.get("EUCHRE_BIDDING"), phases.get("TRICK_PLAY") or {}
    bids = (record.bids or "").split()
    cards = [card for trick in hand.tricks for _, card in trick.plays][: max(branch - len(bids), 0)]
    spliced = {key: value for key, value in record.to_dict().items() if key in ("upcard", "kitty", "exchanges")}
    notes = _notes(play.get("playAnnotations"), "card", len(cards))
    if bidding:
        bids, cards = bids[:branch], []
        notes += _notes(bidding.get("callAnnotations"), "bid", len(bids))
        bids += [_EGN_BIDS.get(call, call) for call in bidding["calls"]]
        defender = bidding.get("aloneDefender")
        spliced |= {
            "alone": bool(bidding.get("isAlone") or play.get("isAlone")),
            "discard": bidding.get("discard") or None,
            "lone_defender": "NESW"[defender] if defender in range(4) else None,
        }
    else:
        spliced |= {"alone": hand.alone, "discard": record.discard, "lone_defender": record.lone_defender}
    cards += [_EGN_CARDS.get(card, card) for trick in play.get("tricks") or () for card in trick]
    size = 4 - spliced["alone"] - bool(spliced["lone_defender"])
    tricks = [cards[at : at + size] for at in range(0, len(cards), size)]
    return spliced | {"dealer": hand.dealer, "bids": bids, "tricks": tricks, "notes": notes}


def _notes(annotations: Mapping[str, Any] | None, place: str, before: int) -> list[Data]:
    return [
        {"text": text, place: before + int(at) + 1}
        for at, texts in (annotations or {}).items()
        for text in ([texts] if isinstance(texts, str) else texts)
    ]
