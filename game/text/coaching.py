"""The coach's headings and buttons."""

from .phrases import Phrase, Plural

HINT, SHOW_ME, WHY_NOT = Phrase("Hint"), Phrase("Show me"), Phrase("Why not…?")
WHAT_IF = Phrase("What if…")
PICK_ANY = Phrase("Pick any move, and I will show you what happens. It will not be played.")

LESSONS, ABOUT_LESSONS = Phrase("Lessons"), Phrase("From the rules to the deepest tricks.")
OF, STEPS = Phrase("{n} of {total}"), Phrase("steps")
YOUR_MOVE, NOT_QUITE, WELL_DONE = Phrase("Your move"), Phrase("Not quite"), Phrase("Well done!")
RINGED = Phrase("Play in a ringed cell.")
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
SOLVED_WITH_SLIPS = Phrase("You got there. It will come back under My mistakes, for another go.")
WHY = Phrase("Why?")
YOU_ARE_YELLOW = Phrase("You are Yellow, and it is your move.")
MY_MISTAKES = Phrase("My mistakes")
NO_MISTAKES = Phrase("Slips from your own games, and puzzles that you missed, turn up here.")
PLAY_PUZZLE = Phrase("Play puzzle {n}")
DAILY_STREAK = Plural("Today's puzzle: {n} day in a row", "Today's puzzle: {n} days in a row")
DAYS_IN_A_ROW, IN_A_ROW = Plural("day in a row", "days in a row"), Phrase("solved in a row")

MOMENTS, NO_MOMENTS = Phrase("Worth a look"), Phrase("No slips to show.")
MOMENT = Phrase("{n}: {heading}")
ACCURACY = Phrase("{percent}% accuracy")
VARIATION, BACK_TO_GAME = Phrase("Your own line"), Phrase("Go back")
BEST_MOVE, FOUND_IT = Phrase("The best move"), Phrase("You found it!")
WINS_TOO, HOLDS_TOO = Phrase("That wins too!"), Phrase("Better than before")
PLAY_IT = Phrase("The move is taken back. Play a better one on the board.")
HOW_TO_STEP = Phrase(
    "Step through the game with the arrows, or play on the board to try a line of your own."
)
MOVE_BY = Phrase("Move {n} of {total}: {name}")
