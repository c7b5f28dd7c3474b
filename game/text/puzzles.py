"""Puzzles: their themes, what each asks, and what is wrong with a move."""

from game.coach.demands import Fault
from game.coach.puzzles import EASY, HARD, MIDDLING, Goal, Puzzle
from game.coach.themes import Theme
from game.engine.scores import moves_to_win
from game.rules.position import Move, Position
from game.text.phrases import Phrase

TITLE = Phrase("Puzzles")
POINTS_SO_FAR = Phrase("Yellow – Red")
PROGRESS = Phrase("{solved} of {total} solved")

THEMES = {
    Theme.FOUR: Phrase("Make a four"),
    Theme.BLOCK: Phrase("Block a four"),
    Theme.DOUBLE: Phrase("Double threats"),
    Theme.STACKED: Phrase("Stacked threats"),
    Theme.UNDER: Phrase("Do not play under"),
    Theme.FORCING: Phrase("Forcing runs"),
    Theme.SAVE: Phrase("Save the game"),
    Theme.ZUGZWANG: Phrase("Zugzwang"),
    Theme.QUIET: Phrase("Quiet moves"),
    Theme.POINTS: Phrase("Until full"),
}
DIFFICULTIES = {EASY: Phrase("Easy"), MIDDLING: Phrase("Medium"), HARD: Phrase("Hard")}

_WIN_IN, _MAKE_A_FOUR = Phrase("Win in {n}"), Phrase("Make a four")
_WIN_ON_POINTS = Phrase("Only one move wins on points")
_FIND_A_WIN_ON_POINTS, _KEEP_THE_WIN = Phrase("Win on points"), Phrase("Keep the win in hand")
_BLOCK, _STOP_THE_ATTACK = Phrase("Block Red's four"), Phrase("Stop Red's attack")
_ONLY_MOVE, _SAVE = Phrase("Only one move saves it"), Phrase("Save the game")
_FAULTS = {
    Fault.TOO_SLOW: Phrase("Column {column} wins too, but there is a quicker way."),
    Fault.ONLY_DRAWS: Phrase("Column {column} only draws. Look for the win."),
    Fault.LOSES: Phrase("After column {column}, Red can force a win. Try another."),
    Fault.LOSES_AT_ONCE: Phrase("After column {column}, Red makes a four at once. Try another."),
    Fault.NOT_ASKED: Phrase("Column {column} is not the one we are looking for. Try another."),
}


def task(puzzle: Puzzle, position: Position) -> str:
    """What is left to do, when the puzzle has reached `position` and Yellow is to move."""
    if puzzle.goal is Goal.SAVE:
        if puzzle.theme is Theme.BLOCK:
            return _BLOCK()
        if puzzle.score < 0:
            return _STOP_THE_ATTACK()
        return _ONLY_MOVE() if puzzle.has_one_answer else _SAVE()
    if puzzle.variant.counts_points:
        if len(position.pieces()) > len(puzzle.moves):
            return _KEEP_THE_WIN()
        return _WIN_ON_POINTS() if puzzle.has_one_answer else _FIND_A_WIN_ON_POINTS()
    if puzzle.theme is Theme.FOUR:
        return _MAKE_A_FOUR()
    return _WIN_IN(n=moves_to_win(position, puzzle.score))


def rebuke(fault: Fault, move: Move) -> str:
    return _FAULTS[fault](column=move + 1)
