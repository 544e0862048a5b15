"""Importing, typing in and correcting games."""

import re

from browsing import choose, upload, visit
from helpers import SHEET
from playwright.sync_api import expect

import euchre_records as er


def test_from_a_sheet_with_unclear_dates_to_the_standings(page, library, save):
    upload(page, save("club.csv", SHEET.replace("2025-09-18", "01/02/2025")))
    expect(page.get_by_text("Choose the order of dates under Settings")).to_be_visible()
    page.get_by_text("Settings: dates").click()
    choose(page, "Order of dates", "Day first")
    expect(page.get_by_text("2025-02-01").first).to_be_visible()
    assert library.sources().is_empty()
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="See the standings").click()
    expect(page.locator(".er table").first.locator("tbody tr").first).to_contain_text(re.compile("1Cy2–0"))


def test_typing_a_result_merging_names_and_removing_a_source(page, library, save):
    library.add(
        save(
            "a.csv", "Winners,Losers,Score\nEllen & Cy,Bo & Di,10-5\nElllen & Cy,Bo & Di,10-5\nEllen & Cy,Bo & Di,10-1"
        ),
        source="sheet",
    )
    visit(page, "import")
    page.get_by_role("tab", name="Names").click()
    page.get_by_role("button", name="Merge into the second").click()
    expect(page.get_by_text("Elllen now counts as Ellen.")).to_be_visible()
    page.get_by_role("tab", name="Type in a result").click()
    choose(page, "First pair, player 1", "Cy")
    page.get_by_label("First pair's score").fill("10")
    page.get_by_label("Second pair's score").fill("7")
    page.get_by_role("button", name="Add the game").click()
    expect(page.get_by_text("Added Cy & guest 10–7")).to_be_visible()
    page.get_by_role("tab", name="Sources").click()
    choose(page, "Source to remove", "sheet")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("Removed sheet.")).to_be_visible()
    page.get_by_role("tab", name="Downloads").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Parquet").click()
    assert [each.final_score for each in er.read(download.value.path())] == [(10, 7)]
