"""Commands and flags. Nothing heavy is imported here, so that `--help` is instant."""

from argparse import ArgumentParser, ArgumentTypeError, _SubParsersAction
from typing import Any

from euchre_records import __version__

_PATH = "a file of any supported format, a folder, a library, or - for standard input"


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"{text!r} has no '='")
    return name.strip(), value.strip()


def _rules(command: Any) -> None:
    command.add_argument(
        "--rules",
        metavar="PRESET|FILE",
        help="standard, british, australian, new_zealand, ontario, or a JSON file",
    )
    command.add_argument(
        "--rule",
        action="append",
        type=_pair,
        default=[],
        metavar="NAME=VALUE",
        help="one rule, such as target=11",
    )


def _reading(command: ArgumentParser, paths: str, event: str = "the event") -> None:
    command.add_argument("paths", nargs=paths, metavar="PATH", help=_PATH)
    stated = command.add_argument_group("for what a source does not state")
    _rules(stated)
    stated.add_argument("--date", help="the date played, as 2026-03-04")
    stated.add_argument("--event", help=event)
    sheets = command.add_argument_group("for unclear sheets")
    sheets.add_argument(
        "--column",
        action="append",
        type=_pair,
        default=[],
        metavar="NAME=HEADER",
        help="say what a column is, such as score1=Reds",
    )
    sheets.add_argument(
        "--mark",
        action="append",
        type=_pair,
        default=[],
        metavar="MARK=MEANING",
        help="a score card's mark: call, alone or none",
    )
    order = sheets.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_const", const=True, help="01/02/2026 is 1 February")
    order.add_argument(
        "--month-first", action="store_const", const=False, dest="day_first", help="01/02/2026 is January 2"
    )
    sheets.add_argument("--fill-down", action="store_true", help="a blank date, event or round repeats the one above")
    sheets.add_argument("--encoding", help="the code page of text that is not Unicode, such as cp1250")


def _library(command: ArgumentParser) -> None:
    command.add_argument("--library", metavar="DIR", help="default: $EUCHRE_RECORDS_LIBRARY, or your data directory")


def _choosing(command: ArgumentParser) -> None:
    command.add_argument("--game", metavar="ID", help="only the game with this id")
    command.add_argument("--hand", type=_count, metavar="N", help="only this hand, counted from 1")


def _command(commands: "_SubParsersAction[ArgumentParser]", name: str, run: str, summary: str) -> ArgumentParser:
    command = commands.add_parser(
        name, help=summary, description=summary[0].upper() + summary[1:] + ".", allow_abbrev=False
    )
    command.set_defaults(run=run)
    if name != "dashboard":
        command.add_argument("--json", action="store_true", help="print one JSON document and nothing else")
    return command


def parser() -> ArgumentParser:
    main = ArgumentParser(
        prog="euchre-records",
        description="Record, referee and understand games of euchre.",
        epilog="Exit status: 0 no errors (warnings allowed), 1 errors in the records, 2 could not run.",
        allow_abbrev=False,
    )
    main.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = main.add_subparsers(dest="command", required=True, metavar="COMMAND")

    command = _command(commands, "validate", "records.validate", "find reneges, illegal play and scoring slips")
    _reading(command, "+")
    command.add_argument(
        "--ignore", action="append", default=[], metavar="CODE", help="leave out findings with this code"
    )
    command.add_argument(
        "--max-findings",
        type=_count,
        metavar="N",
        help="list at most N (default: 100, or all with --json or --findings); counts stay exact",
    )
    command.add_argument("--findings", metavar="OUT.parquet", help="also write every finding to a Parquet file")

    command = _command(commands, "replay", "replaying.replay", "show games trick by trick")
    _reading(command, "+")
    _choosing(command)

    command = _command(
        commands,
        "import",
        "library.import_",
        "add games to a library, replacing earlier imports of the same source",
    )
    _reading(command, "+")
    _library(command)
    command.add_argument("--source", metavar="NAME", help="the source's name (default: each file's path)")
    command.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")
    command.add_argument(
        "--replace", action="store_true", help="go ahead even if over a tenth of a source's games would go"
    )

    command = _command(commands, "sources", "library.sources", "list, remove and restore a library's sources")
    _library(command)
    action = command.add_mutually_exclusive_group()
    action.add_argument("--remove", metavar="NAME", help="take a source's games out")
    action.add_argument(
        "--restore", metavar="NAME", help="bring back a source as it was before it was removed or replaced"
    )
    action.add_argument("--removed", action="store_true", help="list what can be restored")
    action.add_argument("--purge", action="store_true", help="delete for good all that could be restored")

    command = _command(commands, "aliases", "library.aliases", "list, add and remove other names for one player")
    _library(command)
    action = command.add_mutually_exclusive_group()
    action.add_argument("--add", nargs=2, metavar=("ALIAS", "NAME"), help="count ALIAS as NAME")
    action.add_argument("--remove", metavar="ALIAS")
    action.add_argument("--suggest", action="store_true", help="list names that may be one person")
    command.add_argument("--source", metavar="NAME", help="only in this source")

    command = _command(commands, "convert", "records.convert", "write games in another format")
    _reading(command, "+")
    command.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="OUT",
        help="ends in .json, .jsonl, .parquet, .egn or .csv; text may add .gz or .zst",
    )
    command.add_argument("--facts", choices=("games", "hands", "seats"), help="write this derived table instead")
    command.add_argument("--game", metavar="ID", help="only the game with this id")

    command = _command(commands, "stats", "statistics.stats", "statistics of players, partnerships and more")
    _reading(command, "*", event="only this event's games")
    _library(command)
    command.add_argument(
        "--by",
        action="append",
        metavar="DIMENSION",
        help="player (default), partnership, agent, or others, as in player,opponent",
    )
    command.add_argument(
        "--metric", action="append", metavar="NAME", help="these metrics instead of the usual ones, or all"
    )
    command.add_argument(
        "--where",
        action="append",
        type=_pair,
        default=[],
        metavar="DIMENSION=VALUE",
        help="such as player=Ann or seat=dealer",
    )
    command.add_argument("--since", metavar="DATE")
    command.add_argument("--until", metavar="DATE")
    action = command.add_mutually_exclusive_group()
    action.add_argument("--standings", choices=("wins", "points"), help="rank the players, with tie-breaks")
    action.add_argument("--behind", metavar="METRIC", help="list the hands or games behind the cell that --where picks")
    action.add_argument("--list-metrics", action="store_true", help="define every metric and dimension")

    command = _command(
        commands,
        "review",
        "reviewing.review",
        "what each decision cost, and what was luck; with no PATH, for a whole library",
    )
    _reading(command, "*")
    _choosing(command)
    _library(command)
    command.add_argument(
        "--hindsight", action="store_true", help="skip the sampling: only the exact, open-hand verdicts"
    )
    command.add_argument("--samples", type=_count, metavar="N", help="deals sampled for each decision (default: 300)")
    command.add_argument("--seed", type=_count, default=0)

    command = _command(commands, "dashboard", "serving.dashboard", "open the dashboard, on 127.0.0.1")
    _reading(command, "*")
    _library(command)
    command.add_argument("--sample", action="store_true", help="start on the simulated sample league")
    command.add_argument("--port", type=_count, metavar="N", help="default: 8501, or the next that is free")
    command.add_argument("--no-browser", action="store_true")

    command = _command(commands, "simulate", "records.simulate", "play seeded games between bots")
    command.add_argument("-o", "--output", metavar="OUT", help="as for convert (default: JSONL on standard output)")
    command.add_argument("--games", type=_count, default=120, metavar="N")
    command.add_argument("--players", type=_count, default=12, metavar="N")
    command.add_argument("--seed", type=_count, default=0)
    _rules(command)
    command.add_argument("--reneges", type=float, default=0, metavar="CHANCE", help="of a renege in each hand")
    command.add_argument("--slips", type=float, default=0, metavar="CHANCE", help="of a scoring slip in each hand")
    command.add_argument("--plays-only", action="store_true", help="leave out the dealt hands")
    return main
