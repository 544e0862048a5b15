"""Games that a file holds twice: rows that were pasted again, and tables that copy other tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from euchre_records.formats.sheets.attempts import Json
from euchre_records.formats.sheets.choosing import outline
from euchre_records.records.names import fold

_SHORTEST_GAME = timedelta(minutes=5)
_BLOCK = 3  # Two rows may be a rematch. Three of them, in order, are not.


def _key(game: Json) -> tuple[object, ...]:
    score, tally = game.get("final_score"), game.get("tally")
    occasion = _night(game), game.get("week"), game.get("round"), game.get("table"), game.get("event")
    hands = "hands" in game and repr([hand | {"source": None} for hand in game["hands"]])
    return *game["players"], score and tuple(score), game.get("won_by"), tally and repr(tally), hands, *occasion


def pasted_again(games: list[Json]) -> Iterator[tuple[int, int, int]]:
    """Each run of games that repeats an earlier run: its first line, the earlier one's, and how many there are."""
    keys = [_key(game) for game in games]
    first: dict[tuple[object, ...], int] = {}
    at = 0
    while at < len(keys):
        earlier, length = first.setdefault(keys[at], at), 0
        while earlier + length < at and at + length < len(keys) and keys[earlier + length] == keys[at + length]:
            length += 1
        game = games[at]
        # Nobody plays twice in a few minutes, or twice at one table in one round of a night.
        is_one_moment = bool(length) and _is_sent_again(game, games[earlier])
        is_one_place = (
            "round" in game and bool(game.keys() & {"played_at", "week"}) and bool(game.keys() & {"table", "tally"})
        )
        different = len(set(keys[at : at + length]))
        is_block = different >= _BLOCK or (different > 1 and 2 * length == len(keys))
        if length and (is_one_moment or is_one_place or is_block) and game["source"] != games[earlier]["source"]:
            yield game["source"]["line"], games[earlier]["source"]["line"], length
        at += max(length, 1)


def _is_sent_again(game: Json, earlier: Json) -> bool:
    """A form stamps each result to the second."""
    stamps = [each.get("played_at", "") for each in (game, earlier)]
    if any(stamp.count(":") < 2 for stamp in stamps):
        return False
    sent, first = (datetime.fromisoformat(stamp[:19]) for stamp in stamps)
    return "round" in game or abs(sent - first) < _SHORTEST_GAME


class Seen:
    """The games of the tables that have been taken so far."""

    def __init__(self) -> None:
        self._nights: defaultdict[tuple[object, ...], list[object]] = defaultdict(list)
        self._points: Counter[str] = Counter()
        self._played: set[str] = set()

    def add(self, games: list[Json]) -> None:
        for game in games:
            self._nights[outline(game)].append(_night(game))
            self._points.update(points_in([game]))
            self._played |= {fold(name) for name in game["players"] if name and "tally" not in game}

    def new(self, games: list[Json]) -> list[Json]:
        """Those that no earlier table has, on the same night or on none."""
        left = {key: list(self._nights.get(key, ())) for key in map(outline, games)}
        fresh = []
        for game in games:
            night, nights = _night(game), left[outline(game)]
            same = [each for each in nights if each == night or None in (each, night) or type(each) is not type(night)]
            if same:
                nights.remove(same[0])
            else:
                fresh.append(game)
        return fresh

    def is_summed_up_by(self, tally: list[Json]) -> bool:
        """Whether a tally is the standings that were worked out from the other tables."""
        points = points_in(tally)
        nights = {night for each in self._nights.values() for night in each}
        own = {_night(game) for game in tally}
        is_other_night = None not in own and {*map(type, own)} == {*map(type, nights)} and own.isdisjoint(nights)
        agree = sum(self._points.get(name) == total for name, total in points.items())
        known = sum(name in self._points for name in points)
        only_totals = all(game["tally"]["covers"] == "total" for game in tally if "tally" in game)
        of_games = sum(name in self._played for name in points) * 2 > len(points) and not is_other_night
        return agree * 2 > len(points) > 1 or of_games or (only_totals and known * 2 > len(points) and nights != {None})


def _night(game: Json) -> object:
    return game["played_at"][:10] if game.get("played_at") else (game["week"].casefold(),) if game.get("week") else None


def points_in(games: list[Json]) -> Counter[str]:
    points: Counter[str] = Counter()
    for game in games:
        score = game.get("final_score") or (game.get("tally", {}).get("points") or 0, 0)
        points.update({fold(name): score[seat % 2] for seat, name in enumerate(game["players"]) if name})
    return points
