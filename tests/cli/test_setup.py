import subprocess
import sys

import pytest
from support import ROOT
from this_checkout import LOAD_PACKAGE

from fourfall.cli.setup import display, environment, failures
from fourfall.cli.setup.failures import NoWheelError, Python
from fourfall.cli.setup.locking import only_one_at_a_time

NOT_FOUND = "ERROR: No matching distribution found for numba<0.69,>=0.62"
SKIPPED = "Skipping link: https://example.org/numba-0.62.1-cp313-cp313-win_amd64.whl"
LINUX = Python("3.12", "Linux", "x86_64", "64")


@pytest.mark.parametrize(
    ("python", "cause", "cure"),
    [
        (Python("3.14", "Darwin", "x86_64", "64"), "3.14 on an Intel Mac", "python3.13 run.py"),
        (Python("3.13", "Windows", "AMD64", "32"), "32-bit Python 3.13", "py -3.13-64 run.py"),
        (Python("3.11", "Linux", "armv7l", "32"), "32-bit Python 3.11", "needs a 64-bit"),
        (Python("3.13", "FreeBSD", "amd64", "64"), "FreeBSD (amd64)", "Linux with glibc"),
    ],
)
def test_a_missing_wheel_names_the_cause_and_a_python_that_works(python, cause, cure):
    error = failures.pip_failure(NOT_FOUND, SKIPPED, python)
    assert str(error).startswith("numba has no") and cause in str(error) and cure in error.advice


def test_the_network_and_apt_are_blamed_only_when_at_fault():
    assert "network" in failures.pip_failure(NOT_FOUND, NOT_FOUND, LINUX).advice
    assert "network" in failures.pip_failure("Read timed out.", SKIPPED, LINUX).advice
    assert "network" not in failures.pip_failure("No space left on device", SKIPPED, LINUX).advice
    assert "apt" in failures.venv_failure("    apt install python3.11-venv").advice
    assert "apt" not in failures.venv_failure("Permission denied").advice


@pytest.mark.parametrize("existed", [False, True])
def test_only_an_environment_just_made_is_removed_for_lack_of_wheels(
    tmp_path, monkeypatch, existed
):
    def fail(venv, needed):
        venv.mkdir(exist_ok=True)
        raise NoWheelError("none", "")

    monkeypatch.setattr(environment, "_mend", fail)
    if existed:
        (tmp_path / ".venv").mkdir()
    with pytest.raises(NoWheelError) as raised:
        environment.set_up(tmp_path / ".venv", ["numba"], even_if_ready=False)
    assert (tmp_path / ".venv").exists() == ("Delete" in raised.value.advice) == existed


def test_a_second_set_up_waits_for_the_first(tmp_path):
    code = (
        "import sys, pathlib; from fourfall.cli.setup.locking import only_one_at_a_time\n"
        "folder = pathlib.Path(sys.argv[1])\n"
        "with only_one_at_a_time(folder / 'lock'): sys.exit(not (folder / 'done').exists())"
    )
    with only_one_at_a_time(tmp_path / "lock"):
        words = [sys.executable, "-c", LOAD_PACKAGE + code, tmp_path]
        second = subprocess.Popen(words, cwd=ROOT, stderr=subprocess.PIPE)
        assert b"Waiting" in second.stderr.readline()
        (tmp_path / "done").touch()
    second.communicate()
    assert second.returncode == 0


def test_a_terminal_sees_one_line_that_follows_pip(tmp_path, monkeypatch, capsys):
    seen, redraw = tmp_path / "seen", display._redraw

    def watch(text):
        redraw(text)
        if "fetching" in text:
            seen.touch()

    code = (
        "import os, sys, time; print('  Downloading pygame_ce-2.5.8-cp313.whl', flush=True)\n"
        "for _ in range(3000):\n"
        "    time.sleep(0 if os.path.exists(sys.argv[1]) else 0.01)\n"
        "sys.exit('broken')"
    )
    monkeypatch.setattr(display, "_redraw", watch)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    outcome = display.run_step("Installing", [sys.executable, "-c", code, str(seen)])
    shown = capsys.readouterr().err
    assert "Installing: fetching pygame-ce, " in shown and shown.count("\n") == 1
    assert outcome.failed and outcome.output.endswith("broken") and "broken" not in shown
