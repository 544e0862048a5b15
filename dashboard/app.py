"""The dashboard's entry point. Start it with `euchre-records dashboard`, which keeps it on this machine."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

# Streamlit runs this file by its path, from a checkout or from inside the installed package.
_INIT = str(Path(__file__).with_name("__init__.py"))
if getattr(sys.modules.get("dashboard"), "__file__", None) != _INIT:
    spec = spec_from_file_location("dashboard", _INIT)
    assert spec
    sys.modules["dashboard"] = module_from_spec(spec)

from dashboard.frame import run  # noqa: E402

run()
