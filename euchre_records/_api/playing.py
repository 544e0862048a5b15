"""Bots, matches between them, and simulated seasons."""

import os
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from euchre_records.engine.errors import RecordError
from euchre_records.engine.rules import Rules
from euchre_records.engine.view import View
from euchre_records.records.findings import quoted
from euchre_records.simulate import bot_files
from euchre_records.simulate.bot import Bot
from euchre_records.simulate.club_nights import Faults, season
from euchre_records.simulate.duplicate import Entrant, Match, Played, Player, play_deal, summed_up

BOTS = ("random", "simple", "open-hand", "expert")
_DEALS_A_TASK = 50

WrittenRules = str | Mapping[str, Any] | Rules | None


def bot(name: str, *, seed: int = 0) -> Player:
    """A built-in player: `random`, `simple`, `open-hand` or `expert`. Only `random` uses the seed.

    >>> from euchre_records import HandState
    >>> bot("simple")(HandState.shuffled(Rules(), dealer="W", rng=Random(1)).view())
    'pass'
    """
    choose = _built_in(name, seed)

    def play(view: View) -> str:
        if not isinstance(view, View):
            raise RecordError("a bot is given a View, such as HandState.view()")
        if not view.legal_actions():
            raise RecordError(f"{view.seat} has no choice to make in this view")
        if name != "random" and "??" in (view.upcard, *view.hand, *(card for _, card in _plays(view))):
            raise RecordError("a bot needs to know its own cards, the upcard and the cards played")
        return choose(view)

    play.__name__ = name
    return play


def _plays(view: View) -> Iterator[tuple[str | None, str]]:
    return (play for trick in (*view.tricks, view.trick) for play in trick)


def _built_in(name: str, seed: int) -> Player:
    if name == "random":
        rng = Random(seed)
        return lambda view: rng.choice(view.legal_actions())
    if name == "simple":
        return Bot(name).choose
    if name == "open-hand":
        from euchre_records.analysis.open_hand import OpenHand

        return OpenHand().choose
    if name == "expert":
        from euchre_records.analysis.learned.expert import shipped_expert

        return shipped_expert().choose
    raise RecordError(f"there is no bot {quoted(name)}; the bots are {', '.join(BOTS)}, or file.py:function in a match")


def match(
    first: str | Player,
    second: str | Player,
    *,
    deals: int = 1000,
    rules: WrittenRules = None,
    seed: int = 0,
    output: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], None] | None = None,
) -> Match:
    """Play each deal twice, for points, with the bots changing sides. `output` keeps the hands, as `write` would.

    A bot is a built-in one's name, `file.py:function`, or a function from a `View` to an action. One that raises or
    plays illegally ends the match with a RecordError whose `fault` has the position. `progress` gets each number of
    deals done. An `executor` shares the deals out; a function must then be one that it can send to its workers.
    """
    if deals < 2:
        raise RecordError("a match takes at least 2 deals")
    if output is not None and {".csv", ".egn"} & {suffix.lower() for suffix in Path(output).suffixes[-2:]}:
        raise RecordError(f"{output} cannot hold a match's hands; write .jsonl, .json, .parquet or .txt")
    bots, names = (first, second), _names(first, second)
    for each in bots:
        _player(each, bots, 0)  # to refuse a wrong name before any work is shared out
    play = partial(_play_deals, bots, names, Rules.of(rules), seed, output is not None)
    tasks = [range(start, min(start + _DEALS_A_TASK, deals + 1)) for start in range(1, deals + 1, _DEALS_A_TASK)]
    points: list[tuple[int, int]] = []

    def games() -> Iterator[dict[str, Any]]:
        try:
            for played in executor.map(play, tasks) if executor else map(play, tasks):
                points.extend(deal.points for deal in played)
                yield from (game for deal in played for game in deal.games)
                if progress:
                    progress(len(played))
        except BrokenExecutor:
            raise RecordError(f"a worker died after deal {len(points)}; a bot may have ended its process") from None

    if output is None:
        list(games())
    else:
        from euchre_records._api.writing import write

        write(games(), output)
    return summed_up(names, points)


def _names(first: str | Player, second: str | Player) -> tuple[str, str]:
    one, other = (each if isinstance(each, str) else getattr(each, "__name__", "bot") for each in (first, second))
    return (one, other) if one != other else (f"{one} 1", f"{other} 2")


def _play_deals(
    bots: tuple[str | Player, ...], names: tuple[str, str], rules: Rules, seed: int, keep: bool, numbers: range
) -> list[Played]:
    seeds = Random(f"bots {seed} {numbers.start}")
    entrants = [
        Entrant(name, _player(each, bots, seeds.getrandbits(32))) for name, each in zip(names, bots, strict=True)
    ]
    return [play_deal(entrants, rules, seed, number, keep) for number in numbers]


def _player(given: str | Player, bots: tuple[str | Player, ...], seed: int) -> Player:
    if not isinstance(given, str):
        return given
    in_files = [each for each in bots if isinstance(each, str) and ":" in each]
    return bot_files.load(given, in_files) if given in in_files else _built_in(given, seed)


def simulated_games(
    games: int = 120,
    *,
    players: int = 12,
    seed: int = 0,
    rules: str | Mapping[str, Any] | None = None,
    reneges: float = 0,
    slips: float = 0,
    plays_only: bool = False,
) -> Iterator[dict[str, Any]]:
    """Weekly club nights between simple bots of differing care and nerve, as records.

    `reneges` and `slips` are the chances in each hand of a renege and of a scoring slip.
    """
    Rules.of(rules)
    if not 4 <= players <= 100_000 or not (0 <= reneges <= 1 and 0 <= slips <= 1):
        raise RecordError("it takes 4 to 100,000 players, and chances between 0 and 1")
    return islice(season(players, seed, rules, Faults(reneges, slips), not plays_only), games)
