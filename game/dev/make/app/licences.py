"""One text with the licence of everything in the app."""

import importlib.metadata
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple

from ....bootstrap import asset
from ....rules.errors import UnsupportedError
from ....version import __version__
from .contents import ROOT, is_checkout

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|^l?gpl|^ofl\.", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".html", ".json")
_RULE = "=" * 78
_TEXTS = Path(__file__).with_name("native_licences")


class _Project(NamedTuple):
    name: str
    libraries: str
    """A pattern for its files' names, without `lib` before them or a version after."""
    licence: str
    text: str | None
    """A file in native_licences/, or None if the text comes with Python or a package."""


_NATIVE = (
    _Project("ALSA", "asound", "LGPL-2.1-or-later", "lgpl-2.1"),
    _Project("Brotli", "brotli(common|dec)", "MIT", "brotli"),
    _Project("bzip2", "bz2", "bzip2-1.0.6", "bzip2"),
    _Project("Expat", "expat", "MIT", "expat"),
    _Project("FLAC", "flac", "BSD-3-Clause", "flac"),
    _Project("FluidSynth", "fluidsynth", "LGPL-2.1-or-later", "lgpl-2.1"),
    _Project("FreeType, by the FreeType Project", "freetype", "FTL", "freetype"),
    _Project("GCC's runtime", "gfortran|quadmath", "see numpy", None),
    _Project("HarfBuzz", "harfbuzz", "MIT-Modern-Variant", "harfbuzz"),
    _Project("libffi", "ffi", "MIT", "libffi"),
    _Project(
        "libjpeg-turbo, based in part on the work of the Independent JPEG Group",
        "jpeg",
        "IJG and BSD-3-Clause",
        "libjpeg-turbo",
    ),
    _Project("libogg", "ogg", "BSD-3-Clause", "libogg"),
    _Project("libpng", "png16", "libpng-2.0", "libpng"),
    _Project("libsndfile", "sndfile", "LGPL-2.1-or-later", "lgpl-2.1"),
    _Project("libtiff", "tiff", "libtiff", "libtiff"),
    _Project("libvorbis", "vorbis(enc|file)?", "BSD-3-Clause", "libvorbis"),
    _Project("libwebp", "webp(demux)?|sharpyuv", "BSD-3-Clause", "libwebp"),
    _Project("libxmp", "xmp", "MIT", "libxmp"),
    _Project("llvmlite and LLVM", "llvmlite", "see llvmlite", None),
    _Project(
        "Microsoft's C runtime",
        r"vcruntime\w+|msvcp\w+|ucrtbase|api-ms-win",
        "Microsoft Distributable Code; see Python",
        None,
    ),
    _Project("mpdecimal", "mpdec", "BSD-2-Clause", "mpdecimal"),
    _Project("mpg123", "mpg123", "LGPL-2.1-only", "lgpl-2.1"),
    _Project("OpenBLAS", r"scipy_openblas\w*", "see numpy", None),
    _Project("OpenSSL", "crypto|ssl", "Apache-2.0", "openssl"),
    _Project("Opus", "opus", "BSD-3-Clause", "opus"),
    _Project("opusfile", "opusfile", "BSD-3-Clause", "opusfile"),
    _Project("PortMidi", "portmidi", "MIT", "portmidi"),
    _Project("Python", r"python\d*", "see Python", None),
    _Project("SDL", "sdl2(_image|_mixer|_ttf)?", "Zlib", "sdl"),
    _Project("SQLite", "sqlite3", "public domain", "sqlite"),
    _Project("WavPack", "wavpack", "BSD-3-Clause", "wavpack"),
    _Project("XZ Utils", "lzma", "0BSD", "xz"),
    _Project("zlib", "z|zlib1?", "Zlib", "zlib"),
    _Project("Zstandard", "zstd", "BSD-3-Clause", "zstd"),
)


def licences(packages: Iterable[Distribution]) -> str:
    """Refuses a package whose licence cannot be found, since it could not be passed on."""
    parts = {
        f"Fourfall {__version__}": _ours(),
        "Fourfall's assets": [each for each in sorted(asset("").rglob("*")) if _is_licence(each)],
        f"Python {platform.python_version()}": _pythons(),
        "Expat and mpdecimal, which Python may have built in": [
            _TEXTS / "expat.txt",
            _TEXTS / "mpdecimal.txt",
        ],
        **{_title(package): _files_of(package) for package in packages},
    }
    lines = ["Fourfall's app holds the following, each under the licence given below.", ""]
    lines += [f"  {title}" for title in parts]
    for title, files in parts.items():
        if not files:
            raise UnsupportedError(f"cannot find the licence of {title}")
        lines += _section(title, files)
    return "\n".join(lines) + "\n"


def native_licences(libraries: Iterable[str]) -> str:
    """Lists these shared libraries with their licences, and refuses any that has none."""
    projects = {name: _project_of(name) for name in sorted(libraries, key=str.lower)}
    if unknown := [name for name, project in projects.items() if not project]:
        raise UnsupportedError(
            f"no licence is known for {', '.join(unknown)}; add it to {Path(__file__).name}"
        )
    lines = [*_section("Native libraries", []), ""]
    lines += [f"  {name}: {each.name} ({each.licence})" for name, each in projects.items() if each]
    used = [each for each in _NATIVE if each in projects.values()]
    for text in dict.fromkeys(each.text for each in used if each.text):
        title = ", ".join(each.name for each in used if each.text == text)
        lines += _section(title, [_TEXTS / f"{text}.txt"])
    return "\n".join(lines) + "\n"


def _project_of(library: str) -> _Project | None:
    for project in _NATIVE:
        if re.match(rf"(lib)?({project.libraries})([-.]|$)", library.lower()):
            return project
    return None


def _section(title: str, files: list[Path]) -> list[str]:
    lines = ["", _RULE, title, _RULE]
    for file in files:
        lines += ["", f"--- {file.name} ---", "", file.read_text("utf-8", "replace").rstrip()]
    return lines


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
