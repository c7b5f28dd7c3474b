"""The one table from a variant to the view of its board."""

from collections.abc import Callable

from game.rules.position import Position, Side
from game.ui.boards.drop_view import DropView
from game.ui.boards.five_view import FiveView
from game.ui.boards.view import BoardView
from game.variants.modes import CLASSIC, FIVE, POINTS, variant_of
from game.variants.variant import Variant

_VIEWS: dict[Variant, type[BoardView]] = {CLASSIC: DropView, POINTS: DropView, FIVE: FiveView}


def view_for(
    position: Position, red_side: Side, play_sound: Callable[[str], None] = lambda _: None
) -> BoardView:
    return _VIEWS[variant_of(position)](position, red_side, play_sound)
