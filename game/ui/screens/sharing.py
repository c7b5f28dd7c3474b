"""Games in and out of the window: the clipboard and board files."""

from pathlib import Path

import pygame

from game.players.seats import Named
from game.rules.errors import FourfallError, IllegalMoveError, NotationError, UnsupportedError
from game.rules.five import starts_with_cell
from game.rules.notation.moves import read_game, start_of
from game.rules.position import Mode, Side
from game.session.match import Match
from game.storage.boards import load_board
from game.ui.platform.window import clipboard_text

TWO_HUMANS = (Named.HUMAN, Named.HUMAN)


def copy_moves(match: Match) -> str:
    """Gives the message to show."""
    if match.start.pieces() or match.start.turn is Side.SECOND:
        raise UnsupportedError("this game began from a board file, so save it as one instead")
    pygame.scrap.put_text(match.notation)
    return "The moves are on the clipboard."


def pasted_match(preferred: Mode) -> Match:
    """Letters mean five in a row, and play that goes on past a four means `points`."""
    text = clipboard_text()
    if not text.strip():
        raise NotationError("the clipboard is empty. Copy some moves first, such as 4453")
    mode: Mode = Mode.CLASSIC if preferred is Mode.FIVE else preferred
    if starts_with_cell(text):
        mode = Mode.FIVE
    try:
        try:
            return _match_of(text, mode)
        except IllegalMoveError:
            return _match_of(text, Mode.POINTS if mode is Mode.CLASSIC else mode)
    except FourfallError as error:
        raise NotationError(f"the clipboard does not hold a game: {error}") from None


def _match_of(text: str, mode: Mode) -> Match:
    start = start_of(text, mode)
    return Match(start, TWO_HUMANS, read_game(text, start)[0])


def dropped_match(path: Path) -> tuple[Match, str | None]:
    """A board file's game, and a note on what had to be assumed."""
    position, note = load_board(path, Mode.POINTS)
    return Match(position, TWO_HUMANS), note and f"Note: {note}."
