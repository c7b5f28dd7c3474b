"""Wins, draws, losses and streaks against each level, and puzzle progress."""

from pygame import Rect

from game.coach.puzzles import bundled_puzzles
from game.players.seats import Named
from game.rules.position import SOLVED_MODES, Mode
from game.storage.archive import PUZZLES, Record
from game.storage.settings import LEVEL_CHOICES
from game.text import names as words
from game.ui.app import App
from game.ui.screens.form import draw_heading, page
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Button, Widget


class RecordsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.records = app.store.archive.records()
        solved = app.store.archive.solved_puzzles
        self._puzzles = {
            mode: f"{len(solved(mode))} of {len(bundled_puzzles(mode))} solved"
            for mode in SOLVED_MODES
        }

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._heading, self._body, footer = page(canvas)
        return [Button("Back", canvas.cut(footer, "left", 210), self.app.pop)]

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, self._heading, "Records", "Won – drawn – lost, against the computer")
        body, levels = self._body.copy(), (*LEVEL_CHOICES, PUZZLES)
        header = canvas.cut(body, "top", 40, 6)
        canvas.cut(header, "left", 150)
        for mode, box in zip(Mode, canvas.columns(header, len(Mode)), strict=True):
            canvas.text(words.MODE_NAMES[mode], box, 26, weight="Bold")
        for level, row in zip(levels, canvas.rows(body, len(levels), 10), strict=True):
            canvas.text(
                level.capitalize(), canvas.cut(row, "left", 150), 26, weight="Bold", align="left"
            )
            for mode, box in zip(Mode, canvas.columns(row, len(Mode)), strict=True):
                if mode is not Mode.FIVE or level not in (Named.PERFECT, PUZZLES):
                    self._draw_record(canvas, box, mode, level)

    def _draw_record(self, canvas: Canvas, box: Rect, mode: Mode, level: str) -> None:
        canvas.panel(box)
        record = self.records.get((mode, level), Record())
        if record == Record() and level != PUZZLES:
            canvas.text("Not played yet", box, theme.SMALL, canvas.palette.muted)
            return
        top, bottom = canvas.rows(canvas.inset(box, 8, 10), 2, 0)
        counts = self._puzzles[mode] if level == PUZZLES else " – ".join(map(str, record[:3]))
        canvas.text(counts, top, 26, weight="Black")
        canvas.text(
            f"Streak {record.streak}, best {record.best_streak}",
            bottom,
            theme.SMALL,
            canvas.palette.muted,
        )
