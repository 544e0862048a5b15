"""Turns what an organiser asks for into a correction, or says why it cannot be done."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

import numpy as np
import polars as pl

from euchre_records.library import aliases, outlines, overlay
from euchre_records.library.cache import MADE_ID
from euchre_records.library.journal import Correction, Json
from euchre_records.library.ledger import Ledger
from euchre_records.records import limits
from euchre_records.records.arrays import Array
from euchre_records.records.findings import Finding, RecordError, encodable, listed, quoted
from euchre_records.records.models import Game, Hand, parse_game
from euchre_records.records.names import fold, is_placeholder, tidy
from euchre_records.referee.game import replay_game

_SHORTEST_ID = 6
_LISTED = pl.Schema(
    {"number": pl.Int64}
    | dict.fromkeys(("key", "ref", "id", "source", "game", "change", "why", "made_at"), pl.String)
    | {"stale": pl.Boolean, "hand": pl.Int64, "trick": pl.Int64, "code": pl.String, "seat": pl.String}
)


def row_of(ledger: Ledger, name: str) -> int:
    """The game with this ref or id, or the start of one, or at this place in a file, or with these players."""
    games = pl.concat(ledger.chunks("games", ["id", "source_file", "source_line", "played_at"]))
    games = games.with_columns(ledger.refs.gather(games["row"]).cast(pl.String))
    for test in _tests(name, ledger, games["row"].to_numpy()):
        found = games.filter(test)
        if found["ref"].n_unique() == 1:
            return int(found["row"][0])
        if len(found):
            raise RecordError(_several(ledger, name, found))
    raise RecordError(
        f"there is no game {quoted(name)} in the library. Give its id, its place as in results.csv:12, "
        "or its players and date as in 'Ann, Bo, 2026-03-04'"
    )


def _tests(name: str, ledger: Ledger, rows: Array) -> list[pl.Expr]:
    tests = [pl.col("id") == name, pl.col("ref") == name]
    if len(name) >= _SHORTEST_ID:
        tests.append(pl.col("id").str.starts_with(name) & pl.col("id").str.contains(MADE_ID))
    if place := re.fullmatch(r"(.+):(\d{1,9})", name):
        file = pl.col("source_file").str.replace(r"^.*[/\\]", "")
        wanted = re.sub(r"^.*[/\\]", "", place[1])
        in_file = (file == wanted) | (file.str.replace(r" \[.*\]$", "") == wanted)
        tests.append(in_file & (pl.col("source_line") == int(place[2])))
    if words := [fold(word) for word in re.split("[,&]", name) if word.strip()]:
        places = {fold(player): at for at, player in enumerate(ledger.players)}
        sat = [pl.lit(pl.Series((ledger.seated[:, rows] == places.get(word, -2)).any(axis=0))) for word in words]
        days = [pl.col("played_at").str.head(10).eq_missing(word) for word in words]
        tests.append(pl.all_horizontal(player | day for player, day in zip(sat, days, strict=True)))
    return tests


def _several(ledger: Ledger, name: str, found: pl.DataFrame) -> str:
    latest = found.sort("played_at", "row", nulls_last=False).tail(10)
    games = outlines.outlines(ledger.shelf, latest["row"].to_numpy(), ledger.aliases)
    handles = latest["id" if found["id"].is_unique().all() else "ref"]
    lines = [f"  {handle}  {outlines.described(game)}" for handle, game in zip(handles, games, strict=True)]
    more = f", of which these are the last {len(lines)}" if len(found) > len(lines) else ""
    return "\n".join([f"{quoted(name)} could be any of {len(found):,} games{more}. Name one by its id:", *lines])


@dataclass
class Draft:
    """A correction in the making, of a game as it now stands. Each step adds its words to `changes`."""

    ledger: Ledger
    row: int
    changes: list[str] = field(default_factory=list)
    sets: Json = field(default_factory=dict)
    sets_in_hand: Json = field(default_factory=dict)
    settles: list[Json] = field(default_factory=list)
    hand: int | None = None
    removes: bool = False

    def __post_init__(self) -> None:
        self.game = self.ledger.game(self.row)
        self.replay = replay_game(self.game)
        self.part = self.ledger.parts[int(self.ledger.part_of(np.array([self.row]))[0])]

    def remove(self) -> None:
        self.removes = True
        self.changes.append("removed")

    def score(self, score: int | Sequence[int], why: str | None) -> None:
        points = [score] if isinstance(score, int) else list(score)
        if self.game.tally:
            self._tally(points)
            return
        if len(points) != 2:
            raise RecordError("a score is two numbers, North-South's first, as in 10-7")
        if tuple(points) == self.replay.score:
            return
        self.sets["final_score"] = points
        if self.game.won_by:
            self.sets["won_by"] = None if points[0] == points[1] else "NS" if points[0] > points[1] else "EW"
        if self.game.hands:  # Otherwise the sum of the hands would stand.
            self.settles.append(_without_blanks({"code": "wrong-score", "verdict": "dismissed", "why": why}))
        was = f"{self.replay.score[0]}–{self.replay.score[1]} is now" if self.replay.score else "the score is"
        self.changes.append(f"{was} {points[0]}–{points[1]}")

    def _tally(self, points: list[int]) -> None:
        assert self.game.tally
        if len(points) != 1:
            raise RecordError("this is one player's tally, so its score is one number")
        if points[0] != self.game.tally.points:
            self.sets["tally"] = self.game.tally.to_dict() | {"points": points[0]}
            self.changes.append(f"the points are {points[0]}")

    def players(self, players: Sequence[str | None]) -> None:
        if isinstance(players, str) or len(players) != 4:
            raise RecordError("a game has four players: North, East, South and West")
        names = [None if not name or is_placeholder(name) else tidy(name) or None for name in players]
        people = [fold(name) for name in names if name]
        if len(set(people)) < len(people):
            raise RecordError("one player cannot have two seats")
        # A form shows merged names, and sending one back is no change.
        shown = aliases.merged(self.game.players, aliases.renames(self.ledger.aliases, self.part.names))
        seats = list(zip(names, self.game.players, shown, strict=True))
        new = [was if fold(name or "") in (fold(was or ""), fold(seen or "")) else name for name, was, seen in seats]
        if new != self.game.players:
            self.sets["players"] = new
            sides = (" & ".join(name or "a guest" for name in new[at::2]) for at in (0, 1))
            self.changes.append(f"the players are {' v '.join(sides)}")

    def date(self, day: str) -> None:
        was = self.game.played_at or ""
        if day not in (was, was[:10]):
            self.sets["played_at"] = (day + was[10:] if len(day) == 10 else day) or None
            self.changes.append(f"the date is {day}" if day else "it has no date")

    def event(self, event: str) -> None:
        if fold(event) != fold(self.game.event or ""):
            self.sets["event"] = tidy(event) or None
            self.changes.append(f"the event is {quoted(tidy(event))}" if tidy(event) else "it has no event")

    def choose_hand(self, number: int, may_add: bool) -> None:
        hands = len(self.game.hands)
        if not 1 <= number <= hands + may_add:
            raise RecordError(f"there is no hand {number}: the game has {hands or 'none'}")
        self.hand = number

    def record(self, record: Hand | Mapping[str, Any]) -> None:
        if self.hand is None:
            raise RecordError("say which hand the record replaces")
        hands = [hand.to_dict() for hand in self.game.hands]
        was = hands[self.hand - 1] if self.hand <= len(hands) else {}
        hands[self.hand - 1 : self.hand] = [record.to_dict() if isinstance(record, Hand) else dict(record)]
        now = _checked(self.game.to_dict() | {"hands": hands}).hands[self.hand - 1].to_dict()
        self.sets_in_hand = {key: now.get(key) for key in was | now if was.get(key) != now.get(key)}
        if self.sets_in_hand:
            self.changes.append(f"hand {self.hand} is {'written again' if was else 'added'}")

    def accept(self, choice: bool | int | str) -> None:
        if self.hand is None:
            raise RecordError("say which hand the edit is for")
        edits = self.replay.hands[self.hand - 1].edits
        if not edits:
            raise RecordError(f"no edit is suggested for hand {self.hand}")
        if choice is True:
            chosen = edits
        else:
            chosen = [edit for number, edit in enumerate(edits, 1) if choice in (number, edit.text)]
        if len(chosen) != 1:
            lines = [f"  {number}  {edit.text}" for number, edit in enumerate(edits, 1)]
            raise RecordError("\n".join([f"say by its number which edit to accept for hand {self.hand}:", *lines]))
        edited, was = chosen[0].apply(self.game, self.hand).to_dict(), self.game.to_dict()
        self.sets |= {key: value for key, value in edited.items() if key != "hands" and value != was.get(key)}
        self.sets_in_hand = dict(chosen[0].hand)
        self.changes.append(f"in hand {self.hand}, {chosen[0].text}")

    def rule(self, verdict: str, penalty: bool, why: str | None, **place: Any) -> None:
        finding = self._finding(_without_blanks(place))
        if penalty and (finding.code != "renege" or finding.called):
            raise RecordError("a penalty is for a renege that was not called at the table")
        where = {key: getattr(finding, key) for key in ("code", "hand", "trick", "seat")}
        ruling = _without_blanks(where | {"verdict": verdict, "penalty": penalty or None, "why": why})
        if not any(_without_why(each.to_dict()) == _without_why(ruling) for each in self.game.settled or ()):
            self.settles.append(ruling)
            scored = ", with the penalty scored" if penalty else ", with no penalty scored"
            outcome = verdict + scored * (finding.code == "renege" and verdict == "confirmed" and not finding.called)
            self.changes.append(f"{_named(finding)} is {outcome}")

    def _finding(self, place: Json) -> Finding:
        """Of several, an open one comes before a settled one, and a renege before anything else."""
        here = [each for each in self.replay.findings if each.hand == self.hand]
        found = [each for each in here if all(getattr(each, key) == value for key, value in place.items())]
        found = [each for each in found if not each.ruling] or found
        found = [each for each in found if each.code == "renege"] or found
        distinct = {(each.code, each.trick, each.seat): each for each in found}
        if len(distinct) == 1:
            return found[0]
        where = f"hand {self.hand}" if self.hand else "the game as a whole"
        if distinct:
            problem = f"{where} has {len(distinct)} findings; say which by its code, seat or trick:"
            raise RecordError("\n".join([problem, *(f"  {_with_place(each)}" for each in distinct.values())]))
        others = listed([_with_place(each) for each in self.replay.findings])
        raise RecordError(f"there is no such finding in {where}" + (f"; the game has {others}" if others else ""))

    def finish(self, why: str | None) -> Correction:
        if not self.changes:
            raise RecordError("that changes nothing: the game already says so")
        if self.removes and len(self.changes) > 1:
            raise RecordError("a game is either removed or corrected, not both")
        ledger, rows = self.ledger, np.array([self.row])
        (was,), (now,) = (outlines.outlines(shelf, rows, ledger.aliases) for shelf in (ledger.imported, ledger.shelf))
        twins = [game.row for game in overlay.twins_of(was, ledger.finder().candidates([was])[0])]
        correction = Correction(
            key=uuid4().hex[:12],
            made_at=datetime.now(UTC).isoformat(timespec="seconds"),
            source=self.part.source,
            game=outlines.title(now),
            change=encodable("; ".join(self.changes)),
            why=why,
            was=next(ledger.imported.take(rows).written()),
            never_merge=was.never_merge,
            twin=twins.index(self.row),
            twins=len(twins),
            removes=self.removes,
            sets=self.sets,
            hand=self.hand,
            sets_in_hand=self.sets_in_hand,
            settles=self.settles,
        )
        after = replay_game(_checked(correction.laid_over(self.game.to_dict())), suggest=False)
        if "final_score" not in self.sets and after.score and after.score != self.replay.score:
            correction.change += f"; the game is now {after.score[0]}–{after.score[1]}"
        return correction


def reason(why: str | None) -> str | None:
    if why and len(why) > limits.TEXT_LENGTH:
        raise RecordError(f"the reason is longer than {limits.TEXT_LENGTH:,} characters")
    return encodable(why.strip()) or None if why else None


def listing(ledger: Ledger) -> pl.DataFrame:
    rows = np.array([each.row for each in ledger.corrections if each.row is not None], np.int64)
    found = iter(ledger.details(rows, "id").with_columns(ledger.refs.gather(rows).cast(pl.String)).to_dicts())
    listed = []
    for number, placed in enumerate(ledger.corrections, 1):
        made = placed.correction
        game = {"id": made.was.get("id")} if placed.row is None else next(found)
        ruling = {} if "final_score" in made.sets or not made.settles else made.settles[0]
        listed.append(
            ruling | made.model_dump(include=set(_LISTED)) | game | {"number": number, "stale": bool(placed.stale)}
        )
    return pl.DataFrame(listed, _LISTED)


def to_undo(corrections: list[overlay.Placed], name: int | str) -> Correction:
    at = next((at for at, each in enumerate(corrections) if name in (at + 1, each.correction.key)), None)
    if at is None:
        raise RecordError(f"there is no correction {name}; the library has {len(corrections) or 'none'}")
    undone = corrections[at]
    # A later edit of the same hand was worked out from this one's cards, and would bring them back.
    for number, later in enumerate(corrections[at + 1 :], at + 2):
        same_hand = later.row == undone.row is not None and later.correction.hand == undone.correction.hand
        if same_hand and undone.correction.sets_in_hand and later.correction.sets_in_hand:
            raise RecordError(f"correction {number} builds on this one, so undo that first")
    return undone.correction


def _checked(game: Json) -> Game:
    try:
        return parse_game(game)
    except (RecordError, UnicodeError) as error:
        raise RecordError(f"the game cannot be corrected so: {error}") from None


def _without_blanks(written: Json) -> Json:
    return {key: value for key, value in written.items() if value is not None}


def _without_why(ruling: Json) -> Json:
    return {key: value for key, value in ruling.items() if key != "why"}


def _named(finding: Finding) -> str:
    whose = f"{finding.player}'s" if finding.player else "the"
    what = "renege" if finding.code == "renege" else f"{finding.code} finding"
    return f"{whose} {what}" + (f" in hand {finding.hand}" if finding.hand else "")


def _with_place(finding: Finding) -> str:
    places = [f"{key} {value}" for key in ("hand", "trick", "seat") if (value := getattr(finding, key))]
    return f"{finding.code} ({', '.join(places)})" if places else finding.code
