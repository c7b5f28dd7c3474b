"""Draws the open part of a tree, under a camera that pans and zooms."""

from collections.abc import Iterator

from pygame import Rect, Vector2

from game.lab.tree import Node
from game.text import tree as say
from game.ui.platform.inputs import Pixel
from game.ui.screens.tree.explorer import Explorer
from game.ui.toolkit import shapes, theme
from game.ui.toolkit.canvas import Canvas

_ACROSS, _DOWN = 98, 136
_NODE = Vector2(90, 50)
_ZOOM_RANGE = (0.55, 1.8)
_ARROW = (255, 72, 88)


class Diagram:
    def __init__(self) -> None:
        self.box = Rect()
        self.zoom = 1.0
        self._unit = 1.0
        self._camera = Vector2(0, 0)
        """The point of the tree that is at the top middle of the box."""
        self._target = Vector2(0, 0)

    def fit(self, box: Rect, unit: float) -> None:
        self.box, self._unit = box, unit

    @property
    def _scale(self) -> float:
        return self._unit * self.zoom

    def places(self, explorer: Explorer) -> Iterator[tuple[Node, Vector2]]:
        yield explorer.tree.root, Vector2()
        for level, node in enumerate(explorer.open, 1):
            children, hidden = explorer.tree.worth_showing(node)
            middle = (len(children) - 1 + bool(hidden)) / 2
            for index, child in enumerate(children):
                yield child, Vector2((index - middle) * _ACROSS, level * _DOWN)

    def _on_screen(self, place: Vector2) -> Vector2:
        return (
            Vector2(self.box.centerx, self.box.top + 56 * self._unit)
            + (place - self._camera) * self._scale
        )

    def node_box(self, place: Vector2) -> Rect:
        return Rect((0, 0), _NODE * self._scale).move_to(center=self._on_screen(place))

    def node_at(self, explorer: Explorer, pixel: Pixel) -> Node | None:
        return next(
            (
                node
                for node, place in self.places(explorer)
                if self.node_box(place).collidepoint(pixel)
            ),
            None,
        )

    def pan(self, pixels: Pixel) -> None:
        self._target = self._camera = self._camera - Vector2(pixels) / self._scale

    def zoom_by(self, steps: int) -> None:
        self.zoom = max(
            _ZOOM_RANGE[0], min(self.zoom * 1.15 ** max(-9, min(steps, 9)), _ZOOM_RANGE[1])
        )

    def keep_in_sight(self, explorer: Explorer) -> None:
        """Aim the camera so that the selected node and the level below it show."""
        place = dict(self.places(explorer))[explorer.selected]
        room = Vector2(self.box.width / 2, self.box.height - 56 * self._unit) / self._scale - (
            _NODE.x / 1.6,
            _DOWN + _NODE.y * 0.7,
        )
        self._target = Vector2(
            place.x - max(-room.x, min(place.x, room.x)), max(0, place.y - max(0, room.y))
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
        places = dict(self.places(explorer))
        visible = {
            node: place
            for node, place in places.items()
            if self.box.inflate(0, 2 * _DOWN * self._scale).colliderect(self.node_box(place))
        }
        for node in sorted(visible, key=lambda node: node.chosen):
            if node.parent:
                self._draw_edge(canvas, explorer, node, places[node.parent], places[node])
        for node, place in visible.items():
            self._draw_node(canvas, explorer, node, self.node_box(place))
        for level, node in enumerate(explorer.open, 1):
            children, hidden = explorer.tree.worth_showing(node)
            if hidden or node.children is None:
                box = self.node_box(Vector2(len(children) / 2 * _ACROSS, level * _DOWN))
                text = say.MORE(n=hidden) if hidden else say.SEARCHING()
                canvas.text(
                    text,
                    box.inflate(box.width // 3, 0),
                    theme.SMALL * self.zoom,
                    canvas.palette.muted,
                )
        canvas.surface.set_clip(None)
        if moves := [(node.move_name or "").upper() for node in explorer.selected.path()[1:]]:
            trail = say.TRAIL(n=len(moves), moves=" → ".join(moves))
            width = min(self.box.width // 2 - canvas.px(70), canvas.px(20 + 11 * len(trail)))
            tag = Rect(canvas.inset(self.box, 8, 8).topleft, (width, canvas.px(34)))
            canvas.fill(tag, canvas.palette.button, 8)
            canvas.text(trail, canvas.inset(tag, 6), theme.SMALL)

    def _draw_edge(
        self, canvas: Canvas, explorer: Explorer, node: Node, above: Vector2, below: Vector2
    ) -> None:
        palette, scale = canvas.palette, self._scale
        start = self._on_screen(above + Vector2(0, _NODE.y / 2))
        end = self._on_screen(below - Vector2(0, _NODE.y / 2))
        bend = end - Vector2(0, 38 * scale)
        is_marked = node.chosen and node.parent is not None and explorer.is_finished(node.parent)
        colour, width = (_ARROW, 4 * scale) if is_marked else (palette.edge, 2 * scale)
        shapes.draw_stroke(canvas.surface, colour, start, bend, width)
        shapes.draw_stroke(canvas.surface, colour, bend, end - Vector2(0, 4 * scale), width)
        if is_marked:
            shapes.draw_polygon(
                canvas.surface,
                colour,
                [end, end + Vector2(-9, -15) * scale, end + Vector2(9, -15) * scale],
            )
        name = (node.move_name or "").upper()
        tag = Rect(0, 0, (16 + 12 * len(name)) * scale, 28 * scale).move_to(
            center=bend + Vector2(0, 6 * scale)
        )
        canvas.fill(tag, palette.button, 14 * self.zoom)
        canvas.text(name, tag, 19 * self.zoom, weight="Bold")

    def _draw_node(self, canvas: Canvas, explorer: Explorer, node: Node, box: Rect) -> None:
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
            reach = box.height * 0.26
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
                say.label(tree, node), box.inflate(-6, 0), 22 * self.zoom, palette.on_accent, "Bold"
            )
            if node.has_children and node not in explorer.open:
                canvas.text(
                    "+",
                    box.move(0, box.height * 0.68),
                    theme.SMALL * self.zoom,
                    palette.muted,
                    "Bold",
                )
        if node is explorer.selected:
            canvas.outline(canvas.inset(box, -6, -6), palette.accent, 3, radius + 6)
