"""How to play."""

import sys

from ..variants.modes import CLASSIC, FIVE, POINTS
from .phrases import Phrase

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
_EVERY_SYSTEM = (
    (Phrase("Mouse"), Phrase("Click where you want to play.")),
    (Phrase("Keys"), Phrase("Arrows and Enter, or a column's number. Tab reaches the buttons.")),
    (Phrase("Gamepad"), Phrase("D-pad and A. B goes back. Shoulders reach the buttons.")),
)
_ANYWHERE, _SHARING = Phrase("Anywhere"), Phrase("Sharing")
_ON_A_PC = (
    (_ANYWHERE, Phrase("M mutes, F11 is fullscreen, Esc goes back.")),
    (_SHARING, Phrase("Ctrl-C and Ctrl-V copy and paste the moves.")),
)
# macOS keeps F11 for showing the desktop.
_ON_A_MAC = (
    (_ANYWHERE, Phrase("M mutes, Option-Return is fullscreen, Esc goes back.")),
    (_SHARING, Phrase("Cmd-C and Cmd-V copy and paste the moves.")),
)
CONTROLS = (*_EVERY_SYSTEM, *(_ON_A_MAC if sys.platform == "darwin" else _ON_A_PC))
