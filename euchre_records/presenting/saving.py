"""Saving a published page."""

import os
from pathlib import Path
from uuid import uuid4

import euchre_records as er


def check_page_path(path: str | os.PathLike[str]) -> Path:
    """The ending is checked so that a slip cannot overwrite the records."""
    path = Path(path)
    if path.suffix.lower() not in (".html", ".htm"):
        raise er.RecordError(f"{path} must end in .html")
    if path.is_dir() or not path.parent.is_dir():
        why = "it is a folder" if path.is_dir() else "its folder does not exist"
        raise er.RecordError(f"{path} cannot be written: {why}")
    return path


def save_page(html: str, path: str | os.PathLike[str]) -> None:
    """The file appears only once it is whole."""
    path = check_page_path(path)
    partial = path.with_name(f".{uuid4().hex}.partial")
    try:
        partial.write_text(html, "utf-8", errors="replace", newline="\n")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
