"""What a user does in a browser."""

from benchmarks.browser import settle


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
