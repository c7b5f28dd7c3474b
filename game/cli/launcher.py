"""What run.py does. It uses only the standard library, since nothing else may be installed."""

import contextlib
import importlib.metadata
import itertools
import operator
import os
import re
import signal
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_HANDED_OVER = "FOURFALL_LAUNCHED"
_RELATIONS = {">=": operator.ge, "==": operator.eq, "<": operator.lt}
_LIMIT = re.compile(rf"({'|'.join(_RELATIONS)})([\d.]+)")
_REQUIREMENT = re.compile(rf"([\w-]+)(?:{_LIMIT.pattern},?)*")
_NEEDS_BENCH_EXTRA = {
    "bench": ("depth", "perfect", "window", "celebration", "idle", "soak", "stream"),
    "make": ("pictures",),
}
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
    return "bench" if _subject(words) in _NEEDS_BENCH_EXTRA.get(words[0], ()) else None


def _asks_for_help(words: list[str]) -> bool:
    options = itertools.takewhile(lambda word: word != "--", words)
    return any(word in ("-h", "--h", "--he", "--hel", "--help") for word in options)


def _subject(words: list[str]) -> str | None:
    """What `bench` or `make` is to run. Each of their options takes one value."""
    for before, word in itertools.pairwise(words):
        is_value = before.startswith("--") and before != "--" and "=" not in before
        if not word.startswith("-") and not is_value:
            return word.strip().lower()
    return None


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
        if not _succeeds(check):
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
            return _give_up(f"{venv} still lacks {', '.join(lacking)}", needed)
        if handed_over or not _is_ready(venv, needed):
            _say(f"Fourfall needs {', '.join(lacking)}. Setting up {venv}, which happens once.")
            with _only_one_at_a_time():
                if handed_over or not _is_ready(venv, needed):
                    _set_up(venv, needed)
        os.environ[_HANDED_OVER] = "again" if handed_over else "once"
        return _hand_over([str(_python_in(venv)), str(ROOT / "run.py"), *words])
    except KeyboardInterrupt:
        _say("\nStopped. Run the same command to carry on.")
        return 130
    except _SetUpError as error:
        return _give_up(str(error), needed)


class _SetUpError(Exception):
    pass


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _give_up(reason: str, needed: list[str]) -> int:
    packages = " ".join(f'"{each}"' for each in needed)
    _say(
        f"Fourfall could not set itself up: {reason}.\n"
        "Check the network and that this folder can be written to, and run it again.\n"
        "On Debian or Ubuntu, Python also needs: sudo apt install python3-venv\n"
        f"Or, in a virtual environment of your own: python -m pip install {packages}"
    )
    return 1


def _run_here(words: list[str]) -> int:
    if words[:1] == ["test"]:
        return subprocess.run([sys.executable, "-m", "pytest", *words[1:]], cwd=ROOT).returncode
    from game.cli.main import main

    return main(words)


def _python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _installed_in(venv: Path) -> list[str]:
    """The stamp is written last, so a set-up that was cut short has none."""
    try:
        return (
            (venv / "fourfall-ready").read_text("utf-8").split()
            if _python_in(venv).exists()
            else []
        )
    except (OSError, ValueError):
        return []


def _is_ready(venv: Path, needed: list[str]) -> bool:
    return set(needed) <= set(_installed_in(venv))


@contextlib.contextmanager
def _only_one_at_a_time() -> Iterator[None]:
    """The system drops the lock when a process dies, so a kill leaves nothing to clear up."""
    try:
        with (ROOT / ".venv.lock").open("a") as lock:
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)
            yield
    except OSError as error:
        raise _SetUpError(f"{error.strerror} ({error.filename})") from None


def _set_up(venv: Path, needed: list[str]) -> None:
    """Mends rather than deletes: the environment may be the user's own."""
    installed, stamp, busy = _installed_in(venv), venv / "fourfall-ready", venv / "fourfall-busy"
    pip = [str(_python_in(venv)), "-m", "pip", "--disable-pip-version-check"]
    # Half-unpacked packages look installed to pip, and so does a pygame-ce that was overwritten.
    distrust = busy.exists()
    venv.mkdir(exist_ok=True)
    busy.touch()
    stamp.unlink(missing_ok=True)
    if not _python_in(venv).exists() or not _succeeds([*pip, "--version"]):
        for dangling in (each for each in venv.glob("bin/python*") if not each.exists()):
            dangling.unlink()
        _step(
            [sys.executable, "-m", "venv", str(venv)], "the virtual environment could not be made"
        )
    if _succeeds([*pip, "show", "pygame"]):
        _succeeds([*pip, "uninstall", "--yes", "pygame", "pygame-ce"])
        installed = []
    try:
        options = ["--prefer-binary", *["--ignore-installed"] * distrust]
        _step([*pip, "install", *options, *needed], "pip could not install the packages")
    except _SetUpError:
        if installed:
            # What worked before must keep working without a network.
            stamp.write_text("\n".join(installed), "utf-8")
            busy.unlink()
        raise
    stamp.write_text("\n".join(sorted({*installed, *needed})), "utf-8")
    busy.unlink()


def _succeeds(command: list[str]) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def _step(command: list[str], failure: str) -> None:
    # Standard input and output belong to the command that the user asked for.
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        raise _SetUpError(failure)


def _hand_over(command: list[str]) -> int:
    if os.name != "nt":
        try:
            os.execv(command[0], command)
        except OSError as error:
            raise _SetUpError(
                f"{command[0]} does not run ({error.strerror}); delete .venv"
            ) from None
    # Windows has no real exec: wait, and leave Ctrl-C to the child.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return child.wait()
