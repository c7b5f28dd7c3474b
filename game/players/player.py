"""The one protocol that every computer player follows."""

import random
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Final, Literal, Protocol

from ..engine.control import Control
from ..engine.minimax.searcher import Recipe
from ..rules.position import History, Move, Position, require_unfinished
from ..variants.modes import variant_of
from ..variants.variant import Variant
from .forfeit import Forfeit as Forfeit

Source = Literal["search", "solver", "book", "chance", "program", "agent"]


@dataclass(frozen=True)
class Decision:
    move: Move
    source: Source
    value: int = 0
    """For the side to move: the search's minimax value, or Perfect's exact score."""
    proven: bool = False
    depth: int = 0
    recipe: Recipe | None = None
    """How to repeat the search, if there was one."""
    nodes: int = 0
    seconds: float = 0.0
    """A player that gives none is timed by `choose`."""
    position: Position | None = None
    """Where it was made."""
    wrong_turn_line: bool = False
    """Whether an outside program's file failed to say who moves next."""


@dataclass(frozen=True)
class Turn:
    """All that a player is given for one move."""

    position: Position
    rng: random.Random
    control: Control
    """A player raises Stopped soon after this is cancelled."""
    avoid: Collection[Move] = ()
    """Moves to pass over, where another is just as good."""
    history: History | None = None

    @property
    def variant(self) -> Variant:
        return variant_of(self.position)

    def pick(self, equal: Sequence[Move]) -> Move:
        """One of these moves by lot, and not one to avoid if there is another."""
        return self.rng.choice([move for move in equal if move not in self.avoid] or equal)


class Player(Protocol):
    """Its `str` is how its seat is written."""

    def check(self, variant: Variant) -> None:
        """Raise UnsupportedError if it cannot play this variant."""

    def search_depth(self, variant: Variant) -> int:
        """How many levels its tree can have. 0 if it has no tree."""

    def decide(self, turn: Turn) -> Decision: ...


class Human(Enum):
    """The seat whose moves come from outside the program."""

    HUMAN = "human"

    def __str__(self) -> str:
        return self.value


HUMAN: Final = Human.HUMAN
Seat = Player | Human


def choose(
    player: Player,
    position: Position,
    rng: random.Random,
    control: Control,
    avoid: Collection[Move] = (),
    history: History | None = None,
) -> Decision:
    """The player's decision, with what it cost. Raises Stopped if `control` is cancelled."""
    require_unfinished(position)
    started, counted = time.perf_counter(), control.nodes
    decision = player.decide(Turn(position, rng, control, avoid, history))
    seconds = decision.seconds or time.perf_counter() - started
    return replace(decision, nodes=control.nodes - counted, seconds=seconds, position=position)


def seeded(seed: int | None, position: Position) -> random.Random:
    """Chance that depends on the seed and the position alone, and not on earlier questions."""
    return random.Random(None if seed is None else f"{seed} {sorted(position.pieces().items())}")
