"""Importing, typing in and correcting games."""

import re

import xlsxwriter
from browsing import assert_says, choose, come_to_rest, open_by_the_menu, upload, visit
from helpers import RENEGE, SHEET, game
from playwright.sync_api import expect

import euchre_records as er

NIGHT = "Date,Away,Home,Score\n" + "".join(
    f"2026-03-04,{row}\n" for row in ("Ann & Bo,Cy & Di,10-6", "Ann & Cy,Bo & Di,7-10", "Ann & Di,Bo & Cy,10-2")
)


def press(page, name):
    come_to_rest(page)
    page.get_by_role("button", name=name, exact=True).click()


def workbook(folder, **tabs):
    with xlsxwriter.Workbook(folder / "book.xlsx") as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for at, row in enumerate(rows.splitlines()):
                tab.write_row(at, 0, row.split(","))
    return folder / "book.xlsx"


def table(page):
    """Each player's or fixed pair's wins and losses, as the League page has them."""
    open_by_the_menu(page, "League")
    rows = page.locator(".er table").first.locator("tbody tr").all_inner_texts()
    return dict(re.search(r"([A-Z][A-Za-z &]+)\s+(\d+–\d+)", row).groups() for row in rows)


def test_a_sheet_and_then_the_grown_and_corrected_sheet_under_another_name(page, library, save):
    upload(page, save("results.csv", NIGHT))
    expect(page.get_by_text("Ann & Bo beat Cy & Di 10–6 on 4 March 2026").first).to_be_visible()
    expect(page.get_by_text("Top of the table for these files alone: Ann (2–1")).to_be_visible()
    press(page, "Import")
    assert_says(page, "Added 3 games")
    assert table(page) == {"Ann": "2–1", "Bo": "2–1", "Di": "2–1", "Cy": "0–3"}

    grown = NIGHT.replace("10-6", "6-10") + "2026-03-11,Cy & Di,Ann & Bo,10-1\n"
    upload(page, save("results (1).csv", grown))
    assert_says(page, re.compile("is now"))
    press(page, "Same games: import, and count them once")
    assert_says(page, "Added 1 game, corrected 1")
    assert table(page) == {"Di": "4–0", "Cy": "2–2", "Ann": "1–3", "Bo": "1–3"}


def test_next_weeks_tally_under_last_weeks_name_is_kept_beside_it(page, library, save):
    def tally(day, *scores):
        rows = (
            f"{day},Autumn,{name},{points},7" for name, points in zip(("Ann", "Bo", "Cy", "Di"), scores, strict=True)
        )
        return save("tally.csv", "\n".join(["Date,Event,Name,Round 1,Round 2", *rows]))

    library.add(game(RENEGE) | {"event": "Summer"}, source="cards")
    library.add(tally("2026-09-03", 9, 4, 9, 4), source="tally.csv")
    upload(page, tally("2026-09-10", 3, 12, 3, 5))
    press(page, "Another night: keep both")
    outcome = page.locator(".st-key-outcome")
    expect(outcome).to_contain_text("Added 8 scores")
    expect(outcome).to_contain_text("Top of the table for Autumn: Bo (30 points)")
    expect(outcome).not_to_contain_text("Summer")


def test_an_unclear_sheet_is_settled_by_picking_a_read_back(page, library, save):
    upload(page, save("club.csv", SHEET.replace("2025-09-18", "01/02/2025")))
    assert_says(page, "10–5 on 2 January 2025")
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    come_to_rest(page)
    page.get_by_role("button", name="This one").first.click()
    assert_says(page, "Top of the table")
    press(page, "Import")
    assert_says(page, "Added 2 games")
    assert {each.played_at for each in er.read(library)} == {"2025-02-01"}


def test_roles_are_chosen_above_the_columns_and_a_fixed_file_replaces_the_first_copy(page, library, save):
    upload(page, save("club.csv", "A,B,X\nAnn & Bo,Cy & Di,ten\n"))
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    page.locator("input[type=file]").set_input_files(save("club.csv", "Reds,Blues,X,Y\nAnn & Bo,Cy & Di,10,4\n"))
    expect(page.get_by_text("Ann & Bo beat Cy & Di 10–4").first).to_be_visible()
    page.get_by_text("Choose what each column is").click()
    for column, role in (("C", "The second side's score"), ("D", "The first side's score")):
        choose(page, f"Column {column}", role, typing=True)
    press(page, "Read it this way")
    expect(page.get_by_text("Cy & Di beat Ann & Bo 10–4").first).to_be_visible()
    press(page, "Import")
    assert_says(page, "Added 1 game")
    assert [each.final_score for each in er.read(library)] == [(4, 10)]


def test_a_double_click_merges_one_pair_of_names_and_a_source_comes_back(page, library, save):
    rows = ("Ellen & Cy,Natalie & Di", "Elllen & Cy,Natalie & Di", "Ellen & Cy,Nat & Di")
    library.add(save("a.csv", "Winners,Losers,Score\n" + "".join(f"{row},10-5\n" for row in rows)), source="sheet")
    visit(page, "import?part=Names")
    page.get_by_role("button", name="Merge, keeping “Ellen”").dblclick()
    assert_says(page, "Elllen now counts as Ellen.")
    assert library.aliases().select("alias", "name").rows() == [("Elllen", "Ellen")]
    page.get_by_role("tab", name="Sources").click()
    press(page, "Remove")
    assert_says(page, "Removed sheet.")
    press(page, "Restore")
    assert_says(page, "Restored sheet, with 3 games.")
    page.get_by_role("tab", name="Backup").click()
    with page.expect_download() as download:
        press(page, "Download a backup")
    restored = er.Library(library.path.with_name("restored"))
    restored.restore_backup(download.value.path(), replace=True)
    assert (len(list(er.read(restored))), len(restored.aliases())) == (3, 1)


def test_corrections_outlive_a_grown_sheet_and_can_be_undone(page, library, save):
    typed_in = {"players": ["Ann", "Cy", "Bo", "Di"], "final_score": (10, 4), "played_at": "2026-03-11"}
    library.add(typed_in, source="Typed in: 2026-03-11")
    library.add(save("results.csv", NIGHT), source="results.csv")
    first = er.League(library).games().filter(score_ns=6)["ref"][0]
    visit(page, f"games?game={first}")
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("First pair's score").fill("10")
    page.get_by_label("Second pair's score").fill("8")
    press(page, "Save the correction")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    corrected = {"Di": "3–1", "Ann": "2–2", "Bo": "2–2", "Cy": "1–3"}
    assert table(page) == corrected

    library.add(game(RENEGE), source="cards")
    open_by_the_menu(page, "Referee")
    page.get_by_text("Rule on this").first.click()
    page.get_by_role("button", name="Dismiss").first.click()
    assert_says(page, "Settled (1)")
    assert er.League(library).table("player", ["reneges"])["reneges"].sum() == 0

    upload(page, save("results.csv", NIGHT + "2026-03-18,Ann & Bo,Cy & Di,10-0\n"))
    press(page, "Import")
    assert_says(page, "Added 1 game and removed 0; 3 already present.")
    assert table(page) == {"Di": "3–2", "Ann": "3–2", "Bo": "3–2", "Cy": "1–4"}

    visit(page, "referee?show=corrections")
    page.get_by_role("button", name="Undo").last.click()
    assert_says(page, "Corrections (1)")
    assert table(page) == {"Ann": "4–1", "Bo": "4–1", "Di": "2–3", "Cy": "0–5"}


def test_the_sheet_is_drawn_and_clicks_change_its_reading(page, library, tmp_path):
    def cell(place):
        return page.locator(f"[data-cell={place}]")

    def record_of(name):
        return page.locator(".beside-a-sheet tr", has_text=name).locator("td, th").nth(1)

    night = (
        "Date,Team 1,Team 2,Score 1,Score 2,,\n"
        "2026-03-04,Ann & Bo,Cy & Di,10,6,,<b>x</b>\n"
        "2026-03-04,Ann & Cy,Bo & Di,7,10,,17\n"
        "2026-03-04,Ann & Di,Bo & Cy,10,2\n"
        "2026-03-04,#REF!,Bo & Cy,10,3\n"
    )
    upload(page, workbook(tmp_path, Games=night, Friendly=SHEET))
    expect(cell("D2")).to_have_attribute("data-claim", "result")
    expect(cell("G2")).to_have_text("<b>x</b>")
    expect(cell("G3")).to_have_attribute("data-claim", "unexplained")
    expect(page.locator(".sheet tr.fault th").last).to_have_text("5")
    expect(record_of("Ann")).to_have_text("3–2")

    page.get_by_role("button", name="Leave out row 4").dblclick()
    expect(cell("D4")).to_have_attribute("data-claim", "left out")
    expect(record_of("Ann")).to_have_text("2–2")
    cell("G2").click()
    cell("G3").click(modifiers=["Shift"])
    press(page, "Leave out G2:G3")
    assert_says(page, "Every cell is accounted for.")
    page.get_by_label("The role of D").select_option(label="The second side's score")
    expect(record_of("Cy")).to_have_text("4–0")
    press(page, "Friendly")
    expect(page.get_by_role("button", name="Friendly", exact=True)).to_have_attribute("aria-pressed", "true")
    press(page, "Leave out this tab")
    expect(record_of("Cy")).to_have_text("2–0")
    press(page, "Import")
    assert_says(page, "Added 2 games")

    upload(page, workbook(tmp_path, Games=night + "2026-03-11,Cy & Di,Ann & Bo,10,1\n", Friendly=SHEET))
    expect(cell("D4")).to_have_attribute("data-claim", "left out")
    expect(record_of("Cy")).to_have_text("2–1")


def test_a_pasted_hand_outlives_a_reload_and_leaves_the_saved_one_alone(page, library):
    def paste(text):
        come_to_rest(page)
        page.get_by_label("The hand as text").fill(text)
        press(page, "Use this text")

    prompt = page.locator(".sentence h2")
    visit(page, "hand")
    page.get_by_text("As text").click()
    paste("West deals and turns up the Qh. South orders it up. North leads the Ac.")
    expect(prompt).to_have_text("Trick 1: what does East play?")
    press(page, "Save to my games")
    assert_says(page, "The hand is saved.")
    paste("North deals and turns up the 9s.")
    expect(prompt).to_have_text("What does East say?")
    page.get_by_role("button", name="Pass", exact=True).dblclick(delay=80)
    expect(prompt).to_have_text("What does South say?")
    visit(page, "hand")
    expect(prompt).to_have_text("What does South say?")
    press(page, "Start another hand")
    press(page, "Go on with it")
    expect(prompt).to_have_text("What does South say?")
    press(page, "Save to my games")
    assert_says(page, "The hand is saved.")
    assert {each.hands[0].bids: each.unranked for each in er.read(library)} == {"pass pass order": True, "pass": True}


def test_one_tab_of_a_workbook_is_asked_about(page, library, tmp_path):
    upload(page, workbook(tmp_path, Games=NIGHT, Loose="Ed,Flo,Gus,Hal,10,6\nEd,Gus,Flo,Hal,7,10"))
    assert_says(page, "Ed & Flo beat Gus & Hal 10–6")
    come_to_rest(page)
    page.get_by_role("button", name="This one").first.click()
    expect(page.get_by_text("Which of these is right?")).to_have_count(0)
    press(page, "Import")
    assert_says(page, "Added 5 games")
