"""Hints and analysis during a game: the search behind them, and their marks on the board."""

from game.coach.analysis import Analysis, best_moves
from game.coach.hints import Hint, column_hint, searched_hint
from game.engine.control import Control
from game.engine.solver.oracle import shared_oracle
from game.players.thinker import Request, Thinker
from game.rules import bits
from game.rules.drop import DropPosition
from game.rules.position import Position, Side
from game.text import coach as say
from game.ui.boards.drop_view import DropView
from game.ui.boards.view import BoardView
from game.ui.toolkit import shapes, theme
from game.ui.toolkit.canvas import Canvas
from game.variants.modes import solvable, variant_of


class Coaching:
    def __init__(self, thinker: Thinker) -> None:
        self.analysing = False
        self.hinting = False
        self.hint: Hint | None = None
        self.analysis: Analysis | None = None
        self._thinker = thinker
        self._request: Request[Hint | None] | None = None
        self._settled = False

    @property
    def working(self) -> bool:
        return self._request is not None and not self._request.finished.is_set()

    def forget(self) -> None:
        """The position has changed, or the search was cancelled."""
        self._thinker.cancel()
        self._request = self.analysis = self.hint = None

    def update(self, position: Position) -> bool:
        """Gives whether there may be something new to show."""
        if position.outcome() or not (self.hinting or self.analysing):
            if self._request:
                self.forget()
            return False
        if not self._request:
            has_proofs = variant_of(position).has_proofs
            self.analysis = analysis = Analysis(solvable(position)) if has_proofs else None

            def work(control: Control) -> Hint | None:
                if not analysis:
                    return searched_hint(position, control)
                analysis.run(shared_oracle(), control)
                return None

            self._request, self._settled = self._thinker.ask(work), False
        if self._settled:
            return False
        self._settled = not self.working
        found = self._request.take()
        self.hint = column_hint(self.analysis) if self.analysis else found
        return True

    def caption(self, opponent: str) -> str:
        if self.hinting:
            return say.advice(self.hint, opponent) if self.hint else say.LOOKING()
        if self.analysing and self.analysis:
            if self.analysis.proven:
                return say.ANALYSIS_PROVEN()
            return say.ANALYSIS_PENDING()
        return ""

    def draw(self, canvas: Canvas, view: BoardView) -> None:
        hint = self.hint if self.hinting else None
        if self.analysing and self.analysis and isinstance(view, DropView):
            _draw_verdicts(canvas, view, self.analysis)
            _draw_threats(canvas, view, self.analysis.position, hint.moves if hint else [])
        if hint:
            mark_moves(canvas, view, hint.moves, proven=hint.proven)


def mark_moves(canvas: Canvas, view: BoardView, moves: list[int], *, proven: bool = True) -> None:
    """A tick in a bold ring for a proof, and a question mark in a thin one for an estimate."""
    colour = canvas.palette.good if proven else canvas.palette.text
    for move in moves:
        cell = view.position.landing(move)
        view.ring(canvas, cell, colour, 0.09 if proven else 0.04)
        box = canvas.centred(80, 80).move_to(center=view.centre_of(cell))
        canvas.text("✓" if proven else "?", box, view.cell * 0.46 / canvas.unit, colour, "Black")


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
            is_best = move in best_moves(analysis.estimates)
            words, ink = (
                say.BADGE_MAYBE_BEST() if is_best else say.BADGE_MAYBE_WORSE(),
                palette.muted,
            )
        if move == view.cursor:
            canvas.outline(canvas.inset(box, -4, -4), palette.accent, 3, 14)
        if analysis.position.height(move) < bits.ROWS - 1:
            top_hole = box.move_to(center=view.centre_of((move, bits.ROWS - 1)))
            canvas.text(str(move + 1), top_hole, theme.SMALL, palette.muted)
        canvas.lines(words, canvas.inset(box, 3, 5), theme.SMALL, ink, "Bold")


def _draw_threats(
    canvas: Canvas, view: DropView, position: DropPosition, hinted: list[int]
) -> None:
    """A hinted cell is left clear, so that its mark can be read."""
    marked = sum(bits.cell_bit(*position.landing(move)) for move in hinted)
    contested = position.threats(Side.FIRST) & position.threats(Side.SECOND)
    for side in Side:
        for cell in bits.cells_of(position.threats(side) & ~marked):
            aside = (side - 0.5) * 0.36 if bits.cell_bit(*cell) & contested else 0
            place = view.centre_of((cell[0] + aside, cell[1]))
            shapes.blit_centred(
                canvas.surface, view.disc(canvas, side is view.red_side, 0.38), place
            )
