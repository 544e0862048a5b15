"""Numbers, pairs and yes-or-no, as people type them in cells."""

import re
import unicodedata

from euchre_records.records.findings import RecordError, quoted

_NUMBER = re.compile(r"\+?(-?\d{1,6})(?:[.,]0{1,2})?\.?(?: ?(?:pts?|points?)\.?)?", re.ASCII)
_TWO_SCORES = re.compile(r"(-?\d{1,3}) ?(?:[-:/,]|to|vs?\.?) ?(-?\d{1,3})", re.ASCII)
_AND = re.compile(r"\s*(?:[&/+;\n]|\s(?:and|with)\s)\s*", re.IGNORECASE)
_YES = ("y", "yes", "true", "t", "1", "1.0", "x", "✓", "✔", "√", "alone", "loner", "solo")
_NO = ("", "n", "no", "false", "f", "0", "0.0", "-")


def plain(cell: str) -> str:
    if not cell.isascii():
        cell = re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", cell)).replace("\ufe0f", "")
    return " ".join(cell.casefold().split())


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(cell)))


def number(cell: str, what: str = "a score") -> int:
    if found := _NUMBER.fullmatch(plain(cell)):
        return int(found[1])
    raise RecordError(f"{quoted(cell)} is not {what}" if cell else f"{what} is missing")


def two_scores(cell: str) -> tuple[int, int] | None:
    """
    >>> two_scores("10 – 5"), two_scores("10")
    ((10, 5), None)
    """
    found = _TWO_SCORES.fullmatch(plain(cell))
    return (int(found[1]), int(found[2])) if found else None


def names(cell: str) -> list[str]:
    """
    >>> names("Ann & Cy"), names("Bo, Di"), names("Lee, Ann / Ray, Cy")
    (['Ann', 'Cy'], ['Bo', 'Di'], ['Lee, Ann', 'Ray, Cy'])
    """
    cell = cell[:1000]
    parts = _AND.split(cell) if plain(cell) != "n/a" else [cell]
    if len(parts) == 1:
        parts = re.split(r",|\s[-–]\s", cell)
    elif len(parts) == 2 and "," in parts[0] and "," not in parts[1]:  # "Ann, Bo and Cy"
        parts = [*parts[0].split(","), parts[1]]
    return [part.strip() for part in parts if part.strip()]


def yes(cell: str, what: str) -> bool:
    text = plain(cell).rstrip(".")
    if text not in _YES and text not in _NO:
        raise RecordError(f"{quoted(cell)} under {what} is neither yes nor no")
    return text in _YES
