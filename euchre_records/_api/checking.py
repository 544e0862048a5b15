"""Validate and replay."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from euchre_records.formats.options import Item
from euchre_records.inputs import Input, as_games, items_of
from euchre_records.records.batch import Batch
from euchre_records.records.findings import ERRORS, WARNINGS, Finding, RecordError, Remark, quoted
from euchre_records.records.identity import with_ids
from euchre_records.records.models import Game, parse_game
from euchre_records.records.rows import batch_from_rows
from euchre_records.referee.bulk import Verdicts, referee
from euchre_records.referee.game import Replay, replay_game
from euchre_records.referee.roster import Roster
from euchre_records.threads import in_order

if TYPE_CHECKING:
    import polars as pl


@dataclass
class Report:
    """Counts are exact even when the list of findings is cut short. `notes` say what readers assumed or skipped."""

    games: int = 0
    hands: int = 0
    errors: int = 0
    warnings: int = 0
    skipped_files: int = 0
    by_code: dict[str, int] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    _listed: list[Finding] = field(default_factory=list, repr=False)

    @cached_property
    def findings(self) -> "pl.DataFrame":
        from euchre_records.facts.frames import findings_frame

        return findings_frame(self._listed)

    def _count(self, item: Finding | Remark) -> None:
        if isinstance(item, Remark):
            self.notes.append(str(item))
            self.skipped_files += item.skipped
            return
        self.by_code[item.code] += 1
        self.errors += item.severity == "error"
        self.warnings += item.severity != "error"


def check(
    games: Input,
    report: Report,
    ignore: Collection[str] = (),
    most: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Iterator[Finding]:
    """Yield the first `most` findings as they are found, while `report` counts them all."""
    if unknown := [code for code in ignore if code not in (*ERRORS, *WARNINGS)]:
        raise RecordError(f"there is no finding {quoted(unknown[0])}; they are {', '.join((*ERRORS, *WARNINGS))}")

    def is_wanted() -> bool:
        return most is None or report.errors + report.warnings < most

    def judge(item: Item) -> Verdicts | Finding | Remark:
        # Searching for a correction costs more than finding the fault, so it stops with the listing.
        return referee(item, suggest=is_wanted(), with_cards=False) if isinstance(item, Batch) else item

    def found() -> Iterator[Finding]:
        roster, named = Roster(), set[str | None]()
        for item in in_order(judge, items_of(as_games(games))):
            if isinstance(item, Verdicts):
                report.games, report.hands = report.games + len(item.batch), report.hands + item.hand_count
                roster.add(item.names, item.seated)
                if progress:
                    progress(item.hand_count)
                yield from (finding for findings in item.findings.values() for finding in findings)
            elif isinstance(item, Finding):
                named |= {item.player} if item.code == "similar-names" else set()
                yield item
            else:
                report._count(item)
        yield from (finding for finding in roster.findings() if finding.player not in named)

    for finding in found():
        if finding.code not in ignore:
            if is_wanted():
                yield finding
            report._count(finding)


def validate(
    games: Input,
    *,
    ignore: Collection[str] = (),
    max_findings: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Report:
    """Referee every game. `progress` is called with the number of hands in each batch.

    >>> validate({"players": ["Ann", "Bo", "Cy", "Di"], "hands": [{"points": [3, 0]}]}).findings["code"][0]
    'wrong-result'
    """
    report = Report()
    report._listed = list(check(games, report, ignore, max_findings, progress))
    return report


def replay(game: Game | Mapping[str, Any]) -> Replay:
    """Play one game through the referee.

    >>> hand = {"dealer": "W", "upcard": "9h", "bids": "order", "tricks": ["Ah Jd Qh 9h"]}
    >>> replay({"players": ["Ann", "Bo", "Cy", "Di"], "hands": [hand]}).hands[0].tricks[0].winner
    'E'
    """
    return replay_game(game if isinstance(game, Game) else parse_game(game))


def referee_batch(rows: pa.RecordBatch | pa.Table) -> dict[str, pa.Table]:
    """Referee rows in the Parquet layout that hold whole games. Returns the `games`, `hands` and `findings` tables.

    It keeps no state, so Spark, Dask or Ray can call it on each row group. `game` counts from 0 within the call.
    """
    from euchre_records.facts.exports import fact_table
    from euchre_records.facts.frames import findings_frame

    if isinstance(rows, pa.Table):
        rows = pa.record_batch([column.combine_chunks() for column in rows.columns], names=rows.schema.names)
    batch, findings = batch_from_rows(rows)
    verdicts = referee(with_ids(batch, "", 0))
    findings += [finding for found in verdicts.findings.values() for finding in found]
    tables = {name: fact_table(verdicts, name) for name in ("games", "hands")} | {"findings": findings_frame(findings)}
    return {name: table.to_arrow() for name, table in tables.items()}
