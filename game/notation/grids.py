"""A board as Python's own values: lists, arrays and observations, and a picture for notebooks."""

import reprlib
from collections.abc import Mapping
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from ..rules.errors import ArgumentError, NotationError
from ..rules.position import Position, Side
from .arrays import NEEDS_SIZE, captions_of, from_planes, unwrapped
from .formats import stated_rules
from .record import ReadOptions, Record, rules_of_size
from .symbols import diagram_of

_SHAPES = "a grid is rows of cells, flat or nested, or rows of pairs of flags, as in 6x7x2"
_FILLS = ("#f4f6fb", "#e5383b", "#ffc93c")


def rows_of(position: Position) -> list[list[int]]:
    rows = {row: [0] * position.rules.width for row in position.rules.rows_from_top()}
    for (column, row), side in position.pieces().items():
        rows[row][column] = side + 1
    return list(rows.values())


def read_grid(given: Any, options: ReadOptions) -> Record:
    captions = []
    if isinstance(given, Mapping):
        fields = unwrapped(given)
        options = options.joined(stated_rules("\n".join(captions_of(fields))))
        captions = [f"mark: {fields['mark']}"] if "mark" in fields else []
        given = fields.get("board", fields.get("observation"))
    if isinstance(given, str):
        raise ArgumentError("a grid is a list or an array; for text, write Board(text)")
    shape, cells = _flattened(given)
    if len(shape) == 1:
        if not (flat := [rules for rules in options.boards() if rules.cells == len(cells)]):
            raise NotationError(NEEDS_SIZE, cells=len(cells))
        rules = flat[0]
    elif shape and shape[2:] in ((), (2,)):
        rules = rules_of_size(shape[1], shape[0])
    else:
        found = "x".join(map(str, shape)) or reprlib.repr(given)
        raise NotationError("{shapes}; this is {found}", shapes=_SHAPES, found=found)
    if wrong := [cell for cell in cells if cell not in (0, 1, 2)]:
        raise NotationError("a cell is 0, 1 or 2, not {given}", given=reprlib.repr(wrong[0]))
    marks = [str(int(cell)) for cell in cells]
    if options.turn is None and not captions and options.chosen.pops:
        # Each move adds or removes one disc, whoever has more.
        options = replace(options, turn=Side((len(marks) - marks.count("0")) % 2))
    if len(shape) == 3:
        marks = from_planes(marks, options.turn)
    if options.turn is None and not captions:
        options = replace(options, turn=Side(marks.count("1") > marks.count("2")))
    board = diagram_of(rules, marks, captions, options)
    return Record(board, rules=options.on(board))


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


def board_svg(position: Position) -> str:
    """Player 2's pieces have a ring, so that colour is not all that tells them apart."""
    rows, is_large = rows_of(position), not position.rules.gravity
    cell, margin = (24, 24) if is_large else (40, 0)
    width, height = cell * len(rows[0]), cell * len(rows)
    parts = [f'<rect x="{margin}" width="{width}" height="{height}" rx="8" fill="#2447b2"/>']

    def label(x: float, y: float, text: object) -> str:
        return f'<text x="{x:g}" y="{y:g}" fill="#777" text-anchor="middle">{text}</text>'

    for down, row in enumerate(rows):
        for across, player in enumerate(row):
            at = f'cx="{margin + cell * (across + 0.5):g}" cy="{cell * (down + 0.5):g}"'
            parts.append(f'<circle {at} r="{cell * 0.4:g}" fill="{_FILLS[player]}"/>')
            if player == 2:
                parts.append(f'<circle {at} r="{cell * 0.2:g}" fill="none" stroke="#8a6400"/>')
        if is_large:
            parts.append(label(margin / 2, cell * (down + 0.7), len(rows) - down))
    for across in range(len(rows[0])):
        name = ascii_lowercase[across] if is_large else across + 1
        parts.append(label(margin + cell * (across + 0.5), height + 16, name))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{margin + width}" height="{height + 22}" '
        f'font-family="sans-serif" font-size="13">{"".join(parts)}</svg>'
    )
