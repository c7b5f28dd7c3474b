"""Finds the repertoire and the drills of the road to beating Perfect, with the solver."""

import random

from ...coach.best_play import BestPlay
from ...coach.course import LAST_MOVE, Course, Opening
from ...engine.control import Control
from ...engine.oracle import shared_oracle
from ...engine.solver.book import book_key
from ...notation.moves import read_game, write_game
from ...rules.drop import DropPosition
from ...rules.position import Move

_DRILLS_IN_A_STAGE = 12
_STAGES_BEFORE_THE_LAST = 3
Line = tuple[Move, ...]


def make_course(seed: int, control: Control) -> Course:
    play, repertoire = BestPlay(control), dict[int, Opening]()
    layer: dict[int, Line] = {book_key(DropPosition()): ()}
    for _ in range(0, LAST_MOVE, 2):
        following: dict[int, Line] = {}
        for key, line in layer.items():
            opening = repertoire[key] = _opening(line, following, play, control)
            after = opening.position.play(opening.move)
            for reply in opening.replies:
                following.setdefault(book_key(after.play(reply)), (*line, opening.move, reply))
        layer = following
    return Course(repertoire, _stages(list(layer.values()), random.Random(seed), play, control))


def _position(line: Line) -> DropPosition:
    return read_game(_written(line), DropPosition())[1]


def _written(line: Line) -> str:
    return write_game(list(line), DropPosition())


def _opening(line: Line, reached: dict[int, Line], play: BestPlay, control: Control) -> Opening:
    """Of the quickest wins, the one that leaves the fewest new positions to learn."""
    position = _position(line)
    score = shared_oracle().score(position, control)
    replies = {
        move: tuple(sorted(play.moves(position.play(move), -score)))
        for move in play.moves(position, score)
    }

    def new_positions(move: Move) -> int:
        return len(
            {book_key(position.play(move).play(each)) for each in replies[move]} - reached.keys()
        )

    move = min(replies, key=new_positions)
    return Opening(_written(line), move, tuple(sorted(play.moves(position, 1))), replies[move])


def _stages(
    ends: list[Line], rng: random.Random, play: BestPlay, control: Control
) -> list[list[str]]:
    """Walks from the end of the repertoire to a plain proof, and deals out what it passes."""

    def lead_from(line: Line) -> Line:
        position = _position(line)
        return play.win(position, shared_oracle().score(position, control)).lead

    leads = {end: lead_from(end) for end in rng.sample(ends, len(ends))}
    furthest = sorted(
        (end for end in leads if _can_slip(end, play)), key=lambda end: -len(leads[end])
    )
    stages: list[dict[int, Line]] = [{} for _ in range(_STAGES_BEFORE_THE_LAST)]
    stages.append({book_key(_position(end)): end for end in furthest[:_DRILLS_IN_A_STAGE]})
    for end, lead in leads.items():
        for line in (end + lead[:plies] for plies in range(0, len(lead), 2)):
            key, moves_away = book_key(_position(line)), (len(lead_from(line)) + 1) // 2
            is_wanted = (
                moves_away < len(stages) and len(stages[moves_away - 1]) < _DRILLS_IN_A_STAGE
            )
            if is_wanted and key not in stages[-1] and _can_slip(line, play):
                stages[moves_away - 1][key] = line
    # A fuller board is easier, so it comes first.
    return [sorted(map(_written, stage.values()), key=len, reverse=True) for stage in stages]


def _can_slip(line: Line, play: BestPlay) -> bool:
    """Whether there is something to find: no line to make or block, and most moves lose the win."""
    position = _position(line)
    is_forced = any(map(position.completing_moves, (position.turn, position.turn.other)))
    return not is_forced and 2 * len(list(play.moves(position, 1))) <= len(position.legal_moves())
