"""A board as Python's lists or an array: rows, flat, or a Kaggle or PettingZoo observation."""

import reprlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..rules.bits import Cell
from ..rules.errors import ArgumentError, NotationError
from ..rules.position import Position, Side
from ..rules.rules import Rules
from .written import DROP_SIZE, FIVE_SIZE, size_of

_SHAPES = "a grid is 6 rows of 7 cells, 15 rows of 15, either of those flat, or 6x7x2"


class Grid(NamedTuple):
    mode: Rules
    """The first that its size fits."""
    pieces: dict[Cell, Side]
    turn: Side


def rows_of(position: Position) -> list[list[int]]:
    size = size_of(position.rules)
    rows = {row: [0] * size.columns for row in size.rows_from_top()}
    for (column, row), side in position.pieces().items():
        rows[row][column] = side + 1
    return list(rows.values())


def read_grid(given: Any, turn: int | None = None) -> Grid:
    if isinstance(given, Mapping):
        turn = given.get("mark") if turn is None else turn
        given = given.get("board", given.get("observation"))
    if turn not in (None, 1, 2):
        raise ArgumentError("the turn is 1 or 2, not {given}", given=reprlib.repr(turn))
    if isinstance(given, str):
        raise ArgumentError("a grid is a list or an array; for text, write Board(text)")
    shape, cells = _flattened(given)
    size = FIVE_SIZE if len(cells) == FIVE_SIZE.cells else DROP_SIZE
    if shape == (DROP_SIZE.rows, DROP_SIZE.columns, 2):
        cells = _from_planes(cells[::2], cells[1::2], turn)
    elif shape not in ((size.cells,), (size.rows, size.columns)):
        found = "x".join(map(str, shape)) or reprlib.repr(given)
        raise NotationError("{shapes}; this is {found}", shapes=_SHAPES, found=found)
    if wrong := [cell for cell in cells if cell not in (0, 1, 2)]:
        raise NotationError("a cell is 0, 1 or 2, not {given}", given=reprlib.repr(wrong[0]))
    places = [(column, row) for row in size.rows_from_top() for column in range(size.columns)]
    return Grid(
        Rules.FIVE if size == FIVE_SIZE else Rules.CLASSIC,
        {at: Side(int(cell) - 1) for at, cell in zip(places, cells, strict=True) if cell},
        Side(int(turn) - 1 if turn else cells.count(1) > cells.count(2)),
    )


def _flattened(given: Any, depth: int = 0) -> tuple[tuple[int, ...], list[Any]]:
    """Its shape, and its cells."""
    given = given.tolist() if hasattr(given, "tolist") else given
    if not isinstance(given, list | tuple) or depth > 3:
        return (), [given]
    parts = [_flattened(each, depth + 1) for each in given]
    if len({shape for shape, _ in parts}) > 1:
        raise NotationError("{shapes}; this one's rows differ in length", shapes=_SHAPES)
    inner = parts[0][0] if parts else ()
    return (len(parts), *inner), [cell for _, cells in parts for cell in cells]


def _from_planes(own: list[Any], other: list[Any], turn: int | None) -> list[int]:
    """PettingZoo puts the observer's discs first. It is to move, unless it is a disc ahead."""
    pairs = list(zip(own, other, strict=True))
    if any(pair not in ((0, 0), (1, 0), (0, 1)) for pair in pairs):
        raise NotationError("in a 6x7x2 observation, a cell is [0, 0], [1, 0] or [0, 1]")
    observer = turn or (2 if sum(own) < sum(other) else 1)
    return [observer if mine else 3 - observer if theirs else 0 for mine, theirs in pairs]
