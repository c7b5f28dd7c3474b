"""The five-in-a-row engine: the best moves with their chances, and proofs of wins.

It plays every size and rule, but knows nothing of take-over or Swap2. A search that is limited
by nodes repeats exactly.
"""

import collections
import functools
import itertools
import math
import time
from collections.abc import Iterator
from typing import NamedTuple

from ...rules.five import FivePosition
from ...rules.position import Move, require_unfinished
from ..control import Control, Words
from ..jit import loading
from .notes import (
    EXCLUDED,
    LINES,
    LONGEST_LINE,
    NAT,
    NOISE,
    PLY,
    ROOT_VALUE,
    WIN,
    WON,
)
from .patterns import SPOTS, move_at
from .prover import Proof as Proof
from .prover import Prover
from .root import KERNEL as KERNEL
from .root import Root, table_for

DEEPEST = 60
_WINDOW = 30
_DEPTHS_AFTER_A_WIN = 4


class Candidate(NamedTuple):
    move: Move
    value: int
    """An estimate for the side to move: the logarithm of its odds, in 200ths."""
    line: tuple[Move, ...]
    """The main line, starting with `move`."""

    @property
    def chance(self) -> float:
        """From 0 to 1. A draw counts as half."""
        return (1 + math.tanh(self.value / NAT / 2)) / 2


@functools.cache
def _shared_table() -> Words:
    return table_for(1 << 30)


def think(
    position: FivePosition,
    control: Control,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    count: int = 1,
    noise: int = 0,
    seed: int = 0,
) -> Iterator[list[Candidate]]:
    """The best `count` moves after each depth, best first. Depth 1 is always finished.

    `noise` blurs each estimate by up to that value, in a way that `seed` decides.
    """
    require_unfinished(position)
    loading.load(KERNEL, control)
    # What an earlier search left in the table would keep this one from repeating exactly.
    table = _shared_table() if nodes is None else table_for(nodes)
    root = Root.of(position, table, (noise, seed))
    root.notes[NOISE] = noise
    if not any(position.stones):
        # No line has begun, so the network cannot tell the inner points apart.
        root.notes[EXCLUDED : EXCLUDED + SPOTS] = 1
        root.notes[EXCLUDED + root.spots[position.moves_centre_first()[:count]]] = 0
    return deepen(root, control, seconds, nodes, count)


def best(
    position: FivePosition,
    control: Control,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    count: int = 1,
) -> list[Candidate]:
    depths = think(position, control, seconds=seconds, nodes=nodes, count=count)
    return collections.deque(depths, maxlen=1)[0]


def deepen(
    root: Root, control: Control, seconds: float | None, nodes: int | None, count: int = 1
) -> Iterator[list[Candidate]]:
    started, counted = time.perf_counter(), control.nodes
    found: list[Candidate] = []
    _search_depth(root, control, 1, count, [], found)
    yield found
    decided = 0
    for depth in range(2, DEEPEST):
        decided = decided + 1 if all(abs(each.value) >= WON for each in found) else 0
        if decided > _DEPTHS_AFTER_A_WIN:
            return
        before, found, is_finished = found, [], False
        with control.budget(
            None if seconds is None else seconds - (time.perf_counter() - started),
            None if nodes is None else nodes - (control.nodes - counted),
        ):
            _search_depth(root, control, depth, count, before, found)
            is_finished = True
        if is_finished or len(found) == len(before):
            yield found
        if not is_finished:
            return


def _search_depth(
    root: Root,
    control: Control,
    depth: int,
    count: int,
    before: list[Candidate],
    found: list[Candidate],
) -> None:
    """Fills `found` as it goes, since a better move counts even if time runs out after it."""
    from .kernels import search

    control.depth, notes = depth, root.notes
    try:
        for index in range(count):
            window = _WINDOW if depth > 3 and index < len(before) else 2 * WIN
            value = before[index].value if index < len(before) else 0
            alpha, beta = value - window, value + window
            while True:
                notes[LINES] = 0
                try:
                    value = root.run(search, control, depth * PLY, max(alpha, -WIN), min(beta, WIN))
                finally:
                    spots = itertools.takewhile(bool, notes[LINES : LINES + LONGEST_LINE].tolist())
                    if line := tuple(move_at(spot, root.size) for spot in spots):
                        found[index:] = [Candidate(line[0], int(notes[ROOT_VALUE]), line)]
                if alpha < value < beta:
                    break
                window *= 2
                alpha, beta = min(alpha, value - window), max(beta, value + window)
            if len(found) == index:
                return
            notes[EXCLUDED + root.spots[found[index].move]] = 1
    finally:
        notes[EXCLUDED + root.spots[[each.move for each in found]]] = 0
        found.sort(key=lambda each: -each.value)


def prove_win(
    position: FivePosition,
    control: Control,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    fours_only: bool = False,
) -> Proof | None:
    """For the side to move. None if no proof was found, which proves nothing."""
    prover = Prover(position, position.turn, control, nodes)
    with control.budget(seconds, nodes):
        prover.search(fours_only=fours_only)
    return prover.proof()


def prove_loss(
    position: FivePosition,
    control: Control,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
) -> Proof | None:
    """That the side to move loses, whatever it plays."""
    prover = Prover(position, position.turn.other, control, nodes)
    with control.budget(seconds, nodes):
        prover.search()
    return prover.proof()
