"""The list of lessons, and a lesson a step at a time."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from ....coach.diagram import Diagram
from ....coach.lessons import LESSONS, lessons_of
from ....coach.steps import Marks
from ....rules.position import is_pop
from ....text import coach as say
from ....text import common as common_text
from ....text import game as game_text
from ....text import lessons as lessons_text
from ....text import puzzles as puzzles_text
from ....text.slides import Slide
from ....variants.modes import variant_named
from ... import routes
from ...app import App
from ...boards.views import thumbnail
from ...toolkit import shapes
from ...toolkit.canvas import Canvas
from ...toolkit.pictures import star
from ...toolkit.widgets import Card, Widget
from ..base import Page
from ..coach.card import Talk, remark
from .exercise import ExerciseScreen

_MOST_CARDS = 12


class LessonsScreen(Page):
    def __init__(self, app: App, route: routes.Lessons) -> None:
        super().__init__(app)
        self.title = say.LESSONS()
        self._lessons = lessons_of(variant_named(app.settings.mode).rules)

    def resume(self) -> None:
        self._done = self.app.store.archive.finished_lessons(self.app.settings.me.id)
        to_do = [each.id for each in self._lessons if each.id not in self._done]
        self.focus, self.aside = (
            next(iter(to_do), ""),
            say.FINISHED(n=len(self._lessons) - len(to_do), total=len(self._lessons)),
        )

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        across = 2 if canvas.upright else 3
        boxes = canvas.grid(body, across, math.ceil(_MOST_CARDS / across), 16)
        return [
            Card(
                lesson.id,
                box,
                self.opener(routes.Lesson(LESSONS.index(lesson))),
                lessons_text.title(lesson),
                paint=partial(self._paint, number),
            )
            for number, (lesson, box) in enumerate(zip(self._lessons, boxes, strict=False))
        ]

    def _paint(self, number: int, canvas: Canvas, box: Rect) -> None:
        lesson, inside = (
            self._lessons[number],
            canvas.middle(box, box.width / canvas.unit - 28, 116),
        )
        width = 72 if canvas.upright else 104
        picture = canvas.cut(inside, "left", width)
        board = thumbnail(lesson.steps[-1].position, canvas.centred(width, 92).size, canvas.palette)
        canvas.picture(board, picture.center)
        badge = canvas.centred(38, 38).move_to(
            center=picture.move(canvas.px(10), canvas.px(14)).topleft
        )
        if lesson.id in self._done:
            canvas.picture(star(canvas.px(46), True), badge.center)
        else:
            canvas.picture(shapes.circle(badge.width, canvas.palette.text), badge.center)
            canvas.text(str(number + 1), badge, 22, canvas.palette.on_accent, "Black")
        canvas.paragraph(
            lessons_text.title(lesson), canvas.cut(inside, "top", 40, 0), 25, weight="Black"
        )
        canvas.paragraph(lessons_text.summary(lesson), inside, colour=canvas.palette.muted)


class LessonScreen(ExerciseScreen):
    def __init__(self, app: App, route: routes.Lesson) -> None:
        super().__init__(app)
        self._open(route.number, 0)

    def _open(self, number: int, step: int) -> None:
        if not step:
            self._steps_done = set[int]()
        self._number, self._step, self.lesson = number, step, LESSONS[number]
        self.title = lessons_text.title(self.lesson)
        self.begin(self.lesson.steps[step])

    @property
    def _is_last_step(self) -> bool:
        return self._step + 1 == len(self.lesson.steps)

    def _slide(self, drawn: Marks, text: str) -> list[Slide]:
        return [Slide(Diagram(self.position, **drawn._asdict()), text)]

    def prompt(self) -> Talk:
        if self.attempt.host.match.moves:
            return remark(say.YOUR_MOVE(), self.position, puzzles_text.next_move(self.position))
        drawn = self.lesson.steps[self._step].marks_before()
        return Talk(
            say.YOUR_MOVE(), self._slide(drawn, lessons_text.prompt(self.lesson, self._step))
        )

    def show_hint(self) -> None:
        if self.right:
            (slide,) = self.prompt().slides
            ringed = replace(slide.diagram, keys=tuple(map(self.position.landing, self.right)))
            is_a_pop = is_pop(self.position, self.right[0])
            how = game_text.POP_THE_RINGED() if is_a_pop else say.RINGED(self.position.rules)
            self.coach.tell(Talk(say.HINT(), [Slide(ringed, f"{slide.text} {how}")]))
            self.aim_at(self.right[0])

    def finished(self) -> None:
        drawn = self.lesson.steps[self._step].marks_after(self.position)
        self._steps_done.add(self._step)
        is_whole = len(self._steps_done) == len(self.lesson.steps)
        heading = say.LESSON_DONE() if is_whole else say.WELL_DONE()
        self.coach.tell(
            Talk(heading, self._slide(drawn, lessons_text.success(self.lesson, self._step)), "good")
        )
        self.cheer(2 * is_whole)
        if is_whole:
            self.app.store.archive.finish_lesson(self.app.settings.me.id, self.lesson.id)

    def onward(self) -> tuple[Callable[[], object], str]:
        if not self._is_last_step:
            return partial(
                self._open, self._number, self._step + 1
            ), say.NEXT_STEP() if self.attempt.is_done else say.SKIP()
        if self.lesson != lessons_of(self.position.rules)[-1]:
            return partial(self._open, self._number + 1, 0), say.NEXT_LESSON()
        return self.go.back, common_text.DONE()

    def figures(self) -> list[tuple[str, str]]:
        return [(say.OF(n=self._step + 1, total=len(self.lesson.steps)), say.STEPS())]
