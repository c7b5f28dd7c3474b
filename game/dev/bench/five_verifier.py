"""Checks a win in five in a row by trying every defence, with the plain rules alone.

It takes the winner's moves on trust only as suggestions: a bad one makes the check fail.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ...rules.five import FivePosition
from ...rules.position import Move, Side
from ...rules.shapes import foul_at, has_fouls, shapes_at, with_stone

_Run = tuple[Move, ...]
"""The winner's moves, if each is a four. Such a run often beats the next defence too."""


class _Board(NamedTuple):
    stones: bytes
    fives: tuple[frozenset[Move], frozenset[Move]]
    """Where each side has a five to make."""


class Verifier:
    def __init__(
        self, position: FivePosition, suggest: Callable[[FivePosition, int], Move]
    ) -> None:
        self.defences = 0
        self._start, self._suggest = position, suggest
        self._rules, self._winner = position.rules, position.turn
        self._verified: set[tuple[bytes, int]] = set()

    def wins(self, plies: int) -> bool:
        """Whether the side to move makes five within that many, whatever the defence."""
        first, second = (frozenset(self._start.completing_moves(side)) for side in Side)
        return self._attack(_Board(self._start.stones, (first, second)), plies, []) is not None

    def _attack(self, board: _Board, plies: int, runs: list[_Run]) -> _Run | None:
        """None if the win fails, and an empty run if it is not by fours."""
        for run in runs or [()]:
            if self._wins_by(run, board, plies):
                return run
        if (board.stones, plies) in self._verified:
            return ()
        position = replace(self._start, stones=board.stones)
        move = self._suggest(position, plies)
        if plies < 3 or not self._is_legal(board, self._winner, move):
            return None
        after = self._after(board, self._winner, move)
        found = self._defend(after, plies - 1, runs)
        if found is None:
            return None
        self._verified.add((board.stones, plies))
        is_four = after.fives[self._winner]
        if is_four and self._wins_by((move, *found), board, plies):
            runs.insert(0, (move, *found))
            return runs[0]
        return ()

    def _defend(self, board: _Board, plies: int, runs: list[_Run]) -> _Run | None:
        loser = self._winner.other
        if board.fives[loser]:
            return None
        # Against a five, any move but the block loses at once.
        fives = sorted(board.fives[self._winner])
        replies = fives[:1] or range(len(board.stones))
        legal = [move for move in replies if self._is_legal(board, loser, move)]
        run: _Run | None = () if legal or fives else None
        runs = runs[:2] if fives else []
        for move in legal:
            self.defences += 1
            if (run := self._attack(self._after(board, loser, move), plies - 1, runs)) is None:
                break
        return run

    def _wins_by(self, run: _Run, board: _Board, plies: int) -> bool:
        winner, loser = self._winner, self._winner.other
        for move in run[: (plies - 1) // 2]:
            if board.fives[winner] or not self._is_legal(board, winner, move):
                break
            board = self._after(board, winner, move)
            fives = board.fives[winner]
            if not fives or board.fives[loser]:
                return False
            if len(fives) == 1 and self._is_legal(board, loser, min(fives)):
                board = self._after(board, loser, min(fives))
        return plies > 0 and bool(board.fives[winner])

    def _is_legal(self, board: _Board, side: Side, move: Move) -> bool:
        if board.stones[move]:
            return False
        return not (has_fouls(self._rules, side) and foul_at(self._rules, board.stones, move))

    def _after(self, board: _Board, side: Side, move: Move) -> _Board:
        stones, fives = with_stone(board.stones, side, move), list(board.fives)
        fives[1 - side] -= {move}
        # The new stone may turn one of its side's fives into an overline.
        fives[side] = frozenset(
            each
            for each in fives[side] - {move}
            if any(shape.kind == "five" for shape in shapes_at(self._rules, stones, side, each))
        )
        for shape in shapes_at(self._rules, board.stones, side, move):
            if shape.kind in ("four", "open-four"):
                fives[side] |= set(map(self._start.move_at, shape.gaps))
        return _Board(stones, (fives[0], fives[1]))
