"""A screen with a board and the coach."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from ....coach.diagram import Diagram
from ....rules.errors import IllegalMoveError
from ....rules.pop import PopPosition
from ....rules.position import Move, Side
from ....text import common as common_text
from ....text import game as say
from ...app import App
from ...boards.view import BoardView
from ...platform.inputs import Action, Input, Key
from ...toolkit import theme
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Area, Button, IconButton, Widget
from ..base import AppScreen
from .analysis import AnalysisMarks
from .card import CoachCard

_WIDEST_SIDE = 300


class TableLayout(NamedTuple):
    left_icons: list[Rect]
    right_icons: list[Rect]
    status: Rect
    speech: Rect
    """In a tall window, the strip below the faces."""
    sides: tuple[Rect, Rect]
    buttons: Rect
    card: Rect
    """For the coach. It covers the first side, or in a tall window both."""
    aside: Rect
    """The second side, or in a tall window the strip that was asked for."""


def lay_table(
    canvas: Canvas, view: BoardView, *, aside_height: float = 0, narrowest: float = 186
) -> TableLayout:
    """Fit the board as large as it can be, and give the room that is left around it."""
    area = canvas.stage(1500, 16)
    top, buttons = canvas.cut(area, "top", 60, 2), canvas.cut(area, "bottom", 66, 10)
    left = [canvas.inset(canvas.cut(top, "left", theme.ICON_BUTTON, 10), 0, 4) for _ in range(2)]
    right = [canvas.inset(canvas.cut(top, "right", theme.ICON_BUTTON, 10), 0, 4) for _ in range(2)]
    buttons = canvas.middle(buttons, 680, 58)
    if canvas.upright:
        card = canvas.cut(area, "top", 216, 2)
        aside = canvas.cut(area, "bottom", aside_height, 8) if aside_height else Rect()
        faces = card.copy()
        speech, (first, second) = canvas.cut(faces, "bottom", 64, 2), canvas.columns(faces, 2)
        view.fit(area)
        return TableLayout(left, right[::-1], top, speech, (first, second), buttons, card, aside)
    view.fit(canvas.inset(area, narrowest))
    room = view.box.left - area.left
    side = Rect(0, area.top, min(room - canvas.px(8), canvas.px(_WIDEST_SIDE)), area.height)
    reach = view.box.width // 2 + room // 2 + canvas.px(4)
    first, second = (side.move_to(centerx=area.centerx + way * reach) for way in (-1, 1))
    card, aside = (
        each.inflate(0, min(0, canvas.px(600) - each.height)) for each in (first, second)
    )
    return TableLayout(left, right[::-1], top, Rect(), (first, second), buttons, card, aside)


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

    def board_widgets(self, canvas: Canvas, *, enabled: bool = True) -> list[Widget]:
        """A full board in Pop Out has a button for the draw, where no disc need wait."""
        view, position = self.view, self.view.position
        board = Area("board", view.box.copy(), self._on_board, enabled=enabled)
        if not (isinstance(position, PopPosition) and self.is_for_a_person):
            return [board]
        if position.draw_move not in position.legal_moves():
            return [board]
        room = canvas.inset(
            canvas.cut(board.box, "top", view.headroom.height / canvas.unit, 0), 0, 4
        )
        box = canvas.middle(room, 260, 52).clip(room.inflate(-2 * view.cell, 0))
        return [
            board,
            Button("draw", box, partial(self._picked, position.draw_move), say.TAKE_THE_DRAW()),
        ]

    def _on_board(self, given: Input) -> bool:
        rules = self.view.position.rules
        if given is Action.DOWN and rules.gravity and not rules.pops:
            # A key that is held down must not fill the column.
            return self.app.is_key_held or self.view.handle(Action.CONFIRM, self._picked)
        return self.view.handle(given, self._picked)

    @property
    def is_for_a_person(self) -> bool:
        """Whether the next move is played on the board, and not by the computer."""
        return True

    def handle(self, given: Input) -> bool:
        self.view.end_hover()
        return super().handle(given)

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
                why = say.why_forbidden(self.view.position, move)
                self.app.toast(why or common_text.sentence(error))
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
