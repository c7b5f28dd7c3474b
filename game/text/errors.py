"""Errors, as the window says them."""

from game.rules.errors import FourfallError
from game.text.phrases import Phrase


def sentence(error: FourfallError) -> str:
    text = _translated(error)
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def _translated(error: FourfallError) -> str:
    values = {
        name: _translated(value) if isinstance(value, FourfallError) else value
        for name, value in error.values.items()
    }
    return Phrase(error.template)(**values)
