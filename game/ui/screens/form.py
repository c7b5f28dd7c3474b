"""A screen of labelled choices, each with a line that explains it."""

from abc import abstractmethod
from typing import Any, NamedTuple

from pygame import Rect

from game.text import common as common_text
from game.ui.platform.inputs import Action, Input
from game.ui.screens.base import AppScreen
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import Button, Choice, Widget


class Row(NamedTuple):
    label: str
    widget: Widget
    """The form gives it its box."""
    explanation: str = ""


def page(canvas: Canvas) -> tuple[Rect, Rect, Rect]:
    """The heading, body and footer of a full-screen page."""
    body = canvas.centred(1000, 756)
    return canvas.cut(body, "top", 64, 16), body, canvas.cut(body, "bottom", 64, 16)


def draw_heading(canvas: Canvas, box: Rect, title: str, aside: str = "") -> None:
    canvas.text(title, box, theme.HEADING, weight="Black", align="left")
    canvas.text(aside, box, theme.SMALL, canvas.palette.muted, align="right")


class Form(AppScreen):
    title = ""

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def finish(self) -> None:
        self.go.back()

    def footer(self, canvas: Canvas, box: Rect) -> list[Widget]:
        return [
            Button(
                "done", canvas.cut(box, "right", 320), self.finish, common_text.DONE(), primary=True
            )
        ]

    def setting(self, name: str, options: dict[Any, str]) -> Choice[Any]:
        """A choice that is kept in the settings."""
        current = getattr(self.app.settings, name)
        return Choice(name, Rect(), options, current, lambda value: self.change(name, value))

    def change(self, name: str, value: object) -> None:
        setattr(self.app.settings, name, value)
        self.app.store.save_settings()

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._heading, body, footer = page(canvas)
        self._rows = self.rows()
        self._labels = []
        height = min(136, body.height / canvas.unit / len(self._rows))
        body.top += (body.height - canvas.px(height * len(self._rows))) // 2
        for row in self._rows:
            box = canvas.cut(body, "top", height, 0)
            line = canvas.cut(box, "top", min(62, height - 42), 2)
            label = canvas.cut(line, "left", 210)
            row.widget.box = line
            self._labels.append(
                (label, Rect(line.left + canvas.px(6), box.top, line.width, canvas.px(28)))
            )
        return [*(row.widget for row in self._rows), *self.footer(canvas, footer)]

    def respond(self, given: Input) -> bool:
        if given is Action.CONFIRM:
            self.finish()
            return True
        return super().respond(given)

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, self._heading, self.title)
        for row, (label, below) in zip(self._rows, self._labels, strict=True):
            canvas.text(row.label, label, 26, weight="Bold", align="left")
            canvas.text(row.explanation, below, theme.SMALL, canvas.palette.muted, align="left")
