"""The five-in-a-row engine's games against itself, as samples to fit its network to."""

import collections
import random

import numpy as np
from numpy.typing import NDArray

from ...engine.control import Control
from ...engine.five.engine import Candidate, deepen
from ...engine.five.notes import WIN, WON
from ...engine.five.patterns import FIVE
from ...engine.five.root import Root, table_for
from ...engine.five.weights import Tables
from ...rules.position import Move, Side
from ...rules.rules import Rules
from .five_fitting import SAMPLE

_MOST_STONES = 110
_STRAY_MOVES = 0.06
"""A search meets far more bad moves than a game does, so it must learn those positions too."""
_HINDSIGHT = 0.85
"""How much of a position's target comes from the next one's, and not from its own search."""


def play_game(rules: Rules, tables: Tables, nodes: int, rng: random.Random) -> NDArray[np.void]:
    stones, control = bytearray(rules.cells), Control()
    root = Root(rules, bytes(stones), Side.FIRST, tables, table_for(8 * nodes), None)

    def search(nodes: int, count: int = 1) -> list[Candidate]:
        return collections.deque(deepen(root, control, None, nodes, count), maxlen=1)[0]

    def play(move: Move) -> None:
        stones[move] = root.turn + 1
        root.play(move)

    for move in _opening(rules, rng):
        play(move)
    # The move that leaves it most nearly level makes a long game.
    play(min(search(0, 24), key=lambda each: abs(each.value)).move)
    turns = []
    while rules.cells - stones.count(0) < _MOST_STONES:
        is_forced = root.board[1].max() >= FIVE
        if not (found := search(0 if is_forced else nodes)):
            break
        best = played = found[0]
        if rng.random() < _STRAY_MOVES and not is_forced:
            played = rng.choice([each for each in search(0, 8) if each.value > -WON] or [best])
        turns.append((bytes(stones), root.turn, best, played.move == best.move, is_forced))
        if abs(best.value) >= WIN - 7:
            break
        play(played.move)

    samples, later = [], None
    for board, turn, best, was_played, is_forced in reversed(turns):
        chance = best.chance
        if later is not None and was_played and abs(best.value) < WON:
            chance += (1 if is_forced else _HINDSIGHT) * (1 - later - chance)
        later = chance
        if not is_forced:
            samples.append((np.frombuffer(board, np.uint8), turn, best.move, chance))
    return np.array(samples, SAMPLE)


def _opening(rules: Rules, rng: random.Random) -> list[Move]:
    """A few stones around one point, which may be near an edge, as in engines' tournaments."""
    size, count, spread = rules.width, rng.randint(2, 7), rng.uniform(1.2, 3)
    centre = [rng.triangular(-1, size) for _ in range(2)]
    moves: list[Move] = []
    while len(moves) < count:
        column, row = (round(rng.gauss(each, spread)) for each in centre)
        if rules.has_cell((column, row)) and row * size + column not in moves:
            moves.append(row * size + column)
    return moves
