import gc
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import pytest
from platformdirs import user_cache_path

from euchre_records.cli import main

# Each test has a cache folder of its own, but compiling takes too long to do for each.
os.environ.setdefault("NUMBA_CACHE_DIR", str(user_cache_path("euchre-records") / "compiled"))
# Two test processes fill the cores already, and these libraries' idle threads spin. Arrow goes by OMP.
for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "POLARS_MAX_THREADS"):
    os.environ.setdefault(library, "1")
gc.set_threshold(50_000)


def pytest_configure(config):
    """Give each test process, and all that it starts, cores of its own, where threads take long turns.

    The browser, the server and Polars hand work from thread to thread, and each switch is slow in a virtual machine.
    """
    if (worker := getattr(config, "workerinput", None)) and sys.platform == "linux":
        cores, place = sorted(os.sched_getaffinity(0)), int(worker["workerid"].removeprefix("gw"))
        with suppress(OSError):  # Some containers refuse.
            os.sched_setaffinity(0, cores[place :: worker["workercount"]] or cores)
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep each file or folder of tests in one process, so that what they share is made once."""
    for item in items:
        if item.path.is_relative_to(tests := Path(__file__).parent):
            item.add_marker(pytest.mark.xdist_group(item.path.relative_to(tests).parts[0]))


def pytest_collection_finish():
    """Spare the garbage collector all that was imported, which it would go through again and again."""
    gc.freeze()


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def _own_library(tmp_path_factory, monkeypatch):
    """No test may touch the user's real library. Most touch none, so the folder is not made here."""
    home = tmp_path_factory.getbasetemp() / "homes" / uuid4().hex
    monkeypatch.setenv("EUCHRE_RECORDS_LIBRARY", str(home / "default-library"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "user-cache"))


@pytest.fixture(autouse=True)
def _own_main_module(monkeypatch):
    """Streamlit leaves its script as `__main__`, which a later test's spawned process would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def save(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return path

    return write
