"""The coach's sentences."""

from collections.abc import Iterable

from game.coach.hints import Direction, Hint, Others
from game.engine.scores import moves_to_win
from game.rules.position import Move, Position
from game.text.phrases import Phrase, Plural
from game.variants.modes import variant_of

_OR = Phrase("{others} or {last}")

_DRAW = Phrase("A draw")
_HAS_WON = Phrase("{winner} has won")
_WINS_IN = Phrase("{winner} wins in {n}")
_WINS_BY = Plural("{winner} wins by {n} point", "{winner} wins by {n} points")

_LOOKS_BEST = Phrase("Column {columns} looks best. This is an estimate.")
_HOLDS_DRAW = Phrase("Column {columns} holds the draw.")
_WINS_NOW = Phrase("Column {columns} wins now.")
_WINS_LATER = Phrase("Column {columns} wins in {n}.")
_HOLDS_OUT = Phrase("Column {columns} holds out longest. With best play {opponent} wins in {n}.")
_LEADS_BY = Plural(
    "Column {columns} leads to a win by {n} point.",
    "Column {columns} leads to a win by {n} points.",
)
_LIMITS_LOSS = Plural(
    "Column {columns} limits the loss to {n} point.",
    "Column {columns} limits the loss to {n} points.",
)
_SCORES = Plural("It scores {n} point.", "It scores {n} points.")
_BLOCKS = {
    Direction.ROW: Phrase("It blocks {opponent}'s row."),
    Direction.STACK: Phrase("It blocks {opponent}'s stack."),
    Direction.DIAGONAL: Phrase("It blocks {opponent}'s diagonal."),
}
_OTHERS = {
    Others.PLAY_UNDER: Phrase("Anything else lets {opponent} win above it."),
    Others.LOSE: Phrase("Anything else loses."),
    Others.DO_NOT_WIN: Phrase("Nothing else wins."),
}
_CELL_WINS = Phrase("{cell} wins now.")
_CELL_BLOCKS = Phrase("{cell} blocks {opponent}'s five.")
_CELL_LOOKS_BEST = Phrase("{cell} looks best. This is an estimate.")

LOOKING = Phrase("Looking…")
ANALYSIS_PROVEN = Phrase("With best play. Small discs mark where a four threatens.")
ANALYSIS_PENDING = Phrase("Outlined columns are estimates. They fill in as each one is proven.")
# A column's badge has two short lines.
_BADGE_DRAW = Phrase("Draw")
_BADGE_WIN_IN, _BADGE_LOSE_IN = Phrase("Win\nin {n}"), Phrase("Lose\nin {n}")
_BADGE_WIN_BY, _BADGE_LOSE_BY = Phrase("Win\nby {n}"), Phrase("Lose\nby {n}")
BADGE_MAYBE_BEST, BADGE_MAYBE_WORSE = Phrase("Maybe\nbest"), Phrase("Maybe\nworse")


def listed(position: Position, moves: Iterable[Move]) -> str:
    *others, last = (position.move_name(move).upper() for move in moves)
    return _OR(others=", ".join(others), last=last) if others else last


def forecast(position: Position, score: int, names: tuple[str, str]) -> str:
    """An exact score in words, such as "Red wins in 3"."""
    if score == 0:
        return _DRAW()
    winner = names[position.turn if score > 0 else position.turn.other]
    if variant_of(position).counts_points:
        return _WINS_BY(abs(score), winner=winner)
    if position.outcome():
        return _HAS_WON(winner=winner)
    return _WINS_IN(winner=winner, n=moves_to_win(position, score))


def badge(position: Position, score: int) -> str:
    """What a move with this score is worth to the side that plays it."""
    if score == 0:
        return _BADGE_DRAW()
    if variant_of(position).counts_points:
        return (_BADGE_WIN_BY if score > 0 else _BADGE_LOSE_BY)(n=abs(score))
    return (_BADGE_WIN_IN if score > 0 else _BADGE_LOSE_IN)(n=moves_to_win(position, score))


def advice(hint: Hint, opponent: str) -> str:
    variant, moves = variant_of(hint.position), listed(hint.position, hint.moves)
    if not variant.has_proofs:
        phrase = (
            _CELL_WINS if hint.lines_made else _CELL_BLOCKS if hint.blocks else _CELL_LOOKS_BEST
        )
        return phrase(cell=moves, opponent=opponent)
    sentences = [_outlook(hint, moves, opponent)]
    if hint.lines_made and variant.counts_points:
        sentences.append(_SCORES(hint.lines_made))
    if hint.blocks:
        sentences.append(_BLOCKS[hint.blocks](opponent=opponent))
    if hint.others:
        sentences.append(_OTHERS[hint.others](opponent=opponent))
    return " ".join(sentences)


def _outlook(hint: Hint, columns: str, opponent: str) -> str:
    if not hint.score:
        return (_LOOKS_BEST if hint.score is None else _HOLDS_DRAW)(columns=columns)
    if variant_of(hint.position).counts_points:
        return (_LEADS_BY if hint.score > 0 else _LIMITS_LOSS)(abs(hint.score), columns=columns)
    moves = moves_to_win(hint.position, hint.score)
    phrase = _HOLDS_OUT if hint.score < 0 else _WINS_NOW if moves == 1 else _WINS_LATER
    return phrase(columns=columns, opponent=opponent, n=moves)
