"""The games that --game and --hand pick."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from euchre_records.cli.arguments import count
from euchre_records.cli.reading import games_from
from euchre_records.cli.terminal import mention, print_findings
from euchre_records.inputs import items_of
from euchre_records.records.batch import Batch
from euchre_records.records.findings import Finding, RecordError, quoted
from euchre_records.records.models import Game, Source


def choosing_flags(command: ArgumentParser) -> None:
    command.add_argument("--game", metavar="ID", help="only the game with this id")
    command.add_argument("--hand", type=count, metavar="N", help="only this hand, counted from 1")


class Chosen:
    """The games that --game and --hand pick. What cannot be read goes to standard error, and is counted."""

    def __init__(self, args: Namespace) -> None:
        self.args, self.games, self.errors = args, games_from(args), 0

    def has_hand(self, game: Game) -> bool:
        return self.args.hand is None or 1 <= self.args.hand <= len(game.hands)

    def __iter__(self) -> Iterator[Game]:
        found = 0
        for item in items_of(self.games):
            if isinstance(item, Batch):
                batch = item.with_id(self.args.game)
                for game, place in zip(batch, batch.games.select(["file", "line"]).to_pylist(), strict=True):
                    if self.has_hand(game):
                        game.source = game.source or Source(**place)
                        found += 1
                        yield game
            elif isinstance(item, Finding):
                self.errors += item.severity == "error"
                print_findings([item.to_dict()], mention)
            else:
                mention(f"note: {item}")
        if not found and not self.errors:
            self.refuse_if_picky()

    def refuse_if_picky(self) -> None:
        wishes = [f"the id {quoted(self.args.game)}"] if self.args.game else []
        if self.args.hand is not None:
            wishes.append(f"a hand {self.args.hand}")
        if wishes:
            raise RecordError(f"there is no game with {' and '.join(wishes)}")
