"""The dashboard in a real Chromium, for its benchmark and its tests."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.common import COMMAND

PAGES = ("", "player", "partnerships", "games", "referee", "explore", "import")


def chromium() -> str | None:
    """Find a Chromium. The headless shell is preferred, as it takes little more than half the time."""
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(library: Path, port: int = 0, **environment: str) -> Iterator[str]:
    """The address of a dashboard on this library."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = port or free.getsockname()[1]
    command = [*COMMAND, "dashboard", "--library", str(library), "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0 or server.poll() is not None:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def settle(page: Page) -> None:
    """Wait until the page's script has run to its end."""
    page.locator(".er h1, .er .error, [data-testid=stException]").first.wait_for(timeout=60_000)
    page.locator("[data-test-script-state=notRunning]").wait_for(timeout=120_000)
