"""A game as JSON fields: the one in progress, and each one in the archive."""

from game.play.match import Match
from game.play.seats import check_seat, parse_seat
from game.play.sitting import Sitting
from game.rules.board_file import read_board, write_board
from game.rules.drop import DropPosition
from game.rules.notation import read_game, starting_position
from game.rules.position import Mode
from game.storage.documents import Fields, checked

VERSION = 1


def sitting_fields(sitting: Sitting) -> Fields:
    match, start = sitting.match, sitting.match.start
    board = None
    if isinstance(start, DropPosition) and start != DropPosition(start.mode):
        board = write_board(start).decode().split()
    return {
        "id": sitting.id,
        "mode": start.mode.value,
        "board": board,
        "take_over": start == starting_position(Mode.FIVE, take_over=True),
        "seats": [str(seat) for seat in match.seats],
        "moves": match.notation,
        "given_moves": sitting.given_moves,
        "first_player": sitting.first_player,
        "red_player": sitting.red_player,
        "alternate": sitting.alternate,
        "earlier": list(sitting.earlier),
    }


def parse_sitting(stored: Fields) -> Sitting:
    mode = Mode.parse(stored["mode"])
    start = starting_position(mode, take_over=checked(stored["take_over"], bool))
    if stored["board"] is not None:
        checked(start, DropPosition)
        start = read_board("\n".join(stored["board"]).encode(), mode).position
    first, second = (check_seat(parse_seat(seat), mode, human=True) for seat in stored["seats"])
    moves, _ = read_game(checked(stored["moves"], str), start)
    wins, losses, draws = (checked(count, int, range(10**9)) for count in stored["earlier"])
    return Sitting(
        Match(start, (first, second), moves),
        checked(stored["first_player"], int, (0, 1)),
        checked(stored["red_player"], int, (0, 1)),
        checked(stored["alternate"], bool),
        (wins, losses, draws),
        checked(stored["given_moves"], int, range(1000)),
        checked(stored["id"], str).encode(errors="replace").decode(),
    )
