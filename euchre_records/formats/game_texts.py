"""The JSON of many games in one block of bytes, and what must change in it before Arrow can parse it.

A block is millions of bytes, so its games are known by their places in it and are not copied out one by one.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

import numpy as np

from euchre_records.formats import json_values
from euchre_records.formats.files import too_long
from euchre_records.records import limits
from euchre_records.records.arrays import Array, offsets_of
from euchre_records.records.columns import to_json
from euchre_records.records.findings import RecordError

_SPACE = frozenset(b" \t\r\n\f\v")
_NOT_SPACE = re.compile(rb"\S")
_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_NESTED = rb"(?!)"
for _ in range(6):
    _NESTED = rb'[\[{](?:[^"\[\]{}]++|' + _STRING + b"|" + _NESTED + rb")*+[\]}]"
_COLON_AND_VALUE = re.compile(rb"[ \t\r\n]*:[ \t\r\n]*(%b|%b)" % (_STRING, _NESTED))

# From where, up to where, and what Arrow is given instead.
_Edit = tuple[int, int, bytes]


@dataclass
class GameTexts:
    """Game `i` is `block[starts[i]:ends[i]]`, and starts on line `lines[i]`. A line break lies between each two."""

    block: bytes
    starts: Array
    ends: Array
    lines: Array

    @classmethod
    def one_a_line(cls, block: bytes, first_line: int) -> "GameTexts":
        """Each line that is not blank, without the space around it."""
        starts, ends, lines = [], [], []
        end, line = 0, first_line
        while found := _NOT_SPACE.search(block, end):
            start = found.start()
            line += block.count(b"\n", end, start)
            end = block.find(b"\n", start) + 1 or len(block)
            while block[end - 1] in _SPACE:
                end -= 1
            starts.append(start)
            ends.append(end)
            lines.append(line)
        return cls(block, np.array(starts), np.array(ends), np.array(lines))

    @classmethod
    def of(cls, games: Sequence[tuple[int, bytes]]) -> "GameTexts":
        """From each game's first line and its text."""
        lines, texts = zip(*games, strict=True)
        starts = offsets_of(np.array([len(text) + 1 for text in texts]))
        return cls(b"\n".join(texts), starts[:-1], starts[1:] - 1, np.array(lines))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, games: slice) -> "GameTexts":
        return GameTexts(self.block, self.starts[games], self.ends[games], self.lines[games])

    def parsed(self, game: int) -> object:
        """One game as Python's parser reads it, which is slow but can say what is wrong."""
        text, line = self.block[self.starts[game] : self.ends[game]], int(self.lines[game])
        if len(text) > limits.LINE_BYTES:
            raise too_long(line)
        return json_values.parse(text, line)

    def quoted_words(self) -> list[str]:
        """The keys that these games use, among much else."""
        return self.block[self.starts[0] : self.ends[-1]].decode("latin-1").split('"')

    def for_arrow(self, free_keys: Iterable[str]) -> bytes:
        """An object for each game, in which the value of each free key has become a string of JSON."""
        edits = [*self._stand_ins(), *(edit for key in free_keys for edit in self._as_strings(key))]
        block, done = memoryview(self.block), int(self.starts[0])
        pieces: list[memoryview | bytes] = []
        for start, end, instead in sorted(edits, key=itemgetter(0)):
            is_within_the_last = start < done
            if not is_within_the_last:
                pieces += block[done:start], instead
                done = end
        return b"".join([*pieces, block[done : self.ends[-1]], b"\n"])

    def _stand_ins(self) -> Iterator[_Edit]:
        """An empty object, which counts as odd, for each text that is huge or cannot be exactly one object.

        Arrow reads objects and not lines, so anything else would put its rows out of step with ours.
        """
        characters = np.frombuffer(self.block, np.uint8)
        is_object = (characters[self.starts] == ord("{")) & (characters[self.ends - 1] == ord("}"))
        unfit = ~is_object | (self.ends - self.starts > limits.MEGABYTE)
        for start, end in zip(self.starts[unfit].tolist(), self.ends[unfit].tolist(), strict=True):
            yield start, end, b"{}"

    def _as_strings(self, key: str) -> Iterator[_Edit]:
        quoted = b'"%b"' % key.encode()
        places = self._places_of(quoted)
        game_ends = self.ends[np.searchsorted(self.ends, places)]
        for after_key, game_end in zip((places + len(quoted)).tolist(), game_ends.tolist(), strict=True):
            if found := _COLON_AND_VALUE.match(self.block, after_key, game_end):
                yield found.start(1), found.end(), _as_string(found[1])

    def _places_of(self, quoted: bytes) -> Array:
        """Where a key starts. The search goes by its second letter, which is rarer than a quote or its first."""
        characters = np.frombuffer(self.block, np.uint8)[self.starts[0] : self.ends[-1]]
        places = np.flatnonzero(characters[2 : 3 - len(quoted)] == quoted[2])
        for at, character in enumerate(quoted):
            places = places[characters[places + at] == character]
        return np.asarray(places + self.starts[0])


@lru_cache(maxsize=1024)
def _as_string(written: bytes) -> bytes:
    """A value as a string of its JSON. One that is not valid stays as it is, for Arrow to refuse."""
    try:
        return json.dumps(to_json(json_values.parse(written))).encode()
    except RecordError:
        return written
