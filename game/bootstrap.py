"""Finds the package's files, and loads this folder as `fourfall`, whatever it is called.

In a checkout the folder is `game`, and an installed Fourfall may be another version. So run.py,
the tests and every child process start here: `python -P bootstrap.py MODULE ARGUMENTS`.
"""

import importlib.util
import runpy
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def load_package() -> None:
    if "fourfall" not in sys.modules:
        spec = importlib.util.spec_from_file_location("fourfall", FOLDER / "__init__.py")
        assert spec and spec.loader
        sys.modules["fourfall"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["fourfall"])


def asset(name: str) -> Path:
    """A bundled file: inside an installed package, or beside it in a checkout."""
    installed = FOLDER / "assets"
    return (installed if installed.is_dir() else FOLDER.parent / "assets") / name


def python_command(module: str, *arguments: str) -> list[str]:
    """Like `python -m fourfall.MODULE`, with the working folder off the path."""
    return [sys.executable, "-P", str(FOLDER / "bootstrap.py"), module, *arguments]


if __name__ == "__main__":
    load_package()
    runpy.run_module(f"fourfall.{sys.argv.pop(1)}", run_name="__main__", alter_sys=True)
