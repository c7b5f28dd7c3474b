"""Sets up a checkout's .venv. Like the launcher, it uses only the standard library."""

import contextlib
import os
import platform
import re
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

_STAMP = "fourfall-ready"
"""Lists what pip has installed. It is empty while pip is at work."""
_CHECK_FOLDER = "Check that this folder can be written to, and run it again."
_NOT_FOUND = re.compile(r"No matching distribution found for ([\w.-]+)")
_NETWORK = re.compile(r"connection broken|Could not fetch URL|ConnectionError|timed out|SSLError")


class SetUpError(Exception):
    """Its text says what went wrong, and then what to do."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(venv: Path, needed: list[str]) -> None:
    """Does nothing if the stamp lists all that is needed."""
    if set(needed) <= _stamped(venv):
        return
    say(f"Setting up Fourfall's packages in {venv}, which happens once.")
    try:
        with _one_at_a_time(venv.with_name(f"{venv.name}.lock")):
            if not set(needed) <= _stamped(venv):
                _create(venv)
                _install(venv, needed)
    except (OSError, sqlite3.Error) as error:
        raise SetUpError(f"{error}.\n{_CHECK_FOLDER}") from None


def _stamped(venv: Path) -> set[str]:
    try:
        lines = (venv / _STAMP).read_text("utf-8").splitlines()
    except (OSError, ValueError):
        return set()
    return set(lines) if python_in(venv).exists() else set()


@contextlib.contextmanager
def _one_at_a_time(lock: Path) -> Iterator[None]:
    """SQLite has the standard library's one portable file lock. A killed process drops it."""
    with contextlib.closing(sqlite3.connect(lock, timeout=0.2)) as database:
        if not _take_lock(database):
            say("Waiting for another Fourfall that is setting up.")
            while not _take_lock(database):
                pass
        yield


def _take_lock(database: sqlite3.Connection) -> bool:
    try:
        database.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        raise
    return True


def _run(command: list[str | Path], *, shown: bool = False) -> subprocess.CompletedProcess[str]:
    """Standard input and output belong to the command that the user asked for."""
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr if shown else subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )


def _create(venv: Path) -> None:
    """Mends an existing one and never deletes it, because it may be the user's own."""
    python = python_in(venv)
    if python.exists() and not _run([python, "-m", "pip", "--version"]).returncode:
        return
    # Links to a Python that has since been removed would stop `venv`.
    for link in venv.glob("bin/python*"):
        if not link.exists():
            link.unlink()
    say("Making the environment.")
    made = _run([sys.executable, "-m", "venv", venv])
    if made.returncode:
        say(made.stdout)
        on_debian = "On Debian or Ubuntu, Python also needs: sudo apt install python3-venv"
        advice = on_debian if "apt install" in made.stdout else _CHECK_FOLDER
        raise SetUpError(f"the virtual environment could not be made.\n{advice}")


def _install(venv: Path, needed: list[str]) -> None:
    stamp, log, before = venv / _STAMP, venv / "pip.log", _stamped(venv)
    # Wheels only: building numba or pygame needs compilers, and fails late and obscurely.
    options = ["--only-binary=:all:", "--disable-pip-version-check", "--log", str(log)]
    if stamp.exists() and not before:
        # The last try was cut short, and a half-unpacked package looks installed to pip.
        options.append("--ignore-installed")
    stamp.write_text("", "utf-8")
    log.write_text("", "utf-8")
    say("Installing the packages.")
    pip = _run([python_in(venv), "-m", "pip", "install", *options, *needed], shown=True)
    worked = pip.returncode == 0
    # After a failure, what worked before must keep working without a network.
    stamp.write_text("\n".join(sorted(before.union(needed) if worked else before)), "utf-8")
    if not worked:
        raise SetUpError(why_pip_failed(log.read_text("utf-8", "replace"), venv))
    log.unlink()


def why_pip_failed(log: str, venv: Path) -> str:
    """Pip ends with the same words for a missing wheel as for a missing network.

    Its log tells them apart, because it lists the files that it saw and passed over.
    """
    if absent := _NOT_FOUND.search(log):
        name = re.sub(r"[-_.]", "[-_.]", absent[1])
        if re.search(rf"\b{name}-\d\S*\.(whl|tar\.gz)", log, re.IGNORECASE):
            python = "py -3.13-64" if platform.system() == "Windows" else "python3.13"
            return (
                f"{absent[1]} has no ready-made package (wheel) for this Python and computer.\n"
                "They exist for 64-bit Python 3.13 on Windows, macOS, and Linux with glibc.\n"
                f"Install that Python, delete {venv}, and run: {python} run.py"
            )
    if absent or _NETWORK.search(log):
        return (
            "the packages could not be downloaded.\n"
            "Check the network, and any proxy or index that pip is set to use. Then try again."
        )
    return "pip could not install the packages. The lines above say why."
