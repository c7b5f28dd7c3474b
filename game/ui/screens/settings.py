"""Sound, display and names."""

from pygame import Rect

from game.text import common as common_text
from game.text import settings as say
from game.text.common import labels
from game.ui import routes
from game.ui.app import App
from game.ui.screens.form import Form, Row
from game.ui.toolkit.widgets import Choice, Stepper

_VOLUME_STEP = 10


class SettingsScreen(Form):
    def __init__(self, app: App, route: routes.Settings) -> None:
        super().__init__(app)
        self.title = say.TITLE()

    def rows(self) -> list[Row]:
        settings = self.app.settings
        volume = say.MUTED() if settings.muted or not settings.volume else f"{settings.volume}%"
        display = Choice(
            "display", Rect(), labels(say.DISPLAYS), settings.fullscreen, self.app.set_fullscreen
        )
        return [
            Row(
                say.VOLUME(),
                Stepper("volume", Rect(), volume, self._step_volume),
                say.ABOUT_VOLUME(),
            ),
            Row(say.DISPLAY(), display, say.ABOUT_DISPLAY()),
            Row(
                say.MOTION(),
                self.setting("reduced_motion", labels(say.MOTIONS)),
                say.ABOUT_MOTION(),
            ),
            Row(
                say.COLOURS(),
                self.setting("high_contrast", labels(say.PALETTES)),
                say.ABOUT_COLOURS(),
            ),
            Row(
                say.REMARKS(),
                self.setting("remarks", labels(common_text.SWITCH)),
                say.ABOUT_REMARKS(),
            ),
        ]

    def _step_volume(self, step: int) -> None:
        settings = self.app.settings
        settings.muted = False
        self.app.change_setting("volume", max(0, min(settings.volume + step * _VOLUME_STEP, 100)))
