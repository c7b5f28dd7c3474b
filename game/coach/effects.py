"""What a move does, read from the board with no search."""

from collections.abc import Mapping
from typing import NamedTuple

from ..rules.bits import Cell
from ..rules.position import Line, Move, Position, Side, is_pop
from .diagram import adds_piece
from .tasks import loses_at_once
from .threats import Pattern, Win, passed, quick_win, ready_lines, threats_of, trap_moves


class Effects(NamedTuple):
    made: tuple[Line, ...]
    blocked: tuple[Line, ...]
    """The opponent's lines that lacked only this cell, or that this pop stops."""
    threats: Mapping[Cell, Line]
    """The mover's new threats."""
    urgent: tuple[Cell, ...]
    """Where the mover now threatens to complete a line at once, and did not before.

    For a pop, it is the disc to pop.
    """
    spoiled: tuple[Line, ...]
    """The opponent's lines that lacked this cell and one more."""
    built: tuple[Line, ...]
    """The mover's unfinished lines through this cell that are still open, the fullest first."""
    stops: Win | None = None
    """The trap or forcing run that the opponent had ready, if none is left after the move."""
    prepares: Win | None = None
    """The trap that the mover has ready now, and had not before."""


def effects_of(position: Position, move: Move) -> Effects:
    side, cell, after = position.turn, position.landing(move), position.play(move)
    rules, had = position.rules, threats_of(position, side)

    def through(board: Position, owner: Side, gaps: int) -> tuple[Line, ...]:
        windows = board.open_windows(owner, gaps) if adds_piece(position, move) else ()
        return tuple(line for line, _ in windows if cell in line)

    def ready_for(board: Position) -> list[Cell]:
        return [board.landing(each) for each in board.completing_moves(side)]

    def in_a_picture(win: Win | None) -> Win | None:
        is_plain = win and all(adds_piece(position, each) for each in win.lead)
        return win if win and is_plain and win.proof.pattern is not Pattern.NO_DEFENCE else None

    blocked = position.lines_made_by(side.other, move)
    if is_pop(position, move) and not loses_at_once(position, move):
        blocked = ready_lines(position, side.other)
    effects = Effects(
        made=tuple(position.lines_made_by(side, move)),
        blocked=tuple(blocked),
        threats={gap: line for gap, line in threats_of(after, side).items() if gap not in had},
        urgent=tuple(cell for cell in ready_for(after) if cell not in ready_for(position)),
        spoiled=through(position, side.other, 2),
        built=tuple(
            line for gaps in range(1, rules.connect) for line in through(after, side, gaps)
        ),
    )
    # A threat only puts a trap off, in `points` a trap does not end the game, and stones have
    # their shapes instead.
    is_sharp = ready_for(after) or position.completing_moves(side.other)
    if rules.counts_points or not rules.gravity or after.outcome() or is_sharp:
        return effects
    danger = in_a_picture(quick_win(passed(position)))
    ready = [] if trap_moves(position) else trap_moves(passed(after))
    return effects._replace(
        stops=danger if danger and not quick_win(after) else None,
        prepares=in_a_picture(quick_win(passed(after), ready)) if ready else None,
    )
