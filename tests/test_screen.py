"""The screen must agree with the readable referee, on legal hands and on spoiled ones."""

import json
import math
from functools import cache
from random import Random

import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest
from helpers import MARCH, PRESETS, RENEGE, bot_games, game, jsonl, random_game
from polars.testing import assert_frame_equal

import euchre_records as er
from euchre_records.cli.workers import Workers
from euchre_records.engine.cards import deck
from euchre_records.facts.frames import game_facts, hand_facts
from euchre_records.records.batch import Batch
from euchre_records.records.models import parse_game
from euchre_records.referee import bulk, screen

CARDS = [*deck(8, 1), "??"]
ENDINGS = [
    {"won_by": "NS"},
    {"won_by": "EW", "final_score": None},
    {"won_by": "EW", "ended": "forfeit"},
    {"ended": "bye"},
    {"tally": {"points": 7, "covers": "game"}, "final_score": None},
    {"start_score": [10, 3], "final_score": None},
    {"agents": ["bot", None, None, None]},
]


def spoil(record, rng):
    hand = rng.choice(record["hands"])
    tricks = [trick.split() for trick in hand.get("tricks", [])] or [[]]
    one, other, seat = rng.choice(tricks), rng.choice(tricks), rng.choice("NESW")
    match rng.randrange(14):
        case 0 | 1 | 2 if one and other:
            a, b = rng.randrange(len(one)), rng.randrange(len(other))
            one[a], other[b] = other[b], one[a]
        case 3 if one:
            one[rng.randrange(len(one))] = rng.choice(CARDS)
        case 4:
            one[:] = rng.choice([one[1:], [*one, rng.choice(CARDS)], [f"{seat}:{card[-2:]}" for card in one]])
        case 5:
            tricks = rng.choice([tricks[:-1], [*tricks, one]])
        case 6:
            hand[rng.choice(["upcard", "discard", "kitty"])] = rng.choice(CARDS)
        case 7:
            hand[rng.choice(["dealer", "maker", "lone_defender"])] = seat
        case 8:
            hand["bids"] = " ".join(["pass"] * rng.randrange(9) + [rng.choice(["order", "s", "h", "nt", "pass"])])
        case 9:
            hand.setdefault("deal", {})[seat] = " ".join(rng.sample(CARDS, rng.choice([4, 5, 5, 5, 6])))
        case 10:
            hand |= rng.choice(
                [
                    {"alone": not hand.get("alone")},
                    {"points": [rng.randrange(3), 0]},
                    {"maker_tricks": rng.randrange(-1, 6)},
                    {"trump": "h"},
                    {"winners": " ".join(rng.choices("NS", k=5))},
                    {"ended": {"by": rng.choice(["renege", "claim", "misdeal"]), "seat": seat}},
                ]
            )
        case 11:
            hand.pop(
                rng.choice(["upcard", "bids", "discard", "dealer" if hand is not record["hands"][0] else "deal"]), None
            )
        case 12:
            record |= rng.choice(
                [
                    {"final_score": [10, 3]},
                    {"start_score": [7, 7]},
                    {"players": ["Ann", None, "ann ", None]},
                    {"hands": [hand]},
                ]
            )
        case 13:
            record |= rng.choice(ENDINGS)
    if tricks != [[]]:
        hand["tricks"] = [" ".join(trick) for trick in tricks]


def games(seed, count, spoilings):
    rng = Random(seed)
    records = [random_game(rng, rng.choice([None, None, None, *PRESETS])) for _ in range(count)]
    for record in records:
        for _ in range(spoilings):
            spoil(record, rng)
        if rng.random() < 0.15:
            record |= {"hands": [], "final_score": [rng.randrange(16), rng.randrange(12)]} | rng.choice([{}, *ENDINGS])
    return [record for record in records if "dealer" in (record["hands"] or [{"dealer": 0}])[0]]


@pytest.fixture(params=["as Python", "as machine code"])
def loops(request, monkeypatch):
    compiled = request.param == "as machine code"
    monkeypatch.setattr("euchre_records.records.loops._HANDS_WORTH_COMPILING_FOR", 0 if compiled else math.inf)


@cache
def replayed(seed, spoilings):
    records = [parse_game(record) for record in games(seed, 300, spoilings)]
    return records, bulk.referee(Batch.of(records), use_screen=False)


@pytest.mark.parametrize(("seed", "spoilings"), [(0, 0), (1, 1), (2, 3), (3, 8)])
def test_findings_and_facts_equal_the_readable_referees(seed, spoilings, loops):
    records, slow = replayed(seed, spoilings)
    batch = Batch.of(records)
    fast = bulk.referee(batch)
    assert fast.findings == slow.findings
    assert_frame_equal(game_facts(fast), game_facts(slow))
    assert_frame_equal(hand_facts(fast), hand_facts(slow))
    assert bulk.referee(batch, with_cards=False).findings == slow.findings


def test_legal_hands_never_reach_the_referee_however_the_json_is_laid_out(save, monkeypatch):
    rng = Random(0)
    rules = [*PRESETS, {"defend_alone": "always", "no_trump": True, "must_hold_trump": True}]
    records = [random_game(rng, rng.choice(rules)) | {"extra": {"rules": [{"seed": 1}]}} for _ in range(60)]
    lines = [
        json.dumps(
            dict(rng.sample(list(record.items()), len(record))), separators=rng.choice([(",", ":"), (" ,\t", " : ")])
        )
        for record in records
    ]
    for slow in ("referee.doubtful_hands.judge_hand", "referee.bulk.replay_game", "records.canonical.parse_game"):
        monkeypatch.setattr(f"euchre_records.{slow}", None)
    report = er.validate(save("games.jsonl", " \r\n ".join(lines)))
    assert (report.games, report.errors, report.warnings) == (60, 0, 0)


def test_an_odd_line_sends_only_its_neighbours_through_the_models(save, monkeypatch):
    from euchre_records.records import canonical

    rng, slow = Random(0), []
    lines = jsonl([random_game(rng, "standard")] * 500).splitlines()
    lines[100], lines[300] = (
        lines[100][:-30] + "}",
        lines[300].replace('"bids": "order"', '"bids": ["Order"]').replace("Th", "10h"),
    )
    monkeypatch.setattr(canonical, "parse_game", lambda written: slow.append(1) or parse_game(written))
    report = er.validate(save("games.jsonl", "\n".join(lines)))
    assert (report.games, report.findings.select("code", "line").rows()) == (499, [("unreadable", 101)])
    assert 1 <= len(slow) <= 4


def test_the_fast_reader_reads_what_the_models_read(save):
    records = games(5, 200, 3)
    read = [each.to_dict() for each in er.read(save("games.jsonl", jsonl(records)))]
    assert read == [parse_game(record).to_dict() for record in records]


def test_free_form_values_and_loose_spacing_skip_the_models(save, monkeypatch):
    noted = MARCH | {"notes": [{"text": 'He said "rules": {'}], "extra": {"rules": {"notes": "}"}}}
    records = [game(noted, id="a", extra={"rules": "ours"}, rules="british"), game(RENEGE, id="b", rules={"target": 5})]
    first, second = (json.dumps(record, separators=(" , ", " : ")) for record in records)
    path = save("games.jsonl", f"{jsonl([game(id='plain')])}\t{first} \r\n\r\n  \n{second}")
    expected = [parse_game(record).to_dict() for record in records]
    monkeypatch.setattr("euchre_records.records.canonical.parse_game", None)
    assert [each.to_dict() for each in er.read(path)][1:] == expected
    assert er.validate(path).findings.filter(code="renege")["line"].to_list() == [5]


def test_a_rule_that_the_screen_does_not_know_is_left_to_the_referee(monkeypatch):
    replayed = []
    monkeypatch.setattr(screen, "_KNOWN_RULES", screen._KNOWN_RULES - {"no_trump"})
    monkeypatch.setattr(bulk, "replay_game", lambda each, _: replayed.append(each.id) or er.replay(each))
    er.validate([game(MARCH, id="known", rules="british"), game(MARCH, id="new", rules={"no_trump": True})])
    assert replayed == ["new"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_large_json_list_skips_the_models_and_keeps_its_lines(indent, save, monkeypatch):
    monkeypatch.setattr("euchre_records.formats.jsonl.BLOCK_BYTES", 1)
    tricky = {"event": 'a "}," and a \\', "rules": {"target": 10}, "extra": {"a": [{"b": "{"}]}}
    text = json.dumps(
        [game(MARCH, id=f"g{n}", **tricky) for n in range(5000)] + [game(RENEGE, id="last")], indent=indent
    )
    for slow in ("records.canonical.parse_game", "formats.reader_items.parse_game"):
        monkeypatch.setattr(f"euchre_records.{slow}", None)
    report = er.validate(save("games.json", text))
    line = text[: text.rindex("{", 0, text.rindex('"players"'))].count("\n") + 1
    assert (report.games, report.findings.select("code", "game", "line").rows()) == (5001, [("renege", "last", line)])


@pytest.mark.parametrize(("middle", "end"), [("7", "]"), ('{"players": [1 2]}', "]"), ("", "")])
def test_a_large_json_list_that_is_not_plain_loses_and_doubles_nothing(middle, end, save, monkeypatch):
    monkeypatch.setattr("euchre_records.formats.jsonl.BLOCK_BYTES", 1)
    items = [json.dumps(game(id=f"g{n}", final_score=[10, 3], extra={"pad": "x" * 900})) for n in range(3000)]
    path = save("games.json", "[" + ",".join(filter(None, [*items[:2500], middle, *items[2500:]])) + end)
    report = er.write(path, path.with_suffix(".jsonl"))
    assert report.by_code == {"unreadable": 1}
    assert [each.id for each in er.read(path.with_suffix(".jsonl"))] == [f"g{n}" for n in range(3000)]


def test_referee_batch(tmp_path):
    er.write([game(RENEGE, id="a"), game(id="b", final_score=[10, 2])], tmp_path / "games.parquet")
    tables = er.referee_batch(pq.read_table(tmp_path / "games.parquet"))
    assert tables["games"]["winner"].to_pylist() == [None, "NS"]
    assert pl.from_arrow(tables["hands"]).select("id", "maker", "trump", "points_ns").rows() == [("a", "N", "h", 1)]
    assert np.array_equal(tables["findings"]["code"], ["renege"])


def test_other_processes_find_the_same_faults(monkeypatch, save):
    monkeypatch.setattr(bulk, "_WORTH_SENDING", 1)
    monkeypatch.setattr(bulk, "_LARGE", 1)
    path = save("games.jsonl", jsonl(bot_games(12, reneges=0.2)))
    with Workers() as workers:
        shared = er.validate(path, executor=workers)
        assert workers.has_started
    assert shared.errors > 5 and shared.to_dict() == er.validate(path).to_dict()
