"""Statistics for large leagues: `python -m benchmarks.large_league`.

It gives how the time of `stats` grows with a league, and then the times for 1,000 players and a million games.
With `--growth` it stops after the first.
"""

import shutil
import sys
from pathlib import Path
from random import Random

from benchmarks.common import DATA, run

_QUESTIONS = (("--by", "player"), ("--by", "partnership"), ("--standings", "wins"))
_SYLLABLES = [first + vowel for first in "bdfghjklmnprstvw" for vowel in ("a", "e", "i", "o", "an", "el")]


def _names(count: int, rng: Random) -> list[str]:
    """Of letters, since names that differ in a number are never compared as spellings."""
    return [" ".join("".join(rng.sample(_SYLLABLES, 3)).title() for _ in range(2)) for _ in range(count)]


def _league(players: int, games: int) -> tuple[Path, Path]:
    """A file of games, and an empty place for their library."""
    DATA.mkdir(exist_ok=True)
    path, library, rng = DATA / "large-league.jsonl", DATA / "large-league", Random(0)
    names = _names(players, rng)
    with path.open("w") as file:
        for _ in range(games):
            four = ",".join(f'"{name}"' for name in rng.sample(names, 4))
            file.write(f'{{"players":[{four}],"final_score":[10,{rng.randrange(10)}]}}\n')
    shutil.rmtree(library, ignore_errors=True)
    return path, library


def growth() -> None:
    print("| Players | Games | " + " | ".join(map(" ".join, _QUESTIONS)) + " |")
    smallest: list[float] = []
    for players in (600, 1900, 6000):
        path, library = _league(players, 10 * players)
        run("import", path, "--library", library, "--json")
        times = [
            min(run("stats", *question, "--library", library, "--json").seconds for _ in range(3))
            for question in _QUESTIONS
        ]
        smallest = smallest or times
        ratios = " | ".join(f"{time / first:.1f}×" for time, first in zip(times, smallest, strict=True))
        print(f"| {players:,} | {10 * players:,} | {ratios} |", flush=True)


def million_games() -> None:
    path, library = _league(1000, 1_000_000)
    commands = {"import": ("import", path)} | {f"stats {' '.join(each)}": ("stats", *each) for each in _QUESTIONS}
    for name, command in commands.items():
        result = run(*command, "--library", library, "--json")
        print(f"| {name} | {result.seconds:.1f} | {result.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    growth()
    if "--growth" not in sys.argv:
        million_games()
