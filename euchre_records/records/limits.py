"""Limits on input, far above real use. Past them a file or a game is refused with the cause."""

MEGABYTE = 1 << 20
LINE_BYTES = 16 * MEGABYTE  # one line of JSONL, or one game or match in a JSON file
DOCUMENT_BYTES = 64 * MEGABYTE  # a sheet, a transcript or an .egnb file
WORKBOOK_BYTES = 128 * MEGABYTE  # once unpacked
ROW_GROUP_BYTES = 1024 * MEGABYTE
CELLS = 10_000_000
NESTING = 64
HANDS = 10_000
NAME_LENGTH = 200
TEXT_LENGTH = 1_000
CARDS_IN_A_FIELD = 64
NUMBER = 1_000_000
