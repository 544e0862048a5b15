"""Text files, workbooks and JSON rows, all as grids of text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from euchre_records.formats.files import LINE_END, File
from euchre_records.formats.options import NotARecord, ReadOptions
from euchre_records.formats.sheets.headers import HEADER_SEARCH, count_known
from euchre_records.records import limits
from euchre_records.records.columns import to_json
from euchre_records.records.findings import RecordError, encodable

_SEPARATORS = ",;\t|: "
# How we, and spreadsheets, keep a cell from being run as a formula.
_GUARDED = re.compile(r"'(?=\s*[=+\-@])")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))


@dataclass
class Grid:
    """`rows` holds each row that is not blank, with its line."""

    name: str
    rows: list[tuple[int, list[str]]]


def _grid(name: str, rows: Iterator[tuple[int, list[str]]]) -> Grid:
    kept, cells = [], 0
    for line, row in rows:
        cells += len(row)
        if cells > limits.CELLS:
            raise _too_many_cells()
        row = [_clean(cell) if cell else "" for cell in row]
        if any(row):
            kept.append((line, row))
    return Grid(name, kept)


def _clean(cell: str) -> str:
    cell = (cell if cell.isascii() else cell.translate(_INVISIBLE)).strip()
    return cell[1:].strip() if _GUARDED.match(cell) else cell


def _too_many_cells() -> RecordError:
    return RecordError(f"it spans more than the limit of {limits.CELLS:,} cells")


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    def reader(lines: Iterator[str], **options: Any) -> Any:
        return csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, **options)

    at = 0
    while at < len(lines):
        rows = reader((lines[n] for n in range(at, len(lines))), strict=True)
        start = at
        try:
            for row in rows:
                # A cell that has swallowed whole rows comes from two stray quotes, not from a line break in a note.
                if any(cell.count(separator) >= len(row) - 1 > 1 for cell in row if "\n" in cell):
                    raise csv.Error
                yield at + 1, row
                at = start + rows.line_num
            return
        except csv.Error:
            # A stray quote must not swallow the rows below it, so this line is split on its own.
            line = lines[at][: csv.field_size_limit() - 1]
            yield (
                at + 1,
                next(reader(iter([line if line.count('"') % 2 == 0 else line.replace('"', "")])), []),
            )
            at += 1


def from_text(file: File, options: ReadOptions) -> Grid:
    top = [line[:10_000] for line in LINE_END.split(file.head_text, 4 * HEADER_SEARCH)[:-1] or [file.head_text]]

    def known_columns(separator: str) -> int:
        return max((count_known(row, options) for _, row in _split(top, separator)), default=0)

    # Spaces and colons split any prose into words, so they must earn their place.
    scores = {separator: known_columns(separator) - 2 * (separator in ": ") for separator in _SEPARATORS}
    separator = max(scores, key=scores.__getitem__)
    if scores[separator] < 2:
        separator = max(_SEPARATORS[:4], key=lambda each: sum(line.count(each) for line in top))
        if sum(line.count(separator) >= 2 for line in top) < max(1, sum(map(bool, top)) * 0.6):
            raise NotARecord("it is not a table or a log that we know")
    lines = LINE_END.split(file.text())
    if separator == "|":  # the rule under a Markdown table's header
        lines = ["" if re.fullmatch(r"[|:\- ]+", line) else line for line in lines]
    return _grid(file.name, _split(lines, separator))


def from_json(rows: list[tuple[int, Any]], name: str) -> Grid:
    """Objects become rows under their keys. A list of two, such as a pair of names, takes two columns."""
    if all(isinstance(row, list) for _, row in rows):
        return _grid(name, ((line, [_text(cell) for cell in row]) for line, row in rows))
    flat = [
        (line, dict(_flatten(row, "", 6)) if isinstance(row, dict) else {"value": _text(row)}) for line, row in rows
    ]
    header = list(dict.fromkeys(key for _, row in flat for key in row))
    if len(header) * len(flat) > limits.CELLS:
        raise _too_many_cells()
    return _grid(name, iter([(1, header), *((line, [row.get(key, "") for key in header]) for line, row in flat)]))


def _flatten(value: Any, key: str, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and depth:
        for name, item in value.items():
            yield from _flatten(item, f"{key} {name}".strip(), depth - 1)
    elif isinstance(value, list) and depth and len(value) <= 6:
        for number, item in enumerate(value, 1):
            yield from _flatten(item, f"{key} {number}", depth - 1)
    else:
        yield encodable(key), _text(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return encodable(value)
    return "" if value is None or value != value else to_json(value)


def from_workbook(data: bytes, name: str) -> list[Grid]:
    import fastexcel

    if data.startswith(b"PK"):
        _check_size(data)
    elif "Workbook".encode("utf-16-le") not in data:
        raise NotARecord("it is an Office file, but no workbook that opens without a password")
    try:
        book = fastexcel.read_excel(data)
        grids = []
        for number, title in enumerate(book.sheet_names):
            sheet = book.load_sheet(number, header_row=None, skip_rows=0, dtypes="string")
            columns = [column.to_list() for column in sheet.to_polars().get_columns()] if sheet.width else []
            rows = enumerate(map(list, zip(*columns, strict=True)), 1)
            grids.append(_grid(name if len(book.sheet_names) == 1 else f"{name} [{title}]", rows))
    except BaseException as error:  # The workbook library can panic, which is not an Exception.
        if isinstance(error, KeyboardInterrupt | SystemExit | RecordError):
            raise
        raise RecordError(
            f"the workbook is damaged ({str(error).splitlines()[0] if str(error) else error!r})"
        ) from None
    return grids


def _check_size(data: bytes) -> None:
    """Refuse a workbook that is small on disk and huge in memory, before the library unpacks it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            is_ods = "mimetype" in names and b"spreadsheet" in archive.open("mimetype").read(100)
            if "xl/workbook.xml" not in names and not is_ods:
                raise NotARecord("it is an archive or a document, not an XLSX or ODS workbook")
            if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
                raise RecordError(f"it unpacks to more than the limit of {limits.WORKBOOK_BYTES >> 20} MB")
            cells = 0
            for name in names:
                with archive.open(name) as part:  # Reading it all shows whether its stated size is true.
                    xml = part.read(limits.WORKBOOK_BYTES)
                cells += _ods_cells(xml) if name == "content.xml" else _xlsx_cells(xml) if "sheet" in name else 0
    except RecordError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        RuntimeError,
        ValueError,
    ) as error:
        raise RecordError(f"it is a workbook or an archive that is cut off or damaged ({error})") from None
    if cells > limits.CELLS:
        raise _too_many_cells()


def _xlsx_cells(xml: bytes) -> int:
    """Sheets are loaded as full rectangles, so one far cell costs as much as all those before it."""
    rows = columns = 0
    for cell in re.finditer(rb"""[<:]c\s(?:[^<>]*?\s)?r=["']([A-Z]{1,7})(\d{1,12})["'][^<>]*(?<!/)>""", xml):
        rows = max(rows, int(cell[2]))
        columns = max(columns, sum((letter - 64) * 26**at for at, letter in enumerate(reversed(cell[1]))))
    return rows * columns


def _ods_cells(xml: bytes) -> int:
    total = row = column = rows = columns = 0
    for tag in re.finditer(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>", xml):
        repeated = re.search(rb"-repeated=[\"'](\d{1,12})", tag[2])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"table":
            total, row, rows, columns = total + rows * columns, 0, 0, 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value-type" in tag[2]:
                rows, columns = row, max(columns, column)
    return total + rows * columns
