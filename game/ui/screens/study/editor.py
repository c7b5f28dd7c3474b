"""Painting a position, cell by cell."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect, Vector2

from ....rules.bits import Cell
from ....rules.errors import ImpossibleBoardError
from ....rules.position import Position, Side
from ....session.match import TWO_HUMANS, Match
from ....session.study import Draft
from ....text import coach as say
from ....text import common as common_text
from ....text import game as game_text
from ....text import names as names_text
from ... import routes
from ...app import App
from ...boards.view import LONG_AGO, Piece
from ...boards.views import view_for
from ...platform.inputs import DIRECTIONS, Action, Click, Input, Key, Point
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Area, Button, Choice, IconButton, Widget
from ..base import AppScreen
from ..coach.board_screen import lay_table
from ..coach.card import CoachCard, Talk, remark


class EditorScreen(AppScreen):
    home_widget = "board"

    def __init__(self, app: App, route: routes.Editor) -> None:
        super().__init__(app)
        self._red_side, self._done = route.red_side, route.done
        self._original = route.position
        self._card, self._brush = CoachCard(app), route.red_side.other
        self._stroke: Side | None = None
        """What a drag paints: whatever its first click did."""
        self._cursor: Cell = (0, 0)
        self._drafts: list[Draft] = []
        self._change(Draft.of(route.position))
        self._cursor = self.view.position.landing(self.view.middle_move)

    def _change(self, draft: Draft) -> None:
        self._drafts.append(draft)
        self.draft, empty = draft, draft.variant.start()
        self.view = view_for(empty, self._red_side)
        self.view.pieces = {
            cell: Piece(self.view.colour(side), LONG_AGO) for cell, side in draft.pieces.items()
        }
        self._cursor = (
            self._cursor if self._cursor in self._cells else empty.landing(self.view.middle_move)
        )
        self._faulty: Sequence[Cell] = ()
        self.position: Position | None = None
        try:
            self.position = draft.position()
        except ImpossibleBoardError as error:
            self._faulty = error.cells
            self._card.tell(remark(say.IMPOSSIBLE(), empty, common_text.sentence(error), "bad"))
        else:
            self._card.tell(self._advice(empty))

    def _undo(self) -> None:
        *self._drafts, earlier, _ = self._drafts
        self._change(earlier)

    def _advice(self, board: Position) -> Talk:
        counts, turn = Counter(self.draft.pieces.values()), self.draft.turn
        if counts[turn.other] - counts[turn] in (0, 1) or board.rules.pops:
            return remark(say.POSSIBLE(), board, say.HOW_TO_PAINT(board.rules), "good")
        first, second = names_text.colour_names(board.rules, self._red_side)
        text = say.UNEVEN(
            first=first, n=counts[Side.FIRST], second=second, other=counts[Side.SECOND]
        )
        return remark(say.UNUSUAL(), board, text, "warning")

    @property
    def _cells(self) -> list[Cell]:
        columns, rows = self.draft.variant.rules.size
        return list(itertools.product(range(columns), range(rows)))

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._table = table = lay_table(canvas, self.view, aside_height=190, narrowest=250)
        self._card.layout(canvas, table.card)
        undo, done = canvas.columns(canvas.inset(table.buttons, 100), 2, 16)
        return [
            Area("board", self.view.box, self._on_board),
            *self._tools(canvas, table.aside.copy()),
            Button(
                "undo",
                undo,
                self._undo,
                game_text.UNDO(),
                icon="undo",
                key="U",
                enabled=len(self._drafts) > 1,
            ),
            Button(
                "done",
                done,
                self._finish,
                common_text.DONE(),
                True,
                enabled=self.position is not None,
            ),
            IconButton(
                "cancel", table.left_icons[0], self.go.back, common_text.CANCEL(), icon="back"
            ),
        ]

    def _tools(self, canvas: Canvas, box: Rect) -> list[Widget]:
        draft = self.draft
        colours = {
            side: names_text.colour_name(self.view.colour(side))
            for side in (self._red_side.other, self._red_side)
        }
        if canvas.upright:
            first, second, third = canvas.rows(box, 3)
            brush, turn = canvas.columns(first, 2)
            self._labels = canvas.cut(brush, "left", 80, 4), canvas.cut(turn, "left", 120, 4)
            mode, actions = second, canvas.columns(third, 3)
        else:
            mode = canvas.cut(box, "top", 56, 16)
            paint, brush = canvas.cut(box, "top", 32, 4), canvas.cut(box, "top", 56, 16)
            moves, turn = canvas.cut(box, "top", 32, 4), canvas.cut(box, "top", 56, 36)
            self._labels, actions = (paint, moves), [canvas.cut(box, "top", 56) for _ in range(3)]
        shelf = routes.Shelf(draft.variant, lambda chosen: self._change(draft.in_variant(chosen)))
        return [
            Button(
                "game",
                mode,
                self.opener(shelf),
                names_text.variant_name(draft.variant),
                icon="next",
            ),
            Choice("brush", brush, colours, self._brush, self._pick_brush),
            Choice(
                "turn",
                turn,
                colours,
                draft.turn,
                lambda side: self._change(replace(draft, turn=side)),
            ),
            Button("clear", actions[0], lambda: self._change(draft.cleared()), say.CLEAR()),
            Button("mirror", actions[1], lambda: self._change(draft.mirrored()), say.MIRROR()),
            Button("swap", actions[2], lambda: self._change(draft.swapped()), say.SWAP()),
        ]

    def _pick_brush(self, side: Side) -> None:
        self._brush = side

    def _on_board(self, given: Input) -> bool:
        if isinstance(given, Click | Point):
            self._cursor = min(
                self._cells, key=lambda cell: self.view.centre_of(cell).distance_to(given.at)
            )
        elif isinstance(given, Action) and given in DIRECTIONS:
            aim = self.view.centre_of(self._cursor) + Vector2(DIRECTIONS[given]) * self.view.cell
            self._cursor = min(
                self._cells, key=lambda cell: self.view.centre_of(cell).distance_to(aim)
            )
        elif given is not Action.CONFIRM:
            return False
        if isinstance(given, Click) or given is Action.CONFIRM:
            self._stroke = (
                None if self.draft.pieces.get(self._cursor) is self._brush else self._brush
            )
            self._paint()
        elif isinstance(given, Point) and given.dragged:
            self._paint()
        return True

    def _paint(self) -> None:
        if self.draft.pieces.get(self._cursor) is not self._stroke:
            self._change(self.draft.painted(self._cursor, self._stroke).with_likely_turn())
            self.app.play_sound("click")

    def _finish(self) -> None:
        self.go.back()
        # An unchanged board keeps its moves and variations.
        if self.position and self.position != self._original:
            self._done(Match(self.position, TWO_HUMANS))

    def respond(self, given: Input) -> bool:
        if given == Key("X"):
            self._brush = self._brush.other
        return given == Key("X") or super().respond(given)

    def draw(self, canvas: Canvas) -> None:
        canvas.text(say.EDITING(), self._table.status, 32, weight="Black")
        self.view.draw_headroom(canvas, None)
        self.view.draw(canvas)
        for cell in self._faulty:
            self.view.ring(canvas, cell, canvas.palette.bad, 0.12)
        if self._cursor not in self.draft.pieces:
            canvas.picture(
                self.view.disc(canvas, self._brush, 0.5),
                self.view.centre_of(self._cursor),
            )
        self.view.ring(canvas, self._cursor, canvas.palette.accent)
        self._card.draw(canvas)
        for label, box in zip((say.PAINT(), say.MOVES_NEXT()), self._labels, strict=True):
            canvas.text(label, box, weight="Bold", align="left")
