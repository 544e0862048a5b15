"""The small records in cases/, through the command line."""

import json

import pytest
from helpers import CASES

import euchre_records as er

EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_case(name, cli):
    wanted, validated = EXPECTED[name], cli("validate", CASES / name, "--json")
    report, games = validated.json, cli("replay", CASES / name, "--json").json
    errors = sorted((f for f in report["findings"] if f["severity"] == "error"), key=lambda f: f["code"])
    expected = sorted(wanted["errors"], key=lambda f: f["code"])
    assert [{key: found[key] for key in error} for found, error in zip(errors, expected, strict=True)] == expected
    assert validated.status == bool(errors)
    assert set(wanted.get("warnings", [])) <= {finding["code"] for finding in report["findings"]}
    got = report | {
        "scores": [game["score"] for game in games],
        "points": [hand["points"] for game in games for hand in game["hands"]],
        "player_count": len({player for game in games for player in game["players"]}),
    }
    for key in wanted.keys() - {"errors", "warnings"}:
        assert got[key] == wanted[key]


SHEETS = json.loads((CASES / "sheets.json").read_text())


@pytest.mark.parametrize("name", SHEETS)
def test_sheet(name):
    wanted, path = SHEETS[name], CASES / "sheets" / name
    report = er.validate(path)
    if wanted.get("or_asks") and report.by_code == {"unclear-sheet": 1}:
        assert report.games == 0
        return
    errors = report.findings.filter(severity="error").to_dicts()
    assert [
        {key: found[key] for key in error} for found, error in zip(errors, wanted["errors"], strict=True)
    ] == wanted["errors"]
    assert set(wanted.get("warnings", ())) <= report.by_code.keys()
    replays, league = [er.replay(game) for game in er.read(path)], er.League(path)
    table = league.table("player", ["games", "wins", "points_for"]).select("player", "games", "wins", "points_for")
    got = {
        "games": report.games,
        "hands": report.hands,
        "scores": [each.score and list(each.score) for each in replays],
        "points": [hand.points and list(hand.points) for each in replays for hand in each.hands],
        "dates": sorted({str(each.game.played_at)[:10] for each in replays}),
        "table": {who: row[: len(wanted.get("table", {}).get(who, row))] for who, *row in table.rows()},
        "standings": dict(league.standings("points").select("player", "points_for").rows()),
    }
    assert {key: got[key] for key in got if key in wanted} == {key: wanted[key] for key in got if key in wanted}
