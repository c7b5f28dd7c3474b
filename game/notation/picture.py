"""A board as an SVG picture, for notebooks."""

from ..rules import five
from ..rules.position import Position
from ..rules.rules import Rules
from .grids import rows_of

_FILLS = ("#f4f6fb", "#e5383b", "#ffc93c")


def board_svg(position: Position) -> str:
    """Player 2's pieces have a ring, so that colour is not all that tells them apart."""
    rows, is_large = rows_of(position), position.rules == Rules.FIVE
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
            parts.append(label(margin / 2, cell * (down + 0.7), down + 1))
    for across in range(len(rows[0])):
        name = five.LETTERS[across] if is_large else across + 1
        parts.append(label(margin + cell * (across + 0.5), height + 16, name))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{margin + width}" height="{height + 22}" '
        f'font-family="sans-serif" font-size="13">{"".join(parts)}</svg>'
    )
