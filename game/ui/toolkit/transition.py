"""The slide and fade from one screen to the next. The new one takes input from the start."""

from pygame import Surface

from . import theme
from .canvas import Canvas


class Transition:
    def __init__(self) -> None:
        self._old: Surface | None = None
        self._since, self._slide = 0.0, 0

    @property
    def is_running(self) -> bool:
        return self._old is not None

    def begin(self, shown: Surface, now: float, slide: int) -> None:
        """`slide` is the side that the new screen comes from: 1 right, -1 left, 0 neither."""
        # One still running lets go of its picture first, since each is as large as the window.
        self._old = None
        self._old, self._since, self._slide = shown.copy(), now, slide

    def draw(self, canvas: Canvas, now: float) -> None:
        left = 1 - theme.progress(now - self._since, theme.TRANSITION_SECONDS)
        if not self._old or left <= 0 or self._old.size != canvas.surface.size:
            self._old = None
            return
        canvas.surface.scroll(round(self._slide * left * canvas.px(48)), 0)
        # At exactly 255, pygame takes a path that is ten times as slow.
        self._old.set_alpha(round(254 * left))
        canvas.surface.blit(self._old)
