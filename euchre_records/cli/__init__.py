"""The command line: flags in, text out. It uses the public API and `presenting`, and nothing else.

Its flags, JSON keys and exit statuses are public; its modules are not.
"""

import atexit
import ctypes
import gc
import os
import sys
from collections.abc import Sequence

import euchre_records as er
from euchre_records.cli.arguments import parser
from euchre_records.cli.terminal import COULD_NOT_RUN, complain, write_plainly

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


class _NoPandas:
    """Arrow imports pandas, if it can, just to ask whether a list is a Series. That takes most of a second."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def _tune_this_process() -> None:
    sys.meta_path.insert(0, _NoPandas())
    # Batches make many short-lived objects and few cycles, so frequent collection is wasted work.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # The last collection would only free what the process is about to give back.
    # Polars' allocator otherwise keeps freed pages for a second or more, which adds to the peak.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:200,muzzy_decay_ms:0")
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # By default glibc hands each batch's arrays back to the kernel, and faults them in again for the next.
        mallopt(_M_MMAP_THRESHOLD, 8 << 20)
        mallopt(_M_TRIM_THRESHOLD, 32 << 20)


def main(arguments: Sequence[str] | None = None) -> int:
    write_plainly()
    if arguments is None:
        arguments = sys.argv[1:]
        if arguments[:1] != ["dashboard"]:
            _tune_this_process()
    args = parser(arguments).parse_args(arguments)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return COULD_NOT_RUN
    except KeyboardInterrupt:
        complain("interrupted")
        return 130
    except (er.RecordError, OSError, MemoryError) as error:
        complain(str(error) or "there is not enough memory")
        return COULD_NOT_RUN
    return status
