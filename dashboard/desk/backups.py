"""Back the library up, restore a backup, and download games and blank sheets."""

from collections.abc import Callable
from datetime import date
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

import euchre_records as er
from dashboard import markup
from dashboard.desk import acting
from dashboard.markup import Html
from euchre_records.presenting import words


def _offer(label: str, name: str, write: Callable[[Path], object], primary: bool = False) -> None:
    """A download that is made only when it is asked for."""

    def content() -> bytes:
        with TemporaryDirectory() as folder:
            write(Path(folder) / name)
            return (Path(folder) / name).read_bytes()

    st.download_button(label, content, name, on_click="ignore", type="primary" if primary else "secondary")


def show(library: er.Library) -> None:
    has_games = not library.sources().is_empty()
    if has_games:
        about = "One file with everything: sources and their versions, merged names, corrections, scoring and reviews."
        markup.heading("Back up", about)
        _offer("Download a backup", f"euchre-backup-{date.today()}.zip", library.backup, primary=True)
    markup.heading("Restore a backup")
    file = st.file_uploader("A backup's .zip file", key=f"backup {acting.key(library.revision)}")
    if file is None:
        return
    if has_games:
        markup.notice(
            "The backup takes the place of everything in My games. Download a backup of them first.", "warning"
        )
    label = "Replace My games with this backup" if has_games else "Restore this backup"
    acting.button(label, (file.file_id,), partial(_restore, library, file.getvalue(), has_games))


def _restore(library: er.Library, backup: bytes, replace: bool) -> Html:
    library.restore_backup(BytesIO(backup), replace=replace)
    return acting.with_links(f"Restored the backup, with {words.counted(len(library.sources()), 'source')}.")


def downloads(library: er.Library) -> None:
    markup.heading("Blank sheets", "Fill one in with any spreadsheet program, and drop it on this page.")
    with st.container(horizontal=True):
        for path in sorted((er.sample_data() / "templates").iterdir()):
            label = path.stem.replace("-", " ").capitalize()
            st.download_button(label, path.read_bytes(), path.name, on_click="ignore")
    if not library.sources().is_empty():
        about = "With their corrections and merged names. JSON and Parquet hold every card; the CSV holds each result."
        markup.heading("Your games", about)
        with st.container(horizontal=True):
            for label in ("JSON", "Parquet", "CSV"):
                _offer(label, f"euchre-games.{label.lower()}", partial(er.write, library))
