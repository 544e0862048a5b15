"""The dashboard in a real Chromium: one server and one tab for all of these tests."""

import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import euchre_records as er
from benchmarks.browser import chromium, serving

expect.set_options(timeout=30_000)

# With no graphics card, painting takes time from the server. A transparent page is still laid out and clicked.
NO_PAINTING = """{
    const still = new CSSStyleSheet();
    still.replaceSync(`
        html { opacity: 0 }
        *, ::before, ::after { animation: none !important; transition: none !important }
    `);
    document.adoptedStyleSheets.push(still);
    // An expander is animated by script, and a click on a button that is still sliding out is lost.
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames) { return animate.call(this, frames, 0); };
}"""
FLAGS = [
    "--disable-gpu",
    # A page does not live long enough to repay an optimising compiler, and the next page needs the same bytecode.
    "--js-flags=--max-opt=1 --no-flush-bytecode",
    # Every request to another host fails, so only those that fail need watching.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


class Server(ExitStack):
    """The dashboard on a library's folder. It keeps its address when it is restarted."""

    def __init__(self, folder, cache):
        super().__init__()
        self.folder, self.cache, self.address = folder, cache, ""

    def restart(self):
        self.close()
        port = urlsplit(self.address).port or 0
        self.address = self.enter_context(serving(self.folder, port, XDG_CACHE_HOME=str(self.cache)))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    if not chromium():
        pytest.skip("there is no Chromium on PATH or in $CHROMIUM")
    with Server(tmp_path_factory.mktemp("library"), tmp_path_factory.mktemp("cache")) as server:
        server.restart()
        yield server


@pytest.fixture(scope="session")
def tab(server, tmp_path_factory):
    """The one tab that every test uses. It keeps Streamlit's scripts compiled, which halves the cost of a page."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("profile"),
            executable_path=chromium(),
            args=FLAGS,
            base_url=server.address,
            reduced_motion="reduce",
        )
        browser.add_init_script(NO_PAINTING)
        yield browser.pages[0]
        browser.close()


@pytest.fixture
def library(server):
    """The dashboard's library, empty."""
    shutil.rmtree(server.folder)
    server.folder.mkdir()
    return er.Library(server.folder)


@pytest.fixture
def page(tab, server, library):
    """The tab, as if new. It fails the test if it asks any other host for anything, or shows an exception."""
    elsewhere, size = [], tab.viewport_size

    def note(request):
        if not request.url.startswith((server.address, "data:", "blob:")):
            elsewhere.append(request.url)

    tab.on("requestfailed", note)
    yield tab
    exceptions = tab.get_by_test_id("stException").all_inner_texts()
    tab.goto("_stcore/health")  # A page with no script, from which the dashboard's storage can be reached.
    tab.evaluate("localStorage.clear(); sessionStorage.clear()")
    tab.set_viewport_size(size)
    tab.remove_listener("requestfailed", note)
    assert (exceptions, elsewhere) == ([], [])
