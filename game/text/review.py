"""What a review says."""

from game.coach.review import Label, Review
from game.text.phrases import Phrase

LABELS = {
    Label.BEST: Phrase("Best"),
    Label.GOOD: Phrase("Good"),
    Label.MISTAKE: Phrase("Mistake"),
    Label.BLUNDER: Phrase("Blunder"),
}
GUESSED_LABELS = {Label.BEST: Phrase("Best?"), Label.GOOD: Phrase("Good?")}
_MISSED_FOUR = Phrase("There was a four to make.")
_LOSES_SOONER = Phrase("Already lost, but this loses sooner.")
_LOSES_BY_MORE = Phrase("Already lost, but this loses by more.")
_WINS_SLOWER = Phrase("Still winning, but more slowly.")
_WINS_BY_LESS = Phrase("Still winning, but by less.")
_LETS_WIN = Phrase("This lets {opponent} win in column {column}.")
_WIN_TO_LOSS = Phrase("This turns a win into a loss.")
_WIN_TO_DRAW = Phrase("This turns a win into a draw.")
_DRAW_TO_LOSS = Phrase("This turns a draw into a loss.")
_DECIDED = Phrase("Move {n} decided the game")
_TURNED = Phrase("Move {n} last changed the outlook")

TRY_AGAIN = Phrase("Try again")
SHOW_BEST = Phrase("Show best")
PLAY_FROM_HERE = Phrase("Play from here")
FOUND_IT = Phrase("You found it.")
NOT_THE_BEST = Phrase("Column {column} is not the best. Look again.")
MOVE_OF = Phrase("Move {n} of {total}")
THE_START = Phrase("The start")
FIND_BETTER = Phrase("Find the better move")
PROVING = Phrase("Proving: {n} to go")
ALL_PROVEN = Phrase("All proven")
ACCURACY = Phrase("accuracy")
HOW_TO_STEP = Phrase("Step through the game with the arrow keys or the wheel.")
PLAYED = Phrase("{name} played")
NOT_JUDGED = Phrase("This board is too large to solve, so its moves are not judged.")
ONLY_AN_ESTIMATE = Phrase("Only an estimate so far. The proof is on its way.")
BEFORE = Phrase("Before: {forecast}.")
NOW = Phrase("Now: {forecast}.")
BEST_COLUMNS = Phrase("Best: column {columns}.")


def turning_point(review: Review, ply: int) -> str:
    """Nothing has decided a game that is not over."""
    return (_DECIDED if review.is_over else _TURNED)(n=ply + 1)


def why(review: Review, ply: int, opponent: str) -> str:
    """Why a proven move has its label."""
    judgement, (before, after) = review.judgements[ply], review.positions[ply : ply + 2]
    if not judgement or not judgement.scores or judgement.label is Label.BEST:
        return ""
    had, has = judgement.scores
    is_race = not review.variant.counts_points
    if is_race and before.columns_completing(before.turn):
        return _MISSED_FOUR()
    if had < 0:
        return _LOSES_SOONER() if is_race else _LOSES_BY_MORE()
    if has > 0:
        return _WINS_SLOWER() if is_race else _WINS_BY_LESS()
    if is_race and (columns := after.columns_completing(after.turn)):
        return _LETS_WIN(opponent=opponent, column=columns[0] + 1)
    return (_DRAW_TO_LOSS if had == 0 else _WIN_TO_LOSS if has else _WIN_TO_DRAW)()
