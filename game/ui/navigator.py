"""The stack of open screens, and the one way from a screen to another."""

from collections.abc import Callable

from . import routes
from .routes import Route
from .toolkit.screen import Screen

_DOORS = (routes.Learn, routes.Lab)


class Navigator:
    def __init__(self, build: Callable[[Route], Screen], on_change: Callable[[], None]) -> None:
        self._build, self._on_change = build, on_change
        self._stack: list[tuple[Route, Screen]] = []

    @property
    def screens(self) -> list[Screen]:
        """From Home up."""
        return [screen for _, screen in self._stack]

    def open(self, route: Route) -> None:
        self._show(self._stack, route)

    def back(self) -> None:
        self._show(self._stack[:-1] or self._stack)

    def from_home(self, route: Route | None = None, *, keeping: type[Route] | None = None) -> None:
        """Close everything above Home, but for the screen just below if it is of a kind to keep.

        What is opened from within Learn or Lab still leads back there.
        """
        home, *above = self._stack
        doors = [each for each in above[:1] if route and isinstance(each[0], _DOORS)]
        kept = [each for each in above[-2:-1] if keeping and isinstance(each[0], keeping)]
        self._show([home, *doors, *kept], route)

    def reset(self) -> None:
        self._show([], routes.Home())

    def _show(self, stack: list[tuple[Route, Screen]], route: Route | None = None) -> None:
        # Built first, so that a route that is refused leaves things as they were.
        opened = [(route, self._build(route))] if route else []
        if self._stack:
            self._stack[-1][1].pause()
            self._stack[-1][1].forget_click()
        self._stack = [*stack, *opened]
        self._on_change()
        self._stack[-1][1].resume()
