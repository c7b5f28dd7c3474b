"""The replay of a Kaggle ConnectX episode."""

from collections.abc import Mapping
from typing import Any

from ..rules.errors import NotationError
from ..rules.position import cell_name
from ..rules.rules import Rules, resized
from .record import cells_from_top


def episode_as_text(fields: Mapping[str, Any]) -> str:
    """Its moves, from its boards: an idle or failed agent has an action too."""
    usual = Rules.CLASSIC
    try:
        size = int(fields.get("columns", usual.width)), int(fields.get("rows", usual.height))
        connect = int(fields.get("inarow", usual.connect))
        # Only the first agent is shown the board.
        boards = [[*map(float, step[0]["observation"]["board"])] for step in fields["steps"]]
    except (LookupError, TypeError, ValueError, OverflowError):
        boards = []
    if not boards:
        raise NotationError("the episode is not one of ConnectX, with a board in each step")
    rules = resized(usual, size, connect, None)
    cells, before, moves = cells_from_top(rules), [0.0] * rules.cells, list[str]()
    for number, board in enumerate(boards):
        changes = [each for each in zip(cells, before, board, strict=False) if each[1] != each[2]]
        is_move = [change[1:] for change in changes] == [(0, len(moves) % 2 + 1)]
        if len(board) != rules.cells or (changes and not is_move):
            raise NotationError(
                "the board at step {number} of the episode is not one move on from the last",
                number=number,
            )
        before = board
        moves += [cell_name(change[0]) for change in changes]
    return f"{rules}: {' '.join(moves) or '-'}"
