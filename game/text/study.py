"""The analysis board and its editor."""

from .phrases import Phrase

TITLE, ABOUT = Phrase("Analysis board"), Phrase("Set up any position, and try both sides.")
FORECAST = Phrase("{forecast} with best play. Best now: {moves}.")
FAVOURITE = Phrase("{moves} looks best.")
TO_MOVE = Phrase("{name} to move")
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
HOW_TO_PAINT = Phrase("Pick a cell to paint it, and again to rub it out. X changes colour.")
UNEVEN = Phrase(
    "Yellow has {yellow} and Red {red}. Taking turns cannot lead here, but you may play on."
)
