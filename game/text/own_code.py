"""Playing against somebody's own code."""

from .phrases import Phrase

YOUR_CODE = Phrase("Your code")
RUN = Phrase("Run {name}?")
NO_SANDBOX = Phrase("It runs with all your rights on this computer: this is no sandbox.")
FROM_A_SAVE = Phrase("This saved game needs the code below.")
RUN_IT, NOT_NOW = Phrase("Run it"), Phrase("Not now")
PLAY_IT, WATCH_IT = Phrase("Play against it"), Phrase("Watch it play Medium")
FAILED = Phrase("{name} made no move")
TRY_AGAIN, LEAVE = Phrase("Read it again"), Phrase("Leave")
