"""The one function of the API that needs the window, and so sits above it."""

from .api.arguments import AnySeat, read, seat_of
from .api.board import Board
from .players.player import HUMAN
from .players.seats import check_seat
from .session.match import Match
from .session.series import Series
from .ui.main import open_window


def play(
    opponent: AnySeat = "medium",
    *,
    you: AnySeat = "human",
    first: bool = True,
    board: Board | str = "-",
    mode: str | None = None,
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
) -> None:
    """Opens the window, and returns when it closes. `first` is whether `you` are player 1."""
    reading = read(board, mode, size, connect, rule)
    mine, theirs = (check_seat(seat_of(each), reading.variant) for each in (you, opponent))
    seats = (mine, theirs) if first else (theirs, mine)
    first_player = int(seats[0] is not HUMAN and seats[1] is HUMAN)
    match = Match(reading.start, seats, reading.moves)
    open_window(Series(match, first_player, given=tuple(reading.moves)))
