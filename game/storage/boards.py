"""Board files on disk."""

from pathlib import Path

from game.rules.drop import DropPosition
from game.rules.errors import FileError, NotationError, UnsupportedError
from game.rules.notation.board_file import LARGEST_FILE, Board, read_board, write_board
from game.rules.position import Mode
from game.storage.atomic import write_atomically


def check_board_mode(mode: Mode) -> None:
    if mode is Mode.FIVE:
        raise UnsupportedError("board files hold the 7x6 board; choose --mode points or classic")


def load_board(path: Path, mode: Mode) -> Board:
    check_board_mode(mode)
    try:
        if path.is_dir():
            raise FileError(f"{path} is a folder, not a board file")
        with path.open("rb") as file:
            return read_board(file.read(LARGEST_FILE + 1), mode)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror or error}") from None
    except NotationError as error:
        raise FileError(f"{path}: {error}") from None


def save_board(path: Path, position: DropPosition) -> None:
    write_atomically(path, write_board(position))
