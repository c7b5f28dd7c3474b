"""How to play."""

from game.text.phrases import Phrase
from game.variants.modes import CLASSIC, FIVE, POINTS

TITLE, TITLE_FOR, GOT_IT = Phrase("How to play"), Phrase("How to play: {mode}"), Phrase("Got it")
ADVICE = {
    CLASSIC: Phrase(
        "Take turns to drop a disc into a column. A line can be level, upright or diagonal. "
        "The middle column lies on the most lines."
    ),
    POINTS: Phrase(
        "Take turns to drop a disc into a column. A line can be level, upright or diagonal. "
        "Five in a line is 2 points, and seven is 4."
    ),
    FIVE: Phrase(
        "A line can be level, upright or diagonal. Block a three while both ends are open."
    ),
}
CONTROLS = (
    (Phrase("Mouse"), Phrase("Click where you want to play.")),
    (Phrase("Keys"), Phrase("Arrows and Enter, or a column's number. Tab reaches the buttons.")),
    (Phrase("Gamepad"), Phrase("D-pad and A. B goes back. Shoulders reach the buttons.")),
    (Phrase("Anywhere"), Phrase("M mutes, F11 is fullscreen, Esc goes back.")),
    (Phrase("Sharing"), Phrase("Ctrl-C and Ctrl-V copy and paste the moves.")),
)
