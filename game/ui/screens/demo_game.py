"""The quiet game beside the menu. It needs no engine, which may still be compiling."""

import random

from ...notation.moves import read_game
from ...rules.drop import DropPosition
from ...rules.position import Move, Side, urgent_moves
from ..boards.views import view_for

_OPENING = "4435534634"
_SECONDS_BETWEEN_MOVES = 1.1
_SECONDS_TO_ADMIRE = 3.0


class DemoGame:
    def __init__(self) -> None:
        self._rng, self._next_move_at = random.Random(), 0.4
        self._position = read_game(_OPENING, DropPosition())[1]
        self.view = view_for(self._position, Side.SECOND)

    def update(self, now: float, *, still: bool, playing: bool) -> bool:
        moving = self.view.update(now, still)
        if playing and now >= self._next_move_at:
            is_over = self._position.outcome() is not None
            self._position = DropPosition() if is_over else self._position.play(self._casual_move())
            self.view.show(self._position, sweep=is_over)
            wait = _SECONDS_TO_ADMIRE if self._position.outcome() else _SECONDS_BETWEEN_MOVES
            self._next_move_at = now + wait
        return moving

    def _casual_move(self) -> Move:
        moves = urgent_moves(self._position) or self._position.legal_moves()
        return self._rng.choices(moves, [4 - abs(move - 3) for move in moves])[0]
