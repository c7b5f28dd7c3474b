"""What every format is given, what it gives back, and how it refuses to guess."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from ..rules.bits import Cell
from ..rules.errors import NotationError
from ..rules.position import Side
from ..rules.rules import FIVE_SIZES, HEIGHTS, MODES, Rules, resized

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
    """The mode. Where they are usual for it, its size, line length and rule are left open."""
    first_column: int | None = None
    turn: Side | None = None
    column: str | None = None
    """The name or number of the table's column that holds the position."""
    all_moves: bool = False
    """Whether numbers that could be a score, or another game, are moves of the one game."""
    size: tuple[int, int] | None = None
    connect: int | None = None
    rule: str | None = None

    def __post_init__(self) -> None:
        for name in ("size", "connect", "rule") if self.rules else ():
            value = getattr(self.rules, name)
            if getattr(self, name) is None and value != getattr(MODES[self.usual.mode], name):
                object.__setattr__(self, name, value)

    @property
    def usual(self) -> Rules:
        only_five = self.rule or (self.size and self.size[0] == self.size[1] > HEIGHTS[-1])
        return self.rules or (Rules.FIVE if only_five else Rules.CLASSIC)

    @property
    def chosen(self) -> Rules:
        """With whatever is left open as usual. Refuses rules past the limits."""
        if self.size is None and self.connect is None and self.rule is None:
            return self.usual
        return resized(self.usual, self.size, self.connect, self.rule)

    @property
    def is_wide(self) -> bool:
        """Whether a column can have two digits."""
        return bool(self.size and self.size[0] > 9)

    def on(self, board: "Diagram | None") -> Rules:
        """`chosen`, with the board's size if no other is given."""
        if not board:
            return self.chosen
        size = board.rules.size
        suits_five = size[0] == size[1] in FIVE_SIZES
        suits_mode = board.rules.gravity if self.usual.gravity else suits_five
        if self.size not in (None, size) or (self.rules and not suits_mode):
            raise NotationError(
                "the board is {size}, which does not fit {rules}",
                size="{}x{}".format(*size),
                rules="{} {}x{}".format(self.usual.mode, *self.chosen.size),
            )
        return replace(self, size=size).chosen

    def choosing(self, choice: Choice) -> Self:
        return replace(self, **{choice.option: choice.value})

    def joined(self, stated: "ReadOptions") -> Self:
        """With what a text states of its rules, which must not contradict these."""
        mine, theirs = self._flags(), stated._flags()
        for flag in mine:
            if theirs.get(flag, mine[flag]) != mine[flag]:
                raise NotationError(
                    "the text does not fit {given}; give {named}",
                    given=f"--{flag} {mine[flag]}",
                    named=f"--{flag} {theirs[flag]}",
                )
        return replace(
            self,
            rules=stated.rules or self.rules,
            size=stated.size or self.size,
            connect=self.connect if stated.connect is None else stated.connect,
            rule=stated.rule or self.rule,
        )

    def _flags(self) -> dict[str, object]:
        size = self.size and "{}x{}".format(*self.size)
        flags = {"mode": self.rules and self.rules.mode, "size": size, "connect": self.connect}
        return {flag: value for flag, value in (flags | {"rule": self.rule}).items() if value}

    def boards(self) -> list[Rules]:
        """Rules for each size that a board may have if its shape does not show it."""
        sizes: dict[tuple[int, int], Rules] = {}
        for rules in (self.chosen, *MODES.values()):
            sizes.setdefault(rules.size, rules)
        return list(sizes.values())


def exactly(rules: Rules) -> ReadOptions:
    """Options that leave nothing of the rules open."""
    rule = None if rules.gravity else rules.rule
    return ReadOptions(rules, size=rules.size, connect=rules.connect, rule=rule)


def rules_of_size(width: int, height: int) -> Rules:
    """Some rules for a board of that shape. Refuses one past the limits."""
    return ReadOptions(size=(width, height)).chosen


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
    columns: tuple[int | str, ...] = ()
    """As they are written, so not always from 0. A list's numbers may be pops, as `p4` is."""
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


def cells_from_top(rules: Rules) -> list[Cell]:
    return [(column, row) for row in rules.rows_from_top() for column in range(rules.width)]
