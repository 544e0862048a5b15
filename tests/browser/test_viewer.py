"""Replaying and entering hands."""

import re

from browsing import upload
from helpers import RENEGE, game
from playwright.sync_api import expect


def test_from_a_record_with_a_renege_to_that_trick(page, save):
    upload(page, save("game.json", game({"dealer": "S", "points": [0, 1]}, RENEGE)))
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="the referee's findings").click()
    page.get_by_role("link", name="See it on the table").click()
    for _ in ("at first", "after a reload"):
        expect(page.get_by_text("Trick 2: Bo plays 9♦.")).to_be_visible()
        expect(page.locator("svg [data-mark=renege]")).to_have_attribute("data-card", "9d")
        expect(page.locator("svg [data-mark=proof]")).to_have_attribute("data-card", "Kh")
        page.reload()
    page.get_by_role("button", name=re.compile(r"^Next(?! trick)")).click()
    expect(page.get_by_text("Trick 2: Cy plays 9♠.")).to_be_visible()
    page.get_by_role("button", name="Review this game").click()
    expect(page.get_by_text("This hand was not reviewed")).to_be_visible(timeout=120_000)
