"""Which of the games in one list are which in another, when rows may have been added, moved or corrected."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from typing import NamedTuple

from euchre_records.library.outlines import Outline

Pair = tuple[Outline, Outline]
# Of the games that share a clue, only so many are tried, which keeps a long list from taking quadratic time.
_MOST_TRIED = 200


class Test(NamedTuple):
    """Two games pass if they have the same clue, other than None, and `fits` accepts them."""

    clue: Callable[[Outline], Hashable]
    fits: Callable[[Outline, Outline], bool] = lambda one, other: True


def _may_be_one(one: Outline, other: Outline) -> bool:
    if one.is_placed_apart(other) or (one.has_own_id and other.has_own_id):
        return False
    return not (one.tricks and other.tricks)  # Then the cards decide.


def _same_winner(one: Outline, other: Outline) -> bool:
    return _may_be_one(one, other) and one.has_score != other.has_score and one.result[0] is not None


def same_cards(one: Outline, other: Outline) -> bool:
    """Most tricks were played alike. A hand may be dealt to another table too, but not a whole game."""
    alike = len(one.cards & other.cards)
    if alike * 2 <= min(len(one.cards), len(other.cards)):
        return False
    strangers = max(len(one.people - other.people), len(other.people - one.people))
    if one.is_placed_apart(other):
        return alike > 10 and not strangers
    return strangers <= (alike > 5)


def _one_name_differs(one: Outline, other: Outline) -> bool:
    same_score = (one.score_ns, one.score_ew, one.tally_points) == (other.score_ns, other.score_ew, other.tally_points)
    return same_score and _may_be_one(one, other) and len(one.people - other.people) <= 1


SAME_ID = (Test(lambda game: None if game.never_merge else game.key),)
SAME_RESULT = (
    Test(lambda game: (game.sides, game.result, game.date, game.labels, game.event, game.plays)),
    Test(lambda game: (game.sides, game.result, game.date), _may_be_one),
    Test(lambda game: (game.sides, game.result), _may_be_one),
    Test(lambda game: game.date and (game.sides, game.result[0], game.date), _same_winner),
    Test(lambda game: (game.people, game.date) if game.cards else None, same_cards),
    Test(lambda game: bool(game.cards) or None, same_cards),
)
SAME_MEETING = (
    Test(lambda game: game.date and (game.sides, game.date, game.labels), _may_be_one),
    Test(lambda game: game.date and (game.sides, game.date), _may_be_one),
)
# These pair games by chance too, so they are for two versions of what is plainly one sheet.
MOVED = (Test(lambda game: None if game.tricks or game.has_own_id else (game.sides, game.result)),)
RETYPED = (
    Test(lambda game: (game.sides, game.date, game.labels), _may_be_one),
    Test(lambda game: (game.people, game.date, game.labels, game.score_ns, game.score_ew), _may_be_one),
    Test(lambda game: (game.date, game.labels, game.score_ns, game.score_ew, game.tally_points), _one_name_differs),
    Test(lambda game: game.id if game.has_own_id else None, lambda one, other: len(one.people - other.people) <= 1),
)


def respelled(old: Sequence[Outline], new: Sequence[Outline]) -> Test:
    """A game but for one player, who goes by a name that the other list never has."""
    old_names, new_names = (frozenset[str]().union(*(game.people for game in games)) for games in (old, new))

    def fits(one: Outline, other: Outline) -> bool:
        is_renamed = one.people - other.people == one.people - new_names and not (other.people - one.people) & old_names
        return is_renamed and len(one.people & other.people) == 3 and _one_name_differs(one, other)

    return Test(lambda game: game.night and (game.night, game.labels, game.score_ns, game.score_ew), fits)


class Pairing:
    """Pairs off two lists, the surest tests first. `old` and `new` are the games that are left."""

    def __init__(self, old: Sequence[Outline], new: Sequence[Outline]) -> None:
        self.old, self.new, self.pairs = list(old), list(new), list[Pair]()

    def by(self, tests: Sequence[Test]) -> list[Pair]:
        """The pairs that these tests add. Each game is in one pair at most, so a rematch needs a rematch."""
        found = [pair for test in tests if self.old and self.new for pair in self._by_one(test)]
        self.pairs += found
        return found

    def _by_one(self, test: Test) -> list[Pair]:
        waiting: dict[Hashable, deque[Outline]] = {}
        for game in self.old:
            if (clue := test.clue(game)) is not None:
                waiting.setdefault(clue, deque()).append(game)
        found = []
        for game in self.new:
            alike = waiting.get(test.clue(game), deque())
            if match := next((each for each in islice(alike, _MOST_TRIED) if test.fits(each, game)), None):
                alike.remove(match)
                found.append((match, game))
        taken = {game for pair in found for game in pair}
        self.old, self.new = ([game for game in games if game not in taken] for games in (self.old, self.new))
        return found


def between_versions(old: Sequence[Outline], new: Sequence[Outline], unchanged: int) -> Pairing:
    """Pair the games of a source's old and new versions, beside a number that are known to be `unchanged`.

    Next week's sheet under last week's name has the same pairs meeting again. So games are taken to be corrected
    only while at least half of the old results are still there, or if they are few and their days are known.
    """
    pairing, games = Pairing(old, new), unchanged + len(old)
    unchanged += len(pairing.by(SAME_ID + SAME_RESULT))
    unchanged += len(Pairing(pairing.old, pairing.new).by(MOVED))
    if unchanged * 2 >= games:
        pairing.by(SAME_MEETING + MOVED + RETYPED)
    elif len(pairing.old) <= 3:
        pairing.by(SAME_MEETING)
    return pairing
