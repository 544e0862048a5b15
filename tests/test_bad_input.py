"""Limits, under a cap on memory and time; and fuzzing, whose only outcomes may be games and findings."""

import base64
import gzip
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from random import Random

import pyarrow as pa
import pytest
import xlsxwriter
from helpers import CASES, MARCH, PUBLIC, SHEET, game, jsonl, random_games
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from test_other_formats import ACTIONS, egn

import euchre_records as er
from euchre_records.formats.egn import condensed

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 60))
GOOD = json.dumps(game(MARCH)) + "\n"
fuzz = settings(
    max_examples=EXAMPLES, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def _xlsx(write):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        write(book.add_worksheet())
    return data.getvalue()


def _zipped(**parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def _bomb(start, filler, end=b"", pack=gzip.compress):
    return pack(start) + pack(filler * (1 << 24)) * 100 + pack(end)


def _zstd(data):
    return pa.compress(data, "zstd", asbytes=True)


ODS_CELL = (
    '<table:table><table:table-row table:number-rows-repeated="999999"><table:table-cell '
    'office:value-type="string" table:number-columns-repeated="9999"/>'
)
PAST_THE_LIMITS = {
    "long line": (lambda: _bomb(GOOD.encode() + b'{"id": "', b"x", b'"}\n' + GOOD.encode(), _zstd), "16 MB", 2),
    "huge document": (lambda: _bomb(b'{"players": [\n"', b"x"), "16 MB", 0),
    "huge sheet": (lambda: _bomb(SHEET.encode(), b"\n"), "64 MB", 0),
    "deep nesting": (
        lambda: GOOD + '{"players": [1,2,3,4], "extra": ' + '{"a":' * 100_000 + "1" + "}" * 100_001,
        "nested",
        1,
    ),
    "nested extra": (lambda: GOOD + json.dumps(game(extra={"a": json.loads("[" * 100 + "]" * 100)})), "nested", 1),
    "many hands": (lambda: GOOD + json.dumps(game(*[{}] * 1_000_000)), "10,000", 1),
    "long name": (lambda: GOOD + json.dumps({"players": ["x" * 201, *"BCD"]}), "200", 1),
    "far cell": (
        lambda: _xlsx(lambda sheet: (sheet.write("A1", "a"), sheet.write("XFD1048576", "b"))),
        "10,000,000 cells",
        0,
    ),
    "repeated cells": (
        lambda: _zipped(**{"mimetype": "opendocument.spreadsheet", "content.xml": ODS_CELL}),
        "10,000,000 cells",
        0,
    ),
    "workbook bomb": (lambda: _zipped(**{"xl/workbook.xml": b" " * (130 << 20)}), "128 MB", 0),
}
VALIDATE_UNDER_A_CAP = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1500 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from euchre_records.cli import main
for path in sys.argv[1:]:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        status = main(["validate", path, "--json"])
    print(json.dumps([status, json.loads(printed.getvalue())]))
"""


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    """The exit status and the report for each input past a limit, from one process with little memory and time."""
    pytest.importorskip("resource")
    folder = tmp_path_factory.mktemp("limits")
    for name, (make, _, _) in PAST_THE_LIMITS.items():
        content = make()
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    done = subprocess.run(
        [sys.executable, "-c", VALIDATE_UNDER_A_CAP, *(folder / name for name in PAST_THE_LIMITS)],
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "2"},  # Their stacks count against the cap.
    )
    assert done.returncode == 0, done.stderr
    return dict(zip(PAST_THE_LIMITS, map(json.loads, done.stdout.splitlines()), strict=True))


@pytest.mark.parametrize("name", PAST_THE_LIMITS)
def test_past_a_limit_the_refusal_is_clear(name, refusals):
    (_, cause, games), (status, report) = PAST_THE_LIMITS[name], refusals[name]
    assert (status, report["games"], report["errors"]) == (1, games, 1)
    assert cause in report["findings"][0]["message"]


def _seeds():
    files = (
        sorted((CASES / "imports").iterdir())
        + sorted(PUBLIC.glob("egn/Six*.egnb"))
        + sorted(PUBLIC.glob("egn/Q*d.egnb"))
    )
    rows = [line.split(",") for line in SHEET.splitlines()]
    return {path.name: path.read_bytes() for path in files} | {
        "jsonl": jsonl(random_games(2)).encode(),
        "json": json.dumps(random_games(2, seed=1), indent=1).encode(),
        "egn": json.dumps(egn()).encode(),
        "text": "\n".join(map(er.to_text, random_games(2))).encode(),
        "openspiel": f"{ACTIONS}\n{ACTIONS}".encode(),
        "xlsx": _xlsx(lambda sheet: [sheet.write_row(at, 0, row) for at, row in enumerate(rows)]),
    }


SEEDS = _seeds()
PIECES = [
    b"",
    b",",
    b"\n",
    b'"',
    b"??",
    b"0",
    b"99999999999",
    b"-1",
    b"\xff",
    b"\x00",
    b"Bye",
    b"null",
    b" ",
    "²".encode(),
    b"{",
    b"]",
]


def _survives(data):
    upload = io.BytesIO(data)
    report = er.validate(upload)
    assert report.games or report.errors or report.warnings or report.notes or not data.strip(b"[], \r\n")
    return report


def _mutated(data, seed):
    rng, data = Random(seed), bytearray(data)
    for _ in range(rng.choice([1, 2, 8])):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        piece = rng.choice([*PIECES, data[other : other + rng.choice([2, 40])], bytes([rng.randrange(256)])])
        data[at : at + rng.choice([0, 1, len(piece), 30])] = piece
    return bytes(data)


@pytest.mark.parametrize("name", SEEDS)
@fuzz
@given(seed=st.integers(0, 1 << 32))
def test_mutated_files(name, seed):
    _survives(_mutated(SEEDS[name], seed))


@fuzz
@given(seed=st.integers(0, 1 << 32))
def test_mutated_parquet(seed, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "seed.parquet"
    if not path.exists():
        er.write(random_games(2), path)
    data, rng = bytearray(path.read_bytes()), Random(seed)
    data[rng.randrange(len(data))] = rng.randrange(256)
    report = _survives(bytes(data))
    assert report.errors or report.warnings or list(er.read(io.BytesIO(data))) == list(er.read(path))


def test_a_column_of_the_wrong_type_in_a_parquet_footer_does_not_end_the_process(tmp_path):
    er.write(random_games(2), path := tmp_path / "games.parquet")
    data = path.read_bytes()
    # In Thrift: a column's metadata opens (1c), and its first field (15) is its type: bytes (0c) becomes int32 (02).
    places = [found.end() - 1 for found in re.finditer(rb"\x1c\x15\x0c", data)]
    assert len(places) > 20
    for place in places:
        _survives(data[:place] + b"\x02" + data[place + 1 :])


def test_a_count_of_zero_in_a_parquet_footer_loses_no_game_in_silence(tmp_path):
    er.write([game(MARCH, id=str(number)) for number in range(7)], path := tmp_path / "games.parquet")
    data = path.read_bytes()
    # In Thrift: a 64-bit field (16) that holds 7 (0e), as each count of rows or values does.
    places = [found.end() - 1 for found in re.finditer(rb"\x16\x0e", data)]
    assert len(places) > 20
    for place in places:
        report = _survives(data[:place] + b"\x00" + data[place + 1 :])
        assert report.errors or report.games == 7


JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["N", "??", "B1", "pass", "nt", "", "Jh Jh", "N:", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.dictionaries(st.sampled_from(["N", "by", "seat", "kind", "text", "preset", "x"]), inner, max_size=3)
    ),
    max_leaves=6,
)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


@pytest.mark.parametrize(
    "document",
    [egn(ruleset={"std": True, "min_rank": 9}), json.loads((CASES / "rules" / "partners-best.json").read_text())],
    ids=["egn", "ours"],
)
@settings(fuzz, max_examples=4 * EXAMPLES)
@given(value=JSON_VALUES, place=st.integers(0, 1000))
def test_any_value_in_any_place(document, value, place):
    document = json.loads(json.dumps(document))
    places = list(_places(document))
    holder, key = places[place % len(places)]
    holder[key] = value
    _survives(json.dumps(document).encode())


@settings(fuzz, max_examples=10 * EXAMPLES)
@given(data=st.binary(max_size=40), version=st.sampled_from("EIMA"))
def test_any_condensed_deal(data, version):
    try:
        deal = condensed.unpack(version + base64.urlsafe_b64encode(data).decode().rstrip("="), may_be_oldest=True)
    except er.RecordError as refusal:
        assert str(refusal)
    else:
        assert deal["initialState"]["dealer"] in range(8)
