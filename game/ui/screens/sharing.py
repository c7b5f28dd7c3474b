"""Games in and out of the window: the clipboard and dropped files."""

import contextlib
import io
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from ...notation.board_file import write_board
from ...notation.record import AmbiguousError, Choice, ReadOptions, exactly
from ...rules.errors import FourfallError, NotationError
from ...rules.position import Side
from ...rules.rules import MODES
from ...session.host import Host
from ...session.match import TWO_HUMANS, Match
from ...session.series import Series
from ...storage.boards import read_file
from ...text import coach as coach_text
from ...text import common as common_text
from ...text import game as game_text
from ...text import names as names_text
from ...text import sharing as say
from ...text.sharing import choice_text, export_name, question
from ...variants.analyser import solvable
from ...variants.modes import CLASSIC, variant_named
from ...variants.reading import (
    Export,
    ParsedGame,
    board_text,
    exports,
    read_in_any_mode,
    shared_text,
)
from ...variants.variant import Variant
from .. import routes
from ..app import App
from ..boards.views import view_for
from ..platform.window import clipboard_text
from ..toolkit import shapes
from ..toolkit.canvas import Canvas

_MOST_ANSWERS = 3
Receive = Callable[[Match, Side | None], None]
"""Takes the game, and the side that must be red if the text had colours."""


def copy_text(app: App, text: str) -> None:
    pygame.scrap.put_text(text)
    app.toast(say.COPIED())


def copy_moves(app: App, match: Match) -> None:
    copy_text(app, shared_text(match.start, match.moves))


def paste(
    app: App, receive: Receive, prefer: Variant = CLASSIC, chosen: Variant | None = None
) -> None:
    """If the player is asked for the mode, `prefer` is the first answer."""
    text = clipboard_text()
    if not text.strip():
        raise NotationError(say.CLIPBOARD_EMPTY())

    def read(options: ReadOptions) -> ParsedGame:
        try:
            return read_in_any_mode(text, options, prefer.rules)
        except AmbiguousError:
            raise
        except FourfallError as error:
            raise NotationError(say.NOT_A_GAME(why=common_text.sentence(error))) from None

    _Import(app, read, receive, prefer, chosen).attempt(ReadOptions())


def play_pasted_move(host: Host) -> bool:
    """Play by message. Gives whether the clipboard held this game and a person's next move."""
    match = host.match
    if not host.humans_turn or host.picks or host.series.invitation:
        return False
    try:
        pasted = read_in_any_mode(clipboard_text(), exactly(match.rules))
    except FourfallError:
        return False
    if not pasted.moves or (pasted.start, list(pasted.moves[:-1])) != (match.start, match.moves):
        return False
    host.play(pasted.moves[-1])
    return True


def open_file(app: App, path: Path, receive: Receive, chosen: Variant | None = None) -> None:
    def read(options: ReadOptions) -> ParsedGame:
        return read_file(
            path, lambda text: read_in_any_mode(text, options, (chosen or CLASSIC).rules)
        )

    _Import(app, read, receive, CLASSIC, chosen).attempt(ReadOptions())


class _Import(NamedTuple):
    """Reads a text again after each of the player's answers, until it has one meaning."""

    app: App
    read: Callable[[ReadOptions], ParsedGame]
    receive: Receive
    prefer: Variant
    chosen: Variant | None
    """The mode of a board that names none, if it fits."""

    def attempt(self, options: ReadOptions) -> None:
        try:
            reading = self.read(options)
        except AmbiguousError as doubt:
            self._ask(doubt.choices, options)
        else:
            self.receive(Match(reading.start, TWO_HUMANS, reading.moves), reading.red_side)

    def _ask(self, choices: Sequence[Choice], options: ReadOptions) -> None:
        if self.chosen and choices[0].option == "rules":
            own = options.choosing(Choice("rules", self.chosen.rules))
            with contextlib.suppress(FourfallError):
                if not self.read(own).moves:
                    self.attempt(own)
                    return
        first = MODES[self.prefer.rules.mode]
        choices = sorted(choices, key=lambda choice: choice.value != first)
        answers = [
            routes.Answer(
                f"choice-{number}",
                choice_text(choice),
                partial(self.attempt, options.choosing(choice)),
            )
            for number, choice in enumerate(choices[:_MOST_ANSWERS])
        ]
        cancel = routes.Answer("cancel", common_text.CANCEL())
        self.app.navigator.open(
            routes.Question(question(choices[0]), say.READS_TWO_WAYS(), [*answers, cancel])
        )


def offer(app: App, match: Match, red_side: Side | None = None) -> None:
    """A finished game is reviewed. An open one may be somebody's turn, so nothing is given away."""
    series = Series(match) if red_side is None else Series(match, red_player=red_side)
    go = app.navigator
    review, study = (
        partial(go.from_home, routes.Review(series)),
        partial(go.from_home, routes.Study(match, series.red_side)),
    )
    if match.outcome:
        (review if match.moves else study)()
        return
    answers = [
        routes.Answer(
            "play-on", coach_text.PLAY_ON(), partial(go.open, routes.MatchUp(onward=series))
        ),
        routes.Answer("study", coach_text.ANALYSIS_BOARD(), study),
        *[routes.Answer("review", game_text.REVIEW(), review)] * bool(match.moves),
        routes.Answer("cancel", common_text.CANCEL()),
    ]
    mode = names_text.variant_name(match.variant)
    title = say.A_GAME(len(match.moves), mode=mode) if match.moves else say.A_BOARD(mode=mode)
    go.open(routes.Question(title, say.WHAT_NEXT(), answers))


def paste_and_offer(app: App, prefer: Variant | None = None) -> None:
    paste(app, partial(offer, app), prefer or variant_named(app.settings.mode))


_PICTURE_SIZE = (1000, 1000)


def share_menu(app: App, series: Series, paste: Callable[[], None]) -> None:
    match, go = series.match, app.navigator.open
    answers = [
        routes.Answer("copy", say.COPY(), partial(copy_moves, app, match), "share"),
        routes.Answer(
            "copy-board",
            say.COPY_BOARD(),
            partial(copy_text, app, board_text(match.position)),
            "share",
        ),
        routes.Answer("paste", say.PASTE(), paste, "paste"),
        routes.Answer("picture", say.SAVE_PICTURE(), partial(_save_picture, app, series), "eye"),
    ]
    if match.variant.is_standard:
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
        routes.Answer("copy", say.COPY_IT(), partial(copy_text, app, text)),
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
    view.last_cell, view.numbers = series.match.last_cell, app.move_numbers(series.match)
    view.fit(canvas.inset(canvas.area, 30, 30), bare=True)
    view.draw(canvas)
    data = io.BytesIO()
    pygame.image.save(canvas.surface.subsurface(canvas.inset(view.box, -24, -24)), data, "png")
    app.navigator.open(
        routes.SaveFile(say.SAVE_PICTURE(), say.ABOUT_PICTURE(), "board", ".png", data.getvalue())
    )
