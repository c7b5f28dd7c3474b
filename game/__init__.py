"""Fourfall's public Python API. Every other module may change.

>>> from fourfall import Board, best_move, solve
>>> solve("4453")
-2
>>> best_move(Board("445566"), player="easy").move in ("3", "7")
True
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .version import __version__

if TYPE_CHECKING:
    from .api.arguments import search
    from .api.batch import Batch
    from .api.board import Board
    from .api.coaching import Explanation, Verdict, explain, review
    from .api.contests import Grade, Pairing, PlayedGame, arena, grade
    from .api.labels import dataset, label
    from .api.moves import Answer, best_move, solve, solve_columns
    from .api.records import Table
    from .api.trees import TreeNode, tree
    from .environments import env, gym_env
    from .players.forfeit import Forfeit
    from .rules.errors import FourfallError
    from .window import play

__all__ = [
    "Answer",
    "Batch",
    "Board",
    "Explanation",
    "Forfeit",
    "FourfallError",
    "Grade",
    "Pairing",
    "PlayedGame",
    "Table",
    "TreeNode",
    "Verdict",
    "__version__",
    "arena",
    "best_move",
    "dataset",
    "env",
    "explain",
    "grade",
    "gym_env",
    "label",
    "play",
    "review",
    "search",
    "solve",
    "solve_columns",
    "tree",
]

_MODULES = {
    "api.batch": ("Batch",),
    "api.board": ("Board",),
    "api.coaching": ("Explanation", "Verdict", "explain", "review"),
    "api.contests": ("Grade", "Pairing", "PlayedGame", "arena", "grade"),
    "api.labels": ("dataset", "label"),
    "api.moves": ("Answer", "best_move", "solve", "solve_columns"),
    "api.records": ("Table",),
    "api.arguments": ("search",),
    "api.trees": ("TreeNode", "tree"),
    "environments": ("env", "gym_env"),
    "players.forfeit": ("Forfeit",),
    "rules.errors": ("FourfallError",),
    "window": ("play",),
}


def _export(name: str) -> object:
    """Names load on first use, because run.py imports the package before its dependencies exist."""
    for module, names in _MODULES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f".{module}", __name__), name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:
    __getattr__ = _export
