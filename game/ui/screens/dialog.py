"""A question or a message over another screen."""

import functools
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Button, Widget

if TYPE_CHECKING:
    from game.ui.app import App

Answers = Mapping[str, Callable[[], object] | None]


class Dialog(Screen):
    """Any answer closes it. The first is the safe one, and has the focus."""

    overlay = True
    height = 310

    def __init__(self, app: "App", title: str, text: str, answers: Answers) -> None:
        super().__init__(app)
        self.title, self.text, self._answers = title, text, answers

    def layout(self, canvas: Canvas) -> list[Widget]:
        self.box = canvas.centred(820, self.height)
        self.body = canvas.inset(self.box, 32, 28)
        self._heading = canvas.cut(self.body, "top", 48)
        row = canvas.cut(self.body, "bottom", theme.BUTTON_HEIGHT, 18)
        boxes = canvas.columns(
            canvas.inset(row, 250 * (len(self._answers) == 1)), len(self._answers)
        )
        return [
            Button(label, box, functools.partial(self._answer, label), primary=box is boxes[0])
            for label, box in zip(self._answers, boxes, strict=True)
        ]

    def _answer(self, label: str) -> None:
        self.app.pop()
        if action := self._answers[label]:
            action()

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self.box)
        canvas.text(self.title, self._heading, 36, weight="Black")
        canvas.paragraph(self.text, self.body, theme.BODY, canvas.palette.muted, "centre")
