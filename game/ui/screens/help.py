"""How to play."""

from ...text import help as help_text
from ...text import names as names_text
from .. import routes
from ..app import App
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from .badges import draw_goal
from .dialog import Dialog


class HelpDialog(Dialog):
    height = 760

    def __init__(self, app: App, route: routes.Help) -> None:
        title = help_text.TITLE_FOR(mode=names_text.variant_name(route.variant))
        super().__init__(app, routes.Question(title, "", [routes.Answer("ok", help_text.GOT_IT())]))
        self._variant = route.variant

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body = self.body.copy()
        rules = f"{names_text.rules(self._variant)} {help_text.ADVICE[self._variant]()}"
        canvas.paragraph(rules, canvas.cut(body, "top", 124), theme.BODY, align="centre")
        draw_goal(canvas, canvas.cut(body, "top", 150), self._variant, False)
        for row, (device, text) in zip(
            canvas.rows(body, len(help_text.CONTROLS), 0), help_text.CONTROLS, strict=True
        ):
            canvas.text(
                device(),
                canvas.cut(row, "left", 130).move_to(height=canvas.px(27)),
                21,
                canvas.palette.accent,
                "Bold",
                "left",
            )
            canvas.paragraph(text(), row, 21, canvas.palette.muted)
