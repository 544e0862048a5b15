"""Choices live in the page's address, so that a link or a reload comes back to the same view."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st

_Option = TypeVar("_Option")
_HELD_ACROSS_PAGES = ("games", "event", "since", "until", "least")


def link(page: str, **choices: object) -> str:
    held = {key: st.query_params[key] for key in _HELD_ACROSS_PAGES if key in st.query_params}
    return f"./{page}?{urlencode({key: value for key, value in (held | choices).items() if value is not None})}"


def keep(key: str, value: object) -> None:
    if value is None:
        st.query_params.pop(key, None)
    elif st.query_params.get(key) != str(value):
        st.query_params[key] = str(value)


def read(key: str, parse: Callable[[str], Any], default: Any) -> Any:
    try:
        return parse(st.query_params[key])
    except (KeyError, ValueError):
        return default


def seed(key: str, parse: Callable[[str], Any], default: object) -> None:
    """Start a widget from the address."""
    if key not in st.session_state:
        st.session_state[key] = read(key, parse, default)


def select(
    label: str, key: str, options: Sequence[_Option], default: _Option, show: Callable[[_Option], str] = str
) -> _Option:
    """A select box, whose options are always plain text."""
    if st.session_state.get(key, ...) not in options:
        wanted = st.query_params.get(key)
        st.session_state[key] = next((option for option in options if str(option) == wanted), default)
    st.selectbox(label, options, key=key, format_func=show, placeholder=show(default))
    chosen: _Option = st.session_state[key]
    keep(key, chosen)
    return chosen
