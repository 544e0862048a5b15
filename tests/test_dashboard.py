"""The dashboard in a real Chromium."""

import re
from urllib.parse import quote

import pytest
from helpers import MARCH, RENEGE, SHEET, game
from playwright.sync_api import expect, sync_playwright

import euchre_records as er
from benchmarks.browser import PAGES, chromium, serving, settle

pytestmark = [
    pytest.mark.skipif(not chromium(), reason="there is no Chromium on PATH or in $CHROMIUM"),
    pytest.mark.xdist_group("browser"),
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    library = er.Library(tmp_path_factory.mktemp("library"))
    with (
        serving(library.path, XDG_CACHE_HOME=str(tmp_path_factory.mktemp("cache"))) as address,
        sync_playwright() as playwright,
    ):
        yield library, playwright.chromium.launch(executable_path=chromium()).new_context(base_url=address), address


@pytest.fixture
def library(served):
    for source in served[0].sources()["source"]:
        served[0].remove(source)
    return served[0]


@pytest.fixture
def page(served, library):
    """A browser tab that fails the test if it asks any other host for anything, or shows an exception."""
    page, elsewhere = served[1].new_page(), []
    page.on(
        "request",
        lambda request: request.url.startswith((served[2], "data:", "blob:")) or elsewhere.append(request.url),
    )
    yield page
    assert page.get_by_test_id("stException").all_inner_texts() == []
    assert elsewhere == []
    page.close()


def visit(page, path):
    page.goto(path or "/")
    settle(page)
    assert page.get_by_test_id("stException").all_inner_texts() == [], path


def upload(page, path):
    visit(page, "import")
    page.locator("input[type=file]").set_input_files(path)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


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


THIN = {
    "empty": [],
    "final scores only": [game(final_score=[10, score], played_at=f"2026-01-0{score + 1}") for score in range(4)],
    "a single game": [game(MARCH, start_score=[8, 0])],
}


@pytest.mark.parametrize("name", THIN)
def test_every_page_on_a_thin_library(name, page, library):
    library.add(THIN[name])
    for path in PAGES:
        visit(page, path)
        assert page.locator(".er .error").all_inner_texts() == [], path
        assert ("No games yet" in page.inner_text("body")) == (name == "empty" and path != "import"), path
        for chart in page.get_by_test_id("stVegaLiteChart").all():
            expect(chart.locator(".role-mark path, .role-mark line").first).to_be_attached()
    if THIN[name]:
        visit(page, "games")
        page.get_by_role("link", name=re.compile("^(Open|Replay)$")).first.click()
        expect(page.locator(".er h1")).to_contain_text("Ann & Cy 10–")


def test_the_sample_is_labelled_apart_and_its_links_and_filters_hold(page, library):
    visit(page, "?games=sample&event=Simulated+season+2")
    expect(page.get_by_text("Its players and games are simulated")).to_be_visible()
    page.get_by_test_id("stSidebarNavLink").filter(has_text="Partnerships").click()
    pair = page.locator(".er table a").filter(has_text="&").first
    names = pair.inner_text()
    pair.click()
    expect(page.locator(".er h1")).to_have_text(names)
    page.get_by_role("link", name=names.split(" & ")[0], exact=True).first.click()
    expect(page.get_by_text("Costliest decisions")).to_be_visible()
    page.reload()
    expect(page.locator(".er h1")).to_have_text(names.split(" & ")[0])
    expect(page.locator(".tile").filter(has_text="Games").locator("strong")).to_have_text("40")
    page.get_by_role("link", name=re.compile(r"^Hand \d")).first.click()
    expect(page.get_by_text("was a mistake").first).to_be_visible()
    visit(page, "explore?games=sample&metric=made_rate&by=seat&also=round")
    page.get_by_role("link", name="What is behind it").first.click()
    expect(page.get_by_text("Behind the number")).to_be_visible()
    assert library.sources().is_empty()


def test_names_and_notes_stay_plain_text(page, library):
    names = ["**x**", "![](http://x)", "<script>", "=1+1"]
    note = "<img src=//x> :red[**y**] $a$"
    library.add(
        game(RENEGE | {"notes": [{"text": note}]}, start_score=[9, 0], event="[e](http://x)") | {"players": names}
    )
    for path in (
        "partnerships",
        "referee",
        "explore",
        f"player?player={quote(names[1])}&versus={quote(names[2])}",
        "games",
        "",
    ):
        visit(page, path)
        assert names[1] in page.inner_text("[data-testid=stMain]"), path
        assert page.locator("[data-testid=stMain] img, .er script").count() == 0
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    assert ",'=1+1," in download.value.path().read_text("utf-8")
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_text(note)).to_be_visible()
    assert all(name in page.locator(".card-table svg").text_content() for name in names)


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
