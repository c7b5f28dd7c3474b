"""The game's name, as Home shows it."""

from pygame import Rect

from ..boards import art
from ..toolkit import shapes
from ..toolkit.canvas import Canvas, font

_TITLE_SIZE = 92


def draw_logo(canvas: Canvas, title: Rect) -> None:
    palette, face = canvas.palette, font(canvas.px(_TITLE_SIZE), "Black")
    # A disc stands in for the letter o.
    diameter, gap = canvas.px(58), canvas.px(3)
    widths = [face.size("F")[0], diameter + gap, face.size("ur")[0], face.size("fall")[0]]
    left = title.centerx - sum(widths) // 2
    for piece, width, colour in zip(
        ("F", "", "ur", "fall"), widths, (*[palette.text] * 3, palette.yellow), strict=True
    ):
        box = Rect(left, title.top, width, title.height)
        canvas.text(piece, box, _TITLE_SIZE, colour, "Black")
        if not piece:
            centre = (box.centerx - gap, box.centery + canvas.px(8))
            shapes.blit_centred(canvas.surface, art.disc(diameter, palette.red, True), centre)
        left += width
