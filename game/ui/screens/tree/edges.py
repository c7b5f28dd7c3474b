"""The lines from a node to its children, each with its move."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pygame import Rect, Vector2

from ...toolkit import shapes
from ...toolkit.canvas import Canvas

_CHOSEN = (255, 72, 88)
_BAR_DROP, _MOVE_RISE, _SPINE_GAP = 34, 32, 34


class Edge(NamedTuple):
    corners: list[Vector2]
    move_at: Vector2


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    zoom: float
    scale: float
    sight: Rect

    def slanted(self, parent: Rect, child: Rect) -> Edge:
        end = Vector2(child.midtop)
        corners = [Vector2(parent.midbottom), end - Vector2(0, 38 * self.scale), end]
        return Edge(corners, end - Vector2(0, _MOVE_RISE * self.scale))

    def square(self, parent: Rect, child: Rect) -> Edge:
        """For long lines, which would run into each other if they slanted."""
        end = Vector2(child.midtop)
        return Edge([*self._bar(parent, end.x), end], end - Vector2(0, _MOVE_RISE * self.scale))

    def beside(self, parent: Rect, child: Rect) -> Edge:
        turn = Vector2(child.left - _SPINE_GAP * self.scale, child.centery)
        return Edge([*self._bar(parent, turn.x), turn, Vector2(child.midleft)], turn)

    def _bar(self, parent: Rect, to: float) -> list[Vector2]:
        height = parent.bottom + _BAR_DROP * self.scale
        return [Vector2(parent.midbottom), Vector2(parent.centerx, height), Vector2(to, height)]

    def draw_line(self, edge: Edge, is_chosen: bool) -> None:
        surface = self.canvas.surface
        colour = _CHOSEN if is_chosen else self.canvas.palette.edge
        width = max(1, (4 if is_chosen else 2) * self.scale)
        *corners, end = edge.corners
        back = (corners[-1] - end).normalize() * self.scale
        for one, other in pairwise([*corners, end + 4 * back]):
            if one.x == other.x or one.y == other.y:
                line = Rect(one, other - one)
                line.normalize()
                surface.fill(colour, line.inflate(width, width).clip(self.sight))
            else:
                shapes.draw_stroke(surface, colour, one, other, width)
        if is_chosen and self.sight.collidepoint(end):
            base, side = end + 15 * back, 9 * back.rotate(90)
            shapes.draw_polygon(surface, colour, [end, base + side, base - side])

    def draw_move(self, edge: Edge, name: str) -> None:
        size = Vector2(16 + 12 * len(name), 28) * self.scale
        tag = Rect((0, 0), size).move_to(center=edge.move_at)
        if tag.colliderect(self.sight):
            self.canvas.fill(tag, self.canvas.palette.button, 14 * self.zoom)
            self.canvas.text(name, tag, 19 * self.zoom, weight="Bold")
