"""A screen with a board and the coach."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from ....coach.diagram import Diagram
from ....rules.errors import IllegalMoveError
from ....rules.position import Move, Side
from ....text import errors as errors_text
from ....text import game as say
from ...app import App
from ...boards.view import BoardView
from ...platform.inputs import Input, Key
from ...toolkit.buttons import Button, IconButton
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Area
from ..base import AppScreen
from ..table_layout import TableLayout
from .analysis import AnalysisMarks
from .card import CoachCard


class BoardScreen(AppScreen):
    home_widget = "board"
    view: BoardView
    _table: TableLayout

    def __init__(self, app: App, analysis_thinker: str = "coach") -> None:
        super().__init__(app)
        self.coach = CoachCard(app)
        self.marks = AnalysisMarks(app.thinkers[analysis_thinker])
        self._advised: Move | None = None

    @abstractmethod
    def pick(self, move: Move) -> None:
        """A legal move was chosen on the board."""

    def board_area(self) -> Area:
        return Area("board", self.view.box, partial(self.view.handle, pick=self._picked))

    def corner(
        self, name: str, box: Rect, press: Callable[[], object], label: str, **more: Any
    ) -> Button:
        """An icon of the same name."""
        return IconButton(name, box, press, label, icon=name, **more)

    def analysis_button(self, box: Rect, *, enabled: bool = True) -> Button:
        label, is_on = say.ANALYSIS(), self.marks.is_on
        return self.corner(
            "analysis", box, self.toggle_analysis, label, key="A", on=is_on, enabled=enabled
        )

    def toggle_analysis(self) -> None:
        self.marks.is_on = not self.marks.is_on

    def _picked(self, move: Move) -> None:
        if self.coach.is_elsewhere(self.view) and move != self.coach.advised:
            # The player aimed at another position, so the real one comes back first.
            self.leave_drawing()
        elif not self.view.position.outcome():
            try:
                self.view.position.play(move)
            except IllegalMoveError as error:
                self.view.refuse()
                self.app.toast(errors_text.sentence(error))
            else:
                self.pick(move)

    def leave_drawing(self) -> None:
        self.coach.turn_to(int(self.coach.advised is not None))

    def aim_at(self, move: Move) -> None:
        """So that Enter plays it."""
        self.view.cursor, self.focus = move, "board"

    def respond(self, given: Input) -> bool:
        is_move = isinstance(given, Key) and self.view.handle(given, self._picked)
        return is_move or super().respond(given)

    def update(self) -> bool:
        moving = self.view.update(self.app.now, self.app.settings.reduced_motion)
        changed = self.coach.update() | self.marks.update(self.view.position)
        if self._advised != self.coach.advised:
            self._advised = self.coach.advised
            if self._advised is not None:
                self.aim_at(self._advised)
        return changed | moving

    def draw_board(self, canvas: Canvas, ghost: Side | None, *, numbered: bool = True) -> BoardView:
        """`ghost` is the side that is aiming. Gives the view that was drawn."""
        is_elsewhere, slide = self.coach.is_elsewhere(self.view), self.coach.slide
        if numbered and (is_elsewhere or not self.marks.analysis):
            self.view.draw_headroom(canvas, None if is_elsewhere else ghost)
        shown = self.coach.draw_board(canvas, self.view, ghost)
        diagram = slide.diagram if slide else Diagram(shown.position)
        self.marks.draw(canvas, shown, {*dict(diagram.ghosts), *diagram.keys, *diagram.owned})
        return shown
