"""Fourfall's public Python API. Every other module may change between releases.

>>> solve("4453")
-2
>>> best_move("445566", player="easy").move in ("3", "7")
True
"""

from game.api import Answer, best_move, solve, solve_columns
from game.rules.errors import FourfallError
from game.version import __version__

__all__ = ["Answer", "FourfallError", "__version__", "best_move", "solve", "solve_columns"]
