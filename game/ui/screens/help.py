"""How to play."""

from game.rules.position import Mode
from game.text import names as words
from game.ui.app import App
from game.ui.screens.dialog import Dialog
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas

_DROPPING = "Take turns to drop a disc into a column. A line can be level, upright or diagonal."
_ADVICE = {
    Mode.CLASSIC: f"{_DROPPING} The middle column lies on the most lines.",
    Mode.POINTS: f"{_DROPPING} Five in a line is 2 points, and seven is 4.",
    Mode.FIVE: "A line can be level, upright or diagonal. Block a three while both ends are open.",
}
_CONTROLS = (
    ("Mouse", "Click where you want to play."),
    ("Keys", "Arrows and Enter{}. Tab reaches the buttons."),
    ("Gamepad", "D-pad and A. B goes back. Shoulders reach the buttons."),
    ("Anywhere", "M mutes, F11 is fullscreen, Esc goes back."),
    ("Sharing", "Ctrl-C and Ctrl-V copy and paste the moves."),
)


class HelpDialog(Dialog):
    height = 560

    def __init__(self, app: App, mode: Mode) -> None:
        super().__init__(app, f"How to play: {words.MODE_NAMES[mode]}", "", {"Got it": None})
        self._mode = mode

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body = self.body.copy()
        rules = f"{words.MODE_RULES[self._mode]} {_ADVICE[self._mode]}"
        canvas.paragraph(rules, canvas.cut(body, "top", 124), theme.BODY, align="centre")
        digits = "" if self._mode is Mode.FIVE else ", or 1 to 7"
        for row, (device, text) in zip(
            canvas.rows(body, len(_CONTROLS), 0), _CONTROLS, strict=True
        ):
            canvas.text(
                device, canvas.cut(row, "left", 140), 21, canvas.palette.accent, "Bold", "left"
            )
            canvas.text(text.format(digits), row, 21, canvas.palette.muted, align="left")
