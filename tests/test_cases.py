"""The small records in cases/, through the command line."""

import json

import pytest
from helpers import CASES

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
