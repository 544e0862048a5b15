"""The games on show, and cached answers about them."""

import os
from typing import Any

import polars as pl
import streamlit as st

import euchre_records as er
from dashboard import address, markup


def choices() -> dict[str, str]:
    opened = {"opened": "Opened files"} if os.environ.get("EUCHRE_RECORDS_OPENED") else {}
    return opened | {"library": "My games", "sample": "Sample league (simulated)"}


def first_choice() -> str:
    return os.environ.get("EUCHRE_RECORDS_START") or ("sample" if er.Library().sources().is_empty() else "library")


def chosen() -> str:
    return str(st.session_state["games"])


@st.cache_resource(show_spinner="Dealing the sample league…")
def _sample() -> er.Library:
    return er.sample_library()


def library() -> er.Library:
    if chosen() == "sample":
        return _sample()
    return er.Library(os.environ["EUCHRE_RECORDS_OPENED"] if chosen() == "opened" else None)


@st.cache_resource(max_entries=6, show_spinner="Opening the games…")
def _league(path: str, revision: str, filters: tuple[tuple[str, Any], ...]) -> er.League:
    return _league(path, revision, ()).filter(**dict(filters)) if filters else er.League(er.Library(path))


@st.cache_resource(max_entries=300, show_spinner=False)
def _answer(
    path: str, revision: str, filters: tuple[tuple[str, Any], ...], question: str, *args: Any, **options: Any
) -> Any:
    return getattr(_league(path, revision, filters), question)(*args, **options)


def ask(question: str, *args: Any, **options: Any) -> Any:
    """Call a method of the League, within the sidebar's filters."""
    filters = tuple(
        (key, value)
        for key in ("event", "since", "until")
        if (value := st.session_state.get(key)) and key in st.query_params
    )
    return _answer(str(library().path), library().revision, filters, question, *args, **options)


def ask_all(question: str, *args: Any, of: er.Library | None = None, **options: Any) -> Any:
    """Call a method of the League, whatever the filters."""
    of = of or library()
    return _answer(str(of.path), of.revision, (), question, *args, **options)


def with_enough_games(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.col("games") >= st.session_state.get("least", 1))


def overview_or_stop() -> dict[str, Any]:
    """The overview of the games on show. Where there are none, the page ends by saying what to do."""
    overview: dict[str, Any] = ask("overview")
    if not overview["games"]:
        _explain_empty()
        st.stop()
    return overview


def _explain_empty() -> None:
    if ask_all("overview")["games"]:
        markup.empty("No games match the filters", "Widen the event or the dates in the sidebar.")
    else:
        markup.empty(
            "No games yet",
            markup.join(
                markup.link("Import a score sheet or a game record", address.link("import")),
                ", or ",
                markup.link("look around the sample league", address.link("", games="sample")),
                ".",
            ),
        )
