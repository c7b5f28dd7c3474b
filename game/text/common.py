"""Words that many screens use, and errors as the window says them."""

from collections.abc import Mapping
from typing import TypeVar

from ..rules.errors import FourfallError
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


# Python gives these in English, whatever the system's language.
_SYSTEM_REASONS = {
    phrase.english: phrase
    for phrase in (
        Phrase("Permission denied"),
        Phrase("No such file or directory"),
        Phrase("No space left on device"),
        Phrase("Read-only file system"),
        Phrase("Is a directory"),
        Phrase("Not a directory"),
    )
}


def sentence(error: FourfallError) -> str:
    text = _translated(error)
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def reason(cause: object) -> str:
    """Why something failed: one of our errors, or the system's words."""
    if isinstance(cause, FourfallError):
        return _translated(cause)
    text = str(getattr(cause, "strerror", None) or cause)
    return _SYSTEM_REASONS[text]() if text in _SYSTEM_REASONS else text


def _translated(error: FourfallError) -> str:
    values = {
        name: reason(value) if name == "why" or isinstance(value, FourfallError) else value
        for name, value in error.values.items()
    }
    return Phrase(error.template)(**values)
