"""review: a short account of each game, the turning points first."""

from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from euchre_records._api import reviewing
from euchre_records.analysis.verdicts import ESTIMATES, Decision, Review
from euchre_records.cli import terminal
from euchre_records.cli.arguments import count, library_flag
from euchre_records.cli.choosing import Chosen, choosing_flags
from euchre_records.cli.reading import reading_flags
from euchre_records.cli.replaying import heading
from euchre_records.cli.terminal import ERRORS_FOUND, FINE, counted, say
from euchre_records.engine.cards import SUIT_NAMES, show
from euchre_records.engine.seats import SEATS
from euchre_records.inputs import sole_library
from euchre_records.records.models import Game
from euchre_records.referee.game import Replay, replay_game
from euchre_records.referee.table import Table
from euchre_records.stats.chances import chances_through

_TURNING_POINTS, _MISTAKES = 3, 6


def review_flags(command: ArgumentParser) -> None:
    reading_flags(command, "*")
    choosing_flags(command)
    library_flag(command)
    command.add_argument(
        "--hindsight", action="store_true", help="skip the sampling: only the exact, open-hand verdicts"
    )
    command.add_argument("--samples", type=count, metavar="N", help="deals sampled for each decision (default: 300)")
    command.add_argument("--seed", type=count, default=0)


def review(args: Namespace) -> int:
    if not args.paths:
        from euchre_records.cli.library import existing_library

        library = existing_library(args)
        if not (args.game or args.json or args.hindsight or args.hand):
            return _whole_library(library.path)
        args.paths = [library.path]
    chosen, documents = Chosen(args), []
    with terminal.progress("Reviewing", "games") as advance, closing(_reviews(args, chosen)) as reviews:
        for game, reviewed in reviews:
            advance(1)
            replayed = replay_game(game, suggest=False)
            chosen.errors += sum(f.severity == "error" and args.hand in (None, f.hand) for f in replayed.findings)
            if args.json:
                documents.append(reviewed.to_dict())
            else:
                _print_review(replayed, reviewed, args.hand is not None)
    if args.json:
        terminal.print_json(documents)
    return ERRORS_FOUND if chosen.errors else FINE


def _reviews(args: Namespace, chosen: Chosen) -> Generator[tuple[Game, Review]]:
    samples = reviewing.SAMPLES if args.samples is None else args.samples
    folder = sole_library(chosen.games)
    if folder is None or args.hindsight or args.seed or samples != reviewing.SAMPLES:
        make = partial(reviewing.review, hand=args.hand, hindsight=args.hindsight, samples=samples, seed=args.seed)
        yield from ((game, make(game)) for game in chosen)
        return
    from euchre_records.library.ledger import Ledger

    ledger, found = Ledger(folder), False
    chosen.errors += len(ledger.damage)
    terminal.print_findings([finding.to_dict() for finding in ledger.damage], terminal.mention)
    games = (
        (content, game)
        for content, game in ledger.records(ledger.counted)
        if args.game in (None, game.id) and chosen.has_hand(game)
    )
    with closing(reviewing.stored_reviews(folder, games, args.hand)) as reviews:
        for reviewed in reviews:
            found = True
            yield reviewed
    if not found:
        chosen.refuse_if_picky()


def _whole_library(folder: Path) -> int:
    from euchre_records.cli.statistics import print_statistics
    from euchre_records.library.store import Library
    from euchre_records.stats.league import League

    with terminal.progress("Reviewing", "games") as advance:
        done = reviewing.review_library(Library(folder), progress=lambda _, total: advance(1, total))
    table = League(Library(folder)).table("player", ["luck", "adjusted_margin", "points_lost", "mistake_rate"])
    say(f"Reviewed {counted(done, 'new game')}.")
    if len(table := table.drop_nulls("points_lost")):
        print_statistics(table.select(name for name in table.columns if not name.startswith("rat")).sort("points_lost"))
        say(ESTIMATES)
    return FINE


def _option(kind: str, choice: str) -> str:
    if kind in ("card", "discard"):
        return f"{'playing' if kind == 'card' else 'discarding'} {show(choice)}"
    words = {
        "pass": "passing",
        "order": "ordering up",
        "alone": "going alone",
        "partner": "taking partner along",
    }
    return words.get(choice) or f"naming {SUIT_NAMES[choice]}"


def _place(number: int, decision: Decision, table: Table) -> str:
    trick = f", trick {decision.trick}" if decision.trick else ""
    return f"  Hand {number}{trick}, {table.name(decision.seat)}: {_option(decision.kind, decision.choice)}"


def _turning_points(replayed: Replay, reviewed: Review, table: Table) -> Iterator[str]:
    chances = chances_through(replayed)
    swings = [(chances[h.hand - 1], chances[h.hand], h) for h in reviewed.hands]
    known = [(before, after, hand) for before, after, hand in swings if before is not None and after is not None]
    for before, after, hand in sorted(known, key=lambda swing: -abs(swing[1] - swing[0]))[:_TURNING_POINTS]:
        played = replayed.hands[hand.hand - 1]
        story = table.describe(played.points or (0, 0))
        if played.maker and played.trump and played.maker_tricks is not None:
            par = "" if hand.par_tricks is None else f" (par {hand.par_tricks})"
            call = SUIT_NAMES[played.trump] + (" alone" if played.alone else "")
            story = f"{table.name(played.maker)} made {call} and took {played.maker_tricks}{par}, {story}"
        luck = f" The cards were worth {abs(hand.luck):.1f} to {table.side_name(hand.luck < 0)}." if hand.luck else ""
        yield f"  Hand {hand.hand}: {story}. Chance for {table.side_name(0)}: {before:.0%} to {after:.0%}.{luck}"


def _print_review(replayed: Replay, reviewed: Review, one_hand: bool) -> None:
    table = Table(replayed.rules, replayed.game.players)
    decisions = [(hand.hand, decision) for hand in reviewed.hands for decision in hand.decisions]
    weighed = [(number, decision) for number, decision in decisions if decision.points_lost is not None]
    mistakes = sorted((pair for pair in weighed if pair[1].mistake), key=lambda pair: -(pair[1].points_lost or 0))
    gifts = [
        (number, d) for number, d in decisions if d.hindsight_points_lost or (one_hand and d.hindsight_tricks_lost)
    ]
    sections = {
        "Turning points": list(_turning_points(replayed, reviewed, table)),
        f"Costliest of {counted(len(mistakes), 'mistake')}, on what the player knew": [
            f"{_place(number, d, table)} cost about {d.points_lost:.2f} ± {d.error:.2f} points; "
            f"{_option(d.kind, d.best or '')} was best."
            for number, d in mistakes[: None if one_hand else _MISTAKES]
        ],
        "In hindsight, with every card face up": [
            f"{_place(number, d, table)} gave away {counted(d.hindsight_tricks_lost or 0, 'trick')}, a swing of "
            f"{counted(d.hindsight_points_lost or 0, 'point')}; "
            f"{show(max(d.hindsight, key=d.hindsight.__getitem__))} would not have."
            for number, d in gifts
            if d.hindsight
        ],
        "Not reviewed": [f"  Hand {hand.hand}: {hand.skipped}." for hand in reviewed.hands if hand.skipped]
        + [f"  {note}" for hand in reviewed.hands for note in hand.notes if one_hand],
    }
    say(heading(replayed))
    for title, lines in sections.items():
        for line in ["", title, *lines] if lines else ():
            say(line)
    if weighed:
        say()
        rows = [(table.name(seat), [d for _, d in weighed if d.seat == seat]) for seat in SEATS]
        terminal.print_table(
            ["Player", "Decisions", "Mistakes", "Points lost"],
            [
                (
                    name,
                    len(own),
                    sum(bool(d.mistake) for d in own),
                    f"{sum(d.points_lost or 0 for d in own):.1f}",
                )
                for name, own in rows
            ],
        )
    if reviewed.luck is not None:
        margin = replayed.score and replayed.score[0] - replayed.score[1]
        adjusted = (
            ""
            if one_hand or margin is None
            else f" Their margin was {margin:+}, or {margin - reviewed.luck:+.1f} without the luck."
        )
        say()
        say(f"Luck: {reviewed.luck:+.1f} points for {table.side_name(0)}.{adjusted}")
        say(ESTIMATES)
    say()
