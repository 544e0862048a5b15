"""Dates as people type them. Whether the day or the month comes first is never guessed."""

import re
import warnings
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from dateutil import parser

from euchre_records.formats.sheets.cells import plain
from euchre_records.records import notation
from euchre_records.records.findings import RecordError, quoted

_NUMERIC = re.compile(r"(?:[a-z]+\.?,? )?(\d{1,2}) ?([/.\- ]) ?(\d{1,2}) ?\2 ?(?:\d{4}|\d{2})(?![\d:])", re.ASCII)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


def settle_order(cells: Iterable[tuple[int, str]], day_first: bool | None) -> bool | None:
    """Whether the day comes first: as the user says, or as a date such as 18/09/2025 proves."""
    if day_first is not None:
        return day_first
    proved, open_to_doubt = set(), None
    for line, cell in cells:
        if found := _NUMERIC.match(plain(cell)):
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                proved.add(first > 12)
            elif first != second and first <= 12:
                open_to_doubt = open_to_doubt or (line, cell)
    if open_to_doubt and len(proved) != 1:
        line, cell = open_to_doubt
        others = "the other dates go both ways" if proved else "no other date settles it"
        raise RecordError(
            f"the date {quoted(cell)} is ambiguous: it could have the day or the month first, and {others}. "
            "Say which with --day-first or --month-first",
            line,
        )
    return proved.pop() if len(proved) == 1 else None


def to_iso(cell: str, day_first: bool | None) -> str | None:
    """
    >>> to_iso("Thu, Sep 18th 2025 7:30 pm", None), to_iso("45918", None), to_iso("Sep 18", None)
    ('2025-09-18T19:30', '2025-09-18', None)
    """
    text = plain(cell)[:80]
    if re.fullmatch(r"\d{4}-\d\d-\d\d(T.+)?", cell):
        try:
            return notation.played_at(cell)
        except ValueError:
            return None
    if re.fullmatch(r"[2-7]\d{4}(\.\d+)?", text, re.ASCII):
        return _written(_SPREADSHEET_EPOCH + timedelta(minutes=round(float(text) * 24 * 60)))
    if re.fullmatch(r"1\d{9}(\d{3})?", text, re.ASCII):  # Unix time, in seconds or milliseconds
        return _written(datetime.fromtimestamp(int(text[:10]), UTC))
    if re.fullmatch(r"[\d.]+", text) and text.count(".") < 2 and not re.fullmatch(r"(19|20)\d{6}", text):
        return None
    numeric = _NUMERIC.match(text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about names of time zones
            # The parser fills in what is missing, so a date is whole only if two different fillings agree.
            one, other = (
                parser.parse(text, default=datetime(year, month, month), dayfirst=bool(numeric and day_first))
                for year, month in ((2004, 1), (2008, 3))
            )
        if one != other or (numeric and day_first is not None and one.day != int(numeric[1 if day_first else 3])):
            return None
        return _written(one)
    except (ValueError, OverflowError, ArithmeticError):
        return None


def _written(moment: datetime) -> str:
    text = moment.isoformat(timespec="seconds" if moment.second else "minutes")
    return text.removesuffix("T00:00")
