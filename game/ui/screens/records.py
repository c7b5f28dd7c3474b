"""One person's wins, draws, losses, stars and rating, a mode at a time."""

from pygame import Rect

from ...coach.puzzles import bundled_puzzles
from ...players.ladder import ladder
from ...session.records import CUSTOM, Record, Star
from ...storage.changes import AGAINST_PEOPLE, PUZZLES
from ...text import coaching as coaching_text
from ...text import names as names_text
from ...text import puzzles as puzzles_text
from ...text import records as say
from ...text.characters import CHARACTERS, CUSTOM_CHARACTER
from ...variants.modes import SOLVED_VARIANTS, VARIANTS, variant_named
from ...variants.variant import Variant
from .. import routes
from ..app import App
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.icons import icon
from ..toolkit.widgets import Choice, Widget
from .badges import draw_portrait, draw_stars
from .base import Page


class RecordsScreen(Page):
    def __init__(self, app: App, route: routes.Records) -> None:
        super().__init__(app)
        me, archive = app.settings.me, app.store.archive
        self.title, self.aside = say.RECORDS_OF(name=names_text.person_name(me)), say.KEY()
        self.progress, self._variant = archive.progress(me.id), variant_named(app.settings.mode)
        played = [
            mode for mode, level in self.progress.records if mode in VARIANTS and level != PUZZLES
        ]
        if played and self._variant.name not in played:
            self._variant = VARIANTS[played[0]]
        # Puzzles from one's own mistakes are stored beside the bundled ones.
        solved, _ = archive.puzzle_history(me.id)
        self._solved = {
            variant: sum(each.key in solved for each in bundled_puzzles(variant))
            for variant in SOLVED_VARIANTS
        }

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        modes = {each: names_text.variant_name(each) for each in VARIANTS.values()}
        choice = Choice("mode", canvas.cut(body, "top", 56, 16), modes, self._variant, self._show)
        self._boxes = canvas.grid(body, *((2, 8) if canvas.upright else (4, 4)))
        return [choice]

    def _show(self, variant: Variant) -> None:
        self._variant = variant

    def draw_contents(self, canvas: Canvas) -> None:
        variant, progress, boxes = self._variant, self.progress, iter(self._boxes)
        for opponent in ladder(variant):
            stars = progress.stars_against(variant, opponent)
            self._draw_record(canvas, next(boxes), opponent.character, str(opponent.seat), stars)
        self._draw_record(canvas, next(boxes), CUSTOM_CHARACTER, CUSTOM, None)
        if variant.has_solver:
            record, total = progress.record_against(variant, PUZZLES), len(bundled_puzzles(variant))
            solved = coaching_text.OF(n=self._solved[variant], total=total)
            picture = _draw_card(
                canvas, next(boxes), puzzles_text.TITLE(), solved, _streaks(record)
            )
            canvas.picture(icon("puzzle", canvas.px(52), canvas.palette.gold), picture.center)
        rating = progress.ratings.get(variant.name)
        figure = str(round(rating.mean)) if rating else "–"
        picture = _draw_card(canvas, next(boxes), say.RATING(), figure, say.ABOUT_RATING())
        canvas.picture(icon("trophy", canvas.px(52), canvas.palette.gold), picture.center)

        self._draw_rival(canvas, next(boxes))

    def _draw_rival(self, canvas: Canvas, box: Rect) -> None:
        """The person whom this one has played most, in any mode."""
        tallies = [
            (each, self.progress.records.get((AGAINST_PEOPLE, each.id)))
            for each in self.app.settings.profiles
        ]
        played = [(each, record) for each, record in tallies if record]
        if played:
            rival, record = max(played, key=lambda pair: sum(pair[1][:3]))
            draw_portrait(
                canvas,
                _draw_card(canvas, box, rival.name, _counts(record), _streaks(record)),
                rival.picture,
            )

    def _draw_record(
        self, canvas: Canvas, box: Rect, character: str, level: str, stars: Star | None
    ) -> None:
        record = self.progress.record_against(self._variant, level)
        name = names_text.level_name(level) if stars is None else CHARACTERS[character].name()
        lines = (
            ("", say.NOT_PLAYED()) if record == Record() else (_counts(record), _streaks(record))
        )
        picture = _draw_card(canvas, box, name, *lines)
        if stars is not None:
            draw_stars(canvas, canvas.cut(picture, "bottom", 22, 0), stars)
        draw_portrait(canvas, picture, character)


def _counts(record: Record) -> str:
    return f"{record.wins} – {record.draws} – {record.losses}"


def _streaks(record: Record) -> str:
    return say.STREAKS(streak=record.streak, best=record.best_streak)


def _draw_card(canvas: Canvas, box: Rect, name: str, figure: str, note: str) -> Rect:
    """Gives the room for its picture."""
    canvas.panel(box)
    inside = canvas.middle(box, box.width / canvas.unit - 16, 96)
    picture = canvas.cut(inside, "left", 74, 8)
    top, middle, bottom = canvas.rows(inside, 3, 0)
    canvas.text(name, top, weight="Bold", align="left")
    canvas.text(figure, middle, 26, weight="Black", align="left")
    canvas.text(note, bottom, theme.SMALL, canvas.palette.muted, align="left")
    return picture
