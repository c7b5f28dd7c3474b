"""Errors, as the window says them."""

from game.rules.errors import FourfallError


def sentence(error: FourfallError) -> str:
    text = str(error)
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."
