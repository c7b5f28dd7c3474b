"""Games in and out of the window: the clipboard and board files."""

from pathlib import Path

import pygame

from game.rules.errors import FourfallError, NotationError, UnsupportedError
from game.rules.position import Side
from game.session.match import TWO_HUMANS, Match
from game.session.series import Series
from game.storage.boards import load_board
from game.text import errors as errors_text
from game.text import sharing as sharing_text
from game.ui import routes
from game.ui.app import App
from game.ui.platform.window import clipboard_text
from game.variants.modes import CLASSIC, POINTS, guess_variant
from game.variants.variant import Variant


def copy_moves(app: App, match: Match) -> None:
    if match.start.pieces() or match.start.turn is Side.SECOND:
        raise UnsupportedError(sharing_text.CANNOT_COPY())
    pygame.scrap.put_text(match.notation)
    app.toast(sharing_text.COPIED())


def pasted_match(preferred: Variant) -> Match:
    text = clipboard_text()
    if not text.strip():
        raise NotationError(sharing_text.CLIPBOARD_EMPTY())
    try:
        return Match.written(guess_variant(text, preferred), text)
    except FourfallError as error:
        raise NotationError(sharing_text.NOT_A_GAME(why=errors_text.sentence(error))) from None


def review_clipboard(app: App, preferred: Variant = CLASSIC) -> None:
    app.navigator.from_home(routes.Review(Series(pasted_match(preferred))))


def open_board_file(app: App, path: Path) -> None:
    position, note = load_board(path, POINTS)
    series = Series(Match(position, TWO_HUMANS))
    if position.outcome():
        app.navigator.from_home(routes.Game(series))
    else:
        app.navigator.open(routes.MatchUp(onward=series))
    if note:
        app.toast(sharing_text.TURN_ASSUMED(n=position.turn + 1))
