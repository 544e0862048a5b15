"""HTML in which every string is plain text unless it is marked as Html.

Streamlit reads Markdown in its labels, headings and alerts, so no name or note is ever passed to those.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

import streamlit as st


class Html(str):
    """Markup that we built, with everything inside it already escaped."""


def escape(value: object) -> Html:
    if isinstance(value, Html):
        return value
    # All punctuation becomes an entity, so the text is inert to Markdown as well as to HTML.
    text = re.sub(r"[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", "" if value is None else str(value))
    return Html(re.sub(r"[!-+/:-@\[-`{-~]", lambda found: f"&#{ord(found[0])};", text))


def join(*parts: object) -> Html:
    return Html("".join(map(escape, parts)))


def tag(name: str, *content: object, **attributes: object) -> Html:
    """Underscores in an attribute's name stand for hyphens, and `class_` for `class`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{name}{written}>{join(*content)}</{name}>")


def link(text: object, url: str) -> Html:
    return tag("a", text, href=url)


def show(*parts: object) -> None:
    st.html(tag("div", *parts, class_="er"))


def heading(text: str, under: object = None, level: str = "h3") -> None:
    show(tag(level, text), tag("p", under, class_="quiet") if under else "")


def quiet(*parts: object) -> None:
    show(tag("p", *parts, class_="quiet"))


def notice(text: object, kind: str = "info") -> None:
    show(tag("div", text, class_=f"notice {kind}", role="alert" if kind == "error" else "note"))


def empty(title: str, advice: object) -> None:
    show(tag("div", tag("div", "♠ ♥ ♦ ♣", class_="suits"), tag("h3", title), tag("p", advice), class_="empty"))


def tiles(items: Iterable[tuple[object, object, object]]) -> None:
    """Each tile is a label, a figure, and a line of small print."""
    cells = (
        tag("div", tag("span", label), tag("strong", figure), tag("small", note), class_="tile")
        for label, figure, note in items
    )
    show(tag("div", *cells, class_="tiles"))


def table(columns: Mapping[str, str | None], rows: Iterable[Sequence[object]], numeric: Iterable[str] = ()) -> None:
    """`columns` maps each heading to its definition, which shows on hover and in a list under the table."""
    kinds = ["number" if name in set(numeric) else None for name in columns]
    head = tag(
        "tr",
        *(tag("th", name, title=text, class_=kind) for (name, text), kind in zip(columns.items(), kinds, strict=True)),
    )
    body = (tag("tr", *(tag("td", cell, class_=kind) for cell, kind in zip(row, kinds, strict=True))) for row in rows)
    meanings = [tag("li", tag("b", name), f": {text}") for name, text in columns.items() if text]
    glossary = tag("details", tag("summary", "What the columns mean"), tag("ul", *meanings)) if meanings else ""
    show(tag("div", tag("table", tag("thead", head), tag("tbody", *body)), class_="scroll"), glossary)
