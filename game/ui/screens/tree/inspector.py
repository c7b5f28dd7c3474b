"""The panel that explains the selected node."""

from pygame import Rect

from ....engine.minimax.evaluation import Term
from ....lab.tree import Node
from ....rules.position import Side
from ....text import tree as say
from ....text.coach import forecast
from ....text.setup import term_name
from ...boards.views import view_for
from ...platform.inputs import Pixel
from ...toolkit import shapes, theme
from ...toolkit.canvas import Canvas
from .explorer import Explorer

_MOST_TERM_ROWS = 7
_MOST_LINES_AT_ONCE = 24


class Inspector:
    def __init__(self, explorer: Explorer, red_side: Side, names: tuple[str, str]) -> None:
        self.node: Node = explorer.selected
        self.explorer, self._names = explorer, names
        node = self.node
        self._view = view_for(node.position, red_side)
        if node.parent and node.move is not None:
            self._view.last_cell = node.parent.position.landing(node.move)
        is_estimate = node.is_leaf and not node.pruned and not node.position.outcome()
        self.terms: list[Term] = explorer.tree.terms(node) if is_estimate else []

    def draw(self, canvas: Canvas, box: Rect, pointer: Pixel | None) -> None:
        node, tree, palette = self.node, self.explorer.tree, canvas.palette
        canvas.panel(box)
        inside = canvas.inset(box, 14, 12)
        board = (
            canvas.cut(inside, "left", 260, 16)
            if canvas.upright
            else canvas.cut(inside, "top", 236, 6)
        )
        self._view.fit(board, bare=True)
        self._view.draw(canvas)
        is_max = tree.is_max(node)
        heading = say.TO_MOVE[is_max](name=self._names[node.position.turn])
        colour = palette.max_node if is_max else palette.min_node
        canvas.text(heading, canvas.cut(inside, "top", 30, 0), 22, colour, "Bold")
        is_finished = self.explorer.is_finished(node)
        if tree.recipe.pruning:
            self._draw_window(canvas, inside, is_finished)
        if self.terms:
            self._draw_counted(canvas, self._draw_sum(canvas, inside, pointer))
            return
        text = say.explanation(tree, node) if is_finished else say.JUST_ARRIVED()
        if tree.is_exact and node.value is not None:
            score = node.value if is_max else -node.value
            text = f"{forecast(node.position, score, self._names)}. {text}"
        elif is_finished and node.has_children:
            canvas.text(
                say.NODES_SEARCHED(node.nodes),
                canvas.cut(inside, "bottom", 26),
                theme.SMALL,
                palette.muted,
            )
        canvas.paragraph(text, inside, 21, align="centre")

    def _draw_window(self, canvas: Canvas, box: Rect, is_finished: bool) -> None:
        """A branch that was cut off has none of its own, so it shows its parent's."""
        tree = self.explorer.tree
        node = self.node.parent if self.node.pruned and self.node.parent else self.node
        windows = tree.windows(node)[: None if is_finished else 1]
        lines = say.window_steps(tree, windows)
        for line in lines if len(set(windows)) > 1 else ["     ".join(lines)]:
            canvas.text(line, canvas.cut(box, "top", 28, 2), 22, weight="Bold")
        if is_finished and (comparison := say.comparison(tree, node)):
            canvas.text(
                comparison, canvas.cut(box, "top", 28, 2), 22, canvas.palette.accent, "Bold"
            )

    def _draw_counted(self, canvas: Canvas, terms: list[Term]) -> None:
        view = self._view
        for number, term in enumerate(terms):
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

    def _draw_sum(self, canvas: Canvas, box: Rect, pointer: Pixel | None) -> list[Term]:
        """Rows have their lines' colour. Gives the terms under the pointer, or the largest."""
        groups: dict[tuple[int, bool, str], list[Term]] = {}
        for term in self.terms:
            groups.setdefault((term.points, term.own, term_name(term)), []).append(term)
        rows = [
            (
                say.TERM_ROW[own](count=len(terms), points=points, term=name)
                if terms[0].cells
                else name,
                terms,
            )
            for (points, own, name), terms in groups.items()
        ]
        rows.sort(key=lambda row: -abs(_total(row[1])))
        if len(rows) > _MOST_TERM_ROWS:
            rest = [term for _, terms in rows[_MOST_TERM_ROWS - 1 :] for term in terms]
            rows[_MOST_TERM_ROWS - 1 :] = [(say.THE_REST(), rest)]
        rows.append((say.ESTIMATE(), self.terms))
        picked = sorted(self.terms, key=lambda term: -abs(term.points))[:_MOST_LINES_AT_ONCE]
        for (label, terms), row in zip(
            rows, canvas.rows(box, _MOST_TERM_ROWS + 1, 0), strict=False
        ):
            if pointer and row.collidepoint(pointer):
                picked = terms
                canvas.fill(canvas.inset(row, -6), canvas.palette.button, 6)
            colour = canvas.palette.good if _total(terms) > 0 else canvas.palette.text
            canvas.text(
                f"{_total(terms):+}",
                canvas.cut(row, "right", 56, 2),
                theme.SMALL,
                colour,
                "Bold",
                "right",
            )
            canvas.text(
                label, row, 19, colour, "Black" if terms is self.terms else "Medium", "left"
            )
        return picked


def _total(terms: list[Term]) -> int:
    return sum(term.points for term in terms)
