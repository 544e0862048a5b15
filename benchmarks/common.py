"""Data to measure on, the peer to measure against, and a stopwatch for whole processes."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from euchre_records.simulate.club_nights import Faults, season

DATA = Path(__file__).parent / "data"
COMMAND = (sys.executable, "-m", "euchre_records")
_RULES = (None, "british", "australian", "new_zealand", "ontario", {"all_pass": "dealer_names", "canadian_loner": True})
_POOL_GAMES = 6000


class Run(NamedTuple):
    seconds: float
    megabytes: float


def run(*arguments: object) -> Run:
    """Time a command. One whole process, start-up included."""
    started = time.perf_counter()
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"{arguments} failed")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024)


@cache
def _openspiel_hands() -> tuple[Any, list[list[int]]]:
    import pyspiel

    game, rng, histories = pyspiel.load_game("euchre"), Random(0), []
    for _ in range(10_000):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        histories.append(state.history())
    return game, histories * 15  # A few seconds' work, since a shared machine's speed varies within one.


def openspiel_rate() -> float:
    """Hands a second that OpenSpiel replays with its legality checks, from actions already in memory."""
    game, histories = _openspiel_hands()
    started = time.perf_counter()
    for actions in histories:
        state = game.new_initial_state()
        for action in actions:
            state.apply_action_with_legality_check(action)
        state.returns()
    return len(histories) / (time.perf_counter() - started)


def _pool() -> list[dict[str, Any]]:
    """Games between bots under six sets of rules, half with the dealt hands and half with the plays alone."""
    path = DATA / "pool.json"
    if not path.exists():
        seasons = [
            season(12, seed, rules, Faults(), deals) for seed, rules in enumerate(_RULES) for deals in (True, False)
        ]
        games = [game for games in islice(zip(*seasons, strict=True), _POOL_GAMES // len(seasons)) for game in games]
        path.write_text(json.dumps(games))
    return list(json.loads(path.read_text()))


def _spoiled(hand: dict[str, Any], rng: Random) -> dict[str, Any]:
    """A hand with a fault: a renege, a card that was not held, a card played twice or a scoring slip."""
    import euchre_records as er

    while True:
        tricks = [trick.split() for trick in hand.get("tricks", [])]
        if not tricks or rng.random() < 0.2:
            return hand | {"points": [3, 0]}
        (one, other), at = rng.sample(tricks, 2), rng.randrange(3)
        one[at], other[at] = other[at], other[at] if rng.random() < 0.2 else one[at]
        spoiled = hand | {"tricks": [" ".join(trick) for trick in tricks]}
        if er.replay({"players": [None] * 4, "rules": "ontario", "hands": [spoiled]}).findings:
            return spoiled


def _games(faulty: float) -> Iterator[tuple[str, int]]:
    """The pool again and again, under new ids and among 100 players."""
    rng, lines = Random(1), []
    for game in _pool():
        hands = [_spoiled(hand, rng) if rng.random() < faulty else hand for hand in game["hands"]]
        rest = {key: value for key, value in game.items() if key not in ("id", "players") and value} | {"hands": hands}
        lines.append((json.dumps(rest, separators=(",", ":"))[1:], len(hands)))
    for number in count():
        text, hands_in_game = lines[number % len(lines)]
        players = json.dumps([f"Bot {n}" for n in rng.sample(range(100), 4)])
        yield f'{{"id":"game-{number}","players":{players},{text}\n', hands_in_game


def hands_file(hands: int, faulty: float = 0, ending: str = "jsonl") -> Path:
    DATA.mkdir(exist_ok=True)
    path = DATA / f"{hands}-{faulty}.{ending}"
    if path.exists():
        return path
    if ending != "jsonl":
        run("convert", hands_file(hands, faulty), "-o", path)
        return path
    with path.with_suffix(".partial").open("w") as file:
        written = 0
        for line, hands_in_game in _games(faulty):
            file.write(line)
            if (written := written + hands_in_game) >= hands:
                break
    return path.with_suffix(".partial").rename(path)
