"""Finds the agent or the heuristic in a Python file."""

import ast
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from ...rules.errors import FileError, quoted
from ..forfeit import Forfeit, forfeit_for

Role = Literal["agent", "heuristic"]
DEFAULT_NAMES: dict[Role, str] = {"agent": "agent", "heuristic": "evaluate"}
Function = Callable[..., Any]
OBSERVATION_NAMES = ("obs", "observation")
CONFIGURATION_NAMES = ("conf", "config", "configuration")
_LARGEST_FILE = 20_000_000
_EXAMPLES = {"agent": "agent(board)", "heuristic": "evaluate(board, me)"}


def load_function(file: str, role: Role, name: str) -> Function:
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
    wanted = name or DEFAULT_NAMES[role]
    if not name and role == "agent" and not callable(getattr(module, wanted, None)):
        source = read_module(file)
        wanted = _kaggle_agent(source) or _last_function(source) or wanted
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
    return function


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


def _kaggle_agent(module: ast.Module) -> str | None:
    """Kaggle plays a file's last function, whatever its name."""
    for statement in reversed(module.body):
        if isinstance(statement, ast.FunctionDef) and 1 <= len(statement.args.args) <= 2:
            names = [each.arg for each in statement.args.args]
            if names[0] in OBSERVATION_NAMES or names[-1] in CONFIGURATION_NAMES:
                return statement.name
    return None


def _last_function(module: ast.Module) -> str | None:
    """If it could be a Kaggle agent with unusual names for its two parameters."""
    functions = [each for each in module.body if isinstance(each, ast.FunctionDef)]
    if functions and len(functions[-1].args.args) == 2:
        return None if functions[-1].name == DEFAULT_NAMES["heuristic"] else functions[-1].name
    return None


def role_of(module: ast.Module) -> Role | None:
    """An agent comes first, since many have an `evaluate` for their own search."""
    names = _names_bound(module)
    if DEFAULT_NAMES["agent"] in names or _kaggle_agent(module):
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
