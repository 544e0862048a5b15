"""Loops over flat arrays that run as plain Python on small inputs, and as machine code on large ones.

Importing numba and opening its cache takes longer than refereeing a million hands. So numba only compiles a loop,
once. Its machine code is kept in the user's cache folder, and later runs load that with llvmlite alone.
"""

import ctypes
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

# A hand takes about 25 µs in Python. Loading the machine code takes 0.07 s, and compiling it 2 s.
_HANDS_TO_LOAD, _HANDS_TO_COMPILE = 3_000, 20_000
_ENTRY = "loop"
_DIGEST_BYTES = sha256().digest_size

_hands_seen = 0
_lock = Lock()


def expect(hands: int) -> None:
    """Say that the loops are about to work through this many more hands."""
    global _hands_seen
    _hands_seen += hands


class Loop:
    """Decorates a function of a count and of flat arrays, which it may only index and write its answers into.

    Every call must give the same dtypes, and none of them uint64, which numba would mix with int64 as floats.
    """

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function
        self._native: Callable[..., None] | None = None
        self._looked_in_cache = False

    def __call__(self, count: int, *arrays: NDArray[Any]) -> None:
        assert all(array.flags.c_contiguous for array in arrays)
        if not self._native and _hands_seen >= _HANDS_TO_LOAD:
            with _lock:
                self._native = self._native or self._find_native([array.dtype.name for array in arrays])
        if self._native:
            self._native(count, *(array.ctypes.data for array in arrays))
        else:
            self._function(count, *(array.ravel().data for array in arrays))

    def _find_native(self, dtypes: list[str]) -> Callable[..., None] | None:
        may_compile = _hands_seen >= _HANDS_TO_COMPILE
        if self._looked_in_cache and not may_compile:
            return None
        self._looked_in_cache = True
        path = _cache_file(self._function, dtypes)
        code = _read(path)
        if not code and may_compile:
            code, stands_alone = _compile(self._function, dtypes)
            if stands_alone:
                _keep(code, path)
        return _load(code, len(dtypes)) if code else None


@cache
def _llvm() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm


def _machine() -> Any:
    llvm = _llvm()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*_processor(), opt=3, jit=True)


def _processor() -> tuple[str, str]:
    return _llvm().get_host_cpu_name(), _llvm().get_host_cpu_features().flatten()


def _cache_file(function: Callable[..., None], dtypes: list[str]) -> Path:
    """Named for all that the machine code depends on."""
    from platformdirs import user_cache_path

    constants = [value for name in function.__code__.co_names if type(value := function.__globals__.get(name)) is int]
    made_for = (_llvm().get_process_triple(), _processor(), _llvm().llvm_version_info)
    key = sha256(repr((inspect.getsource(function), constants, dtypes, made_for)).encode()).hexdigest()
    return user_cache_path("euchre-records") / "loops" / f"{function.__name__.strip('_')}-{key[:16]}"


def _read(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    digest, code = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
    return code if sha256(code).digest() == digest else None


def _keep(code: bytes, path: Path) -> None:
    with suppress(OSError):  # With nowhere to keep it, each large run compiles again.
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(uuid4().hex)
        partial.write_bytes(sha256(code).digest() + code)
        partial.replace(path)


def _compile(function: Callable[..., None], dtypes: list[str]) -> tuple[bytes, bool]:
    """The machine code, and whether it can run in a process that has not imported numba."""
    import numba

    pointers = (numba.types.CPointer(numba.from_dtype(np.dtype(dtype))) for dtype in dtypes)
    compiled = numba.cfunc(numba.void(numba.int64, *pointers), error_model="numpy")(function)
    module = _llvm().parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = _ENTRY
    needs = [each.name for each in module.functions if each.is_declaration and not each.name.startswith("llvm.")]
    return _machine().emit_object(module), not needs


def _load(code: bytes, arrays: int) -> Callable[..., None]:
    llvm = _llvm()
    linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    linker.add_object_file(llvm.ObjectFileRef.from_data(code))
    linker.finalize_object()
    # ctypes lets go of the interpreter lock for the call, so batches run side by side.
    native: Any = ctypes.CFUNCTYPE(None, ctypes.c_int64, *[ctypes.c_void_p] * arrays)(
        linker.get_function_address(_ENTRY)
    )
    native.linker = linker  # It owns the memory that holds the code.
    return native  # type: ignore[no-any-return]
