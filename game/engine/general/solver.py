"""Exact scores on any board, from Python."""

import numpy as np

from ...rules.drop import DropPosition
from ...rules.errors import NoProofError
from ..control import MEGABYTE, Control, Words, zeroed_words
from ..scores import evident_score
from ..solver.solver import BaseSolver
from .memory import MOST_PLIES, MOVE_SLOTS, game_arguments

KERNEL = "general-solver"
_MOVES_LEFT_WITH_POPS = 2000
"""The kernel counts down from here, so that its scores fit the table."""
_MOST_MOVES_TO_WIN = 60
_MEGABYTES_WITH_REPEATS = 16


class GeneralSolver(BaseSolver):
    """For one set of rules. It searches on one thread, though several may share it."""

    def __init__(self, megabytes: float = 128) -> None:
        self._table = zeroed_words(1 << int(megabytes * MEGABYTE).bit_length() - 1)

    def _prove(self, position: DropPosition, target: int, control: Control) -> int:
        return self._ask(position, position.moves_left, target, control, self._table)

    def _ask(
        self, position: DropPosition, left: int, target: int, control: Control, table: Words
    ) -> int:
        from .proof import prove

        arguments = (np.empty(MOST_PLIES * MOVE_SLOTS, np.int64), *game_arguments(position))
        most_left = _MOVES_LEFT_WITH_POPS + 1
        return control.run(lambda flags: prove(flags, table, *arguments, most_left, left, target))


class PopSolver(GeneralSolver):
    """Asks for a win, and then for a loss, within more and more moves.

    A draw is proven only where both sides can force the game to end in one. Where they would go
    round in circles, it raises NoProofError.
    """

    def score(
        self, position: DropPosition, control: Control | None = None, ceiling: int | None = None
    ) -> int:
        evident = evident_score(position)
        return self._prove(position, None, control or Control()) if evident is None else evident

    def wins_within(self, position: DropPosition, moves: int, control: Control) -> bool:
        """Whether the side to move wins in that many moves of its own. It cannot win at once."""
        left = self._left(position)
        target = (left + 1) // 2 - moves + 1
        return self._ask(position, left, target, control, self._table_for(position)) >= target

    def _prove(self, position: DropPosition, target: int | None, control: Control) -> int:
        """With no target, the score itself."""
        left, table = self._left(position), self._table_for(position)
        soonest_win, soonest_loss = (left + 1) // 2, -(left // 2)

        def true_score(score: int) -> int:
            if score > 0:
                return score - soonest_win + (position.moves_left + 1) // 2
            return score and score - soonest_loss - position.moves_left // 2

        for moves in range(1, _MOST_MOVES_TO_WIN):
            loss, win = soonest_loss + moves - 1, soonest_win - moves
            if (low := self._ask(position, left, loss + 1, control, table)) <= loss:
                return true_score(loss)
            if target is not None and true_score(low) >= target:
                return true_score(low)
            if (high := self._ask(position, left, win, control, table)) >= win:
                return true_score(win)
            if low == high or (target is not None and true_score(high) < target):
                return true_score(high)
        raise NoProofError("neither side can force a win within {n} moves", n=_MOST_MOVES_TO_WIN)

    def _left(self, position: DropPosition) -> int:
        return _MOVES_LEFT_WITH_POPS + position.disc_count % 2

    def _table_for(self, position: DropPosition) -> Words:
        """What holds after a repetition does not hold in other games."""
        has_repeats = game_arguments(position)[2]
        return zeroed_words(_MEGABYTES_WITH_REPEATS * MEGABYTE) if has_repeats else self._table
