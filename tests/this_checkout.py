"""A pytest plugin that makes `fourfall` this checkout, even where another is installed."""

import runpy
from pathlib import Path

BOOTSTRAP = Path(__file__).resolve().parents[1] / "game/bootstrap.py"
LOAD_PACKAGE = f"import runpy; runpy.run_path({str(BOOTSTRAP)!r})['load_package'](); "
"""The start of a child's `-c` code."""

runpy.run_path(str(BOOTSTRAP))["load_package"]()
