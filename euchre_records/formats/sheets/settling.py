"""What became of each table in a file: read, left out, or waiting for an answer."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from euchre_records.formats.options import NotARecord, ReadOptions
from euchre_records.formats.sheets import blocks, choosing, dates, readings, repeats, reshaping
from euchre_records.formats.sheets.attempts import Attempt, Json
from euchre_records.formats.sheets.choosing import Choice
from euchre_records.formats.sheets.grids import Grid
from euchre_records.formats.sheets.tables import Table
from euchre_records.formats.sheets.words import NOT_RESULTS, SUBJECTS, words
from euchre_records.records.findings import RecordError, quoted

_SHOWN_ROWS = 400
NO_RESULTS = "it has no players with results"


@dataclass
class Offer:
    """One answer. `names` go to --reading, and `games` are some of those that it gives."""

    attempt: Attempt
    games: list[Json]
    names: list[str] = field(default_factory=list)
    date_order: str | None = None
    label: str = ""

    @property
    def flag(self) -> str:
        order = {None: [], "year-first": ["--reading year-first"]}.get(self.date_order, [f"--{self.date_order}"])
        return " ".join([*(f"--reading {name}" for name in self.names), *order])

    def options(self, given: ReadOptions) -> dict[str, Any]:
        """The keywords of `read` that pick it."""
        names = [*given.reading, *self.names, *["year-first"] * (self.date_order == "year-first")]
        day_first = {"day-first": True, "month-first": False}.get(self.date_order or "", given.day_first)
        return replace(given, reading=names, day_first=day_first).to_json()


@dataclass
class Outcome:
    """A table that is `read` has one offer, with all of its games. A `refused` one is results that we cannot model."""

    table: Table
    status: Literal["read", "unclear", "skipped", "refused"]
    reason: str = ""
    offers: list[Offer] = field(default_factory=list)


def settle(grids: list[Grid], options: ReadOptions) -> list[Outcome]:
    for role in options.columns:
        readings.in_words(role.rpartition("!")[2])
    tables = [_with_given_roles(table, options) for table in blocks.find_tables(grids)]
    choices = [_choice(table, options) for table in tables if table.rows or table.header]
    orders = _date_orders([each for each in choices if isinstance(each, Choice)], options)
    outcomes = [each if isinstance(each, Outcome) else _outcome(each, options, orders) for each in choices]
    _leave_out_copies([each for each in outcomes if each.status == "read"], options)
    return outcomes


def _with_given_roles(table: Table, options: ReadOptions) -> Table:
    """A column is named by its header, or else by its letter. Cells are split first, so their parts have letters."""

    def with_roles(table: Table) -> Table:
        given: dict[str, str] = {}
        for key, column in options.columns.items():
            tab, _, role = key.rpartition("!")
            if not tab or tab == table.tab:
                given |= {letter: role for letter in [letter_for(table, column)] if letter}
        return replace(table, given=given) if given else table

    return with_roles(reshaping.straightened(with_roles(table)))


def letter_for(table: Table, column: str) -> str | None:
    wanted = column.strip().casefold()
    headed = [letter for letter, header in zip(table.letters, table.header, strict=True) if header.casefold() == wanted]
    lettered = [letter for letter in table.letters if f"{letter}".casefold() == wanted.removeprefix("column ")]
    return next(iter(headed + lettered), None)


def _choice(table: Table, options: ReadOptions) -> Choice | Outcome:
    try:
        choice = choosing.choose(table, options)
    except RecordError as error:
        is_other = isinstance(error, NotARecord)
        return Outcome(table, "skipped", NO_RESULTS) if is_other else Outcome(table, "refused", str(error))
    said = set(words(table.tab or ""))
    is_about_other_things = bool(said & NOT_RESULTS) and said.isdisjoint(SUBJECTS["score"] | SUBJECTS["result"])
    if is_about_other_things and not table.given and all(each.reading.layout == "a tally" for each in choice.offers):
        return Outcome(table, "skipped", "its tab's name says that it holds no results")
    return choice


def _written_dates(choice: Choice) -> Iterator[str]:
    roles = choice.offers[0].reading.roles if choice.offers else {}
    if "date" in roles:
        yield from {row.cells[roles["date"].at] for row in choice.table.rows}
    yield from {row.above["date"] for row in choice.table.rows if "date" in row.above}
    yield from (each.hint.series[1] for each in roles.values() if each.hint.series and each.hint.series[0] == "date")


def _date_orders(choices: list[Choice], options: ReadOptions) -> list[str]:
    """A file writes all of its dates one way, so one that is past the 12th settles every table."""
    headers = [header for choice in choices for header in choice.table.header]
    return dates.orders_for((cell for choice in choices for cell in _written_dates(choice)), options, headers)


def _outcome(choice: Choice, options: ReadOptions, orders: list[str]) -> Outcome:
    table, question = choice.table, choice.question
    open_date = min((cell for cell in _written_dates(choice) if dates.is_open(cell, orders)), default=None)
    if not question and not open_date:
        read = choice.offers[0]
        if len(read.table.rows) < len(table.rows) or orders[:1] != ["day-first"]:  # Else it has been read whole.
            read = choosing.attempt(table, read.reading, options, next(iter(orders), None))
        return Outcome(table, "read", offers=[Offer(read, read.games)])
    offers = []
    for reading in (each.reading for each in choice.offers):
        for order in orders if open_date else orders[:1] or [""]:
            tried = choosing.attempt(table, reading, options, order or None, _SHOWN_ROWS)
            names = [reading.name(table)] if question else []
            offers.append(Offer(tried, tried.games, names, order if open_date else None))
    return Outcome(
        table, "unclear", question or f"the date {quoted(open_date)} can be read in more than one way", offers
    )


def _leave_out_copies(read: list[Outcome], options: ReadOptions) -> None:
    """Workbooks often have a tab of all the games, an old copy of one, or standings that were added up from them."""

    def worth(outcome: Outcome) -> tuple[bool, ...]:
        games = outcome.offers[0].games
        covers = {game["tally"]["covers"] if "tally" in game else None for game in games}
        dated = any(game.keys() & {"played_at", "week"} for game in games)
        return covers != {None}, "total" in covers and len(covers) == 1, "game" not in covers, not dated

    if len(read) < 2:
        return
    seen = repeats.Seen()
    for outcome in sorted(read, key=lambda each: (*worth(each), -len(each.offers[0].games))):
        offer = outcome.offers[0]
        fresh = seen.new(offer.games)
        again = len(offer.games) - len(fresh)
        is_tally = offer.attempt.reading.layout == "a tally"
        if is_tally and offer.games and seen.is_summed_up_by(offer.games):
            outcome.status, outcome.reason = "skipped", "it adds up results that the file has elsewhere"
        elif again > 1 and not fresh:
            outcome.status, outcome.reason = "skipped", "its games are all in the file's other tables too"
        elif again > 2 and again * 2 >= len(offer.games) * (1 + 0.6 * is_tally):
            _ask_about_a_copy(outcome, fresh, options)
        if outcome.status == "read":
            seen.add(outcome.offers[0].games)


def _ask_about_a_copy(outcome: Outcome, fresh: list[Json], options: ReadOptions) -> None:
    table, whole = outcome.table, outcome.offers[0]
    mark = f"{zlib.crc32(repr((table.tab, table.letters[0], table.header)).encode(errors='replace')) & 0xFFF:03x}"
    offers = [
        Offer(whole.attempt, [], [f"none-{mark}"], label="It is an old copy, so leave it out"),
        Offer(whole.attempt, fresh, [f"new-{mark}"], label=f"Take only the {len(fresh):,} that are not elsewhere"),
        Offer(whole.attempt, whole.games, [f"all-{mark}"], label="They are other games, so take them all"),
    ]
    if picked := [offer for offer in offers if offer.names[0] in options.reading]:
        outcome.offers = picked[-1:]
    else:
        again = len(whole.games) - len(fresh)
        outcome.reason = f"{again:,} of its {len(whole.games):,} games are in the file's other tables too"
        outcome.status, outcome.offers = "unclear", offers
