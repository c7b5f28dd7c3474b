"""Many boards in numpy arrays, for reinforcement learning."""

import random
import reprlib

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.playing.games import Games
from ..rules.errors import ArgumentError, IllegalMoveError
from .arguments import variant_with, whole_number
from .board import SEED_BITS, seed_in

_MOST_BOARDS, _MOST_BOARDS_OF_STONES = 1 << 20, 1 << 16


class Batch:
    """`count` games that each make one move at a step. A finished one starts again at once.

    Every step gives new arrays, so you may keep or change the old ones.

    >>> batch = Batch(2)
    >>> rewards, done = batch.step([3, 0])
    >>> batch.grids[:, -1].tolist(), batch.turn.tolist()
    ([[0, 0, 0, 1, 0, 0, 0], [1, 0, 0, 0, 0, 0, 0]], [2, 2])
    """

    grids: NDArray[np.int8]
    """(count, rows, columns), top row first: 0 for an empty cell, or else its player."""
    legal: NDArray[np.bool_]
    """(count, moves)"""
    turn: NDArray[np.int8]
    """(count,): the player to move, 1 or 2."""

    def __init__(
        self,
        count: int,
        seed: int | None = None,
        *,
        mode: str = "classic",
        size: str | None = None,
        connect: int | None = None,
        rule: str | None = None,
    ) -> None:
        """`seed` is for `random_moves`."""
        rules = variant_with(mode, size, connect, rule).rules
        most = _MOST_BOARDS if rules.gravity else _MOST_BOARDS_OF_STONES
        self._games = Games(rules, whole_number("the count", count, 1, most))
        self._rng = random.Random(None if seed is None else seed_in(seed))
        self._row_starts = np.arange(len(self)) * rules.move_count
        self._show()

    def __len__(self) -> int:
        return len(self._games.plies)

    def random_moves(self) -> NDArray[np.int64]:
        """A legal move for each board."""
        return self._games.random_moves(self._rng.getrandbits(SEED_BITS))

    def step(self, moves: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Gives each mover's reward, 1, 0 or -1, and whether that game has ended.

        If any move is illegal, none is played.
        """
        rewards = self._games.step(self._checked(moves))
        self._show()
        return rewards, self._games.plies == 0

    def _show(self) -> None:
        self.grids, self.legal = self._games.grids.copy(), self._games.legal.copy()
        self.turn = (self._games.plies.astype(np.int8) & 1) + 1

    def _checked(self, given: ArrayLike) -> NDArray[np.int64]:
        try:
            moves = np.asarray(given)
        except ValueError:
            moves = np.empty(0)
        if moves.shape != (len(self),) or moves.dtype.kind not in "iu":
            raise ArgumentError(
                f"a step takes {len(self)} whole numbers, one for each board, "
                f"not {reprlib.repr(given)}"
            )
        moves, legal = moves.astype(np.int64), self._games.legal
        # A negative move, seen as unsigned, is past the end too.
        is_legal = moves.view(np.uint64) < legal.shape[1]
        is_legal &= legal.take(self._row_starts + moves, mode="clip")
        if not is_legal.all():
            board = is_legal.argmin()
            raise IllegalMoveError(
                f"on board {board}, {moves[board]} is not one of the legal moves "
                f"{reprlib.repr(np.flatnonzero(legal[board]).tolist())}; see batch.legal"
            )
        return moves
