"""What every screen of this game has beyond the toolkit's."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from ...rules.position import Side
from ...session.match import Match
from ...storage.browsing import is_code
from ...text import common as common_text
from ...variants.variant import Variant
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input
from ..toolkit import theme
from ..toolkit.buttons import IconButton
from ..toolkit.canvas import Canvas
from ..toolkit.screen import Screen
from ..toolkit.widgets import Widget
from . import own_code, sharing


class AppScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app, self.go = app, app.navigator

    def respond(self, given: Input) -> bool:
        if given is Action.BACK:
            self.go.back()
        return given is Action.BACK

    def handle(self, given: Input) -> bool:
        if not isinstance(given, Path):
            return super().handle(given)
        self.open_file(given)
        return True

    def open_file(self, path: Path) -> None:
        if is_code(path):
            own_code.offer_file(self.app, path)
        else:
            sharing.open_file(self.app, path, self.receive, self.chosen_variant)

    @property
    def chosen_variant(self) -> Variant | None:
        """The mode of a dropped board that names none. With None, the user is asked."""
        return None

    def receive(self, match: Match, red_side: Side | None = None) -> None:
        """A game has come from a dropped file."""
        sharing.offer(self.app, match, red_side)

    def opener(self, route: routes.Route) -> Callable[[], None]:
        return partial(self.go.open, route)


class Page(AppScreen):
    """A full screen with a heading, and the way back beside it."""

    title = aside = ""
    widest = 1180

    @abstractmethod
    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]: ...

    def draw_contents(self, canvas: Canvas) -> None:
        """Everything on the page that is not a widget."""

    def layout(self, canvas: Canvas) -> list[Widget]:
        body = canvas.stage(self.widest, 28)
        self._heading = canvas.cut(body, "top", theme.ICON_BUTTON, 20)
        corner = canvas.cut(self._heading, "left", theme.ICON_BUTTON, 20)
        back = IconButton("back", corner, self.go.back, common_text.BACK(), icon="back")
        return [*self.contents(canvas, body), back]

    def draw(self, canvas: Canvas) -> None:
        title = canvas.text(self.title, self._heading, theme.HEADING, weight="Black", align="left")
        rest = Rect(self._heading).move_to(width=self._heading.width - title.width - canvas.px(20))
        rest.right = self._heading.right
        canvas.text(self.aside, rest, theme.SMALL, canvas.palette.muted, align="right")
        self.draw_contents(canvas)
