"""Scores and moves."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from ..engine.control import Control, interruptibly
from ..engine.oracle import MOST_THREADS, Oracle
from ..players.player import choose, seeded
from ..rules.drop import DropPosition
from ..rules.errors import ArgumentError
from ..rules.position import Position
from ..variants.analyser import solvable
from .arguments import AnySeat, player_of, read, whole_number
from .board import Board

_Result = TypeVar("_Result")

Progress = Callable[[int], None]
"""Called about ten times a second with the nodes searched. To cancel, raise an exception."""


@dataclass(frozen=True)
class Answer:
    move: str
    """As text, which counts from 1. `Board.play` takes it, and an agent may return it."""
    value: int
    """For the side to move."""
    proven: bool
    depth: int
    nodes: int
    seconds: float


def best_move(
    position: Board | str,
    *,
    mode: str | None = None,
    player: AnySeat = "hard",
    seed: int | None = None,
    first_column: int | None = None,
) -> Answer:
    """What `player`, a seat such as "easy" or "depth=6" or a function, plays in `position`.

    >>> best_move(Board("112233"), player="easy").move
    '4'
    """
    reading = read(position, mode, first_column)
    board, seat = reading.position, player_of(player, reading.variant)
    made = interruptibly(
        lambda control: choose(seat, board, seeded(seed, board), control, history=reading.history)
    )
    move = board.move_name(made.move)
    return Answer(move, made.value, made.proven, made.depth, made.nodes, made.seconds)


def solve(
    position: Board | str,
    *,
    mode: str | None = None,
    book: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
    first_column: int | None = None,
) -> int:
    """The exact score for the side to move: positive wins, 0 draws, negative loses.

    >>> solve(Board("4453"))
    -2
    """
    reading = read(position, mode, first_column)
    return _ask(_oracle(book, threads).score, reading.position, progress)


def solve_columns(
    position: Board | str,
    *,
    mode: str | None = None,
    book: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
    first_column: int | None = None,
) -> list[int | None]:
    """The exact score of playing each of the seven columns; None where it cannot be played.

    >>> solve_columns(Board())
    [-2, -1, 0, 1, 0, -1, -2]
    """
    reading = read(position, mode, first_column)
    scores = _ask(_oracle(book, threads).column_scores, reading.position, progress)
    return [scores.get(column) for column in range(7)]


def _ask(
    question: Callable[[DropPosition, Control], _Result],
    position: Position,
    progress: Progress | None,
) -> _Result:

    if progress is not None and not callable(progress):
        raise ArgumentError("progress is a function of the node count, such as print")
    board = solvable(position)
    return interruptibly(
        lambda control: question(board, control),
        progress and (lambda control: progress(control.nodes)),
    )


def _oracle(book: bool, threads: int) -> Oracle:

    return _kept_oracle(bool(book), whole_number("threads", threads, 1, MOST_THREADS))


@functools.lru_cache(maxsize=1)
def _kept_oracle(book: bool, threads: int) -> Oracle:

    return Oracle(books=book, threads=threads)
