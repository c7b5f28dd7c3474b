"""The characters' faces. A portrait is put together from three drawings in assets/portraits/:

NAME.svg        the character, with a <use> wherever a part goes
moods/MOOD.svg  the parts that change: eyes, mouth, beak, lamps, and a prop such as a flag
parts.svg       the parts that do not: badge, rim, shoulders, nose and so on

The mood's `data-pose` is the transform for the character's group of class "posed", its head.
A character may replace a part by defining the same id, as the birds do with "paw".
"""

from xml.etree.ElementTree import Element

from pygame import Surface

from . import shapes, svg
from .sprites import sprite
from .theme import NIGHT

_DEEPEST_USE = 6


@sprite
def portrait(name: str, mood: str, size: int) -> Surface:
    """A head on a round badge, or a plain badge if a drawing is missing or damaged."""
    size = max(1, size)
    try:
        return svg.render(_assembled(name, mood), size)
    except svg.DrawingError:
        return shapes.circle(size, NIGHT.edge)


def _assembled(name: str, mood: str) -> Element:
    shared, expression, character = (
        svg.read(f"portraits/{file}") for file in ("parts", f"moods/{mood}", name)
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
        raise svg.DrawingError(f"the part {link!r} is missing, or uses itself")
    group = Element("g", attributes)
    group.append(_expanded(parts[link], parts, depth + 1))
    return group
