"""The instructions to PyInstaller. They run in its process, in the folder that `building` fills."""

import sys
from pathlib import Path
from typing import Any

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from ....engine.solver.twelve_disc_book import BOOK_FILE
from ....rules.errors import UnsupportedError
from ....version import __version__
from . import contents, start
from .contents import ICON, LICENCES, NAME, PROGRAM
from .licences import native_licences

# Every desktop has these, and its graphics driver may need newer ones than ours.
_SYSTEM_LIBRARIES = ("libstdc++.so", "libgcc_s.so")
# pygame's hook adds its default font, which is under the GPL. The game has its own.
_PYGAME_FONT = "freesansbold.ttf"


def freeze() -> None:
    found = _analyse()
    modules = PYZ([each for each in found.pure if not _is_ours(each[0])])
    binaries = [each for each in found.binaries if not each[0].startswith(_SYSTEM_LIBRARIES)]
    datas = [each for each in found.datas if Path(each[0]).name != _PYGAME_FONT]
    _add_licences([name for name, _, kind in binaries if kind == "BINARY"])

    def program(name: str, *, console: bool) -> Any:
        return EXE(
            modules,
            found.scripts,
            exclude_binaries=True,
            name=name,
            console=console,
            icon=None if sys.platform == "linux" else str(Path(ICON).resolve()),
            version=_windows_version() if sys.platform == "win32" else None,
        )

    programs = [program(PROGRAM, console=sys.platform == "linux")]
    if sys.platform == "win32":
        programs.append(program(f"{PROGRAM}-console", console=True))
    folder = COLLECT(*programs, binaries, datas, name=NAME)
    if sys.platform == "darwin":
        BUNDLE(
            folder,
            [(LICENCES, str(Path(LICENCES).resolve()), "DATA")],
            name=f"{NAME}.app",
            icon=str(Path(ICON).resolve()),
            version=__version__,
            info_plist={"NSHighResolutionCapable": True},
        )


def _add_licences(libraries: list[str]) -> None:
    try:
        text = native_licences(Path(each).name for each in libraries)
    except UnsupportedError as error:
        sys.exit(str(error))
    with open(LICENCES, "a", encoding="utf-8") as file:
        file.write(text)


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "fourfall"


def _analyse() -> Any:
    source = Path(start.SOURCE_FOLDER).resolve()
    needed = contents.needed_by(contents.declared())
    ours = contents.modules_in(source, "fourfall")
    return Analysis(
        [start.__file__],
        pathex=[str(source)],
        hiddenimports=[
            *(each for each in ours if not each.startswith("fourfall.dev.make.app")),
            *contents.standard_library(),
            *contents.compiled_modules(needed.values()),
            "bitbully_databases",
        ],
        excludes=contents.left_out(needed),
        datas=[
            (str(source), start.SOURCE_FOLDER),
            *collect_data_files("bitbully_databases", includes=[BOOK_FILE]),
            *(each for name in needed for each in copy_metadata(name)),
        ],
    )


def _windows_version() -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*(int(each) for each in __version__.split(".") if each.isdigit()), 0, 0, 0)[:4]
    words = {
        "ProductName": NAME,
        "FileDescription": NAME,
        "ProductVersion": __version__,
        "FileVersion": __version__,
    }
    english, unicode = 0x0409, 0x04B0
    strings = [info.StringStruct(*each) for each in words.items()]
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([info.StringTable(f"{english:04X}{unicode:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [english, unicode])]),
        ],
    )
