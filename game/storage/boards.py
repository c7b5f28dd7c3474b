"""Games and boards in files that the user names."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ..notation.board_file import BoardFile, read_board, write_board
from ..notation.encoding import decoded, plain
from ..notation.gomoku import declared_encoding
from ..notation.record import AmbiguousError
from ..rules.drop import DropPosition
from ..rules.errors import FileError, FourfallError, NotationError, UnsupportedError
from ..variants.analyser import solvable
from ..variants.variant import Variant
from .atomic import write_atomically

Result = TypeVar("Result")
LARGEST_FILE = 1 << 20
"""Room for an indented Kaggle replay on the largest board."""


def check_board_mode(variant: Variant) -> None:
    if not variant.is_standard:
        raise UnsupportedError("board files hold only points or classic, on 7x6 with four in a row")


def load_board(path: Path, variant: Variant) -> BoardFile:
    """Strictly a Max-Connect4 board file."""
    check_board_mode(variant)
    try:
        return read_board(_contents(path), solvable(variant.start()).rules)
    except NotationError as error:
        raise FileError("{path}: {why}", path=path, why=error) from None


def read_file(path: Path, read: Callable[[str], Result]) -> Result:
    """`read` is given the file's text. An error names the file, unless it offers choices."""
    data = _contents(path)
    try:
        return read(file_text(data))
    except AmbiguousError:
        raise
    except FourfallError as error:
        raise FileError("{path}: {why}", path=path, why=error) from None


def file_text(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise NotationError("the file is larger than 1 MB, which is too much for one game")
    encoding = declared_encoding(data)
    try:
        text = data.decode(encoding, "replace") if encoding else decoded(data)
    except (LookupError, ValueError):
        raise NotationError("the file's encoding, {name}, is not known", name=encoding) from None
    if "\0" in text or text == "\ufffd":
        raise NotationError("the file is not text")
    if not plain(text).strip():
        raise NotationError("the file is empty")
    return text


def _contents(path: Path) -> bytes:
    """At most one byte more than the limit."""
    try:
        if path.is_dir():
            raise FileError("{path} is a folder, not a board file", path=path)
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise FileError(
            "cannot read {path}: {why}", path=path, why=error.strerror or error
        ) from None


def save_board(path: Path, position: DropPosition) -> None:
    write_atomically(path, write_board(position))
