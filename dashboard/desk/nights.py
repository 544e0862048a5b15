"""A night as it is typed into the grid, and as games. A night is one source of the library."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

import euchre_records as er
from euchre_records.presenting import words

TYPED = "Typed in: "
# The grid has the pairs side by side, and a game has its players clockwise.
_SEAT_ORDER = (0, 2, 1, 3)
_IN_THE_GRID = ("format", "id", "source", "seating", "players", "final_score", "round", "table", "lone_marches")
_NUMBER = re.compile(r"-?\d{1,4}")


class Line(BaseModel):
    """One game's boxes, as text."""

    round: str = ""
    table: str = ""
    names: tuple[str, str, str, str] = ("", "", "", "")
    loners: tuple[str, str, str, str] = ("", "", "", "")
    scores: tuple[str, str] = ("", "")
    begun_as: tuple[str, str, str, str] = ("", "", "", "")  # what was typed of a name that the grid completed
    own: dict[str, Any] = {}  # what a reopened game has that the grid does not show

    def is_blank(self) -> bool:
        return not "".join([*self.names, *self.scores]).strip()


class Night(BaseModel):
    date: str
    event: str = ""
    ends: Literal["target", "fixed_hands"] = "target"
    length: str = "10"
    has_rounds: bool = False
    has_loners: bool = False
    lines: list[Line] = []

    @property
    def source(self) -> str:
        return TYPED + ", ".join(filter(None, [self.date, _tidy(self.event)]))

    def numbered(self) -> Iterator[tuple[int, Line]]:
        return ((number, line) for number, line in enumerate(self.lines, 1) if not line.is_blank())


class Doubt(NamedTuple):
    """Something to put right or to ask about, in the line with this number or else in the whole night."""

    line: int | None
    text: str


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _number(text: str) -> int | None:
    plain = text.strip().replace("−", "-").replace("–", "-")
    return int(plain) if _NUMBER.fullmatch(plain) else None


def _people(names: Sequence[str]) -> list[str]:
    return [_tidy(name) for name in names if name.strip() and not er.is_placeholder(name)]


def _side_with_a_bye(line: Line) -> int | None:
    """The side whose opponents are written as `Bye`."""
    for side, others in enumerate((line.names[2:], line.names[:2])):
        if not _people(others) and any(name.strip().casefold().startswith("bye") for name in others):
            return side
    return None


def mistakes(night: Night) -> list[Doubt]:
    """What cannot be saved."""
    found = []
    try:
        date.fromisoformat(night.date)
    except ValueError:
        found.append(Doubt(None, "Give the night's date."))
    if (_number(night.length) or 0) < 1:
        found.append(Doubt(None, "Say how long a game is, such as 10 points or 8 hands."))
    if not any(night.numbered()):
        found.append(Doubt(None, "Type in at least one game."))
    return found + [Doubt(number, text) for number, line in night.numbered() for text in _mistakes_in(line, night)]


def _mistakes_in(line: Line, night: Night) -> Iterator[str]:
    people = _people(line.names)
    if not people:
        yield "Name at least one player."
    for name, count in Counter(name.casefold() for name in people).items():
        if count > 1:
            yield f"{next(each for each in people if each.casefold() == name)} is in it twice."
    for text in [*line.scores, *(line.loners if night.has_loners else ())]:
        if text.strip() and _number(text) is None:
            yield f"“{text}” is not a whole number of up to four digits."
    if night.has_loners and any((_number(text) or 0) < 0 for text in line.loners):
        yield "A count of loners cannot be below zero."
    if not all(text.strip() for text in line.scores) and _side_with_a_bye(line) is None:
        yield "Give both scores."


def games_of(night: Night) -> list[dict[str, Any]]:
    """A game for each line that is filled in. A blank round is the one above."""
    length = _number(night.length)
    shared = {
        "played_at": night.date,
        "event": _tidy(night.event),
        "rules": None if (night.ends, length) == ("target", er.Rules().target) else {night.ends: length},
        "seating": "teams",
    }
    games, round_ = [], ""
    for _, line in night.numbered():
        round_ = _tidy(line.round) or round_
        place = {"round": round_, "table": _tidy(line.table)} if night.has_rounds else {}
        game = shared | place | _result(line, night.has_loners) | line.own
        games.append({key: value for key, value in game.items() if value})
    return games


def _result(line: Line, has_loners: bool) -> dict[str, Any]:
    bye = _side_with_a_bye(line)
    if bye == 1:
        names, loners = ((*boxes[2:], *boxes[:2]) for boxes in (line.names, line.loners))
        line = line.model_copy(update={"names": names, "loners": loners, "scores": line.scores[::-1]})
    players = [next(iter(_people([line.names[at]])), None) for at in _SEAT_ORDER]
    scores = [_number(text) for text in line.scores]
    if bye is not None:
        return {"players": players, "ended": "bye", "final_score": None if scores[0] is None else [scores[0], 0]}
    marches = [_number(line.loners[at]) or 0 if name else None for at, name in zip(_SEAT_ORDER, players, strict=True)]
    return {"players": players, "final_score": scores, "lone_marches": has_loners and marches}


def night_of(games: Sequence[er.Game]) -> Night:
    """The grid for games that were typed in. One whose date, event or rules differ from the rest keeps them."""
    written = [game.to_dict() for game in games]
    usual = {key: _commonest([game.get(key) for game in written]) for key in ("played_at", "event", "rules")}
    rules = er.Rules.of(usual["rules"])
    return Night(
        date=(usual["played_at"] or "")[:10],
        event=usual["event"] or "",
        ends="fixed_hands" if rules.fixed_hands else "target",
        length=str(rules.fixed_hands or rules.target),
        has_rounds=any(game.round or game.table for game in games),
        has_loners=any(game.lone_marches for game in games),
        lines=[_line_of(game, usual) for game in games],
    )


def _commonest(values: list[Any]) -> Any:
    return max(values, key=values.count, default=None)


def _line_of(game: er.Game, usual: dict[str, Any]) -> Line:
    written, is_bye = game.to_dict(), game.ended == "bye"
    nobodies = ("", "", "Bye", "") if is_bye else ("Guest",) * 4
    own = {key: value for key, value in written.items() if key not in (*_IN_THE_GRID, *usual, "ended", "settled")}
    return Line.model_validate(
        {
            "round": game.round or "",
            "table": game.table or "",
            "names": [game.players[at] or nobody for at, nobody in zip(_SEAT_ORDER, nobodies, strict=True)],
            "loners": [str((game.lone_marches or [0] * 4)[at] or "") for at in _SEAT_ORDER],
            "scores": [str(points) for points in game.final_score] if game.final_score else ["", ""],
            "own": own | {key: written.get(key) for key in usual if written.get(key) != usual[key]},
        }
    )


def questions(night: Night, known: Sequence[str]) -> list[Doubt]:
    """What may be a slip of the fingers. `known` are the library's players."""
    lines = list(night.numbered())
    games = [er.Game.model_validate(game) for game in games_of(night)]
    found = []
    seen: dict[object, int] = {}
    for (number, line), game in zip(lines, games, strict=True):
        found += [Doubt(number, text) for text in [*_odd_score(game), *_empty_seats(line, game)]]
        sides = zip((game.players[::2], game.players[1::2]), game.final_score or (0, 0), strict=True)
        result = frozenset((frozenset(map(str, pair)), points) for pair, points in sides), game.round
        if (earlier := seen.setdefault(result, number)) != number:
            found.append(Doubt(number, f"It repeats game {earlier}. Was it a rematch?"))
            continue
        for name in filter(None, game.players if game.round else ()):
            if (earlier := seen.setdefault((name.casefold(), game.round), number)) != number:
                found.append(Doubt(number, f"{name} is also in game {earlier}, in the same round."))
    return found + _doubtful_names(night, known)


def _odd_score(game: er.Game) -> list[str]:
    if refereed := [finding.message for finding in er.replay(game).findings]:
        return refereed
    rules, points = er.Rules.of(game.rules), game.final_score or (0, 0)
    if min(points) < 0:
        return [f"{words.score(game)} has a score below zero."]
    hands = None if game.ended else rules.fixed_hands
    if hands and not hands <= sum(points) <= hands * rules.lone_march_points:
        return [f"A game of {words.counted(hands, 'hand')} cannot end {words.score(game)}."]
    if game.ended and max(points) > (rules.fixed_hands or rules.target) * rules.lone_march_points:
        return [f"{max(points)} points is a lot for a bye."]
    return []


def _empty_seats(line: Line, game: er.Game) -> list[str]:
    blank = [not name.strip() for name in line.names]
    is_two_teams = sum(blank[:2]) == sum(blank[2:]) == 1
    if game.ended or not any(blank):
        return []
    if is_two_teams:
        return ["Each side has one name, so they count as two teams."]
    return [f"{'A name is' if sum(blank) == 1 else 'Names are'} missing. An empty seat counts as a guest."]


def _doubtful_names(night: Night, known: Sequence[str]) -> list[Doubt]:
    """Names that the grid completed, and new ones that are nearly somebody else's."""
    found, completed = [], dict[str, Any]()
    spelt = {name.casefold(): name for name in known}
    for number, line in night.numbered():
        completed |= {
            f"{begun} as {name}": None for begun, name in zip(line.begun_as, line.names, strict=True) if begun
        }
        at_the_table = {name.casefold() for name in _people(line.names)}
        for name in _people(line.names):
            if name.casefold() not in spelt:
                if near := get_close_matches(name.casefold(), spelt.keys() - at_the_table, 1, 0.82):
                    found.append(Doubt(number, f"{name} is a new player. Did you mean {spelt[near[0]]}?"))
                spelt[name.casefold()] = name
    if completed:
        found.append(Doubt(None, f"Names were completed for you: {', '.join(completed)}. Are they the right people?"))
    return found
