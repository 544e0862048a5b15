"""EGN games and matches to our records. `extra.egn` keeps whatever has no place of its own."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from euchre_records.engine.cards import SAME_COLOUR, SUITS, UNKNOWN
from euchre_records.engine.seats import SEATS, left_of, partner_of
from euchre_records.formats.egn import BIDDING, MATCH_TYPE, PLAY, SAME_RULES, condensed, shapes
from euchre_records.records import limits, notation
from euchre_records.records.canonical import unreadable_game
from euchre_records.records.findings import Finding, RecordError, Remark, quoted
from euchre_records.records.models import Game, Hand, explain, parse_game
from euchre_records.records.names import is_placeholder, placeholder_remark

Json = dict[str, Any]
_Shape = TypeVar("_Shape", bound=BaseModel)
_NEWEST = 6
_UNMODELLED = ("fast_break", "four_trick_tokens")
_OTHER_RULES = (
    "std",
    "winning_score",
    "num_deals",
    "loner_lead",
    "defend_alone",
    "farmers",
    "go_under",
    "joker",
    "num_players",
)


def _shaped(shape: type[_Shape], value: object) -> _Shape:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        raise RecordError(explain(error)) from None


def _minor_version(written: object) -> int:
    found = re.fullmatch(r"1(?:\.(\d{1,3}))?(?:\.\d+)?", str(written or f"1.{_NEWEST}"))
    if not found or int(found[1] or 0) > _NEWEST:
        raise RecordError(f"it is EGN version {quoted(written)}, and this release reads 1.0 to 1.{_NEWEST}")
    return int(found[1] or 0)


def read(document: Json, line: int | None) -> Iterator[Game | Finding | Remark]:
    try:
        if document.get("fileType") == MATCH_TYPE:
            yield from _read_match(_shaped(shapes.MatchFile, document), line)
        else:
            yield from _read_game(_shaped(shapes.GameFile, document), line)
    except RecordError as error:
        yield unreadable_game(error, line)


def _read_match(match: shapes.MatchFile, line: int | None) -> Iterator[Game | Finding | Remark]:
    _minor_version(match.version)
    by_id = {player.id: player for player in match.metadata.players}
    for number, written in enumerate(match.games, 1):
        try:
            entry = _shaped(shapes.MatchGame, written)
            game = _shaped(shapes.GameFile, {"metadata": {}} | entry.gameData)
            if entry.players:
                if strangers := [name for name in entry.players if name not in by_id]:
                    raise RecordError(f"the match lists no player with the id {quoted(strangers[0])}")
                game.metadata.players = [by_id[name].name for name in entry.players]
            game.metadata.date = game.metadata.date or match.metadata.date
            yield from _read_game(game, line, match.metadata.title)
        except RecordError as error:
            yield Finding("unreadable", f"Game {number} of the match cannot be read: {error}.", line=line)


def _read_game(file: shapes.GameFile, line: int | None, event: str | None = None) -> Iterator[Game | Finding | Remark]:
    minor, metadata = _minor_version(file.version), file.metadata
    rules = _rules({name: value for name, value in (metadata.ruleset or {}).items() if value is not None})
    if len(file.deals) > limits.HANDS:
        raise RecordError(f"there are {len(file.deals):,} deals in one game; the limit is {limits.HANDS:,}")
    hands, findings = [], []
    for number, deal in enumerate(file.deals, 1):
        try:
            unpacked = condensed.unpack(deal, may_be_oldest=minor < 2) if isinstance(deal, str) else deal
            hands.append(_shaped(Hand, _hand(_shaped(shapes.Deal, unpacked), number)))
        except RecordError as error:
            hands.append(_shaped(Hand, {"extra": {"egn": {"unread": deal}}}))
            findings.append(
                Finding(
                    "unreadable",
                    f"Hand {number} cannot be read, and counts as unknown: {error}.",
                    line=line,
                    hand=number,
                )
            )

    names = [player if isinstance(player, str) else player.name for player in metadata.players]
    nobodies = [name for name in names if is_placeholder(name)]
    kept = metadata.model_dump(exclude_none=True, exclude={"initialScore", "finalScore", "date"})
    if kept["players"] == names and not nobodies:
        del kept["players"]
    date = metadata.date or None
    try:
        date = date and notation.played_at(date)
    except ValueError as error:
        findings.append(Finding("unclear-value", f"The date is left unknown: {error}.", line=line))
        kept["date"], date = date, None
    yield parse_game(
        {
            "players": [None if name in nobodies else name for name in names],
            "played_at": date,
            "event": event or None,
            "rules": rules,
            "start_score": metadata.initialScore if any(metadata.initialScore or ()) else None,
            "final_score": metadata.finalScore or None,
            "extra": {"egn": {"metadata": kept, **(file.model_extra or {})}},
            "hands": hands,
        }
    )
    yield from findings
    if nobodies:
        yield placeholder_remark(nobodies)


def _rules(ruleset: Json) -> Json:
    if ruleset.get("num_players", 4) != 4:
        raise RecordError(f"num_players is {quoted(ruleset['num_players'])}, and only four-handed euchre is modelled")
    for name, value in ruleset.items():
        if value and (name in _UNMODELLED or name not in (*SAME_RULES, *_OTHER_RULES)):
            raise RecordError(f"it uses the rule {quoted(name)}, which is not modelled")
    if ruleset.get("winning_score") and ruleset.get("num_deals"):
        raise RecordError("it ends at winning_score or num_deals, whichever comes first, which is not modelled")
    if ruleset.get("winning_score") == 0 and not ruleset.get("num_deals"):
        raise RecordError("its winning_score is 0, and it has no num_deals to end the game")
    rules: Json = {"all_pass": "dealer_names" if ruleset.get("std", True) else "redeal"}
    rules |= {ours: ruleset[theirs] for theirs, ours in SAME_RULES.items() if theirs in ruleset}
    for theirs, ours, value in (
        ("winning_score", "target", ruleset.get("winning_score")),
        ("num_deals", "fixed_hands", ruleset.get("num_deals")),
        ("loner_lead", "loner_lead", str(ruleset.get("loner_lead")).lower()),
        ("defend_alone", "defend_alone", "against_loner"),
        ("farmers", "farmers_hand", "three_low"),
        ("go_under", "farmers_hand", "three_low"),
        ("joker", "bennies", 1),
    ):
        if ruleset.get(theirs):
            rules[ours] = value
    return rules


def _card(text: str, trump: str | None) -> str:
    """EGN may write a card by its relation to trump: R, L, or the suits t (trump), n (next) and g (green)."""
    text = {"R": "Jt", "L": "Jn", "": "Xx"}.get(text.strip().upper(), text.strip())
    if text.upper() == "B":
        return "B1"
    if len(text) != 2:
        return text
    rank, suit = text[0].upper().replace("N", "9"), text[1].lower()
    if suit in "tn" and trump in SUITS:
        suit = trump if suit == "t" else SAME_COLOUR[trump]
    return UNKNOWN if rank == "X" or suit in "xtng" else rank + suit


def _hand(deal: shapes.Deal, number: int) -> Json:
    state = deal.initialState
    by_type = {phase.type: phase for phase in deal.phases}
    if len(by_type) < len(deal.phases):
        raise RecordError("it has two phases of one kind")
    bidding, play = (
        by_type.get(BIDDING, shapes.Phase(type=BIDDING)),
        by_type.get(PLAY, shapes.Phase(type=PLAY)),
    )
    calls = [{"n": "nt", "o": "order", "p": "pass"}.get(call.lower(), call.lower()) for call in bidding.calls or ()]
    upcard = _card(state.upCard or "", None)
    trump = next((upcard[-1] if call == "order" else call for call in calls if call != "pass"), None)

    def cards(written: list[str] | None) -> str | None:
        return " ".join(_card(card, trump) for card in written) if written and any(written) else None

    maker = left_of(SEATS[state.dealer], len(calls))
    defender = bidding.aloneDefender
    comments = (("bid", bidding.callAnnotations), ("card", play.playAnnotations))
    kept = {
        "dealNumber": None if deal.dealNumber == number - 1 else deal.dealNumber,
        "calls": bidding.calls if "x" in calls else None,
        **deal.model_dump(mode="json", include={"alternativeLines"}, exclude_none=True),
        **bidding.model_dump(mode="json", include={"cardExchanges"}, exclude_none=True),
        **{key: value for part in (deal, state, bidding, play) for key, value in (part.model_extra or {}).items()},
    }
    kept = {key: value for key, value in kept.items() if value not in (None, [])}
    hand = {
        "dealer": SEATS[state.dealer],
        "deal": {
            seat: held for seat, hand in zip(SEATS, state.playerCards or (), strict=False) if (held := cards(hand))
        },
        "upcard": upcard != UNKNOWN and upcard,
        "kitty": cards(state.kitty),
        "bids": "x" not in calls and " ".join(calls),
        "alone": bidding.isAlone or play.isAlone,
        "lone_defender": defender is not None and defender >= 0 and SEATS[defender],
        "discard": cards([bidding.discard or ""]),
        "exchanges": _exchanges([(e.sender, e.receiver, cards(e.cards)) for e in bidding.cardExchanges or ()], maker),
        "tricks": [cards(trick) or "" for trick in play.tricks or ()],
        "notes": [
            {"text": text, place: at + 1}
            for place, by_place in comments
            for at, texts in sorted((by_place or {}).items())
            for text in ([texts] if isinstance(texts, str) else texts)
        ],
        "extra": kept and {"egn": kept},
    }
    return {key: value for key, value in hand.items() if value}


def _exchanges(moves: list[tuple[int | None, int | None, str | None]], maker: str) -> list[Json]:
    """EGN lists cards moving one way. Between partners that is partner's best; with no seat it is the kitty."""
    found: dict[tuple[str, str], Json] = {}
    for *ends, cards in moves:
        sender, receiver = (SEATS[end] if end is not None and 0 <= end < 4 else None for end in ends)
        if sender and receiver == partner_of(sender):
            kind, seat = "partners_best", maker if maker in (sender, receiver) else receiver
        elif (sender or receiver) and (not sender or not receiver or sender == receiver):
            kind, seat = "farmers_hand", receiver or sender or maker
        else:
            raise RecordError("cards pass between opponents, which is not modelled")
        exchange = found.setdefault((kind, seat), {"kind": kind, "seat": seat})
        exchange["took" if receiver == seat else "gave"] = cards
    return list(found.values())
