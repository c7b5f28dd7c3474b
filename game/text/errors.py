"""Errors, as the window says them."""

from ..rules.errors import FourfallError
from .phrases import Phrase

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
