"""Many small sources, a long sheet and a large `.json` list: `python -m benchmarks.other_inputs`."""

import shutil
from pathlib import Path
from random import Random

from benchmarks.common import DATA, hands_file, openspiel_rate, run

_SOURCES, _ROWS, _HANDS = 520, 50_000, 500_000
_NAMES = [
    first + last for first in ("Ash", "Elm", "Fir", "Oak", "Yew") for last in ("by", "ford", "ley", "ton", "wood")
]


def sheet(path: Path, rows: int, first_row: int, rng: Random) -> Path:
    """Twenty games a night."""
    lines = ["Date,Team 1,Team 2,Score"]
    for night in (row // 20 for row in range(first_row, first_row + rows)):
        a, b, c, d = rng.sample(_NAMES, 4)
        day = f"{2000 + night // 120}-{night // 10 % 12 + 1:02}-{night % 10 + 13}"
        lines.append(f"{day},{a} & {b},{c} & {d},{'-'.join(rng.sample(['10', str(rng.randrange(10))], 2))}")
    path.write_text("\n".join(lines))
    return path


def small_sources(rng: Random) -> float:
    """Seconds for each source, beyond those for the first."""
    folder, library, seconds = DATA / "sources", DATA / "sources-library", []
    folder.mkdir(parents=True, exist_ok=True)
    paths = [sheet(folder / f"night-{night}.csv", 12, 20 * night, rng) for night in range(_SOURCES)]
    for given in (paths[0], folder):
        shutil.rmtree(library, ignore_errors=True)
        seconds.append(run("import", given, "--library", library, "--json").seconds)
    return (seconds[1] - seconds[0]) / (_SOURCES - 1)


def main() -> None:
    rng, peer = Random(0), openspiel_rate()
    each = small_sources(rng)
    print(f"{_SOURCES} sheets of 12 games: {each * 1000:.1f} ms each, or {each * peer:.0f} of OpenSpiel's hands.")
    seconds = run("validate", sheet(DATA / "long.csv", _ROWS, 0, rng)).seconds
    print(f"A sheet of {_ROWS:,} rows: {seconds:.1f} s, or {_ROWS / seconds / peer:.2f}× OpenSpiel.")
    lines, listed = hands_file(_HANDS), DATA / "list.json"
    listed.write_text("[" + ",\n".join(lines.read_text().splitlines()) + "]")
    for path in (lines, listed):
        seconds = run("validate", path).seconds
        print(f"{_HANDS:,} hands in {path.suffix}: {seconds:.1f} s, or {_HANDS / seconds / peer:.1f}× OpenSpiel.")


if __name__ == "__main__":
    main()
