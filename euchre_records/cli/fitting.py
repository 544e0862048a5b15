"""Tables and sentences that fit 80 columns. Nothing is cut: text wraps, and a wide table is printed in parts."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from euchre_records.cli.terminal import inert, say

WIDTH = 80
_GAP = 2
_WIDEST_NAME, _WIDEST_KEYS = 32, 52


def sentence(text: str) -> None:
    for line in textwrap.wrap(inert(text), WIDTH):
        say(line)


def _width(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)


def _wrapped(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    # Some scripts take two columns for a character.
    return textwrap.wrap(text, max(width if _width(text) == len(text) else width // 2, 1), break_on_hyphens=False)


class Column:
    """A heading wraps to the width of its cells. Figures stand to the right, and words to the left."""

    def __init__(self, heading: str, cells: Sequence[object], *, words: bool = False) -> None:
        self.heading, self.cells, self.words = inert(heading), [inert(cell) for cell in cells], words
        self.width = max(map(_width, (*self.heading.split(), *self.cells)), default=0)
        while len(_wrapped(self.heading, max(self.width, 1))) > 2:
            self.width += 1

    def padded(self, text: str) -> str:
        space = " " * (self.width - _width(text))
        return text + space if self.words else space + text


def _span(columns: Sequence[Column]) -> int:
    return sum(column.width + _GAP for column in columns)


def _parts(keys: Sequence[Column], others: Sequence[Column]) -> Iterator[list[Column]]:
    if _span([*keys, *others]) - _GAP > WIDTH:
        for key in keys:
            key.width = min(key.width, _WIDEST_NAME)
        while _span(keys) > _WIDEST_KEYS and max(key.width for key in keys) > 1:
            max(keys, key=lambda key: key.width).width -= 1
    part = list(keys)
    for column in others:
        room = WIDTH - _span(part)
        if column.words and room >= _WIDEST_NAME // 2:
            column.width = min(column.width, room)
        if column.width > room and len(part) > len(keys):
            yield part
            part = list(keys)
        column.width = min(column.width, WIDTH - _span(part))
        part.append(column)
    yield part


def print_fitted(keys: Sequence[Column], others: Sequence[Column]) -> None:
    """The `keys` name each row, so every part of the table repeats them."""
    for number, part in enumerate(_parts(keys, others)):
        if number:
            say()
        headings = [_wrapped(column.heading, column.width)[::-1] for column in part]
        lines = list(zip_longest(*headings, fillvalue=""))[::-1]
        for row in zip(*(column.cells for column in part), strict=True):
            lines += zip_longest(*map(_wrapped, row, (column.width for column in part)), fillvalue="")
        for line in lines:
            say((" " * _GAP).join(map(Column.padded, part, line)).rstrip())
