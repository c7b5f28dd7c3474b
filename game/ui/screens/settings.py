"""Sound, display and names."""

import functools

from pygame import Rect

from game.storage.settings import tidy_name
from game.ui.screens.form import Form, Row
from game.ui.toolkit.widgets import Choice, Stepper, TextField

_VOLUME_STEP = 10


class SettingsScreen(Form):
    title = "Settings"

    def rows(self) -> list[Row]:
        settings = self.app.settings
        volume = "Muted" if settings.muted or not settings.volume else f"{settings.volume}%"
        display = {False: "Window", True: "Fullscreen"}
        return [
            Row(Stepper("Volume", Rect(), volume, self._step_volume), "M mutes at any time."),
            Row(
                Choice("Display", Rect(), display, settings.fullscreen, self.app.set_fullscreen),
                "F11 switches at any time.",
            ),
            Row(
                self.setting("Motion", "reduced_motion", {False: "Full", True: "Reduced"}),
                "With reduced motion, discs appear in place and nothing shakes or flies.",
            ),
            Row(
                self.setting("Colours", "high_contrast", {False: "Night", True: "High contrast"}),
                "High contrast suits colour blindness: the discs differ in lightness too.",
            ),
            self._name_row("Player 1", "name_one", "You, in games against the computer."),
            self._name_row("Player 2", "name_two", "Your friend, in two-player games."),
        ]

    def _name_row(self, label: str, name: str, explanation: str) -> Row:
        text = getattr(self.app.settings, name)
        rename = functools.partial(self._rename, name)
        return Row(TextField(label, Rect(), text, rename, "Type a name"), explanation)

    def _rename(self, name: str, text: str) -> None:
        self.change(name, tidy_name(text))

    def _step_volume(self, step: int) -> None:
        settings = self.app.settings
        settings.muted = False
        self.change("volume", max(0, min(settings.volume + step * _VOLUME_STEP, 100)))
