"""Any metrics by any dimensions: sum the counters, then divide and add intervals."""

from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from euchre_records.facts.counters import HAND_COUNTERS, SIDE_COUNTERS, sample
from euchre_records.records.findings import RecordError, quoted
from euchre_records.stats.catalogue import METRICS, Metric
from euchre_records.stats.grouping import Grouping
from euchre_records.stats.ratings import Z

col = pl.col

_margin, _played = col("ours") - col("theirs"), col("ours") + col("theirs")
_GAME_COUNTERS = {
    "games": col("finished"),
    "wins": _margin > 0,
    "ties": _margin == 0,
    "points_for": col("ours"),
    "points_against": col("theirs"),
    "points_played": _played,
    "points_for_squares": col("ours") ** 2,
    "points_for_by_played": col("ours") * _played,
    "points_played_squares": _played**2,
    **sample("margin", _margin),
    **sample("luck", col("luck"), _margin.is_not_null()),
    **sample("adjusted_margin", _margin - col("luck")),
}
_DECISION_COUNTERS = {**sample("points_lost", col("points_lost")), "mistakes": col("mistake")}
_BY_SIDE = {*_GAME_COUNTERS, *SIDE_COUNTERS}
_FRACTIONAL = ("luck", "adjusted_margin", "points_lost")


def metrics_named(names: Iterable[str]) -> list[Metric]:
    names = list(dict.fromkeys(names))
    if unknown := [name for name in names if name not in METRICS]:
        raise RecordError(f"there is no metric {quoted(unknown[0])}; `stats --list-metrics` lists them")
    return [METRICS[name] for name in names]


def _counters_of(metric: Metric) -> list[str]:
    if metric.kind == "streak":
        return ["games"]
    names = [metric.numerator, metric.denominator, metric._coverage]
    if metric.kind == "mean":
        names.append(metric.numerator.replace("_sum", "_squares"))
    if metric.name == "points_share":
        names += ["margin_n", "points_for_squares", "points_for_by_played", "points_played_squares"]
    return [name for name in names if name]


class Counting:
    """The rows behind each counter. `reviews` has the stored reviews of the counted games, by `row`."""

    def __init__(self, grouping: Grouping, reviews: pl.DataFrame | None) -> None:
        self.grouping, self.ledger, self.reviews = grouping, grouping.ledger, reviews

    def game_rows(self) -> Iterator[pl.DataFrame]:
        grouping = self.grouping
        chunks: Iterator[pl.DataFrame]
        if grouping.by_hand:  # A game counts once in each cell that one of its hands falls in.
            chunks = (seats.unique(["row", "seat", *grouping.keys]) for seats in grouping.hand_seats([]))
        else:
            chunks = grouping.game_seats()
        luck = None
        if self.reviews is not None:
            luck = self.reviews.drop_nulls("luck").group_by("row").agg(col("luck").cast(pl.Float64).sum())
        north_south = col("seat") % 2 == 0
        for seats in chunks:
            game = self.ledger.games.select("finished", "score_ns", "score_ew")[seats["row"]]
            seats = (
                seats.select("row", "seat", "echo", *grouping.keys)
                .hstack(game)
                .with_columns(
                    pl.when("finished").then(pl.when(north_south).then(one).otherwise(other)).cast(pl.Int64).alias(name)
                    for name, one, other in (
                        ("ours", "score_ns", "score_ew"),
                        ("theirs", "score_ew", "score_ns"),
                    )
                )
            )
            if luck is not None:
                seats = seats.join(luck, on="row", how="left").with_columns(col("luck") * (1 - col("seat") % 2 * 2))
            yield seats

    def decision_rows(self) -> Iterator[pl.DataFrame]:
        assert self.reviews is not None
        decisions = self.reviews.drop_nulls("points_lost").select(
            "row", "hand", "seat", "mistake", col("points_lost").cast(pl.Float64)
        )
        if not self.grouping.by_hand:
            yield self.grouping.label(decisions)
            return
        for seats in self.grouping.hand_seats([col("dealt")]):
            yield seats.filter("dealt").join(decisions, on=["row", "hand", "seat"])

    def sums(self, names: set[str]) -> pl.DataFrame:
        by_hand = {name: counter for name, counter in HAND_COUNTERS.items() if name in names}
        if self.grouping.by_hand:
            hand_rows = self.grouping.hand_seats(list(by_hand.values()))
        else:  # These were summed for each game when it was imported.
            hand_rows = map(self.grouping.label, self.ledger.chunks("tallies", ["seat", *by_hand]))
            by_hand = {name: col(name) for name in by_hand}
        keys = self.grouping.keys or ["_all"]
        tables = [
            _summed(rows, keys, wanted)
            for rows, counters in (
                (self.game_rows(), _GAME_COUNTERS),
                (hand_rows, by_hand),
                (self.decision_rows(), _DECISION_COUNTERS),
            )
            if (wanted := {name: counter for name, counter in counters.items() if name in names})
        ]
        table = tables[0]
        for other in tables[1:]:
            table = table.join(other, on=keys, how="full", coalesce=True)
        return table.with_columns(col(names).fill_null(0)).drop("_all", strict=False)

    def streaks(self) -> pl.DataFrame:
        """Games are taken by date, then in the order of their import. A tie ends a streak."""
        keys = self.grouping.keys or ["_all"]
        results = pl.concat(
            seats.filter(~col("echo"), _margin.is_not_null())
            .with_columns(_all=0)
            .select(*keys, "row", result=_margin.sign().cast(pl.Int8))
            for seats in self.game_rows()
        )
        in_order = results.with_columns(date=self.ledger.games["date"].gather(results["row"])).sort(
            *keys, "date", "row"
        )
        starts = pl.any_horizontal(col(name).ne_missing(col(name).shift()) for name in (*keys, "result"))
        runs = in_order.with_row_index("at").filter(starts)
        runs = runs.select(
            *keys,
            run=(col("at").shift(-1, fill_value=len(in_order)) - col("at")).cast(pl.Int64) * col("result"),
        )
        return (
            runs.group_by(keys)
            .agg(
                win_streak=col("run").max().clip(0),
                losing_streak=-col("run").min().clip(None, 0),
                current_streak=col("run").last(),
            )
            .drop("_all", strict=False)
        )

    def behind(self, metric: Metric) -> Iterator[pl.DataFrame]:
        """The games or hands that a metric counts, with what each adds to its numerator."""
        numerator = "wins" if metric.kind == "streak" else metric.numerator
        denominator = "margin_n" if metric.kind == "streak" else metric.denominator or numerator
        counters = HAND_COUNTERS | _GAME_COUNTERS | _DECISION_COUNTERS
        top, bottom = counters[numerator], counters[denominator]
        if numerator in HAND_COUNTERS:
            chunks = self.grouping.hand_seats([top, bottom])
        else:
            chunks = self.game_rows() if numerator in _GAME_COUNTERS else self.decision_rows()
        for rows in chunks:
            counted = (bottom.cast(pl.Float64) != 0) & ~(col("echo") & (numerator in _BY_SIDE))
            hand = col("hand") if "hand" in rows else pl.lit(None, pl.Int16)
            yield rows.filter(counted).select(
                "row", hand.alias("hand"), "seat", value=top.cast(pl.Float64).fill_null(0) * metric._unit
            )


def _summed(chunks: Iterable[pl.DataFrame], keys: list[str], counters: dict[str, pl.Expr]) -> pl.DataFrame:
    def value(name: str, echoes: bool) -> pl.Expr:
        counter = (
            counters[name]
            if name.startswith(_FRACTIONAL) and not name.endswith("_n")
            else counters[name].cast(pl.Int64)
        )
        return (pl.when(~col("echo")).then(counter) if echoes and name in _BY_SIDE else counter).alias(name)

    def merged(tables: list[pl.DataFrame]) -> pl.DataFrame:
        return pl.concat(tables).group_by(keys).sum()

    partial: list[pl.DataFrame] = []
    for chunk in chunks:
        echoes = chunk["echo"].any()
        partial.append(
            chunk.with_columns(_all=0).select(*keys, *(value(name, echoes) for name in counters)).group_by(keys).sum()
        )
        if sum(map(len, partial[1:])) > max(200_000, len(partial[0]) // 2):
            partial = [merged(partial)]
    return merged(partial)


def _t(count: pl.Expr) -> pl.Expr:
    """Student's t at 95%, by a series that is within 1% of it."""
    freedom = count - 1
    return Z + 2.372 / freedom + 2.82 / freedom**2 + 2.56 / freedom**3 + 3.0 / freedom**4


def _columns(metric: Metric) -> list[pl.Expr]:
    name, top = metric.name, col(metric.numerator)
    if metric.denominator is None:
        return [(pl.when(col(metric._coverage) > 0).then(top) if metric._coverage else top).alias(name)]
    n = pl.when(col(metric.denominator) > 0).then(col(metric.denominator).cast(pl.Float64))
    value = centre = top / n
    half: pl.Expr
    if metric.kind == "mean":
        spread = (col(metric.numerator.replace("_sum", "_squares")) - top * value).clip(0) / (n - 1)
        # A handful of equal values is no proof that there is no spread.
        half = pl.when((n > 1) & ((spread > 0) | (n >= 10))).then(_t(n) * (spread / n).sqrt())
    elif name == "points_share":
        # Points come in games, not one at a time, so this is the interval of a ratio of two sums.
        games = col("margin_n").cast(pl.Float64)
        misses = (
            col("points_for_squares")
            - 2 * value * col("points_for_by_played")
            + value**2 * col("points_played_squares")
        )
        half = pl.when(games > 1).then(_t(games) * (misses.clip(0) * games / (games - 1)).sqrt() / n)
    else:  # Wilson's interval
        centre = (top + Z**2 / 2) / (n + Z**2)
        half = Z * (top * (n - top) / n + Z**2 / 4).sqrt() / (n + Z**2)
    low, high = (
        (centre - half, centre + half)
        if metric.kind == "mean"
        else ((centre - half).clip(0, 1), (centre + half).clip(0, 1))
    )
    scaled = [
        (column * metric._unit).alias(name + ending) for column, ending in ((value, ""), (low, "_low"), (high, "_high"))
    ]
    return [
        *scaled,
        (top if metric._unit == 1 else top * metric._unit).alias(f"{name}_count"),
        col(metric.denominator).alias(f"{name}_of"),
    ]


def metric_table(counting: Counting, metrics: Sequence[Metric]) -> pl.DataFrame:
    """The keys, still in their inner form, and each metric's columns."""
    keys = counting.grouping.keys
    table = counting.sums({name for metric in metrics for name in _counters_of(metric)} or {"games"})
    if any(metric.kind == "streak" for metric in metrics):
        streaks = counting.streaks()
        table = (
            table.join(streaks, on=keys, how="left") if keys else pl.concat([table, streaks], how="horizontal_extend")
        )
    return table.select(*keys, *(column for metric in metrics for column in _columns(metric)))
