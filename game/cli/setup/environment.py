"""Makes or mends the virtual environment."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from . import failures
from .display import run_step
from .failures import NoWheelError, SetUpError
from .locking import only_one_at_a_time

_READY, _BUSY = "fourfall-ready", "fourfall-busy"


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(command: list[str]) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def is_ready(venv: Path, needed: list[str]) -> bool:
    return set(needed) <= set(_installed_in(venv))


def _installed_in(venv: Path) -> list[str]:
    """The stamp is written last, so a set-up that was cut short has none."""
    try:
        return (venv / _READY).read_text("utf-8").split() if python_in(venv).exists() else []
    except (OSError, ValueError):
        return []


def set_up(venv: Path, needed: list[str], *, even_if_ready: bool) -> None:
    try:
        with only_one_at_a_time(venv.with_name(f"{venv.name}.lock")):
            if even_if_ready or not is_ready(venv, needed):
                _set_up_or_make_way(venv, needed)
    except OSError as error:
        raise SetUpError(
            f"{error.strerror} ({error.filename or venv})", failures.CHECK_FOLDER
        ) from None


def _set_up_or_make_way(venv: Path, needed: list[str]) -> None:
    """An environment keeps the Python that made it, so it would hold back a better one."""
    is_new = not venv.exists()
    try:
        _mend(venv, needed)
    except NoWheelError as error:
        if is_new:
            shutil.rmtree(venv, ignore_errors=True)
        if venv.exists():
            error.advice = f"Delete {venv}, which keeps that Python.\n{error.advice}"
        raise


def _mend(venv: Path, needed: list[str]) -> None:
    """Mends rather than deletes: the environment may be the user's own."""
    installed, stamp, busy = _installed_in(venv), venv / _READY, venv / _BUSY
    pip = [str(python_in(venv)), "-m", "pip", "--disable-pip-version-check"]
    # Half-unpacked packages look installed to pip, and so does a pygame-ce that was overwritten.
    distrust = busy.exists()
    venv.mkdir(exist_ok=True)
    busy.touch()
    stamp.unlink(missing_ok=True)
    if not python_in(venv).exists() or not succeeds([*pip, "--version"]):
        _create(venv)
    if succeeds([*pip, "show", "pygame"]):
        succeeds([*pip, "uninstall", "--yes", "pygame", "pygame-ce"])
        installed = []
    try:
        _install(pip, [*["--ignore-installed"] * distrust, *needed])
    except SetUpError:
        if installed:
            # What worked before must keep working without a network.
            stamp.write_text("\n".join(installed), "utf-8")
            busy.unlink()
        raise
    stamp.write_text("\n".join(sorted({*installed, *needed})), "utf-8")
    busy.unlink()


def _create(venv: Path) -> None:
    for dangling in (each for each in venv.glob("bin/python*") if not each.exists()):
        dangling.unlink()
    made = run_step("Making the environment", [sys.executable, "-m", "venv", str(venv)])
    if made.failed:
        raise failures.venv_failure(made.output)


def _install(pip: list[str], words: list[str]) -> None:
    """Wheels only: building numba or pygame needs compilers, and fails late and obscurely."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "pip.log")
        log.touch()
        command = [*pip, "install", "--only-binary=:all:", "--log", str(log), *words]
        done = run_step("Installing the packages", command)
        if done.failed:
            raise failures.pip_failure(
                done.output, log.read_text("utf-8", "replace"), _describe(pip[0])
            )


def _describe(python: str) -> failures.Python:
    """The environment's Python may not be the one that is running."""
    command = [python, "-I", "-S", "-c", failures.DESCRIBE_PYTHON]
    said = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout
    return failures.Python(*[*said.split("|"), "", "", ""][:4])
