"""A large JSON list of our games, cut into its items so that Arrow can parse them as it does lines."""

import re
from collections.abc import Callable, Generator, Iterator

import numpy as np

from euchre_records.formats import json_values, jsonl
from euchre_records.formats.files import File
from euchre_records.formats.game_texts import GameTexts
from euchre_records.formats.options import Item
from euchre_records.records import limits
from euchre_records.records.findings import RecordError
from euchre_records.threads import in_order

_OPENING, _BETWEEN, _CLOSING = (re.compile(rb"\s*%b\s*" % mark) for mark in (rb"\[", b",", rb"\]"))
_PLAYERS = re.compile(rb'"players"\s*:\s*\[')
# A list with one of these may hold EGN, or games under a key, which only the slower reader tells apart.
_FOREIGN_KEYS = (b'"fileType"', b'"deals"', b'"games"', b'"results"', b'"matches"')


class _NotPlain(Exception):
    """From here on the text is not simply our games with commas between them."""


def read(file: File, is_game: Callable[[object], bool]) -> Generator[Item, None, int | None]:
    """Read as far as the list is plain. Returns None if that was all of it, and else how many items were read."""
    if len(file.head) < limits.MEGABYTE:
        return 0
    done = 0
    try:
        for count, items in in_order(_parsed, _runs_of_games(file, is_game)):
            yield from items
            done += count
    except (_NotPlain, RecordError):
        return done
    return None


def _parsed(games: list[tuple[int, bytes]]) -> tuple[int, list[Item]]:
    return len(games), jsonl.parse_games(GameTexts.of(games))


def _runs_of_games(file: File, is_game: Callable[[object], bool]) -> Iterator[list[tuple[int, bytes]]]:
    """The text of each game, with the line on which it starts."""
    rest, line, gap = b"", 1, _OPENING
    for block in _blocks(file):
        text, at, games = rest + block, 0, []
        if any(key in text for key in _FOREIGN_KEYS):
            raise _NotPlain
        for start, end in _objects(text):
            if not gap.fullmatch(text, at, start) or not _PLAYERS.search(text, start, end):
                raise _NotPlain
            line += text.count(b"\n", at, start)
            games.append((line, text[start:end]))
            line, at, gap = line + text.count(b"\n", start, end), end, _BETWEEN
        if games:
            if not is_game(json_values.parse(games[0][1])):
                raise _NotPlain
            yield games
        if len(rest := text[at:]) > limits.LINE_BYTES:
            raise _NotPlain
    if not _CLOSING.fullmatch(rest):
        raise _NotPlain


def _blocks(file: File) -> Iterator[bytes]:
    held = bytearray()
    for chunk in file.utf8_chunks():
        held += chunk
        if len(held) >= jsonl.BLOCK_BYTES:
            yield bytes(held)
            held.clear()
    yield bytes(held)


def _objects(text: bytes) -> Iterator[tuple[int, int]]:
    """Where each whole outermost object starts and ends. The text starts outside any string."""
    if b"\\" in text:
        text = text.replace(b"\\\\", b"__").replace(b'\\"', b"__")
    characters = np.frombuffer(text, np.uint8)
    braces = np.flatnonzero((characters == ord("{")) | (characters == ord("}")))
    if not len(braces):
        return iter(())
    quotes_since_last = np.add.reduceat(characters == ord('"'), np.append(0, braces), dtype=np.uint8)[:-1]
    braces = braces[np.cumsum(quotes_since_last) % 2 == 0]
    opens = characters[braces] == ord("{")
    depth = np.cumsum(np.where(opens, 1, -1))
    return zip(braces[opens & (depth == 1)].tolist(), (braces[~opens & (depth == 0)] + 1).tolist(), strict=False)
