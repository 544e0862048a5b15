"""simulate."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from itertools import islice
from typing import Any

from euchre_records.cli import terminal
from euchre_records.cli.arguments import count
from euchre_records.cli.reading import rules_flags, rules_from
from euchre_records.cli.records import write_games
from euchre_records.cli.terminal import FINE
from euchre_records.formats.options import ReadOptions
from euchre_records.records.findings import RecordError


def simulate_flags(command: ArgumentParser) -> None:
    command.add_argument("-o", "--output", metavar="OUT", help="as for convert (default: JSONL on standard output)")
    command.add_argument("--games", type=count, default=120, metavar="N")
    command.add_argument("--players", type=count, default=12, metavar="N")
    command.add_argument("--seed", type=count, default=0)
    rules_flags(command)
    command.add_argument("--reneges", type=float, default=0, metavar="CHANCE", help="of a renege in each hand")
    command.add_argument("--slips", type=float, default=0, metavar="CHANCE", help="of a scoring slip in each hand")
    command.add_argument("--plays-only", action="store_true", help="leave out the dealt hands")


def simulate(args: Namespace) -> int:
    from euchre_records.formats import json_writer
    from euchre_records.records.models import parse_game
    from euchre_records.simulate.league import Faults, season

    rules = ReadOptions(rules=rules_from(args)).rules
    if not 4 <= args.players <= 100_000 or not (0 <= args.reneges <= 1 and 0 <= args.slips <= 1):
        raise RecordError("it takes 4 to 100,000 players, and chances between 0 and 1")

    def games() -> Iterable[dict[str, Any]]:
        with terminal.progress("Playing", "games", args.games) as advance:
            for game in islice(
                season(args.players, args.seed, rules, Faults(args.reneges, args.slips), not args.plays_only),
                args.games,
            ):
                yield game
                advance(1)

    if args.output:
        return write_games(args, games())
    written = (parse_game(game).to_dict() for game in games())
    if args.json:
        terminal.print_json(list(written))
    else:
        sys.stdout.writelines(json_writer.as_lines(written))
    return FINE
