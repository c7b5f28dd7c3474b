"""One text with the licence of everything in the app."""

import importlib.metadata
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path

from ....assets_folder import asset
from ....rules.errors import UnsupportedError
from ....version import __version__
from .packages import ROOT, is_checkout

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|^l?gpl|^ofl\.", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".html", ".json")
_RULE = "=" * 78


def licences(packages: Iterable[Distribution]) -> str:
    """Refuses a package whose licence cannot be found, since it could not be passed on."""
    parts = {
        f"Fourfall {__version__}": _ours(),
        "Fourfall's assets": [each for each in sorted(asset("").rglob("*")) if _is_licence(each)],
        f"Python {platform.python_version()}": _pythons(),
        **{_title(package): _files_of(package) for package in packages},
    }
    lines = ["Fourfall's app holds the following, each under the licence given below.", ""]
    lines += [f"  {title}" for title in parts]
    for title, files in parts.items():
        if not files:
            raise UnsupportedError(f"cannot find the licence of {title}")
        lines += ["", _RULE, title, _RULE]
        for file in files:
            lines += ["", f"--- {file.name} ---", "", file.read_text("utf-8", "replace").rstrip()]
    return "\n".join(lines) + "\n"


def _title(package: Distribution) -> str:
    return f"{package.name} {package.version}"


def _is_licence(file: Path) -> bool:
    is_named = _LICENCE_NAME.search(file.name) or file.parent.name == "licenses"
    return bool(is_named) and file.suffix not in _CODE and file.is_file()


def _files_of(package: Distribution) -> list[Path]:
    return list(filter(_is_licence, (Path(each.locate()) for each in package.files or ())))


def _ours() -> list[Path]:
    if is_checkout():
        return [ROOT / "LICENSE"]
    installed = _files_of(importlib.metadata.distribution("fourfall"))
    return [each for each in installed if each.name == "LICENSE"]


def _pythons() -> list[Path]:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return [file for folder in folders for file in sorted(folder.glob("LICENSE*.txt"))][:1]
