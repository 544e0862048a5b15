"""Judge a game from the summaries of its hands: the deal's rotation, the running score and the ending."""

from collections.abc import Sequence
from typing import NamedTuple

from euchre_records.engine.scoring import NO_POINTS, Score, add, can_end_at, is_over
from euchre_records.engine.seats import SEATS, left_of
from euchre_records.records.names import fold
from euchre_records.referee.table import Table


class HandLine(NamedTuple):
    """A hand as a line on the score pad."""

    dealer: str | None
    points: Score | None
    written_points: Score | None
    thrown_in: bool  # passed out or misdealt, so not one of a fixed number of hands
    may_redeal: bool


class Ending(NamedTuple):
    score: Score | None
    finished: bool


def keep_score(
    lines: Sequence[HandLine], start: Score | None, final: Score | None, ended: str | None, table: Table
) -> Ending:
    _check_players(table)
    _check_dealers(lines, table)
    rules = table.rules
    # The scorer's own running total is kept too. Where it explains a fault, that is the slip already reported.
    score = scorers = start or NO_POINTS
    played, known, over, reported = 0, True, False, False
    for number, line in enumerate(lines, 1):
        # While points are missing the score is only a lower bound, and under deductions not even that.
        sure = known or bool(rules.fixed_hands) or rules.renege_penalty == "award"
        if sure and is_over(rules, score, played):
            over = True
            if not reported and is_over(rules, scorers, played):
                reported = True
                why = (
                    f"all {rules.fixed_hands} hands had been played"
                    if rules.fixed_hands
                    else (f"the score was {score[0]}–{score[1]} in a game to {rules.target}")
                )
                table.report(
                    "play-after-game-over",
                    f"Hand {number} was played after the game was over: {why}.",
                    hand=number,
                )
        played += not line.thrown_in
        known = known and line.points is not None
        score = add(score, line.points or NO_POINTS)
        scorers = add(scorers, line.written_points or line.points or NO_POINTS)
    finished = over or is_over(rules, score, played) or final is not None or ended is not None

    if lines and known:
        if final is not None and final not in (score, scorers):
            message = (
                f"The final score is written as {final[0]}–{final[1]}, but the hands add up to {score[0]}–{score[1]}."
            )
            table.report("wrong-score", message)
        return Ending(score, finished)
    if final is not None and not lines and not ended and not can_end_at(rules, final):
        table.report("unusual-score", f"A game to {rules.target} cannot end {final[0]}–{final[1]}.")
    return Ending(final, finished)


def _check_players(table: Table) -> None:
    names = [name and fold(name) for name in table.players]
    for at, name in enumerate(names):
        if name and name in names[:at]:
            table.report("duplicate-player", f"{table.name(SEATS[at])} is listed twice in one game.", SEATS[at])
            return


def _check_dealers(lines: Sequence[HandLine], table: Table) -> None:
    dealers = "".join([line.dealer or "" for line in lines])
    if dealers in "NESW" * (len(dealers) // 4 + 2):
        return
    due: list[str] = []
    for number, line in enumerate(lines, 1):
        if line.dealer is None:
            continue
        dealt = [line.dealer]
        if due and line.dealer not in due:
            message = f"{table.name(line.dealer)} dealt hand {number}, but it was {table.name(due[0])}'s deal."
            table.report("wrong-dealer", message, line.dealer, hand=number)
            dealt.append(due[0])  # If this dealer was only miswritten, the next one is no second fault.
        due = [left_of(seat) for seat in dealt] + (dealt if line.may_redeal else [])
