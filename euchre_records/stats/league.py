"""A set of games, and everything that can be asked of it."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import numpy as np
import polars as pl

from euchre_records.engine.seats import SEATS
from euchre_records.facts.exports import with_ending
from euchre_records.facts.frames import findings_frame
from euchre_records.inputs import Input, as_games, sole_library
from euchre_records.library import reviews
from euchre_records.library.ledger import Ledger
from euchre_records.library.store import Library
from euchre_records.records.arrays import Array
from euchre_records.records.columns import PLAYERS
from euchre_records.records.findings import Finding, RecordError, quoted
from euchre_records.records.models import Game
from euchre_records.stats import skill
from euchre_records.stats.catalogue import USUAL
from euchre_records.stats.counting import Counting, metric_table, metrics_named
from euchre_records.stats.grouping import Grouping
from euchre_records.stats.standings import standings

col = pl.col


class League:
    """Statistics over a library, or over any other input, which is first imported into a temporary one.

    Each game counts once. A game's `ref` names it in links, since ids need not be unique.
    """

    def __init__(
        self, games: Input, *, progress: Callable[[int], None] | None = None, _aliases: Path | None = None
    ) -> None:
        given = as_games(games)
        self.notes: list[str] = []
        self._unread = findings_frame([])
        folder = games.path if isinstance(games, Library) else sole_library(given)
        if folder is None:
            self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
            folder = Path(self._scratch.name)
            report = Library(folder).add(given, progress=progress)
            self.notes, self._unread = report.notes, report.findings.filter(code="unreadable")
        self._ledger = Ledger(folder, names_from=_aliases)

    def filter(
        self, *, event: str | None = None, since: date | str | None = None, until: date | str | None = None
    ) -> Self:
        """The games of one event, or between two dates inclusive. Undated games drop out of a date range."""
        keep = [col("finished").is_not_null()]
        if event is not None:
            keep.append(col("event").cast(pl.String).str.to_lowercase() == event.lower())
        if since:
            keep.append(col("date") >= _date(since))
        if until:
            keep.append(col("date") <= _date(until))
        narrower = copy.copy(self)
        narrower._ledger = self._ledger.narrowed(pl.all_horizontal(keep))
        for name in ("_skill", "_reviews"):
            narrower.__dict__.pop(name, None)
        return narrower

    @cached_property
    def _skill(self) -> skill.Skill:
        return skill.Skill(self._ledger)

    @cached_property
    def _reviews(self) -> pl.DataFrame:
        games = self._ledger.games.select("content").with_row_index("row").filter(self._ledger.counted)
        return reviews.load(self._ledger.folder).join(games, on="content", maintain_order="left")

    def _counting(self, by: Sequence[str], where: Mapping[str, Any] | None, reviewed: bool) -> Counting:
        return Counting(Grouping(self._ledger, by, where or {}), self._reviews if reviewed else None)

    def overview(self) -> dict[str, Any]:
        """Counts of games, hands and players, the events, and the first and last dates."""
        ledger = self._ledger
        games = ledger.games.select("date", "event").filter(ledger.counted)
        sizes = pl.concat(
            chunk.select(col("hands").cast(pl.Int64).sum(), cards=(col("tricks") > 0).sum())
            for chunk in ledger.chunks("games", ["hands", "tricks"])
        )
        played = np.bincount(ledger.seated[:, ledger.counted].ravel() + 1, minlength=len(ledger.players) + 1)[1:]
        return {
            "games": len(games),
            "hands": sizes["hands"].sum(),
            "games_with_cards": sizes["cards"].sum(),
            "games_reviewed": self._reviews["row"].n_unique(),
            "players": ledger.players.filter(played > 0).to_list(),
            "events": sorted(games["event"].drop_nulls().unique()),
            "first_date": games["date"].min(),
            "last_date": games["date"].max(),
        }

    def table(
        self,
        by: str | Sequence[str] = "player",
        metrics: Iterable[str] | None = None,
        *,
        where: Mapping[str, Any] | None = None,
    ) -> pl.DataFrame:
        """Any METRICS by any DIMENSIONS; `where` fixes some dimensions, as in `{"player": "Ann"}`.

        A rate or mean `x` comes with `x_low` and `x_high` (95%), `x_count` and `x_of`. A table by player alone
        also has ratings, and one by partnership alone has synergy.
        """
        by = [by] if isinstance(by, str) else list(by)
        chosen = metrics_named(USUAL if metrics is None else metrics)
        counting = self._counting(by, where, any(metric.needs == "review" for metric in chosen))
        table = metric_table(counting, chosen)
        if by == ["player"]:
            table = table.join(self._skill.players(), on="by_player", how="left")
        elif by == ["agent"]:
            table = table.join(skill.Skill(self._ledger, agents=True).players(), on="by_agent", how="left")
        elif by == ["partnership"]:
            table = table.join(self._skill.pairs(), on=["by_first", "by_second"], how="left")
            table = table.with_columns(col("verdict").fill_null(skill.TOO_FEW))
        return counting.grouping.finish(table)

    def behind(self, metric: str, where: Mapping[str, Any], *, limit: int | None = None) -> pl.DataFrame:
        """The hands or games behind one cell of a table, with the `value` that each adds to the metric."""
        (chosen,) = metrics_named([metric])
        found, count = [], 0
        for rows in self._counting([], where, chosen.needs == "review").behind(chosen):
            found.append(rows.sort("row", "hand", "seat"))
            count += len(rows)
            if limit is not None and count >= limit:
                break
        return self._with_games(pl.concat(found).head(count if limit is None else limit))

    def _with_games(self, rows: pl.DataFrame) -> pl.DataFrame:
        row, seat = rows["row"].to_numpy(), rows["seat"].to_numpy()
        return (
            self._described(row)
            .select("ref", "id", "played_at", "event")
            .hstack(
                rows.select(
                    "hand",
                    pl.Series("seat", SEATS).gather(seat),
                    self._ledger.names_at(self._ledger.seated[seat, row]).cast(pl.String).alias("player"),
                    pl.exclude("row", "hand", "seat"),
                )
            )
        )

    def _described(self, rows: Array) -> pl.DataFrame:
        ledger = self._ledger
        columns = (
            "id",
            "played_at",
            "event",
            "round",
            "table",
            *PLAYERS,
            "score_ns",
            "score_ew",
            "finished",
            "ended",
            "hands",
            "errors",
            "warnings",
        )
        details = ledger.details(rows, *columns).select(ledger.refs.gather(rows).cast(pl.String), *columns)
        names = (
            pl.coalesce(ledger.names_at(seats[rows]).cast(pl.String), column).alias(column)
            for column, seats in zip(PLAYERS, ledger.seated, strict=True)
        )
        reviewed = np.isin(rows, self._reviews["row"].unique().to_numpy())
        return with_ending(details.with_columns(names, reviewed=pl.Series(reviewed)))

    def games(
        self,
        *,
        players: Sequence[str] = (),
        partners: Sequence[str] = (),
        ref: str | None = None,
        limit: int | None = None,
    ) -> pl.DataFrame:
        """A row a game, the latest first.

        `players` picks the games in which all of them sat, `partners` those in which two sat opposite, and `ref` one.
        """
        ledger, grouping = self._ledger, Grouping(self._ledger, [], {})
        keep = ledger.counted.copy() if ref is None else self._with_ref(ref)
        for name in players:
            keep &= (ledger.seated == grouping.place(name)).any(axis=0)
        if partners:
            one, other = (ledger.seated == grouping.place(name) for name in partners)
            keep &= (one & np.roll(other, 2, axis=0)).any(axis=0)
        latest = (
            ledger.games.select("date")
            .with_row_index("row")
            .filter(keep)
            .sort("date", "row", descending=True, nulls_last=True)
        )
        return self._described(latest["row"].to_numpy()[:limit])

    def _with_ref(self, ref: str) -> Array:
        number = int(ref) if ref.isdecimal() and len(ref) <= 20 else -1
        return np.asarray(self._ledger.counted & (self._ledger.refs.to_numpy() == number))

    def game(self, ref: str) -> Game:
        rows = np.flatnonzero(self._with_ref(ref))
        if not len(rows):
            raise RecordError(f"there is no game {quoted(ref)} here")
        return self._ledger.game(int(rows[0]))

    def ratings_over_time(self) -> pl.DataFrame:
        """Each player's rating as it stood on up to 40 dates, from the games up to then."""
        return self._skill.history()

    def standings(self, by: str = "wins") -> pl.DataFrame:
        """Players ranked by `wins` or by total `points`, byes included."""
        counting = self._counting(["player"], None, False)
        totals = counting.sums({"games", "wins", "ties", "points_for", "points_against", "margin_n"})
        return standings(self._ledger, counting.grouping.finish(totals.rename({"margin_n": "scored"})), by)

    def likely_duplicates(self) -> list[tuple[str, str]]:
        """Pairs of names that look alike and never sat in one game, the rarer one first."""
        return self._ledger.roster().likely_duplicates()

    def _lost(self) -> pl.DataFrame:
        return pl.concat([self._unread, findings_frame(self._ledger.damage)])

    def _problems(self) -> pl.DataFrame:
        """What bears on every statistic: input that was lost, copies that disagree, and names that look alike."""
        ledger = self._ledger
        conflicts = [finding for rows, finding in ledger.conflict_findings() if ledger.counted[rows[0]]]
        return pl.concat([self._lost(), findings_frame([*conflicts, *ledger.roster().findings()])])

    def findings(self) -> pl.DataFrame:
        """Every finding in the counted games and their sources, with the game's `ref` where there is one."""
        ledger = self._ledger
        found = pl.concat(ledger.chunks("findings")).rename({"id": "game"})
        read: list[Finding] = [finding for part in ledger.parts for finding in part.reader_findings()]
        general = pl.concat([findings_frame(read), self._problems()]).unique(maintain_order=True)
        in_games = found.with_columns(ledger.refs.gather(found["row"]).cast(pl.String)).drop("row")
        return pl.concat([in_games, general], how="diagonal")

    def mistakes(self, player: str | None = None, *, limit: int | None = 20) -> pl.DataFrame:
        """The costliest decisions in the games that have been reviewed."""
        found = Grouping(self._ledger, [], {"player": player} if player else {}).label(self._reviews.filter("mistake"))
        worst = found.sort("points_lost", "row", descending=True)[:limit]
        return self._with_games(
            worst.select("row", "hand", "seat", "kind", "turn", "trick", "choice", "best", "points_lost", "error")
        )


def _date(value: date | str) -> date:
    try:
        return date.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        raise RecordError(f"{quoted(value)} is not a date like 2026-03-04") from None
