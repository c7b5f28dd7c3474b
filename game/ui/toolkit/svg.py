"""Reads the SVG drawings in assets/, and renders them at any size."""

import io
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pygame
from pygame import Surface

from ...assets_folder import asset


class DrawingError(Exception):
    """A drawing is missing or damaged."""


def read(name: str) -> Element:
    """The tags come without their namespace, which pygame's renderer does not understand."""
    try:
        drawing = ElementTree.parse(asset(f"{name}.svg")).getroot()
    except (OSError, ValueError, LookupError, ElementTree.ParseError) as error:
        raise DrawingError(f"cannot read {name}.svg: {error}") from error
    for element in drawing.iter():
        element.tag = element.tag.rpartition("}")[2]
    return drawing


def render(drawing: Element, size: int) -> Surface:
    """A square picture, in the pixel format that is quickest to blit."""
    try:
        text = io.BytesIO(ElementTree.tostring(drawing))
        rendered = pygame.image.load_sized_svg(text, (size, size))
    except pygame.error as error:
        raise DrawingError(str(error)) from error
    # Rounding can make it a pixel too large.
    if rendered.size != (size, size):
        square = Surface((size, size), pygame.SRCALPHA, rendered)
        square.blit(rendered, special_flags=pygame.BLEND_RGBA_MAX)
        rendered = square
    return pygame.image.frombytes(pygame.image.tobytes(rendered, "BGRA"), (size, size), "BGRA")
