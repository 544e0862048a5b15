"""Whole commands on millions of hands, beside OpenSpiel: `python -m benchmarks.speed [HANDS]`.

Given a number of hands, it measures legal hands only, to show how time and memory grow.
"""

import shutil
import sys

from benchmarks.common import DATA, Run, hands_file, openspiel_rate, run
from euchre_records import sample_data


def beside_peer(*arguments: object) -> tuple[Run, float]:
    """A run, and OpenSpiel's rate just before and after it, since a shared machine's speed drifts."""
    before, result = openspiel_rate(), run(*arguments)
    return result, (before + openspiel_rate()) / 2


def middle_of_five(*arguments: object) -> tuple[Run, float]:
    return sorted((beside_peer(*arguments) for _ in range(5)), key=lambda each: each[0].seconds * each[1])[2]


def measure(hands: int, faulty: float) -> dict[str, tuple[Run, float]]:
    jsonl, parquet, library = hands_file(hands, faulty), hands_file(hands, faulty, "parquet"), DATA / "library"
    shutil.rmtree(library, ignore_errors=True)
    return {
        "validate, JSONL": middle_of_five("validate", jsonl),
        "validate, Parquet": middle_of_five("validate", parquet),
        "validate, Parquet, --json": middle_of_five("validate", parquet, "--json"),
        "import, JSONL": beside_peer("import", jsonl, "--library", library),
        "stats": middle_of_five("stats", "--library", library, "--json"),
    }


def main() -> None:
    if len(sys.argv) > 1:
        for name, (result, peer) in measure(hands := int(sys.argv[1]), 0).items():
            print(f"| {name} | {result.seconds:.1f} | {hands / result.seconds / peer:.1f} | {result.megabytes:.0f} |")
        return
    hands = 2_000_000
    clean, faulty = measure(hands, 0), measure(hands, 0.01)
    peers = [peer for _, peer in (*clean.values(), *faulty.values())]
    print(f"{hands:,} hands. OpenSpiel ran at {min(peers):,.0f} to {max(peers):,.0f} hands/s.\n")
    print("| Command | Seconds | × OpenSpiel | Peak MB | Slower with 1% faulty |\n|---|---|---|---|---|")
    for name, (result, peer) in clean.items():
        spoiled, its_peer = faulty[name]
        ratio, slower = hands / result.seconds / peer, spoiled.seconds * its_peer / (result.seconds * peer)
        memory = max(result.megabytes, spoiled.megabytes)
        print(f"| {name} | {result.seconds:.1f} | {ratio:.1f} | {memory:.0f} | {slower:.1f}× |")
    for name, arguments in (
        ("validate, one game", ("validate", sample_data() / "example.json")),
        ("--help", ("--help",)),
    ):
        print(f"{name}: {sorted(run(*arguments).seconds for _ in range(5))[2]:.2f} s (median of 5)")


if __name__ == "__main__":
    main()
