"""Bots in the user's own files. Each can import what lies beside it, as a script can."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from pkgutil import iter_modules
from threading import RLock
from types import ModuleType
from typing import Any
from zlib import crc32

from euchre_records.engine.errors import RecordError
from euchre_records.engine.view import View
from euchre_records.records.findings import quoted
from euchre_records.simulate.duplicate import Player

_one_at_a_time = RLock()


def load(named: str, rivals: Sequence[str]) -> Player:
    """`named` is `file.py:function`, and so are the bots that it is to meet."""
    file, _, name = named.rpartition(":")
    if not Path(file).is_file():
        raise RecordError(f"there is no file {file}")
    path, others = _path(named), {_path(rival).parent for rival in rivals}
    shared = _modules_in(path.parent) & {each for other in others - {path.parent} for each in _modules_in(other)}
    folder, defined = _run(path, path.stat().st_mtime_ns, shared)
    choose = defined.get(name)
    if not callable(choose):
        raise RecordError(f"{file} has no function {quoted(name)}")

    def at_home(view: View) -> Any:
        with folder.in_use():
            return choose(view)

    return at_home if shared else choose


def _path(named: str) -> Path:
    return Path(named.rpartition(":")[0]).resolve()


def _modules_in(folder: Path) -> frozenset[str]:
    return frozenset(module.name for module in iter_modules([str(folder)]))


class _Folder:
    """Two versions of a bot may each have a `helper.py`. Python keeps one module to a name, so those take turns."""

    def __init__(self, path: Path, shared: frozenset[str]) -> None:
        self.path, self.shared, self.own = str(path), shared, dict[str, ModuleType]()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with _one_at_a_time:
            set_aside = self._take_out() if any(name in sys.modules for name in self.shared) else {}
            sys.modules.update(self.own)
            sys.path.insert(0, self.path)
            count = len(sys.modules)
            try:
                yield
            finally:
                sys.path.remove(self.path)
                is_as_it_was = len(sys.modules) == count
                self.own = {name: sys.modules.pop(name) for name in self.own} if is_as_it_was else self._take_out()
                sys.modules.update(set_aside)

    def _take_out(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in self.shared}


@lru_cache(maxsize=8)
def _run(file: Path, changed_at: int, shared: frozenset[str]) -> tuple[_Folder, dict[str, Any]]:
    folder, name = _Folder(file.parent, shared), f"_bot_{file.stem}_{crc32(bytes(file)):x}"
    if folder.path not in sys.path:
        sys.path.append(folder.path)
    spec = spec_from_file_location(name, file, loader=SourceFileLoader(name, str(file)))
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    try:
        with folder.in_use():
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise RecordError(f"{file} could not be loaded: {type(error).__name__}: {error}") from error
    return folder, vars(module)
