"""Loads our `game` package without taking that name from a user who has a `game` of their own.

Ours is then called `fourfall._game`. Its modules get an `__import__` that reads `game` as that
name, so their source is the same under either.
"""

import builtins
import importlib
import os
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

_PUBLIC, _PRIVATE = "game", "fourfall._game"
_OURS = Path(__file__).resolve().parent.parent / _PUBLIC


def load() -> ModuleType:
    sys.meta_path.insert(0, _PrivateFinder())
    if imported := sys.modules.get(_PUBLIC):
        file = getattr(imported, "__file__", None)
        is_ours = file and Path(file).resolve().parent == _OURS
        return imported if is_ours else importlib.import_module(_PRIVATE)
    if theirs := _their_game():
        sys.meta_path.insert(0, _OneModuleFinder(theirs))
        return importlib.import_module(_PRIVATE)
    return load_as_game()


def load_as_game() -> ModuleType:
    """By its place, since a checkout need not be on the path."""
    if module := sys.modules.get(_PUBLIC):
        return module
    spec = spec_from_file_location(_PUBLIC, _OURS / "__init__.py")
    assert spec and spec.loader
    module = sys.modules[_PUBLIC] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _their_game() -> ModuleSpec | None:
    """Python would prefer our package even to a nearer folder, if that has no __init__.py."""
    for entry in sys.path:
        folder = Path(os.path.abspath(entry), _PUBLIC)
        is_ours = folder.resolve() == _OURS
        if not is_ours and os.path.isfile(folder / "__init__.py"):
            return spec_from_file_location(_PUBLIC, folder / "__init__.py")
        if os.path.isfile(folder.with_suffix(".py")):
            return spec_from_file_location(_PUBLIC, folder.with_suffix(".py"))
        if is_ours:
            break
        if os.path.isdir(folder) and any(folder.rglob("*.py")):
            spec = ModuleSpec(_PUBLIC, None, is_package=True)
            spec.submodule_search_locations = [str(folder)]
            return spec
    return None


class _OneModuleFinder:
    def __init__(self, spec: ModuleSpec) -> None:
        self._spec = spec

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return self._spec if name == self._spec.name else None


class _PrivateFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not f"{name}.".startswith(f"{_PRIVATE}."):
            return None
        place = _OURS.joinpath(*name.split(".")[2:])
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if not file.is_file():
            return None
        return spec_from_file_location(name, file, loader=_PrivateLoader(name, str(file)))


class _PrivateLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import_privately}
        super().exec_module(module)


def _import_privately(
    name: str,
    globals: Mapping[str, object] | None = None,
    locals: Mapping[str, object] | None = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> ModuleType:
    if level or name.partition(".")[0] != _PUBLIC:
        return builtins.__import__(name, globals, locals, fromlist, level)
    module = builtins.__import__(_PRIVATE + name.removeprefix(_PUBLIC), globals, locals, fromlist)
    return module if fromlist else sys.modules[_PRIVATE]
