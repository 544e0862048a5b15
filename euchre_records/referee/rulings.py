"""An organiser's rulings, which a game carries under `settled`."""

from collections.abc import Iterable, Sequence

from euchre_records.records.findings import Finding
from euchre_records.records.models import Settlement


def _ruling_on(finding: Finding, settled: Sequence[Settlement]) -> Settlement | None:
    """The last word on a finding. A ruling that names no seat or trick covers them all."""
    for ruling in reversed(settled):
        same_kind = (ruling.code, ruling.hand) == (finding.code, finding.hand)
        if same_kind and ruling.seat in (None, finding.seat) and ruling.trick in (None, finding.trick):
            return ruling
    return None


def rule_on(findings: Iterable[Finding], settled: Sequence[Settlement]) -> None:
    for finding in findings:
        if ruling := _ruling_on(finding, settled):
            finding.ruling, finding.why = ruling.verdict, ruling.why


def penalised_seat(findings: Iterable[Finding], settled: Sequence[Settlement]) -> str | None:
    """Who pays for a renege that the table did not call. A hand has one penalty, for the first such renege."""
    for finding in findings:
        ruling = _ruling_on(finding, settled) if finding.code == "renege" and not finding.called else None
        if ruling and ruling.verdict == "confirmed" and ruling.penalty:
            return finding.seat
    return None


def written_score_stands(settled: Sequence[Settlement]) -> bool:
    """Whether the organiser has ruled for the written final score, against the sum of the hands."""
    ruling = _ruling_on(Finding("wrong-score", ""), settled)
    return ruling is not None and ruling.verdict == "dismissed"
