"""Playing the expert and practising, in a browser."""

import re

import pytest
from browsing import assert_says, choose, visit
from play_games import lay_down_game, seen_by_the_player
from playwright.sync_api import expect

import euchre_records as er
from euchre_records.practice import saved_games

# On a new installation these wait for the expert, or the review, to be compiled.
PATIENTLY = 240_000
# Touching the felt cuts a pause short.
HURRY_UNTIL_ASKED = """table => {
    table.querySelector(".felt").dispatchEvent(new PointerEvent("pointerdown"));
    return table.dataset.state === "asking";
}"""


def question(page):
    """Wait until the others have moved, and return what the player is asked."""
    table = page.locator(".playing").element_handle(timeout=PATIENTLY)
    page.wait_for_function(HURRY_UNTIL_ASKED, arg=table, polling=50, timeout=PATIENTLY)
    return page.locator(".asking p").inner_text().replace("\ufe0e", "")


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)
        asked = question(page)
    return asked


@pytest.fixture
def sent(page):
    """A set that gathers every card named in what the server sends."""
    cards = set()

    def gather(frame):
        cards.update(card.decode() for card in re.findall(rb'"([9TJQKA][shdc])"', frame))

    def listen(socket):
        socket.on("framereceived", gather)

    page.on("websocket", listen)
    yield cards
    page.remove_listener("websocket", listen)


def play_rashly(page, library, sent, until):
    """Call everything alone, which makes for a short game, and check at each turn what was sent and may be clicked."""
    while question(page) and not until(game := saved_games.current(library)):
        view = game.views()[-1]
        assert sent <= seen_by_the_player(game)
        enabled = page.locator(".mine:enabled").evaluate_all("cards => cards.map(card => card.dataset.key)")
        assert set(enabled) == set(view.legal_actions()) & set(view.hand) <= sent
        if view.phase == "over":
            sent.clear()
        page.keyboard.press(page.locator(".felt button:enabled").last.get_attribute("aria-keyshortcuts"))


def test_a_game_to_ten_survives_a_reload_and_is_reviewed_valid_and_in_no_standings(page, library, sent):
    library.add({"players": ["Ann", "Bo", "Cy", "Di"], "final_score": [10, 4]}, source="club")
    standings = er.League(library).standings()
    visit(page, "play")
    page.get_by_text("Coach: stop me").click()
    page.get_by_role("textbox", name="Your name").fill("Ann")
    page.get_by_role("button", name="Deal").click()

    play_rashly(page, library, sent, until=lambda game: len(game.deals) > 1 and game.views()[-1].tricks)
    before = page.locator(".felt").inner_text()
    page.reload()
    question(page)
    assert page.locator(".felt").inner_text() == before

    play_rashly(page, library, sent, until=lambda game: game.filed)
    assert_says(page, "The game is saved and reviewed", timeout=PATIENTLY)
    [game] = library.games(saved_games.SOURCE)
    assert max(game.final_score) >= 10
    assert question(page).endswith(f"win, {max(game.final_score)}–{min(game.final_score)}.")
    assert er.replay(game).findings == []
    league = er.League(library)
    assert league.games().filter(id=game.id)["reviewed"].item()
    assert league.standings().equals(standings)


def test_on_a_phone_a_mistake_is_taken_back_and_returns_as_a_puzzle(page, library):
    library.save_document("practice/game", lay_down_game(target=4).model_dump())
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("play")
    assert question(page) == "Order 9♥ up to East?"
    for card in page.locator(".mine").all():
        expect(card).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".asking .best")).to_contain_text("Order it up")
    page.get_by_role("button", name="Pass").dblclick()
    assert question(page) == "Coach: passing is a blunder."
    assert press(page, "toa") == "Your lead."
    page.locator(".mine").first.click()
    assert question(page) == "You take the trick. Your lead."
    expect(page.locator(".laid")).to_have_count(3)
    assert press(page, "111") == "A lone march: 4 points to you. You win, 4–0."

    assert_says(page, "you made 1 mistake,", timeout=PATIENTLY)
    page.get_by_role("link", name="Practise your mistakes").click()
    assert_says(page, "You have solved 0 of 1 puzzle")
    assert_says(page, "more games like these to tell")
    assert question(page) == "Order 9♥ up to East?"
    assert press(page, "p").startswith("No: ordering up")
    assert press(page, "no").startswith("Right: ordering up")
    page.keyboard.press("n")
    assert_says(page, "No puzzles are left")

    choose(page, "Practise", "Drill: my worst leak, missed calls in first seat")
    question(page)
    assert re.match("Right|No|Good enough", press(page, "p"))
