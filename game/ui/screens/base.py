"""What every screen of this game has beyond the toolkit's."""

from pathlib import Path

from pygame import Rect

from game.text import common as common_text
from game.ui.app import App
from game.ui.platform.inputs import Action, Input
from game.ui.screens import sharing
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Button


class AppScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app, self.go = app, app.navigator

    def respond(self, given: Input) -> bool:
        if given is Action.BACK:
            self.go.back()
        return given is Action.BACK

    def handle(self, given: Input) -> bool:
        if isinstance(given, Path):
            sharing.open_board_file(self.app, given)
            return True
        return super().handle(given)

    def back_button(self, box: Rect) -> Button:
        return Button("back", box, self.go.back, common_text.BACK())
