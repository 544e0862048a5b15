"""Sheets with a row a game, or with several games between the same two sides in one row."""

import re
from collections.abc import Iterator
from dataclasses import replace

from euchre_records.engine.rules import Rules
from euchre_records.engine.seats import SIDES
from euchre_records.formats.sheets import cells, loners, mirrors, scores, sides, winners, words
from euchre_records.formats.sheets.attempts import Attempt, Entry, Json
from euchre_records.formats.sheets.readings import Reading
from euchre_records.formats.sheets.scores import Source
from euchre_records.formats.sheets.sides import Sides
from euchre_records.formats.sheets.tables import Column, Table, is_nobody
from euchre_records.records.findings import RecordError, listed, quoted
from euchre_records.records.names import fold

Score = tuple[int, int]
_LIKELIEST_SOURCES = 6


def readings(table: Table, start: Reading, people: list[Column]) -> Iterator[Reading]:
    for both in sides.pairings(table, people):
        reading = both.reading(replace(start, layout="a row a game"))
        reading = _with_tally(reading.with_roles(loners.roles_in(table, reading, both)), table)
        for each in _with_results(reading, both, reading.spare(table.columns)):
            yield each
            if each.winners is None:
                yield replace(each, both_write=True)


def _with_tally(reading: Reading, table: Table) -> Reading:
    """Our own export keeps a tally's lines among the games."""
    covers = next(iter(table.about("covers")), None)
    points = next((column for column in table.columns if "tally" in column.hint.words and column is not covers), None)
    return reading.with_roles({"covers": covers, "tally": points}) if covers and points else reading


def _with_results(reading: Reading, both: Sides, spare: list[Column]) -> Iterator[Reading]:
    found = scores.sources(spare)
    if games := scores.several(found):
        yield from _with_several_games(reading, both, games)
        return
    for source in found[:_LIKELIEST_SOURCES]:
        yield from _with_score(reading.with_roles({}, scores.guesses_in(source)), both, source, spare)
    if not any(scores.fit(scores.written_in(source)) >= 0.5 or source[0].given for source in found):
        yield from _with_half_a_score(reading.with_roles({}, 3), both, spare)


def _with_several_games(reading: Reading, both: Sides, games: list[Source]) -> Iterator[Reading]:
    for way in (0, -1):  # If their order is open, it is the same in every game.
        whole = reading
        for number, source in enumerate(games, 1):
            whole = list(scores.placed(whole, both, source, f"game{number}_"))[way]
        yield replace(whole, winners=None)  # The winners of a match may have lost one of its games.


def _with_score(reading: Reading, both: Sides, source: Source, spare: list[Column]) -> Iterator[Reading]:
    rest = [column for column in spare if column not in source]
    if scores.is_by_result(both, source):
        high, low = sorted(source, key=lambda column: column.hint.sides.get("result", 0.5))
        for each in winners.stated(reading.with_roles({"winning_score": high, "losing_score": low}), both, rest):
            if _knows_winners(each):
                yield each
            else:
                doubt = f"{high.title} is the winners' score, but nothing says who they were"
                either = [replace(each, winners=side, doubt=doubt) for side in (0, 1)]
                yield from list(winners.in_unknown_words(each, rest)) or either
        return
    written = [score for score in scores.written_in(source) if None not in score and score[0] != score[1]]
    is_sorted = len({first > second for first, second in written}) == 1  # type: ignore[operator]
    for scored in scores.placed(reading, both, source):
        for each in winners.stated(scored, both, rest):
            yield each
            if not _knows_winners(each):
                unknown = list(winners.in_unknown_words(each, rest)) if is_sorted else []
                yield from (replace(word, order="higher wins") for word in unknown if not scores.is_tied(both, source))
                continue
            if not scores.is_tied(both, source):
                yield from (replace(each, order=order) for order in ("winners first", "losers first"))
            doubt = "the scores and the winners often disagree"
            yield replace(each, order="higher wins", doubt=doubt, guesses=each.guesses + 9)
            yield replace(scored, winners=None, doubt=doubt, guesses=each.guesses + 9)


def _with_half_a_score(reading: Reading, both: Sides, spare: list[Column]) -> Iterator[Reading]:
    """The winners alone, or with one number: either side's score, or the margin."""
    for each in winners.stated(reading, both, spare):
        for told in [each] if _knows_winners(each) else winners.in_unknown_words(each, spare):
            numbers = [column for column in told.spare(spare) if scores.may_be_points(column) and column.filled]
            numbers += [column for column in told.spare(spare) if column.subject == "margin"] * (not numbers)
            numbers = [column for column in numbers if max(filter(None, column.numbers), default=0) > 3 or column.given]
            if not numbers:
                yield told
            for column in numbers:
                yield from (told.with_roles({role: column}) for role in _meanings(column, told))


def _meanings(column: Column, reading: Reading) -> list[str]:
    numbers = [number for number in column.numbers if number is not None]
    if column.subject == "margin":
        return ["margin"]
    if (label := column.hint.sides.get("result")) is not None:
        return ["losing_score" if label else "winning_score"]
    high = sum(number >= 10 for number in numbers)
    if high >= 0.8 * len(numbers):
        return ["winning_score"]
    if reading.winners is None and high >= 0.2 * len(numbers):
        return ["score1"]
    return ["losing_score"] if column.subject == "score" or 0 in numbers else ["losing_score", "margin"]


def _knows_winners(reading: Reading) -> bool:
    return reading.winners is not None or any(map(reading.has, ("winner", "loser", "result", "result2")))


def read(attempt: Attempt) -> None:
    _Rows(attempt).read()


class _Rows:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.reading = attempt, attempt.reading
        self.games = self.reading.numbered(r"game(\d+)_score1?")
        self.verdict = next((role for role in ("winner", "loser", "result", "result2") if self.reading.has(role)), None)
        self.has_scores = any(re.search("score|margin", role) for role in self.reading.roles)
        self.prefixes = [f"game{number}_" for number in self.games] or [""]
        self.scoring = {
            prefix: [prefix + role for role in _SCORING if self.reading.has(prefix + role)] for prefix in self.prefixes
        }
        self.has_loners = any("loners" in role for role in self.reading.roles)
        self.unplayed: list[int] = []

    def read(self) -> None:
        attempt = self.attempt
        for entry in attempt.entries():
            try:
                attempt.games += self._games_in(entry)
            except RecordError as error:
                attempt.unreadable(entry, error)
        mirrors.settle(attempt)
        self._tell_of_unplayed()
        if attempt.has_team_names:
            attempt.note("The sides are not written as two names, so each team counts as one player")

    def _tell_of_unplayed(self) -> None:
        """At the end of a table they are fixtures. Among the games, a score may have been forgotten."""
        last = max((game["source"]["line"] for game in self.attempt.games), default=0)
        if fixtures := [line for line in self.unplayed if line > last]:
            rows = f"{len(fixtures):,} rows" if len(fixtures) > 1 else "row"
            self.attempt.note(f"The last {rows}, from line {fixtures[0]}, had no result: left out as not yet played")
        if gaps := [line for line in self.unplayed if line <= last]:
            others = f" So are lines {listed([*map(str, gaps[1:])])}." if gaps[2:] else ""
            others = f" So is line {gaps[1]}." if len(gaps) == 2 else others
            message = f"This row has no result, and is left out as not yet played.{others}"
            self.attempt.report("ignored-line", message, gaps[0])

    def _games_in(self, entry: Entry) -> list[Json]:
        attempt = self.attempt
        attempt.check_shape(entry)
        if self._is_a_note(entry):
            attempt.ignore(entry.row)
            return []
        names, games = attempt.seated(entry), []
        if not any(names):
            raise RecordError("it names no players")
        for prefix in self.prefixes:
            game = attempt.game(entry, names)
            if result := self._result(entry, names, game, prefix):
                games.append(game | result | self._in_series(prefix, entry))
        if not games:
            self.unplayed.append(entry.line)
            return []
        if self.has_loners and (marches := loners.by_seat(attempt, entry, names)):
            games[-1]["lone_marches"] = marches
        if not all(names) and not (attempt.has_team_names or games[0].keys() & {"ended", "tally"}):
            attempt.report(
                "unclear-value", "A name is missing in this row; the game counts for the others.", entry.line
            )
        return games

    def _is_a_note(self, entry: Entry) -> bool:
        """A remark that somebody typed across the columns has no number, and too few names."""
        assert self.attempt.sides
        naming = [entry.row.cells[column.at] for column in self.attempt.sides.columns]
        if all(naming) or any(map(is_nobody, naming)) or entry["covers"]:
            return False
        results = [entry[role] for role in self.reading.roles if re.search("score|margin|result|winner|loser", role)]
        has_result = any(cells.kind(cell) in ("number", "score", "mark") for cell in results)
        return not has_result and sum(map(bool, naming)) * 2 <= len(naming)

    def _in_series(self, prefix: str, entry: Entry) -> Json:
        """What the header of one of a row's games says: its round, its night or just its number."""
        if not prefix:
            return {}
        column = self.reading.roles.get(f"{prefix}score") or self.reading.roles[f"{prefix}score1"]
        unit, label = column.hint.series or ("game", "")
        if unit == "date":
            return self.attempt.night(label, "", entry.line, None) | {"part": prefix}
        return {"part": prefix} | ({unit: label} if unit in ("round", "week") else {})

    def _result(self, entry: Entry, names: list[str], game: Json, prefix: str) -> Json | None:
        """The keys that say how it ended, or None if it has not been played."""
        if entry["covers"]:
            points = cells.number(entry["tally"]) if entry["tally"] else None
            return {"tally": {"points": points, "covers": cells.plain(entry["covers"])}}
        written = [entry[role] for role in self.scoring[prefix]]
        if game.get("ended") == "bye":
            return {"final_score": self._bye_score(entry, game, prefix, written)}
        if forfeit := self._forfeit(entry, names, game, written):
            score = self._score(entry, prefix, forfeit["winner"], game, lenient=True)
            winner = forfeit["winner"] if forfeit["winner"] is not None else _ahead(score)
            if winner is None:
                raise RecordError("it is a forfeit, but nothing says by whom")
            return {
                "ended": "forfeit",
                "won_by": SIDES[winner],
                "final_score": score if _ahead(score) == winner else None,
            }
        is_blank = all(_is_unplayed(cell) for cell in written) or written in (["0", "0"], ["0-0"])
        if is_blank and (prefix or (self.has_scores and self.verdict is None and self.reading.winners is None)):
            return None
        winner = self._winner(entry, names, written)
        score = None if is_blank else self._score(entry, prefix, winner, game)
        if score is None:
            return (
                {"won_by": SIDES[winner]}
                if winner is not None
                else ({"ended": game["ended"]} if "ended" in game else None)
            )
        if winner is not None and _ahead(score) == 1 - winner:
            raise RecordError(f"the winners have the lower score ({score[0]}–{score[1]}), so one of the two is wrong")
        return {"final_score": score} | (
            {"won_by": SIDES[winner]} if winner is not None and score[0] == score[1] and self.verdict else {}
        )

    def _bye_score(self, entry: Entry, game: Json, prefix: str, written: list[str]) -> Score | None:
        present = int(not any(game["players"][0::2]))
        numbers = [number for cell in written if (number := cells.as_number(cell)) is not None]
        if len(numbers) == 1:
            return (0, numbers[0]) if present else (numbers[0], 0)
        score = self._score(entry, prefix, present, game, lenient=True)
        return None if score == (0, 0) else score

    def _forfeit(self, entry: Entry, names: list[str], game: Json, written: list[str]) -> Json | None:
        """A forfeit is marked in place of a side's name or score, or in a note."""
        for side in (0, 1):
            if not any(game["players"][side::2]) and any(words.FORFEIT.search(name) for name in names[side::2]):
                return {"winner": 1 - side}
        marked = [bool(words.FORFEIT.search(cell)) for cell in written]
        notes = (entry[self.verdict or ""], *game["extra"].values())
        if not (any(marked) or game.get("ended") == "forfeit" or any(_says_forfeit(note) for note in notes)):
            return None
        try:
            winner = self._winner(entry, names, written)
        except RecordError:
            winner = None
        if winner is None and marked.count(True) == 1 and len(written) == 2 and self.reading.has("score1", "score2"):
            # `W/O` is written for the side that goes through, and `forfeit` for the side that does not.
            is_walkover = cells.phrase(written[marked.index(True)]).replace(" ", "") in ("wo", "walkover")
            winner = marked.index(is_walkover)
        return {"winner": winner}

    def _winner(self, entry: Entry, names: list[str], written: list[str]) -> int | None:
        reading = self.reading
        if self.verdict is None:
            said = [cells.phrase(cell) for cell in written] if reading.has("score1", "score2") else []
            if reading.winners is None and len(said) == 2 and {*said} & words.WON and {*said} & words.LOST:
                return int(said[1] in words.WON)
            return reading.winners
        cell, column = entry[self.verdict], reading.roles[self.verdict]
        if self.verdict in ("winner", "loser"):
            side = sides.side_named(cell, names, self.attempt.sides)
            winner = None if side is None else side ^ (self.verdict == "loser")
        else:
            won = (
                cells.plain(cell) == reading.winning_word if reading.winning_word else winners.won_or_lost(cell, column)
            )
            is_to_come = not cell and all(map(_is_unplayed, written)) and self.has_scores
            winner = None if won is None or is_to_come else int(won == (self.verdict == "result2"))
        if winner is None and not _is_unplayed(cell) and cells.phrase(cell) not in words.TIED:
            raise RecordError(f"{quoted(cell)} under {column.title} does not say which side won")
        return winner

    def _score(self, entry: Entry, prefix: str, winner: int | None, game: Json, lenient: bool = False) -> Score | None:
        try:
            if self.reading.has(f"{prefix}score1", f"{prefix}score2"):
                first, second = entry[f"{prefix}score1"], entry[f"{prefix}score2"]
                if winner is not None and cells.kind(first) == cells.kind(second) == "mark":
                    return None
                return self._in_order((cells.number(first), cells.number(second)), winner)
            if self.reading.has(f"{prefix}score"):
                return self._in_order(_two_scores(entry[f"{prefix}score"]), winner)
            return self._from_winners(entry, winner, game)
        except RecordError:
            if lenient:
                return None
            raise

    def _in_order(self, score: Score, winner: int | None) -> Score:
        order = self.reading.order
        if order in ("as written", "swapped") or score[0] == score[1]:
            return (score[1], score[0]) if order == "swapped" else score
        if winner is None:
            raise RecordError("it does not say which side won")
        won, lost = {"winners first": score, "losers first": score[::-1]}.get(order, (max(score), min(score)))
        return (lost, won) if winner else (won, lost)

    def _from_winners(self, entry: Entry, winner: int | None, game: Json) -> Score | None:
        """With only the losers' score or the margin, the winners are taken to have stopped at the target."""
        roles = self.reading.roles
        if not roles.keys() & {"losing_score", "margin"}:
            if roles.keys() & {"winning_score", "score1"}:
                self.attempt.note("With one side's score alone, the games count as won and lost, with no points")
            game["extra"] |= self.attempt.others(entry, "winning_score", "score1")
            return None
        if "winning_score" in roles:
            won = cells.number(entry["winning_score"])
        else:
            won = Rules.of(game.get("rules") or self.attempt.options.rules).target
            self.attempt.note(f"The winners are taken to have scored {won}")
        lost = (
            cells.number(entry["losing_score"]) if "losing_score" in roles else won - abs(cells.number(entry["margin"]))
        )
        if winner is None and won != lost:
            raise RecordError("it does not say which side won")
        if "winning_score" not in roles and not 0 <= lost < won:
            raise RecordError(f"the losers would have {lost} in a game to {won}; --rule target=N sets another target")
        return (lost, won) if winner else (won, lost)


_SCORING = ("score1", "score2", "score", "winning_score", "losing_score", "margin")


def _ahead(score: Score | None) -> int | None:
    return None if score is None or score[0] == score[1] else int(score[1] > score[0])


def _is_unplayed(cell: str) -> bool:
    return not cells.is_error(cell) and (cells.kind(cell) == "blank" or cells.phrase(cell) in words.NOT_PLAYED)


def _says_forfeit(note: str) -> bool:
    return 2 < len(note) < 60 and bool(words.FORFEIT.search(note)) and not fold(note).startswith(("no f", "not "))


def _two_scores(cell: str) -> Score:
    if score := cells.two_scores(cell):
        return score
    if re.match(r"\d{4}-\d\d-\d\d|\d+-[A-Za-z]{3}|[A-Za-z]{3}-\d+|\d{5}$", cell):
        raise RecordError(
            f"the score {quoted(cell)} is a date: the spreadsheet changed it. "
            "Format the column as text and type it again"
        )
    raise RecordError(f"{quoted(cell)} is not two scores like 10-5")
