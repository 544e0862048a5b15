"""Load the compiled loops, saying so if they are not in numba's cache on disk."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from numba.core import event


class _Notice(event.Listener):  # type: ignore[misc]
    def __init__(self, announce: Callable[[], None]) -> None:
        self.announce, self.announced = announce, False

    def on_start(self, _: Any) -> None:
        if not self.announced:
            self.announced = True
            self.announce()

    def on_end(self, _: Any) -> None:
        """numba requires this half of the listener too."""


def load(announce: Callable[[], None]) -> None:
    with event.install_listener("numba:compile", _Notice(announce)):
        import_module("euchre_records.analysis.kernels")
