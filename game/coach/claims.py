"""What a lesson's words assert, as data that a test can put to the solver.

A cell is written as its column and its row, both from 1: "41" is the foot of the middle column.
`after` holds moves that are played from the step's position first.
"""

from dataclasses import dataclass
from enum import Enum, auto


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


Claim = Answers | Threats | Wins | Started | InFours | Points | Zugzwang | FollowUpWins
