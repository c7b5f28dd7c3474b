import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from support import ROOT

from game.bench.measuring import Report
from game.cli import launcher
from game.cli.commands import bench

MAIN = """
import os, sys
def main(words):
    import stand_in
    print(os.path.basename(sys.prefix), os.path.basename(os.getcwd()), words, sys.stdin.read())
    return 7
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The real launcher, in a checkout whose one dependency is a tiny wheel in `wheels`."""
    checkout, wheels = tmp_path / "check out", tmp_path / "wheels"
    (checkout / "game/cli").mkdir(parents=True)
    wheels.mkdir()
    for name in ("run.py", "game/cli/launcher.py"):
        shutil.copy(ROOT / name, checkout / name)
    (checkout / "game/__init__.py").touch()
    (checkout / "game/cli/main.py").write_text(MAIN)
    project = '[project]\ndependencies = ["stand-in>=1.0"]\noptional-dependencies = {}\n'
    (checkout / "pyproject.toml").write_text(project)
    with zipfile.ZipFile(wheels / "stand_in-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("stand_in.py", "")
        info = "stand_in-1.0.dist-info/"
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\nName: stand-in\nVersion: 1.0\n")
        wheel.writestr(
            info + "WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(info + "RECORD", "")
    monkeypatch.setenv("PIP_NO_INDEX", "1")

    def launch(*, online=True):
        monkeypatch.setenv("PIP_FIND_LINKS", (wheels if online else checkout).as_uri())
        words = [sys.executable, checkout / "run.py", "move", "4 4"]
        return subprocess.run(words, cwd=wheels, input="typed", capture_output=True, text=True)

    launch.venv = checkout / ".venv"
    return launch


def test_it_explains_a_failure_recovers_and_then_starts_quietly(run):
    expected = (7, ".venv wheels ['move', '4 4'] typed\n")
    failed = run(online=False)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "could not set itself up" in failed.stderr and "Traceback" not in failed.stderr
    first = run()
    assert (first.returncode, first.stdout) == expected and "Setting up" in first.stderr
    again = run(online=False)
    assert (again.returncode, again.stdout, again.stderr) == (*expected, "")

    # As if it had been killed while pip was unpacking.
    (run.venv / "fourfall-ready").rename(run.venv / "fourfall-busy")
    next(run.venv.rglob("stand_in.py")).unlink()
    mended = run()
    assert (mended.returncode, mended.stdout) == expected


def test_it_understands_every_requirement_that_it_may_install():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = {
        each
        for words in ([], ["test"], ["bench", "depth"])
        for each in launcher.requirements(words)
    }
    assert needed >= set(project["dependencies"])
    assert all(launcher._REQUIREMENT.fullmatch(each) for each in needed)
    assert launcher.missing(["pytest>=1.0", "numpy>=99", "pytest==0.1"]) == ["numpy", "pytest"]


@pytest.mark.parametrize(
    ("version", "accepted"),
    [
        ("0.61.9", False),
        ("0.62", True),
        ("0.68.1", True),
        ("0.69.0", False),
        ("0.69rc1", False),
        ("0.100.0", False),
    ],
)
def test_a_version_must_lie_between_both_limits(monkeypatch, version, accepted):
    monkeypatch.setattr(launcher, "_installed_version", {"numba": version}.get)
    assert launcher.missing(["numba>=0.62.0,<0.69"]) == ([] if accepted else ["numba"])
    assert launcher.missing(["numba", "absent"]) == ["absent"]


def extras_for(line):
    return set(launcher.requirements(line.split())) - set(launcher.requirements([]))


@pytest.mark.parametrize(
    "line",
    [
        "bench",
        "bench depth --help",
        "bench -h soak",
        "make pictures --he",
        "test --help",
        "bench solver depth",
        "make --to pictures puzzles",
        "move depth",
    ],
)
def test_help_and_plain_jobs_install_no_extras(line):
    assert not extras_for(line)


@pytest.mark.parametrize(
    "line",
    [
        "bench DEPTH",
        "bench --seed -2 soak",
        "bench --cap=1 depth",
        "bench -- window",
        "make --to x pictures",
    ],
)
def test_a_job_that_needs_the_extras_gets_them_wherever_it_is_named(line):
    assert any(each.startswith("matplotlib") for each in extras_for(line))


@pytest.mark.parametrize("name", bench._BENCHMARKS)
def test_it_installs_extras_for_just_the_benchmarks_that_ask_for_them(name, monkeypatch, cli):
    asked = []
    monkeypatch.setattr(bench, "require_extras", lambda: asked.append(name))
    monkeypatch.setitem(bench._BENCHMARKS, name, ("", lambda _: Report(["Nothing"])))
    assert cli("bench", name).status == 0
    assert bool(extras_for(f"bench {name}")) == bool(asked)


def test_help_for_the_tests_needs_no_pytest(monkeypatch, capsys):
    monkeypatch.setattr(
        launcher, "_installed_version", lambda name: None if name == "pytest" else "0"
    )
    monkeypatch.setattr(launcher, "missing", lambda needed: [])
    assert launcher.launch(["test", "--help"]) == 0
    assert capsys.readouterr().out.startswith("usage: python run.py test")
