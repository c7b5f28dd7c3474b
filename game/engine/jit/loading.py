"""Gets the kernels compiled. Compiling holds the GIL, so a window has child processes do it."""

import atexit
import contextlib
import importlib
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType

from ...bootstrap import python_command
from ..compiled import KERNEL_GROUPS, LATER_KERNELS
from ..control import Control
from .cache import cache_folder, is_compiled, mark_compiled, remove_old_folders

KERNELS = tuple(name for group in KERNEL_GROUPS for name in group)
_MODULES = {name: path for group in (*KERNEL_GROUPS, LATER_KERNELS) for name, path in group.items()}
NO_KERNEL = "none"
"""For a search in plain Python."""
_log = logging.getLogger(__name__)
_loaded = {NO_KERNEL}
_has_window = threading.Event()
_started: set[str] = set()
_children: list[subprocess.Popen[bytes]] = []
watchers: list[Callable[[bool], None]] = []
"""Each is told True when a kernel begins to load and False when it ends, to stop a clock."""


def is_loaded(name: str) -> bool:
    return name in _loaded


def is_compiling() -> bool:
    return any(child.poll() is None for child in _children)


def compile_in_background(names: tuple[str, ...] = KERNELS) -> None:
    """Start child processes that fill the cache, unless it is full already."""
    _has_window.set()
    if is_compiling():
        return
    for group in KERNEL_GROUPS:
        if missing := [name for name in names if name in group and not is_compiled(name)]:
            _start_child(missing)


def is_on_its_way(name: str) -> bool:
    """Whether a child is compiling a kernel that would otherwise hold up the window."""
    if not _has_window.is_set() or name in _loaded or is_compiled(name):
        return False
    if name not in _started and not is_compiling():
        _started.add(name)
        _start_child([name])
    return True


def _start_child(missing: list[str]) -> None:
    environment = os.environ | {"FOURFALL_CACHE": str(cache_folder().parent)}
    # If it cannot start, `load` compiles in this process instead.
    with contextlib.suppress(OSError):
        child = subprocess.Popen(
            python_command("engine.jit.loading", *missing),
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # On Windows, a parent without a console would otherwise open one for it.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        _children.append(child)
        # A child that nobody waits for stays in the process table until the window closes.
        threading.Thread(target=child.wait, daemon=True).start()


@atexit.register
def _stop_children() -> None:
    for child in _children:
        child.kill()
        child.wait()


if sys.platform != "win32":
    # A fork has none of the waiting threads, so it would never see these children end.
    os.register_at_fork(after_in_child=_children.clear)


def kernel_module(name: str, beside: str = "") -> ModuleType:
    """A name such as `solver_8x7` imports the kernel's package afresh, under that name."""
    kernel, underscore, size = name.partition("_")
    package, _, module = _MODULES[kernel].partition(".")
    original = importlib.import_module(f"..{package}", __package__)
    spec = ModuleSpec(f"{original.__name__}{underscore}{size}", None, is_package=True)
    spec.submodule_search_locations = list(original.__path__)
    sys.modules.setdefault(spec.name, module_from_spec(spec))
    return importlib.import_module(f"{spec.name}.{beside or module}")


def load(name: str, control: Control) -> None:
    """Make a kernel quick to import, waiting for the child if need be."""
    if name in _loaded:
        return
    with contextlib.ExitStack() as afterwards:
        for watcher in watchers.copy():
            watcher(True)
            afterwards.callback(watcher, False)
        _load(name, control)


def _load(name: str, control: Control) -> None:
    while not (was_compiled := is_compiled(name)) and is_compiling():
        control.check()
        time.sleep(0.02)
    if not was_compiled:
        _log.info("Compiling the engine (%s). This takes a few seconds, once.", name)
    kernel_module(name)
    if not was_compiled:
        mark_compiled(name)
    _loaded.add(name)
    remove_old_folders(cache_folder())


if __name__ == "__main__":
    if hasattr(os, "nice"):
        # The window's frames come first.
        os.nice(5)
    for _name in sys.argv[1:]:
        load(_name, Control())
