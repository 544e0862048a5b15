"""Standings, with tie-breaks that show their working."""

from itertools import groupby

import numpy as np
import polars as pl

from euchre_records.library.ledger import Ledger
from euchre_records.records.arrays import Array
from euchre_records.records.findings import RecordError, listed

# The first column ranks; the rest break ties in turn.
_ORDER = {
    "wins": ("wins", "ties", "head_to_head", "point_difference", "points_for"),
    "points": ("points_for", "wins", "head_to_head", "point_difference"),
}
_WORDS = {"points_for": "points", "head_to_head": "head to head", "point_difference": "point difference"}


def standings(ledger: Ledger, totals: pl.DataFrame, by: str) -> pl.DataFrame:
    """`totals` has each player's games, wins, ties and points."""
    if by not in _ORDER:
        raise RecordError("standings go by wins or by points")
    order = _ORDER[by]
    table = totals.filter(pl.col("games") > 0).with_columns(
        losses=pl.col("scored") - pl.col("wins") - pl.col("ties"),
        point_difference=pl.col("points_for") - pl.col("points_against"),
    )
    level = table.select(pl.struct(order[:2]).rank("dense")).to_series().to_numpy()
    table = table.with_columns(head_to_head=pl.Series(_head_to_head(ledger, table["player"], level)))
    table = table.sort(*order, "player", descending=[True] * len(order) + [False])
    rows = table.select("player", *order).rows()
    ranks, reasons = list[int](), list[str | None]()
    for _, group in groupby(rows, key=lambda row: row[1]):
        tied = list(group)
        for at, row in enumerate(tied):
            shared = at and tied[at - 1][1:] == row[1:]
            ranks.append(ranks[-1] if shared else len(ranks) + 1)
            reasons.append(_working(row, tied[at + 1 : at + 2] or tied[at - 1 : at], order) if len(tied) > 1 else None)
    shown = ("player", "games", "wins", "ties", "losses", "points_for", "points_against", "point_difference")
    return table.select(pl.Series("rank", ranks, pl.Int64), *shown, tiebreak=pl.Series(reasons, dtype=pl.String))


def _head_to_head(ledger: Ledger, names: pl.Series, level: Array) -> list[int]:
    """Wins less losses against opponents who are level on the first two columns."""
    places = names.cast(ledger.players.dtype).to_physical().to_numpy()
    group = np.full(len(ledger.players) + 1, -1)
    group[places] = level
    lead = ledger.games.select(pl.when("finished").then(pl.col("score_ns") - pl.col("score_ew")).fill_null(0).sign())
    result = lead.to_series().to_numpy() * ledger.counted
    net = np.zeros(len(group))
    for seat, players in enumerate(ledger.seated):
        met = (group[ledger.seated[seat - 1]] == group[players]) | (group[ledger.seated[seat - 3]] == group[players])
        np.add.at(net, players[met], result[met] * (-1 if seat % 2 else 1))
    return [int(value) for value in net[places]]


def _working(row: tuple[object, ...], neighbours: list[tuple[object, ...]], order: tuple[str, ...]) -> str:
    other = neighbours[0]
    words = [_WORDS.get(name, name) for name in order]
    for at, (mine, theirs) in enumerate(zip(row[1:], other[1:], strict=True)):
        if mine != theirs:
            assert isinstance(mine, int) and isinstance(theirs, int)
            sign = "+" if order[at] in ("head_to_head", "point_difference") else ""
            place = "ahead" if mine > theirs else "behind"
            level = [word for word in words[:at] if word != "ties"]
            return (
                f"Level with {other[0]} on {listed(level)}; {place} on {words[at]}, {mine:{sign}} to {theirs:{sign}}."
            )
    return f"Level with {other[0]} on every tie-break."
