"""The road to beating Perfect: an opening to learn by heart, and won positions to play out.

The repertoire has one winning move for each position that Perfect's best replies can lead to.
Mirror images are one position. The drills begin one move from a plain proof, and each stage
begins a move further back, until the last begins where the repertoire ends.
"""

import functools
import itertools
import json
from typing import NamedTuple

from ..bootstrap import asset
from ..engine.solver.book import book_key
from ..notation.moves import read_game
from ..rules.drop import DropPosition
from ..rules.errors import FileError
from ..rules.position import Move
from .tasks import Task

COURSE_FILE, VERSION = "course.json", 1
LAST_MOVE = 21
"""The repertoire's last move, counted from 1."""


@functools.cache
def _position_after(moves: str) -> DropPosition:
    return read_game(moves, DropPosition())[1]


class Opening(NamedTuple):
    """A position of the repertoire, with the first player to move."""

    moves: str
    """One way to reach it, or its mirror image. Progress is stored under this."""
    move: Move
    winning: tuple[Move, ...]
    """Every move that keeps the win, `move` among them."""
    replies: tuple[Move, ...]
    """Perfect's best replies to `move`."""

    @property
    def position(self) -> DropPosition:
        return _position_after(self.moves)


class Course(NamedTuple):
    repertoire: dict[int, Opening]
    """By `book_key`, the earliest first."""
    stages: list[list[str]]
    """The moves that lead to each drill."""

    @property
    def openings(self) -> list[str]:
        return [each.moves for each in self.repertoire.values()]

    def opening_at(self, position: DropPosition) -> Opening | None:
        """Its moves are turned round if `position` is the mirror image."""
        opening = self.repertoire.get(book_key(position))
        if not opening or opening.position == position:
            return opening
        last = position.rules.width - 1
        winning, replies = (tuple(last - move for move in each[::-1]) for each in opening[2:])
        return Opening(opening.moves, last - opening.move, winning, replies)

    def encode(self) -> bytes:
        write = DropPosition().write_moves
        rows = [
            [each.moves, write([each.move]), write(list(each.winning)), write(list(each.replies))]
            for each in self.repertoire.values()
        ]
        fields = {
            "version": VERSION,
            "repertoire": list(map(" ".join, rows)),
            "stages": self.stages,
        }
        return json.dumps(fields, indent=1).encode() + b"\n"


@functools.cache
def bundled_course() -> Course:
    path, read = asset(COURSE_FILE), DropPosition().read_moves
    try:
        stored = json.loads(path.read_bytes())
        openings = [
            Opening(moves, read(move)[0], tuple(read(winning)), tuple(read(replies)))
            for moves, move, winning, replies in map(str.split, stored["repertoire"])
        ]
        return Course({book_key(each.position): each for each in openings}, stored["stages"])
    except (OSError, ValueError, KeyError, TypeError):
        raise FileError("the course in {path} is missing or damaged", path=path) from None


@functools.cache
def following() -> dict[str, list[str]]:
    """For each opening, those that Perfect's best replies lead to."""
    course = bundled_course()
    return {
        each.moves: [
            onward.moves
            for reply in each.replies
            if (onward := course.opening_at(each.position.play(each.move).play(reply)))
        ]
        for each in course.repertoire.values()
    }


class Line(NamedTuple):
    """A way through the repertoire, from the empty board to a move of the first player's."""

    moves: tuple[Move, ...]

    @property
    def position(self) -> DropPosition:
        return DropPosition()

    @property
    def task(self) -> Task:
        return Task(1, moves=(len(self.moves) + 1) // 2)

    @property
    def positions(self) -> list[DropPosition]:
        """Those with the first player to move."""
        return [*itertools.accumulate(self.moves, DropPosition.play, initial=self.position)][::2]

    @property
    def openings(self) -> list[Opening]:
        return list(filter(None, map(bundled_course().opening_at, self.positions)))


class Drill(NamedTuple):
    """A won position, to play out to the end."""

    moves: str

    @property
    def position(self) -> DropPosition:
        return _position_after(self.moves)

    @property
    def task(self) -> Task:
        return Task(1)
