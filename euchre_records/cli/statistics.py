"""stats."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

import polars as pl

from euchre_records.cli import terminal
from euchre_records.cli.arguments import library_flag, pair
from euchre_records.cli.library import existing_library
from euchre_records.cli.reading import games_from, reading_flags
from euchre_records.cli.terminal import ERRORS_FOUND, FINE, mention, say
from euchre_records.facts.exports import as_json
from euchre_records.records.findings import RecordError, listed
from euchre_records.stats.catalogue import DIMENSIONS, METRICS
from euchre_records.stats.league import League

_ON_SCREEN = ("games", "wins", "win_rate", "margin", "hands", "calls", "made_rate", "loners", "reneges")
_MOST_ROWS = 1000


def _split(values: list[str] | None) -> list[str]:
    return [name.strip() for value in values or () for name in value.split(",")]


def stats_flags(command: ArgumentParser) -> None:
    reading_flags(command, "*", event="only this event's games")
    library_flag(command)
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
        type=pair,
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


def stats(args: Namespace) -> int:
    if args.list_metrics:
        return _list_metrics(args.json)
    library = existing_library(args) if args.library or not args.paths else None
    with terminal.progress("Reading") as advance:
        games = games_from(args, fill_event=False) if args.paths else library
        assert games is not None
        whole = League(games, progress=advance, _aliases=library.path if library else None)
    league = whole.filter(event=args.event, since=args.since, until=args.until)
    by, metrics = _split(args.by) or ["player"], _split(args.metric)
    where = {name: value.split("&") if name == "partnership" else value for name, value in args.where}
    if len(where.get("partnership", "ab")) != 2:
        raise RecordError('write a pair as --where "partnership=Ann & Cy"')
    metrics = list(METRICS) if "all" in metrics else metrics
    if args.standings:
        table = league.standings(args.standings)
    elif args.behind:
        table = league.behind(args.behind, where)
    else:
        table = league.table(by, metrics or (None if args.json else _ON_SCREEN), where=where)

    problems = league._problems()
    terminal.print_findings(problems.head(20).iter_rows(named=True), mention)
    terminal.print_notes(whole.notes, mention)
    if args.json:
        terminal.print_json_pieces(as_json([table]))
    elif table.is_empty():
        events = whole.overview()["events"]
        hint = f" The events are {listed(events, 20)}." if args.event and events else ""
        say(f"There is nothing to count by {listed(by)} in these games.{hint}")
    else:
        print_statistics(
            table
            if metrics or args.standings
            else table[[column.name for column in table if column.null_count() < len(table)]]
        )
    return ERRORS_FOUND if (problems["severity"] == "error").any() else FINE


def print_statistics(table: pl.DataFrame) -> None:
    for ranking in ("rating", "synergy"):
        if ranking in table:
            table = table.sort(ranking, descending=True, nulls_last=True, maintain_order=True)
    parts = [f"{name}_{part}" for name in table.columns for part in ("low", "high", "count", "of")]
    names = [name for name in table.columns if name not in (*parts, "rated_games", "ref")]
    terminal.print_table(
        [METRICS[name].label if name in METRICS else name.replace("_", " ").capitalize() for name in names],
        ([_cell(name, row) for name in names] for row in table.head(_MOST_ROWS).iter_rows(named=True)),
    )
    if len(table) > _MOST_ROWS:
        say(f"These are the first {_MOST_ROWS:,} of {len(table):,} rows; --json has them all.")
    if any(name in table for name in parts):
        say("Brackets hold 95% intervals; - means that no record shows it. `stats --list-metrics` defines each column.")


def _cell(name: str, row: dict[str, Any]) -> str:
    value = row[name]
    if value is None:
        return "" if name == "tiebreak" else "-"
    if not isinstance(value, float):
        return " & ".join(value) if isinstance(value, list) else str(value)
    low, high = row.get(f"{name}_low"), row.get(f"{name}_high")
    if name in METRICS and METRICS[name].kind == "share":
        return f"{value:.0%}" + ("" if low is None or high is None else f" [{low * 100:.0f}, {high * 100:.0f}]")
    digits = 3 if name == "points_lost" else 1 if name in ("margin", "rating", "synergy") else 2
    return f"{value:z.{digits}f}" + ("" if low is None else f" [{low:z.{digits}f}, {high:z.{digits}f}]")


def _list_metrics(wants_json: bool) -> int:
    keys: Sequence[str] = ("name", "needs", "numerator", "denominator", "help")
    if wants_json:
        terminal.print_json(
            {
                "metrics": [{key: getattr(metric, key) for key in keys} for metric in METRICS.values()],
                "dimensions": DIMENSIONS,
            }
        )
        return FINE
    terminal.print_table(
        ["Metric", "Needs", "Meaning"],
        [(metric.name, metric.needs, metric.help) for metric in METRICS.values()],
    )
    say()
    terminal.print_table(["Dimension", "Meaning"], DIMENSIONS.items())
    return FINE
