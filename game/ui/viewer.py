"""A board to look at and nothing more, for the environments."""

import numpy as np
import pygame
from numpy.typing import NDArray

from ..rules.position import Position, Side
from .boards.views import view_for
from .platform.window import open_system_window
from .toolkit.canvas import Canvas
from .toolkit.theme import NIGHT

_MARGIN = 0.04


def _draw(position: Position, surface: pygame.Surface) -> None:
    surface.fill(NIGHT.panel)
    view = view_for(position, Side.FIRST)
    view.fit(surface.get_rect().scale_by(1 - 2 * _MARGIN), bare=True)
    view.draw(Canvas(surface, NIGHT))


def pixels(position: Position, size: tuple[int, int]) -> NDArray[np.uint8]:
    """(rows, columns, 3). It needs no display."""
    pygame.font.init()
    _draw(position, surface := pygame.Surface(size))
    return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1))


class Viewer:
    def __init__(self, size: tuple[int, int], moves_a_second: int) -> None:
        self._window: pygame.Window | None = open_system_window(size, (99, 86))
        self._clock, self._rate = pygame.Clock(), moves_a_second

    def show(self, position: Position) -> None:
        """Once the user has closed the window, the game goes on unseen."""
        if self._window and pygame.event.get(pygame.WINDOWCLOSE):
            self.close()
        if self._window:
            pygame.event.clear()
            _draw(position, self._window.get_surface())
            self._window.flip()
            self._clock.tick(self._rate)

    def close(self) -> None:
        if self._window:
            self._window.destroy()
        self._window = None
