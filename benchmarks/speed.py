"""Whole commands on millions of hands, beside OpenSpiel: `python -m benchmarks.speed [HANDS]`."""

import shutil
import sys

from benchmarks.common import DATA, Run, hands_file, openspiel_rate, run
from euchre_records import sample_data


def measure(hands: int, faulty: float) -> dict[str, Run]:
    jsonl, parquet, library = hands_file(hands, faulty), hands_file(hands, faulty, "parquet"), DATA / "library"
    shutil.rmtree(library, ignore_errors=True)
    return {
        "validate, JSONL": run("validate", jsonl),
        "validate, Parquet": run("validate", parquet),
        "validate, Parquet, --json": run("validate", parquet, "--json"),
        "import, JSONL": run("import", jsonl, "--library", library),
        "stats": run("stats", "--library", library, "--json"),
    }


def main() -> None:
    hands = int(sys.argv[1]) if len(sys.argv) > 1 else 2_000_000
    peer = openspiel_rate()
    clean, faulty = measure(hands, 0), measure(hands, 0.01)
    peer = max(peer, openspiel_rate())
    print(f"OpenSpiel: {peer:,.0f} hands/s. On {hands:,} hands:\n")
    print("| Command | Seconds | × OpenSpiel | Peak MB | Slower with 1% faulty |\n|---|---|---|---|---|")
    for name, result in clean.items():
        memory = max(result.megabytes, faulty[name].megabytes)
        print(
            f"| {name} | {result.seconds:.1f} | {hands / result.seconds / peer:.1f} | {memory:.0f} | {faulty[name].seconds / result.seconds:.1f}× |"
        )
    for name, arguments in (
        ("validate, one game", ("validate", sample_data() / "example.json")),
        ("--help", ("--help",)),
    ):
        print(f"{name}: {sorted(run(*arguments).seconds for _ in range(5))[2]:.2f} s (median of 5)")


if __name__ == "__main__":
    main()
