"""What every screen of this game has beyond the toolkit's."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pygame import Rect

from ...rules.position import Side
from ...session.match import Match
from ...storage.browsing import is_code
from ...text import common as common_text
from ...text import game as game_text
from ...text import menus as menus_text
from ...variants.variant import Variant
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.screen import Screen
from ..toolkit.widgets import Button, Choice, IconButton, Widget
from . import own_code, sharing


class AppScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app, self.go = app, app.navigator

    def respond(self, given: Input) -> bool:
        if given is Action.BACK:
            self.leave()
        return given is Action.BACK

    def leave(self) -> None:
        self.go.back()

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

    def ask_to_quit(self) -> None:
        stay = routes.Answer("stay", game_text.KEEP_PLAYING())
        leave = routes.Answer("quit", menus_text.QUIT(), self.app.quit)
        title, about = menus_text.ASK_QUIT(), menus_text.ABOUT_QUITTING()
        self.go.open(routes.Question(title, about, [stay, leave]))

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
        back = IconButton("back", corner, self.leave, common_text.BACK(), icon="back")
        return [*self.contents(canvas, body), back]

    def draw(self, canvas: Canvas) -> None:
        title = canvas.text(self.title, self._heading, theme.HEADING, weight="Black", align="left")
        rest = Rect(self._heading).move_to(width=self._heading.width - title.width - canvas.px(20))
        rest.right = self._heading.right
        canvas.text(self.aside, rest, theme.SMALL, canvas.palette.muted, align="right")
        self.draw_contents(canvas)


class Row(NamedTuple):
    label: str
    widget: Widget
    """The form gives it its box."""
    explanation: str = ""


class Form(Page):
    widest = 1000

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def setting(self, name: str, options: dict[Any, str]) -> Choice[Any]:
        """A choice that is kept in the settings."""
        current = getattr(self.app.settings, name)
        return Choice(name, Rect(), options, current, partial(self.app.change_setting, name))

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        self._footer = canvas.cut(body, "bottom", 60)
        done = Button(
            "done", canvas.cut(self._footer, "right", 320), self.go.back, common_text.DONE(), True
        )
        self._rows, self._labels = self.rows(), []
        height = min(160 if canvas.upright else 130, body.height / canvas.unit / len(self._rows))
        body.top += (body.height - canvas.px(height * len(self._rows))) // 2
        for row in self._rows:
            box = canvas.cut(body, "top", height, 0)
            label = (
                canvas.cut(box, "top", 34, 6) if canvas.upright else canvas.cut(box, "left", 220)
            )
            row.widget.box = canvas.cut(box, "top", min(58, box.height / canvas.unit - 36), 4)
            label.height = min(label.height, row.widget.box.height)
            self._labels.append((label, canvas.inset(canvas.cut(box, "top", 26), 6)))
        return [*(row.widget for row in self._rows), done]

    def respond(self, given: Input) -> bool:
        return super().respond(Action.BACK if given is Action.CONFIRM else given)

    def draw_contents(self, canvas: Canvas) -> None:
        for row, (label, below) in zip(self._rows, self._labels, strict=True):
            canvas.text(row.label, label, 26, weight="Bold", align="left")
            canvas.text(row.explanation, below, theme.SMALL, canvas.palette.muted, align="left")
