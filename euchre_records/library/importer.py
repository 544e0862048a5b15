"""Read sources into a staging folder, and work out what putting them into the library would change."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

import numpy as np
import polars as pl
import pyarrow.compute as pc

from euchre_records.facts.tables import findings_frame
from euchre_records.formats import parquet
from euchre_records.formats.options import Item
from euchre_records.library import cache, manifest
from euchre_records.library.ledger import Ledger
from euchre_records.library.manifest import Manifest, Part
from euchre_records.records.arrays import Array, present
from euchre_records.records.batch import Batch
from euchre_records.records.columns import PLAYERS
from euchre_records.records.findings import Finding, Remark
from euchre_records.records.names import similar_names

MOST_LISTED = 1000


@dataclass
class ImportReport:
    """What an import changed, or would change. A corrected game is one removed and one added.

    `findings` and `changes` list at most 1,000 rows each; the counts are exact. `needs_replace` names the
    sources that would lose more than a tenth of their games, and `applied` is whether the library was written.
    """

    added: int = 0
    removed: int = 0
    already_present: int = 0
    errors: int = 0
    warnings: int = 0
    skipped_files: int = 0
    notes: list[str] = field(default_factory=list)
    findings: pl.DataFrame = field(default_factory=pl.DataFrame)
    changes: pl.DataFrame = field(default_factory=pl.DataFrame)
    needs_replace: list[str] = field(default_factory=list)
    applied: bool = False


class Staging:
    """New parts, laid out as in a library under `folder`, with their facts in `facts`."""

    def __init__(self, folder: Path, progress: Callable[[int], None] | None) -> None:
        self.folder, self.progress = folder, progress
        self.parts: dict[str, Part] = {}
        self.facts: dict[str, Path] = {}
        self.findings: list[Finding] = []
        self.remarks: list[Remark] = []
        self.counts = {"error": 0, "warning": 0}
        (folder / "records").mkdir(parents=True)

    def read(self, source: str, items: Iterable[Item]) -> None:
        if source in self.parts:
            return
        now = datetime.now(UTC).isoformat(timespec="seconds")
        part = Part(source=source, name=uuid4().hex, checksum=0, games=0, hands=0, imported_at=now)
        batches = self._batches(items, part)
        # A source that gives no games, such as a file that no longer opens, leaves its earlier games alone.
        if (first := next(batches, None)) is None:
            return
        facts = self.folder / part.name
        with parquet.Writer(part.path(self.folder), parquet.LIBRARY_SCHEMA) as writer:
            for batch in cache.write_facts(itertools.chain([first], batches), facts):
                writer.write(batch)
                part.games, part.hands = part.games + len(batch), part.hands + len(batch.hands)
                if self.progress:
                    self.progress(len(batch.hands))
        part.checksum = manifest.checksum(part.path(self.folder))
        self.parts[source], self.facts[part.name] = part, facts

    def _batches(self, items: Iterable[Item], part: Part) -> Iterator[Batch]:
        for item in items:
            if isinstance(item, Remark):
                self.remarks.append(item)
            elif isinstance(item, Finding):
                self.note([item])
                if len(part.findings) < MOST_LISTED:
                    part.findings.append({key: value for key, value in asdict(item).items() if value is not None})
            elif len(item):
                yield _with_source(item)

    def note(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.counts[finding.severity] += 1
            if len(self.findings) < MOST_LISTED:
                self.findings.append(finding)


def _with_source(batch: Batch) -> Batch:
    """A game keeps the source that it names. Any other is from where it was just read."""
    games = batch.games
    named = present(games["source_file"])
    file, line = (pc.if_else(named, games[f"source_{name}"], games[name]) for name in ("file", "line"))
    return batch.replace(source_file=file, source_line=line, file=file, line=line)


def compare(library: Path, listing: Manifest, staging: Staging) -> tuple[ImportReport, Manifest]:
    """The report, and the manifest as it would be."""
    new = list(staging.parts.values())
    kept = [part for part in listing.sources if part.source not in staging.parts]
    old = [part for part in listing.sources if part.source in staging.parts]
    before, after = Ledger(library, old), Ledger(library, kept + new, staging.facts)
    first_new = int(after.starts[len(after.parts) - len(new)])
    was, now = _copies(before), _copies(after)
    others, incoming = now.head(first_new), now.slice(first_new)

    same = ["source", "content", "repeat"]
    fresh, gone = incoming.join(was, on=same, how="anti"), was.join(incoming, on=same, how="anti")
    # A game that another source or an unchanged copy also holds is neither new nor lost.
    staying = pl.concat([others["key"], incoming.join(was, on=same, how="semi")["key"]]).drop_nulls().implode()
    one_each = pl.col("key").is_null() | (pl.col("key").is_first_distinct() & ~pl.col("key").is_in(staying))
    added, removed = fresh.sort("row").filter(one_each), gone.sort("row").filter(one_each)

    report = ImportReport(len(added), len(removed), len(incoming) - len(added))
    lost = dict(removed["source"].value_counts().iter_rows())
    report.needs_replace = [part.source for part in old if lost.get(part.source, 0) * 10 > part.games]
    report.changes = pl.concat([_listed(before, removed, "removed"), _listed(after, added, "added")]).head(MOST_LISTED)
    _add_findings(report, staging, after, first_new)

    # A source that reads exactly as before keeps its file, so that importing it often costs no space.
    sound = {part.source: part for part in before.parts}
    unchanged = {part.source for part in new if part.source in sound and sound[part.source].checksum == part.checksum}
    parts = [
        part.model_copy(update={"name": sound[part.source].name}) if part.source in unchanged else part for part in new
    ]
    removed_parts = listing.removed + [part for part in old if part.source not in unchanged]
    return report, Manifest(sources=kept + parts, removed=removed_parts)


def _copies(ledger: Ledger) -> pl.DataFrame:
    """Each stored copy. `repeat` tells rematches apart, and `key` is null for games that are never merged."""
    names = [part.source for part in ledger.parts]
    source = pl.Series(names, dtype=pl.Categorical).gather(np.repeat(np.arange(len(names)), np.diff(ledger.starts)))
    copies = ledger.games.select(
        "content", key=pl.when(~pl.col("never_merge")).then("key"), source=source
    ).with_row_index("row")
    in_runs = copies.sort("content", "row")
    starts = (pl.col("content") != pl.col("content").shift()) | (pl.col("source") != pl.col("source").shift())
    place = pl.int_range(pl.len(), dtype=pl.UInt32)
    return in_runs.with_columns(repeat=place - pl.when(starts.fill_null(True)).then(place).forward_fill()).sort("row")


def _listed(ledger: Ledger, games: pl.DataFrame, change: str) -> pl.DataFrame:
    rows: Array = games["row"].head(MOST_LISTED).to_numpy()
    details = ledger.details(rows, "id", "played_at", *PLAYERS, "score_ns", "score_ew", "hands")
    return details.select(pl.lit(change).alias("change"), pl.exclude("row"))


def _add_findings(report: ImportReport, staging: Staging, after: Ledger, first_new: int) -> None:
    staging.note(after.damage)
    staging.note(finding for rows, finding in after.conflict_findings() if max(rows) >= first_new)
    new_names = set(after.names_at(np.unique(after.seated[:, first_new:])))
    staging.note(similar_names(*pair) for pair in after.roster().likely_duplicates() if new_names & set(pair))
    frames, counts = [findings_frame(staging.findings)], staging.counts
    for chunk in after.chunks("findings", every_copy=True):
        found = chunk.filter(pl.col("row") >= first_new).rename({"id": "game"}).drop("row")
        for severity, count in found["severity"].value_counts().iter_rows():
            counts[severity] += count
        frames.append(found.head(MOST_LISTED))
    report.findings = pl.concat(frames).sort("severity", maintain_order=True).head(MOST_LISTED)
    report.errors, report.warnings = counts["error"], counts["warning"]
    report.notes = [str(remark) for remark in staging.remarks]
    report.skipped_files = sum(remark.skipped for remark in staging.remarks)
