"""The puzzle screen."""

from game.text.phrases import Phrase

TITLE = Phrase("Puzzles")
NUMBER = Phrase("Puzzle {n}")
TRY_OTHER = Phrase("Try {mode}")
SHOW_MOVE = Phrase("Show move")
TICK_MARKS = Phrase("The tick marks the way.")
TOO_SLOW = Phrase("Column {column} does not win in time. Try another.")
DOES_NOT_WIN = Phrase("Column {column} does not win. Try another.")
RIGHT, ON_TO_NEXT = Phrase("Right. Now finish the job."), Phrase("On to the next one.")
SOLVED, DEFENDING = Phrase("Solved"), Phrase("Red is defending")
WIN_IN = Phrase("Win in {n}")
WIN_ON_POINTS = Phrase("Find the only move that wins on points")
KEEP_THE_WIN = Phrase("Keep the win in hand")
YOU_ARE = Phrase("You are Yellow. Exactly one first move wins.")
STREAK, BEST_STREAK, POINTS_SO_FAR = Phrase("Streak"), Phrase("Best streak"), Phrase("Yellow – Red")
PROGRESS = Phrase("{solved} of {total} solved")
