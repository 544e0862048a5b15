"""The small records in cases/, through the command line."""

import json
from functools import cache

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
    """A case that `or_asks` may get any question, and one that `or_offers` a question with the right answer."""
    wanted, path = SHEETS[name], CASES / "sheets" / name
    report = er.validate(path)
    is_asked = report.by_code == {"unclear-sheet": 1} and report.games == 0
    if is_asked and wanted.get("or_offers"):
        answers = (er.read(path, **offer.options) for table in er.readings(path) for offer in table.readings)
        assert any(not differences(games, er.validate(games), wanted) for games in answers)
    elif not (is_asked and wanted.get("or_asks")):
        assert differences(er.read(path), report, wanted) == {}


def differences(games, report, wanted):
    league, replays = cache(lambda: er.League(games)), cache(lambda: [*map(er.replay, games)])

    def errors():
        found = report.findings.filter(severity="error").to_dicts()
        keys = [*wanted["errors"], *[["message"]] * len(found)]
        return [{key: error[key] for key in own} for error, own in zip(found, keys, strict=False)]

    def table():
        rows = league().table("player", ["games", "wins", "points_for"])
        rows = rows.select("player", "games", "wins", "points_for").rows()
        return {who: row[: len(wanted["table"].get(who, row))] for who, *row in rows}

    measures = {
        "errors": errors,
        "warnings": lambda: [code for code in wanted["warnings"] if code in report.by_code],
        "speaks": lambda: bool(report.by_code),
        "games": lambda: report.games,
        "hands": lambda: report.hands,
        "scores": lambda: [each.score and list(each.score) for each in replays()],
        "points": lambda: [hand.points and list(hand.points) for each in replays() for hand in each.hands],
        "dates": lambda: sorted({str(game.played_at)[:10] for game in games}),
        "table": table,
        "standings": lambda: dict(league().standings("points").select("player", "points_for").rows()),
        "wins": lambda: dict(league().standings("wins").select("player", "wins").rows()),
    }
    got = {key: measure() for key, measure in measures.items() if key in wanted}
    return {key: value for key, value in got.items() if value != wanted[key]}
