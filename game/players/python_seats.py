"""The seats that run somebody's Python function: as an agent, or as our search's heuristic."""

from dataclasses import dataclass

from ..engine.control import Control
from ..engine.minimax.deepening import Limits
from ..engine.minimax.recipe import Recipe
from ..rules.position import History, Position, Side
from ..variants.variant import Variant
from .custom import Custom
from .decision import Decision
from .levels import searched_move
from .outside.answering import MoveQuestion, ValueQuestion
from .outside.file_code import FileCode
from .outside.function_code import FunctionCode
from .player import Turn

Code = FileCode | FunctionCode
DEFAULT_SECONDS = 10.0


@dataclass(frozen=True)
class Agent:
    code: Code
    seconds: float = DEFAULT_SECONDS
    """For each move."""
    names_time: bool = False
    """Whether the seat itself gave the limit, which a command's `--time` then leaves alone."""

    def __str__(self) -> str:
        return f"agent={self.code}" + f",time={self.seconds:g}" * self.names_time

    def check(self, variant: Variant) -> None:
        self.code.check()

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        question = MoveQuestion(
            turn.position,
            self.seconds,
            turn.rng.getrandbits(32),
            turn.history or History(turn.position),
        )
        return Decision(self.code.ask(question, self.seconds, turn.control).number, "agent")


@dataclass(frozen=True)
class HeuristicSearch:
    code: Code
    search: Custom
    """Its depth, pruning and time."""

    def __str__(self) -> str:
        return f"{self.search},heuristic={self.code}"

    def check(self, variant: Variant) -> None:
        self.code.check()

    def search_depth(self, variant: Variant) -> int:
        return self.search.deepest

    def decide(self, turn: Turn) -> Decision:
        depth = self.search.deepest
        recipe = Recipe(depth, self.code.short_name, self.search.pruning, outside=self)
        return searched_move(turn, recipe, Limits(depth, self.search.seconds), central_ties=False)

    def value(
        self,
        position: Position,
        side: Side,
        depth: int,
        window: tuple[int, int],
        pruning: bool,
        control: Control,
    ) -> int:
        question = ValueQuestion(position, side, depth, *window, pruning)
        reply = self.code.ask(question, DEFAULT_SECONDS, control)
        control.count_node(reply.nodes)
        value: int = reply.number
        return value
