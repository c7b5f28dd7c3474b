"""Scores and moves."""

import contextlib
import functools
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar

from ..engine.control import Control, interruptibly
from ..engine.oracle import MOST_THREADS, Oracle
from ..engine.scores import evident_score, reported
from ..players.player import Decision, choose, seeded
from ..rules.errors import ArgumentError, NoProofError
from ..rules.position import Move, Position
from ..variants.analyser import solvable
from ..variants.modes import variant_of
from .arguments import AnySeat, player_of, read, seconds_in, whole_number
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
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    player: AnySeat = "hard",
    seed: int | None = None,
    first_column: int | None = None,
) -> Answer:
    """What `player`, a seat such as "easy" or "depth=6" or a function, plays in `position`.

    >>> best_move(Board("112233"), player="easy").move
    '4'
    """
    reading = read(position, mode, size, connect, rule, first_column)
    board, seat = reading.position, player_of(player, reading.variant)
    made = interruptibly(
        lambda control: choose(seat, board, seeded(seed, board), control, history=reading.history)
    )
    return answer_of(board, made)


def answer_of(position: Position, made: Decision) -> Answer:
    value, depth = made.value, made.depth
    if position.rules.pops and made.source in ("solver", "book"):
        value = reported(position, value)
        depth = abs(value)
    elif position.rules.pops and made.recipe:
        win = variant_of(position).heuristic_of(made.recipe).win * (1 if value > 0 else -1)
        value = win + reported(position, value - win) if abs(value) > abs(win) else value
    return Answer(
        position.move_name(made.move), value, made.proven, depth, made.nodes, made.seconds
    )


def solve(
    position: Board | str,
    *,
    mode: str | None = None,
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    book: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
    first_column: int | None = None,
    time: float | None = None,
) -> int | None:
    """The exact score for the side to move: positive wins, 0 draws, negative loses.

    None if there is no proof, or none within `time` seconds.

    >>> solve(Board("4453"))
    -2
    """
    board = read(position, mode, size, connect, rule, first_column).position
    score = _ask(proven_score, _oracle(book, threads), board, time, progress)
    return shown(board, score)


def solve_columns(
    position: Board | str,
    *,
    mode: str | None = None,
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    book: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
    first_column: int | None = None,
    time: float | None = None,
) -> list[int | None]:
    """The exact score of each drop, and then each pop. None if it is illegal or has no proof.

    >>> solve_columns(Board())
    [-2, -1, 0, 1, 0, -1, -2]
    """
    board = read(position, mode, size, connect, rule, first_column).position
    scores = _ask(proven_moves, _oracle(book, threads), board, time, progress)
    return [shown(board, scores.get(move)) for move in scored_moves(board)]


def proven_score(
    oracle: Oracle, position: Position, seconds: float | None, control: Control
) -> int | None:
    _prepare(oracle, position, seconds, control)
    with contextlib.suppress(NoProofError), control.budget(seconds):
        evident = evident_score(position)
        return oracle.score(solvable(position), control) if evident is None else evident
    return None


def proven_moves(
    oracle: Oracle, position: Position, seconds: float | None, control: Control
) -> dict[Move, int | None]:
    """For the side that plays each. They share the time, so that a hard one leaves some over."""
    _prepare(oracle, solvable(position), seconds, control)
    moves, scores, started = position.legal_moves(), dict[Move, int | None](), monotonic()
    for move in moves:
        share = seconds and max(started + seconds - monotonic(), 1e-3) / (len(moves) - len(scores))
        score = proven_score(oracle, position.play(move), share, control)
        scores[move] = score and -score
    return scores


def _prepare(oracle: Oracle, position: Position, seconds: float | None, control: Control) -> None:
    """Compiling must not count against the time. With no limit, `five` is refused."""
    if seconds is None:
        solvable(position)
    elif position.rules.gravity:
        oracle.solver(control, position.rules)


def shown(position: Position, score: int | None) -> int | None:
    return score and reported(position, score)


def scored_moves(position: Position) -> range:
    return range(position.rules.width * (1 + position.rules.pops))


def _ask(
    question: Callable[[Oracle, Position, float | None, Control], _Result],
    oracle: Oracle,
    position: Position,
    time: float | None,
    progress: Progress | None,
) -> _Result:
    if progress is not None and not callable(progress):
        raise ArgumentError("progress is a function of the node count, such as print")
    seconds = None if time is None else seconds_in(time)
    return interruptibly(
        functools.partial(question, oracle, position, seconds),
        progress and (lambda control: progress(control.nodes)),
    )


def _oracle(book: bool, threads: int) -> Oracle:

    return _kept_oracle(bool(book), whole_number("threads", threads, 1, MOST_THREADS))


@functools.lru_cache(maxsize=1)
def _kept_oracle(book: bool, threads: int) -> Oracle:

    return Oracle(books=book, threads=threads)
