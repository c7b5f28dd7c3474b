"""Finds puzzles of five in a row in the engine's own games. Each is a proven win."""

import random
from collections.abc import Iterator

from ...coach.puzzles import EASY, Puzzle, Theme
from ...coach.shapes import Name, is_by_fours, made_at
from ...coach.threats import passed
from ...engine.control import Control
from ...engine.five import engine
from ...engine.scores import moves_to_win
from ...rules.errors import FileError
from ...rules.position import Move, Position
from ...variants.analyser import ChanceAnalyser, Value, with_stones
from ...variants.variant import Variant

_RANDOM_MOVES, _MOST_STONES = 4, 50
_NODES_FOR_A_MOVE = 2_000
# A puzzle that is slow to prove would be slow to play and to test.
_NODES_TO_FIND, _NODES_TO_RECHECK = 10_000, 500_000
_FAIR_CHANCE = 0.3
_LENGTHS = range(3, 11)
_LONGEST_EASY, _LONGEST_MIDDLING = 4, 6


def from_a_game(variant: Variant, rng: random.Random, control: Control) -> Iterator[Puzzle]:
    """Each position of one game that makes a puzzle. The loser defends as the proofs do."""
    position, moves = variant.empty_board, list[Move]()
    opening = rng.sample(variant.opening_moves, _RANDOM_MOVES)
    reply: tuple[Move, ...] = ()
    while not position.outcome() and len(moves) < _MOST_STONES:
        if opening or reply:
            move, reply = opening.pop() if opening else reply[0], ()
        elif win := _win(variant, position, control, _NODES_TO_FIND):
            puzzle = _labelled(variant, position.write_moves(moves), position, win)
            if puzzle and _is_urgent(position, control):
                yield puzzle
            move, reply = win.line[0], win.line[1:]
        else:
            move = engine.best(with_stones(position), control, nodes=_NODES_FOR_A_MOVE)[0].move
        moves.append(move)
        position = position.play(move)


def rechecked(puzzle: Puzzle, control: Control) -> Puzzle:
    """It keeps its labels, since a later proof may well take another way."""
    if not _win(puzzle.variant, puzzle.position, control, _NODES_TO_RECHECK):
        raise FileError("no win is proven in the puzzle {moves}", moves=puzzle.moves)
    return puzzle


def _win(variant: Variant, position: Position, control: Control, nodes: int) -> Value | None:
    assert isinstance(variant.analyser, ChanceAnalyser)
    return variant.analyser.win(position, control, nodes)


def _is_urgent(position: Position, control: Control) -> bool:
    """Whether an idle move would give the other side a fair chance. If not, anything wins."""
    reply = engine.best(with_stones(passed(position)), control, nodes=_NODES_TO_FIND)[0]
    return reply.chance >= _FAIR_CHANCE


def _labelled(variant: Variant, moves: str, position: Position, win: Value) -> Puzzle | None:
    """None if the win is too short or too long, or if its first move is forced."""
    length, side = moves_to_win(position, win.score), position.turn
    if length not in _LENGTHS or position.completing_moves(side.other):
        return None
    first = made_at(with_stones(position), side, win.line[0])
    if variant.rules.rule == "renju":
        theme = Theme.RENJU
    elif not is_by_fours(position, win.line, side):
        theme = Theme.THREATS
    else:
        is_at_once = length == _LENGTHS[0] and first and first.name is Name.FOUR_THREE
        theme = Theme.FOUR_THREE if is_at_once else Theme.FOURS
    difficulty = EASY + (length > _LONGEST_EASY) + (length > _LONGEST_MIDDLING)
    return Puzzle(variant, moves, win.score, theme, difficulty, has_one_answer=False)
