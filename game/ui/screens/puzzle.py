"""Puzzles: find the one winning move, and then win against the best defence."""

import datetime
import math
from functools import partial

from pygame import Rect

from game.coach.puzzles import bundled_puzzles, puzzle_of_the_day, puzzles_in
from game.rules.position import Move, Position
from game.session.puzzle_attempt import Attempt
from game.session.records import Record
from game.session.session import Change
from game.storage.counting import PUZZLES
from game.text import common as common_text
from game.text import names as names_text
from game.text import puzzles as say
from game.ui import routes
from game.ui.app import App
from game.ui.boards.views import view_for
from game.ui.platform.inputs import Input, Key
from game.ui.screens.base import AppScreen
from game.ui.screens.coaching import mark_moves
from game.ui.screens.stage import set_stage, stack
from game.ui.toolkit import shapes, theme
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import Area, Widget
from game.variants.modes import SOLVED_VARIANTS, variant_named
from game.variants.variant import Variant

_DOTS_IN_A_ROW = 8


class PuzzleScreen(AppScreen):
    home_widget = "board"
    may_stand = False

    def __init__(self, app: App, route: routes.Puzzles) -> None:
        super().__init__(app)
        usual = variant_named(app.settings.mode)
        self._open_set(usual if usual.has_proofs else SOLVED_VARIANTS[0])
        if route.daily:
            today = puzzle_of_the_day(datetime.date.today())
            self.puzzles = bundled_puzzles(today.variant)
            self._open(self.puzzles.index(today))

    @property
    def position(self) -> Position:
        return self.attempt.session.match.position

    def _open_set(self, variant: Variant) -> None:
        self.puzzles = bundled_puzzles(variant)
        solved = self.app.store.archive.solved_puzzles(self.app.settings.me.id, variant.name)
        self._open(next((n for n, each in enumerate(self.puzzles) if each.moves not in solved), 0))

    def _open(self, number: int) -> None:
        self.number = number % len(self.puzzles)
        self.puzzle = self.puzzles[self.number]
        self.attempt = Attempt(self.puzzle, self._moved)
        self.view = view_for(self.position, self.attempt.solver.other, self.app.play_sound)
        self.view.now, self.focus = self.app.now, "board"
        self.view.cursor = self.puzzle.position.moves_centre_first()[0]
        self._revealed, self._feedback = False, ""
        self._tried: Move | None = None
        self._moves: list[Move] | None = None
        self._read_progress()

    def _read_progress(self) -> None:
        archive, mode = self.app.store.archive, self.puzzle.variant.name
        self._solved = archive.solved_puzzles(self.app.settings.me.id, mode)
        self.record = archive.progress(self.app.settings.me.id).records.get(
            (mode, PUZZLES), Record()
        )

    def pause(self) -> None:
        self.attempt.interrupt()

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._stage = stage = set_stage(canvas, self.view)
        other = next(each for each in SOLVED_VARIANTS if each is not self.puzzle.variant)
        spot, is_solved = Rect(), self.attempt.is_done
        switch = say.TRY_OTHER(mode=names_text.variant_name(other))
        left = [
            Button("other", spot, lambda: self._open_set(other), switch),
            self.back_button(spot),
        ]
        earlier, later = (partial(self._open, self.number + step) for step in (-1, 1))
        can_reveal = self.attempt.session.humans_turn
        right = [
            Button("reveal", spot, self._reveal, say.SHOW_MOVE(), key="H", enabled=can_reveal),
            Button(
                "previous", spot, earlier, common_text.PREVIOUS(), key="P", enabled=self.number > 0
            ),
            Button("next", spot, later, common_text.NEXT(), primary=is_solved, key="N"),
        ]
        aim = partial(self.view.handle, pick=self._try)
        board = Area("board", self.view.box, aim, enabled=not is_solved)
        return [board, *stack(canvas, stage.right, right), *stack(canvas, stage.left, left)]

    def respond(self, given: Input) -> bool:
        is_move = isinstance(given, Key) and self.view.handle(given, self._try)
        return is_move or super().respond(given)

    def _try(self, move: Move) -> None:
        if move not in self.position.legal_moves():
            self.view.refuse()
        elif self.attempt.session.humans_turn:
            self._tried = move

    def _reveal(self) -> None:
        self._revealed, self._feedback = True, say.TICK_MARKS()
        self.attempt.is_clean = False
        self._note_try(solved=False)

    def _note_try(self, *, solved: bool) -> None:
        today = datetime.date.today()
        self.app.store.archive.add_puzzle_try(
            self.app.settings.me.id,
            self.puzzle,
            solved=solved,
            clean=self.attempt.is_clean,
            day=today if self.puzzle == puzzle_of_the_day(today) else None,
        )
        self._read_progress()

    def update(self) -> bool:
        moving = self.view.update(self.app.now, self.app.settings.reduced_motion)
        session, thinker, before = self.attempt.session, self.app.thinkers["move"], self._moves
        self._moves = self.attempt.right_moves(thinker)
        if (defence := session.poll(thinker)) and self.app.now > self.view.landed_at + 0.3:
            session.accept(defence)
        elif self._moves and self._tried is not None:
            tried, self._tried = self._tried, None
            self._judge(tried, self._moves)
        else:
            return moving or self._moves is not before
        return True

    def _judge(self, tried: Move, winning: list[Move]) -> None:
        if tried in winning:
            self.attempt.play(tried)
            return
        self._feedback = say.rebuke(self.attempt.fault(tried), tried)
        self.view.refuse()
        self._note_try(solved=False)

    def _moved(self, _: Change) -> None:
        self.view.show(self.position, self.attempt.session.match.last_cell)
        self._revealed, self._feedback = False, say.RIGHT()
        if self.attempt.is_done:
            self._note_try(solved=True)
            self.view.sound_at(self.view.landed_at + 0.2, "win")
            self._feedback, self.focus = say.ON_TO_NEXT(), "next"

    def _status(self) -> str:
        if not self.attempt.session.humans_turn:
            return say.SOLVED() if self.attempt.is_done else say.DEFENDING()
        return say.task(self.puzzle, self.position)

    def draw(self, canvas: Canvas) -> None:
        stage, view, solver = self._stage, self.view, self.attempt.solver
        ghost = solver if self.attempt.session.humans_turn else None
        view.draw_headroom(canvas, ghost)
        view.draw(canvas, ghost)
        if self._revealed and self._moves:
            mark_moves(canvas, view, self._moves)
        canvas.text(self._status(), stage.status, 32, weight="Black")
        canvas.paragraph(self._feedback or say.YOU_ARE(), stage.caption, 21, align="centre")
        self._draw_progress(canvas, stage.left)
        figures: list[tuple[str, object]] = [
            (say.STREAK(), self.record.streak),
            (say.BEST_STREAK(), self.record.best_streak),
        ]
        if self.puzzle.variant.counts_points:
            points = (len(self.position.lines(side)) for side in (solver, solver.other))
            figures.insert(0, (say.POINTS_SO_FAR(), "–".join(map(str, points))))
        _draw_figures(canvas, stage.right, figures)

    def _draw_progress(self, canvas: Canvas, panel: Rect) -> None:
        """A dot for each puzzle, filled once it is solved."""
        palette, inside = canvas.palette, canvas.inset(panel, 14, 18)
        canvas.panel(panel)
        canvas.text(
            names_text.variant_name(self.puzzle.variant),
            canvas.cut(inside, "top", 28, 0),
            theme.SMALL,
            palette.muted,
        )
        canvas.text(
            say.NUMBER(n=self.number + 1), canvas.cut(inside, "top", 48), 36, weight="Black"
        )
        solved = say.PROGRESS(solved=len(self._solved), total=len(self.puzzles))
        canvas.text(solved, canvas.cut(inside, "bottom", 28), theme.SMALL, palette.muted)
        puzzles = puzzles_in(self.puzzle.theme)
        rows = canvas.rows(inside, math.ceil(len(puzzles) / _DOTS_IN_A_ROW), 0)
        cells = [cell for row in rows for cell in canvas.columns(row, _DOTS_IN_A_ROW, 0)]
        size = min(cells[0].size) * 2 // 3
        for puzzle, cell in zip(puzzles, cells, strict=False):
            is_solved = puzzle.moves in self._solved
            dot = shapes.circle(
                size, palette.yellow if is_solved else palette.edge, 1.5 * (not is_solved)
            )
            shapes.blit_centred(canvas.surface, dot, cell.center)
            if puzzle is self.puzzle:
                ring = shapes.circle(size + 2 * canvas.px(4), palette.accent, canvas.px(2))
                shapes.blit_centred(canvas.surface, ring, cell.center)


def _draw_figures(canvas: Canvas, panel: Rect, figures: list[tuple[str, object]]) -> None:
    for (label, figure), box in zip(figures, canvas.rows(panel, len(figures)), strict=True):
        canvas.panel(box)
        inside = canvas.inset(box, 10).move_to(height=canvas.px(116)).move_to(centery=box.centery)
        canvas.text(label, canvas.cut(inside, "top", 30, 0), theme.SMALL, canvas.palette.muted)
        canvas.text(str(figure), inside, 64, weight="Black")
