"""What a puzzle or a lesson's step asks for, and what is wrong with each move that fails it."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from ..engine.control import Control
from ..engine.oracle import shared_oracle
from ..rules.drop import DropPosition
from ..rules.errors import NoProofError
from ..rules.position import Move, Position
from ..variants.analyser import ChanceAnalyser, solvable
from ..variants.modes import variant_of

SHORT_WIN = 3
"""The most moves in a win that a learner can be expected to see coming."""
# An early position can take seconds to solve, which is too long to wait for a rebuke.
_NODES_FOR_A_FAULT = 400_000
# In five in a row. Both are many times what proves a puzzle when it is made.
_NODES_FOR_AN_ANSWER, _NODES_FOR_A_TRY = 10_000_000, 2_000_000


class Fault(Enum):
    TOO_SLOW = auto()
    """It wins, but not in the number of moves that was asked for."""
    ONLY_DRAWS = auto()
    LOSES = auto()
    LOSES_AT_ONCE = auto()
    NOT_ASKED = auto()
    """It does not do what was asked, and nothing more is claimed of it."""
    UNPROVEN = auto()
    """In five in a row, no win is found after it."""


class Task(NamedTuple):
    score: int | None = None
    """The least that a right move is worth."""
    columns: tuple[Move, ...] = ()
    """With no score: the right moves."""
    moves: int | None = None
    """How many right moves finish it, if it does not go on to the end of the game."""


class Marking(NamedTuple):
    right: list[Move]
    faults: dict[Move, Fault]
    """A move that is in neither has yet to be marked, by `mark_one`."""
    lines: Mapping[Move, tuple[Move, ...]] = {}
    """In five in a row, the line from each right move to five."""


def score_to_win_in(position: Position, moves: int) -> int:
    """The least score of a mover who wins within that many moves."""
    return max((position.moves_left + 1) // 2 - moves + 1, 1)


def score_to_survive(position: DropPosition, moves: int) -> int:
    """The least score of a mover whom that many of the other's moves do not beat."""
    return min(moves - position.moves_left // 2, 0)


def moves_keeping(position: DropPosition, score: int, control: Control) -> list[Move]:
    oracle = shared_oracle()
    return [move for move in position.legal_moves() if oracle.keeps(position, move, score, control)]


def loses_at_once(position: Position, move: Move) -> bool:
    """Whether the other side can then complete a line and win, or is handed one by a pop."""
    if position.rules.counts_points:
        return False
    after = position.play(move)
    outcome = after.outcome()
    return outcome.winner is after.turn if outcome else bool(after.completing_moves(after.turn))


def mark(position: Position, task: Task, control: Control) -> Marking:
    """Where the moves are too many to prove them all, it gives just one that wins."""
    analyser = variant_of(position).analyser
    if task.score is None:
        right = list(task.columns)
    elif isinstance(analyser, ChanceAnalyser):
        if not (win := analyser.win(position, control, _NODES_FOR_AN_ANSWER)):
            raise NoProofError("this position is too hard to prove")
        return Marking([win.line[0]], {}, {win.line[0]: win.line})
    else:
        right = moves_keeping(solvable(position), task.score, control)
    wrong = [move for move in position.legal_moves() if move not in right]
    return Marking(right, {move: _fault(position, move, task, control) for move in wrong})


def mark_one(position: Position, move: Move, marking: Marking, control: Control) -> Marking:
    """`marking` with one more move. Any that is proven to win is right, however slowly."""
    analyser, after = variant_of(position).analyser, position.play(move)
    assert isinstance(analyser, ChanceAnalyser)
    if loses_at_once(position, move):
        fault = Fault.LOSES_AT_ONCE
    elif analyser.win(after, control, _NODES_FOR_A_FAULT // 4):
        fault = Fault.LOSES
    elif loss := analyser.loss(after, control, _NODES_FOR_A_TRY):
        lines = {**marking.lines, move: (move, *loss.line)}
        return Marking([*marking.right, move], marking.faults, lines)
    else:
        fault = Fault.UNPROVEN
    return marking._replace(faults=marking.faults | {move: fault})


def _fault(position: Position, move: Move, task: Task, control: Control) -> Fault:
    oracle = shared_oracle()
    if loses_at_once(position, move):
        return Fault.LOSES_AT_ONCE
    if not isinstance(position, DropPosition):
        return Fault.NOT_ASKED
    if task.score is None:
        # That a first move on the edge loses in 20 is no help to someone who is learning the rules.
        is_punished = not position.rules.counts_points and not oracle.keeps(
            position, move, score_to_survive(position, SHORT_WIN), control
        )
        return Fault.LOSES if is_punished else Fault.NOT_ASKED
    if task.score <= 0:
        return Fault.LOSES
    oracle.solver(control, position.rules)  # Loading it must not fall within the budget.
    with control.budget(nodes=_NODES_FOR_A_FAULT):
        if oracle.keeps(position, move, 1, control):
            return Fault.TOO_SLOW
        return Fault.ONLY_DRAWS if oracle.keeps(position, move, 0, control) else Fault.LOSES
    return Fault.NOT_ASKED
