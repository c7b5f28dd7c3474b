"""What run.py does. It must work when nothing but the standard library is installed."""

import importlib.metadata
import itertools
import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

from .environment import SetUpError, python_in, say, set_up
from .extras import EXTRAS

ROOT = Path(__file__).resolve().parents[2]
_HANDED_OVER = "FOURFALL_LAUNCHED"


def launch(words: list[str]) -> int:
    needed, venv = requirements(words), ROOT / ".venv"
    was_handed_over = os.environ.pop(_HANDED_OVER, None)
    try:
        if has_packages(needed):
            return _run_here(words)
        if was_handed_over:
            raise SetUpError(f"the packages in {venv} have changed.\nDelete it, and try again.")
        set_up(venv, needed)
        os.environ[_HANDED_OVER] = "1"
        return _hand_over([str(python_in(venv)), str(ROOT / "run.py"), *words])
    except KeyboardInterrupt:
        say("\nStopped. Run the same command to carry on.")
        return 130
    except SetUpError as error:
        say(f"\nFourfall could not set itself up: {error}")
        return 1


def requirements(words: list[str]) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"].get(_extra(words), [])]


def _extra(words: list[str]) -> str | None:
    """The optional packages that this command line will really use."""
    if words[:1] == ["test"]:
        return "test"
    if not words or "-h" in words or "--help" in words:
        return None
    # Each option of `bench` and `make` takes one value. The first other word is the job.
    for before, word in itertools.pairwise(words):
        is_value = before.startswith("--") and before != "--" and "=" not in before
        if not word.startswith("-") and not is_value:
            return EXTRAS.get((words[0], word.strip().lower()))
    return None


def has_packages(needed: list[str]) -> bool:
    """Whether the running Python has them all, in versions that we admit."""
    try:
        from packaging.requirements import Requirement
    except ImportError:
        return False
    for each in map(Requirement, needed):
        version = _installed_version(each.name)
        if not version or not each.specifier.contains(version, prereleases=True):
            return False
    # pygame and pygame-ce overwrite each other's files, so ask the module which one it is.
    check = [sys.executable, "-c", "import pygame; pygame.IS_CE"]
    return not (
        _installed_version("pygame") and subprocess.run(check, capture_output=True).returncode
    )


def _installed_version(name: str) -> str | None:
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return None


def _run_here(words: list[str]) -> int:
    if words[:1] == ["test"]:
        return subprocess.run([sys.executable, "-m", "pytest", *words[1:]], cwd=ROOT).returncode
    from .main import main

    return main(words)


def _hand_over(command: list[str]) -> int:
    try:
        if os.name != "nt":
            os.execv(command[0], command)
        # Windows has no real exec: wait, and leave Ctrl-C to the child.
        child = subprocess.Popen(command)
    except OSError as error:
        raise SetUpError(
            f"{command[0]} does not run ({error.strerror}).\nDelete .venv, and try again."
        ) from None
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return child.wait()
