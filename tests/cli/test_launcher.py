import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import packaging
import pytest
from support import ROOT

from fourfall.cli import environment, launcher
from fourfall.cli.commands import bench
from fourfall.dev.bench.measuring import Report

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
    for name in ("run.py", "game/bootstrap.py", "game/cli/launcher.py"):
        shutil.copy(ROOT / name, checkout / name)
    shutil.copy(ROOT / "game/cli/environment.py", checkout / "game/cli")
    (checkout / "game/cli/extras.py").write_text("EXTRAS = {}")
    (checkout / "game/__init__.py").touch()
    (checkout / "game/cli/main.py").write_text(MAIN)
    project = '[project]\ndependencies = ["stand-in>=1.0"]\noptional-dependencies = {}\n'
    (checkout / "pyproject.toml").write_text(project)
    with zipfile.ZipFile(wheels / "stand_in-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("stand_in.py", "")
        for file in Path(packaging.__file__).parent.glob("*.py"):
            wheel.write(file, f"packaging/{file.name}")
        info = "stand_in-1.0.dist-info/"
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\nName: stand-in\nVersion: 1.0\n")
        wheel.writestr(
            info + "WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(info + "RECORD", "")
    monkeypatch.setenv("PIP_NO_INDEX", "1")

    (elsewhere := tmp_path / "other systems").mkdir()
    (elsewhere / "stand_in-1.0-cp39-cp39-sunos.whl").touch()

    def start(index=wheels):
        monkeypatch.setenv("PIP_FIND_LINKS", index.as_uri())
        words = [sys.executable, checkout / "run.py", "move", "4 4"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(words, cwd=wheels, text=True, **pipes)

    def launch(index=wheels):
        return finish(start(index))

    launch.start, launch.venv = start, checkout / ".venv"
    launch.offline, launch.elsewhere = checkout, elsewhere
    return launch


def finish(child):
    out, err = child.communicate("typed")
    return subprocess.CompletedProcess(child.args, child.returncode, out, err)


def test_it_explains_a_failure_recovers_and_then_starts_quietly(run):
    expected = (7, ".venv wheels ['move', '4 4'] typed\n")
    failed = run(run.offline)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Check the network" in failed.stderr and "No matching distribution" in failed.stderr
    assert "Traceback" not in failed.stderr and "apt install" not in failed.stderr

    unfit = run(run.elsewhere)
    assert unfit.returncode == 1 and "stand-in has no ready-made package" in unfit.stderr
    assert "Python 3.13" in unfit.stderr and "network" not in unfit.stderr

    both = [finish(child) for child in [run.start(), run.start()]]
    assert [(each.returncode, each.stdout) for each in both] == [expected] * 2
    said = "".join(each.stderr for each in both)
    assert said.count("Installing the packages") == 1 and "Successfully installed" in said
    again = run(run.offline)
    assert (again.returncode, again.stdout, again.stderr) == (*expected, "")

    # As if it had been killed while pip was unpacking.
    (run.venv / "fourfall-ready").write_text("")
    next(run.venv.rglob("stand_in.py")).unlink()
    mended = run()
    assert (mended.returncode, mended.stdout) == expected

    shutil.rmtree(next(run.venv.rglob("stand_in-1.0.dist-info")))
    changed = run()
    assert changed.returncode == 1 and "Delete it, and try again" in changed.stderr


def test_a_python_that_has_the_packages_runs_in_place(run, tmp_path, monkeypatch):
    shutil.unpack_archive(next(tmp_path.glob("wheels/*.whl")), tmp_path / "site", "zip")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    done = run(run.offline)
    assert (done.returncode, done.stderr, run.venv.exists()) == (7, "", False)


def test_ctrl_c_during_the_set_up_says_how_to_carry_on(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(launcher, "has_packages", lambda needed: False)
    monkeypatch.setattr(launcher, "set_up", interrupt)
    assert launcher.launch([]) == 130 and "Run the same command" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("log", "is_network"), [("Read timed out.", True), ("No space left on device", False)]
)
def test_the_network_is_blamed_only_when_at_fault(log, is_network):
    assert ("network" in environment.why_pip_failed(log, Path(".venv"))) == is_network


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
    assert launcher.has_packages(["numba>=0.62.0,<0.69"]) == accepted
    assert not launcher.has_packages(["numba", "absent"])


def extras_for(line):
    return set(launcher.requirements(line.split())) - set(launcher.requirements([]))


@pytest.mark.parametrize(
    "line",
    [
        "bench",
        "bench depth --help",
        "bench -h soak",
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


def test_the_app_gets_its_own_extras():
    names = {each.partition(">")[0] for each in extras_for("make --out pictures app")}
    assert "pyinstaller" in names and "matplotlib" not in names


@pytest.mark.parametrize("name", bench._BENCHMARKS)
def test_it_installs_extras_for_just_the_benchmarks_that_ask_for_them(name, monkeypatch, cli):
    asked = []
    monkeypatch.setattr(bench, "require_extras", lambda: asked.append(name))
    monkeypatch.setitem(bench._BENCHMARKS, name, ("", lambda _: Report(["Nothing"])))
    assert cli("bench", name).status == 0
    assert bool(extras_for(f"bench {name}")) == bool(asked)


@pytest.mark.parametrize(
    ("said", "advice"),
    [("    apt install python3.11-venv", "sudo apt install"), ("Permission denied", "written to")],
)
def test_a_failed_venv_says_what_to_do(tmp_path, monkeypatch, capsys, said, advice):
    monkeypatch.setattr(environment, "_run", lambda _: subprocess.CompletedProcess([], 1, said))
    with pytest.raises(environment.SetUpError, match=advice):
        environment.set_up(tmp_path / ".venv", ["numba"])
    assert said in capsys.readouterr().err
