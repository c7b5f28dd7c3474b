import os
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from llvmlite import binding
from support import ROOT
from this_checkout import LOAD_PACKAGE

from fourfall.engine.jit import loading
from fourfall.engine.jit.cache import folder_name, remove_old_folders
from fourfall.engine.jit.target import compile_for, target
from fourfall.rules.errors import UnsupportedError

DAY = 24 * 60 * 60


def test_the_name_follows_compiled_code_and_nothing_else(tmp_path):
    package = shutil.copytree(ROOT / "game", tmp_path / "game")
    before = folder_name(package)
    (package / "engine/oracle.py").write_text("")
    assert folder_name(package) == before
    source = package / "engine/solver/bounds.py"
    times = source.stat()
    source.write_text("")
    os.utime(source, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert folder_name(package) != before


@pytest.fixture
def name_on(monkeypatch):
    def name(processor, features, **settings):
        monkeypatch.setattr(binding, "get_host_cpu_name", lambda: processor)
        found = SimpleNamespace(flatten=lambda: features)
        monkeypatch.setattr(binding, "get_host_cpu_features", lambda: found)
        monkeypatch.setattr(
            os, "environ", {f"NUMBA_{key}": value for key, value in settings.items()}
        )
        return folder_name()

    return name


def test_each_processor_has_a_folder_of_its_own(name_on):
    names = [
        name_on("haswell", "+avx2"),
        name_on("znver5", "+avx2"),
        name_on("haswell", "-avx2"),
        name_on("haswell", "+avx2", CPU_NAME="nehalem"),
        name_on("haswell", "-avx2", CPU_NAME="nehalem"),
        name_on("haswell", "+avx2", CPU_FEATURES=""),
        name_on("haswell", "+avx2", ENABLE_AVX="0"),
    ]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    "chosen", [{"CPU_NAME": "generic"}, {"CPU_NAME": "core2", "CPU_FEATURES": ""}]
)
def test_machines_that_choose_one_target_share_a_folder(name_on, chosen):
    assert name_on("haswell", "+avx2", **chosen) == name_on("znver5", "+avx512f", **chosen)


def test_naming_the_folder_does_not_import_numba():
    code = (
        f"{LOAD_PACKAGE}import sys; from fourfall.engine.jit import cache, loading;"
        "assert 'llvmlite' not in sys.modules;"
        "cache.folder_name(); assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def folder_in(root, name, *files, idle_days=0):
    folder = root / (f"kernels-{name:016x}" if isinstance(name, int) else name)
    folder.mkdir()
    for file in files:
        (folder / file).touch()
    for path in (*folder.iterdir(), folder):
        os.utime(path, (time.time() - idle_days * DAY,) * 2)
    return folder


def test_only_our_own_long_idle_folders_go(tmp_path):
    folder_in(tmp_path, 1, "solver.ready", idle_days=31)
    kept = [
        current := folder_in(tmp_path, 2, idle_days=99),
        recent := folder_in(tmp_path, 3, "solver.ready", idle_days=29),
        folder_in(tmp_path, "points-book", idle_days=99),
        folder_in(tmp_path, "kernels-of-mine", idle_days=99),
    ]
    for used in (current, recent):
        remove_old_folders(used)
        assert set(tmp_path.iterdir()) == set(kept)


def test_loading_a_kernel_clears_up(tmp_path):
    old = folder_in(tmp_path, 1, idle_days=99)
    # Any module will do as the kernel.
    code = (
        f"{LOAD_PACKAGE}from fourfall.engine.jit import loading;"
        "loading._MODULES['search'] = 'minimax.lines';"
        "loading.load('search', loading.Control())"
    )
    environment = os.environ | {"FOURFALL_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, check=True)
    assert not old.exists()


def test_children_leave_no_zombies_even_if_nobody_asks_after_them(monkeypatch):
    start = subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda _, **options: start([sys.executable, "-c", ""], **options)
    )
    monkeypatch.setattr(loading, "is_compiled", lambda name: False)
    monkeypatch.setattr(loading, "_children", children := [])
    loading.compile_in_background()
    assert len(children) == 2
    # The limit only turns a hang into a failure.
    for _ in range(3000):
        if not any(child.returncode is None for child in children):
            return
        time.sleep(0.01)
    pytest.fail("a child was never waited for")


def test_the_engine_can_be_compiled_for_an_older_processor_but_not_a_newer(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_features", lambda: {"avx2": True})
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(UnsupportedError, match="new process"):
        compile_for("avx2")
    del sys.modules["numba"]
    with pytest.raises(UnsupportedError, match="cannot run avx512"):
        compile_for("avx512")
    compile_for("avx2")
    assert " haswell  " in target()
