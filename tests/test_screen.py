"""The columnar screen must agree with the engine, on legal hands and on spoiled ones."""

import json
from random import Random

import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest
from helpers import PRESETS, RENEGE, game, jsonl, random_game
from polars.testing import assert_frame_equal

import euchre_records as er
from euchre_records.engine.cards import deck
from euchre_records.facts.frames import game_facts, hand_facts
from euchre_records.records.batch import Batch
from euchre_records.records.models import parse_game
from euchre_records.referee import bulk

CARDS = [*deck(8, 1), "??"]


def spoil(record, rng):
    hand = rng.choice(record["hands"])
    tricks = [trick.split() for trick in hand.get("tricks", [])] or [[]]
    one, other, seat = rng.choice(tricks), rng.choice(tricks), rng.choice("NESW")
    match rng.randrange(13):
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
    if tricks != [[]]:
        hand["tricks"] = [" ".join(trick) for trick in tricks]


def games(seed, count, spoilings):
    rng = Random(seed)
    records = [random_game(rng, rng.choice([None, *PRESETS])) for _ in range(count)]
    for record in records:
        for _ in range(spoilings):
            spoil(record, rng)
        if rng.random() < 0.05:
            record |= {"hands": [], "final_score": [rng.randrange(16), rng.randrange(12)]}
    return [record for record in records if "dealer" in (record["hands"] or [{"dealer": 0}])[0]]


@pytest.mark.parametrize(("seed", "spoilings"), [(0, 0), (1, 1), (2, 3), (3, 8)])
def test_findings_and_facts_equal_the_engines(seed, spoilings):
    batch = Batch.of([parse_game(record) for record in games(seed, 300, spoilings)])
    fast, slow = bulk.referee(batch), bulk.referee(batch, use_screen=False)
    assert fast.findings == slow.findings
    assert_frame_equal(game_facts(fast), game_facts(slow))
    assert_frame_equal(hand_facts(fast), hand_facts(slow))
    assert bulk.referee(batch, with_cards=False).findings == slow.findings


def test_legal_hands_never_reach_the_engine_however_the_json_is_laid_out(save, monkeypatch):
    rng = Random(0)
    rules = [*PRESETS, {"defend_alone": "always", "no_trump": True, "must_hold_trump": True}]
    records = [random_game(rng, rng.choice(rules)) | {"extra": {"rules": [{"seed": 1}]}} for _ in range(60)]
    lines = [
        json.dumps(
            dict(rng.sample(list(record.items()), len(record))), separators=rng.choice([(",", ":"), (" ,\t", " : ")])
        )
        for record in records
    ]
    for slow in ("referee.bulk.judge_hand", "referee.bulk.replay_game", "records.canonical.parse_game"):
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


def test_referee_batch(tmp_path):
    er.write([game(RENEGE, id="a"), game(id="b", final_score=[10, 2])], tmp_path / "games.parquet")
    tables = er.referee_batch(pq.read_table(tmp_path / "games.parquet"))
    assert tables["games"]["winner"].to_pylist() == [None, "NS"]
    assert pl.from_arrow(tables["hands"]).select("id", "maker", "trump", "points_ns").rows() == [("a", "N", "h", 1)]
    assert np.array_equal(tables["findings"]["code"], ["renege"])
