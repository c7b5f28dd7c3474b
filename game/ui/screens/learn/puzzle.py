"""One puzzle after another, from a theme or of the day."""

import datetime
from collections.abc import Callable, Iterator
from functools import partial

from ....coach.course import Drill
from ....coach.puzzles import Puzzle
from ....engine.control import Control
from ....rules.position import Move, Position
from ....session.training import Grade, Kind, Practice, Training, Try
from ....storage.changes import PUZZLES
from ....text import coach as say
from ....text import puzzles as puzzles_text
from ....text import reasons as reasons_text
from ....text import training as training_text
from ... import routes
from ...app import App
from ..coach import talks
from ..coach.card import Talk, remark
from .exercise import ExerciseScreen


class GradedScreen(ExerciseScreen):
    """An exercise whose result is kept."""

    day: datetime.date | None = None

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.training = Training(app.store.archive.tries(app.settings.me.id))

    def start(self, exercise: Practice) -> None:
        self._is_hinting = self._has_seen_answer = False
        self.begin(exercise)

    def show_hint(self) -> None:
        if self._is_hinting and self.coach.has_more:
            self.coach.turn_to(self.coach.index + 1)
        else:
            self._is_hinting = True
            self.coach.tell(
                talks.looking(say.HINT(), self.position), talks.hint(self.position, self.names)
            )

    def update(self) -> bool:
        # The idea is free. Seeing the move counts as a slip.
        if self._is_hinting and self.coach.index and not self._has_seen_answer:
            self._has_seen_answer, self.attempt.is_clean = True, False
            self.note(solved=False)
        return super().update()

    def play(self, move: Move) -> None:
        self._is_hinting = False
        super().play(move)

    def slipped(self) -> None:
        self.note(solved=False)

    def log(self, kind: Kind, moves: str, grade: Grade) -> None:
        archive = self.app.store.archive
        if self.training.add(tried := Try(archive.clock(), kind, moves, grade)):
            archive.add_try(self.app.settings.me.id, tried)

    def note(self, *, solved: bool) -> None:
        """Called for each slip, and at the end."""
        me, puzzle, is_clean = self.app.settings.me.id, self.attempt.exercise, self.attempt.is_clean
        if isinstance(puzzle, Puzzle):
            self.app.store.archive.add_puzzle_try(
                me, puzzle, solved=solved, clean=is_clean, day=self.day
            )
            if not puzzle.variant.rules.counts_points:
                self.log(Kind.PUZZLE, puzzle.moves, Grade.RIGHT if is_clean else Grade.MISSED)

    def finished(self) -> None:
        self.note(solved=True)
        self.cheer(1)
        match = self.attempt.host.match
        is_drill = isinstance(self.attempt.exercise, Drill)
        again = training_text.NOT_COUNTED if is_drill else training_text.COMES_BACK
        text = say.SOLVED_CLEANLY() if self.attempt.is_clean else again()
        praise = remark(say.SOLVED(), self.position, text, "good")
        self.tell_with_reason(praise, match.start, match.moves[0])

    def tell_with_reason(self, talk: Talk, position: Position, move: Move) -> None:
        names = self.names

        def work(control: Control) -> Iterator[Talk]:
            why = reasons_text.slides(self.reason(position, move, control), names)
            yield talk._replace(slides=[*talk.slides, *why])

        self.coach.tell(talk, work)


class PuzzleScreen(GradedScreen):
    def __init__(self, app: App, route: routes.Puzzle) -> None:
        super().__init__(app)
        self._puzzles, self.day, self.title = route.puzzles, route.day, route.title
        self._open(route.number)

    def _open(self, number: int) -> None:
        self.number, self.puzzle = number, self._puzzles[number]
        self.start(self.puzzle)
        self._read_streak()

    def _read_streak(self) -> None:
        archive, me = self.app.store.archive, self.app.settings.me.id
        record = archive.progress(me).record_against(self.puzzle.variant, PUZZLES)
        self.streak = archive.daily_streak(me, self.day)[0] if self.day else record.streak

    def prompt(self) -> Talk:
        text = (
            puzzles_text.next_move(self.position)
            if self.attempt.host.match.moves
            else self.who_moves
        )
        return remark(puzzles_text.task(self.puzzle, self.position), self.position, text)

    def note(self, *, solved: bool) -> None:
        super().note(solved=solved)
        self._read_streak()

    def onward(self) -> tuple[Callable[[], object], str]:
        if self.number + 1 < len(self._puzzles):
            return partial(
                self._open, self.number + 1
            ), say.NEXT_PUZZLE() if self.attempt.is_done else say.SKIP()
        is_stuck = self.day and not self.attempt.is_done
        label = say.EASIER_PUZZLES() if is_stuck else say.MORE_PUZZLES()
        return partial(self.go.from_home, routes.Puzzles()), label

    def figures(self) -> list[tuple[str, str]]:
        if self.day:
            return [(str(self.streak), say.DAYS_IN_A_ROW(self.streak))]
        number = say.OF(n=self.number + 1, total=len(self._puzzles))
        return [
            (number, puzzles_text.DIFFICULTIES[self.puzzle.difficulty]()),
            (str(self.streak), say.IN_A_ROW()),
        ]
