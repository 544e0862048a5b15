"""Page and replay times on a library of a million hands: `python -m benchmarks.dashboard`."""

import time
from statistics import median

from playwright.sync_api import Page, sync_playwright

import euchre_records as er
from benchmarks.browser import PAGES, chromium, serving, settle
from benchmarks.common import DATA, hands_file

# Runs in the page, so that the time is the user's and not the test driver's.
_CLICK_AND_WAIT = """([selector, text, wanted, busy]) => new Promise(done => {
    const started = performance.now();
    const ready = () => [...document.querySelectorAll(".er")].some(each => each.innerText.includes(wanted))
        && !(busy && document.querySelector("[data-test-script-state=running], [data-stale=true]"));
    [...document.querySelectorAll(selector)].find(each => each.innerText.includes(text)).click();
    const poll = () => ready() ? done((performance.now() - started) / 1000) : requestAnimationFrame(poll);
    requestAnimationFrame(poll);
})"""
_LAST_WORDS = {
    "League": "One night",
    "Player": "Latest results",
    "Partnerships": "Ranking",
    "Games": "The latest first",
    "Referee": "errors first",
    "Explore": "What is behind it",
    "Import": "Games go into",
}


def _load(page: Page, address: str) -> float:
    started = time.perf_counter()
    page.goto(address)
    settle(page)
    return time.perf_counter() - started


def main() -> None:
    library = er.Library(DATA / "million")
    if library.sources().is_empty():
        library.add(hands_file(1_000_000, 0.01))
    with serving(library.path) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium()).new_page(viewport={"width": 1400, "height": 900})
        first = [_load(page, address + path) for path in PAGES]
        loads = [[_load(page, address + path) for path in PAGES] for _ in range(3)]
        clicks = [
            [
                page.evaluate(_CLICK_AND_WAIT, ["[data-testid=stPageLink-NavLink]", *pair, True])
                for pair in _LAST_WORDS.items()
            ]
            for _ in range(3)
        ]
        print("| Page | First visit | Warm, from the menu | Warm, reloading the browser |\n|---|---|---|---|")
        for at, name in enumerate(_LAST_WORDS):
            print(
                f"| {name} | {first[at]:.1f} | {median(row[at] for row in clicks):.1f} | "
                f"{median(row[at] for row in loads):.1f} |"
            )


if __name__ == "__main__":
    main()
