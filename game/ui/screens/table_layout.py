"""Where things go on a screen that is a board between two faces."""

from typing import NamedTuple

from pygame import Rect

from ..boards.view import BoardView
from ..toolkit import theme
from ..toolkit.canvas import Canvas

_WIDEST_SIDE = 300


class TableLayout(NamedTuple):
    left_icons: list[Rect]
    right_icons: list[Rect]
    status: Rect
    speech: Rect
    """In a tall window, the strip below the faces."""
    sides: tuple[Rect, Rect]
    buttons: Rect
    card: Rect
    """For the coach. It covers the first side, or in a tall window both."""
    aside: Rect
    """The second side, or in a tall window the strip that was asked for."""


def lay_table(
    canvas: Canvas, view: BoardView, *, aside_height: float = 0, narrowest: float = 186
) -> TableLayout:
    """Fit the board as large as it can be, and give the room that is left around it."""
    area = canvas.stage(1500, 16)
    top, buttons = canvas.cut(area, "top", 60, 2), canvas.cut(area, "bottom", 66, 10)
    left = [canvas.inset(canvas.cut(top, "left", theme.ICON_BUTTON, 10), 0, 4) for _ in range(2)]
    right = [canvas.inset(canvas.cut(top, "right", theme.ICON_BUTTON, 10), 0, 4) for _ in range(2)]
    buttons = canvas.middle(buttons, 680, 58)
    if canvas.upright:
        card = canvas.cut(area, "top", 216, 2)
        aside = canvas.cut(area, "bottom", aside_height, 8) if aside_height else Rect()
        faces = card.copy()
        speech, (first, second) = canvas.cut(faces, "bottom", 64, 2), canvas.columns(faces, 2)
        view.fit(area)
        return TableLayout(left, right[::-1], top, speech, (first, second), buttons, card, aside)
    view.fit(canvas.inset(area, narrowest))
    room = view.box.left - area.left
    side = Rect(0, area.top, min(room - canvas.px(8), canvas.px(_WIDEST_SIDE)), area.height)
    reach = view.box.width // 2 + room // 2 + canvas.px(4)
    first, second = (side.move_to(centerx=area.centerx + way * reach) for way in (-1, 1))
    card, aside = (
        each.inflate(0, min(0, canvas.px(600) - each.height)) for each in (first, second)
    )
    return TableLayout(left, right[::-1], top, Rect(), (first, second), buttons, card, aside)
