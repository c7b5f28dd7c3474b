"""A screen of labelled choices, each with a line that explains it."""

from abc import abstractmethod
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from ...text import common as common_text
from ..platform.inputs import Action, Input
from ..toolkit import theme
from ..toolkit.buttons import Button
from ..toolkit.canvas import Canvas
from ..toolkit.widgets import Choice, Widget
from .base import Page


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
        footer = canvas.cut(body, "bottom", 60)
        done = Button(
            "done", canvas.cut(footer, "right", 320), self.go.back, common_text.DONE(), True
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
