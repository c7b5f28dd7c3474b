"""Language, sound and display."""

from pygame import Rect

from ...text import common as common_text
from ...text import languages
from ...text import menus as say
from ...text.common import labels
from .. import routes
from ..app import App
from ..toolkit.canvas import Canvas
from ..toolkit.widgets import Button, Choice, Stepper, Widget
from .base import Form, Row

_VOLUME_STEP = 10


class SettingsScreen(Form):
    def __init__(self, app: App, route: routes.Settings) -> None:
        super().__init__(app)
        self._languages = {code: languages.describe(code) for code in languages.codes()}

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        """In fullscreen, the window has no button of its own to close it."""
        form, box = super().contents(canvas, body), canvas.cut(self._footer, "left", 220)
        return [*form, Button("quit", box, self.ask_to_quit, say.QUIT())]

    def rows(self) -> list[Row]:
        self.title, settings = say.SETTINGS(), self.app.settings
        is_silent = settings.muted or not settings.volume
        volume = say.MUTED() if is_silent else say.PERCENT(percent=settings.volume)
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
            self._language_row(),
        ]

    def _language_row(self) -> Row:
        options = {languages.AUTOMATIC: say.AUTOMATIC()}
        options |= {code: each.name for code, each in self._languages.items()}
        about = say.ABOUT_LANGUAGE()
        if names := [each.name for each in self._languages.values() if each.is_machine_made]:
            about += f" {say.MACHINE_MADE(languages=', '.join(names))}"
        current = self.app.settings.language
        choice = Choice("language", Rect(), options, current, self.app.set_language)
        return Row(say.LANGUAGE(), choice, about)

    def _step_volume(self, step: int) -> None:
        settings = self.app.settings
        settings.muted = False
        self.app.change_setting("volume", max(0, min(settings.volume + step * _VOLUME_STEP, 100)))
