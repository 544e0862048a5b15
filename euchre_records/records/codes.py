"""Cards and seats of many hands as small integers, decoded straight from the bytes of Arrow strings."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from euchre_records.engine.cards import CARD_NUMBER, CARDS, UNKNOWN
from euchre_records.engine.seats import SEAT_NUMBER
from euchre_records.records.arrays import Array, encoded, is_empty, look_up, numbers, offsets_of, present, sum_runs
from euchre_records.records.columns import DEAL
from euchre_records.records.loops import Loop, expect

# Card numbers past the deck. As bits they all fall outside every deck's mask.
UNKNOWN_CARD, BAD_CARD, NO_CARD = len(CARDS), 61, 62
NO_SEAT, BAD_SEAT = -1, -2
_MOST_CARDS = 19  # the largest kitty
_SPACE = ord(" ")

_NUMBERS = {**CARD_NUMBER, UNKNOWN: UNKNOWN_CARD}
_NUMBER_OF_TWO_BYTES = np.full(1 << 16, BAD_CARD, np.int8)
for _card, _number in _NUMBERS.items():
    _NUMBER_OF_TWO_BYTES[int.from_bytes(_card.encode(), "big")] = _number


@Loop
def _decode(
    rows: int,
    offsets: memoryview,
    text: memoryview,
    card_numbers: memoryview,
    counts: memoryview,
    masks: memoryview,
    first_four: memoryview,
) -> None:
    for row in range(rows):
        start, end = offsets[row], offsets[row + 1]
        if start == end:
            continue
        count = (end - start + 1) // 3
        if count > _MOST_CARDS or end - start != 3 * count - 1:
            counts[row] = -1
            continue
        mask = packed = gaps = 0
        for place in range(count):
            at = start + 3 * place
            card = card_numbers[text[at] * 256 + text[at + 1]]
            mask |= 1 << card
            if place < 4:
                packed |= card << 8 * place
            if place:
                gaps |= text[at - 1] ^ _SPACE
        if gaps or mask >> BAD_CARD:
            counts[row] = -1
        else:
            counts[row], masks[row], first_four[row] = count, mask, packed


class CardStrings:
    """A column of strings of cards. `fits` marks the plain ones, which are cards with one space between them.

    Of those, `masks` has a bit for each card, and `first_four` a byte for each, with the first card lowest.
    """

    def __init__(self, strings: pa.Array) -> None:
        rows = len(strings)
        self.strings = strings
        self.count = np.zeros(rows, np.int8)
        self.masks = np.zeros(rows, np.uint64)
        self.first_four = np.zeros(rows, np.int32)
        if not is_empty(strings):
            _, offset_buffer, data = strings.buffers()
            # Unsigned, so that the compiled loop need not allow for a place counted from the end.
            offsets = np.frombuffer(offset_buffer, np.uint32, rows + 1, 4 * strings.offset)
            text = np.frombuffer(data or b" ", np.uint8)
            _decode(rows, offsets, text, _NUMBER_OF_TWO_BYTES, self.count, self.masks.view(np.int64), self.first_four)
            if strings.null_count:  # Arrow may leave text under a null.
                given = present(strings)
                self.count *= given
                self.masks *= given
        self.fits = self.count >= 0


def bit(card: Array) -> Array:
    """Each card as a one-bit mask, and no card as an empty one."""
    return np.asarray((np.uint64(1) << card) & ~np.uint64(1 << NO_CARD))


def seat_numbers(column: pa.Array) -> Array:
    return look_up(column, lambda seat: NO_SEAT if seat is None else SEAT_NUMBER.get(seat, BAD_SEAT), np.int8)


def _card_numbers(column: pa.Array) -> Array:
    return look_up(column, lambda card: NO_CARD if card is None else _NUMBERS.get(card, BAD_CARD), np.uint8)


class Codes:
    """The decoded cards and dealers of a batch's hands."""

    def __init__(self, hands: pa.RecordBatch, starts: Array) -> None:
        self.written_dealer = seat_numbers(hands["dealer"])
        self.dealer = _pass_the_deal(self.written_dealer, starts)
        self.bids = encoded(hands["bids"])
        self.upcard = _card_numbers(hands["upcard"])
        self.discard = _card_numbers(hands["discard"])
        expect(len(hands) - hands["tricks"].null_count)
        self.deal = [CardStrings(hands[column]) for column in DEAL]
        self.kitty = CardStrings(hands["kitty"])
        self.tricks = CardStrings(hands["tricks"].flatten())
        self.tricks.fits &= present(self.tricks.strings)
        self.trick_count = numbers(pc.list_value_length(hands["tricks"]), 0)
        self.trick_starts = offsets_of(self.trick_count)

    def any_trick(self, marked: Array) -> Array:
        """For each hand, whether one of its tricks is marked."""
        if not marked.any():
            return np.zeros(len(self.trick_count), bool)
        return np.asarray(sum_runs(marked, self.trick_starts) > 0)


def _pass_the_deal(written: Array, starts: Array) -> Array:
    """Where no dealer is written, the seat to the left of the previous dealer of the same game."""
    if (written >= 0).all():
        return written
    row = np.arange(len(written))
    last = np.maximum.accumulate(np.where(written >= 0, row, -1))
    known = last >= np.repeat(starts[:-1], np.diff(starts))
    return np.where(known, (written[last] + row - last) % 4, NO_SEAT).astype(np.int8)
