"""What was understood of each table in a sheet, and the two ways to settle it: pick a reading, or name the columns."""

from functools import partial
from typing import Any

import streamlit as st

import euchre_records as er
from dashboard import lists, markup
from dashboard.desk import acting
from dashboard.desk.boxes_for_flags import on_the_page
from dashboard.desk.uploads import Upload
from dashboard.markup import join, tag
from euchre_records.presenting import words

_TABLES_AT_FIRST = 6
_NOT_USED = "Not used"


@st.cache_resource(max_entries=32, show_spinner="Reading…")
def _tables(_upload: Upload, key: str, options: dict[str, Any]) -> list[er.SheetTable]:
    try:
        return er.readings(_upload.open(), **options)
    except er.RecordError:
        return []  # The import's own findings say why.


def show(upload: Upload, is_unclear: bool) -> None:
    """`is_unclear` is the library's word, as it settles a renamed sheet by the options of its earlier copy."""
    tables = _tables(upload, upload.key, upload.options)
    tables = [table for table in tables if is_unclear or table.status != "unclear"]
    tables.sort(key=lambda table: table.status != "unclear")
    for table in tables[: lists.shown_so_far(upload.key, _TABLES_AT_FIRST)]:
        _table(upload, table, named=len(tables) > 1)
    lists.offer_more(upload.key, len(tables), _TABLES_AT_FIRST)


def _table(upload: Upload, table: er.SheetTable, named: bool) -> None:
    where = ", ".join(filter(None, [table.tab, f"from line {table.line}"]))
    name = join(tag("b", where[:1].upper(), where[1:], ":"), " ") if named else ""
    if table.status == "read":
        (reading,) = table.readings
        count = words.counted(reading.games, "line" if "tally" in reading.layout else "game")
        markup.show(tag("p", name, f"{count}, such as: ", tag("b", reading.read_back)))
    elif table.status == "skipped":
        markup.quiet(name, on_the_page(table.message))
    else:
        ask = "Which of these is right?" if table.readings else "Say what each column is, below."
        markup.notice(join(name, on_the_page(table.message), " ", tag("b", ask)), "warning")
        for reading in table.readings:
            _offer(upload, table, reading)
    if table.columns:
        must_choose = table.status == "unclear" and not table.readings
        about = acting.key("columns", upload.key, table.key, must_choose)
        with st.expander("Choose what each column is", must_choose, key=about, type="compact"):
            _roles(upload, table)


def _use(upload: Upload, options: dict[str, Any]) -> None:
    upload.options = dict(options)


def _offer(upload: Upload, table: er.SheetTable, reading: er.SheetReading) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        acting.button("This one", (upload.key, table.key, reading.flag), partial(_use, upload, reading.options))
        markup.show(tag("div", tag("b", reading.read_back), tag("div", tag("small", reading.how)), class_="entry"))


def _roles(upload: Upload, table: er.SheetTable) -> None:
    """The top of the sheet, with a box above each column."""
    about = (upload.key, table.key, upload.options)
    keys = {column.letter: acting.key("role", column.letter, *about) for column in table.columns}
    roles: dict[str | None, str] = dict([(None, _NOT_USED), *table.roles.items()])
    with st.form(acting.key("roles", *about), border=False, enter_to_submit=False):
        with st.container(horizontal=True):
            for at, column in enumerate(table.columns):
                with st.container(width=190, gap="xxsmall"):
                    st.selectbox(
                        f"Column {column.letter}",
                        list(roles),
                        list(roles).index(column.role) if column.role in roles else 0,
                        roles.__getitem__,
                        keys[column.letter],
                        placeholder=_NOT_USED,
                    )
                    cells = [column.header, *(row[at] for row in table.rows[:4])]
                    markup.show(tag("div", *(tag("div", cell) for cell in cells), class_="cells"))

        def read_so() -> None:
            _use(upload, table.options_for({letter: st.session_state[key] for letter, key in keys.items()}))

        acting.submit("Read it this way", about, read_so)
