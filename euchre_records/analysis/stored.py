"""Reviews of a library's games, saved as they are made so that a long run can be stopped and resumed."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from pydantic import TypeAdapter

from euchre_records.analysis.verdicts import Review
from euchre_records.engine.seats import SEAT_NUMBER
from euchre_records.library import reviews
from euchre_records.library.ledger import Ledger
from euchre_records.records.arrays import Array
from euchre_records.records.models import Game

_REVIEW = TypeAdapter(Review)
_SAVE_EVERY = 10  # seconds


def _rows(content: int, review: Review) -> Iterator[dict[str, Any]]:
    yield {
        "content": content,
        "kind": "game",
        "luck": review.luck,
        "detail": _REVIEW.dump_json(review).decode(),
    }
    for hand in review.hands:
        for decision in hand.decisions:
            kept = {name: value for name, value in vars(decision).items() if name in reviews.SCHEMA}
            yield kept | {"content": content, "hand": hand.hand, "seat": SEAT_NUMBER[decision.seat]}


def with_store(
    folder: Path, games: Iterable[tuple[int, Game]], make: Callable[[Game], Review], only: int | None = None
) -> Generator[tuple[Game, Review]]:
    """Each game, given with its content's digest, with its stored review, or with a new one that is then stored."""
    stored = reviews.details(folder, only)
    waiting: list[dict[str, Any]] = []

    def save() -> None:
        if waiting:
            reviews.save(folder, pl.DataFrame(waiting, reviews.SCHEMA))
            waiting.clear()

    saved_at = time.monotonic()
    try:
        for content, game in games:
            if content in stored:
                yield game, _REVIEW.validate_json(stored[content])
                continue
            review = make(game)
            waiting += _rows(content, review)
            if time.monotonic() - saved_at > _SAVE_EVERY:
                save()
                saved_at = time.monotonic()
            yield game, review
    finally:
        save()


def unreviewed(ledger: Ledger) -> Array:
    """Mark the counted games that have cards and no stored review."""
    tricks = pl.concat(ledger.chunks("games", ["tricks"], every_copy=True))["tricks"]
    stored = ledger.games["content"].is_in(reviews.load(ledger.folder)["content"].implode())
    return np.asarray(ledger.counted & ((tricks > 0) & ~stored).to_numpy())
