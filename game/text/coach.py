"""The coach's headings, buttons and forecasts, and the analysis board."""

from collections.abc import Iterable

from ..coach.diagram import adds_piece
from ..engine.scores import moves_to_win
from ..rules.position import Move, Position, is_pop
from .phrases import Phrase, Plural, Wording

_OR = Phrase("{others} or {last}")
_POP = Phrase("pop {column}", sense="in a list of moves")
_TAKE_DRAW = Phrase("taking the draw", sense="a move, in a list or as the coach's {move}")

_DRAW = Phrase("A draw")
_HAS_WON = Phrase("{winner:% has|You have} won")
_WINS_IN = Phrase("{winner:% wins|You win} in {n}")
_WINS_BY = Plural("{winner:% wins|You win} by {n} point", "{winner:% wins|You win} by {n} points")


LOOKING = Phrase("Looking…")
GETTING_READY = Phrase("Warming up, just this once…")
ANALYSIS_PROVEN = Phrase(
    "What each column gives {name:%|you}, with best play. Small discs mark threats."
)
ANALYSIS_PENDING = Phrase("What each column gives {name:%|you}. Outlined ones are still estimates.")
ANALYSIS_OF_CELLS = Phrase("Estimated chances for {name:%|you}. Point at one to see its line.")
SIGNS = Phrase("+3 is a proven win within 3 moves, and −3 a loss.")
_WINS_WITHIN = Plural(
    "Proven: {winner:% wins|you win} in {n} move.",
    "Proven: {winner:% wins|you win} within {n} moves.",
)
# A column's badge has two short lines.
_BADGE_DRAW = Phrase("Draw")
_BADGE_WIN_IN, _BADGE_LOSE_IN = Phrase("Win\nin {n}"), Phrase("Lose\nin {n}")
_BADGE_WIN_BY, _BADGE_LOSE_BY = Phrase("Win\nby {n}"), Phrase("Lose\nby {n}")
BADGE_MAYBE_BEST, BADGE_MAYBE_WORSE = Phrase("Maybe\nbest"), Phrase("Maybe\nworse")


def short_name(position: Position, move: Move) -> str:
    """Such as "4", "pop 4" or "H8"."""
    if is_pop(position, move):
        return _POP(column=position.landing(move)[0] + 1)
    return position.move_name(move).upper() if adds_piece(position, move) else _TAKE_DRAW()


def listed(position: Position, moves: Iterable[Move]) -> str:
    *others, last = (short_name(position, move) for move in moves)
    return _OR(others=", ".join(others), last=last) if others else last


def forecast(position: Position, score: int, names: tuple[str, str]) -> str:
    """An exact score in words, such as "Red wins in 3"."""
    if score == 0:
        return _DRAW()
    winner = names[position.turn if score > 0 else position.turn.other]
    if position.rules.counts_points:
        return _WINS_BY(abs(score), winner=winner)
    if position.outcome():
        return _HAS_WON(winner=winner)
    return _WINS_IN(winner=winner, n=moves_shown(position, score))


def proven_win(position: Position, score: int, names: tuple[str, str]) -> str:
    """For a score that is only a bound."""
    winner = names[position.turn if score > 0 else position.turn.other]
    return _WINS_WITHIN(moves_shown(position, score), winner=winner)


def badge(position: Position, score: int) -> str:
    """What a move with this score is worth to the side that plays it."""
    if score == 0:
        return _BADGE_DRAW()
    if position.rules.counts_points:
        return (_BADGE_WIN_BY if score > 0 else _BADGE_LOSE_BY)(n=abs(score))
    return (_BADGE_WIN_IN if score > 0 else _BADGE_LOSE_IN)(n=moves_shown(position, score))


def moves_shown(position: Position, score: int) -> int:
    """A pop that loses by itself counts as a loss in 1."""
    return max(moves_to_win(position, score), 1)


HINT, SHOW_ME, WHY_NOT = Phrase("Hint"), Phrase("Show me"), Phrase("Why not…?")
WHAT_IF = Phrase("What if…")
PICK_ANY = Phrase("Pick any move, and I will show you what happens. It will not be played.")

LESSONS, ABOUT_LESSONS = Phrase("Lessons"), Phrase("From the rules to the deepest tricks.")
OF, STEPS = Phrase("{n} of {total}"), Phrase("steps")
YOUR_MOVE, NOT_QUITE, WELL_DONE = Phrase("Your move"), Phrase("Not quite"), Phrase("Well done!")
RINGED = Wording(Phrase("Play in a ringed cell."), Phrase("Play on a ringed point."))
LESSON = Phrase("Lesson")
LESSON_DONE, NEXT_LESSON, NEXT_STEP = (
    Phrase("Lesson done!"),
    Phrase("Next lesson"),
    Phrase("Carry on"),
)
FINISHED = Phrase("{n} of {total} finished")

EASIER_PUZZLES = Phrase("Easier puzzles")
NEXT_PUZZLE, MORE_PUZZLES, SKIP = Phrase("Next puzzle"), Phrase("More puzzles"), Phrase("Skip")
SOLVED, SOLVED_CLEANLY = Phrase("Solved!"), Phrase("Well done: right first time!")
WHY = Phrase("Why?")
YOU_ARE = Phrase("You are {colour}, and it is your move.")
PLAY_PUZZLE = Phrase("Play puzzle {n}")
DAILY_STREAK = Plural("Today's puzzle: {n} day in a row", "Today's puzzle: {n} days in a row")
DAYS_IN_A_ROW, IN_A_ROW = Plural("day in a row", "days in a row"), Phrase("solved in a row")

MOMENTS, NO_MOMENTS = Phrase("Worth a look"), Phrase("No slips to show.")
MOMENT = Phrase("{n}: {heading}")
ACCURACY = Phrase("{percent}% accuracy")
ROUGH_ACCURACY = Phrase("~{percent}% accuracy")
VARIATION, BACK_TO_GAME = Phrase("Your own line"), Phrase("Go back")
BEST_MOVE, FOUND_IT = Phrase("The best move"), Phrase("You found it!")
WINS_TOO, HOLDS_TOO = Phrase("That wins too!"), Phrase("Better than before")
PLAY_IT = Phrase("The move is taken back. Play a better one on the board.")
HOW_TO_STEP = Phrase(
    "Step through the game with the arrows, or play on the board to try a line of your own."
)
NAME = Phrase("{name:%|You}")
MOVE_BY = Phrase("Move {n} of {total}: {name:%|You}")


ANALYSIS_BOARD, ABOUT_ANALYSIS_BOARD = (
    Phrase("Analysis board"),
    Phrase("Set up any position, and try both sides."),
)
FORECAST = Phrase("{forecast} with best play. Best now: {moves}.")
FAVOURITE = Phrase("{moves} looks best.")
TO_MOVE = Phrase("{name:% to move|Your move}")
EDIT, PLAY_ON, TO_THE_FORK = Phrase("Edit"), Phrase("Play on"), Phrase("Back to where lines part")
TRIED = Phrase("Tried from here")
NO_MOVES = Phrase("Play on the board, for either side.")
GAME_OVER, STEP_BACK = Phrase("Game over"), Phrase("Step back to try another move.")

EDITING = Phrase("Edit the position")
PAINT, MOVES_NEXT = (
    Phrase("Paint", sense="the colour to place"),
    Phrase("Moves next", sense="whose turn it is"),
)
CLEAR, MIRROR, SWAP = Phrase("Clear"), Phrase("Mirror"), Phrase("Swap colours")
POSSIBLE, IMPOSSIBLE = Phrase("Ready"), Phrase("That cannot be")
UNUSUAL = Phrase("Uneven")
HOW_TO_PAINT = Wording(
    Phrase("Pick a cell to paint it, and again to rub it out. X changes colour."),
    Phrase("Pick a point to place a stone, and again to take it off. X changes colour."),
)
UNEVEN = Phrase(
    "{first} has {n} and {second} {other}. Taking turns cannot lead here, but you may play on."
)
