"""The layout of the screens with a board: a panel on each side, and words above and below."""

from typing import NamedTuple

from pygame import Rect

from game.ui.boards.view import BoardView
from game.ui.toolkit import theme
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.canvas import Canvas

_NARROWEST_PANEL, _WIDEST_PANEL = 176, 290


class Stage(NamedTuple):
    left: Rect
    right: Rect
    status: Rect
    caption: Rect


def set_stage(canvas: Canvas, view: BoardView, caption_height: float = 56) -> Stage:
    """Fit the board as large as it can be, and give the room that is left around it."""
    area = canvas.inset(canvas.area, 14, 8)
    area = area.inflate(0, min(0, canvas.px(900) - area.height))
    middle = canvas.inset(area, _NARROWEST_PANEL + theme.GAP)
    status, caption = (
        canvas.cut(middle, "top", 52, 0),
        canvas.cut(middle, "bottom", caption_height, 4),
    )
    view.fit(middle)
    room = view.box.left - area.left
    width = min(room - canvas.px(theme.GAP), canvas.px(_WIDEST_PANEL))
    gap = min(canvas.px(48), max(canvas.px(theme.GAP), (room - width) // 2 + canvas.px(4)))
    panel = Rect(0, area.top + canvas.px(12), width, area.height - canvas.px(24))
    left, right = panel.move_to(right=view.box.left - gap), panel.move_to(left=view.box.right + gap)
    for line in (status, caption):
        line.left, line.width = view.box.left, view.box.width
    return Stage(left, right, status, caption)


def stack(canvas: Canvas, panel: Rect, buttons: list[Button]) -> list[Button]:
    """Place the buttons at the bottom of `panel`, which shrinks to what is left."""
    for button in reversed(buttons):
        button.box = canvas.cut(panel, "bottom", theme.BUTTON_HEIGHT)
    return buttons
