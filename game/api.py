"""The functions that `game` exports. They import the engine on first use."""

import functools
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from game.engine.control import Control
    from game.engine.solver.oracle import Oracle
    from game.rules.drop import DropPosition
    from game.variants.reading import Reading

_Result = TypeVar("_Result")

Progress = Callable[[int], None]
"""Called about ten times a second with the nodes searched. To cancel, raise an exception."""


@dataclass(frozen=True)
class Answer:
    move: str
    value: int
    """For the side to move."""
    proven: bool
    depth: int
    nodes: int
    seconds: float


def best_move(
    position: str,
    *,
    mode: str | None = None,
    player: str = "hard",
    seed: int | None = None,
    first_column: int | None = None,
) -> Answer:
    """What `player`, a seat such as "easy" or "depth=6", plays in `position`."""
    from game.engine.control import interruptibly
    from game.players.player import choose, seeded
    from game.players.seats import check_player, parse_seat

    reading = _read(position, mode, first_column)
    board, seat = reading.position, check_player(parse_seat(player), reading.variant)
    made = interruptibly(lambda control: choose(seat, board, seeded(seed, board), control))
    move = board.move_name(made.move)
    return Answer(move, made.value, made.proven, made.depth, made.nodes, made.seconds)


def solve(
    position: str,
    *,
    mode: str | None = None,
    book: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
    first_column: int | None = None,
) -> int:
    """The exact score for the side to move: positive wins, 0 draws, negative loses."""
    return _ask(_oracle(book, threads).score, _read(position, mode, first_column), progress)


def solve_columns(
    position: str,
    *,
    mode: str | None = None,
    book: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
    first_column: int | None = None,
) -> list[int | None]:
    """The exact score of playing each of the seven columns; None where it cannot be played."""
    scores = _ask(
        _oracle(book, threads).column_scores, _read(position, mode, first_column), progress
    )
    return [scores.get(column) for column in range(7)]


def _read(text: str, mode: str | None, first_column: int | None) -> "Reading":
    """The mode is `classic` unless the caller or the text names one. Assumptions are logged."""
    from game.text.reading import note_text
    from game.variants.modes import CLASSIC, variant_named
    from game.variants.reading import read_any

    variant = None if mode is None else variant_named(mode)
    reading = read_any(text, variant, first_column=first_column, default=CLASSIC)
    if reading.note:
        logging.getLogger(__name__).warning(note_text(reading))
    return reading


def _ask(
    question: Callable[["DropPosition", "Control"], _Result],
    reading: "Reading",
    progress: Progress | None,
) -> _Result:
    from game.engine.control import interruptibly
    from game.variants.modes import solvable

    board = solvable(reading.position)
    return interruptibly(
        lambda control: question(board, control),
        progress and (lambda control: progress(control.nodes)),
    )


@functools.lru_cache(maxsize=1)
def _oracle(book: bool, threads: int) -> "Oracle":
    from game.engine.solver.oracle import Oracle

    return Oracle(books=book, threads=threads)
