"""The Share menu: copying, exporting and saving a game or its board."""

import io
import textwrap
from collections.abc import Callable
from functools import partial

import pygame

from ...notation.board_file import write_board
from ...session.series import Series
from ...text import common as common_text
from ...text import sharing as say
from ...text.reading import export_name
from ...variants.analyser import solvable
from ...variants.writing import Export, board_text, exports
from .. import routes
from ..app import App
from ..boards.views import view_for
from ..toolkit import shapes
from ..toolkit.canvas import Canvas
from . import sharing

_PICTURE_SIZE = (1000, 1000)


def share_menu(app: App, series: Series, paste: Callable[[], None]) -> None:
    match, go = series.match, app.navigator.open
    answers = [
        routes.Answer("copy", say.COPY(), partial(sharing.copy_moves, app, match), "share"),
        routes.Answer(
            "copy-board",
            say.COPY_BOARD(),
            partial(sharing.copy_text, app, board_text(match.position)),
            "share",
        ),
        routes.Answer("paste", say.PASTE(), paste, "paste"),
        routes.Answer("picture", say.SAVE_PICTURE(), partial(_save_picture, app, series), "eye"),
    ]
    if match.variant.has_board_files:
        save = routes.SaveFile(
            say.SAVE_BOARD(),
            say.HOW_TO_OPEN(),
            "board",
            ".txt",
            write_board(solvable(match.position)),
        )
        answers.append(routes.Answer("save", say.SAVE_BOARD(), partial(go, save), "next"))
    if forms := exports(match.start, match.moves) if match.moves else {}:
        choices = [
            routes.Answer(form.name.lower(), export_name(form), partial(_export, app, form, text))
            for form, text in forms.items()
        ]
        menu = routes.Menu([*choices, routes.Answer("close", common_text.CLOSE())])
        answers.append(routes.Answer("export", say.EXPORT(), partial(go, menu), "next"))
    go(routes.Menu([*answers, routes.Answer("close", common_text.CLOSE())]))


def _export(app: App, form: Export, text: str) -> None:
    title = export_name(form)
    save = routes.SaveFile(title, say.HOW_TO_OPEN(), "game", form.suffix, text.encode())
    answers = [
        routes.Answer("copy", say.COPY_IT(), partial(sharing.copy_text, app, text)),
        routes.Answer("save", say.SAVE(), partial(app.navigator.open, save)),
        routes.Answer("close", common_text.CLOSE()),
    ]
    app.navigator.open(
        routes.Question(
            title, textwrap.shorten(text.replace(",", ", "), 200, placeholder="…"), answers
        )
    )


def _save_picture(app: App, series: Series) -> None:
    palette, view = app.canvas.palette, view_for(series.match.position, series.red_side)
    canvas = Canvas(shapes.backdrop(_PICTURE_SIZE, palette).copy(), palette)
    view.last_cell = series.match.last_cell
    view.fit(canvas.inset(canvas.area, 30, 30), bare=True)
    view.draw(canvas)
    data = io.BytesIO()
    pygame.image.save(canvas.surface.subsurface(canvas.inset(view.box, -24, -24)), data, "png")
    app.navigator.open(
        routes.SaveFile(say.SAVE_PICTURE(), say.ABOUT_PICTURE(), "board", ".png", data.getvalue())
    )
