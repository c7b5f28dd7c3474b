"""The best moves, and why, in a player's words. Every claim is read from the position."""

import random
from typing import NamedTuple

from game.coach.analysis import Analysis, best_moves, points_text
from game.engine.control import Control
from game.engine.scores import moves_to_win
from game.players.computer import choose
from game.players.seats import Named
from game.rules import bits
from game.rules.drop import DropPosition
from game.rules.five import FivePosition
from game.rules.position import Line, Mode, Move, Side


class Hint(NamedTuple):
    moves: list[Move]
    text: str
    proven: bool


def listed(names: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _direction(line: Line) -> str:
    (first_column, first_row), (second_column, second_row) = line[:2]
    if first_row == second_row:
        return "row"
    return "stack" if first_column == second_column else "diagonal"


def _fours_at(position: DropPosition, side: Side, move: Move) -> list[Line]:
    cell = position.landing(move)
    return [
        line for line in bits.fours(position.discs[side] | bits.cell_bit(*cell)) if cell in line
    ]


def column_hint(analysis: Analysis, opponent: str) -> Hint | None:
    """None until the analysis has something to say."""
    position, proven = analysis.position, analysis.proven
    verdicts = analysis.verdicts if proven else analysis.estimates
    if not verdicts:
        return None
    moves = best_moves(verdicts)
    score = verdicts[moves[0]].value
    others = [verdict.value for move, verdict in verdicts.items() if move not in moves]
    wins_now = position.mode is Mode.CLASSIC and position.columns_completing(position.turn)
    claims = [] if wins_now else _tactics(position, moves, opponent)
    claims.append(_outlook(position, score) if proven else "looks best")
    text = f"Column {listed([position.move_name(move) for move in moves])} {' and '.join(claims)}."
    if not proven:
        text += " This is an estimate."
    elif score < 0 and position.mode is Mode.CLASSIC:
        text += f" With best play {opponent} wins in {moves_to_win(position, score)}."
    elif others and not wins_now:
        text += _warning(position, moves, score, others, opponent)
    return Hint(moves, text, proven)


def _tactics(position: DropPosition, moves: list[Move], opponent: str) -> list[str]:
    """What every one of the moves does at once."""
    claims = []
    scored = {len(_fours_at(position, position.turn, move)) for move in moves}
    if len(scored) == 1 and 0 not in scored:
        claims.append(f"scores {points_text(scored.pop())}")
    blocked = [set(map(_direction, _fours_at(position, position.turn.other, m))) for m in moves]
    if shared := set.intersection(*blocked):
        claims.append(f"blocks {opponent}'s {min(shared)}")
    return claims


def _outlook(position: DropPosition, score: int) -> str:
    if score == 0:
        return "holds the draw"
    if position.mode is Mode.POINTS:
        margin = points_text(abs(score))
        return f"leads to a win by {margin}" if score > 0 else f"limits the loss to {margin}"
    if score < 0:
        return "holds out longest"
    moves = moves_to_win(position, score)
    return "wins now" if moves == 1 else f"wins in {moves}"


def _warning(
    position: DropPosition, moves: list[Move], score: int, others: list[int], opponent: str
) -> str:
    their_threats = position.threats(position.turn.other)
    under_threats = {
        column for column, _ in bits.cells_of(bits.playable(position.empty) << 1 & their_threats)
    }
    if position.mode is Mode.CLASSIC and set(position.legal_moves()) - set(moves) <= under_threats:
        return f" Anything else lets {opponent} win above it."
    if max(others) < 0 <= score:
        return " Anything else loses."
    return " Nothing else wins." if max(others) <= 0 < score else ""


def five_hint(position: FivePosition, opponent: str, control: Control) -> Hint:
    move = choose(Named.HARD, position, random.Random(0), control).move
    name = position.move_name(move).upper()
    if position.lines_made_by(position.turn, move):
        return Hint([move], f"{name} wins now.", True)
    if position.lines_made_by(position.turn.other, move):
        return Hint([move], f"{name} blocks {opponent}'s five.", True)
    return Hint([move], f"{name} looks best. This is an estimate.", False)
