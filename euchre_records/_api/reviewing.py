"""Reviews. The solver is imported, and on first use compiled, only when one has to be made."""

import sys
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from euchre_records._api.checking import replay
from euchre_records.analysis.verdicts import Review
from euchre_records.records import identity
from euchre_records.records.batch import Batch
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
    library: "Library | None" = None,
) -> Review:
    """What each decision cost, and what was luck. `hindsight` skips the sampling; `hand` picks one hand.

    With a `library`, a review with the default settings is taken from its store, or made and stored there.
    """
    if not 2 <= samples <= 100_000 or seed < 0:
        raise RecordError("a review takes 2 to 100,000 samples, and a seed of 0 or more")
    replayed = replay(game)
    if library and (hindsight, samples, seed) == (False, SAMPLES, 0):
        content = int(identity.contents(Batch.of([replayed.game]))[0][0])
        ((_, reviewed),) = stored_reviews(library.path, [(content, replayed.game)], hand, only=content)
        return reviewed

    from euchre_records.analysis import compiling

    compiling.load(lambda: print("Compiling the solver, which happens only once.", file=sys.stderr))
    from euchre_records.analysis.review import review_game

    return review_game(replayed, 0 if hindsight else samples, seed, hand)


def stored_reviews(
    folder: Path, games: Iterable[tuple[int, Game]], hand: int | None = None, only: int | None = None
) -> Generator[tuple[Game, Review]]:
    from euchre_records.analysis.stored import with_store

    with closing(with_store(folder, games, review, only)) as reviews:
        for game, whole in reviews:
            yield game, replace(whole, hands=[each for each in whole.hands if hand in (None, each.hand)])


def review_library(library: "Library", *, progress: Callable[[int, int], None] | None = None) -> int:
    """Review each game with cards that has no stored review yet, and return how many that was.

    Reviews are stored as they are made, so an interrupted run resumes. `progress` gets (done, to do).
    """
    from euchre_records.analysis.stored import unreviewed
    from euchre_records.library.ledger import Ledger

    ledger = Ledger(library.path)
    wanted, done = unreviewed(ledger), 0
    with closing(stored_reviews(library.path, ledger.records(wanted))) as reviews:
        for done, _ in enumerate(reviews, 1):
            if progress:
                progress(done, int(wanted.sum()))
    return done
