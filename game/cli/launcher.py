"""What run.py does. It uses only the standard library, since nothing else may be installed."""

import importlib.metadata
import itertools
import operator
import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

from .setup.display import say
from .setup.environment import is_ready, python_in, set_up, succeeds
from .setup.failures import NoWheelError, SetUpError
from .setup.needs import EXTRAS

ROOT = Path(__file__).resolve().parents[2]
_HANDED_OVER = "FOURFALL_LAUNCHED"
_RELATIONS = {">=": operator.ge, "==": operator.eq, "<": operator.lt}
_LIMIT = re.compile(rf"({'|'.join(_RELATIONS)})([\d.]+)")
_REQUIREMENT = re.compile(rf"([\w-]+)(?:{_LIMIT.pattern},?)*")
_START_AFRESH = "Delete .venv, and run it again."
_TEST_HELP = """usage: python run.py test [PYTEST ARGUMENTS]

Runs the tests with pytest, which it installs first if need be."""


def requirements(words: list[str]) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"].get(_extra(words), [])]


def _extra(words: list[str]) -> str | None:
    """The optional packages that this command line will really use."""
    if not words or _asks_for_help(words):
        return None
    if words[0] == "test":
        return "test"
    return EXTRAS.get((words[0], _subject(words)))


def _asks_for_help(words: list[str]) -> bool:
    options = itertools.takewhile(lambda word: word != "--", words)
    return any(word in ("-h", "--h", "--he", "--hel", "--help") for word in options)


def _subject(words: list[str]) -> str:
    """What `bench` or `make` is to run. Each of their options takes one value."""
    for before, word in itertools.pairwise(words):
        is_value = before.startswith("--") and before != "--" and "=" not in before
        if not word.startswith("-") and not is_value:
            return word.strip().lower()
    return ""


def _numbers(version: str) -> list[int]:
    """The release's first three numbers, so that 2.0 equals 2.0.0 and 0.69rc1 counts as 0.69."""
    release = re.split(r"[^\d.]", version)[0]
    return [*(int(number) for number in release.split(".") if number), 0, 0, 0][:3]


def _satisfies(version: str, requirement: str) -> bool:
    return all(
        _RELATIONS[relation](_numbers(version), _numbers(limit))
        for relation, limit in _LIMIT.findall(requirement)
    )


def _installed_version(name: str) -> str | None:
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return None


def missing(needed: list[str]) -> list[str]:
    """What this Python lacks, in words."""
    lacking = []
    for requirement in needed:
        name = _REQUIREMENT.findall(requirement)[0][0]
        version = _installed_version(name)
        if not version or not _satisfies(version, requirement):
            lacking.append(name)
    # The two packages overwrite each other's files, so ask the module itself.
    if "pygame-ce" not in lacking and _installed_version("pygame"):
        check = [sys.executable, "-c", "import pygame; pygame.IS_CE"]
        if not succeeds(check):
            lacking.append("pygame-ce (the pygame here is another one)")
    return lacking


def launch(words: list[str]) -> int:
    if words[:1] == ["test"] and _asks_for_help(words) and not _installed_version("pytest"):
        print(_TEST_HELP)
        return 0
    try:
        needed = requirements(words)
        handed_over = os.environ.pop(_HANDED_OVER, None)
        lacking = missing(needed)
        if not lacking:
            return _run_here(words)
        venv = ROOT / ".venv"
        if handed_over == "again":
            raise SetUpError(f"{venv} still lacks {', '.join(lacking)}", _START_AFRESH)
        if handed_over or not is_ready(venv, needed):
            say(f"Setting up Fourfall's packages in {venv}, which happens once.")
            set_up(venv, needed, even_if_ready=bool(handed_over))
        os.environ[_HANDED_OVER] = "again" if handed_over else "once"
        return _hand_over([str(python_in(venv)), str(ROOT / "run.py"), *words])
    except KeyboardInterrupt:
        say("\nStopped. Run the same command to carry on.")
        return 130
    except SetUpError as error:
        return _give_up(error, needed)


def _give_up(error: SetUpError, needed: list[str]) -> int:
    if error.output:
        say(f"\n{error.output}\n")
    say(f"Fourfall could not set itself up: {error}.\n{error.advice}")
    if not isinstance(error, NoWheelError):
        packages = " ".join(f'"{each}"' for each in needed)
        say(f"Or, in a virtual environment of your own: python -m pip install {packages}")
    return 1


def _run_here(words: list[str]) -> int:
    if words[:1] == ["test"]:
        return subprocess.run([sys.executable, "-m", "pytest", *words[1:]], cwd=ROOT).returncode
    from .main import main

    return main(words)


def _hand_over(command: list[str]) -> int:
    if os.name != "nt":
        try:
            os.execv(command[0], command)
        except OSError as error:
            reason = f"{command[0]} does not run ({error.strerror})"
            raise SetUpError(reason, _START_AFRESH) from None
    # Windows has no real exec: wait, and leave Ctrl-C to the child.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return child.wait()
