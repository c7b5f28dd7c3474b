"""Icons and the characters' faces, rendered at any size from the SVG drawings in assets/.

A portrait is put together from three drawings in assets/portraits/:

NAME.svg        the character, with a <use> wherever a part goes
moods/MOOD.svg  the parts that change: eyes, mouth, beak, lamps, and a prop such as a flag
parts.svg       the parts that do not: badge, rim, shoulders, nose and so on

The mood's `data-pose` is the transform for the character's group of class "posed", its head.
A character may replace a part by defining the same id, as the birds do with "paw".
"""

import io
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pygame
from pygame import Surface

from ...bootstrap import asset
from . import shapes
from .shapes import sprite
from .theme import NIGHT, Colour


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


_PLAIN_STAR = shapes.star_points(5, 0.55)


@sprite
def icon(name: str, size: int, colour: Colour) -> Surface:
    """A ring stands in for a drawing that is missing or damaged."""
    size = max(1, size)
    try:
        picture = render(read(f"icons/{name}"), size)
    except DrawingError:
        return shapes.circle(size, colour, size / 9)
    pygame.surfarray.pixels3d(picture)[:] = colour
    return picture


@sprite
def star(size: int, filled: bool) -> Surface:
    """A gold star, or the empty socket that it fits."""
    size = max(1, size)
    try:
        return render(read("icons/star" if filled else "icons/star-socket"), size)
    except DrawingError:
        return shapes.polygon(size, _PLAIN_STAR, NIGHT.yellow if filled else NIGHT.edge)


@sprite
def emoji(name: str, size: int) -> Surface:
    size = max(1, size)
    try:
        return render(read(f"emoji/{name}"), size)
    except DrawingError:
        return shapes.circle(size, NIGHT.yellow)


_DEEPEST_USE = 6


@sprite
def portrait(name: str, mood: str, size: int) -> Surface:
    """A head on a round badge, or a plain badge if a drawing is missing or damaged."""
    size = max(1, size)
    try:
        return render(_assembled(name, mood), size)
    except DrawingError:
        return shapes.circle(size, NIGHT.edge)


def _assembled(name: str, mood: str) -> Element:
    shared, expression, character = (
        read(f"portraits/{file}") for file in ("parts", f"moods/{mood}", name)
    )
    parts = {
        f"#{part.get('id')}": part
        for drawing in (shared, expression, character)
        for part in drawing.iterfind(".//*[@id]")
    }
    for head in character.iterfind(".//*[@class='posed']"):
        head.set("transform", expression.get("data-pose", ""))
    return _expanded(character, parts)


def _expanded(element: Element, parts: dict[str, Element], depth: int = 0) -> Element:
    """A copy in which each <use>, which the renderer ignores, is a group that holds its part."""
    if element.tag != "use":
        copy = Element(element.tag, element.attrib)
        copy.extend([_expanded(child, parts, depth) for child in element])
        return copy
    attributes = dict(element.attrib)
    link = attributes.pop("href", "")
    if link not in parts or depth > _DEEPEST_USE:
        raise DrawingError(f"the part {link!r} is missing, or uses itself")
    group = Element("g", attributes)
    group.append(_expanded(parts[link], parts, depth + 1))
    return group
