"""Files as bytes, text and lines, whatever their compression and encoding; and writing all or nothing."""

import codecs
import gzip
import os
import re
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from uuid import uuid4

import pyarrow as pa

from euchre_records.records import limits
from euchre_records.records.findings import RecordError

_CHUNK = 1 << 18
_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
LINE_END = re.compile(r"\r\n?|\n")


class File:
    """A file to read. `name` is what findings call it. `guessed_encoding` is set once a code page was assumed."""

    def __init__(self, path: Path, name: str, encoding: str | None = None) -> None:
        self.path, self.name, self._encoding = path, name, encoding
        self.guessed_encoding: str | None = None

    @cached_property
    def is_compressed(self) -> str | None:
        with self.path.open("rb") as file:
            magic = file.read(4)
        return "gzip" if magic[:2] == b"\x1f\x8b" else "zstd" if magic == b"\x28\xb5\x2f\xfd" else None

    def chunks(self) -> Iterator[bytes]:
        """The bytes, unpacked."""
        if not self.is_compressed:
            with self.path.open("rb") as plain:
                yield from iter(lambda: plain.read(4 * _CHUNK), b"")
            return
        try:
            if self.is_compressed == "gzip":
                with gzip.open(self.path) as packed:
                    yield from iter(lambda: packed.read1(_CHUNK), b"")
            else:
                with self.path.open("rb") as raw, pa.CompressedInputStream(raw, "zstd") as stream:
                    yield from iter(lambda: stream.read(_CHUNK // 4), b"")
        except (OSError, EOFError, zlib.error) as error:
            raise RecordError(f"its {self.is_compressed} data is cut off or damaged ({error})") from None

    @cached_property
    def head(self) -> bytes:
        head = b""
        try:
            for chunk in self.chunks():
                head += chunk
                if len(head) >= limits.MEGABYTE:
                    break
        except RecordError:
            if not head:
                raise
        return head

    def whole(self) -> bytes:
        data = bytearray()
        for chunk in self.chunks():
            data += chunk
            if len(data) > limits.DOCUMENT_BYTES:
                raise RecordError(f"it is larger than the limit of {limits.DOCUMENT_BYTES >> 20} MB for such a file")
        return bytes(data)

    def _detect(self, data: bytes) -> str:
        for bom, encoding in _BOMS:
            if data.startswith(bom):
                return encoding
        if self._encoding:
            return self._encoding
        start = data[:400]
        for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
            if zeros.count(0) > 0.6 * len(zeros) > 0:
                return encoding
        # The head of a long file may stop in the middle of a character, which is no sign of another encoding.
        text = codecs.getincrementaldecoder("utf-8")("replace").decode(data, final=len(data) < limits.MEGABYTE)
        broken = text.count("\ufffd")
        if not broken or broken <= len(re.findall(r"[^\0-\x7f\ufffd]", text)):
            return "utf-8"
        self.guessed_encoding = _code_page(data)
        return self.guessed_encoding

    @cached_property
    def head_text(self) -> str:
        return self.head.decode(self._detect(self.head), "replace")

    def text(self) -> str:
        data = self.whole()
        encoding = self._detect(data)
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            if not encoding.startswith("utf-8"):
                line = data[: error.start].decode(encoding, "replace").count("\n") + 1
                raise RecordError(f"it is not {encoding} text; name its encoding with --encoding", line) from None
        # A line that was pasted in from a Windows file.
        self.guessed_encoding = "UTF-8 mixed with cp1252"
        return "".join(map(_either, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))

    def utf8_chunks(self) -> Iterator[bytes]:
        encoding = self._detect(self.head)
        if encoding == "utf-8":
            yield from self.chunks()
            return
        try:
            for text in codecs.iterdecode(self.chunks(), encoding):
                yield text.encode()
        except UnicodeError:
            raise RecordError(f"it is not {encoding} text; name its encoding with --encoding") from None

    def blocks(self, size: int) -> Iterator[tuple[int, bytes | None]]:
        """Runs of whole lines in UTF-8, each with its first line's number. None stands for a line past the limit."""
        line, waiting, held, skipping = 1, [], 0, False
        broke_off = None
        try:
            for chunk in self.utf8_chunks():
                if skipping:
                    _, newline, chunk = chunk.partition(b"\n")
                    skipping, line = not newline, line + len(newline)
                waiting.append(chunk)
                held += len(chunk)
                if held >= size and b"\n" in chunk:
                    end = chunk.rindex(b"\n") + 1
                    block = b"".join([*waiting[:-1], chunk[:end]])
                    yield line, block
                    line, waiting, held = line + block.count(b"\n"), [chunk[end:]], len(chunk) - end
                elif held > size + limits.LINE_BYTES:
                    block = b"".join(waiting)
                    block = block[: block.rfind(b"\n") + 1]
                    yield line, block
                    line += block.count(b"\n")
                    yield line, None
                    waiting, held, skipping = [], 0, True
        except RecordError as error:
            broke_off = error
        block = b"".join(waiting)
        yield line, block[: block.rfind(b"\n") + 1] if broke_off else block
        if broke_off:
            raise RecordError(str(broke_off), line + block.count(b"\n"))


def _either(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _code_page(data: bytes) -> str:
    """Western text has accents scattered among plain letters; other scripts come in runs."""
    runs = re.findall(rb"[\x80-\xff]+", data[: limits.MEGABYTE])
    if sum(len(run) for run in runs if len(run) > 2) * 2 > sum(map(len, runs)):
        from charset_normalizer import from_bytes

        pages = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gbk", "cp949", "big5"]
        if best := from_bytes(data[: limits.MEGABYTE], cp_isolation=pages).best():
            return best.encoding
    return "cp1252"


def too_long(line: int) -> RecordError:
    return RecordError(f"it is longer than the limit of {limits.LINE_BYTES >> 20} MB", line)


def sync(path: Path) -> None:
    """Get a file, or a folder's list of files, onto the disk."""
    if os.name == "nt" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _rename(old: Path, new: Path) -> None:
    """Windows refuses while a reader or a virus scanner has either file open, which seldom lasts."""
    for pause in (0.01, 0.05, 0.2, 0.5, 1.0) if os.name == "nt" else ():
        try:
            old.replace(new)
            return
        except PermissionError:
            time.sleep(pause)
    old.replace(new)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary file that takes the place of `path` only once it is whole."""
    partial = path.absolute().with_name(f".{uuid4().hex}.partial")
    try:
        yield partial
        sync(partial)
        _rename(partial, path)
        sync(path.parent)
    finally:
        partial.unlink(missing_ok=True)
