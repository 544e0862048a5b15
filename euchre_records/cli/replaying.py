"""replay: games as readable tables."""

from argparse import ArgumentParser, Namespace

from euchre_records.cli import terminal
from euchre_records.cli.choosing import Chosen, choosing_flags
from euchre_records.cli.reading import reading_flags
from euchre_records.cli.terminal import ERRORS_FOUND, FINE, say
from euchre_records.engine.cards import SUIT_NAMES, SYMBOLS, show
from euchre_records.engine.seats import SEATS
from euchre_records.referee.game import Replay, replay_game
from euchre_records.referee.hand import HandReplay
from euchre_records.referee.table import Table


def replay_flags(command: ArgumentParser) -> None:
    reading_flags(command, "+")
    choosing_flags(command)


def replay(args: Namespace) -> int:
    chosen, documents, errors = Chosen(args), [], 0
    for game in chosen:
        replayed = replay_game(game)
        errors += sum(f.severity == "error" and args.hand in (None, f.hand) for f in replayed.findings)
        if args.json:
            document = replayed.to_dict()
            documents.append(
                document | {"hands": [hand for hand in document["hands"] if args.hand in (None, hand["hand"])]}
            )
        else:
            _print_game(replayed, args.hand)
    if args.json:
        terminal.print_json(documents)
    return ERRORS_FOUND if errors or chosen.errors else FINE


def heading(replayed: Replay) -> str:
    table, game = Table(replayed.rules, replayed.game.players), replayed.game
    about = ", ".join(filter(None, [f"Game {game.id}", game.played_at, game.event]))
    score = f"{replayed.score[0]}–{replayed.score[1]}" if replayed.score else "score unknown"
    unfinished = "" if replayed.status == "finished" else " (unfinished)"
    return f"{about}: {table.side_name(0)} against {table.side_name(1)}, {score}{unfinished}"


def _print_game(replayed: Replay, only: int | None) -> None:
    say(heading(replayed))
    table = Table(replayed.rules, replayed.game.players)
    shown = [
        pair for pair in zip(replayed.hands, replayed.running_scores[1:], strict=True) if only in (None, pair[0].number)
    ]
    for hand, score in shown:
        say()
        _print_hand(hand, table)
        after = f"; the score is {score[0]}–{score[1]}" if score else ""
        say(f"Result: {table.describe(hand.points)}{after}." if hand.points else "Result: unknown.")
        for finding in replayed.findings:
            if finding.hand == hand.number:
                say(f"! {finding.severity} {finding.code}: {finding.message}")
    for finding in replayed.findings:
        if finding.hand is None:
            say(f"! {finding.severity} {finding.code}: {finding.message}")
    if any(hand.tricks for hand, _ in shown):
        say()
        say("> led   * won the trick   ! fault")
    say()


def _print_hand(hand: HandReplay, table: Table) -> None:
    record = hand.record
    dealt = f": {table.name(hand.dealer)} deals" if hand.dealer else ""
    say(f"Hand {hand.number}{dealt}{f' and turns up {show(record.upcard)}' if record.upcard else ''}.")
    if hand.bids:
        say("Bids: " + ", ".join(f"{table.name(seat)} {SYMBOLS.get(bid, bid)}" for seat, bid in hand.bids) + ".")
    if hand.maker:
        call = SUIT_NAMES[hand.trump] if hand.trump else "trump"
        if hand.alone:
            call += " alone"
        if record.lone_defender:
            call += f"; {table.name(record.lone_defender)} defends alone"
        if record.discard:
            call += f"; the dealer discards {show(record.discard)}"
        say(f"{table.name(hand.maker)} makes {call}.")
    faults = {(finding.trick, finding.card) for finding in hand.findings}
    rows = []
    for number, trick in enumerate(hand.tricks, 1):
        cells, unseated = dict.fromkeys(SEATS, ""), []
        for at, (seat, card) in enumerate(trick.plays):
            marks = ("*" if seat and seat == trick.winner else "") + ("!" if (number, card) in faults else "")
            text = f"{' ' if at else '>'}{show(card):>3}{marks}"
            if seat and not cells[seat]:
                cells[seat] = text
            else:
                unseated.append(text.strip())
        rows.append([f"  {number}", *cells.values(), " ".join(unseated)])
    if rows:
        last = "seat unknown" if any(row[-1] for row in rows) else ""
        terminal.print_table(["  Trick", *(f"{table.name(seat)} ({seat})" for seat in SEATS), last], rows, left=6)
    if record.ended:
        say(f"Ended by {record.ended.by}{f' ({table.name(record.ended.seat)})' if record.ended.seat else ''}.")
    for note in record.notes or ():
        say(
            f"Note{f' on bid {note.bid}' if note.bid else f' on card {note.card}' if note.card else ''}: "
            f"{' '.join(note.text.split())}"
        )
