"""Compiling with numba, and the one cache of machine code.

numba stamps a cached function with its own file alone, and ours take in functions and constants from other files. So
the cache lies under a digest of all of that source, and an upgrade can never run an earlier release's code.
"""

import ast
import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import caching, event
from platformdirs import user_cache_path

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SOURCE_ROOT = Path(__file__).parent.parent
# Nothing calls our functions from C, and the wrapper for that is a tenth of the time that compiling takes.
_OPTIONS = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def inner(function: _Function) -> _Function:
    """Compile a function that only other compiled functions call."""
    return cast(_Function, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def compiled(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep its machine code. Threads can run it side by side."""
    dispatcher = njit(nogil=True, **_OPTIONS)(function)
    # numba raises this when it cannot write to the folder. Each run then compiles again.
    with suppress(RuntimeError):
        dispatcher._cache = _Cache(function)
    return cast(_Function, dispatcher)


@cache
def _imported_files(source: Path) -> list[Path]:
    """The modules of ours that a file imports at its top level."""
    candidates = []
    for statement in ast.parse(source.read_bytes()).body:
        if isinstance(statement, ast.ImportFrom) and (statement.module or "").startswith((__package__, "training")):
            home = _SOURCE_ROOT.joinpath(*str(statement.module).split("."))
            candidates += [home, *(home / imported.name for imported in statement.names)]
    return list(filter(Path.is_file, (path.with_suffix(".py") for path in candidates)))


@cache
def _source_digest(module: Path) -> str:
    """A digest of a module, of every module of ours that it draws on, and of the options in this one."""
    found: set[Path] = set()
    waiting = [module, Path(__file__)]
    while waiting:
        if (source := waiting.pop()) not in found:
            found.add(source)
            waiting.extend(_imported_files(source))
    return sha256(b"\0".join(sorted(source.read_bytes() for source in found))).hexdigest()[:16]


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    """Tells numba where a function's machine code belongs."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        home = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("euchre-records") / "compiled"
        self._folder = Path(home) / _source_digest(Path(inspect.getfile(function)))

    def get_cache_path(self) -> str:
        return str(self._folder)


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, except that a fault in it costs a compilation and not the command."""

    _impl_class = _Storage

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(OSError):  # such as a full disk
            super().save_overload(signature, code)


class _Notice(event.Listener):  # type: ignore[misc]
    def __init__(self, announce: Callable[[], None]) -> None:
        self.announce, self.announced = announce, False

    def on_start(self, _: Any) -> None:
        if not self.announced:
            self.announced = True
            self.announce()

    def on_end(self, _: Any) -> None:
        """numba requires this half of the listener too."""


@contextmanager
def announced(announce: Callable[[], None]) -> Iterator[None]:
    """Call `announce`, once, if anything within has to be compiled."""
    with event.install_listener("numba:compile", _Notice(announce)):
        yield
