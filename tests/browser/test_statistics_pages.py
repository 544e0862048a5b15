"""The pages of statistics."""

import re
from urllib.parse import quote

import pytest
from browsing import assert_says, choose, come_to_rest, open_by_the_menu, visit
from helpers import MARCH, RENEGE, game
from league_shapes import SHAPES
from playwright.sync_api import expect

THIN = {
    "final scores only": [game(final_score=[10, score], played_at=f"2026-01-0{score + 1}") for score in range(4)],
    "a single game": [game(MARCH, start_score=[8, 0])],
}


def pages_by_the_menu(page, *titles):
    """Open League and then each of these pages."""
    visit(page, "")
    yield "League"
    for title in titles:
        open_by_the_menu(page, title)
        yield title


@pytest.mark.parametrize("name", THIN)
def test_every_page_on_a_thin_library(name, page, library):
    library.add(THIN[name])
    for title in pages_by_the_menu(page, "Player", "Partnerships", "Referee", "Explore", "Import", "Games"):
        assert page.locator(".er .error").all_inner_texts() == [], title
        assert "No games yet" not in page.inner_text("body"), title
        for chart in page.get_by_test_id("stVegaLiteChart").all():
            expect(chart.locator(".role-mark path, .role-mark line").first).to_be_attached()
    page.get_by_role("link", name=re.compile("^(Open|Replay)$")).first.click()
    expect(page.locator(".er h1")).to_contain_text("Ann & Cy beat Bo & Di 10–")


def test_the_sample_is_labelled_apart_and_its_links_and_filters_hold(page, library):
    visit(page, "?games=sample&event=Simulated+season+2")
    assert_says(page, "Its players and games are simulated")
    page.get_by_test_id("stSidebar").get_by_role("link", name="Partnerships").click()
    pair = page.locator(".er table a").filter(has_text="&").first
    names = pair.inner_text()
    pair.click()
    expect(page.locator(".er h1")).to_have_text(names)
    page.get_by_role("link", name=names.split(" & ")[0], exact=True).first.click()
    expect(page.locator(".er h1")).to_have_text(names.split(" & ")[0])
    come_to_rest(page)
    expect(page.get_by_role("heading", name="Costliest decisions")).to_be_visible()
    page.reload()
    expect(page.locator(".er h1")).to_have_text(names.split(" & ")[0])
    expect(page.locator(".tile").filter(has_text="Record")).to_contain_text("40 games")
    page.get_by_role("link", name=re.compile(r"^Hand \d")).first.click()
    expect(page.get_by_text(re.compile("was a (mistake|blunder)")).first).to_be_visible()
    visit(page, "explore?games=sample&metric=made_rate&by=seat&also=round")
    page.get_by_role("link", name="What is behind it").first.click()
    assert_says(page, "Behind the number")
    assert library.sources().is_empty()


def test_names_and_notes_stay_plain_text(page, library):
    names = ["**x**", "![](http://x)", "<script>", "=1+1"]
    note = "<img src=//x> :red[**y**] $a$"
    library.add(
        game(RENEGE | {"notes": [{"text": note}]}, start_score=[9, 0], event="[e](http://x)") | {"players": names}
    )

    def assert_plain():
        assert names[1] in page.inner_text("[data-testid=stMain]"), page.url
        assert page.locator("[data-testid=stMain] img, .er script").count() == 0

    visit(page, f"player?player={quote(names[1])}&versus={quote(names[2])}&of=player")
    assert_plain()
    for title in ("Partnerships", "Referee", "Explore", "Games", "League"):
        open_by_the_menu(page, title)
        assert_plain()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    assert ",'=1+1," in download.value.path().read_text("utf-8")
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_text(note).first).to_be_visible()
    for name in names:
        expect(page.get_by_test_id("stMain")).to_contain_text(name)


def test_a_filter_is_named_cleared_and_left_behind_with_its_library(page, library):
    library.add(SHAPES["rotating"](players=8, nights=4))
    visit(page, "player?player=Ash+Brook&event=Winter&since=2026-01-28")
    assert_says(page, "The filters leave out all of Ash Brook's games.")
    page.get_by_role("link", name="Clear the filter From 28 Jan 2026").click()
    expect(page.locator(".tile").filter(has_text="Record")).to_be_visible()

    sidebar = page.get_by_test_id("stSidebar")
    sidebar.get_by_role("link", name="League").click()
    expect(page.get_by_role("link", name="Clear the filter Winter")).to_be_visible()
    sidebar.get_by_role("link", name="Player").click()
    expect(page.locator(".er h1")).to_have_text("Ash Brook")
    choose(page, "Games", "Sample league")
    assert_says(page, "Its players and games are simulated")
    expect(page.locator(".filters")).to_have_count(0)


def test_a_typed_filter_is_applied_by_enter_and_survives_leaving_the_page(page, library):
    library.add(SHAPES["rotating"](players=8, nights=4))
    visit(page, "games")
    sidebar = page.get_by_test_id("stSidebar")

    def type_date(key, digits):
        come_to_rest(page)
        sidebar.locator(f".st-key-{key}").get_by_role("spinbutton").first.click()
        page.keyboard.type(digits)

    type_date("since", "20260114")
    page.keyboard.press("Enter")
    expect(page.locator(".filters")).to_contain_text("From 14 Jan 2026")
    come_to_rest(page)
    sidebar.get_by_label("Minimum games", exact=True).fill("3")
    sidebar.get_by_role("link", name="Explore").click()
    expect(page.locator(".er h1")).to_have_text("Explore")
    type_date("until", "20260121")
    sidebar.get_by_role("link", name="League").click()
    expect(page.locator(".er h1")).to_have_text("League")
    expect(page.locator(".filters")).to_contain_text("From 14 Jan 2026 ✕To 21 Jan 2026 ✕At least 3 games")

    come_to_rest(page)
    page.get_by_role("button", name="Publish").click()
    page.get_by_role("textbox", name="Title").fill("Our winter")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the page").click()
    assert "<title>Our winter</title>" in download.value.path().read_text("utf-8")


def test_one_click_is_one_step_of_history(page, library):
    library.add(SHAPES["rotating"](players=8, nights=4))
    visit(page, "player?player=Ash+Brook")
    choose(page, "Player", "Beech Brook")
    expect(page.locator(".er h1")).to_have_text("Beech Brook")
    page.get_by_test_id("stSidebar").get_by_role("link", name="Partnerships").click()
    expect(page.locator(".er h1")).to_have_text("Partnerships")
    for name in ("Beech Brook", "Ash Brook"):
        page.go_back()
        expect(page.locator(".er h1")).to_have_text(name)


def test_on_a_phone_no_page_is_wider_than_the_screen(page, library):
    library.add(SHAPES["cup"]())
    page.set_viewport_size({"width": 390, "height": 800})
    for title in pages_by_the_menu(page, "Player", "Partnerships", "Games", "Explore"):
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth"), title
        assert page.locator(".er table").first.bounding_box()["width"] <= 390, title
