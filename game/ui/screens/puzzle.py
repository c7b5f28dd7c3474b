"""Puzzles: find the one winning move, and then win against the best defence."""

import math
import random

from pygame import Rect

from game.coach.puzzles import Puzzle, bundled_puzzles
from game.engine.control import Control
from game.engine.scores import moves_to_win
from game.engine.solver.oracle import shared_oracle
from game.players.computer import choose
from game.players.seats import Named
from game.players.thinker import Request
from game.rules.drop import DropPosition
from game.rules.position import SOLVED_MODES, Mode, Move
from game.storage.archive import PUZZLES, Record
from game.text import names as words
from game.ui.app import App
from game.ui.boards.drop_view import DropView
from game.ui.platform.inputs import Input, Key
from game.ui.screens.coaching import mark_moves
from game.ui.screens.stage import set_stage, stack
from game.ui.toolkit import shapes, theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Area, Button, Widget

_DOTS_IN_A_ROW = 8


def _next_moves(puzzle: Puzzle, position: DropPosition, control: Control) -> list[Move]:
    """For the solver, every move that still wins. For the defender, the one that it plays."""
    if position.turn is not puzzle.position.turn:
        return [choose(Named.PERFECT, position, random.Random(), control).move]
    oracle = shared_oracle()
    return [
        move
        for move in position.legal_moves()
        if oracle.keeps(position, move, puzzle.score_to_keep, control)
    ]


class PuzzleScreen(Screen):
    home_widget = "Board"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._open_set(Mode.POINTS if app.settings.mode == Mode.POINTS else Mode.CLASSIC)

    def _open_set(self, mode: Mode) -> None:
        self.puzzles, solved = bundled_puzzles(mode), self.app.store.archive.solved_puzzles(mode)
        self._open(next((n for n, each in enumerate(self.puzzles) if each.moves not in solved), 0))

    def _open(self, number: int) -> None:
        self.number = number % len(self.puzzles)
        self.puzzle = self.puzzles[self.number]
        self.position = self.puzzle.position
        self._solver = self.position.turn
        self.view = DropView(self.position, self._solver.other, self.app.play_sound)
        self.view.now, self.focus = self.app.now, "Board"
        self.view.cursor = self.position.moves_centre_first()[0]
        self._revealed, self._feedback = False, ""
        self._tried: Move | None = None
        self.pause()
        self._read_progress()

    def _read_progress(self) -> None:
        archive, mode = self.app.store.archive, self.puzzle.mode
        self._solved = archive.solved_puzzles(mode)
        self.record = archive.records().get((mode, PUZZLES), Record())

    def pause(self) -> None:
        self._request: Request[list[Move]] | None = None
        self._moves: list[Move] | None = None

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._stage = stage = set_stage(canvas, self.view)
        spot, other = Rect(), SOLVED_MODES[self.puzzle.mode is Mode.CLASSIC]
        is_solved = self.position.outcome() is not None
        left = [
            Button(
                "Other set", spot, lambda: self._open_set(other), f"Try {words.MODE_NAMES[other]}"
            ),
            Button("Back", spot, self.app.pop),
        ]
        right = [
            Button(
                "Show move",
                spot,
                self._reveal,
                key="H",
                enabled=not is_solved and self.position.turn is self._solver,
            ),
            Button(
                "Previous",
                spot,
                lambda: self._open(self.number - 1),
                key="P",
                enabled=self.number > 0,
            ),
            Button("Next", spot, lambda: self._open(self.number + 1), primary=is_solved, key="N"),
        ]
        board = Area(
            "Board",
            self.view.box,
            lambda given: self.view.handle(given, self._try),
            enabled=not is_solved,
        )
        return [board, *stack(canvas, stage.right, right), *stack(canvas, stage.left, left)]

    def respond(self, given: Input) -> bool:
        is_move = isinstance(given, Key) and self.view.handle(given, self._try)
        return is_move or super().respond(given)

    def _try(self, move: Move) -> None:
        if move not in self.position.legal_moves():
            self.view.refuse()
        elif self.position.turn is self._solver:
            self._tried = move

    def _reveal(self) -> None:
        self._revealed, self._feedback = True, "The tick marks the way."
        self._spoil()

    def _spoil(self) -> None:
        self.app.store.archive.add_puzzle_try(self.puzzle, solved=False)
        self._read_progress()

    def update(self) -> bool:
        moving = self.view.update(self.app.now, self.app.settings.reduced_motion)
        puzzle, position, before = self.puzzle, self.position, self._moves
        if position.outcome():
            return moving
        if not self._request:
            self._request = self.app.thinkers["move"].ask(
                lambda control: _next_moves(puzzle, position, control)
            )
        self._moves = moves = self._request.take()
        if moves and position.turn is not self._solver and self.app.now > self.view.landed_at + 0.3:
            self._play(moves[0])
        elif moves and self._tried is not None:
            tried, self._tried = self._tried, None
            if tried in moves:
                self._play(tried)
            else:
                goal = "win in time" if puzzle.mode is Mode.CLASSIC else "win"
                self._feedback = f"Column {tried + 1} does not {goal}. Try another."
                self.view.refuse()
                self._spoil()
        else:
            return moving or moves is not before
        return True

    def _play(self, move: Move) -> None:
        cell, self.position = self.position.landing(move), self.position.play(move)
        self.view.show(self.position, cell)
        self._revealed, self._feedback = False, "Right. Now finish the job."
        self.pause()
        if self.position.outcome():
            self.app.store.archive.add_puzzle_try(self.puzzle, solved=True)
            self._read_progress()
            self.view.sound_at(self.view.landed_at + 0.2, "win")
            self._feedback, self.focus = "On to the next one.", "Next"

    def _status(self) -> str:
        if self.position.outcome():
            return "Solved"
        if self.position.turn is not self._solver:
            return "Red is defending"
        if self.puzzle.mode is Mode.CLASSIC:
            return f"Win in {moves_to_win(self.position, self.puzzle.score)}"
        is_first_move = self.position == self.puzzle.position
        return "Find the only move that wins on points" if is_first_move else "Keep the win in hand"

    def draw(self, canvas: Canvas) -> None:
        stage, view, position = self._stage, self.view, self.position
        ghost = self._solver if position.turn is self._solver and not position.outcome() else None
        view.draw_headroom(canvas, ghost)
        view.draw(canvas, ghost)
        if self._revealed and self._moves:
            mark_moves(canvas, view, self._moves)
        canvas.text(self._status(), stage.status, 32, weight="Black")
        caption = self._feedback or "You are Yellow. Exactly one first move wins."
        canvas.paragraph(caption, stage.caption, 21, align="centre")
        self._draw_progress(canvas, stage.left)
        figures: list[tuple[str, object]] = [
            ("Streak", self.record.streak),
            ("Best streak", self.record.best_streak),
        ]
        if self.puzzle.mode is Mode.POINTS:
            points = f"{position.score(self._solver)}–{position.score(self._solver.other)}"
            figures.insert(0, ("Yellow – Red", points))
        _draw_figures(canvas, stage.right, figures)

    def _draw_progress(self, canvas: Canvas, panel: Rect) -> None:
        """A dot for each puzzle, filled once it is solved."""
        palette, inside = canvas.palette, canvas.inset(panel, 14, 18)
        canvas.panel(panel)
        canvas.text(
            words.MODE_NAMES[self.puzzle.mode],
            canvas.cut(inside, "top", 28, 0),
            theme.SMALL,
            palette.muted,
        )
        canvas.text(f"Puzzle {self.number + 1}", canvas.cut(inside, "top", 48), 36, weight="Black")
        solved = f"{len(self._solved)} of {len(self.puzzles)} solved"
        canvas.text(solved, canvas.cut(inside, "bottom", 28), theme.SMALL, palette.muted)
        rows = canvas.rows(inside, math.ceil(len(self.puzzles) / _DOTS_IN_A_ROW), 0)
        cells = [cell for row in rows for cell in canvas.columns(row, _DOTS_IN_A_ROW, 0)]
        size = min(cells[0].size) * 2 // 3
        for puzzle, cell in zip(self.puzzles, cells, strict=False):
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
