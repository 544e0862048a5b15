"""Reading the dashboard's pages and the published page as text, without a browser."""

import html
import json
import re

from helpers import ROOT
from streamlit import config
from streamlit.testing.v1 import AppTest

# As in the dashboard's own settings. Each would also slow every run of a page.
config.set_option("browser.gatherUsageStats", False)
config.set_option("runner.magicEnabled", False)
config.set_option("runner.postScriptGC", False)
config.set_option("server.fileWatcherType", "none")


class Dashboard:
    """A browser tab, as far as Streamlit's own test harness can stand in for one."""

    def __init__(self):
        self.app = AppTest.from_file(ROOT / "dashboard" / "app.py", default_timeout=120)
        self.app.query_params = {"games": "library"}
        self.app.run()

    def visit(self, page, **query):
        self.app.switch_page(f"views/{page}_page.py")
        self.app.query_params = {"games": "library"} | {key: str(value) for key, value in query.items()}
        return self.after(self.app)

    def after(self, action):
        action.run()
        assert [each.message for each in self.app.exception] == []
        assert "could not be done" not in self.text
        return self

    @property
    def markup(self):
        return "".join(each.proto.body for each in self.app.main.get("html") if 'class="er"' in each.proto.body)

    @property
    def text(self):
        return plain(self.markup)

    def tables(self):
        return tables(self.markup)

    def box(self, label):
        widgets = [*self.app.selectbox, *self.app.number_input, *self.app.multiselect, *self.app.button]
        return next(each for each in widgets if each.label == label)

    def charts(self):
        return [json.loads(each.proto.spec) for each in self.app.get("vega_lite_chart")]


def plain(markup):
    markup = re.sub(r"<style>.*?</style>", "", markup, flags=re.S)
    spaced = re.sub(r"</(t[dh]|p|li|h\d|div|strong|span|summary)>", " ", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def tables(markup):
    """Each table's rows of cells, under its first row of headings."""
    return [
        [list(map(plain, re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.S))) for row in table.split("<tr>")[1:]]
        for table in re.findall(r"<table.*?</table>", markup, re.S)
    ]


def sections(published):
    """The text of each member's section of a published page, by their name."""
    cards = re.findall(r'<article id="player-\d+">\s*(<h3>(.*?) <span>.*?)</article>', published, re.S)
    return {html.unescape(name): plain(card) for card, name in cards}
