"""Which games a plan adds, corrects and removes."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from euchre_records.library import matching, outlines
from euchre_records.library.matching import Pair
from euchre_records.library.outlines import Outline
from euchre_records.library.overlaps import Overlap, with_cards
from euchre_records.library.plan import Plan
from euchre_records.library.shelf import Shelf
from euchre_records.records.arrays import Array


@dataclass
class Changes:
    """`added` are rows of the plan's ledger, and `lost` are rows of `old`. Neither includes the `corrected`."""

    old: Shelf
    added: Array
    lost: Array
    corrected: list[Pair]
    disputed: list[tuple[Overlap, Pair]] = field(default_factory=list)  # shared games whose copies disagree


def of(plan: Plan) -> Changes:
    new = plan.ledger.imported
    old = Shelf(plan.folder, [part for parts in plan.replaced.values() for part in parts])
    heirs = {part.name: source for source, parts in plan.replaced.items() for part in parts}
    heirs |= {part.name: part.source for part in plan.fresh}
    was, everything = _copies(old, heirs), _copies(new, heirs)
    now, others = everything.drop_nulls("heir"), everything.filter(pl.col("heir").is_null())

    same = ["heir", "content", "repeat"]
    arriving, leaving = now.join(was, on=same, how="anti").sort("row"), was.join(now, on=same, how="anti").sort("row")
    # A game that another source or an unchanged copy also holds is neither new nor lost.
    staying = pl.concat([others["key"], now.join(was, on=same, how="semi")["key"]]).drop_nulls().implode()
    one_each = pl.col("key").is_null() | (pl.col("key").is_first_distinct() & ~pl.col("key").is_in(staying))
    arriving, leaving = arriving.filter(one_each), leaving.filter(one_each)

    pairs = _pair_versions(plan, old, leaving, arriving, was)
    added = np.setdiff1d(arriving["row"].to_numpy(), [game.row for _, game in pairs]).astype(np.int64)
    lost = np.setdiff1d(leaving["row"].to_numpy(), [game.row for game, _ in pairs]).astype(np.int64)
    changes = Changes(old, added, np.setdiff1d(lost, _held_elsewhere(plan, old)), [p for p in pairs if _differ(*p)])
    _allow_for_sharing(changes, plan)
    return changes


def _copies(shelf: Shelf, heirs: dict[str, str]) -> pl.DataFrame:
    """Each stored copy, with the incoming source that it is or gives way to.

    `repeat` tells rematches apart, and `key` is null for games that are never merged.
    """
    heir = pl.Series([heirs.get(part.name) for part in shelf.parts], dtype=pl.Categorical)
    return (
        pl.concat(shelf.chunks("games", ["content", "key", "never_merge"]))
        .select(
            "row",
            "content",
            key=pl.when(~pl.col("never_merge")).then("key"),
            heir=heir.gather(shelf.part_of(np.arange(len(shelf)))),
        )
        .sort("content", "heir", "row")
        .with_columns(repeat=_place_in_run())
    )


def _place_in_run() -> pl.Expr:
    starts = (pl.col("content") != pl.col("content").shift()) | pl.col("heir").ne_missing(pl.col("heir").shift())
    place = pl.int_range(pl.len(), dtype=pl.UInt32)
    return place - pl.when(starts.fill_null(True)).then(place).forward_fill()


def _pair_versions(
    plan: Plan, old: Shelf, leaving: pl.DataFrame, arriving: pl.DataFrame, was: pl.DataFrame
) -> list[Pair]:
    both = leaving["heir"].unique().filter(leaving["heir"].unique().is_in(arriving["heir"].implode()))
    sides = []
    for shelf, copies in ((old, leaving), (plan.ledger.imported, arriving)):
        wanted = copies.filter(pl.col("heir").is_in(both.implode()))
        games = with_cards(shelf, outlines.outlines(shelf, wanted["row"].to_numpy(), plan.ledger.aliases))
        by_heir: dict[str, list[Outline]] = {heir: [] for heir in both}
        for heir, game in zip(wanted["heir"], games, strict=True):
            by_heir[heir].append(game)
        sides.append(by_heir)
    sizes = dict(was["heir"].value_counts().iter_rows())
    return [
        pair
        for heir in sorted(both)
        for pair in matching.between_versions(sides[0][heir], sides[1][heir], sizes[heir] - len(sides[0][heir])).pairs
    ]


def _differ(was: Outline, now: Outline) -> bool:
    """A row that has only moved, or that a later release reads into other keys, is the same game."""
    same_kind = was.hands and was.never_merge == now.never_merge
    return bool(outlines.differences(was, now) or (same_kind and was.content != now.content))


def _held_elsewhere(plan: Plan, old: Shelf) -> list[int]:
    """The old rows that never counted, or whose games another source will still have."""
    before, after = ({part.name for part in listing.sources} for listing in (plan.before, plan.after))
    rows = []
    for shared in plan.before.shared:
        if shared.part in old.first_rows and shared.counted_in in before:
            rows += [old.first_rows[shared.part] + game for game in shared.games]
        elif shared.counted_in in old.first_rows and shared.part in after:
            rows += [old.first_rows[shared.counted_in] + game for game in shared.counted_as]
    return rows


def _allow_for_sharing(changes: Changes, plan: Plan) -> None:
    """A game that is shared with another source is not added. If its copy counts and differs, it is corrected."""
    for overlap in plan.sharing:
        shift = plan.ledger.shelf.first_rows[overlap.new.name] - overlap.new_games[0].row
        rows = np.array([new.row + shift for _, new in overlap.pairs])
        for pair, is_added in zip(overlap.pairs, np.isin(rows, changes.added), strict=True):
            if is_added and (pair[0].sides, pair[0].result) != (pair[1].sides, pair[1].result):
                is_correction = plan.prefers_new(overlap, pair) and not plan.is_fresh(overlap.other)
                changes.corrected += [pair] if is_correction else []
                changes.disputed += [] if is_correction else [(overlap, pair)]
        changes.added = np.setdiff1d(changes.added, rows)
