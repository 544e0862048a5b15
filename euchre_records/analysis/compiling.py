"""Compiling with numba: kept on disk where there is somewhere to write, and announced when it has to be done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event

_Function = TypeVar("_Function", bound=Callable[..., Any])


def inner(function: _Function) -> _Function:
    """Compile a function that only other compiled functions call."""
    return cast(_Function, njit(fastmath=True, error_model="numpy", no_cpython_wrapper=True)(function))


def compiled(function: _Function) -> _Function:
    """Compile a function that Python calls. Threads can run it side by side."""
    options = {"nogil": True, "fastmath": True, "error_model": "numpy"}
    try:
        return cast(_Function, njit(cache=True, **options)(function))
    except RuntimeError:  # numba found no folder that it may write to
        return cast(_Function, njit(**options)(function))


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
