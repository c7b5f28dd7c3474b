"""The panel that explains the selected node."""

from collections import Counter

from pygame import Rect

from game.engine.evaluation import Term
from game.engine.tree import ExactTree, Node
from game.play.analysis import forecast
from game.rules.drop import DropPosition
from game.rules.position import Side
from game.ui import shapes, theme
from game.ui.boards.drop_view import DropView
from game.ui.boards.views import view_for
from game.ui.canvas import Canvas
from game.ui.tree.explorer import Explorer

_MOST_TERM_ROWS = 6


class Inspector:
    def __init__(self, explorer: Explorer, red_side: Side, names: tuple[str, str]) -> None:
        self.node: Node = explorer.selected
        self._explorer, self._names = explorer, names
        node = self.node
        self._view = view_for(node.position, red_side)
        if node.parent and node.move is not None:
            self._view.last_cell = node.parent.position.landing(node.move)
        is_estimate = node.is_leaf and not node.pruned and not node.position.outcome()
        self.terms: list[Term] = explorer.tree.terms(node) if is_estimate else []

    def draw(self, canvas: Canvas, box: Rect) -> None:
        node, tree, palette = self.node, self._explorer.tree, canvas.palette
        canvas.panel(box)
        inside = canvas.inset(box, 14, 12)
        board = canvas.cut(inside, "top", 236, 6)
        if isinstance(self._view, DropView):
            self._view.fit(board, headroom=0)
        else:
            self._view.fit(board)
        self._view.draw(canvas)
        self._draw_counted(canvas)
        is_max = tree.is_max(node)
        heading = f"{'MAX' if is_max else 'MIN'}: {self._names[node.position.turn]} to move"
        colour = palette.max_node if is_max else palette.min_node
        canvas.text(heading, canvas.cut(inside, "top", 30, 0), 22, colour, "Bold")
        is_finished = self._explorer.is_finished(node)
        if tree.recipe.pruning and not node.pruned:
            window = f"α = {tree.value_text(node.alpha)}     β = {tree.value_text(node.beta)}"
            canvas.text(window, canvas.cut(inside, "top", 30, 4), 22, weight="Bold")
        if self.terms:
            self._draw_sum(canvas, inside)
            return
        text = (
            tree.reason(node)
            if is_finished
            else "The search has just come here, and tries each move in turn."
        )
        if (
            isinstance(tree, ExactTree)
            and isinstance(node.position, DropPosition)
            and node.value is not None
        ):
            score = node.value if is_max else -node.value
            text = f"{forecast(node.position, score, self._names)}. {text}"
        elif is_finished and node.has_children:
            canvas.text(
                f"{node.nodes:,} nodes searched",
                canvas.cut(inside, "bottom", 26),
                theme.SMALL,
                palette.muted,
            )
        canvas.paragraph(text, inside, 21, align="centre")

    def _draw_counted(self, canvas: Canvas) -> None:
        view = self._view
        for number, term in enumerate(self.terms):
            colour = canvas.palette.good if term.points > 0 else theme.WHITE
            if len(term.cells) == 1:
                view.ring(canvas, term.cells[0], colour)
            elif term.cells:
                start, end = view.centre_of(term.cells[0]), view.centre_of(term.cells[-1])
                aside = (end - start).normalize().rotate(90) * view.cell * 0.13 * (number % 3 - 1)
                for ink, width in ((canvas.palette.hole, 0.16), (colour, 0.08)):
                    shapes.draw_stroke(
                        canvas.surface, ink, start + aside, end + aside, view.cell * width
                    )

    def _draw_sum(self, canvas: Canvas, box: Rect) -> None:
        counts, points = Counter[str](), Counter[str]()
        for term in self.terms:
            name = f"{'MAX' if term.own else 'MIN'} {term.name}" if term.cells else term.name
            counts[name] += 1
            points[name] += term.points
        names = sorted(points, key=lambda name: -abs(points[name]))
        rows = [(f"{counts[name]} × {name}", points[name]) for name in names]
        if len(rows) > _MOST_TERM_ROWS:
            rows[_MOST_TERM_ROWS - 1 :] = [
                ("the rest", sum(worth for _, worth in rows[_MOST_TERM_ROWS - 1 :]))
            ]
        rows.append(("Estimate", points.total()))
        for (label, worth), row in zip(
            rows, canvas.rows(box, _MOST_TERM_ROWS + 1, 0), strict=False
        ):
            colour = canvas.palette.good if worth > 0 else canvas.palette.text
            canvas.text(
                f"{worth:+}", canvas.cut(row, "right", 62, 2), theme.SMALL, colour, "Bold", "right"
            )
            canvas.text(
                label, row, 19, weight="Black" if label == "Estimate" else "Medium", align="left"
            )
