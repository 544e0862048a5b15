"""Cards and seats of many hands as small integers, decoded straight from the bytes of Arrow strings."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from euchre_records.engine.cards import CARD_NUMBER, CARDS, HAND_SIZE, UNKNOWN
from euchre_records.engine.seats import SEAT_NUMBER
from euchre_records.records.arrays import Array, encoded, is_empty, look_up, numbers, present, sum_runs
from euchre_records.records.columns import DEAL

# Card numbers past the deck. As bits they all fall outside every deck's mask.
UNKNOWN_CARD, NO_CARD, BAD_CARD = len(CARDS), 62, 63
NO_SEAT, BAD_SEAT = -1, -2
_LARGEST_KITTY = 19
_SLICE = 30_000  # strings decoded at a time, so that the work stays in the processor's cache


_NUMBERS = {**CARD_NUMBER, UNKNOWN: UNKNOWN_CARD}
_CARD_AND_SPACE = np.dtype([("card", "<u2"), ("space", "u1")])
_NUMBER_OF_TWO_BYTES = np.full(1 << 16, BAD_CARD, np.uint8)
for _card, _number in _NUMBERS.items():
    _NUMBER_OF_TWO_BYTES[int.from_bytes(_card.encode(), "little")] = _number


class CardGrid:
    """Strings of up to `width` cards. `cards[j]` is every string's j-th card; `fits` marks plain strings."""

    def __init__(self, strings: pa.Array, width: int) -> None:
        rows = len(strings)
        self.strings = strings
        self.cards = np.full((0 if is_empty(strings) else width, rows), NO_CARD, np.uint8)
        self.count = np.zeros(rows, np.uint8)
        self.fits = np.ones(rows, bool)
        if is_empty(strings):
            return
        _, offset_buffer, data = strings.buffers()
        offsets = np.frombuffer(offset_buffer, np.int32, rows + 1, 4 * strings.offset)
        length = np.diff(offsets) * present(strings) if strings.null_count else np.diff(offsets)
        text = np.concatenate([np.frombuffer(data or b"", np.uint8)[: offsets[-1]], np.zeros(3 * width + 1, np.uint8)])
        for start in range(0, rows, _SLICE):
            some = slice(start, min(start + _SLICE, rows))
            filled = some if length[some].all() else start + np.flatnonzero(length[some])
            self._decode(text, offsets[filled], length[filled], filled)

    def _decode(self, text: Array, starts: Array, length: Array, rows: Array | slice) -> None:
        width = len(self.cards)
        short = np.minimum(length, 3 * width + 1).astype(np.uint8)
        count = (short + 1) // 3
        fits, fewest = short == count * 3 - 1, int(count.min(initial=width))
        # A window of fixed size from the start of each string; what runs into the next string is ignored.
        windows = np.ndarray(len(text) - 3 * width, f"V{3 * width}", text, 0, (1,))[starts]
        written = windows.view(_CARD_AND_SPACE).reshape(-1, width)
        for place in range(width):
            card = _NUMBER_OF_TWO_BYTES.take(written["card"][:, place], mode="wrap")
            if place >= fewest:
                card[count <= place] = NO_CARD
            fits &= card != BAD_CARD
            if place:
                fits &= (written["space"][:, place - 1] == ord(" ")) | (count <= place)
            self.cards[place, rows] = card
        self.count[rows], self.fits[rows] = count, fits

    def masks(self) -> Array:
        bits = np.zeros(len(self.count), np.uint64)
        for card in self.cards:
            bits |= np.uint64(1) << card
        return bits & ~np.uint64(1 << NO_CARD)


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
        self.deal = [CardGrid(hands[column], HAND_SIZE) for column in DEAL]
        longest = pc.max(pc.binary_length(hands["kitty"])).as_py() or 0
        self.kitty = CardGrid(hands["kitty"], min(longest // 3 + 1, _LARGEST_KITTY))
        self.tricks = CardGrid(hands["tricks"].flatten(), 4)
        self.tricks.fits &= present(self.tricks.strings)
        self.trick_count = numbers(pc.list_value_length(hands["tricks"]), 0)
        self.trick_starts = np.concatenate([[0], np.cumsum(self.trick_count)])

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
