"""Draws the open part of a tree, under a camera that pans and zooms."""

import io
from collections.abc import Callable

import pygame
from pygame import Rect, Surface, Vector2

from ....lab.tree import Node
from ....text import tree as say
from ...platform.inputs import Pixel
from ...toolkit import shapes, theme
from ...toolkit.canvas import Canvas
from . import placing
from .explorer import Explorer
from .placing import Pen

_ACROSS, _DOWN = 98, 136
_NODE = Vector2(90, 50)
_ZOOM_RANGE = (0.55, 1.8)
_FURTHEST_AT_FIRST, _FURTHEST_WHEN_WHOLE = 0.4, 0.15
_CHILDREN_IN_SIGHT = 7
_HEADING = Vector2(1100, 170)
# Many programs cannot open a picture with a side over 32,767 pixels.
_WIDEST_PICTURE = 32_000
# Drawing and saving take 8 bytes a pixel.
_MOST_PIXELS = 6_000_000


def _point(place: placing.Place) -> Vector2:
    return Vector2(place[0] * _ACROSS, place[1] * _DOWN)


def _picture_zoom(extent: Rect) -> float:
    zoom = min(1, _WIDEST_PICTURE / extent.width)
    while extent.width * zoom * (extent.height * zoom + _HEADING.y) > _MOST_PIXELS:
        zoom *= 0.98
    return zoom


class Diagram:
    def __init__(self) -> None:
        self.box = Rect()
        self.zoom = 1.0
        self._whole: tuple[Explorer, placing.Placing] | None = None
        self._unit = self._fitting = 1.0
        self._camera = Vector2(0, 0)
        """The point of the tree that is at the top middle of the box."""
        self._target = Vector2(0, 0)

    def fit(self, box: Rect, unit: float) -> None:
        self.box, self._unit = box, unit

    @property
    def _scale(self) -> float:
        return self._unit * self.zoom

    def _placing(self, explorer: Explorer) -> placing.Placing:
        if not explorer.is_whole:
            return placing.one_branch(explorer)
        assert self._whole
        return self._whole[1]

    def follow(self, explorer: Explorer) -> None:
        """Take up the whole tree when it opens, drawing back to show it, or let it go."""
        if explorer.is_whole and not (self._whole and self._whole[0] is explorer):
            self._whole = explorer, placing.whole(explorer)
            extent, room = self._extent(explorer), Vector2(self.box.size) / self._unit
            fitting = min(room.x / extent.width, (room.y - 20) / extent.height, 1)
            self.zoom = max(_FURTHEST_AT_FIRST, fitting)
        elif self._whole and not explorer.is_whole:
            self._whole, self.zoom = None, self._fitting
        elif not self._whole:
            # A wide board has more moves than fit at full size.
            count = len(explorer.tree.worth_showing(explorer.tree.root)[0])
            fitting = max(_ZOOM_RANGE[0], _CHILDREN_IN_SIGHT / max(count, _CHILDREN_IN_SIGHT))
            if fitting != self._fitting:
                self.zoom = self._fitting = fitting

    def places(self, explorer: Explorer) -> dict[Node, Vector2]:
        return {node: _point(place) for node, place in self._placing(explorer).nodes.items()}

    def _extent(self, explorer: Explorer) -> Rect:
        nodes, gaps, _ = self._placing(explorer)
        points = map(_point, (*nodes.values(), *gaps.values()))
        boxes = [Rect(0, 0, 2 * _ACROSS, _DOWN).move_to(center=point) for point in points]
        return boxes[0].unionall(boxes)

    def picture(
        self, explorer: Explorer, palette: theme.Palette, heading: Callable[[Canvas, Rect], None]
    ) -> bytes:
        """All that is open, as a PNG."""
        extent, drawn = self._extent(explorer), Diagram()
        drawn._whole, drawn.zoom = self._whole, _picture_zoom(extent)
        width, height = Vector2(extent.size) * drawn.zoom
        canvas = Canvas(Surface((max(width, _HEADING.x), height + _HEADING.y)), palette)
        canvas.unit = 1
        canvas.surface.fill(palette.hole)
        heading(canvas, Rect((0, 0), _HEADING).inflate(-24, -24))
        drawn.fit(Rect(0, _HEADING.y, canvas.surface.width, height), 1)
        drawn._camera = Vector2(extent.centerx, extent.top + 56 / drawn.zoom)
        drawn._draw_tree(canvas, explorer, None)
        file = io.BytesIO()
        pygame.image.save(canvas.surface, file, "tree.png")
        return file.getvalue()

    def _on_screen(self, place: Vector2) -> Vector2:
        return (
            Vector2(self.box.centerx, self.box.top + 56 * self._unit)
            + (place - self._camera) * self._scale
        )

    def node_box(self, place: Vector2) -> Rect:
        return Rect((0, 0), _NODE * self._scale).move_to(center=self._on_screen(place))

    def _boxes(self, explorer: Explorer) -> dict[Node, Rect]:
        boxes = {node: self.node_box(place) for node, place in self.places(explorer).items()}
        for node in self._placing(explorer).stacked:
            if node.pruned:
                boxes[node].scale_by_ip(1, 0.6)
        return boxes

    def node_at(self, explorer: Explorer, pixel: Pixel) -> Node | None:
        boxes = self._boxes(explorer)
        return next((node for node in boxes if boxes[node].collidepoint(pixel)), None)

    def pan(self, pixels: Pixel) -> None:
        self._target = self._camera = self._camera - Vector2(pixels) / self._scale

    def zoom_by(self, steps: int) -> None:
        least = _FURTHEST_WHEN_WHOLE if self._whole else _ZOOM_RANGE[0]
        self.zoom = max(least, min(self.zoom * 1.15 ** max(-9, min(steps, 9)), _ZOOM_RANGE[1]))

    def keep_in_sight(self, explorer: Explorer) -> None:
        """Aim the camera so that the selected node and any level below it show."""
        place = self.places(explorer)[explorer.selected]
        below = _DOWN if explorer.selected.depth else _NODE.y * 0.7
        room = Vector2(self.box.width / 2, self.box.height - 56 * self._unit) / self._scale - (
            _NODE.x / 1.6,
            below + _NODE.y * 0.7,
        )
        middle = 0.0
        if explorer.is_whole:
            extent = self._extent(explorer)
            if extent.width * self._scale <= self.box.width + 1:
                middle, room.y = extent.centerx, room.y + below
            else:
                middle = self._target.x if explorer.selected.parent else place.x
                middle = max(extent.left + room.x, min(middle, extent.right - room.x))
        self._target = Vector2(
            place.x - max(-room.x, min(place.x - middle, room.x)), max(0, place.y - max(0, room.y))
        )

    def glide(self, seconds: float, still: bool) -> bool:
        """Gives whether the camera moved."""
        if self._camera == self._target:
            return False
        is_near = self._camera.distance_to(self._target) < 1
        self._camera = self._camera.lerp(
            self._target, 1 if still or is_near else min(1, 12 * seconds)
        )
        return True

    def draw(self, canvas: Canvas, explorer: Explorer) -> None:
        canvas.surface.set_clip(self.box.inflate(-4, -4))
        self._draw_tree(canvas, explorer, explorer.selected)
        canvas.surface.set_clip(None)
        if moves := [(node.move_name or "").upper() for node in explorer.selected.path()[1:]]:
            trail = say.TRAIL(moves=" → ".join(moves))
            width = min(self.box.width // 2 - canvas.px(70), canvas.px(20 + 11 * len(trail)))
            tag = Rect(canvas.inset(self.box, 8, 8).topleft, (width, canvas.px(34)))
            canvas.fill(tag, canvas.palette.button, 8)
            canvas.text(trail, canvas.inset(tag, 6), theme.SMALL)

    def _draw_tree(self, canvas: Canvas, explorer: Explorer, selected: Node | None) -> None:
        sight = self.box.inflate(4 * _ACROSS * self._scale, 2 * _DOWN * self._scale)
        boxes = self._boxes(explorer)
        visible = {node: box for node, box in boxes.items() if sight.colliderect(box)}
        pen, stacked = (
            Pen(canvas, self.zoom, self._scale, self.box),
            self._placing(explorer).stacked,
        )
        edges = []
        for node in sorted(boxes, key=lambda node: node.chosen):
            if node.parent and sight.colliderect(boxes[node].union(boxes[node.parent])):
                route = (
                    pen.beside
                    if node in stacked
                    else pen.square
                    if explorer.is_whole
                    else pen.slanted
                )
                edges.append((node, route(boxes[node.parent], boxes[node])))
                pen.draw_line(edges[-1][1], node.chosen and explorer.is_finished(node.parent))
        for node, edge in edges:
            pen.draw_move(edge, (node.move_name or "").upper())
        for node, box in visible.items():
            self._draw_node(canvas, explorer, node, box, node is selected)
        for node, box in visible.items():
            self._draw_window(canvas, explorer, node, box)
        for node, place in self._placing(explorer).gaps.items():
            hidden, box = explorer.tree.worth_showing(node)[1], self.node_box(_point(place))
            text = say.MORE(n=hidden) if hidden else say.SEARCHING()
            size = theme.SMALL * self.zoom
            canvas.text(text, box.inflate(box.width // 3, 0), size, canvas.palette.muted)

    def _draw_window(self, canvas: Canvas, explorer: Explorer, node: Node, box: Rect) -> None:
        """Under a node: what it did to its parent's α or β, and the comparison if that cuts."""
        tree, palette = explorer.tree, canvas.palette
        if not node.parent or not explorer.is_finished(node):
            return
        if not (text := say.window_change(tree, node)):
            return
        alpha, beta = tree.window_after(node)
        tag = Rect(0, 0, box.width, 26 * self._scale)
        tag.midtop = (box.centerx, box.bottom + round(7 * self._scale))
        colour, ink = palette.button, palette.text
        if alpha >= beta and any(each.pruned for each in node.parent.children or []):
            text, colour, ink = "α ≥ β", palette.accent, palette.on_accent
            if not explorer.is_whole:
                # It stretches to the right, where there are only X's.
                text = say.cut(tree, alpha, beta)
                tag.width += round(_ACROSS * self._scale)
        canvas.fill(tag, colour, 6 * self.zoom)
        canvas.text(text, tag.inflate(-4, 0), 19 * self.zoom, ink, "Bold")

    def _draw_node(
        self, canvas: Canvas, explorer: Explorer, node: Node, box: Rect, selected: bool
    ) -> None:
        palette, tree = canvas.palette, explorer.tree
        is_max, is_finished = tree.is_max(node), explorer.is_finished(node)
        colour = palette.max_node if is_max else palette.min_node
        radius = (5 if is_max else _NODE.y / 2) * self.zoom
        if not is_finished:
            canvas.fill(box, palette.panel, radius)
            canvas.outline(box, colour, 2, radius)
            canvas.text(
                explorer.best_so_far(node) if node in explorer.selected.path() else "",
                box,
                22 * self.zoom,
                colour,
                "Bold",
            )
        elif node.pruned:
            reach = _NODE.y * self._scale * 0.24
            for arm in (Vector2(reach, reach), Vector2(reach, -reach)):
                shapes.draw_stroke(
                    canvas.surface,
                    palette.muted,
                    box.center - arm,
                    box.center + arm,
                    4 * self._scale,
                )
        else:
            canvas.fill(box, colour, radius)
            canvas.text(
                say.label(tree, node),
                box.inflate(-14 * self._scale, 0),
                22 * self.zoom,
                palette.on_accent,
                "Bold",
            )
            if node.has_children and not explorer.is_open(node):
                canvas.text(
                    "+",
                    box.move(box.width * 0.36, -box.height * 0.72),
                    theme.SMALL * self.zoom,
                    palette.muted,
                    "Bold",
                )
        if selected:
            canvas.outline(canvas.inset(box, -6, -6), palette.accent, 3, radius + 6)
