"""Words that many screens use."""

from collections.abc import Mapping
from typing import TypeVar

from .phrases import Phrase

Option = TypeVar("Option")

BACK, DONE, OK = Phrase("Back"), Phrase("Done"), Phrase("OK")
CANCEL, CLOSE = Phrase("Cancel"), Phrase("Close")
PREVIOUS, NEXT = Phrase("Previous"), Phrase("Next")
PLAY, PAUSE = Phrase("Play", sense="run an animation"), Phrase("Pause")
SWITCH = {False: Phrase("Off"), True: Phrase("On")}
SOUND = {False: Phrase("Sound off"), True: Phrase("Sound on")}
CANNOT_DRAW = Phrase("The game's font cannot draw that character, so it was not typed.")
WITH_KEY = Phrase("{label} ({key})")
WENT_WRONG = Phrase("Something went wrong")
GAME_IS_SAFE = Phrase("Your game is safe: choose Continue.")
DETAILS = Phrase("The details are in {log}.")
SLOWER = Phrase("One of the game's own files is missing or damaged, so play will be slower.")


def labels(phrases: Mapping[Option, Phrase]) -> dict[Option, str]:
    return {key: phrase() for key, phrase in phrases.items()}
