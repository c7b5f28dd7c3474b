"""What the app's files are called, and which packages go in: the declared dependencies."""

import importlib.metadata
import pkgutil
import platform
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import Distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ....bootstrap import FOLDER
from ....rules.errors import UnsupportedError
from ....version import __version__

NAME, PROGRAM = "Fourfall", "fourfall"
ICON, LICENCES = "icon.png", "LICENCES.txt"
ROOT = FOLDER.parent
"""A checkout, or the folder that we are installed in."""
# Tools for terminals, other toolkits and packaging. Readline is also under the GPL.
_UNWANTED_STANDARD = (
    *("antigravity", "this", "test", "idlelib", "lib2to3", "pydoc_data"),
    *("tkinter", "_tkinter", "turtle", "turtledemo", "curses", "_curses", "_curses_panel"),
    *("readline", "dbm", "_dbm", "_gdbm", "nis", "crypt", "_crypt"),
    # `uuid` works without it, and it would bring a library of the system's.
    "_uuid",
)
_BUILD_TOOLS = ("distutils", "ensurepip", "venv", "msilib")
_UNWANTED_PARTS = (
    *("numba.tests", "numba.testing", "numba.cuda.tests", "numba.pycc"),
    # These would bring the builder's OpenMP and TBB. Numba has a thread pool of its own.
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"),
)


def archive_name() -> str:
    """Only Windows gets a zip: elsewhere the app needs its links and permissions."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    ending = "zip" if sys.platform == "win32" else "tar.gz"
    return f"{NAME}-{__version__}-{system}-{platform.machine().lower()}.{ending}"


def is_checkout() -> bool:
    return (ROOT / "run.py").is_file() and (ROOT / "pyproject.toml").is_file()


def declared() -> list[str]:
    if is_checkout():
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        return list(project["dependencies"])
    return importlib.metadata.requires("fourfall") or []


def needed_by(requirements: Iterable[str]) -> dict[str, Distribution]:
    """These and all that they need in turn, on this system, by name."""
    found: dict[str, Distribution] = {}
    seen, waiting = set(), [(each, "") for each in requirements]
    while waiting:
        text, asked_extra = waiting.pop()
        requirement = Requirement(text)
        if requirement.marker and not requirement.marker.evaluate({"extra": asked_extra}):
            continue
        name = canonicalize_name(requirement.name)
        try:
            found[name] = importlib.metadata.distribution(name)
        except importlib.metadata.PackageNotFoundError:
            raise UnsupportedError(f"the app needs {name}: pip install {name}") from None
        for extra in ("", *requirement.extras):
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [(each, extra) for each in found[name].requires or ()]
    return dict(sorted(found.items()))


def left_out(needed: Iterable[str]) -> list[str]:
    """All else that is installed, so that no optional import can draw it in."""
    wanted = {*needed, "fourfall"}
    strangers = [
        module
        for module, owners in importlib.metadata.packages_distributions().items()
        if wanted.isdisjoint(map(canonicalize_name, owners))
        and module not in sys.stdlib_module_names
    ]
    return sorted({*strangers, *_UNWANTED_STANDARD, *_UNWANTED_PARTS})


def compiled_modules(needed: Iterable[Distribution]) -> list[str]:
    """These may import each other, and PyInstaller can see imports only in Python source."""
    files = (file for package in needed for file in package.files or ())
    names = (
        ".".join([*file.parts[:-1], file.name.partition(".")[0]])
        for file in files
        if file.name.endswith(tuple(each for each in EXTENSION_SUFFIXES if each != ".so"))
    )
    return sorted(name for name in names if "_tests" not in name and name not in _UNWANTED_PARTS)


def standard_library() -> list[str]:
    """Not just what we import: a student's agent may want any of it."""
    names = sys.stdlib_module_names.difference(_UNWANTED_STANDARD, _BUILD_TOOLS)
    library = Path(sysconfig.get_path("stdlib"))
    return [module for name in sorted(names) for module in modules_in(library, name)]


def modules_in(parent: Path, name: str) -> Iterator[str]:
    """`name` and every module inside it, without importing them."""
    yield name
    for module in pkgutil.iter_modules([str(parent.joinpath(*name.split(".")))]):
        if module.name not in ("test", "tests", "__main__"):
            yield from modules_in(parent, f"{name}.{module.name}")
