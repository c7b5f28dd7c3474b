"""The rules of a game, as a value that every position, save and label carries."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from .bits import Cell
from .errors import NotationError, UnsupportedError, quoted

WIDTHS, HEIGHTS, LINE_LENGTHS = range(4, 13), range(4, 11), range(3, 7)
"""The limits where discs fall."""
FIVE_SIZES, FIVE_RULES = range(9, 21), ("freestyle", "standard", "renju")
_RULE = f"(?: +({'|'.join(FIVE_RULES)}))?"
LABEL = re.compile(
    r"(classic|points|popout|five)" + _RULE + r"(?: +(\d{1,4} ?[x×] ?\d{1,4}))?"
    r"(?: +connect +(\d{1,4}))?" + _RULE + "( +take-over)?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Rules:
    """Its text is its label, which leaves out whatever is usual for the mode.

    >>> print(Rules.POINTS, Rules(3, 3, connect=3, gravity=False), sep="; ")
    points; five 3x3 connect 3
    """

    width: int = 7
    height: int = 6
    connect: int = 4
    """How many pieces make a line."""
    gravity: bool = True
    """Whether a move is a column for the piece to fall down. Otherwise it is any empty cell."""
    counts_points: bool = False
    """Whether each line is a point, and play goes on. Otherwise the first line wins."""
    take_over: bool = False
    """Whether the game's second move may replace the first piece."""
    pops: bool = False
    """Whether a player may take their own disc out of the bottom row, instead of dropping one."""
    rule: str = "freestyle"
    """In five: whether six in a line win (`freestyle`) or do not (`standard`). In `renju` they
    win for White, and Black may not make six, two fours or two open threes with one stone."""

    CLASSIC: ClassVar["Rules"]
    POINTS: ClassVar["Rules"]
    POPOUT: ClassVar["Rules"]
    FIVE: ClassVar["Rules"]

    @property
    def mode(self) -> str:
        """The family of games that it belongs to, as `--mode` names it."""
        if not self.gravity:
            return "five"
        return "popout" if self.pops else "points" if self.counts_points else "classic"

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def move_count(self) -> int:
        """How many different moves there are. With pops: the drops, the pops, and the draw."""
        return 2 * self.width + 1 if self.pops else self.width if self.gravity else self.cells

    def has_cell(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def rows_from_top(self) -> range:
        """Row 0 is at the bottom."""
        return range(self.height)[::-1]

    def windows(self) -> list[tuple[Cell, ...]]:
        """Every run of cells that could be a line."""
        lines = (
            tuple((column + n * across, row + n * up) for n in range(self.connect))
            for across, up in ((1, 0), (0, 1), (1, 1), (-1, 1))
            for row in range(self.height)
            for column in range(self.width)
        )
        return [line for line in lines if self.has_cell(line[-1])]

    def with_take_over(self, take_over: bool) -> "Rules":
        """Games where pieces fall have no such rule, and stay as they are."""
        return replace(self, take_over=take_over and not self.gravity)

    def __str__(self) -> str:
        usual = MODES[self.mode]
        size = f" {self.width}x{self.height}" * (self.size != usual.size)
        connect = f" connect {self.connect}" * (self.connect != usual.connect)
        rule = f" {self.rule}" * (self.rule != usual.rule)
        return f"{self.mode}{rule}{size}{connect}{' take-over' * self.take_over}"


Rules.CLASSIC = Rules()
Rules.POINTS = Rules(counts_points=True)
Rules.POPOUT = Rules(pops=True)
Rules.FIVE = Rules(15, 15, connect=5, gravity=False)
MODES = {rules.mode: rules for rules in (Rules.CLASSIC, Rules.POINTS, Rules.POPOUT, Rules.FIVE)}
"""Each mode's usual rules."""


def read_rules(label: str) -> Rules:
    """The rules that `str` wrote, or a mode's name. Refuses those past the limits.

    >>> read_rules("classic 9x8 connect 5").size
    (9, 8)
    """
    if not (found := LABEL.fullmatch(label.strip())):
        raise NotationError(
            "{text} is not a mode; choose {known}", text=quoted(label), known=", ".join(MODES)
        )
    mode, rule, size, connect, later_rule, take_over = found.groups()
    if rule and later_rule:
        raise NotationError("the text names more than one mode or size; leave one out")
    rules = resized(
        MODES[mode.lower()],
        read_size(size) if size else None,
        int(connect) if connect else None,
        rule or later_rule,
    )
    return rules.with_take_over(bool(take_over))


def read_size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*(\d{1,4}) ?[xX×] ?(\d{1,4})\s*", text, re.ASCII)):
        raise NotationError(
            "{text} is not a size; write the width and then the height, as in 8x7",
            text=quoted(text),
        )
    return int(found[1]), int(found[2])


def resized(
    rules: Rules,
    size: tuple[int, int] | None = None,
    connect: int | None = None,
    rule: str | None = None,
) -> Rules:
    """The same game on another board, or with another line or rule. Refuses what we lack."""
    width, height = size or rules.size
    if rule is not None:
        rules = replace(rules, rule=rule.strip().lower())
    changed = replace(
        rules, width=width, height=height, connect=rules.connect if connect is None else connect
    )
    require_playable(changed)
    return changed


def require_playable(rules: Rules) -> None:
    size = f"{rules.width}x{rules.height}"
    if rules.counts_points and (rules.pops or not rules.gravity):
        raise UnsupportedError("Fourfall does not play {rules}", rules=rules)
    if rules.rule not in FIVE_RULES:
        raise UnsupportedError(
            "Fourfall does not play the rule {rule}; it has freestyle, standard and renju",
            rule=quoted(rules.rule),
        )
    if not rules.gravity:
        is_square = rules.width == rules.height and rules.width in FIVE_SIZES
        if not is_square or rules.connect != Rules.FIVE.connect or rules.pops:
            raise UnsupportedError(
                "five in a row is played on a square from 9x9 to 20x20, with five in a line"
            )
    elif rules.rule != Rules.CLASSIC.rule:
        raise UnsupportedError("{rule} is a rule of five in a row only", rule=rules.rule)
    elif rules.width not in WIDTHS or rules.height not in HEIGHTS:
        raise UnsupportedError("{size} is past the limit; boards run from 4x4 to 12x10", size=size)
    elif rules.connect not in LINE_LENGTHS:
        raise UnsupportedError("a line has 3 to 6 discs, not {n}", n=rules.connect)
    elif rules.connect > max(rules.size):
        raise UnsupportedError("a line of {n} cannot fit on {size}", n=rules.connect, size=size)
