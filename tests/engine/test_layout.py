import ast
from importlib.util import resolve_name

from support import ROOT

from fourfall.engine.compiled import SOURCES

PACKAGE = ROOT / "game"


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = ".".join(path.relative_to(ROOT).parts[:-1])
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{each.name}" for each in node.names)


def test_only_jit_imports_the_compiler():
    folders = {
        path.parent
        for path in PACKAGE.rglob("*.py")
        if any(name.startswith(("numba", "llvmlite")) for name in imported_names(path))
    }
    assert folders == {PACKAGE / "engine/jit"}


def test_the_digest_covers_exactly_the_files_that_go_into_kernels():
    found = {path for path in PACKAGE.rglob("*.py") if "\n@kernel(" in path.read_text("utf-8")}
    waiting = list(found)
    while waiting:
        for name in imported_names(waiting.pop()):
            path = ROOT / f"{name.replace('.', '/')}.py"
            # The cache only says where code is kept; the rules lend only what they define.
            if path.is_file() and path not in found and name != "game.engine.jit.cache":
                found.add(path)
                if name.startswith("game.engine."):
                    waiting.append(path)
    assert sorted(path.relative_to(PACKAGE).as_posix() for path in found) == sorted(SOURCES)
