"""Tonight in a real browser: a night with a latecomer and a restart, a cup, and a night that is typed in."""

from collections import Counter

from browsing import assert_says, visit
from playwright.sync_api import expect

import euchre_records as er

NAMES = [
    *("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"),
    *("Max", "Ned", "Oz", "Pam", "Quin", "Roy", "Sue", "Tom", "Una", "Vic", "Wes", "Yul"),
]


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def add(page, names, label="Add"):
    page.get_by_label("Add names").fill(", ".join(names))
    press(page, label)
    expect(page.locator(".people").get_by_role("checkbox", name=names[-1]).first).to_be_checked()


def enter_round(page, number, score_of):
    """Type each table's two numbers as an organiser would, and give the games as they stood on the screen."""
    lines = page.locator(".drawn").nth(number - 1).locator(".line")
    expect(lines.first).to_be_visible()
    tables = lines.evaluate_all("lines => lines.map(line => [...line.querySelectorAll('.name')].map(box => box.value))")
    lines.first.locator(".score").first.click()
    games = [(names, score_of(names)) for names in tables]
    page.keyboard.type("".join(f"{ours}\n{theirs}\n" for _, (ours, theirs) in games))
    return games


def saved(page, count):
    expect(page.locator(".state[data-state=Saved]")).to_have_count(count)


def by_the_letters(names):
    losers_points = sum(map(len, names)) % 10
    return (10, losers_points) if names[0] < names[2] else (losers_points, 10)


def test_a_night_of_19_with_a_latecomer_and_a_restart_gives_the_table_of_a_plain_count(page, library, server):
    visit(page, "night")
    press(page, "Start the night")
    add(page, NAMES[:19])
    page.get_by_label("Rounds", exact=True).fill("4")
    press(page, "Draw")
    games = enter_round(page, 1, by_the_letters)
    saved(page, 4)
    games += enter_round(page, 2, by_the_letters)  # The server stops while these are on their way.
    page.keyboard.type("7")

    server.restart()
    visit(page, "night")
    saved(page, 8)
    half_entered = page.get_by_label("Round 3, table 1, first pair's score")
    expect(half_entered).to_have_value("7")
    half_entered.clear()
    page.get_by_text("Who came").click()
    add(page, ["Zoe"], "Add as a guest")
    page.get_by_label("New seats from").select_option("Round 3: it has not begun")
    press(page, "Draw again")
    expect(page.locator(".drawn .line")).to_have_count(18)
    games += enter_round(page, 3, by_the_letters)
    saved(page, 13)
    wall = page.context.new_page()
    visit(wall, "wall")
    expect(wall.locator(".wall h2")).to_have_text("Round 4")
    games += enter_round(page, 4, by_the_letters)
    saved(page, 18)
    expect(wall.locator(".wall h2")).to_have_text("Round 4 is over")
    on_the_wall = wall.locator(".wall td:nth-child(2)").all_inner_texts()
    wall.close()

    played, wins, points = Counter(), Counter(), Counter()
    for names, score in games:
        for seat, name in enumerate(names):
            played[name] += 1
            wins[name] += score[seat // 2] == 10
            points[name] += score[seat // 2]
    table = er.League(library).standings().to_dicts()
    counted = {row["player"]: (row["games"], row["wins"], row["points_for"]) for row in table}
    assert counted == {name: (played[name], wins[name], points[name]) for name in played}
    assert len({frozenset(names[at : at + 2]) for names, _ in games for at in (0, 2)}) == 2 * len(games) == 36
    assert [(row["player"], row["games"]) for row in table if row["rank"] is None] == [("Zoe", 2)]
    assert on_the_wall == [row["player"] for row in table[:19]] + ["Zoe guest"]


def test_a_cup_of_12_pairs_with_a_substitute_ends_with_the_right_champion(page, library):
    def the_later_name_wins(names):
        ours, theirs = (max(NAMES.index(name) for name in side if name != "Zed") for side in (names[:2], names[2:]))
        return (10, theirs // 3) if ours > theirs else (ours // 3, 10)

    visit(page, "night")
    page.get_by_label("Event").fill("Cup")
    press(page, "Start the night")
    page.get_by_label("round robin or pools").check()
    add(page, NAMES)
    page.get_by_label("Pools", exact=True).fill("3")
    press(page, "Draw")
    enter_round(page, 1, the_later_name_wins)
    saved(page, 6)
    page.get_by_label("Substitute", exact=True).fill("Zed")
    page.get_by_label("Stands in for").select_option("Yul")
    press(page, "Bring in")
    expect(page.get_by_label("Substitute", exact=True)).to_be_empty()
    for number in (2, 3):
        enter_round(page, number, the_later_name_wins)
    saved(page, 18)
    for number, label, total in ((4, "knockout", 20), (5, "next round", 22), (6, "next round", 23)):
        press(page, f"Draw the {label}")
        enter_round(page, number, the_later_name_wins)
        saved(page, total)
    assert_says(page, "Won by Wes & Yul.")

    league = er.League(library).filter(event="Cup")
    table = league.standings(of="partnership")
    assert len(table) == 12
    assert table.select("players", "wins", "losses").row(0) == (["Wes", "Yul"], 5, 0)
    assert table["players"][1].to_list() == ["Una", "Vic"]
    assert league.standings("wins", of="player").filter(player="Zed")["wins"].item() == 4


def test_a_typed_night_is_never_typed_over_doubled_or_put_in_the_year_26(page, library):
    def start(date):
        page.get_by_label("Date").fill(date)
        press(page, "Start the night")

    def type_a_game(*boxes):
        page.locator(".typed .lines .line").last.locator(".round").click(click_count=3)
        for text in boxes:
            page.keyboard.type(text)
            page.keyboard.press("Tab")

    visit(page, "night")
    start("0026-03-11")
    expect(page.locator(".settings .error")).to_contain_text("the year 26")
    start("2026-03-11")
    page.get_by_label("Rounds and tables").check()
    type_a_game("1", "1", "Annabel", "Bo", "10", "Cy", "Di", "100")
    expect(page.locator(".reply").first).to_contain_text("100")
    assert library.sources().is_empty()
    page.locator(".typed .score").nth(1).fill("4")
    saved(page, 1)
    type_a_game("1", "1", "An", "Bo", "10", "Cy", "Di", "6")
    page.get_by_role("button", name="Put this in its place").dblclick()
    expect(page.locator(".typed .score").nth(1)).to_have_value("6")
    saved(page, 1)
    expect(page.get_by_label("Date")).to_be_hidden()

    visit(page, "night?typed=new")
    start("2026-03-18")
    page.get_by_label("Rounds and tables").check()
    type_a_game("1", "1", "An", "Cy", "3", "Bo", "Di", "10")
    saved(page, 1)
    assert er.League(library).games().select("played_at", "player_n", "score_ew").rows() == [
        ("2026-03-18", "Annabel", 10),
        ("2026-03-11", "Annabel", 6),
    ]
