"""Choosing a file to open, and where to save one."""

import contextlib
import itertools
import os
from functools import partial
from pathlib import Path

from pygame import Rect

from ...rules.errors import FileError
from ...storage import browsing
from ...storage.atomic import write_atomically
from ...storage.browsing import Entry, documents_folder, typed_path
from ...text import common as common_text
from ...text import menus as menus_text
from ...text import sharing as say
from ...text import sharing as sharing_text
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input, Scroll
from ..platform.window import clipboard_text
from ..toolkit import theme
from ..toolkit.canvas import Canvas, tail_that_fits
from ..toolkit.pictures import icon
from ..toolkit.widgets import Button, Card, IconButton, TextField, Widget
from .base import Page
from .dialog import Dialog
from .sharing import paste_and_offer

_PAGE = 12
_LONGEST_PATH = 400


class OpenFileScreen(Page):
    widest = 1000

    def __init__(self, app: App, route: routes.OpenFile) -> None:
        super().__init__(app)
        self.title = say.OPEN()
        self._folder, self._entries = app.store.folder, list[Entry]()
        self._typed, self._page = "", 0
        for folder in (app.browsed_folder, browsing.first_folder(self._folder), self._folder):
            with contextlib.suppress(FileError):
                if folder:
                    self._enter(folder)
                    break

    def _enter(self, folder: Path) -> None:
        self._entries = browsing.entries(folder)
        self._folder = self.app.browsed_folder = folder
        self._type("")
        self.focus = "entry-0"

    def _type(self, text: str) -> None:
        self._typed, self._page = text[:_LONGEST_PATH], 0

    @property
    def _matching(self) -> list[Entry]:
        wanted = self._typed.strip().casefold()
        return [each for each in self._entries if wanted in each.path.name.casefold()]

    def _choose(self, path: Path) -> None:
        (self._enter if os.path.isdir(path) else self.open_file)(path)

    def _choose_typed(self) -> None:
        path = browsing.typed_path(self._typed, self._folder)
        is_a_search = self._matching and not os.path.exists(path)
        self._choose(self._matching[0].path if is_a_search else path)

    def _turn_page(self, step: int) -> None:
        self._page = max(0, min(self._page + step, (len(self._matching) - 1) // _PAGE))

    def _paste(self) -> None:
        text = clipboard_text()
        if text.strip() and os.path.exists(path := browsing.typed_path(text, self._folder)):
            self._choose(path)
        else:
            paste_and_offer(self.app)

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        self._where = canvas.cut(body, "top", theme.ICON_BUTTON, 14)
        up = canvas.cut(self._where, "left", 190, 16)
        footer = canvas.cut(body, "bottom", 58, 18)
        matching, parent = self._matching, self._folder.parent
        turns = [
            IconButton(
                name,
                canvas.cut(footer, "right", 58),
                partial(self._turn_page, step),
                label,
                icon=picture,
                enabled=0 <= (self._page + step) * _PAGE < len(matching),
            )
            for name, step, label, picture in (
                ("next-page", 1, say.NEXT_PAGE(), "next"),
                ("previous-page", -1, say.PREVIOUS_PAGE(), "back"),
            )
            if len(matching) > _PAGE
        ]
        paste = canvas.cut(footer, "right", 230)
        self._list = body
        across = 1 if canvas.upright else 2
        boxes = canvas.grid(body, across, _PAGE // across)
        shown = zip(matching[self._page * _PAGE :], boxes, strict=False)
        return [
            *(
                Card(
                    f"entry-{number}",
                    box,
                    partial(self._choose, entry.path),
                    entry.path.name,
                    paint=partial(_paint, entry),
                )
                for number, (entry, box) in enumerate(shown)
            ),
            TextField("path", footer, self._typed, self._type, say.TYPE_A_NAME()),
            Button("paste", paste, self._paste, menus_text.PASTE_A_GAME(), icon="paste"),
            *reversed(turns),
            Button(
                "up",
                up,
                partial(self._enter, parent),
                say.FOLDER_ABOVE(),
                enabled=parent != self._folder,
            ),
        ]

    def respond(self, given: Input) -> bool:
        if isinstance(given, Scroll):
            self._turn_page(-given.steps)
        elif given is Action.PASTE:
            self._paste()
        elif given is Action.CONFIRM:
            self._choose_typed()
        else:
            return super().respond(given)
        return True

    def draw_contents(self, canvas: Canvas) -> None:
        muted = canvas.palette.muted
        where = tail_that_fits(str(self._folder), canvas.px(theme.BODY), self._where.width)
        canvas.text(where, self._where, colour=muted, align="left")
        if not self._matching:
            canvas.panel(self._list)
            text = say.ENTER_OPENS() if self._typed else say.NOTHING_HERE()
            canvas.paragraph(text, canvas.inset(self._list, 30), theme.BODY, muted, "centre")


def _paint(entry: Entry, canvas: Canvas, box: Rect) -> None:
    inside, palette = canvas.inset(box, 16), canvas.palette
    picture = "folder" if entry.is_folder else "lab" if browsing.is_code(entry.path) else "analysis"
    place = canvas.cut(inside, "left", 30, 14).center
    colour = palette.muted if entry.is_folder else palette.gold
    canvas.picture(icon(picture, canvas.px(30), colour), place)
    canvas.text(entry.path.name, inside, align="left")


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
