"""What a user does in a browser."""

from playwright.sync_api import TimeoutError as PlaywrightTimeout

from benchmarks.browser import settle


def visit(page, path):
    page.goto(path or "/")
    settle(page)
    come_to_rest(page)
    assert_no_exception(page)


def open_by_the_menu(page, title):
    """Go to another page as a user does, which is much quicker than loading the whole app again."""
    come_to_rest(page)
    heading = page.locator(".er h1")
    before = heading.inner_text()
    # On a phone the menu is folded away, and so is sent the click.
    page.get_by_test_id("stSidebar").locator("a", has_text=title).dispatch_event("click")
    heading.filter(has_not_text=before).wait_for()
    come_to_rest(page)
    assert_no_exception(page)


def assert_no_exception(page):
    exceptions = page.get_by_test_id("stException")
    assert exceptions.count() == 0, exceptions.all_inner_texts()


def assert_says(page, text, exact=False, timeout=None):
    """The page comes to show this text. `expect` would describe the whole page each time that it looked too soon."""
    page.get_by_text(text, exact=exact).wait_for(timeout=timeout)


def come_to_rest(page):
    """A click is lost if the page moves between the press and the release, as it does while it is being drawn."""
    page.locator("[data-test-script-state=notRunning]:not(:has([data-testid=stSkeleton]))").wait_for()


def upload(page, path):
    visit(page, "import")
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_role("button", name="Take out").first.wait_for()
    come_to_rest(page)


def choose(page, label, option, typing=False):
    """A list closes if the page is still moving under it, and is then opened again."""
    box, offered = page.get_by_role("combobox", name=label), page.get_by_role("option", name=option, exact=typing)

    def pick(timeout):
        come_to_rest(page)
        box.click()
        if typing:
            box.fill(option)
        offered.click(timeout=timeout)

    try:
        pick(timeout=5000)
    except PlaywrightTimeout:
        box.blur()
        pick(timeout=None)
