import os
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pyarrow.parquet as pq
import pytest
from helpers import COMMAND, MARCH, SHEET, game, jsonl, random_game, random_games, results
from library_kills import killed_at_each_step

import euchre_records as er
from euchre_records.library import manifest
from euchre_records.library.disk import STAGING


@pytest.fixture
def library(tmp_path):
    return er.Library(tmp_path / "library")


def changes(report):
    return report.added, report.removed, report.already_present


def count(library):
    return er.League(library).overview()["games"]


def season(rows):
    return "Date,Winners,Losers,Score\n" + "".join(
        f"2025-09-{day + 1:02},Ann & Cy,Bo & Di,10-{score}\n" for day, score in rows
    )


def test_a_sheet_that_grew_and_was_corrected_leaves_exactly_the_corrected_games(library, save):
    rows = [(day // 2, 5) for day in range(20)]  # every game has an identical rematch
    assert changes(library.add(save("club.csv", season(rows)))) == (20, 0, 0)
    assert changes(library.add(save("club.csv", season(rows)))) == (0, 0, 20)
    path = save("club.csv", "A title\n" + season([(25, 1), *rows[:7], (3, 9), *rows[8:]]))
    assert changes(library.add(path)) == (2, 1, 19)
    assert results(library) == results(path)


def test_removing_over_a_tenth_needs_consent_and_can_be_undone(cli, library, save):
    path = save("club.csv", SHEET)
    cli("import", path, "--library", library.path)
    save("club.csv", season([(1, 1)]))
    refused = cli("import", path, "--library", library.path, "--json")
    assert (refused.status, refused.out, count(library)) == (2, "", 2)
    assert "--replace" in refused.err
    assert cli("import", path, "--library", library.path, "--replace", "--json").json["removed"] == 2
    cli("sources", "--restore", "club.csv", "--library", library.path)
    assert count(library) == 2
    assert cli("sources", "--remove", path, "--library", library.path, "--json").json == []
    assert count(library) == 0
    library.restore("club.csv")
    library.purge()
    assert (count(library), len(list(library.path.rglob("*.parquet")))) == (2, 1)


def test_a_source_that_no_longer_reads_keeps_its_games(library, save):
    library.add(save("club.csv", SHEET))
    report = library.add(save("club.csv", "oops"), replace=True)
    assert (changes(report), report.errors, count(library)) == ((0, 0, 0), 1, 2)


def test_a_named_source_follows_a_renamed_file(library, save):
    library.add(save("v1.csv", SHEET), source="club")
    assert changes(library.add(save("v2.csv", SHEET + "2025-09-19,Ann & Cy,Bo & Di,10-0"), source="club")) == (1, 0, 2)


def test_a_library_in_a_folder_of_the_users_own_harms_none_of_their_files(library, save):
    names = (".cache/pip/wheel", ".cache/0123456789ab/x", ".staging/draft", ".lock", "records/1999.parquet")
    theirs = [save(f"library/{name}", name) for name in names]
    library.add(save("club.csv", SHEET))
    library.remove("club.csv")
    library.purge()
    assert tuple(path.read_text() for path in theirs) == names


def test_a_dry_run_writes_nothing(library, save):
    assert changes(library.add(save("club.csv", SHEET), dry_run=True)) == (2, 0, 0)
    assert not library.path.exists()


def test_copies_count_once_and_the_fullest_is_kept(library, save):
    thin, full = game(MARCH), game(MARCH | {"discard": "9c"}) | {"players": ["ann", "Bo ", "Cy", "Di"]}
    assert changes(library.add([save("a.json", full), save("b.json", thin)])) == (1, 0, 1)
    assert [each.hands[0].discard for each in er.read(library)] == ["9c"]
    library.remove("a.json")
    assert [each.hands[0].discard for each in er.read(library)] == [None]


def test_copies_that_disagree_are_warned_of(library, save):
    report = library.add(save("a.jsonl", jsonl([game(id="x", final_score=score) for score in ([10, 5], [10, 6])])))
    assert (changes(report), report.findings["code"].to_list()) == ((1, 0, 1), ["conflicting-copies"])


def test_look_alikes_that_are_kept_are_never_merged(library, save):
    same_id = [game(id="table-1", played_at=day, final_score=[10, 5]) for day in ("2026-01-01", "2026-01-08")]
    files = [save("2025/club.csv", SHEET), save("2026/club.csv", SHEET), save("ids.json", same_id)]
    library.add(files, keep_both=True)
    assert count(library) == 6


def test_names_are_suggested_never_merged_and_aliases_apply_at_query_time(cli, library, save):
    sheet = (
        "Winners,Losers,Score\nEllen & Ben,Guo & Guy,10-5\nElllen & Ben C.,Nat & Natalie,10-5\n"
        + "ellen & Ben G.,Guo & Guy,10-2\nEllen & Ben,Guo & Guy,10-2"
    )
    library.add([save("a.csv", sheet), save("b.csv", "Winners,Losers,Score\nElllen & Al,Bo & Di,10-0")])

    def games_of(name):
        return er.player_stats(library).filter(player=name)["games"].to_list()

    assert (er.League(library).likely_duplicates(), games_of("Ellen")) == ([("Elllen", "Ellen")], [3])
    cli("aliases", "--add", "elllen", "Ellen", "--source", "a.csv", "--library", library.path)
    assert (games_of("Ellen"), games_of("Elllen")) == ([4], [1])
    library.add_alias("Elllen", "Ellen")
    assert games_of("Ellen") == [5]
    for alias, name, cause in (("Nat", "Natalie", "sat in one game"), ("Ellen", "Elllen", "already counts")):
        with pytest.raises(er.RecordError, match=cause):
            library.add_alias(alias, name)
    assert cli("aliases", "--remove", "Elllen", "--library", library.path, "--json").json == []
    assert games_of("Ellen") == [3]


def test_a_damaged_file_is_named_and_the_rest_is_read(cli, library, save):
    library.add([save("a.csv", SHEET), save("b.json", game(MARCH))])
    damaged = Path(library.sources()["file"][0])
    data = bytearray(damaged.read_bytes())
    data[len(data) // 3] ^= 1
    damaged.write_bytes(data)
    outcome = cli("stats", "--library", library.path, "--json")
    assert outcome.status == 1 and damaged.name in outcome.err
    assert [row["hands"] for row in outcome.json] == [1] * 4
    library.add(save("a.csv", SHEET))
    assert (count(library), er.validate(library).errors) == (3, 0)


def test_a_damaged_manifest_or_cache_loses_nothing(library, save):
    library.add(save("a.csv", SHEET))
    for path in [library.path / manifest.MANIFEST, *library.path.rglob("*.arrow")]:
        path.write_bytes(b"junk")
    assert count(library) == 2
    assert er.validate(library).findings["file"].to_list() == [str(library.path / manifest.MANIFEST)]


def test_a_newer_library_is_refused_untouched(cli, library, save):
    path = save("library/euchre-library.json", {"format": "euchre-library/2"})
    for command in (("import", save("a.csv", SHEET)), ("stats",), ("sources", "--purge")):
        outcome = cli(*command, "--library", library.path)
        assert outcome.status == 2 and "euchre-library/2" in outcome.err
    assert list(library.path.iterdir()) == [path]


def test_a_failed_write_at_any_step_leaves_the_library_as_it_was_or_complete(tmp_path, save, monkeypatch):
    start = er.Library(tmp_path / "start")
    start.add(save("a.csv", SHEET))
    sources, seen, calls = [save("a.csv", season([(1, 1)])), save("b.json", random_games(3))], set(), 0
    for failing_call in range(1, 100):
        calls, library = 0, er.Library(shutil.copytree(start.path, tmp_path / str(failing_call)))

        def failing(real, failing_call=failing_call):
            def call(*args, **options):
                nonlocal calls
                calls += 1
                if calls >= failing_call:
                    raise OSError(28, "No space left on device")
                return real(*args, **options)

            return call

        with monkeypatch.context() as patch, suppress(OSError):
            for owner, name in (
                (os, "fsync"),
                (os, "rename"),
                (os, "replace"),
                (Path, "write_bytes"),
                (Path, "write_text"),
                (pq.ParquetWriter, "write_table"),
            ):
                patch.setattr(owner, name, failing(getattr(owner, name)))
            library.add(sources, replace=True)
        report = er.validate(library)
        assert (report.games, report.errors) in ((2, 0), (4, 0))
        seen.add(report.games)
        if calls < failing_call:
            break
    assert seen == {2, 4}


def many_games(count):
    records = [random_game(Random(seed), "standard") for seed in range(20)]
    return jsonl(records[at % 20] | {"id": str(at)} for at in range(count))


def _importing(path, library, *flags, **options):
    return subprocess.Popen(
        [*COMMAND, "import", path, "--library", library.path, *flags], stdout=subprocess.DEVNULL, **options
    )


def test_an_import_killed_at_any_step_is_all_or_nothing(library, save, tmp_path):
    library.add(save("a.csv", SHEET))
    with killed_at_each_step(library, tmp_path) as copies:
        library.add([save("a.csv", season([(1, 1)])), save("b.json", random_games(3))], replace=True)
    counts = [len(list(er.read(copy))) for copy in copies]
    assert counts == sorted(counts) and set(counts) == {2, 4}


def test_an_import_that_is_really_killed_leaves_no_lock_or_litter(library, save):
    big_file, sign = save("big.jsonl", many_games(8000)), f"{STAGING}/records/*"
    library.add(save("a.csv", SHEET))
    before = set(library.path.glob(sign))
    process = _importing(big_file, library)
    while process.poll() is None and set(library.path.glob(sign)) <= before:
        time.sleep(0.0005)
    process.kill()
    process.wait()
    assert count(library) in (2, 8002)
    library.add(big_file)
    assert (count(library), (library.path / STAGING).exists()) == (8002, False)


def test_a_disk_that_fills_up(library, save):
    resource = pytest.importorskip("resource")
    library.add(save("a.csv", SHEET))
    process = _importing(
        save("many.jsonl", many_games(1000)),
        library,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    message = process.communicate()[1].decode()
    assert (process.returncode, count(library)) == (2, 2)
    assert "no game was lost" in message and "Traceback" not in message


def test_two_imports_and_a_reader_at_once(library, save):
    library.add(save("a.csv", SHEET))
    games = many_games(1000)
    paths = save("one.jsonl", games), save("other.jsonl", games.replace('"Ann"', '"Al"'))
    processes, seen = [_importing(path, library) for path in paths], set()
    while any(process.poll() is None for process in processes):
        seen.add(count(library))
    assert [process.returncode for process in processes] == [0, 0]
    assert seen <= {2, 1002, 2002}
    assert count(library) == 2002
