"""Our own format: JSON, JSONL and Parquet."""

import gzip
import json

import duckdb
import jsonschema
import polars as pl
import pyarrow.parquet as pq
import pytest
from helpers import CASES, MARCH, PLAYERS, RENEGE, ROOT, game, jsonl, random_games

import euchre_records as er
from euchre_records.records import schemas

EVERYTHING = game(
    MARCH | {"alone": False, "dicsard": None, "notes": [{"text": "hm", "card": 7, "mood": 1}], "extra": {"a": [None]}},
    {"ended": {"by": "misdeal", "why": "dropped"}, "tricks": [], "kitty": ""},
    {},
    id="all",
    played_at="2026-03-04T19:30+01:00",
    event="Zoë's \U0001f0a1",
    round="Semi-final",
    table="2",
    seating="teams",
    agents=["a", None, "a", "b"],
    rules="british",
    start_score=[0, 0],
    ended="time",
    week="3",
    won_by="EW",
    lone_marches=[1, None, 0, None],
    tally={"points": 7, "covers": "night"},
    settled=[{"code": "renege", "hand": 1, "verdict": "dismissed"}],
    source={"file": "pad.txt", "line": 3},
    extra={"rules": {"deep": [1.5, 10**30, "\ud800"]}},
    venue="The Crown",
)


def canonical(records):
    return [{"format": "euchre-records/1", **record} for record in records]


@pytest.fixture(scope="module")
def records():
    bare = [{"id": "x", "players": [None] * 4}, {"id": "y", "players": PLAYERS, "hands": []}]
    return canonical([*random_games(400), EVERYTHING, *bare])


@pytest.mark.parametrize("ending", [".parquet", ".jsonl", ".jsonl.gz", ".json.zst"])
def test_round_trip_is_the_identity(ending, records, tmp_path, save):
    er.write(save("in.json", records), tmp_path / f"between{ending}")
    er.write(tmp_path / f"between{ending}", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text("utf-8")) == records


def test_schemas_have_not_drifted():
    assert {path.name: path.read_text("utf-8") for path in (ROOT / "schemas").glob("*.json")} == schemas.files()


def test_what_we_write_fits_the_schemas(tmp_path):
    er.write(CASES, tmp_path / "all.json")
    validator = jsonschema.Draft202012Validator(schemas.game_schema())
    for record in json.loads((tmp_path / "all.json").read_text("utf-8")):
        validator.validate(record)
    assert not validator.is_valid(game(MARCH | {"upcard": "10h"}))
    assert not validator.is_valid(game(rules={"stick": True}))
    er.write(tmp_path / "all.json", tmp_path / "all.parquet")
    assert pq.read_schema(tmp_path / "all.parquet").names == list(schemas.parquet_schema()["columns"])


def test_a_game_stays_in_one_row_group(tmp_path, save):
    er.write(save("in.jsonl", jsonl([game(*[{"points": [0, 0]}] * 7001)] * 20)), tmp_path / "out.parquet")
    file = pq.ParquetFile(tmp_path / "out.parquet")
    assert [file.metadata.row_group(at).num_rows % 7001 for at in range(file.num_row_groups)] == [
        0
    ] * file.num_row_groups


@pytest.mark.parametrize(
    ("rewrite", "kept"),
    [
        (lambda rows: rows, range(12)),
        (lambda rows: rows.filter(pl.col("game") % 3 == 1), range(1, 12, 3)),
        (lambda rows: rows.sample(fraction=1, shuffle=True, seed=1), range(12)),
        (lambda rows: pl.concat([rows, rows]), [*range(12), *range(12)]),
        (
            lambda rows: rows.with_columns(
                pl.col("hand", "final_ns").cast(pl.Int64), pl.col("dealer").cast(pl.Categorical)
            ).drop("notes", "hand_count"),
            range(12),
        ),
    ],
)
def test_parquet_still_reads_after_polars_rewrites_it(rewrite, kept, tmp_path):
    records = canonical(random_games(12))
    er.write(records, tmp_path / "ours.parquet")
    rewrite(pl.read_parquet(tmp_path / "ours.parquet")).write_parquet(tmp_path / "theirs.parquet", row_group_size=7)
    assert [each.to_dict() for each in er.read(tmp_path / "theirs.parquet")] == [records[at] for at in kept]


def by_duckdb(options):
    return lambda ours, theirs: duckdb.connect().sql(f"COPY (FROM '{ours}') TO '{theirs}' (FORMAT parquet, {options})")


def by_polars(**options):
    return lambda ours, theirs: pl.read_parquet(ours).write_parquet(theirs, **options)


def by_arrow(encoding):
    def save_again(ours, theirs):
        table = pq.read_table(ours)
        text = {field.name: encoding for field in table.schema if field.type == "string"}
        pq.write_table(table, theirs, use_dictionary=False, column_encoding=text, row_group_size=1000)

    return save_again


OTHER_WRITERS = {
    **{
        f"DuckDB {options}": by_duckdb(options)
        for options in (
            *(f"COMPRESSION {name}" for name in ("uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4")),
            "PARQUET_VERSION V2",
            "PARQUET_VERSION V2, ROW_GROUP_SIZE 2048",
            "PARQUET_VERSION V2, DICTIONARY_SIZE_LIMIT 0",
            "PARQUET_VERSION V1, DICTIONARY_SIZE_LIMIT 0",
        )
    },
    **{f"Polars {name}": by_polars(compression=name) for name in ("uncompressed", "snappy", "gzip", "brotli", "lz4")},
    "Polars, small pages and no statistics": by_polars(statistics=False, data_page_size=64, row_group_size=1000),
    "Polars through Arrow": by_polars(use_pyarrow=True),
    **{f"Arrow {name}": by_arrow(name) for name in ("DELTA_BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY")},
}


@pytest.fixture(scope="module")
def our_parquet(tmp_path_factory):
    path = tmp_path_factory.mktemp("parquet") / "ours.parquet"
    er.write([*random_games(30) * 10, EVERYTHING], path)
    er.write(path, path.with_suffix(".jsonl"))
    return path


@pytest.mark.parametrize("writer", OTHER_WRITERS)
def test_parquet_saved_again_in_any_encoding_holds_the_same_games(writer, our_parquet, tmp_path):
    OTHER_WRITERS[writer](our_parquet, tmp_path / "theirs.parquet")
    assert er.write(tmp_path / "theirs.parquet", tmp_path / "theirs.jsonl").by_code == {}
    assert (tmp_path / "theirs.jsonl").read_bytes() == our_parquet.with_suffix(".jsonl").read_bytes()


@pytest.mark.parametrize("ending", [".json", ".jsonl", ".parquet"])
def test_a_later_key_that_release_one_kept_as_unknown_is_still_kept(ending, tmp_path):
    records = canonical([game(id="a", won_by="Ann", tally=[1, 2], week={"of": "March"}, lone_marches=3, settled=True)])
    er.write(records, tmp_path / f"games{ending}")
    assert [each.to_dict() for each in er.read(tmp_path / f"games{ending}")] == records
    assert er.validate(tmp_path / f"games{ending}").by_code == {"unknown-field": 5}


def test_hands_filtered_out_of_parquet_are_unknown_not_faults(tmp_path):
    er.write(random_games(12), tmp_path / "ours.parquet")
    rows = pl.read_parquet(tmp_path / "ours.parquet").filter(pl.col("hand") % 2 == 0)
    rows.write_parquet(tmp_path / "theirs.parquet")
    report = er.validate(tmp_path / "theirs.parquet")
    assert (report.hands, report.errors, report.findings["code"].to_list()) == (len(rows), 0, ["incomplete"])


def test_a_bad_cell_in_parquet_costs_only_its_game(tmp_path):
    er.write([game(MARCH, id=name) for name in "abc"], tmp_path / "ours.parquet")
    rows = pl.read_parquet(tmp_path / "ours.parquet").with_columns(upcard=pl.Series(["9♥", "zz", "9h"]))
    rows.write_parquet(tmp_path / "theirs.parquet")
    report = er.validate(tmp_path / "theirs.parquet")
    assert (report.games, report.findings.select("code", "game").rows()) == (2, [("unreadable", "b")])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (json.dumps(game(MARCH | {"tricks": ["Jh Th", "Jd zz"]})), "hand 1, trick 2: 'zz' is not a card"),
        (json.dumps(game({"bids": "pass"})), "nothing says who dealt"),
        (json.dumps(game(played_at="4 March")), "'4 March' is not an ISO 8601 date"),
        (json.dumps(game(final_score=[10])), "final_score"),
        (json.dumps(game(final_score=[True, 3])), "not numbers"),
        (json.dumps(game(extra="{}")), "extra"),
        (json.dumps(game(None)), "hand 1"),
        (json.dumps(game({"dealer": "N", "tricks": [None]})), "trick 1"),
        (json.dumps({"players": [*"ABCDEF"]}), "only four-handed"),
        (json.dumps({"hands": []}), "players: it is missing"),
        ('{"players": ["A", "B", "C", "D"], "id": "a", "id": "b"}', "'id' appears twice"),
        (json.dumps(game()) + json.dumps(game()), "not valid JSON"),
        ("[1, 2]", "is not a game"),
        (json.dumps(game({"dealer": "\ud800"}, id="\ud800")), "id: "),
        (json.dumps(game({"dealer": "\ud800"})), "is not a seat"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_read(line, cause, save):
    good = json.dumps(game(MARCH))
    report = er.validate(save("games.jsonl", f"{good}\n{line}\n{good}\n"))
    assert (report.games, report.findings.select("code", "line").rows()) == (2, [("unreadable", 2)])
    assert cause in report.findings["message"][0]


def test_a_broken_item_in_a_list_costs_only_itself(save):
    good = json.dumps(game(MARCH))
    report = er.validate(save("games.json", f'[\n{good},\n{{"players": [1,,]}},\n{good}\n]'))
    assert (report.games, report.findings.select("code", "line").rows()) == (2, [("unreadable", 3)])


def test_a_comment_above_json_is_named_and_costs_nothing(save):
    report = er.validate(save("game.json", "// our final\n" + json.dumps(game(MARCH), indent=1)))
    assert (report.games, report.findings.select("code", "line").rows()) == (1, [("unreadable", 1)])


@pytest.mark.parametrize("name", ["cut.json", "cut.jsonl.gz"])
def test_a_file_that_is_cut_off_keeps_its_first_games(name, save):
    records = random_games(200)
    data = gzip.compress(jsonl(records).encode()) if name.endswith("gz") else json.dumps(records).encode()
    report = er.validate(save(name, data[: len(data) // 2]))
    assert 60 < report.games < 140
    assert report.findings["code"].to_list() == ["unreadable"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_json_as_windows_saves_it(encoding, save):
    record = game(RENEGE) | {"players": ["Ann", "Zoë", "Cy", "Di"]}
    for text in (json.dumps(record, ensure_ascii=False), json.dumps(record, ensure_ascii=False, indent=1)):
        assert er.validate(save("game.json", text, encoding)).findings["player"].to_list() == ["Zoë"]


def test_generated_ids_repeat_and_tell_rematches_apart(save):
    text = jsonl([game(final_score=[10, 5])] * 2 + [game(MARCH), game(MARCH | {"discard": "9c"})])
    first, second = ([each.id for each in er.read(save(f"{folder}/games.jsonl", text))] for folder in "ab")
    assert first == second
    assert first[0] != first[1]
    assert first[2] == first[3]


def test_generated_ids_never_change():
    """Users' converted files and stored reviews rest on these."""
    assert next(iter(er.read(game(MARCH, played_at="2026-01-01")))).id == "1c44b0199d750329"


def test_iterating_warns_of_what_it_cannot_read():
    with pytest.warns(UserWarning, match=r"one-bad-line.jsonl:2"):
        assert len(list(er.read(CASES / "rules" / "one-bad-line.jsonl"))) == 2
