"""Fourfall's public Python API. Every other module may change.

>>> from fourfall import Board, best_move, solve
>>> solve("4453")
-2
>>> best_move(Board("445566"), player="easy").move in ("3", "7")
True
"""

from typing import TYPE_CHECKING

from .api.board import Board
from .version import __version__

if TYPE_CHECKING:
    from .api.board import Board
    from .api.coaching import Explanation, Verdict, explain, review
    from .api.contests import Grade, Pairing, PlayedGame, arena, grade, play
    from .api.moves import Answer, best_move, search, solve, solve_columns
    from .api.tables import Table
    from .api.trees import TreeNode, tree
    from .players.forfeit import Forfeit
    from .rules.errors import FourfallError

__all__ = [
    "Answer",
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
    "explain",
    "grade",
    "play",
    "review",
    "search",
    "solve",
    "solve_columns",
    "tree",
]

_MODULES = (
    *("rules.errors", "players.forfeit", "api.tables", "api.board"),
    *("api.moves", "api.coaching", "api.trees", "api.contests"),
)


def _export(name: str) -> object:
    """Names load on first use, because run.py imports the package before its dependencies exist."""
    from importlib import import_module

    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f".{module}", __name__), name, None):
            return globals().setdefault(name, found)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:
    __getattr__ = _export
