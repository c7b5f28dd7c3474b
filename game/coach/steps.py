"""What a lesson is made of: steps, and what their words assert, which a test puts to the solver.

A cell is written as its column and its row, both from 1: "41" is the foot of the middle column.
In five in a row it is written as usual: "h8".
`after` holds moves that are played from the step's position first.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..rules.bits import CELLS, Cell
from ..rules.position import Line, Position, Side
from ..variants.analyser import solvable
from ..variants.modes import CLASSIC
from ..variants.variant import Variant
from .shapes import Name, Role, span
from .tasks import Task, score_to_win_in
from .threats import threats_of


class Colour(Enum):
    YELLOW = auto()
    """The learner, who is to move."""
    RED = auto()


class Merit(Enum):
    """What sets a step's answers apart from the other moves."""

    LEGAL = auto()
    WINS = auto()
    WINS_IN = auto()
    """Within `n` moves."""
    BEST = auto()
    """The quickest win, or the longest defence."""
    SURVIVES = auto()
    """Red cannot win within `n` moves."""
    IN_MOST_FOURS = auto()
    """It lands in `n` of the board's windows, and no move lands in more."""
    SPARES_THREATS = auto()
    """It is not under a threat of Yellow's."""
    MAKES_THREATS = auto()
    """Yellow then has `n` threats more."""
    ON_TOP = auto()
    """Of Red's last disc."""
    SCORES = auto()
    """It makes `n` fours, and no move makes more."""
    DENIES = auto()
    """Red would make `n` fours there, and nowhere more."""


@dataclass(frozen=True)
class Answers:
    """The answers are all the moves with this merit, and only those."""

    merit: Merit
    n: int = 0


@dataclass(frozen=True)
class Threats:
    """These are all the empty cells that would give that side a four."""

    colour: Colour
    cells: str
    after: str = ""


@dataclass(frozen=True)
class Wins:
    """With best play, and within that many more of its moves if a number is given."""

    colour: Colour
    after: str = ""
    within: int | None = None


@dataclass(frozen=True)
class Started:
    colour: Colour


@dataclass(frozen=True)
class InFours:
    """The cell is in that many of the board's windows."""

    cell: str
    n: int


@dataclass(frozen=True)
class Points:
    yellow: int
    red: int
    after: str = ""


@dataclass(frozen=True)
class Zugzwang:
    """Red is not threatened, but every move that it has lets Yellow make a four."""

    after: str


@dataclass(frozen=True)
class FollowUpWins:
    """Answering on top of every disc of Red's wins for Yellow."""

    after: str


@dataclass(frozen=True)
class Shapes:
    """In five in a row, the answers are all the moves that do this, and only those."""

    role: Role
    name: Name


@dataclass(frozen=True)
class Forces:
    """In five in a row, the answer wins within `win_in` moves."""

    by_fours: bool


@dataclass(frozen=True)
class Forbidden:
    """Renju forbids Black this cell, which would make that shape."""

    cell: str
    name: Name
    after: str = ""


Claim = (
    Shapes
    | Forces
    | Forbidden
    | Answers
    | Threats
    | Wins
    | Started
    | InFours
    | Points
    | Zugzwang
    | FollowUpWins
)


ANY_LENGTH = CELLS // 2


class Marks(NamedTuple):
    """What to draw on a board."""

    keys: tuple[Cell, ...]
    lines: tuple[tuple[Line, Side], ...]
    threats: tuple[tuple[Cell, Side], ...]
    owned: Mapping[Cell, Side]


@dataclass(frozen=True)
class Sketch:
    """Marks, as they are written down."""

    keys: str = ""
    lines: str = ""
    """Each by its two ends, as "21-51". One is Red's if Red has a disc in it."""
    threats: bool = False
    """Whether to show every threat of both sides."""
    follow_up: bool = False
    """Whether to give Yellow the empty cells of the even rows, and Red those of the odd ones."""

    def on(self, position: Position, yellow: Side) -> Marks:
        pieces, red, owned = position.pieces(), yellow.other, {}
        lines = [span([*map(read_cell, text.split("-"))]) for text in self.lines.split()]
        threats = [(cell, side) for side in Side for cell in sorted(threats_of(position, side))]
        if self.follow_up:
            empty, layout = solvable(position).empty, solvable(position).layout
            owned = dict.fromkeys(layout.cells(empty), red)
            owned |= dict.fromkeys(layout.cells(empty & layout.even_rows), yellow)
        return Marks(
            tuple(map(read_cell, self.keys.split())),
            tuple((line, red if red in map(pieces.get, line) else yellow) for line in lines),
            tuple(threats) if self.threats else (),
            owned,
        )


@dataclass(frozen=True)
class Step:
    moves: str
    """From the empty board. The side to move is Yellow."""
    answers: str
    """The right first moves."""
    claims: tuple[Claim, ...]
    before: Sketch = Sketch()
    after: Sketch = Sketch()
    win_in: int | None = None
    """If given, the win is played out, and must come in so many moves. If not, one move ends it.

    In five in a row, any move that is proven to win will do.
    """
    variant: Variant = CLASSIC

    @property
    def position(self) -> Position:
        return self.variant.read_position(self.moves)

    @property
    def task(self) -> Task:
        position = self.position
        if self.win_in:
            return Task(score_to_win_in(position, self.win_in))
        return Task(columns=tuple(position.read_moves(self.answers)), moves=1)

    def marks_before(self) -> Marks:
        """For the step's own position, until the first move."""
        position = self.position
        return self.before.on(position, position.turn)

    def marks_after(self, position: Position) -> Marks:
        """For the position in which the step was finished."""
        return self.after.on(position, self.position.turn)


class Lesson(NamedTuple):
    id: str
    """Progress is stored under it."""
    steps: tuple[Step, ...]


def read_cell(text: str) -> Cell:
    column = int(text[0]) - 1 if text[0].isdigit() else ord(text[0]) - ord("a")
    return column, int(text[1:]) - 1
