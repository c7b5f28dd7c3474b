"""The script that a child process starts with: `boot.py FILE ROLE NAME`.

It imports us as `fourfall` once their folder is on the path, so that `game` is theirs if they
have one.
"""

import importlib
import importlib.util
import os
import sys
from pathlib import Path


def _main() -> None:
    file, role, name = sys.argv[1:]
    folder = os.path.dirname(file)
    root, path = Path(__file__).resolve().parents[3], list(sys.path)
    # While we load, their folder comes after the standard library, which a queue.py of theirs
    # must not replace, and before wherever we are installed.
    library = [os.path.dirname(os.__file__), *(each for each in path if each.endswith(".zip"))]
    sys.path[:] = [*library, folder, *path]
    spec = importlib.util.spec_from_file_location("fourfall", root / "fourfall" / "__init__.py")
    assert spec and spec.loader
    fourfall = sys.modules["fourfall"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(fourfall)
    sys.path[:] = path
    child = importlib.import_module(f"{fourfall._package.__name__}.players.outside.child")
    sys.path.insert(0, folder)
    sys.argv[:] = [file]
    child.serve(file, role, name)


if __name__ == "__main__":
    _main()
