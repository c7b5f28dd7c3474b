"""A question, a menu or the help, over another screen."""

from functools import partial

from ...rules.position import Side
from ...session.colours import colour_of
from ...text import menus as menus_text
from ...text import names as names_text
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.widgets import Button, Widget
from .badges import draw_goal
from .base import AppScreen

_LINE, _MOST_DETAILS = 26, 16


class Dialog(AppScreen):
    overlay = True
    height = 310

    def __init__(self, app: App, question: routes.Question) -> None:
        super().__init__(app)
        self.title, self.text, self._answers = question.title, question.text, question.answers
        self._details = question.details[:_MOST_DETAILS]

    def layout(self, canvas: Canvas) -> list[Widget]:
        self.box = canvas.centred(
            680 if canvas.upright else 820, self.height + _LINE * len(self._details)
        )
        self.body = canvas.inset(self.box, 32, 28)
        self._heading = canvas.cut(self.body, "top", 48)
        row = canvas.cut(self.body, "bottom", theme.BUTTON_HEIGHT, 18)
        boxes = canvas.columns(
            canvas.inset(row, 170 * (len(self._answers) == 1)), len(self._answers)
        )
        return [
            Button(
                answer.name,
                box,
                partial(self.answer, answer),
                answer.label,
                primary=box is boxes[0],
            )
            for answer, box in zip(self._answers, boxes, strict=True)
        ]

    def respond(self, given: Input) -> bool:
        """Where the screen below would only ask again, going back leaves that too."""
        if given is Action.BACK and (
            way_out := next((each for each in self._answers if each.is_way_out), None)
        ):
            self.answer(way_out)
            return True
        return super().respond(given)

    def answer(self, answer: routes.Answer) -> None:
        self.go.back()
        if answer.action:
            answer.action()

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self.box)
        canvas.text(self.title, self._heading, 36, weight="Black")
        body = self.body.copy()
        for line in reversed(self._details):
            canvas.text(line, canvas.cut(body, "bottom", _LINE, 0), 19, align="left")
        canvas.paragraph(self.text, body, theme.BODY, canvas.palette.muted, "centre")


class MenuDialog(Dialog):
    def __init__(self, app: App, menu: routes.Menu) -> None:
        super().__init__(app, routes.Question("", "", menu.answers))

    def layout(self, canvas: Canvas) -> list[Widget]:
        self.box = canvas.centred(420, 44 + 72 * len(self._answers))
        boxes = canvas.rows(canvas.inset(self.box, 28, 28), len(self._answers), 14)
        return [
            Button(
                each.name,
                box,
                partial(self.answer, each),
                each.label,
                box is boxes[0],
                icon=each.icon,
                key=each.key,
            )
            for each, box in zip(self._answers, boxes, strict=True)
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self.box)


class HelpDialog(Dialog):
    height = 760

    def __init__(self, app: App, route: routes.Help) -> None:
        title = menus_text.HELP_FOR(mode=names_text.variant_name(route.variant))
        super().__init__(
            app, routes.Question(title, "", [routes.Answer("ok", menus_text.GOT_IT())])
        )
        self._variant = route.variant

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body = self.body.copy()
        rules = f"{names_text.rules(self._variant.rules)} {menus_text.advice(self._variant.rules)}"
        canvas.paragraph(rules, canvas.cut(body, "top", 124), theme.BODY, align="centre")
        draw_goal(
            canvas,
            canvas.cut(body, "top", 150),
            self._variant,
            colour_of(Side.FIRST, self._variant.rules),
        )
        controls = menus_text.controls(self._variant.rules)
        for row, (device, text) in zip(canvas.rows(body, len(controls), 0), controls, strict=True):
            canvas.text(
                device,
                canvas.cut(row, "left", 130).move_to(height=canvas.px(27)),
                21,
                canvas.palette.accent,
                "Bold",
                "left",
            )
            canvas.paragraph(text, row, 21, canvas.palette.muted)
