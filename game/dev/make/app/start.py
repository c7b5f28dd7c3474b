"""The script that the app starts with. It runs before `fourfall` is on the path.

The app is its own `sys.executable`, so it also takes the Python options that start our children:
`[-P] [-u] (-m MODULE | -c CODE | FILE) ARGUMENTS`.
"""

import io
import os
import runpy
import site
import sys
from pathlib import Path

SOURCE_FOLDER = "source"
"""Our package stays plain files, apart from the libraries, because numba reads its source."""
_SWITCHES = ("-P", "-u")


def run(words: list[str]) -> None:
    _set_up_streams(unbuffered="PYTHONUNBUFFERED" in os.environ)
    if not words or words[0] not in (*_SWITCHES, "-m", "-c"):
        _run_as_python(["-m", "fourfall", *words])
        return
    site.setquit()
    _run_as_python(words)


def _run_as_python(words: list[str]) -> None:
    match words:
        case [switch, *rest] if switch in _SWITCHES:
            _run_as_python(rest)
        case ["-m", module, *arguments]:
            sys.argv[1:] = arguments
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case ["-c", code, *arguments]:
            sys.argv[:] = ["-c", *arguments]
            exec(code, {"__name__": "__main__"})
        case [file, *arguments] if os.path.isfile(file):
            sys.argv[1:] = arguments
            runpy.run_path(file, run_name="__main__")
        case _:
            print("fourfall: expected a command; see fourfall --help", file=sys.stderr)
            sys.exit(2)


def _set_up_streams(*, unbuffered: bool) -> None:
    """A bundled Python ignores PYTHONUNBUFFERED and PYTHONIOENCODING."""
    encoding, _, errors = os.environ.get("PYTHONIOENCODING", "").partition(":")
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if not isinstance(stream, io.TextIOWrapper):
            continue
        stream.reconfigure(encoding=encoding or None, errors=errors or stream.errors)
        if unbuffered and name != "stdin":
            raw = io.FileIO(stream.fileno(), "w", closefd=False)
            direct = io.TextIOWrapper(raw, stream.encoding, stream.errors, write_through=True)
            setattr(sys, name, direct)


def restore_library_path() -> None:
    """Other programs must load the system's libraries. Copies of the app find ours afresh."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = users_own


def _adapt_to_windows() -> None:
    if sys.platform != "win32":
        return
    import ctypes

    # From fourfall.exe too: numba ties its cache to this file, and children need real streams.
    sys.executable = str(Path(sys.executable).with_suffix(".com"))
    silent = [name for name in ("stdout", "stderr") if getattr(sys, name) is None]
    parents_console = -1
    if silent and sys.argv[1:] and ctypes.windll.kernel32.AttachConsole(parents_console):
        for name in silent:
            setattr(sys, name, open("CONOUT$", "w", encoding="utf-8"))  # noqa: SIM115


def _main() -> None:
    sys.path.append(str(Path(__file__).with_name(SOURCE_FOLDER)))
    restore_library_path()
    _adapt_to_windows()
    import multiprocessing

    multiprocessing.freeze_support()
    run(sys.argv[1:])


if __name__ == "__main__":
    _main()
