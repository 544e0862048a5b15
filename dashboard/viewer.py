"""The viewer's scripts as Streamlit components."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from euchre_records.presenting.viewer import page

_SCRIPT = Path(__file__).with_suffix(".js")
_UNDER_THE_HEADER = ".viewer { --under-header: 3.75rem; }"


@cache
def _sources(script: Path) -> tuple[str, str]:
    own_styles = script.with_suffix(".css")
    styles = [page.styles(), _UNDER_THE_HEADER, own_styles.read_text("utf-8") if own_styles.exists() else ""]
    return "\n".join(styles), f"{page.script()}\n{script.read_text('utf-8')}"


def component(script: Path = _SCRIPT) -> ComponentRenderer:
    """`script` draws in `.viewer` with the viewer's functions. A style sheet of the same name goes with it."""
    css, js = _sources(script)
    return st.components.v2.component(script.stem, html='<div class="viewer"></div>', css=css, js=js)
