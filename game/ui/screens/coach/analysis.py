"""What each move is worth, and the threats on the board."""

from collections.abc import Collection

from pygame import Rect

from ....coach.analysis import Analysis
from ....coach.diagram import ghosts_of
from ....coach.threats import threats_of
from ....players.thinker import Request, Thinker
from ....rules.bits import Cell
from ....rules.position import Position, Side, is_pop
from ....text import coach as say
from ....text import game as game_text
from ....variants.analyser import Value
from ....variants.modes import variant_of
from ...boards import art
from ...boards.diagrams import draw_threats, draw_value
from ...boards.drop_view import DropView
from ...boards.view import BoardView
from ...toolkit import shapes, theme
from ...toolkit.canvas import Canvas
from ...toolkit.theme import Colour, Palette

_BADGE = 68, 52
_MOST_OF_A_LINE = 9
"""How many moves are drawn, unless the line is a proof that is pointed at."""


class AnalysisMarks:
    def __init__(self, thinker: Thinker) -> None:
        self.is_on = False
        self.analysis: Analysis | None = None
        self._thinker = thinker
        self._request: Request[None] | None = None
        self._seen: object = None

    def update(self, position: Position) -> bool:
        """Gives whether there is something new to show."""
        if not self.is_on or position.outcome():
            if self._request:
                self._request.control.cancel()
            self._request = self.analysis = None
            return False
        is_stale = not self.analysis or self.analysis.position != position
        if is_stale or not self._request or self._request.control.cancelled:
            self.analysis = Analysis(position)
            self._request = self._thinker.ask(self.analysis.run)
        self._request.take()
        seen, self._seen = self._seen, self.analysis and self.analysis.values
        return seen is not self._seen

    def caption(self, names: tuple[str, str]) -> str:
        if not self.analysis:
            return ""
        if not self.analysis.position.rules.gravity:
            if (worth := self.analysis.worth) and worth.proven and worth.score:
                return say.proven_win(self.analysis.position, worth.score, names)
            text = say.ANALYSIS_OF_CELLS(name=names[self.analysis.position.turn])
            has_proof = any(each.proven for each in self.analysis.values.values())
            return f"{text} {say.SIGNS()}" if has_proof else text
        if self.analysis.proven:
            phrase = say.ANALYSIS_PROVEN
        else:
            is_solved = variant_of(self.analysis.position).is_solved
            phrase = say.ANALYSIS_PENDING if is_solved else game_text.ANALYSIS_ESTIMATED
        return phrase(name=names[self.analysis.position.turn])

    def draw(self, canvas: Canvas, view: BoardView, clear: Collection[Cell] = ()) -> None:
        """Cells in `clear` get no threat, so that the coach's marks there can be read."""
        analysis = self.analysis
        if not (analysis and analysis.position == view.position):
            return
        threats = [(cell, side) for side in Side for cell in threats_of(analysis.position, side)]
        if isinstance(view, DropView):
            _draw_badges(canvas, view, analysis)
        else:
            clear = {*clear, *_draw_on_cells(canvas, view, analysis, clear)}
        draw_threats(canvas, view, [each for each in threats if each[0] not in clear])


def _colour_of(value: Value, palette: Palette) -> Colour:
    if not (value.proven and value.score):
        return palette.muted
    return palette.good if value.score > 0 else palette.bad


def _draw_badges(canvas: Canvas, view: DropView, analysis: Analysis) -> None:
    """Narrow columns have room only for a sign. The draw's button says what it is worth."""
    palette, position, favourites = canvas.palette, analysis.position, analysis.favourites()
    for move, value in analysis.values.items():
        if move >= position.rules.width and not is_pop(position, move):
            continue
        slot, is_narrow = view.slot(move), view.cell < canvas.px(_BADGE[0] + 2)
        words = (say.BADGE_MAYBE_BEST if move in favourites else say.BADGE_MAYBE_WORSE)()
        words = say.badge(position, value.score) if value.proven else words
        box = canvas.middle(slot, *_BADGE)
        if is_narrow:
            box, words = canvas.inset(slot, 3, 5), _sign(position, value, move in favourites)
        canvas.fill(box, _colour_of(value, palette) if value.proven else palette.panel, 10)
        if not value.proven:
            canvas.outline(box, palette.accent if move in favourites else palette.muted, 2, 10)
        if move == view.cursor:
            canvas.fill(
                Rect(box.x, box.bottom + canvas.px(3), box.width, canvas.px(4)), palette.text, 2
            )
        if is_pop(position, move):
            # The badge covers the handle, and its arrow.
            size, place = min(canvas.px(30), view.cell // 2), (box.centerx, box.top - canvas.px(8))
            canvas.picture(shapes.circle(size, view.ink(canvas, position.turn)), place)
            canvas.picture(shapes.polygon(size * 2 // 3, art.DOWN_ARROW, palette.on_accent), place)
        top_row = position.rules.height - 1
        if move < position.rules.width and position.landing(move)[1] < top_row:
            top_hole = slot.move_to(center=view.centre_of((move, top_row)))
            canvas.text(str(move + 1), top_hole, theme.SMALL, palette.muted)
        ink = palette.on_accent if value.proven else palette.muted
        canvas.lines(words, canvas.inset(box, 2, 4), theme.SMALL, ink, "Bold")


def _sign(position: Position, value: Value, is_favourite: bool) -> str:
    if not value.proven:
        return "?" if is_favourite else "·"
    if not value.score:
        return "="
    count = (
        abs(value.score) if position.rules.counts_points else say.moves_shown(position, value.score)
    )
    return f"{'+' if value.score > 0 else '−'}{count}"


def _draw_on_cells(
    canvas: Canvas, view: BoardView, analysis: Analysis, clear: Collection[Cell]
) -> set[Cell]:
    """The best moves, and the line of the one that is pointed at, or of a proven win.

    Gives the cells that it drew on. While the coach has marks on the board, it draws none.
    """
    position, palette = analysis.position, canvas.palette
    values, worth = analysis.values, analysis.worth
    if clear or not worth:
        return set()
    shown = values.get(view.cursor, worth if worth.proven else None)
    line = shown.line if shown else ()
    if not (shown and shown.proven and view.cursor in values):
        line = line[:_MOST_OF_A_LINE]
    ghosts = dict(ghosts_of(position, line)[1:])
    for number, (cell, side) in enumerate(ghosts.items(), 2):
        view.draw_ghost(canvas, cell, side)
        view.draw_number(canvas, cell, number, side)
    for move, value in values.items():
        if (cell := position.landing(move)) not in ghosts:
            text = _sign(position, value, False) if value.proven else f"{value.chance}%"
            is_best = not value.proven and value.rank >= worth.rank
            colour = palette.gold if is_best else _colour_of(value, palette)
            draw_value(canvas, view, cell, text, colour, proven=value.proven)
    return {*ghosts, *map(position.landing, values)}
