"""What an import changed, or would change, in counts and in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from euchre_records.facts.frames import findings_frame
from euchre_records.library import changes, outlines
from euchre_records.library.changes import Changes
from euchre_records.library.ledger import MOST_LISTED
from euchre_records.library.manifest import Part, file_name
from euchre_records.library.matching import Pair
from euchre_records.library.outlines import Outline
from euchre_records.library.overlaps import Overlap
from euchre_records.library.plan import Plan
from euchre_records.library.staging import Staged
from euchre_records.records.columns import PLAYERS
from euchre_records.records.findings import Finding, quoted
from euchre_records.records.names import similar_names

_CHANGE_SCHEMA = pl.Schema(
    {
        **dict.fromkeys(("change", "id", "played_at", *PLAYERS), pl.String()),
        **dict.fromkeys(("score_ns", "score_ew", "hands"), pl.Int32()),
    }
)


@dataclass
class ImportReport:
    """What an import changed, or would change. Each of the `corrected` games is also one removed and one added.

    `findings`, `changes` and `what_changed` list at most 1,000 each; the counts are exact. `questions` say why the
    import needs consent, and `needs_replace` names the sources concerned. `overlaps` are those among them that hold
    the same games under another name. `applied` is whether the library was written.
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
    corrected: int = 0
    what_changed: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    overlaps: list[str] = field(default_factory=list)


def of(plan: Plan, staged: Sequence[Staged]) -> ImportReport:
    found = changes.of(plan)
    corrected = len(found.corrected)
    report = ImportReport(added=len(found.added) + corrected, removed=len(found.lost) + corrected, corrected=corrected)
    report.already_present = sum(part.games for part in plan.incoming) - report.added
    report.notes = [str(remark) for each in staged for remark in each.remarks]
    report.skipped_files = sum(remark.skipped for each in staged for remark in each.remarks)
    _list_changes(report, plan, found)
    _ask_about_overlaps(report, plan, found)
    _ask_about_losses(report, plan, found)
    _add_findings(report, plan, staged, [_dispute(plan, *each) for each in found.disputed[:MOST_LISTED]])
    return report


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"


def _list_changes(report: ImportReport, plan: Plan, found: Changes) -> None:
    lost = outlines.outlines(found.old, found.lost[:MOST_LISTED], plan.ledger.aliases)
    added = outlines.outlines(plan.ledger.imported, found.added[:MOST_LISTED], plan.ledger.aliases)
    corrected = found.corrected[:MOST_LISTED]

    def rows(change: str, games: Iterable[Outline]) -> list[tuple[object, ...]]:
        return [(change, g.id, g.played_at, *g.players, g.score_ns, g.score_ew, g.hands) for g in games]

    listed = rows("removed", [*(was for was, _ in corrected), *lost]) + rows(
        "added", [*(now for _, now in corrected), *added]
    )
    report.changes = pl.DataFrame(listed[:MOST_LISTED], _CHANGE_SCHEMA, orient="row")
    report.what_changed = [
        *(
            f"{outlines.title(now)}: {'; '.join(outlines.differences(was, now)) or 'its record has changed'}"
            for was, now in corrected
        ),
        *(f"{outlines.described(game)} is gone" for game in lost),
    ][:MOST_LISTED]


def _names(overlap: Overlap) -> tuple[str, str]:
    """The two sources' file names, or their whole names if those are alike."""
    whole = overlap.new.source, overlap.other.source
    new, other = whole if file_name(whole[0]) == file_name(whole[1]) else map(file_name, whole)
    return quoted(new, 200), quoted(other, 200)


def _in_common(overlap: Overlap) -> str:
    new, other = _names(overlap)
    shared, games = len(overlap.pairs), overlap.other.games
    which = (
        f"{shared:,} of the {_games(games)}" if shared < games else f"all {games:,} games" if games > 1 else "the game"
    )
    return f"{new} has {which} of {other}, such as {outlines.described(overlap.pairs[0][1])}."


def _ask_about_overlaps(report: ImportReport, plan: Plan, found: Changes) -> None:
    for overlap in [] if plan.keep_both else plan.unsettled:
        if overlap.other not in plan.replaced[overlap.new.source]:
            outcome = "Going ahead counts each of those once, and keeps the other games of both."
        elif lost := _lost_from(found)[overlap.other.name]:
            outcome = f"Going ahead puts it in that source's place, and removes the {_games(lost)} that it lacks."
        else:
            outcome = "Going ahead puts it in that source's place."
        report.questions.append(f"{_in_common(overlap)} {outcome}")
        report.overlaps += [] if overlap.other.source in report.overlaps else [overlap.other.source]
    report.needs_replace += report.overlaps


def _lost_from(found: Changes) -> Counter[str]:
    counts = np.bincount(found.old.part_of(found.lost), minlength=len(found.old.parts))
    return Counter({part.name: count for part, count in zip(found.old.parts, counts.tolist(), strict=True)})


def _ask_about_losses(report: ImportReport, plan: Plan, found: Changes) -> None:
    lost = _lost_from(found)
    # A game that a correction had already taken out, or given other players, is not lost now.
    settled = {
        (each.source, repr(each.was), each.twin)
        for each in plan.spent().values()
        if each.removes or "players" in each.sets
    }
    for part in plan.fresh:
        for old in plan.replaced[part.source]:
            lost[old.name] -= min(lost[old.name], sum(source == old.source for source, *_ in settled))
            if old.source == part.source and (cause := _cause_to_ask(old, part, lost[old.name])):
                report.needs_replace.append(part.source)
                report.questions.append(
                    f"This would remove {_games(lost[old.name])} of the {old.games:,} "
                    f"from {quoted(file_name(old.source), 200)}, {cause}."
                )


def _cause_to_ask(old: Part, new: Part, lost: int) -> str | None:
    if lost and new.faults > old.faults:
        return "some of which could be read before and cannot now"
    return "which is more than a tenth" if lost * 10 > old.games else None


def _dispute(plan: Plan, overlap: Overlap, pair: Pair) -> Finding:
    (new, other), (old_copy, new_copy) = _names(overlap), pair
    message = (
        f"{other} has {outlines.described(old_copy)}, and {new} has {outlines.described(new_copy)}. "
        f"They are taken to be one game, and the copy in {new if plan.prefers_new(overlap, pair) else other} counts."
    )
    return Finding("conflicting-copies", message, overlap.new.source, game=new_copy.id)


def _library_findings(plan: Plan, first_row: int) -> list[Finding]:
    ledger = plan.ledger
    new_names = set(ledger.names_at(np.unique(ledger.seated[:, first_row:])))
    twice = [
        Finding("repeated-games", f"{_in_common(overlap)} They count twice.", overlap.new.source)
        for overlap in (plan.unsettled if plan.keep_both else [])
    ]
    return [
        *ledger.damage,
        *twice,
        *ledger.stale_findings(leave_out=plan.spent()),
        *ledger.unmerged_findings(),
        *(finding for rows, finding in ledger.conflict_findings() if max(rows) >= first_row),
        *(similar_names(*pair) for pair in ledger.roster().likely_duplicates() if new_names & set(pair)),
    ]


def _add_findings(report: ImportReport, plan: Plan, staged: Sequence[Staged], disputes: list[Finding]) -> None:
    ledger = plan.ledger
    first_row = int(ledger.starts[-1]) - sum(part.games for part in plan.incoming)
    general = disputes + _library_findings(plan, first_row)
    report.notes += [finding.message for finding in general if finding.code == "repeated-games"]
    counts = Counter(finding.severity for finding in general)
    counts.update(error=sum(each.errors for each in staged), warning=sum(each.warnings for each in staged))
    frames = [findings_frame([*(finding for each in staged for finding in each.findings), *general])]
    for chunk in ledger.chunks("findings", every_copy=True):
        found = chunk.filter(pl.col("row") >= first_row, ~pl.col("row").is_in(ledger.removed))
        counts.update(dict(found["severity"].value_counts().iter_rows()))
        frames.append(found.rename({"id": "game"}).drop("row").head(MOST_LISTED))
    report.findings = pl.concat(frames).sort("severity", maintain_order=True).head(MOST_LISTED)
    report.errors, report.warnings = counts["error"], counts["warning"]
