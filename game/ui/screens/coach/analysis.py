"""Each column's result above the board, and the threats on it."""

from collections.abc import Collection
from functools import partial

from pygame import Rect

from ....coach.analysis import Analysis
from ....engine.solver.oracle import shared_oracle
from ....players.thinker import Request, Thinker
from ....rules import bits
from ....rules.bits import Cell
from ....rules.position import Position, Side
from ....text import coach as say
from ....variants.modes import solvable, variant_of
from ...boards.diagrams import draw_threats
from ...boards.drop_view import DropView
from ...boards.view import BoardView
from ...toolkit import theme
from ...toolkit.canvas import Canvas


class AnalysisMarks:
    def __init__(self, thinker: Thinker) -> None:
        self.is_on = False
        self.analysis: Analysis | None = None
        self._thinker = thinker
        self._request: Request[None] | None = None
        self._seen: object = None

    def update(self, position: Position) -> bool:
        """Gives whether there is something new to show."""
        if not self.is_on or position.outcome() or not variant_of(position).has_proofs:
            if self._request:
                self._request.control.cancel()
            self._request = self.analysis = None
            return False
        is_stale = not self.analysis or self.analysis.position != position
        if is_stale or not self._request or self._request.control.cancelled:
            self.analysis = Analysis(solvable(position))
            self._request = self._thinker.ask(partial(self.analysis.run, shared_oracle()))
        self._request.take()
        seen, self._seen = self._seen, self.analysis and self.analysis.verdicts
        return seen is not self._seen

    def caption(self, names: tuple[str, str]) -> str:
        if not self.analysis:
            return ""
        phrase = say.ANALYSIS_PROVEN if self.analysis.proven else say.ANALYSIS_PENDING
        return phrase(name=names[self.analysis.position.turn])

    def draw(self, canvas: Canvas, view: BoardView, clear: Collection[Cell] = ()) -> None:
        """Cells in `clear` get no threat, so that the coach's marks there can be read."""
        analysis = self.analysis
        if not (analysis and analysis.position == view.position and isinstance(view, DropView)):
            return
        _draw_verdicts(canvas, view, analysis)
        threats = [
            (cell, side) for side in Side for cell in bits.cells_of(analysis.position.threats(side))
        ]
        draw_threats(canvas, view, [each for each in threats if each[0] not in clear])


def _draw_verdicts(canvas: Canvas, view: DropView, analysis: Analysis) -> None:
    palette = canvas.palette
    for move, verdict in analysis.verdicts.items():
        box = canvas.inset(view.slot(move), 6, 10)
        if verdict.proven:
            decided = palette.good if verdict.value > 0 else palette.bad
            canvas.fill(box, decided if verdict.value else palette.muted, 10)
            words, ink = say.badge(analysis.position, verdict.value), palette.on_accent
        else:
            canvas.outline(box, palette.muted, 2, 10)
            is_best = move in analysis.favourites()
            words, ink = (
                say.BADGE_MAYBE_BEST() if is_best else say.BADGE_MAYBE_WORSE(),
                palette.muted,
            )
        if move == view.cursor:
            canvas.fill(
                Rect(box.x, box.bottom + canvas.px(3), box.width, canvas.px(4)), palette.text, 2
            )
        if analysis.position.height(move) < bits.ROWS - 1:
            top_hole = box.move_to(center=view.centre_of((move, bits.ROWS - 1)))
            canvas.text(str(move + 1), top_hole, theme.SMALL, palette.muted)
        canvas.lines(words, canvas.inset(box, 3, 5), theme.SMALL, ink, "Bold")
