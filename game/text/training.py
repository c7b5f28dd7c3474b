"""The road to Orbit, and the training mix."""

from .phrases import Phrase, Plural

TRAIN, ABOUT_TRAINING = Phrase("Train"), Phrase("Five minutes of puzzles and your own mistakes.")
DUE = Plural("{n} position is due.", "{n} positions are due.")
GAME_RATING, PUZZLE_RATING = Phrase("Games {rating}"), Phrase("Puzzles {rating}")
NO_RATINGS = Phrase("Your ratings will show here.")

ROAD, ABOUT_ROAD = (
    Phrase("The road to Orbit"),
    Phrase("Learn to beat the perfect player at Classic."),
)
OPENING = Phrase("The opening")
STAGE = Plural("{n} move from a plain win", "{n} moves from a plain win")
LAST_STAGE = Phrase("From the opening's end")
FINAL, ABOUT_FINAL, FINAL_WON = Phrase("Beat Orbit"), Phrase("Empty board, no help"), Phrase("Won!")
ASK_HELP = Phrase("Take help?")
TAKE_HELP = Phrase("Take help")
ABOUT_HELP = Phrase("With help, this game will not count for the road's last stage.")
LEARNT = Phrase("learnt", sense="positions")
TO_PRACTISE, NOT_MET = Phrase("to practise"), Phrase("not met yet")

MOVE_NUMBER = Phrase("Move {n}")
NEW_POSITION = Phrase("New position")
ORBIT_PLAYED = Phrase("Orbit played column {column}.")
PLAY_THIS, RECALL = Phrase("Play column {column}, and remember it."), Phrase("What is your move?")
WINS_TOO = Phrase(
    "Column {tried} wins too! The road takes column {column}, so your disc went there."
)
SLIPPED = Phrase("Column {column} lets the win slip away.")
TRY_AGAIN = Phrase("Try another move.")
LINE_DONE, NEXT_LINE = Phrase("Line done!"), Phrase("Next line")
STILL_WINNING = Phrase("You are still winning after move {n}.")
FROM_MEMORY = Phrase("Next, play it from memory.")

WIN_IT = Phrase("Win it against Orbit")
ABOUT_DRILL = Phrase(
    "Any move that keeps the win is right. A plain win is a trap, a run of threats, or "
    "one where you just answer on top of each disc."
)
BEST_MOVE = Phrase("Find the best move")
SLIPPED_BEFORE = Phrase("You slipped here before. Find a better move.")
COMES_BACK = Phrase("You got there. It will come back in Train, for another go.")
NOT_COUNTED = Phrase(
    "A drill counts only with no slip and no move shown. This one will come back in Train."
)
NEXT_EXERCISE = Phrase("Next exercise")
RESULT = Phrase("{n} of {total} right first time.")
RATING_CHANGE = Phrase("Puzzle rating {rating} ({change:+}).")
EXERCISES, RATING = Phrase("exercises"), Phrase("puzzle rating")
