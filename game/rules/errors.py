"""Errors that a user can cause. Each message is fit to show as it is."""

import unicodedata
from collections.abc import Iterable
from typing import Self

from .bits import Cell


class FourfallError(Exception):
    """The base of every error that names a user's mistake.

    One that the window can show is a whole sentence with named values, so that it can be
    translated. A value may be another error. With no values, the message is plain text.

    >>> str(FourfallError("column {column} is full", column=4))
    'column 4 is full'
    """

    def __init__(self, message: str, /, **values: object) -> None:
        self.template = message if values else message.replace("{", "{{").replace("}", "}}")
        self.values = values
        super().__init__(self.template.format(**values))


class NotationError(FourfallError, ValueError):
    """Text that cannot be read as a move, a mode or a seat."""


class ImpossibleBoardError(NotationError):
    """Pieces that the mode's rules cannot have."""

    cells: tuple[Cell, ...] = ()
    """Where the fault is."""

    def marking(self, cells: Iterable[Cell]) -> Self:
        self.cells = tuple(sorted(set(cells)))
        return self


class IllegalMoveError(FourfallError, ValueError):
    """A well-formed move that the position does not allow."""


class GameOverError(FourfallError, ValueError):
    """A move was asked for in a finished game."""


class UnsupportedError(FourfallError, ValueError):
    """A request that this mode cannot serve, or that is past a stated limit."""


class NoProofError(UnsupportedError):
    """An exact score is out of reach."""


class PortTakenError(UnsupportedError):
    """Another program listens at the `port` that is among its values."""


class ArgumentError(FourfallError, TypeError):
    """A call to the Python API with the wrong kind of value."""


class FileError(FourfallError):
    """A file that cannot be read, understood or written."""


def quoted(text: str, limit: int = 24) -> str:
    """A user's text, made short and safe to print inside a message.

    A character that the window's font may lack is named.

    >>> quoted("é\N{PARTY POPPER}")
    "'é<party popper>'"
    """
    shown = ""
    for character in text:
        if len(shown) >= limit:
            return repr(f"{shown}...")
        shown += character if _has_glyph(character) else f"<{_name(character)}>"
    return repr(shown)


def _has_glyph(character: str) -> bool:
    """Control characters count, because `repr` spells them out."""
    return character < "\u0149" or "\u0410" <= character <= "\u044f" or character in "–—“”…€"


def _name(character: str) -> str:
    return unicodedata.name(character, "").lower() or f"U+{ord(character):04X}"
