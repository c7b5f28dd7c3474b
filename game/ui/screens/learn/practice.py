"""Opening lines, drills and the training mix, one exercise after another."""

import random
from collections.abc import Callable
from functools import partial

from pygame import Rect

from ....coach.course import Drill, Line, Opening, bundled_course
from ....coach.diagram import Diagram
from ....coach.puzzles import Puzzle
from ....engine.control import Control
from ....players.thinker import Request
from ....rules.position import Move, Side
from ....session.colours import PieceColour
from ....session.moods import mood_of
from ....session.my_mistakes import my_mistakes
from ....session.training import Grade, Kind, with_mistakes
from ....text import coach as coach_text
from ....text import common as common_text
from ....text import puzzles as puzzles_text
from ....text import training as say
from ....text.characters import CHARACTERS
from ....text.phrases import addressed
from ....text.slides import Slide
from ... import routes
from ...app import App
from ...toolkit.canvas import Canvas
from ..badges import draw_seated
from ..coach.card import Talk, remark
from .puzzle import GradedScreen


class PracticeScreen(GradedScreen):
    """Drills and puzzles are played as any puzzle is. A line is graded move by move."""

    defence_pause = 0.1

    def __init__(self, app: App, route: routes.Practice) -> None:
        super().__init__(app)
        self.title, self.exercises, self._is_mix = route.title, route.exercises, route.is_mix
        self._request: Request[list[Puzzle]] | None = None
        self._mistakes: list[Puzzle] | None = None
        self._right_first_time, self._first_rating = 0, round(self.training.rating.mean)
        self._open(0)

    def _open(self, number: int) -> None:
        self.number, self._graded = number, dict[str, Grade]()
        self._other_win: Move | None = None
        if self.exercises:
            self.start(self.exercises[number])
        else:
            self.start(self.training.line(self.app.store.archive.clock(), random.Random()))
        self._prepare_reasons()

    @property
    def _is_against_orbit(self) -> bool:
        return not isinstance(self.attempt.exercise, Puzzle)

    @property
    def names(self) -> tuple[str, str]:
        if not self._is_against_orbit:
            return super().names
        return addressed((super().names[0], CHARACTERS["orbit"].name()), Side.FIRST)

    def update(self) -> bool:
        # Finding the mistakes can take seconds, so the mix begins without them.
        if self._is_mix and self._mistakes is None:
            if not self._request or self._request.control.cancelled:
                archive, me = self.app.store.archive, self.app.settings.me.id
                find = partial(
                    my_mistakes, archive.recent_games(me), me, *archive.puzzle_history(me)
                )
                self._request = self.app.thinkers["coach"].ask(find)
            self._mistakes = self._request.take()
            self.exercises = with_mistakes(self.exercises, self.number + 1, self._mistakes or [])
        return super().update()

    @property
    def _opening(self) -> Opening | None:
        """In a line, the position that the learner is to move in, or has just moved from."""
        line = self.attempt.exercise
        return line.openings[self.attempt.host.ply // 2] if isinstance(line, Line) else None

    def _shown(self, opening: Opening, heading: str, before: str = "") -> Talk:
        ringed = Diagram(self.position, keys=(self.position.landing(opening.move),))
        text = f"{before} {say.PLAY_THIS(column=opening.move + 1)}".strip()
        return Talk(heading, [Slide(ringed, text)])

    def prompt(self) -> Talk:
        exercise, moves = self.attempt.exercise, self.attempt.host.match.moves
        if opening := self._opening:
            reply = say.ORBIT_PLAYED(column=moves[-1] + 1) if moves else ""
            before = f"{self._about_the_other_win(-2)} {reply}".strip()
            if opening.moves not in self.training.learnt:
                return self._shown(opening, say.NEW_POSITION(), before)
            heading, text = say.MOVE_NUMBER(n=len(moves) + 1), f"{before} {say.RECALL()}".strip()
        elif not isinstance(exercise, Puzzle):
            heading, text = say.WIN_IT(), say.ABOUT_DRILL()
        elif exercise in (self._mistakes or ()):
            heading, text = puzzles_text.task(exercise, self.position), say.SLIPPED_BEFORE()
        else:
            heading, text = say.BEST_MOVE(), self.who_moves
        return remark(heading, self.position, text)

    def _about_the_other_win(self, ply: int) -> str:
        if self._other_win is None:
            return ""
        played = self.attempt.host.match.moves[ply]
        return say.WINS_TOO(tried=self._other_win + 1, column=played + 1)

    def _prepare_reasons(self) -> None:
        """An early slip can take half a second to explain, so that is done while one thinks."""
        line, opening, done = self.attempt.exercise, self._opening, self.attempt.host.ply // 2
        if not (opening and isinstance(line, Line)):
            return
        if opening.moves not in self.training.learnt:
            self.tell_with_reason(self.prompt(), self.position, opening.move)

        def work(control: Control) -> None:
            for position, each in zip(line.positions[done:], line.openings[done:], strict=True):
                for move in position.moves_centre_first():
                    if move not in each.winning:
                        self.reason(position, move, control)

        self.app.thinkers["move"].ask(work)

    def show_hint(self) -> None:
        if opening := self._opening:
            self._grade(opening, Grade.MISSED)
            self.tell_with_reason(
                self._shown(opening, coach_text.HINT()), self.position, opening.move
            )
            self.aim_at(opening.move)
        else:
            super().show_hint()

    def play(self, move: Move) -> None:
        if (opening := self._opening) and move in opening.winning:
            self._other_win = None if move == opening.move else move
            grade = Grade.RIGHT if move == opening.move else Grade.OTHER_WIN
            self._grade(opening, grade if opening.moves in self.training.learnt else Grade.MISSED)
            move = opening.move
        super().play(move)

    def _grade(self, opening: Opening, grade: Grade) -> None:
        """Only the first answer in a position counts."""
        if opening.moves not in self._graded:
            self._graded[opening.moves] = grade
            self.log(Kind.OPENING, opening.moves, grade)

    def note(self, *, solved: bool) -> None:
        exercise = self.attempt.exercise
        if opening := self._opening:
            self._grade(opening, Grade.MISSED)
        elif isinstance(exercise, Drill) and not self._graded:
            grade = self._graded[exercise.moves] = Grade.RIGHT if solved else Grade.MISSED
            self.log(Kind.DRILL, exercise.moves, grade)
        super().note(solved=solved)

    def narrate(self) -> None:
        if not self._opening:
            super().narrate()
        elif self.attempt.host.humans_turn:
            self.coach.tell(self.prompt())
            self._prepare_reasons()
        else:
            text = self._about_the_other_win(-1)
            self.coach.tell(remark(coach_text.WELL_DONE(), self.position, text, "good"))

    def finished(self) -> None:
        is_clean = self.attempt.is_clean and Grade.MISSED not in self._graded.values()
        self._right_first_time += is_clean
        if not self._opening:
            super().finished()
            return
        parts = (
            self._about_the_other_win(-1),
            say.STILL_WINNING(n=self.attempt.host.ply),
            "" if is_clean else say.FROM_MEMORY(),
        )
        self.cheer(is_clean)
        self.coach.tell(remark(say.LINE_DONE(), self.position, " ".join(parts).strip(), "good"))

    def onward(self) -> tuple[Callable[[], object], str]:
        onward: Callable[[], object] = partial(self._open, self.number + 1)
        label = say.NEXT_EXERCISE() if self.exercises else say.NEXT_LINE()
        if self.number + 1 == len(self.exercises):
            onward, label = self._sum_up, common_text.DONE()
        return onward, label if self.attempt.is_done else coach_text.SKIP()

    def _sum_up(self) -> None:
        text = say.RESULT(n=self._right_first_time, total=len(self.exercises))
        if self._is_mix:
            rating = round(self.training.rating.mean)
            text += f" {say.RATING_CHANGE(rating=rating, change=rating - self._first_rating)}"
        done = routes.Answer("done", common_text.DONE(), self.go.back, is_way_out=True)
        self.go.open(routes.Question(self.title, text, [done]))

    def figures(self) -> list[tuple[str, str]]:
        if not self.exercises:
            openings = bundled_course().openings
            learnt = coach_text.OF(n=self.training.count_learnt(openings), total=len(openings))
            return [(learnt, say.LEARNT())]
        place = coach_text.OF(n=self.number + 1, total=len(self.exercises)), say.EXERCISES()
        return [place, *[(str(round(self.training.rating.mean)), say.RATING())] * self._is_mix]

    def draw_aside(self, canvas: Canvas, box: Rect, figures: list[tuple[str, str]]) -> None:
        if self._is_against_orbit:
            if canvas.upright:
                face = canvas.cut(box, "left", 96)
            else:
                box = canvas.middle(box, box.width / canvas.unit, 200 + 132 * len(figures))
                face = canvas.cut(box, "top", 188)
            mood = mood_of(self.attempt.host.match, Side.SECOND)
            draw_seated(canvas, face, "orbit", PieceColour.RED, mood)
        super().draw_aside(canvas, box, figures)
