"""A row a decision, for those who train or study bots: the view, the legal actions, the choice and any review of it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from euchre_records.analysis.stored import stored_review
from euchre_records.analysis.verdicts import PARTNER, Decision
from euchre_records.engine.bidding import PASS
from euchre_records.engine.cards import UNKNOWN
from euchre_records.engine.seats import SEAT_NUMBER
from euchre_records.engine.view import Played, View
from euchre_records.inputs import Games, sole_library
from euchre_records.records.batch import Batch
from euchre_records.records.models import Game
from euchre_records.referee.game import replay_game

_WORDS, _FIGURES = pl.List(pl.String), pl.List(pl.Float64)
SCHEMA = pl.Schema(
    {  # type: ignore[arg-type]
        **{"game": pl.Int64, "id": pl.String, "hand_number": pl.Int32, "step": pl.Int16},
        **dict.fromkeys(("player", "agent", "rules", "seat", "dealer", "phase"), pl.String),
        **{"score_ns": pl.Int64, "score_ew": pl.Int64, "hand": _WORDS, "upcard": pl.String, "bids": _WORDS},
        **{"maker": pl.String, "trump": pl.String, "alone": pl.Boolean, "lone_defender": pl.String},
        **{"discard": pl.String, "exchanges": _WORDS, "tricks": _WORDS, "trick": pl.String},
        **{"legal_actions": _WORDS, "choice": pl.String, "best": pl.String, "values": _FIGURES, "chances": _FIGURES},
        **{"points_lost": pl.Float64, "chance_lost": pl.Float64, "grade": pl.String},
    }
)
_ROWS_A_TABLE = 50_000


def decision_tables(batches: Iterator[Batch], given: Games, flat: bool) -> Iterator[pl.DataFrame]:
    """At least one table. Reviews are those that a library has stored. `flat` joins each list with commas, for CSV."""
    library, rows = sole_library(given), []
    for number, game in enumerate(game for batch in batches for game in batch):
        rows += [{"game": number} | row for row in _rows(game, library)]
        if len(rows) >= _ROWS_A_TABLE:
            yield _table(rows, flat)
            rows = []
    yield _table(rows, flat)


def _table(rows: list[dict[str, Any]], flat: bool) -> pl.DataFrame:
    table = pl.DataFrame(rows, SCHEMA)
    return table.with_columns(pl.col(_WORDS, _FIGURES).cast(_WORDS).list.join(",")) if flat else table


def _rows(game: Game, library: Path | None) -> Iterator[dict[str, Any]]:
    replay = replay_game(game, suggest=False)
    review = stored_review(library, game) if library and game.hands else None
    verdicts = {(hand.hand, each.step): each for hand in (review.hands if review else ()) for each in hand.decisions}
    rules = replay.rules.model_dump_json(exclude_defaults=True)
    for hand, score in zip(replay.hands, replay.running_scores, strict=False):
        steps = hand.steps if hand.consistent else []
        for at, step in enumerate(steps):
            if not step.seat or step.action in (None, UNKNOWN):
                continue
            view, seat = steps[at - 1].view(step.seat, score), SEAT_NUMBER[step.seat]
            # With a card of the hand unknown, so is what could have been played.
            legal = None if UNKNOWN in view.hand and view.phase not in ("bid", "alone") else view.legal_actions()
            yield {
                **{"id": game.id, "hand_number": hand.number, "step": at, "rules": rules},
                **{"player": game.players[seat], "agent": game.agents and game.agents[seat]},
                **_seen(view),
                **{"legal_actions": legal, "choice": step.action},
                **_reviewed(verdicts.get((hand.number, at)), legal),
            }


def _seen(view: View) -> dict[str, Any]:
    def written(trick: tuple[Played, ...]) -> str:
        return " ".join(f"{seat}:{card}" if seat else card for seat, card in trick)

    as_they_are = ("seat", "dealer", "phase", "upcard", "maker", "trump", "alone", "lone_defender", "discard")
    return {name: getattr(view, name) for name in as_they_are} | {
        "score_ns": view.score and view.score[0],
        "score_ew": view.score and view.score[1],
        "hand": list(view.hand),
        "bids": list(view.bids),
        "exchanges": [" ".join([kind, seat, *gave, "for", *took]) for kind, seat, gave, took in view.exchanges],
        "tricks": [written(trick) for trick in view.tricks],
        "trick": written(view.trick),
    }


def _reviewed(decision: Decision | None, legal: list[str] | None) -> dict[str, Any]:
    """`values` and `chances` are in the order of the legal actions."""
    if not (decision and decision.values and legal):
        return {}
    options = [PARTNER if (decision.kind, action) == ("alone", PASS) else action for action in legal]
    return {
        "best": PASS if decision.best == PARTNER else decision.best,
        "values": [decision.values.get(option) for option in options],
        "chances": decision.chances and [decision.chances.get(option) for option in options],
        **{name: getattr(decision, name) for name in ("points_lost", "chance_lost", "grade")},
    }
