"""match and simulate."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

import euchre_records as er
from euchre_records.cli import terminal
from euchre_records.cli.arguments import count
from euchre_records.cli.reading import rules_flags, rules_from
from euchre_records.cli.records import write_games
from euchre_records.cli.terminal import ERRORS_FOUND, FINE, counted, say
from euchre_records.cli.workers import Workers


def match_flags(command: ArgumentParser) -> None:
    command.add_argument("first", metavar="A", help="random, simple, open-hand, expert, or file.py:function")
    command.add_argument("second", metavar="B", help="the same")
    command.add_argument("--deals", type=count, default=1000, metavar="N", help="each is played twice (default: 1000)")
    command.add_argument("--seed", type=count, default=0)
    command.add_argument("-o", "--output", metavar="OUT", help="keep the hands, as .jsonl, .json, .parquet or .txt")
    rules_flags(command)


def match(args: Namespace) -> int:
    try:
        result = _play_on_all_cores(args)
    except er.RecordError as error:
        if not hasattr(error, "fault"):
            raise
        if args.json:
            terminal.print_json({"fault": error.fault | {"message": str(error)}})
        for line in [*(error.fault["traceback"] or "").splitlines(), f"euchre-records: {error}"]:
            terminal.mention(line)
        return ERRORS_FOUND
    if args.json:
        terminal.print_json(result.to_dict())
        return FINE
    first, second = result.bots
    say(f"{first} against {second}: {counted(result.deals, 'deal')}, each played from both sides.")
    say(f"{first} scores {result.points[0]:.3f} a hand, and {second} {result.points[1]:.3f}.")
    say(f"Difference: {result.difference:+.3f} ± {result.error:.3f} (95%: {result.low:+.3f} to {result.high:+.3f}).")
    stronger = first if result.low > 0 else second if result.high < 0 else None
    say(f"{stronger} is the stronger." if stronger else "These deals do not tell them apart.")
    if args.output:
        say(f"Wrote {counted(result.hands, 'hand')} to {args.output}.")
    return FINE


def _play_on_all_cores(args: Namespace) -> er.Match:
    options = {name: getattr(args, name) for name in ("deals", "seed", "output")}
    with terminal.progress("Playing", "deals", args.deals) as advance, redirect_stdout(sys.stderr), Workers() as pool:
        return er.match(args.first, args.second, rules=rules_from(args), executor=pool, progress=advance, **options)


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
    options = {name: getattr(args, name) for name in ("players", "seed", "reneges", "slips", "plays_only")}
    simulated = er.simulated_games(args.games, rules=rules_from(args), **options)

    def games() -> Iterator[dict[str, Any]]:
        with terminal.progress("Playing", "games", args.games) as advance:
            for game in simulated:
                yield game
                advance(1)

    if args.output:
        return write_games(args, games())
    written = (er.Game.model_validate(game).to_dict() for game in games())
    if args.json:
        terminal.print_json(list(written))
    else:
        sys.stdout.writelines(json.dumps(game, separators=(",", ":")) + "\n" for game in written)
    return FINE
