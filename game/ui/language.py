"""Turns the language setting into the language that the window speaks."""

from ..text import languages
from .platform.locales import preferred_locales


def follow(setting: str) -> None:
    """Raises FileError, and speaks English, if the catalogue cannot be read."""
    is_automatic = setting == languages.AUTOMATIC
    languages.speak(languages.best_match(preferred_locales()) if is_automatic else setting)
