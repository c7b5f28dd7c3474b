"""What every format is given, what it gives back, and how it refuses to guess."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from ..rules.bits import Cell
from ..rules.errors import NotationError, UnsupportedError
from ..rules.position import Side
from ..rules.rules import MODES, Rules

Symbols = tuple[str, str]
"""How a board writes the first side and the second, in lower case."""


class Choice(NamedTuple):
    """A value for one of the `ReadOptions`."""

    option: str
    value: Any
    name: str = ""
    """What the text calls it."""


@dataclass(frozen=True)
class ReadOptions:
    """What the user has said about a text."""

    rules: Rules | None = None
    first_column: int | None = None
    turn: Side | None = None
    column: str | None = None
    """The name or number of the table's column that holds the position."""
    all_moves: bool = False
    """Whether numbers that could be a score, or another game, are moves of the one game."""

    def choosing(self, choice: Choice) -> Self:
        return replace(self, **{choice.option: choice.value})

    def boards(self) -> list[Rules]:
        """Rules for each size that a board may have, the likeliest first."""
        sizes: dict[tuple[int, int], Rules] = {}
        for rules in filter(None, (self.rules, *MODES.values())):
            sizes.setdefault(rules.size, rules)
        return list(sizes.values())


class AmbiguousError(NotationError):
    """Text with more than one meaning. Reading it again with one of the `choices` settles it."""

    choices: tuple[Choice, ...] = ()

    def offering(self, choices: Iterable[Choice]) -> Self:
        self.choices = tuple(choices)
        return self


class Diagram(NamedTuple):
    rules: Rules
    """Some rules of its size."""
    pieces: Mapping[Cell, Side]
    turn: Side
    symbols: Symbols | None = None


@dataclass(frozen=True)
class Record:
    """A board, moves, or both, not yet checked against any rules."""

    board: Diagram | None = None
    columns: tuple[int, ...] = ()
    """As they are written, so not always from 0."""
    cells: tuple[Cell, ...] = ()
    """The moves, if they are not columns."""
    first_column: int | None = None
    """What the columns count from, if the text shows it."""
    rules: Rules | None = None
    """Those that the text names."""
    turn: Side | None = None
    """Who the text says is to move after the moves."""


class Page(NamedTuple):
    """A text, with the lines of words above and below its data set apart."""

    text: str
    body: list[str]
    captions: list[str]


_LABELS = {str(r): r for usual in MODES.values() for r in (usual, usual.with_take_over(True))}


def rules_named(label: str) -> Rules:
    """The inverse of `str(rules)`."""
    if rules := _LABELS.get(label):
        return rules
    raise UnsupportedError("Fourfall does not play {rules}", rules=label[:60])


def cells_from_top(rules: Rules) -> list[Cell]:
    return [(column, row) for row in rules.rows_from_top() for column in range(rules.width)]
