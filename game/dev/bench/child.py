"""A simulated six-year-old: the yardstick for the foot of the ladder."""

from dataclasses import dataclass

from ...players.decision import Decision
from ...players.player import Turn
from ...variants.analyser import solvable
from ...variants.variant import Variant

_NOTICES = 0.6
_COLUMN_WEIGHTS = (1, 2, 3, 4, 3, 2, 1)


@dataclass(frozen=True)
class Child:
    """Often takes a four, or else often blocks one, or else drops a disc near the middle."""

    def __str__(self) -> str:
        return "child"

    def check(self, variant: Variant) -> None:
        solvable(variant.empty_board)

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        position, rng = solvable(turn.position), turn.rng
        for side in (position.turn, position.turn.other):
            if (columns := position.completing_moves(side)) and rng.random() < _NOTICES:
                return Decision(rng.choice(columns), "chance")
        moves = position.legal_moves()
        (move,) = rng.choices(moves, [_COLUMN_WEIGHTS[move] for move in moves])
        return Decision(move, "chance")


CHILD = Child()
