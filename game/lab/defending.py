"""Grading for five in a row, where no score is exact: only a proven loss is wrong."""

import random
from dataclasses import replace

from ..engine.control import Control
from ..engine.five.prover import Prover
from ..rules.five import FivePosition
from ..rules.position import History, Move, Side

_NODES = 200_000
"""A limit on work and not on time, so that a seed repeats."""
_MOST_STONES, _REACH = 60, 2


def proven_losses(position: FivePosition, control: Control) -> dict[Move, int]:
    """-1 for a move that lets the other side win by a run of fours, and 0 for any other.

    Empty if that tells no move from another.
    """
    prover = Prover(position, position.turn.other, control, _NODES)
    scores = dict.fromkeys(position.legal_moves(), 0)
    with control.budget(nodes=_NODES):
        for move in scores:
            scores[move] = -bool(prover.by_fours(position.play(move))[0])
        return scores if len(set(scores.values())) > 1 else {}
    return {}


def threatened(
    start: FivePosition, plies: range, rng: random.Random, control: Control
) -> tuple[History, FivePosition, dict[Move, int]] | None:
    """One side attacks at random, until it threatens a win in that many plies."""
    position, moves, attacker = start, list[Move](), rng.choice(list(Side))
    prover = Prover(start, attacker, control, _NODES)
    with control.budget(nodes=_NODES):
        while len(moves) < _MOST_STONES and not position.outcome():
            length, move = prover.by_fours(replace(position, turn=attacker))
            defends = length > 0 and position.turn is not attacker
            is_wanted = defends and length in plies and not _can_put_off(position)
            if is_wanted and (scores := proven_losses(position, control)):
                return History(start, tuple(moves)), position, scores
            if not (defends and move in position.legal_moves()):
                move = rng.choice(_near(position, moves[attacker::2], rng))
            moves.append(move)
            position = position.play(move)
    return None


def _can_put_off(position: FivePosition) -> bool:
    """With a four of its own, which would pass for a defence."""
    return any(position.open_windows(position.turn, 2))


def _near(position: FivePosition, stones: list[Move], rng: random.Random) -> list[Move]:
    """The legal moves in line with one of these and close to it, or else to the centre."""
    legal, middle = position.legal_moves(), position.rules.width // 2
    x, y = position.landing(rng.choice(stones)) if stones else (middle, middle)
    steps = ((a * n, b * n) for a in (-1, 0, 1) for b in (-1, 0, 1) for n in range(1, _REACH + 1))
    cells = filter(position.rules.has_cell, ((x + a, y + b) for a, b in steps))
    return [move for move in map(position.move_at, cells) if move in legal] or legal
