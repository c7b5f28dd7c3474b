"""A search of the user's own design."""

from dataclasses import dataclass, replace

from ..engine.minimax.deepening import Limits
from ..engine.minimax.searcher import Recipe
from ..variants.variant import NETWORK, Variant
from .levels import HARD, network_move, searched_move
from .perfect import perfect_move
from .player import Decision, Turn

DEFAULT_DEPTH = 4
DEEPEST = 225
# With more empty cells than this, the solver reaches the end far sooner than minimax does.
_SOLVE_ABOVE_EMPTIES = 20


@dataclass(frozen=True)
class Custom:
    """Without `seconds`, it gives exactly the minimax value at its depth."""

    depth: int | None = None
    heuristic: str | None = None
    pruning: bool = True
    seconds: float | None = None

    @property
    def deepest(self) -> int:
        return self.depth or (DEEPEST if self.seconds else DEFAULT_DEPTH)

    def __str__(self) -> str:
        settings = {
            "depth": self.depth or (None if self.seconds else DEFAULT_DEPTH),
            "heuristic": self.heuristic,
            "pruning": None if self.pruning else "off",
            "time": self.seconds and f"{self.seconds:g}",
        }
        return ",".join(f"{key}={value}" for key, value in settings.items() if value)

    def check(self, variant: Variant) -> None:
        variant.heuristic(self.heuristic)

    def search_depth(self, variant: Variant) -> int:
        return 0 if self._is_network(variant) else self.deepest

    def _is_network(self, variant: Variant) -> bool:
        """A time alone asks for the strongest search that there is."""
        is_time_alone = bool(self.seconds) and self == Custom(seconds=self.seconds)
        return is_time_alone and variant.levels[HARD.name].heuristic == NETWORK

    def decide(self, turn: Turn) -> Decision:
        if self._is_network(turn.variant):
            return network_move(turn, seconds=self.seconds)
        heuristic, seconds = turn.variant.heuristic(self.heuristic), self.seconds
        reaches_the_end = (self.depth or 0) >= turn.position.moves_left > _SOLVE_ABOVE_EMPTIES
        if (
            self.pruning
            and reaches_the_end
            and turn.variant.has_solver
            and not turn.variant.rules.pops
        ):
            # Half the time is kept for a search, in case the solver does not get there.
            seconds = seconds and seconds / 2
            if solved := perfect_move(turn, seconds):
                sign = (solved.value > 0) - (solved.value < 0)
                return replace(solved, value=solved.value + sign * heuristic.win)
        recipe = Recipe(self.deepest, heuristic.name, self.pruning)
        return searched_move(turn, recipe, Limits(self.deepest, seconds), heuristic.central_ties)
