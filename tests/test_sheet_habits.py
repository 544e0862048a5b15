"""What forms, score cards and workbooks add to the plain layouts."""

import pytest
import xlsxwriter
from helpers import codes

import euchre_records as er

FOUR = "Name,Partner,Opponent 1,Opponent 2"


@pytest.fixture
def games(save):
    return lambda text: list(er.read(save("sheet.csv", text)))


@pytest.mark.parametrize(
    ("header", "won", "lost"), [("Result", "We won", "We lost"), ("Who won the game?", "We did", "They did")]
)
def test_a_result_in_the_first_person(header, won, lost, games):
    read = games(f"{FOUR},{header},Score\nAnn,Bo,Cy,Di,{lost},10-7\nAnn,Cy,Bo,Di,{won},10-9\nAnn,Di,Bo,Cy,{lost},10-2")
    assert [game.final_score for game in read] == [(7, 10), (10, 9), (2, 10)]


@pytest.mark.parametrize(
    ("headers", "cells", "marches"),
    [
        ("Winner loners,Loser loners", "2,1", [1, 2, 1, 2]),
        ("My loners,Partner loners", "1,2", [1, None, 2, None]),
        ("How many loners did you make?", "2", [2, None, None, None]),
        ("How many loners did your team make?", "2", [2, None, 2, None]),
        ("Our loners,Their loners", "Bo,Cy 2", [0, 2, 1, 0]),
        ("Loner points", "8", None),
    ],
)
def test_loners_go_to_whoever_the_header_speaks_of(headers, cells, marches, games):
    (game,) = games(f"{FOUR},Our score,Their score,{headers}\nAnn,Bo,Cy,Di,7,10,{cells}")
    assert game.lone_marches == marches


def test_loners_that_cannot_be_read_do_not_cost_the_game(save):
    report = er.validate(save("sheet.csv", "Team 1,Team 2,Score,Loners\nAnn & Bo,Cy & Di,10-6,Zed"))
    assert (report.games, report.by_code) == (1, {"unclear-value": 1})


@pytest.mark.parametrize("header", ["G1,L1,G2,L2,G3,L3", "1,1 Loners,2,2 Loners,3,3 Loners"])
def test_a_rounds_loners_are_not_its_points(header, games):
    lines = games(f"Name,{header}\nAnn,7,0,8,1,4,0\nBo,9,1,6,0,11,2")
    assert [(line.tally.points, line.lone_marches[0]) for line in lines[:3]] == [(7, 0), (8, 1), (4, 0)]


def test_blank_cards_are_a_shutout_only_if_the_others_scored_in_every_hand(games):
    cards = "Name,Partner,Table,H1,H2,H3\nAnn,Bo,1,,,\nBo,Ann,1,,,\nCy,Di,1,1,{0},2\nDi,Cy,1,1,{0},2"
    assert games(cards.format(4))[0].final_score == (0, 7)
    assert "are blank" in games(cards.format(""))[0].disputes[0].text


@pytest.mark.parametrize(("result", "points"), [("lone march", 4), ("Loner", 4), ("Alone - set", -2)])
def test_a_hands_result_may_say_that_the_maker_went_alone(result, points, games):
    (hand,) = games(f"Team 1,Team 2,Hand,Caller,Result\nAnn & Bo,Cy & Di,1,Ann,{result}")[0].hands
    assert (hand.alone, hand.points) == (True, (max(points, 0), max(-points, 0)))


def test_a_loner_that_was_made_is_not_guessed_at(save):
    path = save("sheet.csv", "Team 1,Team 2,Hand,Caller,Result\nAnn & Bo,Cy & Di,1,Ann,Alone - made")
    assert "three tricks or all five" in er.validate(path).findings["message"][0]


def test_running_totals_may_be_written_for_the_scorers_alone(games):
    (game,) = games("Caller,Tricks,Ann & Bo,Cy & Di\nCy,3,,1\nAnn,2,,3\nBo,3,1,\nBo,4,2,\nDi,5,,5")
    assert (codes(game), er.replay(game).score) == ([], (2, 5))


def test_a_form_that_was_sent_twice_gets_a_warning(save):
    rows = "Timestamp,Winners,Losers,Score\n2026-01-14 19:27:02,{0}\n2026-01-14 19:{1}:40,{0}"
    for minute, expected in ((27, {"repeated-games": 1}), (57, {})):
        assert er.validate(save("form.csv", rows.format("Ann & Bo,Cy & Di,10-9", minute))).by_code == expected


def test_a_forms_questions_are_headers(games):
    (game,) = games("Winners,Losers,How many points did you win by?\nAnn & Bo,Cy & Di,3")
    lines = games("Timestamp,What is your name?,What was your total score?\n2026-01-14 19:26:00,Ann,57")
    assert (game.final_score, lines[0].tally.points) == ((10, 7), 57)


def test_a_heading_may_give_a_week_and_a_round(games):
    (game,) = games("Team 1,Team 2,Score\nWeek 3 - Round 2\nAnn & Bo,Cy & Di,10-4")
    assert (game.week, game.round) == ("3", "2")


def test_tabs_of_dues_and_fixtures_are_left_out(tmp_path):
    tabs = {
        "Week 1": ["Name,R1,R2", "Ann,10,4", "Bo,6,10"],
        "Dues": ["Name,Week 2,Week 3", "Ann,5,5", "Bo,5,10"],
        "Schedule": ["Week,Team 1,Team 2", "2,Ann & Bo,Cy & Di", "3,Ann & Cy,Bo & Di"],
    }
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for at, row in enumerate(rows):
                tab.write_row(at, 0, row.split(","))
    report = er.validate(tmp_path / "book.xlsx")
    assert (report.games, report.by_code) == (4, {})


@pytest.mark.parametrize(
    ("first", "second", "name"), [("2026-01-14", "2026-01-21", "Ann K"), ("Jan 14", "Jan 21", "Ann")]
)
def test_a_small_sheet_is_known_again_with_a_name_respelled_or_with_no_year(first, second, name, save, tmp_path):
    header, night = "Date,Winners,Losers,Score\n", "{0},{1} & Bo,Cy & Di,10-{2}\n{0},Cy & Di,{1} & Bo,10-{3}\n"
    library = er.Library(tmp_path / "club")
    library.add(save("results.csv", header + night.format(first, "Ann", 3, 0)))
    grown = save("results (1).csv", header + night.format(first, name, 3, 0) + night.format(second, name, 7, 8))
    assert not library.add(grown).applied
    library.add(grown, replace=True)
    assert len(er.League(library).games()) == 4
