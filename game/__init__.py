"""Fourfall's public Python API, also called `fourfall`. Every other module may change.

>>> solve("4453")
-2
>>> best_move(Board("445566"), player="easy").move in ("3", "7")
True
"""

from game.api.board import Board
from game.api.coaching import Explanation, Verdict, explain, review
from game.api.contests import Grade, Pairing, PlayedGame, arena, grade, play
from game.api.moves import Answer, best_move, search, solve, solve_columns
from game.api.tables import Table
from game.api.trees import TreeNode, tree
from game.players.forfeit import Forfeit
from game.rules.errors import FourfallError
from game.version import __version__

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
