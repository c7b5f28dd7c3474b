"""Builds the app in a scratch folder, and moves it into place only when it is whole."""

import compileall
import importlib.metadata
import os
import py_compile
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

import pygame

from ....bootstrap import FOLDER, asset
from ....rules.errors import FileError, FourfallError
from ....storage.atomic import check_writable
from ....ui.boards import art
from ....ui.toolkit import theme
from . import contents
from .contents import ICON, LICENCES, NAME, PROGRAM, archive_name
from .licences import licences
from .start import SOURCE_FOLDER

_SPEC = f"""import runpy

runpy.run_path({str(FOLDER / "bootstrap.py")!a})["load_package"]()
from fourfall.dev.make.app.freezing import freeze

freeze()
"""
_BOOTLOADER = "pyinstaller"
"""Whose program starts the bundled Python."""
_ICON_PIXELS, _LOG_LINES = 512, 25


def build(out: Path, report: Callable[[str], None]) -> list[Path]:
    """Gives what it wrote. The archive is last."""
    folders = [NAME, f"{NAME}.app"] if sys.platform == "darwin" else [NAME]
    archive = archive_name()
    _check_room(out, folders, archive)
    needed = contents.needed_by(contents.declared())
    notice = licences([*needed.values(), importlib.metadata.distribution(_BOOTLOADER)])
    with tempfile.TemporaryDirectory(prefix=".fourfall-", dir=out.resolve()) as scratch:
        work, made = Path(scratch), Path(scratch, "dist")
        report("Collecting Python and the packages. This takes a few minutes.")
        (work / LICENCES).write_text(notice, "utf-8")
        pygame.image.save(art.disc(_ICON_PIXELS, theme.NIGHT.yellow, False), work / ICON)
        copy_source(work / SOURCE_FOLDER)
        _freeze(work)
        _finish(made / NAME, work)
        _try_out(made / NAME)
        report("Packing the archive.")
        pack(made / folders[-1], made / archive)
        for name in folders:
            if (out / name).exists():
                (out / name).rename(work / f"old-{name}")
            (made / name).rename(out / name)
        (made / archive).replace(out / archive)
    return [out / name for name in (*folders, archive)]


def _check_room(out: Path, folders: list[str], archive: str) -> None:
    """A folder is replaced only if it is an earlier build."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError("cannot write {path}: {why}", path=out, why=error.strerror) from None
    check_writable(out / archive)
    for folder in (out / name for name in folders):
        marks = (folder / each / SOURCE_FOLDER for each in ("_internal", "Contents/Resources"))
        if os.path.lexists(folder) and not any(map(Path.is_dir, marks)):
            raise FileError("cannot write {path}: it exists, and is not the app", path=folder)


def copy_source(folder: Path) -> None:
    """Laid out as in a wheel. It comes with bytecode, because the app never writes to itself."""
    leftovers = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(FOLDER, folder / "fourfall", ignore=leftovers)
    shutil.copytree(asset(""), folder / "fourfall/assets", ignore=leftovers, dirs_exist_ok=True)
    # Unpacking changes the files' times, which ordinary bytecode depends on.
    by_contents = py_compile.PycInvalidationMode.CHECKED_HASH
    compileall.compile_dir(folder, quiet=1, stripdir=str(folder), invalidation_mode=by_contents)


def _freeze(work: Path) -> None:
    (work / "app.spec").write_text(_SPEC, "utf-8")
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "app.spec"]
    _run(command, work, "PyInstaller failed")


def _try_out(folder: Path) -> None:
    """A module that was left behind would otherwise show only on a player's computer."""
    program = folder / (f"{PROGRAM}.com" if sys.platform == "win32" else PROGRAM)
    imports = "import fourfall.ui.startup, fourfall.web.gateway, segno"
    _run([str(program), "-c", imports], folder, "the new app does not start")


def _run(command: list[str], folder: Path, failure: str) -> None:
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        ending = done.stdout.decode(errors="replace").splitlines()[-_LOG_LINES:]
        raise FourfallError("\n".join([f"{failure}:", *ending]))


def _finish(folder: Path, work: Path) -> None:
    shutil.copy(work / LICENCES, folder)
    if sys.platform == "win32":
        # A terminal prefers .com to .exe, so `fourfall` there is the one with a console.
        (folder / f"{PROGRAM}-console.exe").rename(folder / f"{PROGRAM}.com")
        # A bundled C runtime counts only beside the program. Wine's own is too small for numpy.
        for runtime in folder.glob("_internal/ucrtbase.dll"):
            shutil.copy(runtime, folder)
    elif sys.platform == "linux":
        # A Linux program cannot hold its icon. This one is for a menu entry.
        shutil.copy(work / ICON, folder)


def pack(folder: Path, archive: Path) -> None:
    if archive.suffix == ".zip":
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder.parent, folder.name)
        return
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(folder, folder.name, filter=_without_owner)


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry
