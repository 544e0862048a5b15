"""`.egnb` files: a marker byte, then a protobuf message. They are turned into EGN's JSON form."""

from typing import Any

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from euchre_records.formats.egn import BIDDING, PLAY
from euchre_records.records.findings import RecordError

Json = dict[str, Any]
_EXPANDED, _CONDENSED = 0, 1
_RULE_FIELDS = (
    *("std", "min_rank", "winning_score", "canadian", "loner_lead", "farmers", "partners_best", "go_under"),
    *(
        "joker",
        "allow_no_trump",
        "fast_break",
        "four_trick_tokens",
        "loner_march_score",
        "loner_euchred_score",
    ),
    *("defend_alone", "num_players", "num_deals"),
)
_COUNTED_RULES = (
    "min_rank",
    "winning_score",
    "loner_march_score",
    "loner_euchred_score",
    "num_players",
    "num_deals",
)


class _Message:
    """A message read by field number, without generated classes."""

    def __init__(self, data: bytes) -> None:
        self.fields: dict[int, list[Any]] = {}
        for field in UnknownFieldSet(Empty.FromString(data)):
            self.fields.setdefault(field.field_number, []).append(field.data)

    def texts(self, field: int) -> list[str]:
        return [data.decode() for data in self.fields.get(field, ())]

    def text(self, field: int) -> str | None:
        return next(reversed(self.texts(field)), None)

    def numbers(self, field: int) -> list[int]:
        found = [
            n for data in self.fields.get(field, ()) for n in ([data] if isinstance(data, int) else _unpacked(data))
        ]
        return [(number + (1 << 31)) % (1 << 32) - (1 << 31) for number in found]

    def number(self, field: int) -> int | None:
        return next(reversed(self.numbers(field)), None)

    def parts(self, field: int) -> list["_Message"]:
        return [_Message(data) for data in self.fields.get(field, ())]

    def part(self, field: int) -> "_Message":
        return next(reversed(self.parts(field)), _Message(b""))


def _unpacked(data: bytes) -> list[int]:
    numbers, value, shift = list[int](), 0, 0
    for byte in data[:1000]:
        value, shift = value | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            numbers, value, shift = [*numbers, value], 0, 0
    return numbers


def _present(**keys: Any) -> Json:
    return {key: value for key, value in keys.items() if value not in (None, [], {})}


def decode(data: bytes) -> Json:
    try:
        file = _Message(data[1:] if data[0] in (_EXPANDED, _CONDENSED) else data)
        if 3 not in file.fields:
            raise DecodeError
        deals = [_deal(deal) for deal in file.parts(4)] if data[0] == _EXPANDED else file.texts(4)
        return {
            "fileType": file.text(1),
            "version": file.text(2),
            "metadata": _metadata(file.part(3)),
            "deals": deals,
        }
    except (DecodeError, UnicodeError, AttributeError, TypeError):
        raise RecordError("it is an .egnb file that is cut off or damaged") from None


def _player(data: bytes) -> Any:
    if data[:1] not in (b"\x0a", b"\x12"):  # Early files hold the bare name.
        return data.decode()
    player = _Message(data)
    if 2 not in player.fields:
        return player.text(1)
    ids = [{"id": each.text(1) or "", "source": each.text(2) or ""} for each in player.part(2).parts(2)]
    return {"name": player.part(2).text(1), "playerIds": ids}


def _metadata(metadata: _Message) -> Json:
    rules, ruleset = metadata.part(7), Json()
    for field in rules.fields:
        name, value = (
            _RULE_FIELDS[field - 1] if field <= len(_RULE_FIELDS) else f"field {field}",
            rules.number(field),
        )
        if name == "loner_lead":
            ruleset[name] = "LEFT_OF_LONER" if value else "LEFT_OF_DEALER"
        else:
            ruleset[name] = value if name in _COUNTED_RULES else bool(value)
    return _present(
        gameId=metadata.text(1),
        title=metadata.text(2),
        description=metadata.text(3),
        players=[_player(data) for data in metadata.fields.get(4, ())],
        initialScore=metadata.numbers(5),
        date=metadata.text(6),
        ruleset=ruleset,
        finalScore=metadata.numbers(8),
        teamNames=metadata.texts(9),
    )


def _deal(deal: _Message) -> Json:
    state = deal.part(2)
    return _present(
        dealNumber=deal.number(1),
        initialState=_present(
            dealer=state.number(1) or 0,
            upCard=state.text(2),
            playerCards=[hand.texts(1) for hand in state.parts(4)],
        ),
        phases=[_phase(phase) for phase in deal.parts(3)],
        alternativeLines=[
            {"branchIndex": line.number(1) or 0, "phases": [_phase(phase) for phase in line.parts(2)]}
            for line in deal.parts(4)
        ],
    )


def _comments(phase: _Message, field: int) -> Json:
    return {str(entry.number(1) or 0): entry.part(2).texts(1) for entry in phase.parts(field)}


def _phase(either: _Message) -> Json:
    if 2 in either.fields:
        play = either.part(2)
        return {"type": PLAY, "tricks": [trick.texts(1) for trick in play.parts(3)]} | _present(
            playAnnotations=_comments(play, 4)
        )
    bidding = either.part(1)
    return {"type": BIDDING, "calls": bidding.texts(2), "isAlone": bool(bidding.number(3))} | _present(
        aloneDefender=bidding.number(4),
        discard=bidding.text(5),
        cardExchanges=[_present(sender=e.number(1), receiver=e.number(2), cards=e.texts(3)) for e in bidding.parts(6)],
        callAnnotations=_comments(bidding, 7),
    )
