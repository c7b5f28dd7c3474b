"""What all exercises share: only right moves are played, and wrong ones refuted."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from ....coach.course import Drill
from ....coach.diagram import Diagram, ghosts_of, overlaid
from ....coach.puzzles import Puzzle
from ....coach.reasons import Reason, explain
from ....coach.steps import Step
from ....coach.tasks import Fault
from ....engine.control import Control
from ....rules.position import Move, Position
from ....session.host import Event
from ....session.puzzle_attempt import Attempt, Exercise
from ....text import coach as say
from ....text import common as common_text
from ....text import names as names_text
from ....text import puzzles as puzzles_text
from ....text import reasons as reasons_text
from ....text import training as training_text
from ....text.phrases import addressed
from ....text.slides import Slide
from ...boards.views import view_for
from ...toolkit import theme
from ...toolkit.canvas import Canvas
from ...toolkit.confetti import Confetti
from ...toolkit.widgets import Button, Widget
from ..coach.board_screen import BoardScreen, lay_table
from ..coach.card import Talk, remark

_NOTHING_TO_REFUTE = (Fault.NOT_ASKED, Fault.TOO_SLOW)


class ExerciseScreen(BoardScreen):
    title = ""
    attempt: Attempt
    defence_pause = 0.3
    """Seconds from the landing of the learner's disc to the reply."""

    @abstractmethod
    def prompt(self) -> Talk:
        """What to say while the learner is to move."""

    @abstractmethod
    def show_hint(self) -> None: ...

    @abstractmethod
    def finished(self) -> None: ...

    @abstractmethod
    def onward(self) -> tuple[Callable[[], object], str]:
        """Where to go from here, and what to call it."""

    @abstractmethod
    def figures(self) -> list[tuple[str, str]]:
        """To show beside the board, each with what it counts."""

    def slipped(self) -> None:
        """A wrong move was tried."""

    @property
    def position(self) -> Position:
        return self.attempt.host.match.position

    @property
    def names(self) -> tuple[str, str]:
        solver = self.attempt.solver
        return addressed(names_text.colour_names(self.position.rules, solver.other), solver)

    @property
    def who_moves(self) -> str:
        text, rule = say.YOU_ARE(colour=self.names[self.attempt.solver]), self.position.rules.rule
        return f"{text} {names_text.ABOUT_FIVE_RULES[rule]()}" if rule == "renju" else text

    def begin(self, exercise: Exercise) -> None:
        self.app.thinkers["move"].cancel()
        self.attempt = Attempt(exercise)
        self.attempt.host.subscribe(self._moved)
        self.view = view_for(self.position, self.attempt.solver.other, self.app.play_sound)
        self.view.now, self.focus = self.app.now, "board"
        # Waiting in the middle, the disc would often give the answer away.
        self.view.cursor = min(
            self.position.legal_moves(), key=partial(_awkwardness, self.position)
        )
        self.right: list[Move] | None = None
        self._tried: Move | None = None
        self._reasons: dict[tuple[Position, Move], Reason] = {}
        self._confetti: Confetti | None = None
        self.coach.tell(self.prompt())
        self.app.toast("")

    def cheer(self, bursts: int) -> None:
        palette = self.app.canvas.palette
        self.view.sound_at(self.view.landed_at + 0.2, "win" if bursts else "point")
        if bursts and not self.app.settings.reduced_motion:
            self._confetti = Confetti(bursts, (palette.gold, palette.accent, palette.good), 70)

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._table = table = lay_table(canvas, self.view, aside_height=96, narrowest=226)
        is_done, (press, label) = self.attempt.is_done, self.onward()
        is_hint = self.coach.talk is not None and self.coach.talk.answer is not None
        left, right = canvas.columns(canvas.inset(table.buttons, 70), 2, 16)
        return [
            *self.board_widgets(canvas, enabled=not is_done),
            Button("next", right, press, label, is_done, icon="next"),
            Button(
                "hint",
                left,
                self.show_hint,
                say.HINT(),
                icon="hint",
                key="H",
                enabled=self._is_aiming,
            ),
            *self.coach.layout(canvas, table.card, more="" if is_hint else say.WHY()),
            self.corner("back", table.left_icons[0], self.go.back, common_text.BACK()),
        ]

    @property
    def _is_aiming(self) -> bool:
        return self.attempt.host.humans_turn and not self.attempt.is_done

    def pick(self, move: Move) -> None:
        if self._is_aiming and self._tried is None:
            self._tried = move

    def pause(self) -> None:
        self.attempt.interrupt()

    def update(self) -> bool:
        changed, host, thinker = super().update(), self.attempt.host, self.app.thinkers["move"]
        self.right = self.attempt.right_moves(thinker)
        host.update(self.app.now, thinker, self.view.landed_at + self.defence_pause)
        if self.right and self._tried is not None and self.attempt.is_marked(self._tried, thinker):
            tried, self._tried = self._tried, None
            self.play(tried)
        elif not self._confetti:
            return changed
        elif self.app.now - self.view.landed_at > self._confetti.seconds:
            self._confetti = None
        return True

    def play(self, move: Move) -> None:
        """Called once the right moves are known."""
        if move in (self.attempt.right_moves(self.app.thinkers["move"]) or ()):
            self.attempt.play(move)
        else:
            self._refute(move)

    def reason(self, position: Position, move: Move, control: Control) -> Reason:
        """For a background thread. It is kept, so that it can be worked out ahead of need."""
        reasons = self._reasons
        if (position, move) not in reasons:
            reasons[position, move] = explain(position, control, move)
        return reasons[position, move]

    def _refute(self, move: Move) -> None:
        position, names, fault = self.position, self.names, self.attempt.fault(move)
        exercise, prompt = self.attempt.exercise, self.prompt()
        marks, task = prompt.slides[0]
        diagram, text = (
            Diagram(position, ghosts_of(position, [move])),
            puzzles_text.rebuke(fault, position, move, names[position.turn.other]),
        )
        if isinstance(exercise, Puzzle):
            is_hidden = prompt.heading == training_text.BEST_MOVE()
            task = training_text.TRY_AGAIN() if is_hidden else puzzles_text.reminder(prompt.heading)
        elif not isinstance(exercise, Step):
            text, task = training_text.SLIPPED(column=move + 1), training_text.TRY_AGAIN()
        elif self.attempt.host.match.moves:
            task = puzzles_text.next_move(position)
        elif fault is Fault.NOT_ASKED:
            diagram, text = puzzles_text.slip(exercise, move)
        rebuke = Slide(overlaid(diagram, marks), f"{text} {task}")

        def work(control: Control) -> Iterator[Talk]:
            shown = reasons_text.slides(self.reason(position, move, control), names)
            # A loss at once is one picture. Any other gets its own slides, after the task.
            if fault is Fault.LOSES_AT_ONCE:
                shown = [rebuke._replace(diagram=overlaid(shown[0].diagram, marks))]
            else:
                shown.insert(0, rebuke)
            yield Talk(say.NOT_QUITE(), shown, "warning")

        has_reason = fault not in _NOTHING_TO_REFUTE or not isinstance(exercise, Puzzle | Step)
        self.coach.tell(Talk(say.NOT_QUITE(), [rebuke], "warning"), work if has_reason else None)
        self.app.play_sound("refuse")
        self.slipped()

    def _moved(self, _: Event) -> None:
        match = self.attempt.host.match
        self.view.show(self.position, match.last_cell)
        if self.attempt.is_done:
            self.focus = "next"
            self.finished()
        else:
            self.narrate()

    def narrate(self) -> None:
        """A move was made, and there is more to do."""
        match, rival = self.attempt.host.match, self.names[self.attempt.solver.other]
        if self.attempt.host.humans_turn:
            # The reply comes quickly, so what the learner's move did is said again.
            text = " ".join(
                (
                    puzzles_text.praise(match.positions[-3], match.moves[-2], rival),
                    puzzles_text.answered(match.positions[-2], match.moves[-1], rival),
                    puzzles_text.next_move(self.position),
                )
            )
            slide = Slide(Diagram(self.position), text.strip())
            # A puzzle may ask for a quicker win than the follow-up's.
            if isinstance(self.attempt.exercise, Drill):
                slide = (
                    puzzles_text.following_up(match.positions[-2], match.moves[-1], rival) or slide
                )
            self.coach.tell(Talk(self.prompt().heading, [slide]))
        else:
            text = puzzles_text.praise(match.positions[-2], match.moves[-1], rival)
            self.coach.tell(remark(say.WELL_DONE(), self.position, text, "good"))

    def draw(self, canvas: Canvas) -> None:
        solver, figures = self.attempt.solver, self.figures()
        pointer = self.app.pointer
        is_at_the_board = self.focus == "board" or pointer is not None
        if pointer is not None and not self.position.rules.gravity:
            # A stone that nobody is aiming would pass for part of the position.
            is_at_the_board = self.view.move_at(pointer) is not None
        self.draw_board(canvas, solver if self._is_aiming and is_at_the_board else None)
        canvas.text(self.title, self._table.status, 32, weight="Black")
        self.coach.draw(canvas)
        if self.position.rules.counts_points:
            figures.insert(
                0, (names_text.points(self.position, solver), puzzles_text.POINTS_SO_FAR())
            )
        self.draw_aside(canvas, self._table.aside.copy(), figures)

    def draw_aside(self, canvas: Canvas, box: Rect, figures: list[tuple[str, str]]) -> None:
        _draw_figures(canvas, box, figures)

    def draw_over(self, canvas: Canvas) -> None:
        if self._confetti:
            self._confetti.draw(canvas, self.app.now - self.view.landed_at)


def _awkwardness(position: Position, move: Move) -> float:
    """The cursor starts in the first column, or a few points from the middle of a large board."""
    near = position.rules.width // 2 - 4
    return move if position.rules.gravity else math.dist(position.landing(move), (near, near))


def _draw_figures(canvas: Canvas, box: Rect, figures: list[tuple[str, str]]) -> None:
    if canvas.upright:
        cells = canvas.columns(box, len(figures))
    else:
        cells = canvas.rows(
            canvas.middle(box, box.width / canvas.unit - 20, 132 * len(figures)), len(figures)
        )
    for (figure, label), cell in zip(figures, cells, strict=True):
        canvas.panel(cell)
        inside = canvas.middle(cell, cell.width / canvas.unit - 16, 82)
        canvas.text(label, canvas.cut(inside, "bottom", 26, 0), theme.SMALL, canvas.palette.muted)
        canvas.text(figure, inside, 44 if len(figure) < 9 else 34, weight="Black")
