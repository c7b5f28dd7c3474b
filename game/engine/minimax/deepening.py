"""Chooses among the moves at the root, deepening until a limit is reached."""

from dataclasses import dataclass
from typing import NamedTuple

from ...rules.position import Move
from ..control import Control
from ..jit import loading
from .searcher import DEEPEN_ABOVE, Method, P, Searcher


@dataclass(frozen=True)
class Limits:
    depth: int
    seconds: float | None = None
    """Stop deepening after this long. Depth 1 is always finished."""
    nodes: int | None = None
    """Stop deepening after this much work: unlike a time limit, it repeats exactly."""


class Finding(NamedTuple):
    """The minimax value at `depth`, and every move that reaches it."""

    value: int
    moves: list[Move]
    depth: int
    proven: bool


def search_root(
    searcher: Searcher[P], position: P, depth: int, order: list[Move], control: Control
) -> Finding:
    control.depth = depth
    best, moves = searcher.best_moves(position, depth, order, control)
    return Finding(best, moves, depth, searcher.is_proof(position, depth, best))


def deepen(searcher: Searcher[P], position: P, limits: Limits, control: Control) -> Finding:
    """The deepest finished search. Raises Stopped only if it is cancelled."""
    loading.load(searcher.kernel, control)
    deepest = min(limits.depth, position.moves_left)
    order = searcher.moves(position)
    unlimited = limits.seconds is None and limits.nodes is None
    if unlimited and (searcher.method is not Method.FAST or deepest <= DEEPEN_ABOVE):
        return search_root(searcher, position, deepest, order, control)

    finding = search_root(searcher, position, 1, order, control)
    with control.budget(limits.seconds, limits.nodes):
        for depth in searcher.depths_towards(deepest) if unlimited else range(2, deepest + 1):
            if abs(finding.value) >= searcher.heuristic.win:
                break
            order.sort(key=lambda move: move not in finding.moves)
            finding = search_root(searcher, position, depth, order, control)
    # A deeper search cannot change a win or a loss.
    return finding._replace(depth=deepest) if unlimited else finding


def favourites(searcher: Searcher[P], position: P, equal: list[Move], central: bool) -> list[Move]:
    """Narrow down equal moves: block even when lost anyway, and perhaps keep to the centre."""
    urgent = searcher.urgent(position)
    moves = [move for move in searcher.moves(position) if move in equal]
    moves = [move for move in moves if move in urgent] or moves
    if central:
        return [min(moves, key=lambda move: searcher.distance_to_centre(position, move))]
    return moves
