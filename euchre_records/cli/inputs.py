"""From flags to games."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from euchre_records._api.checking import read
from euchre_records.cli.terminal import mention, print_findings
from euchre_records.engine.rules import PRESETS
from euchre_records.formats import json_values
from euchre_records.library.inputs import Games, items_of
from euchre_records.records.batch import Batch
from euchre_records.records.findings import Finding, RecordError, quoted
from euchre_records.records.models import Game, Source


def rules_from(args: Namespace) -> str | dict[str, Any] | None:
    rules: Any = args.rules
    if rules and rules not in PRESETS and Path(rules).is_file():
        try:
            rules = json_values.parse(Path(rules).read_bytes())
        except RecordError as error:
            raise RecordError(f"{args.rules} cannot be read as rules: {error}") from None
    if not args.rule or not isinstance(rules, str | dict | None):
        return rules  # type: ignore[no-any-return]
    return ({"preset": rules} if isinstance(rules, str) else rules or {}) | {
        name: _value(text) for name, text in args.rule
    }


def _value(text: str) -> Any:
    try:
        return json.loads(text.lower())
    except ValueError:
        return text


def games_from(args: Namespace, fill_event: bool = True) -> Games:
    return read(
        *args.paths,
        rules=rules_from(args),
        date=args.date,
        event=args.event if fill_event else None,
        columns=dict(args.column),
        marks=dict(args.mark),
        day_first=args.day_first,
        fill_down=args.fill_down,
        encoding=args.encoding,
    )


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
