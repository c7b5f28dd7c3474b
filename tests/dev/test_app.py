"""All but PyInstaller's own work, which takes minutes: .ci/check_app.py checks a real build."""

import importlib.metadata
import os
import shutil
import subprocess
import sys
import tarfile
from unittest import mock

import pytest
from support import ROOT
from this_checkout import LOAD_PACKAGE

from fourfall.bootstrap import asset
from fourfall.cli.commands import make
from fourfall.dev.make.app import building, contents, start
from fourfall.dev.make.app.contents import archive_name
from fourfall.dev.make.app.licences import _NATIVE, _TEXTS, licences, native_licences
from fourfall.rules.errors import FourfallError


def started(*words, cwd=ROOT, **variables):
    code = "import sys; from fourfall.dev.make.app.start import run; run(sys.argv[1:])"
    # -E, because the app's Python reads no variables either.
    code = LOAD_PACKAGE + code
    return subprocess.run(
        [sys.executable, "-E", "-c", code, *words],
        cwd=cwd,
        env=os.environ | variables,
        capture_output=True,
    )


def test_the_app_takes_commands_and_stands_in_for_python(tmp_path):
    assert started("--version").stdout.startswith(b"Fourfall ")
    assert started("-P", "-m", "fourfall", "--version").stdout.startswith(b"Fourfall ")
    script = tmp_path / "a b.py"
    script.write_text("import os, sys; print(__name__, *sys.argv[1:], end=''); os._exit(5)")
    done = started(
        "-P", script, "é", "-m", PYTHONIOENCODING="utf-16-le:replace", PYTHONUNBUFFERED="1"
    )
    assert (done.returncode, done.stdout.decode("utf-16-le")) == (5, "__main__ é -m")


def test_the_app_refuses_a_missing_script():
    lost = started("-P", "absent.py")
    assert lost.returncode == 2 and b"Traceback" not in lost.stderr


def test_their_line_is_named_though_the_apps_script_is_on_the_stack(tmp_path):
    (tmp_path / "stuck.py").write_text(
        "import time\ndef agent(board):\n    open('running', 'wb'); time.sleep(600)"
    )
    (tmp_path / "main.py").write_text(
        "import os, time\nfrom fourfall.players.outside import file_code as worker\n"
        "from fourfall.cli.main import main\n"
        "real = worker.python_command\n"
        "def command(*words):\n"
        "    python, *rest = real(*words)\n"
        f"    return [python, {start.__file__!r}, *rest]\n"
        "worker.python_command = command\n"
        "locate, worker._SECONDS_TO_LOCATE = worker._Worker._whereabouts, 60\n"
        "def once_running(self):\n"
        "    for _ in range(3000): os.path.exists('running') or time.sleep(0.02)\n"
        "    return locate(self)\n"
        "worker._Worker._whereabouts = once_running\n"
        "main(['move', '--player', 'agent=stuck.py,time=0.2', '-'])"
    )
    assert b"(stuck.py, line 3)" in started("-P", "main.py", cwd=tmp_path).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this variable set")
@pytest.mark.parametrize("users_own", [None, "/opt/lib"])
def test_other_programs_do_not_get_the_apps_libraries(monkeypatch, users_own):
    variables = {"LD_LIBRARY_PATH": "/app/_internal"}
    if users_own:
        variables["LD_LIBRARY_PATH_ORIG"] = users_own
    monkeypatch.setattr(os, "environ", variables)
    start.restore_library_path()
    assert variables.get("LD_LIBRARY_PATH") == users_own


def test_only_what_the_game_needs_goes_in():
    needed = contents.needed_by(contents.declared())
    assert {"numba", "bitbully-databases", "pygments"} <= needed.keys()
    assert not {"bitbully", "matplotlib", "pytest", "psutil"} & needed.keys()
    left_out = set(contents.left_out(needed))
    assert {"pytest", "_pytest", "hypothesis", "psutil", "readline"} <= left_out
    assert not {"fourfall", "bitbully_databases", "pygame", "pygments"} & left_out
    assert "numba._dispatcher" in contents.compiled_modules(needed.values())
    standard = set(contents.standard_library())
    assert {"heapq", "xml.dom.minidom"} <= standard and "tkinter" not in standard


def test_markers_and_extras_are_followed():
    wanted = ["absent; python_version < '3'", "absent; extra == 'test'", "numba"]
    assert list(contents.needed_by(wanted)) == ["llvmlite", "numba", "numpy"]
    with pytest.raises(FourfallError, match="needs absent"):
        contents.needed_by(["absent"])


def test_every_dependency_has_its_licence(tmp_path):
    needed = contents.needed_by(contents.declared()).values()
    text = licences(needed)
    assert all(text.count(f"{each.name} {each.version}\n") == 2 for each in needed)
    for words in ("GNU LESSER GENERAL", "The Inter Project", "PYTHON SOFTWARE FOUNDATION", "LLVM"):
        assert words in text
    (tmp_path / "METADATA").write_text("Name: bare\nVersion: 1\n")
    with pytest.raises(FourfallError, match="licence of bare 1"):
        licences([importlib.metadata.Distribution.at(tmp_path)])


def test_each_native_library_is_listed_with_its_licence():
    text = native_licences(["libSDL2_ttf-2-284e37d6.0.so.0", "libopusfile.0.dylib", "libxmp.dll"])
    assert "libSDL2_ttf-2-284e37d6.0.so.0: SDL (Zlib)" in text and "Sam Lantinga" in text
    assert "libopusfile.0.dylib: opusfile (" in text and "libxmp.dll: libxmp (MIT)" in text
    assert "FreeType" not in text
    assert {each.text for each in _NATIVE} - {None} == {file.stem for file in _TEXTS.iterdir()}


def test_a_native_library_without_a_licence_is_refused():
    with pytest.raises(FourfallError, match=r"known for libreadline\.so\.8, libzip\.so;"):
        native_licences(["libz.so.1", "libzip.so", "libreadline.so.8"])


def test_the_source_goes_in_with_every_asset_and_lasting_bytecode(tmp_path):
    building.copy_source(tmp_path)
    assets = {each.relative_to(asset("")) for each in asset("").rglob("*")}
    assert all((tmp_path / "fourfall/assets" / each).exists() for each in assets)
    os.utime(tmp_path / "fourfall/version.py", (1e9, 1e9))
    command = [sys.executable, "-B", "-v", "-c", "import fourfall.version"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    assert f"matches {tmp_path / 'fourfall/version.py'}" in said


@pytest.fixture
def quick_build(monkeypatch, cli):
    """With a stand-in for PyInstaller."""

    def freeze(work):
        for name in ("Fourfall/_internal/source", "Fourfall.app/Contents/Resources/source"):
            (work / "dist" / name).mkdir(parents=True)
        (work / "dist/Fourfall/fourfall-console.exe").touch()

    monkeypatch.setattr(make, "require_packages", lambda **_: None)
    monkeypatch.setattr(building, "_BOOTLOADER", "pytest")
    monkeypatch.setattr(building, "_freeze", freeze)
    monkeypatch.setattr(building, "copy_source", lambda folder: None)
    monkeypatch.setattr(building, "_try_out", lambda folder: None)
    return lambda: cli("make", "app", "--out", "new/é")


def test_a_build_replaces_an_earlier_one_but_only_when_whole(quick_build, tmp_path, monkeypatch):
    out = tmp_path / "new/é"
    assert quick_build().status == 0
    (out / "Fourfall/stale").touch()
    assert archive_name() in quick_build().out and not (out / "Fourfall/stale").exists()
    shutil.unpack_archive(out / archive_name(), tmp_path / "unpacked")
    assert next((tmp_path / "unpacked").rglob("source")).is_dir()
    assert "numba" in (out / "Fourfall/LICENCES.txt").read_text("utf-8")

    before = set(out.rglob("*"))
    fail = [sys.executable, "-c", "raise SystemExit('no {module}')"]
    monkeypatch.setattr(building, "_try_out", lambda folder: building._run(fail, folder, "broken"))
    failed = quick_build()
    assert failed.status == 1 and "broken:\nno {module}" in failed.err
    assert set(out.rglob("*")) == before


def test_pyinstallers_script_runs_outside_any_package(monkeypatch):
    freezing = mock.Mock()
    monkeypatch.setitem(sys.modules, "fourfall.dev.make.app.freezing", freezing)
    monkeypatch.setattr("runpy.run_path", lambda path: {"load_package": lambda: None})
    exec(building._SPEC, {})
    freezing.freeze.assert_called_once()


def test_somebody_elses_folder_is_left_alone(quick_build, tmp_path):
    (theirs := tmp_path / "new/é/Fourfall/notes").mkdir(parents=True)
    refused = quick_build()
    assert refused.status == 1 and "is not the app" in refused.err and theirs.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows gets a zip")
def test_the_archive_keeps_links_and_permissions(tmp_path):
    (folder := tmp_path / "Fourfall").mkdir()
    (folder / "fourfall").touch(0o700)
    (folder / "link").symlink_to("fourfall")
    building.pack(folder, tmp_path / "app.tar.gz")
    with tarfile.open(tmp_path / "app.tar.gz") as tar:
        program = tar.getmember("Fourfall/fourfall")
        assert tar.getmember("Fourfall/link").issym() and program.mode & 0o100 and not program.uname
