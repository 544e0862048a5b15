"""Reviews. The solver is imported, and on first use compiled, only when one is asked for."""

import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any

from euchre_records._api.checking import replay
from euchre_records.analysis.verdicts import Review
from euchre_records.records.findings import RecordError
from euchre_records.records.models import Game

if TYPE_CHECKING:
    from euchre_records.library.store import Library

SAMPLES = 300


def review(
    game: Game | Mapping[str, Any],
    *,
    hand: int | None = None,
    hindsight: bool = False,
    samples: int = SAMPLES,
    seed: int = 0,
) -> Review:
    """What each decision cost, and what was luck. `hindsight` skips the sampling; `hand` picks one hand."""
    if not 2 <= samples <= 100_000 or seed < 0:
        raise RecordError("a review takes 2 to 100,000 samples, and a seed of 0 or more")
    _announce_compiling()
    from euchre_records.analysis.review import review_game

    return review_game(replay(game), 0 if hindsight else samples, seed, hand)


def _announce_compiling() -> None:
    if "euchre_records.analysis.kernels" not in sys.modules:
        from euchre_records.analysis import compiling

        compiling.load(
            lambda: print("Compiling the solver. This takes some seconds, and happens once.", file=sys.stderr)
        )


def review_library(library: "Library", *, progress: Callable[[int, int], None] | None = None) -> int:
    """Review each game with cards that has no stored review yet, and return how many that was.

    Reviews are stored as they are made, so an interrupted run resumes. `progress` gets (done, to do).
    """
    from euchre_records.analysis.stored import unreviewed, with_store
    from euchre_records.library.ledger import Ledger

    ledger = Ledger(library.path)
    wanted, done = unreviewed(ledger), 0
    with closing(with_store(ledger, ledger.records(wanted), review)) as reviews:
        for done, _ in enumerate(reviews, 1):
            if progress:
                progress(done, int(wanted.sum()))
    return done
