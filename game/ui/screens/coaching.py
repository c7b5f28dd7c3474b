"""Hints and analysis during a game: the search behind them, and their marks on the board."""

from game.coach.analysis import Analysis, best_moves
from game.coach.hints import Hint, column_hint, five_hint
from game.engine.control import Control
from game.engine.scores import moves_to_win
from game.engine.solver.oracle import shared_oracle
from game.players.thinker import Request, Thinker
from game.rules import bits
from game.rules.drop import DropPosition
from game.rules.five import FivePosition
from game.rules.position import Mode, Position, Side
from game.ui.boards.drop_view import DropView
from game.ui.boards.view import BoardView
from game.ui.toolkit import shapes, theme
from game.ui.toolkit.canvas import Canvas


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

    def update(self, position: Position, opponent: str) -> bool:
        """Gives whether there may be something new to show."""
        if position.outcome() or not (self.hinting or self.analysing):
            if self._request:
                self.forget()
            return False
        if not self._request:
            self.analysis = analysis = (
                Analysis(position) if isinstance(position, DropPosition) else None
            )

            def work(control: Control) -> Hint | None:
                if isinstance(position, FivePosition):
                    return five_hint(position, opponent, control)
                if analysis:
                    analysis.run(shared_oracle(), control)
                return None

            self._request, self._settled = self._thinker.ask(work), False
        if self._settled:
            return False
        self._settled = not self.working
        found = self._request.take()
        self.hint = column_hint(self.analysis, opponent) if self.analysis else found
        return True

    def caption(self) -> str:
        if self.hinting:
            return self.hint.text if self.hint else "Looking…"
        if self.analysing and self.analysis:
            if self.analysis.proven:
                return "With best play. Small discs mark where a four threatens."
            return "Outlined columns are estimates. They fill in as each one is proven."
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


def _verdict_words(position: DropPosition, score: int) -> tuple[str, str]:
    if score == 0:
        return "Draw", ""
    by = (
        f"in {moves_to_win(position, score)}"
        if position.mode is Mode.CLASSIC
        else f"by {abs(score)}"
    )
    return "Win" if score > 0 else "Lose", by


def _draw_verdicts(canvas: Canvas, view: DropView, analysis: Analysis) -> None:
    palette = canvas.palette
    for move, verdict in analysis.verdicts.items():
        box = canvas.inset(view.slot(move), 6, 10)
        if verdict.proven:
            decided = palette.good if verdict.value > 0 else palette.bad
            canvas.fill(box, decided if verdict.value else palette.muted, 10)
            lines, ink = _verdict_words(analysis.position, verdict.value), palette.on_accent
        else:
            canvas.outline(box, palette.muted, 2, 10)
            guess = "best" if move in best_moves(analysis.estimates) else "worse"
            lines, ink = ("Maybe", guess), palette.muted
        if move == view.cursor:
            canvas.outline(canvas.inset(box, -4, -4), palette.accent, 3, 14)
        if analysis.position.height(move) < bits.ROWS - 1:
            top_hole = box.move_to(center=view.centre_of((move, bits.ROWS - 1)))
            canvas.text(str(move + 1), top_hole, theme.SMALL, palette.muted)
        shown = [line for line in lines if line]
        for line, row in zip(
            shown, canvas.rows(canvas.inset(box, 3, 5), len(shown), 0), strict=True
        ):
            canvas.text(line, row, theme.SMALL, ink, "Bold")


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
