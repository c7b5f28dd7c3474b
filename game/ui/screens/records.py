"""Wins, draws, losses and streaks against each level, and puzzle progress."""

from pygame import Rect

from game.coach.puzzles import bundled_puzzles
from game.players.perfect import PERFECT
from game.storage.archive import PUZZLES, Record
from game.storage.settings import LEVEL_CHOICES
from game.text import names as names_text
from game.text import puzzles as puzzles_text
from game.text import records as say
from game.ui import routes
from game.ui.app import App
from game.ui.screens.base import AppScreen
from game.ui.screens.form import draw_heading, page
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import Widget
from game.variants.modes import SOLVED_VARIANTS, VARIANTS
from game.variants.variant import Variant


class RecordsScreen(AppScreen):
    def __init__(self, app: App, route: routes.Records) -> None:
        super().__init__(app)
        self.records = app.store.archive.records()
        solved = app.store.archive.solved_puzzles
        self._puzzles = {
            variant: puzzles_text.PROGRESS(
                solved=len(solved(variant.name)), total=len(bundled_puzzles(variant))
            )
            for variant in SOLVED_VARIANTS
        }

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._heading, self._body, footer = page(canvas)
        return [self.back_button(canvas.cut(footer, "left", 210))]

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, self._heading, say.RECORDS(), say.KEY())
        body, levels = self._body.copy(), (*LEVEL_CHOICES, PUZZLES)
        header = canvas.cut(body, "top", 40, 6)
        canvas.cut(header, "left", 150)
        for variant, box in zip(
            VARIANTS.values(), canvas.columns(header, len(VARIANTS)), strict=True
        ):
            canvas.text(names_text.variant_name(variant), box, 26, weight="Bold")
        for level, row in zip(levels, canvas.rows(body, len(levels), 10), strict=True):
            canvas.text(
                puzzles_text.TITLE() if level == PUZZLES else names_text.level_name(level),
                canvas.cut(row, "left", 150),
                26,
                weight="Bold",
                align="left",
            )
            for variant, box in zip(
                VARIANTS.values(), canvas.columns(row, len(VARIANTS)), strict=True
            ):
                if variant.has_proofs or level not in (str(PERFECT), PUZZLES):
                    self._draw_record(canvas, box, variant, level)

    def _draw_record(self, canvas: Canvas, box: Rect, variant: Variant, level: str) -> None:
        canvas.panel(box)
        record = self.records.get((variant.name, level), Record())
        if record == Record() and level != PUZZLES:
            canvas.text(say.NOT_PLAYED(), box, theme.SMALL, canvas.palette.muted)
            return
        top, bottom = canvas.rows(canvas.inset(box, 8, 10), 2, 0)
        counts = self._puzzles[variant] if level == PUZZLES else " – ".join(map(str, record[:3]))
        canvas.text(counts, top, 26, weight="Black")
        canvas.text(
            say.STREAKS(streak=record.streak, best=record.best_streak),
            bottom,
            theme.SMALL,
            canvas.palette.muted,
        )
