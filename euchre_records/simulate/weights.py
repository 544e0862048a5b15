"""The learned player's weights, which `python -m training` makes."""

import zlib
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("expert.npz")


@cache
def fingerprint() -> str:
    return f"{zlib.crc32(WEIGHTS.read_bytes()):08x}"
