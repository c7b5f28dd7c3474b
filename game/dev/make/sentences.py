"""Finds in the source every sentence that the window can show."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...rules.errors import FileError

_SOURCE = Path(__file__).resolve().parents[2]
_ERROR_FOLDERS = (
    "rules",
    "notation",
    "variants",
    "engine",
    "players",
    "coach",
    "session",
    "storage",
)
# Only the commands and the API meet the errors of these.
_NOT_IN_THE_WINDOW = (
    "engine/jit/target.py",
    "engine/solver/oracle.py",
    "players/ladder.py",
    "players/outside/function_code.py",
    "players/seats.py",
    "notation/grids.py",
)


class Sentence(NamedTuple):
    english: str
    plural: str = ""
    sense: str = ""


def find_sentences(source: Path = _SOURCE) -> dict[Sentence, list[str]]:
    """Each with the files that it is in. Refuses one that is pieced together as the game runs."""
    modules = {
        name: ast.parse(path.read_bytes())
        for path in source.rglob("*.py")
        if (name := path.relative_to(source).as_posix()).startswith(("text/", *_ERROR_FOLDERS))
    }
    if not modules:
        raise FileError("this needs the game's source, which is not in {path}", path=source)
    errors, constants = _error_classes(modules), _constants(modules)
    found: dict[Sentence, list[str]] = {}
    for name in sorted(modules, key=lambda name: (not name.startswith("text/"), name)):
        has_errors = name.startswith(_ERROR_FOLDERS) and name not in _NOT_IN_THE_WINDOW
        for sentence in _sentences(name, modules[name], errors if has_errors else set(), constants):
            if name not in found.setdefault(sentence, []):
                found[sentence].append(name)
    return found


def _sentences(
    name: str, module: ast.Module, errors: set[str], constants: dict[str, str]
) -> Iterator[Sentence]:
    def literal(node: ast.expr) -> str:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            return node.value
        if isinstance(node, ast.Name) and node.id in constants:
            return constants[node.id]
        raise FileError(
            f"{name}, line {node.lineno}: this cannot be translated; "
            "write one literal sentence with {placeholders}, and give their values by name"
        )

    calls = [node for node in ast.walk(module) if isinstance(node, ast.Call) and node.args]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        kind, first = ast.unparse(call.func), call.args[0]
        # An attribute is an error's template, which is found where the error is made.
        if kind == "Phrase" and not isinstance(first, ast.Attribute):
            sense = "".join(literal(each.value) for each in call.keywords)
            yield Sentence(literal(first), sense=sense)
        elif kind == "Plural":
            yield Sentence(literal(first), literal(call.args[1]))
        elif kind in errors and _has_words(message := literal(first)):
            yield Sentence(message)


def _has_words(template: str) -> bool:
    return any(map(str.isalpha, re.sub(r"\{.*?\}", "", template)))


def _error_classes(modules: dict[str, ast.Module]) -> set[str]:
    bases = {
        node.name: set(map(ast.unparse, node.bases))
        for module in modules.values()
        for node in module.body
        if isinstance(node, ast.ClassDef)
    }
    errors = {"FourfallError"}
    while more := {name for name in bases if bases[name] & errors} - errors:
        errors |= more
    return errors


def _constants(modules: dict[str, ast.Module]) -> dict[str, str]:
    """A message that several places raise has a name."""
    return {
        ast.unparse(node.targets[0]): node.value.value
        for module in modules.values()
        for node in module.body
        if isinstance(node, ast.Assign)
        and isinstance(node.value, ast.Constant)
        and isinstance(node.value.value, str)
    }
