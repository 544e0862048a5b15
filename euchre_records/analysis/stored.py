"""Reviews of a library's games, saved as they are made so that a long run can be stopped and resumed."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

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
    ledger: Ledger, games: Iterable[tuple[int, Game]], make: Callable[[Game], Review]
) -> Generator[tuple[Game, Review]]:
    """Each game, given by its row, with its stored review, or else with a new one that is then stored."""
    stored = dict(
        reviews.load(ledger.folder, details=True).drop_nulls("detail").select("content", "detail").iter_rows()
    )
    waiting: list[dict[str, Any]] = []

    def save() -> None:
        if waiting:
            reviews.save(ledger.folder, pl.DataFrame(waiting, reviews.SCHEMA))
            waiting.clear()

    saved_at = time.monotonic()
    try:
        for row, game in games:
            content = ledger.games["content"][row]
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
    return ledger.counted & ((tricks > 0) & ~stored).to_numpy()
