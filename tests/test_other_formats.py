"""EGN, transcripts and OpenSpiel."""

import json
from random import Random

import jsonschema
import pytest
from helpers import CASES, MARCH, PLAYERS, PUBLIC, game, needs_public, random_game

import euchre_records as er

TRANSCRIPT = (CASES / "imports" / "transcript-no-header-renege.out").read_text()
LEGAL = (
    TRANSCRIPT.replace("debug: shuffled\n", "")
    .replace("Nine of Diamonds played", "@")
    .replace("King of Hearts played", "Nine of Diamonds played")
    .replace("@", "King of Hearts played")
)
ACTIONS = "1 18 17 4 12 23 19 2 0 22 7 13 6 8 15 20 21 16 9 14 3 5 24 26 8 29 9 13 21 7 14 3 19 20 6 17 4 12 15 2 0"


def egn(deals=None, ruleset=None, **metadata):
    tricks = [trick.split() for trick in MARCH["tricks"]]
    phases = [
        {"type": "EUCHRE_BIDDING", "calls": ["o"], "callAnnotations": {"0": ["[!]Bold"]}},
        {"type": "TRICK_PLAY", "tricks": tricks},
    ]
    deal = {"initialState": {"dealer": 3, "upCard": "Nh", "playerCards": [[], [], [], []]}, "phases": phases}
    metadata = {"players": PLAYERS, "initialScore": [0, 0], "date": "", "ruleset": ruleset or {}, **metadata}
    return {"fileType": "Euchre Game Notation", "version": "1.6", "metadata": metadata, "deals": [deal, *(deals or [])]}


def test_egn_1_6_spellings(save):
    document = egn(teamNames=["Us", "Them"])
    document["deals"][0]["phases"][1]["tricks"][:2] = [["R", "Tt", "Qh", "Nh"], ["L", "Kh", "9s", "Tc"]]
    (read,) = er.read(save("game.txt", document))
    assert read.hands[0].to_dict() == MARCH | {"notes": [{"text": "[!]Bold", "bid": 1}]}
    assert (read.played_at, read.rules, read.extra["egn"]["metadata"]["teamNames"]) == (
        None,
        {"all_pass": "dealer_names"},
        ["Us", "Them"],
    )


@pytest.mark.parametrize("rule", [{"fast_break": True}, {"four_trick_tokens": True}, {"num_players": 6}])
def test_egn_rules_that_we_do_not_model_are_refused_by_name(rule, save):
    report = er.validate(save("game.egn", egn(ruleset=rule)))
    assert report.games == 0 and next(iter(rule)) in report.findings["message"][0]


def test_a_bad_egn_deal_costs_only_itself(save):
    report = er.validate(save("game.egn", egn(["AAAA", {"initialState": {"dealer": 9}}])))
    assert (report.games, report.hands, report.findings.select("code", "hand").rows()) == (
        1,
        3,
        [("unreadable", 2), ("unreadable", 3)],
    )


def test_a_match_seats_its_players(save):
    people = [{"id": f"p{at}", "name": name} for at, name in enumerate(PLAYERS)]
    games = [{key: ["p1", "p0", "p2", "p3"], "gameData": egn(players=[])} for key in ("players", "playersOverride")]
    match = {
        "fileType": "Euchre Match Notation",
        "version": "1.2",
        "metadata": {"title": "Cup", "players": people},
        "games": games,
    }
    assert [(each.players, each.event) for each in er.read(save("match.emn", match))] == [
        (["Bo", "Ann", "Cy", "Di"], "Cup")
    ] * 2


def test_our_games_survive_a_trip_through_egn(tmp_path):
    rules = {
        "preset": "british",
        "defend_alone": "against_loner",
        "partners_best": True,
        "no_trump": True,
        "farmers_hand": "three_low",
    }
    for seed in range(8):
        record = random_game(Random(seed), rules)
        er.write(record, tmp_path / "out.egn")
        (back,) = map(er.replay, er.read(tmp_path / "out.egn"))
        assert (back.findings, back.rules, list(back.score)) == ([], er.Rules.of(rules), record["final_score"])


@pytest.mark.parametrize(
    ("games", "cause"), [([game(MARCH, rules="ontario")], "more than one Benny"), ([game(MARCH)] * 2, "--game")]
)
def test_what_egn_cannot_hold_is_refused(games, cause, tmp_path):
    with pytest.raises(er.RecordError, match=cause):
        er.write(games, tmp_path / "out.egn")
    assert not list(tmp_path.iterdir())


def _commentary(document):
    return [
        (
            [phase.get(key) or None for phase in deal["phases"] for key in ("callAnnotations", "playAnnotations")],
            deal.get("alternativeLines"),
        )
        for deal in document["deals"]
    ]


@needs_public
def test_real_egn_is_written_back_valid_with_its_comments_and_lines(tmp_path):
    schema = json.loads((PUBLIC / "egn-schema-1.4.json").read_text())
    for path in sorted((PUBLIC / "egn").glob("*.egn")):
        er.write(path, tmp_path / "ours.parquet")
        er.write(tmp_path / "ours.parquet", tmp_path / "out.egn")
        written = json.loads((tmp_path / "out.egn").read_text())
        jsonschema.validate(written, schema)
        assert _commentary(written) == _commentary(json.loads(path.read_text("utf-8"))), path.name


@needs_public
def test_real_binary_egn_reads_like_its_json():
    for path in sorted((PUBLIC / "egn").glob("*.egnb")):
        twin = path.with_name(path.name.split(".")[0] + ".egn")
        binary, text = (
            [
                (each.id, hand.notes, hand.deal, len((hand.extra or {}).get("egn", {}).get("alternativeLines", [])))
                for each in er.read(p)
                for hand in each.hands
            ]
            for p in (path, twin)
        )
        assert binary == text, path.name


@needs_public
def test_each_real_game_is_imported_once(tmp_path):
    report = er.Library(tmp_path).add(PUBLIC / "egn")
    assert (report.added, report.already_present, report.skipped_files) == (16, 23, 1)
    assert len(report.findings.filter(code="conflicting-copies")) == 1


def _line_of(text, wanted):
    return text.splitlines().index(wanted) + 1


@pytest.mark.parametrize(
    ("old", "new", "code", "at"),
    [
        ("Cy takes the trick\n\nAce", "Di takes the trick\n\nAce", "wrong-result", "Di takes the trick"),
        ("have 2 points", "have 1 points", "wrong-result", "Ann and Cy have 1 points"),
        (
            "Queen of Spades played by Bo\nAce of Spades played by Cy",
            "Ace of Spades played by Cy\nQueen of Spades played by Bo",
            "out-of-turn",
            "Ace of Spades played by Cy",
        ),
        ("orders up Hearts", "orders up Clubs", "illegal-bid", "Ann orders up Clubs"),
    ],
)
def test_transcript_mistakes_are_caught_at_their_line(old, new, code, at, save):
    assert er.validate(save("legal.out", LEGAL)).findings.is_empty()
    text = LEGAL.replace(old, new)
    found = er.validate(save("run.out", text.replace("\n", "\r\n"))).findings
    assert found.select("code", "line").rows() == [(code, _line_of(text, at))]


@pytest.mark.parametrize(
    ("old", "new", "at", "said"),
    [
        ("march!", "euchred!", "euchred!", "says 'euchred!'"),
        ("march!\n", "", "Ann and Cy win the hand", "does not say 'march!'"),
        ("Ann and Cy win the hand", "Bo and Di win the hand", "Bo and Di win the hand", "Bo and Di win the hand"),
        ("have 0 points", "have 0 points\nBo and Di win!", "Bo and Di win!", "0 points to 2"),
    ],
)
def test_the_lines_that_announce_a_result_are_checked(old, new, at, said, save):
    text = LEGAL.replace(old, new)
    found = er.validate(er.read(save("run.out", text), rules={"target": 2})).findings
    assert found.select("code", "line").rows() == [("wrong-result", _line_of(text, at))]
    assert said in found["message"][0]


def test_a_march_that_is_neither_announced_nor_scored_is_one_fault(save):
    report = er.validate(save("run.out", LEGAL.replace("march!\n", "").replace("have 2", "have 1")))
    assert report.findings["code"].to_list() == ["wrong-result"]


def test_a_march_in_other_words_is_no_error(save):
    report = er.validate(save("run.out", LEGAL.replace("march!", "What a sweep")))
    assert report.findings["code"].to_list() == ["ignored-line"]


def test_a_transcript_that_stops_after_the_bidding_is_incomplete():
    report = er.validate(CASES / "logs" / "transcript-cut-off-after-the-bidding.out")
    assert report.findings.select("code", "severity", "hand", "line").rows() == [("incomplete", "warning", 1, 6)]


def test_a_total_that_is_right_again_is_no_second_fault(save):
    turn = {"Ann": "Bo", "Bo": "Cy", "Cy": "Di", "Di": "Ann"}
    second = " ".join(turn.get(word, word) for word in LEGAL.replace("\n", " \n ").split(" ")).replace(" \n ", "\n")
    second = second.replace("Hand 0", "Hand 1").replace("have 0 points", "have 2 points")
    report = er.validate(save("run.out", LEGAL.replace("have 2 points", "have 3 points") + "\n" + second))
    assert (report.hands, report.findings.select("code", "hand").rows()) == (2, [("wrong-result", 1)])


def test_a_transcript_cut_off_anywhere_accuses_nobody(save):
    for end in range(LEGAL.index("Jack of Diamonds"), LEGAL.index("Ann and Cy have"), 7):
        report = er.validate(
            save("run.out", "./euchre.exe pack.in shuffle 5 Ann Simple Bo Simple Cy Human Di Simple\n" + LEGAL[:end])
        )
        assert (report.games, report.errors) == (1, 0), end


@pytest.mark.parametrize(
    "text",
    [
        ACTIONS,
        ACTIONS.replace(" ", ","),
        "[" + ACTIONS.replace(" ", ", ") + "]",
        "[[" + ACTIONS.replace(" ", ", ") + "]]",
        ACTIONS.replace(" ", "\n"),
        "# Automatically generated by OpenSpiel SerializeGameAndState\n[Meta]\nVersion: "
        "1\n\n[Game]\neuchre()\n[State]\n" + ACTIONS.replace(" ", "\n"),
    ],
)
def test_openspiel(text, save):
    replays = list(map(er.replay, er.read(save("hands.txt", f"{text}\n\n{text}\n"))))
    assert [(r.findings, r.hands[0].maker, r.hands[0].alone, r.score) for r in replays] == [([], "W", True, (2, 0))] * 2


def test_openspiel_faults_name_their_line(save):
    report = er.validate(
        save(
            "hands.txt", "\n".join([ACTIONS, "1 2 3", ACTIONS.replace("9 13 21 7 14 3 19 20", "9 14 21 7 13 3 19 20")])
        )
    )
    assert report.games == 2
    assert set(report.findings.filter(severity="error")["line"]) == {2, 3}
