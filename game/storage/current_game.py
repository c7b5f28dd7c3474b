"""The file behind Continue, which several windows may save to without losing each other's moves."""

from pathlib import Path
from typing import NamedTuple

from ..rules.position import Move
from ..session.series import Series
from . import saved_game
from .counting import GAME
from .documents import Document
from .fields import Fields
from .trouble import Notify
from .waiting import Waiting


class Snapshot(NamedTuple):
    """A game as it stood. The series itself goes on changing, on the window's thread."""

    id: str
    moves: tuple[Move, ...]
    fields: Fields

    @classmethod
    def of(cls, series: Series) -> "Snapshot":
        return cls(series.id, tuple(series.match.moves), saved_game.series_fields(series))

    def includes(self, other: "Snapshot") -> bool:
        """Whether this is the same game, at the same move or further along the same line."""
        return self.id == other.id and self.moves[: len(other.moves)] == other.moves

    def is_at(self, other: "Snapshot | None") -> bool:
        return other is not None and (self.id, self.moves) == (other.id, other.moves)


class CurrentGame:
    """What is in the file is given up only if this window saw it last, or has all its moves."""

    def __init__(self, path: Path, waiting: Waiting, notify: Notify) -> None:
        self._file, self._waiting = Document(path, saved_game.FORMAT, notify), waiting
        self._seen: Snapshot | None = None

    def load(self) -> Series | None:
        series = self._file.read()
        self._seen = Snapshot.of(series) if series else None
        return series

    def save(self, game: Snapshot) -> bool:
        """Another window's game is moved to a waiting file first. Gives whether it worked."""
        with self._file.held():
            other = self._other_than(game)
            if self._file.hands_off or (other and not self._waiting.put(GAME, other.fields)):
                return False
            if not self._file.write(game.fields):
                return False
            self._drop_waiting_copy(game)
            self._seen = game
        return True

    def release(self, game: Snapshot, *, is_kept: bool) -> bool:
        """`game` is over or put away. The file gives it up only if it is kept elsewhere."""
        if is_kept:
            with self._file.held():
                is_ours = not self._other_than(game)
                if self._file.hands_off or (is_ours and not self._file.write(None)):
                    return False
            self._drop_waiting_copy(game)
        self._seen = None
        return True

    def _other_than(self, game: Snapshot) -> Snapshot | None:
        """What the file holds, if replacing it with `game` would lose moves."""
        series = self._file.read()
        if not series or not series.has_begun:
            return None
        found = Snapshot.of(series)
        return None if found.is_at(self._seen) or game.includes(found) else found

    def _drop_waiting_copy(self, game: Snapshot) -> None:
        """Another window may have moved our last save aside, and `game` has now gone past it."""
        if self._seen and game.includes(self._seen) and not game.is_at(self._seen):
            self._waiting.remove(self._waiting.path(GAME, self._seen.fields))
