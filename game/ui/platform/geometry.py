"""The size that the window should have at the next start."""

import math

import pygame
from pygame.event import Event

Size = tuple[int, int]
_SETTLING_SECONDS = 0.5


class Geometry:
    """Systems report a maximised window's size before or after they say that it is maximised.

    So the resizing that led straight up to that event is taken back.
    """

    def __init__(self, ordinary_size: Size, is_maximised: bool) -> None:
        self.ordinary_size, self.is_maximised = ordinary_size, is_maximised
        self._settled_size, self._resized_at = ordinary_size, -math.inf
        self._ignores_sizes = is_maximised

    def follow(self, event: Event, size: Size, now: float) -> None:
        is_settled = now - self._resized_at > _SETTLING_SECONDS
        match event.type:
            case pygame.WINDOWSIZECHANGED if not self._ignores_sizes:
                if is_settled:
                    self._settled_size = self.ordinary_size
                self.ordinary_size, self._resized_at, self.is_maximised = size, now, False
            case pygame.WINDOWMAXIMIZED:
                self.is_maximised = self._ignores_sizes = True
                if not is_settled:
                    self.ordinary_size = self._settled_size
            case pygame.WINDOWRESTORED:
                # This also comes when a maximised window is back from being minimised.
                self.is_maximised &= size != self.ordinary_size
                self._ignores_sizes = False
