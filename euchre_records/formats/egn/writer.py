"""One of our games as EGN 1.4."""

import re
from datetime import datetime
from typing import Any

from euchre_records.engine.rules import Rules
from euchre_records.engine.seats import SEAT_NUMBER, SEATS, left_of, partner_of
from euchre_records.formats.egn import BIDDING, GAME_TYPE, PLAY, SAME_RULES
from euchre_records.records.findings import RecordError, listed
from euchre_records.records.models import Game, Hand

Json = dict[str, Any]
_MOST_DEALS, _NAME_LENGTH, _COMMENT_LENGTH = 100, 64, 1024
_CALLS = {"pass": "Pass", "p": "Pass", "order": "Order", "o": "Order", "nt": "n"}
_PHASE_KEYS = {
    BIDDING: ("calls", "isAlone", "aloneDefender", "discard", "cardExchanges", "callAnnotations"),
    PLAY: ("tricks", "isAlone", "playAnnotations"),
}


def _kept(part: Game | Hand) -> Json:
    kept = (part.extra or {}).get("egn")
    return kept if isinstance(kept, dict) else {}


def to_egn(game: Game, score: tuple[int, int] | None) -> tuple[Json, list[str]]:
    """The EGN document, and what it has no place for. Raises RecordError where the game would change meaning."""
    if len(game.hands) > _MOST_DEALS:
        raise RecordError(f"EGN holds at most {_MOST_DEALS} hands a game")
    rules, kept = Rules.of(game.rules), _kept(game).get("metadata", {})
    metadata = {
        key: kept[key][:most] for key, most in (("gameId", 64), ("title", 128), ("description", 1024)) if key in kept
    }
    metadata["players"] = kept.get("players") or [name or "" for name in game.players]
    if any(len(name or "") > _NAME_LENGTH for name in game.players):
        raise RecordError(f"EGN holds names of at most {_NAME_LENGTH} characters")
    metadata["initialScore"] = list(game.start_score or (0, 0))
    if final := game.final_score or (score if any(hand.ended for hand in game.hands) else None):
        metadata["finalScore"] = list(final)
    if game.played_at:
        metadata["date"] = _date(game.played_at)
    metadata["ruleset"] = _ruleset(rules, kept.get("ruleset", {}))

    deals, dealer = [], None
    for number, hand in enumerate(game.hands):
        dealer = hand.dealer or (dealer and left_of(dealer))
        if not dealer or (not hand.bids and (hand.maker or hand.points or hand.tricks) and not _kept(hand)):
            raise RecordError(f"EGN needs the dealer and the bids of every hand, and hand {number + 1} lacks them")
        deals.append(_deal(hand, number, dealer))
    dropped = [key for key in ("event", "round", "table", "agents", "ended") if getattr(game, key)]
    dropped += [
        f"each hand's {key}" for key in ("kitty", "ended", "points") if any(getattr(hand, key) for hand in game.hands)
    ]
    if any(":" in trick for hand in game.hands for trick in hand.tricks or ()):
        dropped.append("the seats named in tricks")
    return {"fileType": GAME_TYPE, "version": "1.4", "metadata": metadata, "deals": deals}, dropped


def _date(written: str) -> str:
    """EGN 1.4 wants a time, and seconds wherever there is an offset."""
    moment = datetime.fromisoformat(written)
    plain = re.fullmatch(r".{10}(T\d\d:\d\d(:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?)?)", written)
    return written if plain else moment.isoformat(timespec="seconds" if moment.tzinfo else "minutes")


def _ruleset(rules: Rules, kept: Json) -> Json:
    standard = Rules()
    own = ("must_hold_trump", "lone_defence_points", "renege_penalty", "renege_points", "lone_renege_points")
    used = {name: getattr(rules, name) != getattr(standard, name) for name in own} | {
        "more than one Benny": rules.bennies > 1,
        "sixes": rules.lowest_rank == 6,
        "dealer_picks_up": rules.all_pass == "dealer_picks_up",
        "defend_alone: always": rules.defend_alone == "always",
    }
    if beyond := [name for name, is_used in used.items() if is_used]:
        raise RecordError(f"EGN has no way to write these rules: {listed(beyond)}")
    ruleset: Json = {"std": rules.all_pass == "dealer_names", "loner_lead": rules.loner_lead.upper()}
    for theirs, ours in SAME_RULES.items():
        if theirs in kept or getattr(rules, ours) != getattr(standard, ours):
            ruleset[theirs] = getattr(rules, ours)
    if rules.fixed_hands:
        ruleset["num_deals"] = rules.fixed_hands
    elif rules.target != standard.target or "winning_score" in kept:
        ruleset["winning_score"] = rules.target
    swaps = [name for name in ("farmers", "go_under") if kept.get(name)] or ["go_under"]
    switches = {"defend_alone": rules.defend_alone != "never", "joker": rules.bennies}
    switches |= dict.fromkeys(swaps, bool(rules.farmers_hand or rules.ace_no_face))
    return ruleset | {name: True for name, on in switches.items() if on}


def _cards(written: str | None) -> list[str]:
    return [{"B1": "B", "??": "Xx"}.get(word[-2:], word[-2:]) for word in (written or "").split()]


def _comments(hand: Hand, place: str) -> Json:
    comments: Json = {}
    for note in hand.notes or ():
        at = getattr(note, place) or (place == "bid" and not note.card)  # A note on the whole hand opens the bidding.
        if at > 0:
            pieces = range(0, len(note.text) or 1, _COMMENT_LENGTH)
            comments.setdefault(str(at - 1), []).extend(note.text[start : start + _COMMENT_LENGTH] for start in pieces)
    return comments


def _exchanges(hand: Hand) -> list[Json]:
    moves = []
    for exchange in hand.exchanges or ():
        seat, partner = SEAT_NUMBER[exchange.seat], SEAT_NUMBER[partner_of(exchange.seat)]
        if exchange.kind == "partners_best":
            moves.append({"sender": partner, "receiver": seat, "cards": _cards(exchange.took)})
            moves.append({"sender": seat, "receiver": partner, "cards": _cards(exchange.gave)})
        else:
            moves.append({"receiver": seat, "cards": _cards(exchange.took)})
    return moves


def _phase(phase: Json) -> Json:
    """A phase with only the keys and spellings of version 1.4."""
    kind = phase["type"]
    written = {key: phase[key] for key in _PHASE_KEYS[kind] if phase.get(key) not in (None, [], {}, "")}
    if kind == BIDDING:
        written["calls"] = [_CALLS.get(call, call) for call in phase.get("calls", ())]
    else:
        written.setdefault("tricks", [])
    return {"phaseNumber": int(kind == PLAY), "type": kind, **written}


def _deal(hand: Hand, number: int, dealer: str) -> Json:
    kept = _kept(hand)
    state: Json = {"dealer": SEAT_NUMBER[dealer], "upCard": _cards(hand.upcard or "??")[0]}
    if hand.deal:
        state["playerCards"] = [_cards(hand.deal.get(seat)) for seat in SEATS]
    bidding: Json = {
        "type": BIDDING,
        "calls": kept.get("calls") or (hand.bids or "").split(),
        "isAlone": bool(hand.alone),
        "aloneDefender": hand.lone_defender and SEAT_NUMBER[hand.lone_defender],
        "discard": "".join(_cards(hand.discard)),
        "cardExchanges": kept.get("cardExchanges") or _exchanges(hand),
        "callAnnotations": _comments(hand, "bid"),
    }
    play: Json = {
        "type": PLAY,
        "tricks": [_cards(trick) for trick in hand.tricks or ()],
        "playAnnotations": _comments(hand, "card"),
    }
    phases = [bidding, play] if play["tricks"] or play["playAnnotations"] else [bidding]
    deal = {
        "dealNumber": kept.get("dealNumber", number),
        "initialState": state,
        "phases": [*map(_phase, phases)],
    }
    if lines := kept.get("alternativeLines"):
        deal["alternativeLines"] = [
            {"branchIndex": line["branchIndex"], "phases": [*map(_phase, line["phases"])]} for line in lines
        ]
    return deal
