"""validate and convert."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from euchre_records._api.checking import Report, check
from euchre_records.cli import terminal
from euchre_records.cli.arguments import count
from euchre_records.cli.reading import games_from, reading_flags
from euchre_records.cli.terminal import ERRORS_FOUND, FINE, counted, say
from euchre_records.formats.files import replacing
from euchre_records.records.findings import Finding

_LISTED = 100


def _summary(report: Report) -> dict[str, Any]:
    return {
        name: getattr(report, name)
        for name in ("games", "hands", "errors", "warnings", "by_code", "skipped_files", "notes")
    }


def validate_flags(command: ArgumentParser) -> None:
    reading_flags(command, "+")
    command.add_argument(
        "--ignore", action="append", default=[], metavar="CODE", help="leave out findings with this code"
    )
    command.add_argument(
        "--max-findings",
        type=count,
        metavar="N",
        help="list at most N (default: 100, or all with --json or --findings); counts stay exact",
    )
    command.add_argument("--findings", metavar="OUT.parquet", help="also write every finding to a Parquet file")


def validate(args: Namespace) -> int:
    games, report = games_from(args), Report()
    listed = args.max_findings if args.max_findings is not None or args.json else _LISTED
    ignore = [code for codes in args.ignore for code in codes.split(",")]
    with terminal.progress("Refereeing") as advance:
        findings = check(games, report, ignore, None if args.findings else listed, advance)
        if args.findings:
            from euchre_records._api.writing import check_output

            check_output(games, Path(args.findings))
            findings = _saved(findings, Path(args.findings))
        shown = (finding.to_dict() for at, finding in enumerate(findings) if listed is None or at < listed)
        if args.json:
            _print_report(shown, report)
        else:
            terminal.print_findings(shown)
    if not args.json:
        terminal.print_notes(report.notes)
        if listed is not None and report.errors + report.warnings > listed:
            say(f"The list stops at {listed:,}; see --max-findings and --findings. In all:")
            terminal.print_table(["finding", "count"], sorted(report.by_code.items()))
        tally = terminal.tally(report.errors, report.warnings, report.skipped_files)
        say(f"{counted(report.games, 'game')}, {counted(report.hands, 'hand')}: {tally}")
    return ERRORS_FOUND if report.errors else FINE


def _print_report(findings: Iterator[dict[str, Any]], report: Report) -> None:
    """Findings go out as they come, so memory does not grow with them. The counts follow."""
    opening = '{"findings": ['
    while some := list(islice(findings, 1000)):
        sys.stdout.write(opening + json.dumps(some)[1:-1])
        opening = ", "
    print(opening.removeprefix(", ") + "], " + json.dumps(_summary(report))[1:])


def _saved(findings: Iterator[Finding], path: Path) -> Iterator[Finding]:
    import pyarrow.parquet as pq

    from euchre_records.facts.frames import findings_frame

    with (
        replacing(path) as partial,
        pq.ParquetWriter(partial, findings_frame([]).to_arrow().schema) as writer,
    ):
        while some := list(islice(findings, 20_000)):
            writer.write_table(findings_frame(some).to_arrow())
            yield from some


def write_games(args: Namespace, games: Any, **options: Any) -> int:
    from euchre_records._api.writing import NothingRead, write

    try:
        report, outcome = write(games, args.output, **options), f" to {args.output}"
    except NothingRead as refusal:
        report, outcome = refusal.report, f", so {args.output} is untouched"
    findings = [finding.to_dict() for finding in report._listed]
    if args.json:
        terminal.print_json(_summary(report) | {"findings": findings})
    else:
        terminal.print_findings(findings)
        terminal.print_notes(report.notes)
        say(f"Wrote {counted(report.games, 'game')} and {counted(report.hands, 'hand')}{outcome}.")
    return ERRORS_FOUND if report.errors else FINE


def convert_flags(command: ArgumentParser) -> None:
    reading_flags(command, "+")
    command.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help="ends in .json, .jsonl, .parquet, .egn or .csv; text may add .gz or .zst",
    )
    command.add_argument("--facts", choices=("games", "hands", "seats"), help="write this derived table instead")
    command.add_argument("--game", metavar="ID", help="only the game with this id")


def convert(args: Namespace) -> int:
    with terminal.progress("Converting") as advance:
        return write_games(args, games_from(args), facts=args.facts, game_id=args.game, progress=advance)
