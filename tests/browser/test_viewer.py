"""Replaying, sending and entering hands."""

import re

import pytest
from browsing import assert_says, come_to_rest, visit
from helpers import MARCH, PLAYERS, PUBLIC, RENEGE, game, needs_public
from playwright.sync_api import expect

import euchre_records as er


def sentence(page):
    return page.locator(".sentence h2")


def face_up(page, seat):
    return page.locator(f"[data-seat={seat}] .fan [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")


def answer(page, *clicks):
    for label in clicks:
        page.locator(".answering").get_by_role("button", name=label, exact=True).click()


def only_ref(library):
    (ref,) = er.League(library).games()["ref"]
    return ref


@pytest.fixture
def offline(tab):
    """A phone with no dashboard, and the list of all that it asks for."""
    page, asked, errors = tab.context.browser.new_page(viewport={"width": 375, "height": 600}), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", errors.append)
    yield page, asked
    page.close()
    assert errors == []


def test_a_link_leads_to_the_renege_and_one_press_of_back_leaves(page, library):
    library.add(game({"dealer": "S", "points": [0, 1]}, RENEGE, MARCH | {"dealer": "N"}))
    visit(page, "games?games=library")
    visit(page, f"games?games=library&game={only_ref(library)}&hand=2&trick=2&card=9d")
    expect(sentence(page)).to_contain_text("Bo plays 9♦")
    expect(page.locator("[data-mark=renege]")).to_have_attribute("data-card", "9d")
    expect(page.locator("[data-mark=proof]")).to_have_attribute("data-card", "Kh")

    for _ in range(10):
        page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"hand=2&step=15$"))
    page.reload()
    expect(sentence(page)).to_contain_text("Bo plays Q♠")
    page.go_back()
    expect(page.get_by_role("heading", name="Games", exact=True)).to_be_visible()


def test_a_game_that_is_not_here_leads_to_the_library_that_has_it(page, library):
    library.add(game(MARCH))
    visit(page, f"games?games=sample&game={only_ref(library)}&hand=1&step=2")
    page.get_by_role("link", name="Open it in My games").click()
    expect(sentence(page)).to_contain_text("Ann leads J♥")


def test_a_renege_is_entered_by_clicks_saved_and_corrected(page, library):
    visit(page, "hand?games=library")
    answer(page, "West", "9 of hearts", "Order up", "With partner", "Don't remember")
    expect(sentence(page)).to_have_text("Trick 1: what does North lead?")
    expect(page.get_by_role("button", name="9 of hearts", exact=True)).to_be_disabled()
    # All at once, before the server has answered any.
    page.locator(".pack").evaluate(
        "pack => ['As', '9d', 'Ts', 'Qs', 'Ac'].forEach(card => pack.querySelector(`[data-key='${card}']`).click())"
    )
    expect(sentence(page)).to_have_text("Trick 2: what does East play?")
    expect(page.get_by_text("Renege", exact=True)).to_have_count(0)
    answer(page, "king of spades")
    expect(page.locator("[data-mark=renege]")).to_have_attribute("data-card", "9d")
    expect(page.locator("[data-mark=proof]")).to_have_attribute("data-card", "Ks")
    answer(page, "Undo")
    expect(page.locator("[data-mark=renege]")).to_have_count(0)
    answer(page, "king of spades")
    assert_says(page, "Renege", exact=True)

    page.get_by_role("button", name="Save to my games").click()
    page.get_by_role("link", name="Open the game").click()
    assert er.validate(library).by_code["renege"] == 1
    page.get_by_role("link", name="Change this hand").click()
    page.locator(".moves").get_by_role("button", name="9 of diamonds").click()
    expect(sentence(page)).to_have_text("Trick 1: what does East play?")
    answer(page, "king of spades")
    expect(page.get_by_text("Renege", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Save the hand").click()
    expect(page.get_by_role("link", name="Open the game")).to_be_visible()
    (stored,) = er.read(library)
    assert stored.hands[0].tricks == ["As Ks Ts Qs", "Ac 9d"]


@needs_public
def test_the_vwec_final_from_one_seat_shows_no_other_seats_cards(page, library):
    library.add(PUBLIC / "egn" / "VWEC Finals Annotated.egn")
    visit(page, f"games?games=library&game={only_ref(library)}")
    page.get_by_role("combobox", name="Show").select_option("E")
    assert face_up(page, "E") == ["Js", "Kh", "Jh", "9h", "Qd"]
    seen = page.locator(".viewer").evaluate(
        """viewer => {
            const next = viewer.querySelector(".control.primary"), seen = [];
            for (; ; next.click()) {
                const cards = seat => [...viewer.querySelectorAll(`${seat} [data-card]`)].map(c => c.dataset.card);
                const others = cards("[data-seat]:not([data-seat=E])");
                seen.push({text: viewer.querySelector("h2").textContent, own: cards("[data-seat=E] .fan"), others});
                if (next.disabled) return seen;
            }
        }"""
    )
    replay = er.replay(next(iter(er.read(library))))
    steps = [step for hand in replay.hands for step in hand.steps if not step.quiet]
    assert [each["text"].replace("\ufe0e", "") for each in seen] == [step.text_for("E") for step in steps]
    assert [sorted(each["own"]) for each in seen] == [sorted(step.hands["E"]) for step in steps]
    assert not any(each["others"] for each in seen)

    page.get_by_role("combobox", name="Show").select_option("all")
    page.locator(".strip").get_by_role("button", name="Hand 1", exact=True).click()
    page.get_by_role("button", name="Trick 2, still to come").first.click()
    page.get_by_role("button", name="Alternative 1").click()
    expect(sentence(page)).to_contain_text("leads Q♥")
    assert_says(page, "This line leads to a march")


def test_a_published_game_opens_from_a_file_with_no_request(offline, tmp_path):
    page, asked = offline
    name, note = "<img src=x onerror=alert(1)>", "</script><b>Bold?</b>"
    record = game(MARCH | {"discard": "9c", "notes": [{"text": note, "card": 1}]}, RENEGE | {"dealer": "N"})
    er.publish_game(record | {"players": [name, *PLAYERS[1:]]}, tmp_path / "game.html")
    page.goto((tmp_path / "game.html").as_uri() + "#hand=1&step=1.3&view=S")
    expect(sentence(page)).to_have_text("Di discards a card.")
    page.get_by_role("combobox", name="Show").select_option("all")
    expect(sentence(page)).to_contain_text("Di discards 9♣")
    assert face_up(page, "N") == ["Jh", "Jd", "Ah", "Kc", "Ks"]

    page.get_by_role("button", name="Next", exact=True).click()
    expect(sentence(page)).to_contain_text(f"{name} leads J♥")
    assert_says(page, note)
    page.locator(".moves .row").last.scroll_into_view_if_needed()
    expect(sentence(page)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert asked == [(tmp_path / "game.html").as_uri()]


def test_a_seats_view_hides_the_notes(offline, tmp_path):
    page, _ = offline
    er.publish_game(game(MARCH | {"notes": [{"text": "Bo is void.", "card": 1}]}), tmp_path / "game.html")
    page.goto((tmp_path / "game.html").as_uri() + "#hand=1&step=2&view=N")
    expect(sentence(page)).to_have_text(re.compile("Ann leads J♥"))
    expect(page.locator(".note")).to_have_count(0)
    page.get_by_role("combobox", name="Show").select_option("all")
    assert_says(page, "Bo is void.")


def test_every_marked_decision_is_listed_and_its_hand_is_marked(offline, tmp_path):
    page, sample = offline[0], er.sample_library()
    record = next(iter(er.read(sample)))
    review = er.review(record, library=sample)
    marked = [(hand.hand, each) for hand in review.hands for each in hand.decisions if each.grade]
    er.publish_game(record, tmp_path / "game.html", review=review)
    page.goto((tmp_path / "game.html").as_uri())

    def marked_hands():
        return page.locator(".strip .tab:has(.mark)").evaluate_all("tabs => tabs.map(tab => tab.ariaLabel)")

    page.get_by_text(f"All {len(marked)} marked decisions").click()
    expect(page.locator(".marked li:visible")).to_have_count(len(marked))
    assert marked_hands() == list(dict.fromkeys(f"Hand {number}" for number, _ in marked))
    page.locator(".marked li button").last.click()
    _, cheapest = min(reversed(marked), key=lambda found: (found[1].chance_lost, found[1].points_lost))
    expect(page.locator(".verdict")).to_contain_text(f"On what {cheapest.player} knew")

    page.get_by_role("combobox", name="Show").select_option("E")
    easts = [number for number, each in marked if each.seat == "E"]
    expect(page.locator(".marked li")).to_have_count(len(easts))
    assert marked_hands() == list(dict.fromkeys(f"Hand {number}" for number in easts))


def test_a_leaks_example_opens_at_its_decision_and_the_sidebar_keeps_the_place(page, library):
    # Ann holds the top trumps twice. Bo orders the first hand up on nothing, and Di the second.
    deal = {"N": "Jh Jd Ah Kh As", "E": "9c Tc Qs Js Td", "S": "Th Ac Ks Ad 9d", "W": "Kc Qc Ts 9s Qd"}
    thin_call = {"upcard": "9h", "deal": deal, "maker_tricks": 0}
    hands = [thin_call | {"dealer": "W", "bids": "pass order"}, thin_call | {"dealer": "N", "bids": "pass pass order"}]
    library.add(game(*hands, MARCH | {"dealer": "E", "bids": "pass pass order"}, start_score=[4, 0]))
    er.review_library(library)
    visit(page, "player?games=library&player=Di")
    page.get_by_role("link", name="#1", exact=True).first.click()
    page.wait_for_url(re.compile("game="))
    come_to_rest(page)
    expect(page.locator(".verdict:not(.fine)")).to_contain_text("On what Di knew, ordering up was a")

    page.get_by_role("combobox", name="Show").select_option("E")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page).to_have_url(re.compile("hand=2&step=2&view=E"))
    come_to_rest(page)
    page.get_by_label("Minimum games", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Change this hand")).to_have_attribute("href", re.compile("least=3"))
    expect(page).to_have_url(re.compile("(?=.*least=3)(?=.*hand=2)(?=.*step=2)(?=.*view=E)"))
    expect(sentence(page)).to_contain_text("Cy passes")
    expect(page.locator("[data-seat]:not([data-seat=E]) .fan [data-card]")).to_have_count(0)
