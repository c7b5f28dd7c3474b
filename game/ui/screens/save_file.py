"""Asks where to save a file."""

import itertools
import os
from pathlib import Path

from ...storage.atomic import write_atomically
from ...storage.browsing import documents_folder, typed_path
from ...text import common as common_text
from ...text import sharing as sharing_text
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.widgets import TextField, Widget
from .dialog import Dialog


def _free_path(app: App, file: routes.SaveFile) -> Path:
    folder = documents_folder(app.store.folder)
    paths = (folder / f"{file.stem}-{number}{file.suffix}" for number in itertools.count(1))
    return next(path for path in paths if not os.path.exists(path))


class SaveFileDialog(Dialog):
    height = 340

    def __init__(self, app: App, route: routes.SaveFile) -> None:
        answers = [
            routes.Answer("save", sharing_text.SAVE(), self._save),
            routes.Answer("cancel", common_text.CANCEL()),
        ]
        super().__init__(app, routes.Question(route.title, route.about, answers))
        self._data, self._path = route.data, str(_free_path(app, route))

    def layout(self, canvas: Canvas) -> list[Widget]:
        buttons = super().layout(canvas)
        box = canvas.cut(self.body, "bottom", theme.BUTTON_HEIGHT)
        return [*buttons, TextField("path", box, self._path, self._type)]

    def _type(self, text: str) -> None:
        self._path = text[:400]

    def respond(self, given: Input) -> bool:
        if given is Action.CONFIRM:
            self.answer(self._answers[0])
            return True
        return super().respond(given)

    def _save(self) -> None:
        path = typed_path(self._path)
        if os.path.isfile(path):
            answers = [
                routes.Answer("keep", sharing_text.KEEP()),
                routes.Answer("replace", sharing_text.REPLACE(), lambda: self._write(path)),
            ]
            self.go.open(routes.Question(sharing_text.EXISTS(), str(path), answers))
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        write_atomically(path, self._data)
        self.app.toast(sharing_text.SAVED_AS(path=path))
