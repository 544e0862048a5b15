"""Finds the sources that hold the same games as a new one, whatever the files are called."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from math import comb, log

import numpy as np
import polars as pl

from euchre_records.library import matching
from euchre_records.library.cache import MADE_ID
from euchre_records.library.ledger import Ledger
from euchre_records.library.manifest import Part
from euchre_records.library.matching import Pair, Pairing
from euchre_records.library.outlines import Outline, outlines
from euchre_records.library.shelf import Shelf
from euchre_records.records.arrays import Array

# A source with more games than this is a program's, and is not searched for games with a card corrected.
MOST_CARD_GAMES = 1000
# About how many ways a game between two given sides can end, allowing for the common scores.
_RESULTS = 10


@dataclass
class Overlap:
    """Each of `pairs` is one game, as `other` has it and as `new` has it. `only_other` are the rest of `other`."""

    new: Part
    other: Part
    pairs: list[Pair]
    only_other: list[Outline]
    new_games: list[Outline]

    @property
    def is_return(self) -> bool:
        """Whether `new` is `other` over again, so that it can take its place."""
        if any((old.tricks, old.hands) > (new.tricks, new.hands) for old, new in self.pairs):
            return False
        if self.other.typed:
            return not self.only_other and not any(only_loses_its_event(*pair) for pair in self.pairs)
        # A sheet that starts later carries on from the other, and has not dropped its first games.
        start = min((game.date for game in self.new_games if game.date), default=None)
        carries_on = start and sum(game.date < start for game in self.only_other if game.date) > 1
        return len(self.pairs) >= len(self.only_other) and not carries_on


def only_loses_its_event(old: Outline, new: Outline) -> bool:
    return bool(old.event and not new.event) and old.result == new.result


def find(ledger: Ledger, fresh: Collection[str], sharing: Collection[tuple[str, str]]) -> list[Overlap]:
    """Every overlap of one of the parts named `fresh`, which come last in the ledger, with a part before it.

    The pairs of parts in `sharing` had games in common until now, so they still do if a score has been corrected.
    """
    is_fresh = np.array([part.name in fresh for part in ledger.parts], bool)
    corrected = {game.row: game for game in outlines(ledger.shelf, ledger.corrected, ledger.aliases)}
    likely = [*_as_imported(ledger, _worth_comparing(ledger, is_fresh)), *corrected.values()]
    place = {part.name: at for at, part in enumerate(ledger.parts)}
    known = {(max(both), min(both)) for pair in sharing if -1 not in (both := [place.get(name, -1) for name in pair])}
    suspects = sorted({*_suspects(_by_part(ledger, likely), is_fresh, ledger.parts), *known})
    involved = sorted({at for pair in suspects for at in pair})
    if not involved:
        return []
    games = _by_part(ledger, _as_imported(ledger, np.concatenate([ledger.shelf.rows_of(at) for at in involved])))
    found = []
    for new, other in suspects:
        pairing = Pairing(_nearest(games[other], corrected, games[new]), games[new])
        copies = pairing.by(matching.SAME_ID)  # These count once in any case.
        alike = pairing.by((*matching.SAME_RESULT, matching.respelled(games[other], games[new])))
        is_known = (new, other) in known
        if is_known or (alike and _is_no_chance(alike, len(copies), games[other], games[new], len(suspects))):
            pairing.by(matching.SAME_MEETING)
            if not pairing.pairs:
                continue
            if len(pairing.pairs) >= len(pairing.old) and not ledger.parts[other].typed:
                pairing.by(matching.RETYPED)
            found.append(Overlap(ledger.parts[new], ledger.parts[other], pairing.pairs, pairing.old, games[new]))
    return found


def _worth_comparing(ledger: Ledger, is_fresh: Array) -> Array:
    """The rows with a player who is in another part too, and in a fresh one. For most imports there are none."""
    if len(ledger.parts) < 2 or not is_fresh.any():
        return np.zeros(0, np.int64)
    part = ledger.shelf.part_of(np.arange(len(ledger.shelf)))
    known = pl.concat(
        chunk.select(made=pl.col("never_merge") | pl.col("id").str.contains(MADE_ID), cards=pl.col("tricks") > 0)
        for chunk in ledger.imported.chunks("games", ["id", "never_merge", "tricks"])
    )
    small = np.diff(ledger.starts)[part] <= MOST_CARD_GAMES
    # Two games with ids of their own are told apart by those.
    nameless = known["made"].to_numpy() & (small | ~known["cards"].to_numpy())
    in_fresh = is_fresh[part]

    def has_a_player_of(games: Array) -> Array:
        plays = np.zeros(len(ledger.players) + 1, bool)
        plays[ledger.seated[:, games]] = True
        plays[-1] = False
        return np.asarray(plays[ledger.seated].any(axis=0))

    rows = has_a_player_of(nameless) & has_a_player_of(in_fresh)
    if is_fresh.sum() == 1:
        rows &= has_a_player_of(~in_fresh)
    days = ledger.games["date"]
    if not (fresh_days := days.filter(in_fresh & rows)).has_nulls():
        rows &= days.is_in(fresh_days.implode()).fill_null(True).to_numpy() | known["cards"].to_numpy()
    return np.union1d(np.flatnonzero(rows), ledger.corrected)


def _as_imported(ledger: Ledger, rows: Array) -> list[Outline]:
    return with_cards(ledger.imported, outlines(ledger.imported, rows, ledger.aliases))


def _nearest(games: list[Outline], corrected: dict[int, Outline], new: list[Outline]) -> list[Outline]:
    """Each game as it was imported, or as it was corrected if that is how `new` has it."""
    results = {(game.sides, game.result, game.date) for game in new}
    taken = {row: game for row, game in corrected.items() if (game.sides, game.result, game.date) in results}
    return [game if game.tricks else taken.get(game.row, game) for game in games]


def _by_part(ledger: Ledger, games: list[Outline]) -> dict[int, list[Outline]]:
    by_part = defaultdict(list)
    for game, at in zip(games, ledger.shelf.part_of([game.row for game in games]).tolist(), strict=True):
        by_part[at].append(game)
    return by_part


def with_cards(shelf: Shelf, games: list[Outline]) -> list[Outline]:
    sizes = np.diff(shelf.starts)[shelf.part_of([game.row for game in games])]
    wanted = [
        game
        for game, size in zip(games, sizes, strict=True)
        if game.tricks and game.people and size <= MOST_CARD_GAMES and not game.has_own_id
    ]
    if wanted:
        written = shelf.details(np.array([game.row for game in wanted]), "cards")["cards"]
        for game, cards in zip(wanted, written, strict=True):
            game.cards = frozenset(filter(None, (cards or "").split("/")))
    return games


def _suspects(games: dict[int, list[Outline]], is_fresh: Array, parts: list[Part]) -> Iterator[tuple[int, int]]:
    """Each fresh part with each earlier one that has enough clues in common to be worth pairing off."""
    holders: dict[Hashable, set[int]] = defaultdict(set)
    for at in sorted(games):
        if is_fresh[at]:
            sure, loose = Counter[int](), Counter[int]()
            for game in games[at]:
                sure.update({other for clue in _sure_clues(game, True) for other in holders.get(clue, ())})
                loose.update(holders.get((game.sides, game.result, "undated" if game.date else "any"), ()))
            many = {other for other, count in loose.items() if count * 2 >= min(parts[at].games, parts[other].games)}
            yield from ((at, other) for other in sorted(sure.keys() | many))
        for game in games[at]:
            days = ("any",) if game.date else ("any", "undated")
            for clue in (*_sure_clues(game, False), *((game.sides, game.result, day) for day in days)):
                holders[clue].add(at)


def _sure_clues(game: Outline, seeking: bool) -> Iterator[Hashable]:
    yield from ((trick, name) for trick in game.cards for name in sorted(game.people)[:2])
    if game.night and game.has_score and len(game.people) == 4:  # One side is as it was, if a name is respelled.
        yield from ((side, game.night, game.labels, game.score_ns, game.score_ew) for side in game.sides)
    if game.date:
        yield game.sides, game.result, game.date
        yield game.sides, game.result[0], game.date, game.has_score != seeking


def _is_no_chance(alike: list[Pair], copies: int, old: list[Outline], new: list[Outline], rivals: int) -> bool:
    """Whether more results are alike than would be in two sheets of different games between the same people."""
    if any(one.cards and other.cards for one, other in alike):
        return True
    by_day = Counter(one.night for one, other in alike if one.date and other.date)
    # Every season has a week 1, so it takes more to show that two of them are one.
    by_week = Counter(one.night for one, other in alike if one.has_score and one.night and one.night == other.night)
    by_night = {night: count for night, count in by_week.items() if count > 1} | by_day
    old_nights, new_nights = (Counter(game.night for game in games) for games in (old, new))
    if any(count * 2 >= min(old_nights[night], new_nights[night]) for night, count in by_night.items()):
        return True
    fewer, more = sorted((old, new), key=len)
    found = len(alike) + copies
    if found * 2 < len(fewer):
        return False
    if found >= max(6, 0.9 * len(fewer)) and len(more) <= 4 * len(fewer):
        return True
    # The more often two sides meet, the less it says that one of their scores is the same.
    meetings = Counter(game.sides for game in more)
    chance = sum(log(min(meetings[one.sides] / _RESULTS, 1) or 1) for one, _ in alike)
    return chance + log(comb(len(fewer), min(found, len(fewer))) * rivals) < log(0.11)
