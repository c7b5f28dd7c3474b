"""Finds the agent or the heuristic in a Python file."""

import ast
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, NamedTuple

from ...rules.errors import FileError, quoted
from ..forfeit import Forfeit, forfeit_for
from . import kaggle

Role = Literal["agent", "heuristic"]
DEFAULT_NAMES: dict[Role, str] = {"agent": "agent", "heuristic": "evaluate"}
Function = Callable[..., Any]
_LARGEST_FILE = 20_000_000
_EXAMPLES = {"agent": "agent(board)", "heuristic": "evaluate(board, me)"}


class Found(NamedTuple):
    function: Function
    name: str
    is_kaggles: bool


def load_function(file: str, role: Role, name: str) -> Found:
    """Runs the file. Raises Forfeit if that fails, or it lacks the function."""
    path = Path(file)
    module = ModuleType(path.stem if path.stem not in sys.modules else f"_{path.stem}_")
    module.__file__, sys.modules[module.__name__] = file, module
    # Cached bytecode would miss an edit that is made within a second and keeps the size.
    sys.dont_write_bytecode = True
    try:
        exec(compile(path.read_bytes(), file, "exec"), vars(module))
    except BaseException as error:
        raise forfeit_for(error) from None
    callables = {key: value for key, value in vars(module).items() if callable(value)}
    if not name and role == "agent" and _is_kaggle_file(callables):
        # In the order in which the names were first bound, and classes and imports count.
        last = list(callables)[-1]
        return Found(callables[last], last, True)
    wanted = name or DEFAULT_NAMES[role]
    function: Function | None = getattr(module, wanted, None)
    if not callable(function):
        raise Forfeit(
            "{file} has no function called {name}; define {example}, "
            "or name another as in {role}={file}:NAME",
            file=path.name,
            name=wanted,
            example=_EXAMPLES[role],
            role=role,
        )
    return Found(function, wanted, role == "agent" and kaggle.is_its_agent(function))


def _is_kaggle_file(callables: dict[str, Function]) -> bool:
    """Its `agent` tells. Without one, any function with Kaggle's names does, or else the last."""
    if usual := callables.get(DEFAULT_NAMES["agent"]):
        return kaggle.is_its_agent(usual)
    others = [each for name, each in callables.items() if name != DEFAULT_NAMES["heuristic"]]
    signatures = (list(kaggle.parameters_of(each)) for each in others)
    return any(map(kaggle.are_its_parameters, signatures)) or any(
        map(kaggle.is_its_agent, others[-1:])
    )


def read_module(path: str) -> ast.Module:
    """Without running it."""
    name = quoted(Path(path).name, 200)
    try:
        with open(path, "rb") as file:
            source = file.read(_LARGEST_FILE + 1)
        if len(source) > _LARGEST_FILE:
            raise FileError("{file} is too large to look through", file=name)
        return ast.parse(source, path)
    except OSError as error:
        raise FileError("cannot read {file}: {why}", file=name, why=error.strerror) from None
    except SyntaxError as error:
        raise FileError(
            "{file} has an error on line {line}: {why}",
            file=name,
            line=error.lineno or 1,
            why=error.msg,
        ) from None
    except (ValueError, RecursionError, MemoryError):
        raise FileError("{file} is not Python source", file=name) from None


def has_kaggle_function(module: ast.Module) -> bool:
    """Anywhere in it, since an agent may be an object, or be made by another function."""
    signatures = (node.args for node in ast.walk(module) if isinstance(node, ast.arguments))
    names = ([each.arg for each in arguments if each.arg != "self"] for arguments in signatures)
    return any(map(kaggle.are_its_parameters, names))


def role_of(module: ast.Module) -> Role | None:
    """An agent comes first, since many have an `evaluate` for their own search."""
    names = _names_bound(module)
    if DEFAULT_NAMES["agent"] in names or has_kaggle_function(module):
        return "agent"
    return "heuristic" if DEFAULT_NAMES["heuristic"] in names else None


def _names_bound(node: ast.AST) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name}
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, ast.BinOp | ast.Call):
        return set()
    return set().union(*map(_names_bound, ast.iter_child_nodes(node)))
