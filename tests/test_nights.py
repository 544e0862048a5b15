"""A night's grid as games, and what is asked before it is saved."""

import pytest
from helpers import PLAYERS

import euchre_records as er
from dashboard.desk import nights


def night(*lines, **keys):
    """Each line is four names and two scores between commas, and then perhaps a round."""
    boxes = [[*line.split(","), ""] for line in lines]
    typed = [{"names": each[:4], "scores": each[4:6], "round": each[6]} for each in boxes]
    return nights.Night.model_validate({"date": "2026-03-04", "lines": typed, **keys})


def test_pairs_sit_opposite_guests_are_nobody_and_a_bye_is_no_game():
    typed = night("Ann,Bo,Cy, guest 2,10,4,1", ",,,,,", "Bye,,Di,,,7", "Eve,,BYE,,,,2", has_rounds=True)
    assert nights.mistakes(typed) == nights.questions(typed, PLAYERS) == []
    assert [(g["players"], g.get("final_score"), g.get("ended"), g["round"]) for g in nights.games_of(typed)] == [
        (["Ann", "Cy", "Bo", None], [10, 4], None, "1"),
        (["Di", None, None, None], [7, 0], "bye", "1"),
        (["Eve", None, None, None], None, "bye", "2"),
    ]


def test_a_reopened_night_is_the_same_night_with_its_corrections(tmp_path):
    typed = night("Ann,Bo,Cy,Guest,9,4", "Ann,Cy,Bo,Di,3,11", "Ann,Di,Bo,Cy,6,6", "Eve,,Bye,,7,")
    typed = typed.model_copy(update={"ends": "fixed_hands", "length": "8", "has_loners": True, "event": "Fall"})
    typed.lines[0].loners = ("", "2", "", "")
    library, games = er.Library(tmp_path), nights.games_of(typed)
    library.add(games, source=typed.source)
    assert games[0]["lone_marches"] == [0, 0, 2, None]
    library.correct(library.games(typed.source)[1].id, date="2026-03-05", score=(3, 12))
    games[1] |= {"played_at": "2026-03-05", "final_score": [3, 12]}
    assert nights.games_of(nights.night_of(library.games(typed.source))) == games


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Ann,Bo,Cy,Di,10,", "both scores"),
        ("Ann,Bo,Cy,Di,1o,4", "“1o” is not a whole number"),
        ("Ann,Bo,ann,Di,10,4", "Ann is in it twice"),
        ("Guest,Guest,,,10,4", "at least one player"),
    ],
)
def test_what_cannot_be_saved_is_named_with_its_line(line, said):
    ((number, text),) = nights.mistakes(night(",,,,,", line))
    assert number == 2 and said in text


@pytest.mark.parametrize(
    ("lines", "keys", "said"),
    [
        (["Ann,Bo,Cy,Di,100,4"], {}, "100–4"),
        (["Ann,Bo,Cy,Di,10,−5"], {}, "5"),
        (["Ann,Bo,Cy,Di,100,4"], {"ends": "fixed_hands", "length": "8"}, "100–4"),
        (["Ann,Bo,Cy,Di,14,-5"], {"ends": "fixed_hands", "length": "8"}, "below zero"),
        (["Ann,,Cy,Di,10,4"], {}, "counts as a guest"),
        (["Ann,Bo,Cy,Di,10,4", "Di,Cy,Ann,Bo,4,10"], {}, "repeats game 1"),
        (["Ann,Bo,Cy,Di,10,4,1", "Ann,Eve,Flo,Gus,10,4"], {"has_rounds": True}, "Ann is also in game 1"),
        (["Annn,Bo,Cy,Di,10,4"], {}, "Did you mean Ann?"),
    ],
)
def test_likely_slips_are_questioned(lines, keys, said):
    ((number, text),) = nights.questions(night(*lines, **keys), PLAYERS)
    assert number == len(lines) and said in text
