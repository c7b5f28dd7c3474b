"""Board files on disk."""

from pathlib import Path

from game.rules.drop import DropPosition
from game.rules.errors import FileError, NotationError, UnsupportedError
from game.rules.notation.board_file import LARGEST_FILE, Board, read_board, write_board
from game.storage.atomic import write_atomically
from game.variants.modes import solvable
from game.variants.variant import Variant


def check_board_mode(variant: Variant) -> None:
    if not variant.has_board_files:
        raise UnsupportedError("board files hold the 7x6 board; choose --mode points or classic")


def load_board(path: Path, variant: Variant) -> Board:
    check_board_mode(variant)
    try:
        if path.is_dir():
            raise FileError("{path} is a folder, not a board file", path=path)
        with path.open("rb") as file:
            return read_board(file.read(LARGEST_FILE + 1), solvable(variant.start()).mode)
    except OSError as error:
        raise FileError(
            "cannot read {path}: {why}", path=path, why=error.strerror or error
        ) from None
    except NotationError as error:
        raise FileError("{path}: {why}", path=path, why=error) from None


def save_board(path: Path, position: DropPosition) -> None:
    write_atomically(path, write_board(position))
