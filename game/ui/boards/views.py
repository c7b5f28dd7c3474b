"""Picks the view for a position."""

from collections.abc import Callable

from game.rules.position import Mode, Position, Side
from game.ui.boards.drop_view import DropView
from game.ui.boards.five_view import FiveView
from game.ui.boards.view import BoardView


def view_for(
    position: Position, red_side: Side, play_sound: Callable[[str], None] = lambda _: None
) -> BoardView:
    return (FiveView if position.mode is Mode.FIVE else DropView)(position, red_side, play_sound)
