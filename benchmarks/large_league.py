"""Statistics for 1,000 players and a million games: `python -m benchmarks.large_league`."""

import shutil
from random import Random

from benchmarks.common import DATA, run


def main() -> None:
    DATA.mkdir(exist_ok=True)
    path, library, rng = DATA / "large-league.jsonl", DATA / "large-league", Random(0)
    with path.open("w") as file:
        for _ in range(1_000_000):
            players = ",".join(f'"Player {number}"' for number in rng.sample(range(1000), 4))
            file.write(f'{{"players":[{players}],"final_score":[10,{rng.randrange(10)}]}}\n')
    shutil.rmtree(library, ignore_errors=True)
    for command in (
        ("import", path),
        ("stats", "--by", "player"),
        ("stats", "--by", "partnership"),
        ("stats", "--standings", "wins"),
    ):
        result = run(*command, "--library", library, "--json")
        print(
            f"| {command[0]} {' '.join(map(str, command[1:])) if len(command) > 2 else ''} | "
            f"{result.seconds:.1f} | {result.megabytes:.0f} |"
        )


if __name__ == "__main__":
    main()
