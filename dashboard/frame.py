"""What surrounds every page: navigation, the choice of games, and the filters."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

import euchre_records as er
from dashboard import address, filters, games, markup
from dashboard.desk import acting
from euchre_records.presenting import templating

# Each page's file is views/NAME_page.py. The first is at the root.
_READING = (
    ("league", "League", "leaderboard"),
    ("player", "Player", "person"),
    ("partnerships", "Partnerships", "group"),
    ("games", "Games", "playing_cards"),
    ("referee", "Referee", "gavel"),
    ("explore", "Explore", "query_stats"),
)
_ENTERING = (
    ("import", "Import", "upload_file"),
    ("night", "Type in a night", "edit_note"),
    ("hand", "Enter a hand", "touch_app"),
)
_HERE = Path(__file__).parent
# On a phone the sidebar covers the page. Streamlit closes it after its own menu's links, but not after ours.
_CLOSE_THE_SIDEBAR = """<script>
window.closeSidebar ??= event => {
    if (innerWidth < 768 && event.target.closest("[data-testid=stSidebar] [data-testid=stPageLink]"))
        document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
};
document.addEventListener("click", window.closeSidebar);
</script>"""


def run() -> None:
    st.set_page_config(page_title="Euchre records", page_icon="♠", layout="wide")
    st.html(f"<style>{templating.shared_style()}{(_HERE / 'style.css').read_text('utf-8')}</style>")
    reading, entering = [_page(*each) for each in _READING], [_page(*each) for each in _ENTERING]
    # Streamlit's own menu drops the address on the way to another page, and keeps it on the way to the same one.
    page = st.navigation([*reading, *entering], position="hidden")
    is_reading = any(page.title == each.title for each in reading)
    try:
        games.choose()
        with st.sidebar:
            _sidebar([*reading, *entering], is_reading)
        with st.container(gap="xsmall", key="above"):
            if is_reading:
                _above_the_page()
        acting.show_outcome()
        page.run()
    except (er.RecordError, OSError) as error:
        markup.notice(f"That could not be done: {error}.", "error")


def _page(name: str, title: str, icon: str) -> StreamlitPage:
    path = _HERE / "views" / f"{name}_page.py"
    return st.Page(path, title=title, icon=f":material/{icon}:", url_path=name, default=name == _READING[0][0])


def _sidebar(pages: list[StreamlitPage], with_filters: bool) -> None:
    with st.container(gap=None, key="menu"):
        for page in pages:
            st.page_link(page, query_params=address.held(), width="stretch")
        st.html(_CLOSE_THE_SIDEBAR, unsafe_allow_javascript=True)
    names = games.choices()
    st.selectbox(
        "Games",
        list(names),
        format_func=names.__getitem__,
        key="games",
        on_change=lambda: st.query_params.from_dict({"games": st.session_state["games"]}),
    )
    if with_filters and not games.is_empty(whole := games.ask_all("overview")):
        filters.controls(whole)


def _above_the_page() -> None:
    if games.chosen() == "sample":
        markup.notice("This is the sample league. Its players and games are simulated, and are kept apart from yours.")
    if "game" not in st.query_params:
        filters.summary(games.ask("overview")["undated_left_out"])
