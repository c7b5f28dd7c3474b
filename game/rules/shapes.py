"""What a stone makes in five in a row, and which of Black's moves Renju forbids.

    five  XXXXX     open-four  .XXXX.     four  XX.XX or OXXXX.     open-three  .XXX.. or .X.XX.

The definitions are those of the Renju International Federation. A board is a position's `stones`.
"""

import functools
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .position import Line, Move, Side
from .rules import Rules

Kind = Literal["five", "overline", "open-four", "four", "open-three"]
Foul = Literal["double-three", "double-four", "overline"]
_Places = tuple[int, ...]


class Shape(NamedTuple):
    kind: Kind
    """An overline is six or more that do not win. Six that win are a five."""
    cells: Line
    """Its stones in order, the new one among them."""
    gaps: Line
    """The empty cells that make a four five, or a three an open four."""


def needs_exactly_five(rules: Rules, side: Side) -> bool:
    return rules.rule == "standard" or has_fouls(rules, side)


def has_fouls(rules: Rules, side: Side) -> bool:
    return rules.rule == "renju" and side is Side.FIRST


def shapes_at(rules: Rules, stones: bytes, side: Side, move: Move) -> list[Shape]:
    """What a stone of `side` would make at `move`, whether or not it may go there.

    Black's three in Renju is open only if the move that makes it an open four is allowed.
    """
    shapes = []
    for kind, own, gaps in _drawn(rules, stones, side, move):
        if kind == "open-three" and has_fouls(rules, side):
            after = with_stone(stones, side, move)
            gaps = [gap for gap in gaps if not _verdict(rules, after, gap)]
        if gaps or kind != "open-three":
            width = rules.width
            cells, ends = (tuple((n % width, n // width) for n in each) for each in (own, gaps))
            shapes.append(Shape(kind, cells, ends))
    return shapes


def foul_at(rules: Rules, stones: bytes, move: Move) -> Foul | None:
    """Why Renju forbids Black this empty cell. A five is always allowed."""
    verdict = _verdict(rules, stones, move)
    return None if verdict == "five" else verdict


def has_five_near(rules: Rules, stones: bytes, side: Side, move: Move) -> bool:
    """A quick test, which is true whenever the stone at `move` is in a row of five or more."""
    run = bytes([side + 1]) * rules.connect
    lines = _lines_through(rules.width, rules.height, rules.connect)[move]
    return any(run in stones[span] for span, _ in lines)


def with_stone(stones: bytes, side: Side, move: Move) -> bytes:
    return stones[:move] + bytes([side + 1]) + stones[move + 1 :]


def _verdict(rules: Rules, stones: bytes, move: Move) -> Foul | Literal["five"] | None:
    kinds = [kind for kind, _, _ in _drawn(rules, stones, Side.FIRST, move)]
    if "five" in kinds:
        return "five"
    if "overline" in kinds:
        return "overline"
    if kinds.count("four") + kinds.count("open-four") > 1:
        return "double-four"
    if kinds.count("open-three") > 1:
        kinds = [shape.kind for shape in shapes_at(rules, stones, Side.FIRST, move)]
    return "double-three" if kinds.count("open-three") > 1 else None


def _drawn(
    rules: Rules, stones: bytes, side: Side, move: Move
) -> Iterator[tuple[Kind, list[Move], list[Move]]]:
    """The shapes as each line shows them, before any three is found to be false."""
    stone, length = side + 1, rules.connect
    for span, at in _lines_through(rules.width, rules.height, length)[move]:
        if (line := stones[span]).count(stone) < length - 3:
            continue
        moves = range(len(stones))[span]
        line = with_stone(line, side, at)
        for kind, own, gaps in _in_line(line, at, length, needs_exactly_five(rules, side)):
            yield kind, [moves[n] for n in own], [moves[n] for n in gaps]


@functools.cache
def _lines_through(width: int, height: int, reach: int) -> list[list[tuple[slice, int]]]:
    """For each cell, the four lines out to `reach` on both sides, and its place in each."""

    def line(column: int, row: int, across: int, up: int) -> tuple[slice, int]:
        ray = ((column + n * across, row + n * up) for n in range(-reach, reach + 1))
        moves = [y * width + x for x, y in ray if 0 <= x < width and 0 <= y < height]
        span = slice(moves[0], moves[-1] + 1, up * width + across)
        return span, moves.index(row * width + column)

    return [
        [line(column, row, *step) for step in ((1, 0), (0, 1), (1, 1), (-1, 1))]
        for row in range(height)
        for column in range(width)
    ]


@functools.lru_cache(1 << 15)
def _in_line(
    line: bytes, at: int, length: int, is_exact: bool
) -> list[tuple[Kind, _Places, _Places]]:
    """The shapes that hold the stone at `at`. Only the strongest kind is given."""
    stone = line[at : at + 1]
    run = tuple(range(len(line[:at].rstrip(stone)), len(line) - len(line[at:].lstrip(stone))))
    if len(run) >= length:
        return [("overline" if is_exact and len(run) > length else "five", run, ())]

    # The windows that can still become five, by the stones that they hold.
    windows: dict[_Places, list[set[int]]] = {}
    for start in range(max(0, at - length + 1), min(at, len(line) - length) + 1):
        places = range(start, start + length)
        own = tuple(n for n in places if line[n] == line[at])
        gaps = {n for n in places if not line[n]}
        is_flanked = line[:start].endswith(stone) or line[places.stop :].startswith(stone)
        if len(own) + len(gaps) == length and not (is_exact and is_flanked):
            windows.setdefault(own, []).append(gaps)

    fours: list[tuple[Kind, _Places, _Places]] = []
    threes: list[tuple[Kind, _Places, _Places]] = []
    for own, each in sorted(windows.items(), key=lambda item: -len(item[1])):
        ends = tuple(sorted(set().union(*each)))
        if len(own) == length - 1 and not any(ends[0] in four[2] for four in fours):
            fours.append(("open-four" if len(each) > 1 else "four", own, ends))
        elif len(own) == length - 2 and len(each) > 1:
            # A stone in two of the windows leaves two ways to make five.
            shared = tuple(n for n in ends if sum(n in gaps for gaps in each) > 1)
            threes.append(("open-three", own, shared))
    return fours or threes
