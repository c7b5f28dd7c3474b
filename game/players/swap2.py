"""Swap2, the opening that takes away Black's advantage, and how the computer plays it.

One player places three stones: black, white and black. The other picks a colour, or adds a white
and a black stone and leaves the pick to the first. Then White moves. The stones alternate as in
any game, so only the seats know of Swap2, and positions do not.
"""

import math
import random
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ..engine.control import Control
from ..engine.five.engine import best
from ..rules.five import FivePosition
from ..rules.position import Move, Position, Side
from ..variants.modes import variant_of
from .ladder import ladder, opponent_of
from .player import Player

FIRST_STONES, MORE_STONES = 3, 2


class Pick(StrEnum):
    BLACK = "black"
    WHITE = "white"
    ADD_TWO = "add-two"


Step = Move | Pick


class Stage(NamedTuple):
    """What the opening asks for next."""

    is_openers: bool
    """Whether it asks the player who placed the first stone."""
    picks: tuple[Pick, ...] = ()
    """With none, it asks for a stone."""
    stones: int = 0
    """How many will be on the board when this player has finished placing."""


def stage_after(steps: Sequence[Step]) -> Stage | None:
    """None once the colours are settled."""
    if len(steps) < FIRST_STONES:
        return Stage(True, stones=FIRST_STONES)
    if len(steps) == FIRST_STONES:
        return Stage(False, tuple(Pick))
    added = len(steps) - FIRST_STONES - 1
    if steps[FIRST_STONES] is not Pick.ADD_TWO or added > MORE_STONES:
        return None
    if added < MORE_STONES:
        return Stage(False, stones=FIRST_STONES + MORE_STONES)
    return Stage(True, (Pick.BLACK, Pick.WHITE))


def opener_is_white(steps: Sequence[Step]) -> bool:
    picks = [each for each in steps if isinstance(each, Pick)]
    return picks in ([Pick.BLACK], [Pick.ADD_TWO, Pick.WHITE])


_NODES_ON_RUNG_0, _RUNG_OF_OTHERS = 100, 10
_POINTS_TRIED, _FINALISTS = 40, 4
_LEVEL = 0.03
"""So near an even chance, it would rather leave the pick to the other player."""


def computers_step(
    player: Player, position: Position, stage: Stage, rng: random.Random, control: Control
) -> Step:
    """Each rung judges with twice the work of the one below, so the lowest often judge badly."""
    assert isinstance(position, FivePosition)
    variant = variant_of(position)
    opponent = opponent_of(player, variant)
    rung = ladder(variant).index(opponent) + 1 if opponent else _RUNG_OF_OTHERS
    nodes = _NODES_ON_RUNG_0 << rung

    def whites_lead(board: FivePosition, nodes: int) -> float:
        assert board.turn is Side.SECOND
        return best(board, control, nodes=nodes)[0].chance - 0.5

    if stage.picks:
        lead = whites_lead(position, nodes)
        if abs(lead) < _LEVEL and Pick.ADD_TWO in stage.picks:
            return Pick.ADD_TWO
        return Pick.WHITE if lead > 0 else Pick.BLACK
    stones = position.pieces()
    middle = (position.rules.width // 2,) * 2

    def distance(move: Move) -> float:
        return min(math.dist(position.landing(move), each) for each in stones or [middle])

    nearest = sorted(position.legal_moves(), key=distance)
    if len(stones) + 1 < stage.stones:
        return rng.choice(nearest[: 20 if stones else _POINTS_TRIED])
    # The last stone levels the game, and may have to stand well away to do so.
    tried = rng.sample(nearest[: len(nearest) * 2 // 3], _POINTS_TRIED)
    tried.sort(key=lambda move: abs(whites_lead(position.play(move), nodes // 16)))
    return min(
        tried[:_FINALISTS], key=lambda move: abs(whites_lead(position.play(move), nodes // 2))
    )
