"""Where things go on a screen that is a board between two faces."""

from typing import NamedTuple

from pygame import Rect

from game.ui.boards.view import BoardView
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas

_NARROWEST_SIDE, _WIDEST_SIDE = 186, 300


class TableLayout(NamedTuple):
    left_icons: list[Rect]
    right_icons: list[Rect]
    status: Rect
    caption: Rect
    """For a sentence or two. In a wide window it takes the status's place."""
    sides: tuple[Rect, Rect]
    buttons: Rect


def lay_table(canvas: Canvas, view: BoardView) -> TableLayout:
    """Fit the board as large as it can be, and give the room that is left around it."""
    area = canvas.stage(1500, 16)
    top, buttons = canvas.cut(area, "top", 60, 2), canvas.cut(area, "bottom", 66, 10)
    left = [canvas.inset(canvas.cut(top, "left", theme.ICON_BUTTON, 10), 0, 4) for _ in range(2)]
    right = [canvas.inset(canvas.cut(top, "right", theme.ICON_BUTTON, 10), 0, 4) for _ in range(2)]
    buttons = canvas.middle(buttons, 680, 58)
    if canvas.upright:
        first, second = canvas.columns(canvas.cut(area, "top", 150, 2), 2)
        caption = canvas.cut(area, "top", 64, 2)
        view.fit(area)
        return TableLayout(left, right[::-1], top, caption, (first, second), buttons)
    view.fit(canvas.inset(area, _NARROWEST_SIDE))
    room = view.box.left - area.left
    side = Rect(0, area.top, min(room - canvas.px(8), canvas.px(_WIDEST_SIDE)), area.height)
    reach = view.box.width // 2 + room // 2 + canvas.px(4)
    first, second = (side.move_to(centerx=area.centerx + way * reach) for way in (-1, 1))
    return TableLayout(left, right[::-1], top, top, (first, second), buttons)
