"""What each column is worth: an estimate at once, and then a proof."""

from typing import NamedTuple

from game.engine.control import Control
from game.engine.minimax.recipe import Recipe
from game.engine.minimax.searcher import INFINITY
from game.engine.scores import moves_to_win
from game.engine.solver.oracle import Oracle
from game.players.seats import NO_PROOFS_IN_FIVE
from game.rules.drop import DropPosition
from game.rules.errors import UnsupportedError
from game.rules.notation.moves import read_drop_position
from game.rules.position import Mode, Move

ESTIMATE_DEPTH = 8


class Verdict(NamedTuple):
    """For the side that plays the move."""

    value: int
    """An exact score if proven, or else the default heuristic's minimax value."""
    proven: bool


Verdicts = dict[Move, Verdict]


def solvable_position(text: str, mode: str) -> DropPosition:
    if Mode.parse(mode) is Mode.FIVE:
        raise UnsupportedError(NO_PROOFS_IN_FIVE)
    return read_drop_position(text, Mode.parse(mode))


def estimates(position: DropPosition, control: Control) -> Verdicts:
    searcher = Recipe(ESTIMATE_DEPTH).searcher(position)
    return {
        move: Verdict(
            searcher.value(position.play(move), ESTIMATE_DEPTH - 1, -INFINITY, INFINITY, control),
            proven=False,
        )
        for move in position.legal_moves()
    }


class Analysis:
    """Fills in while `run` works, and may be read from another thread meanwhile."""

    def __init__(self, position: DropPosition) -> None:
        self.position = position
        self.verdicts: Verdicts = {}
        self.estimates: Verdicts = {}
        """Kept because a mix of proofs and estimates cannot be ranked."""

    @property
    def proven(self) -> bool:
        return bool(self.verdicts) and all(each.proven for each in self.verdicts.values())

    def run(self, oracle: Oracle, control: Control) -> None:
        self.verdicts = self.estimates = guesses = estimates(self.position, control)
        for move in sorted(guesses, key=guesses.__getitem__, reverse=True):
            score = -oracle.score(self.position.play(move), control)
            self.verdicts = self.verdicts | {move: Verdict(score, proven=True)}


def best_moves(verdicts: Verdicts) -> list[Move]:
    top = max(verdicts.values())
    return sorted(move for move, verdict in verdicts.items() if verdict == top)


def points_text(points: int) -> str:
    return f"{points} point{'' if points == 1 else 's'}"


def forecast(position: DropPosition, score: int, names: tuple[str, str]) -> str:
    """An exact score in words, such as "Red wins in 3"."""
    if score == 0:
        return "A draw"
    winner = names[position.turn if score > 0 else position.turn.other]
    if position.mode is Mode.POINTS:
        return f"{winner} wins by {points_text(abs(score))}"
    if position.outcome():
        return f"{winner} has won"
    return f"{winner} wins in {moves_to_win(position, score)}"
