"""A surface to draw on, with the theme's units, colours and type."""

import functools
import re
from typing import Literal

import pygame
from pygame import Rect, Surface

from ...bootstrap import asset
from . import shapes, theme
from .shapes import sprite
from .theme import Colour, Palette

Weight = Literal["Medium", "Bold", "Black"]
Align = Literal["left", "centre", "right"]
_LINE_HEIGHT = 1.3
_MOST_SHRINK = 0.75
_NOT_A_CHARACTER = "\ufdd0"


@functools.lru_cache(maxsize=48)
def font(pixels: int, weight: Weight) -> pygame.font.Font:
    try:
        return pygame.font.Font(asset(f"fonts/Inter-{weight}.otf"), pixels)
    except (OSError, pygame.error):
        return pygame.font.Font(None, pixels)


def drawable(text: str) -> str:
    """Without the characters that the font lacks."""
    face = font(20, "Bold")

    def picture(character: str) -> bytes:
        # The bar in front gives even a zero-width character something to draw.
        return pygame.image.tobytes(face.render(f"|{character}", True, theme.WHITE), "RGBA")

    lacking = picture(_NOT_A_CHARACTER)
    return "".join(each for each in text if each.isprintable() and picture(each) != lacking)


@functools.lru_cache(maxsize=1024)
def _fitted(text: str, pixels: int, weight: Weight, width: int) -> tuple[str, int]:
    """Text that is too wide shrinks a little, and is then cut short."""
    text = "".join(filter(str.isprintable, text))
    smallest = round(pixels * _MOST_SHRINK)
    while pixels > smallest and font(pixels, weight).size(text)[0] > width:
        pixels -= 1
    face = font(pixels, weight)
    while len(text) > 1 and face.size(text)[0] > width:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text, pixels


def tail_that_fits(text: str, pixels: int, width: int) -> str:
    """For a path or typing, where the end matters most."""
    text = "".join(filter(str.isprintable, text))
    while len(text) > 1 and font(pixels, "Medium").size(text)[0] > width:
        text = "…" + text[2:]
    return text


@sprite
def _rendered(text: str, pixels: int, weight: Weight, colour: Colour) -> Surface:
    face = font(pixels, weight)
    return face.render(text, True, colour) if face.size(text)[0] else Surface((0, 0))


@functools.lru_cache(maxsize=256)
def _wrapped(text: str, pixels: int, weight: Weight, width: int) -> list[str]:
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if font(pixels, weight).size(longer)[0] <= width or not lines[-1]:
            lines[-1] = longer
        else:
            lines.append(word)
    # "6." alone on the last line reads as an item of a list, so it takes its word along.
    if len(lines) > 1 and re.fullmatch(r"\d+\W?", lines[-1]):
        rest, _, word = lines[-2].rpartition(" ")
        if rest and font(pixels, weight).size(last := f"{word} {lines[-1]}")[0] <= width:
            lines[-2:] = rest, last
    return lines


class Canvas:
    def __init__(self, surface: Surface, palette: Palette, *, may_stand: bool = False) -> None:
        """`may_stand` says that the screen has an arrangement for a tall window."""
        self.surface = surface
        self.palette = palette
        self.written: list[str] = []
        """Each piece of text, whole, in the order that it was drawn."""
        self.clipped: list[str] = []
        """The text that did not fit."""
        self.text_boxes: list[Rect] = []
        """Where each line of text is."""
        # A window that is forced below its minimum shows a corner of the smallest layout.
        self.area = Rect((0, 0), tuple(map(max, surface.size, theme.SMALLEST_WINDOW)))
        self.upright = may_stand and self.area.height > self.area.width
        stage = theme.UPRIGHT_STAGE if self.upright else theme.STAGE
        self.unit = min(self.area.width / stage[0], self.area.height / stage[1])

    def px(self, units: float) -> int:
        return max(1, round(units * self.unit))

    def centred(self, width: float, height: float) -> Rect:
        return Rect(0, 0, self.px(width), self.px(height)).move_to(center=self.area.center)

    def stage(self, widest: float, margin: float = 20) -> Rect:
        """The room for a screen: the window less a margin, but not so large that it looks empty."""
        most = self.centred(*((900, 1240) if self.upright else (widest, 880)))
        return self.inset(self.area, margin, margin * 0.7).clip(most)

    def middle(self, box: Rect, width: float, height: float) -> Rect:
        return self.centred(width, height).move_to(center=box.center)

    def inset(self, box: Rect, across: float, down: float = 0) -> Rect:
        return box.inflate(-2 * round(across * self.unit), -2 * round(down * self.unit))

    def cut(
        self,
        box: Rect,
        side: Literal["top", "bottom", "left", "right"],
        size: float,
        gap: float = theme.GAP,
    ) -> Rect:
        """Take a strip off one side of `box`, which shrinks by that and a gap."""
        strip, length = box.copy(), self.px(size)
        taken = length + round(gap * self.unit)
        if side in ("top", "bottom"):
            strip.height = length
            box.height -= taken
            box.top += taken * (side == "top")
        else:
            strip.width = length
            box.width -= taken
            box.left += taken * (side == "left")
        if side == "bottom":
            strip.bottom = box.bottom + taken
        if side == "right":
            strip.right = box.right + taken
        return strip

    def columns(self, box: Rect, count: int, gap: float = theme.GAP) -> list[Rect]:
        space = round(gap * self.unit)
        step = (box.width + space) / count
        return [
            Rect(box.x + round(n * step), box.y, round(step) - space, box.h) for n in range(count)
        ]

    def rows(self, box: Rect, count: int, gap: float = theme.GAP) -> list[Rect]:
        across = self.columns(Rect(box.y, box.x, box.h, box.w), count, gap)
        return [Rect(each.y, each.x, each.h, each.w) for each in across]

    def grid(self, box: Rect, across: int, down: int, gap: float = theme.GAP) -> list[Rect]:
        return [
            cell for row in self.rows(box, down, gap) for cell in self.columns(row, across, gap)
        ]

    def picture(self, picture: Surface, centre: shapes.Point, opacity: float = 1) -> None:
        shapes.blit_centred(self.surface, picture, centre, opacity)

    def fill(self, box: Rect, colour: Colour, radius: float = theme.RADIUS) -> None:
        shapes.draw_rounded(self.surface, box, self.px(radius), colour)

    def outline(
        self, box: Rect, colour: Colour, line: float = 1.5, radius: float = theme.RADIUS
    ) -> None:
        shapes.draw_rounded(self.surface, box, self.px(radius), colour, self.px(line))

    def panel(self, box: Rect) -> None:
        self.fill(box, self.palette.panel)
        self.outline(box, theme.mix(self.palette.panel, self.palette.edge, 0.6))

    def focus_ring(self, box: Rect) -> None:
        self.outline(self.inset(box, -5, -5), self.palette.accent, 3, theme.RADIUS + 5)

    def text(
        self,
        text: str,
        box: Rect,
        size: float = theme.BODY,
        colour: Colour | None = None,
        weight: Weight = "Medium",
        align: Align = "centre",
    ) -> Rect:
        """One line, made to fit the box's width. Gives the area that it took."""
        self.written.append(text)
        return self._line(text, box, size, colour, weight, align)

    def _line(
        self, text: str, box: Rect, size: float, colour: Colour | None, weight: Weight, align: Align
    ) -> Rect:
        shown, pixels = _fitted(text, self.px(size), weight, box.width)
        picture = _rendered(shown, pixels, weight, colour or self.palette.text)
        if shown != text:
            self.clipped.append(text)
        place = picture.get_rect(center=box.center)
        place.left = {"left": box.left, "centre": place.left, "right": box.right - place.w}[align]
        self.text_boxes.append(self.surface.blit(picture, place))
        return place

    def lines(self, text: str, box: Rect, size: float, colour: Colour, weight: Weight) -> None:
        """Text with line breaks of its own, spread evenly down the box."""
        self.written.append(text)
        lines = text.split("\n")
        for line, row in zip(lines, self.rows(box, len(lines), 0), strict=True):
            self._line(line, row, size, colour, weight, "centre")

    def counter(
        self, text: str, box: Rect, size: float, colour: Colour, weight: Weight = "Medium"
    ) -> None:
        """Centred text whose digits sit in fixed cells, so that it keeps still as it counts."""
        face = font(self.px(size), weight)
        pieces = [piece for piece in re.split(r"(\d)", text) if piece]
        widths = [face.size("4" if piece.isdigit() else piece)[0] for piece in pieces]
        if sum(widths) > box.width:
            self.text(text, box, size, colour, weight)
            return
        self.written.append(text)
        left = box.centerx - sum(widths) // 2
        for piece, width in zip(pieces, widths, strict=True):
            self._line(
                piece,
                Rect(left - 2, box.top, width + 4, box.height),
                size,
                colour,
                weight,
                "centre",
            )
            left += width

    def height_of(self, text: str, width: int, size: float) -> int:
        """What a paragraph needs, to keep its size."""
        return len(_wrapped(text, self.px(size), "Medium", width)) * self.px(size * _LINE_HEIGHT)

    def paragraph(
        self,
        text: str,
        box: Rect,
        size: float = theme.SMALL,
        colour: Colour | None = None,
        align: Align = "left",
        weight: Weight = "Medium",
    ) -> None:
        """Wrapped, and made smaller if it must. Centred text is centred down the box too."""
        self.written.append(text)
        while True:
            lines, step = (
                _wrapped(text, self.px(size), weight, box.width),
                self.px(size * _LINE_HEIGHT),
            )
            # A long word shrinks the whole paragraph, and not its own line alone.
            is_narrow = all(font(self.px(size), weight).size(each)[0] <= box.w for each in lines)
            if (is_narrow and len(lines) * step <= box.height) or size <= 14:
                break
            size -= 1
        if len(lines) > (room := max(1, box.height // step)):
            self.clipped.append(text)
        lines = lines[:room]
        top = box.centery - len(lines) * step // 2 if align == "centre" else box.top
        for number, line in enumerate(lines):
            self._line(
                line, Rect(box.x, top + number * step, box.w, step), size, colour, weight, align
            )
