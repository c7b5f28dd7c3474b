"""What both environments share: a board, its observations and its pictures."""

import reprlib
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces

from ..api.arguments import variant_with, whole_number
from ..api.board import Board, reading_of
from ..rules.errors import ArgumentError

if TYPE_CHECKING:
    from ..ui.viewer import Viewer

RENDER_MODES = ["human", "rgb_array", "ansi"]
_MOVES_A_SECOND = 2
METADATA = {"render_modes": RENDER_MODES, "render_fps": _MOVES_A_SECOND}
_PICTURE = (99, 86)
"""Times the scaling, as in connect_four_v3."""
Observation = dict[str, Any]


class Game:
    def __init__(
        self,
        mode: str,
        size: str | None,
        connect: int | None,
        rule: str | None,
        render_mode: str | None,
        scaling: int,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ArgumentError(
                f"render_mode is None or one of {RENDER_MODES}, not {reprlib.repr(render_mode)}"
            )
        self.variant, self.render_mode = variant_with(mode, size, connect, rule), render_mode
        self._scaling = whole_number("screen_scaling", scaling, 1, 40)
        self._viewer: Viewer | None = None
        self.board = Board.at(self.variant.empty_board)

    def action_space(self) -> Any:
        return spaces.Discrete(self.variant.rules.move_count)

    def observation_space(self) -> Any:
        rules = self.variant.rules
        planes = spaces.Box(0, 1, (rules.height, rules.width, 2), np.int8)
        mask = spaces.Box(0, 1, (rules.move_count,), np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})

    def reward(self, player: int) -> int:
        return 0 if self.board.winner is None else 1 if self.board.winner == player else -1

    def restart(self) -> None:
        self._show(Board.at(self.variant.empty_board))

    def play(self, move: Any) -> None:
        self._show(self.board.play(move))

    def _show(self, board: Board) -> None:
        self.board = board
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        if self.render_mode in (None, "ansi"):
            return self.render_mode and str(self.board)
        from ..ui import viewer

        position = reading_of(self.board).position
        size = (_PICTURE[0] * self._scaling, _PICTURE[1] * self._scaling)
        if self.render_mode == "rgb_array":
            return viewer.pixels(position, size)
        self._viewer = self._viewer or viewer.Viewer(size, _MOVES_A_SECOND)
        return self._viewer.show(position)

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
        self._viewer = None
