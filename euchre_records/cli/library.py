"""import, sources and aliases."""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

import polars as pl

from euchre_records.cli import terminal
from euchre_records.cli.arguments import library_flag
from euchre_records.cli.reading import games_from, reading_flags
from euchre_records.cli.terminal import COULD_NOT_RUN, ERRORS_FOUND, FINE, counted, say
from euchre_records.library.importer import ImportReport
from euchre_records.library.ledger import Ledger
from euchre_records.library.store import Library
from euchre_records.records.findings import RecordError, listed


def existing_library(args: Namespace) -> Library:
    """A library that was named must be there, so that a typo does not look like an empty one."""
    library = Library(args.library)
    if args.library and not library.path.is_dir():
        raise RecordError(f"there is no library at {args.library}")
    return library


def _would_remove(report: ImportReport) -> str:
    return (
        f"This would remove {counted(report.removed, 'game')} (and add {report.added:,}), "
        f"more than a tenth of those from {listed(report.needs_replace)}."
    )


def import_flags(command: ArgumentParser) -> None:
    reading_flags(command, "+")
    library_flag(command)
    command.add_argument("--source", metavar="NAME", help="the source's name (default: each file's path)")
    command.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
    command.add_argument(
        "--replace", action="store_true", help="go ahead even if over a tenth of a source's games would go"
    )


def import_(args: Namespace) -> int:
    library, games = Library(args.library), games_from(args)
    with ExitStack() as bar:

        def ask(report: ImportReport) -> bool:
            bar.close()
            if args.json or not sys.stdin.isatty():
                return False
            terminal.mention(f"{_would_remove(report)} Go ahead? [y/N]")
            return sys.stdin.readline().strip().lower() in ("y", "yes")

        advance = bar.enter_context(terminal.progress("Importing"))
        try:
            report = library.add(
                games, source=args.source, dry_run=args.dry_run, replace=args.replace or ask, progress=advance
            )
        except OSError as error:
            raise RecordError(f"the import into {library.path} failed, and no game was lost: {error}") from None
    if not report.applied and not args.dry_run:
        terminal.complain(f"{_would_remove(report)} Nothing was changed; add --replace to go ahead.")
        return COULD_NOT_RUN
    if args.json:
        terminal.print_json(
            {
                name: value.to_dicts() if isinstance(value, pl.DataFrame) else value
                for name, value in vars(report).items()
            }
        )
    else:
        _print_import(report, library)
    return ERRORS_FOUND if report.errors else FINE


def _print_import(report: ImportReport, library: Library) -> None:
    terminal.print_findings(report.findings.head(50).iter_rows(named=True))
    if report.errors + report.warnings > 50:
        say(f"Only the first 50 findings are listed; `euchre-records validate {library.path}` has those in the games.")
    terminal.print_notes(report.notes)
    added, removed = ("Added", "removed") if report.applied else ("Would add", "remove")
    tally = terminal.tally(report.errors, report.warnings, report.skipped_files)
    say(
        f"{added} {counted(report.added, 'game')} and {removed} {report.removed:,}; "
        f"{report.already_present:,} already present. {tally}"
    )
    say(f"Library: {library.path}")
    if report.removed and report.applied:
        say("To undo this: euchre-records sources --restore NAME")


def _print(table: pl.DataFrame, as_json: bool, if_empty: str) -> int:
    if as_json:
        terminal.print_json(table.to_dicts())
    elif table.is_empty():
        say(if_empty)
    else:
        terminal.print_table(table.columns, table.iter_rows())
    return FINE


def sources_flags(command: ArgumentParser) -> None:
    library_flag(command)
    action = command.add_mutually_exclusive_group()
    action.add_argument("--remove", metavar="NAME", help="take a source's games out")
    action.add_argument(
        "--restore", metavar="NAME", help="bring back a source as it was before it was removed or replaced"
    )
    action.add_argument("--removed", action="store_true", help="list what can be restored")
    action.add_argument("--purge", action="store_true", help="delete for good all that could be restored")


def sources(args: Namespace) -> int:
    library = existing_library(args)
    if args.remove:
        library.remove(args.remove)
        terminal.mention(f"Removed. To undo this: euchre-records sources --restore {shlex.quote(args.remove)}")
    elif args.restore:
        library.restore(args.restore)
    elif args.purge:
        library.purge()
    table = library.sources(removed=args.removed)
    return _print(table if args.json else table.drop("file"), args.json, "There are none.")


def aliases_flags(command: ArgumentParser) -> None:
    library_flag(command)
    action = command.add_mutually_exclusive_group()
    action.add_argument("--add", nargs=2, metavar=("ALIAS", "NAME"), help="count ALIAS as NAME")
    action.add_argument("--remove", metavar="ALIAS")
    action.add_argument("--suggest", action="store_true", help="list names that may be one person")
    command.add_argument("--source", metavar="NAME", help="only in this source")


def aliases(args: Namespace) -> int:
    library = existing_library(args)
    if args.suggest:
        pairs = Ledger(library.path).roster().likely_duplicates()
        return _print(
            pl.DataFrame(pairs, {"alias": pl.String, "name": pl.String}, orient="row"),
            args.json,
            "No names look alike.",
        )
    if args.add:
        library.add_alias(*args.add, source=args.source)
    elif args.remove:
        library.remove_alias(args.remove, source=args.source)
    return _print(
        library.aliases(), args.json, "There are no aliases. `--suggest` lists likely ones; `--add` adds one."
    )
