"""One puzzle after another, from a theme, from one's own mistakes, or of the day."""

from collections.abc import Callable, Iterator
from functools import partial

from ....coach.reasons import explain
from ....engine.control import Control
from ....storage.changes import PUZZLES
from ....text import coach as say
from ....text import puzzles as puzzles_text
from ....text import reasons as reasons_text
from ... import routes
from ...app import App
from ..coach import talks
from ..coach.card import Talk, remark
from .exercise import ExerciseScreen


class PuzzleScreen(ExerciseScreen):
    def __init__(self, app: App, route: routes.Puzzle) -> None:
        super().__init__(app)
        self._puzzles, self._day, self.title = route.puzzles, route.day, route.title
        self._open(route.number)

    def _open(self, number: int) -> None:
        self.number, self.puzzle = number, self._puzzles[number]
        self._is_hinting = self._has_seen_answer = False
        self.begin(self.puzzle)
        self._read_streak()

    def _read_streak(self) -> None:
        archive, me = self.app.store.archive, self.app.settings.me.id
        record = archive.progress(me).record_against(self.puzzle.variant, PUZZLES)
        self.streak = archive.daily_streak(me, self._day)[0] if self._day else record.streak

    def prompt(self) -> Talk:
        self._is_hinting = False
        text = (
            puzzles_text.next_move(self.position)
            if self.attempt.host.match.moves
            else say.YOU_ARE_YELLOW()
        )
        return remark(puzzles_text.task(self.puzzle, self.position), self.position, text)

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
            self._note(solved=False)
        return super().update()

    def slipped(self) -> None:
        self._is_hinting = False
        self._note(solved=False)

    def _note(self, *, solved: bool) -> None:
        me, is_clean = self.app.settings.me.id, self.attempt.is_clean
        self.app.store.archive.add_puzzle_try(
            me, self.puzzle, solved=solved, clean=is_clean, day=self._day
        )
        self._read_streak()

    def finished(self) -> None:
        self._is_hinting = False
        self._note(solved=True)
        self.cheer(1)
        start, move, names = self.puzzle.position, self.attempt.host.match.moves[0], self.names
        text = say.SOLVED_CLEANLY() if self.attempt.is_clean else say.SOLVED_WITH_SLIPS()
        praise = remark(say.SOLVED(), self.position, text, "good")

        def work(control: Control) -> Iterator[Talk]:
            why = reasons_text.slides(explain(start, control, move), names)
            yield praise._replace(slides=[*praise.slides, *why])

        self.coach.tell(praise, work)

    def onward(self) -> tuple[Callable[[], object], str]:
        if self.number + 1 < len(self._puzzles):
            return partial(
                self._open, self.number + 1
            ), say.NEXT_PUZZLE() if self.attempt.is_done else say.SKIP()
        is_stuck = self._day and not self.attempt.is_done
        label = say.EASIER_PUZZLES() if is_stuck else say.MORE_PUZZLES()
        return partial(self.go.from_home, routes.Puzzles()), label

    def figures(self) -> list[tuple[str, str]]:
        if self._day:
            return [(str(self.streak), say.DAYS_IN_A_ROW(self.streak))]
        number = say.OF(n=self.number + 1, total=len(self._puzzles))
        return [
            (number, puzzles_text.DIFFICULTIES[self.puzzle.difficulty]()),
            (str(self.streak), say.IN_A_ROW()),
        ]
