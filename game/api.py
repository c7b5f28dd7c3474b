"""The functions that `game` exports. They import the engine on first use."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from game.engine.control import Control
    from game.engine.solver.oracle import Oracle
    from game.rules.drop import DropPosition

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
    position: str, *, mode: str = "classic", player: str = "hard", seed: int | None = None
) -> Answer:
    """What `player`, a seat such as "easy" or "depth=6", plays after the moves in `position`."""
    from game.engine.control import interruptibly
    from game.players.player import choose, seeded
    from game.players.seats import check_player, parse_seat
    from game.variants.modes import variant_named

    variant = variant_named(mode)
    board, seat = variant.read_position(position), check_player(parse_seat(player), variant)
    made = interruptibly(lambda control: choose(seat, board, seeded(seed, board), control))
    move = board.move_name(made.move)
    return Answer(move, made.value, made.proven, made.depth, made.nodes, made.seconds)


def solve(
    position: str,
    *,
    mode: str = "classic",
    book: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
) -> int:
    """The exact score for the side to move: positive wins, 0 draws, negative loses."""
    return _ask(_oracle(book, threads).score, position, mode, progress)


def solve_columns(
    position: str,
    *,
    mode: str = "classic",
    book: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
) -> list[int | None]:
    """The exact score of playing each of the seven columns; None where it cannot be played."""
    scores = _ask(_oracle(book, threads).column_scores, position, mode, progress)
    return [scores.get(column) for column in range(7)]


def _ask(
    question: Callable[["DropPosition", "Control"], _Result],
    position: str,
    mode: str,
    progress: Progress | None,
) -> _Result:
    from game.engine.control import interruptibly
    from game.variants.modes import read_solvable, variant_named

    board = read_solvable(position, variant_named(mode))
    return interruptibly(
        lambda control: question(board, control),
        progress and (lambda control: progress(control.nodes)),
    )


@functools.lru_cache(maxsize=1)
def _oracle(book: bool, threads: int) -> "Oracle":
    from game.engine.solver.oracle import Oracle

    return Oracle(books=book, threads=threads)
