"""A game being played. The screen shows a session, and passes input on to it."""

import math
from functools import partial

from pygame import Rect

from game.coach.threats import danger_cells
from game.players.perfect import PERFECT
from game.rules.errors import IllegalMoveError
from game.rules.position import Move, Side
from game.session.clock import SECONDS_A_MOVE, MoveClock, nearest_legal
from game.session.match import Match
from game.session.progress import reward_for
from game.session.series import Series
from game.session.session import Change, Session
from game.text import common as common_text
from game.text import errors as errors_text
from game.text import game as say
from game.text.characters import CHARACTERS
from game.ui import routes
from game.ui.app import App
from game.ui.boards.view import LONG_AGO
from game.ui.boards.views import view_for
from game.ui.platform.inputs import Action, Click, Input, Key
from game.ui.screens.base import AppScreen
from game.ui.screens.coaching import Coaching
from game.ui.screens.faces import face_boxes
from game.ui.screens.game import marks
from game.ui.screens.game.commands import GameCommands
from game.ui.screens.game.ending import Ending
from game.ui.screens.game.sides import Sides
from game.ui.screens.table_layout import lay_table
from game.ui.toolkit import theme
from game.ui.toolkit.buttons import Button, IconButton
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import Area, Widget

_BOARD = "board"
_GUIDED_MOVES = 8
_TICKING_SECONDS = 3


class GameScreen(AppScreen):
    home_widget = _BOARD

    def __init__(self, app: App, route: routes.Game) -> None:
        super().__init__(app)
        self.session = Session(route.series, defeats=app.defeats, on_change=self._changed)
        self.view = view_for(self.match.position, self.series.red_side, app.play_sound)
        self.view.last_cell, self.view.now = self.match.last_cell, app.now
        self.coaching = Coaching(app.thinkers["coach"])
        self._commands, self._clock = GameCommands(app, self.session), MoveClock()
        self._changed_at, self._was_settled = app.now, False
        self.ending: Ending | None = None
        self._read_progress()
        self._look_for_danger()
        if self.match.outcome:
            self.ending = Ending(app, self.series, None, LONG_AGO)
            self.ending.skip(silently=True)

    @property
    def series(self) -> Series:
        return self.session.series

    @property
    def match(self) -> Match:
        return self.session.match

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._table = table = lay_table(canvas, self.view)
        commands, match = self._commands, self.match
        (back, second), (third, tree) = table.left_icons, table.right_icons
        corners = [
            IconButton(
                "tree",
                tree,
                commands.show_tree,
                say.SHOW_TREE(),
                icon="tree",
                key="T",
                enabled=not match.start.outcome(),
            ),
            IconButton("back", back, commands.leave, common_text.BACK(), icon="back"),
        ]
        undo = partial(
            Button if not self.ending else IconButton,
            "undo",
            press=commands.undo,
            label=say.UNDO(),
            icon="undo",
            key="U",
            enabled=self.session.can_undo,
        )
        if self.ending:
            menu = IconButton("menu", third, commands.menu, say.MENU(), icon="menu")
            return [*self._next_steps(canvas, self.ending), undo(box=second), menu, *corners]
        left, middle, right = canvas.columns(canvas.inset(table.buttons, 40), 3, 16)
        return [
            Area(_BOARD, self.view.box, partial(self.view.handle, pick=self._try_move)),
            undo(box=left),
            self._hint_or_pause(middle),
            Button("menu", right, commands.menu, say.MENU(), icon="menu"),
            IconButton("restart", second, commands.restart, say.RESTART(), icon="restart", key="R"),
            self._analysis_or_replay(third),
            *corners,
        ]

    def _hint_or_pause(self, box: Rect) -> Button:
        session = self.session
        if not self.match.has_human:
            return Button(
                "pause",
                box,
                session.toggle_pause,
                common_text.PAUSE(),
                on=session.paused,
                icon="pause",
                key="P",
            )
        return Button(
            "hint",
            box,
            self._toggle_hint,
            say.HINT(),
            on=self.coaching.hinting,
            icon="hint",
            key="H",
            enabled=session.humans_turn,
        )

    def _analysis_or_replay(self, box: Rect) -> Button:
        if self.match.variant.has_proofs:
            return IconButton(
                "analysis",
                box,
                self._toggle_analysis,
                say.ANALYSIS(),
                on=self.coaching.analysing,
                icon="analysis",
                key="A",
            )
        replay = self.opener(routes.Review(self.series))
        return IconButton(
            "review",
            box,
            replay,
            say.REPLAY(),
            icon="history",
            key="V",
            enabled=bool(self.match.moves),
        )

    def _next_steps(self, canvas: Canvas, ending: Ending) -> list[Widget]:
        if not ending.is_settled:
            return [Area(_BOARD, self.view.box, lambda _: False)]
        begin, series, reward = self.session.begin, self.series, ending.reward
        label = say.SEE_THE_MOMENT() if ending.score < 0 else say.REVIEW()
        label = label if self.match.variant.has_proofs else say.REPLAY()
        review = self.opener(routes.Review(series))
        steps = [
            Button(
                "review", Rect(), review, label, icon="eye", key="V", enabled=bool(self.match.moves)
            ),
            Button(
                "rematch",
                Rect(),
                lambda: begin(series.rematch()),
                say.REMATCH(),
                True,
                icon="restart",
            ),
        ]
        if reward and (other := reward.harder or reward.easier):
            label = (say.NEXT_OPPONENT if reward.harder else say.TRY_EASIER)(
                name=CHARACTERS[other.character].name()
            )
            steps[1].primary = not reward.harder
            meet = partial(begin, series.against(other.seat))
            steps.append(Button("next", Rect(), meet, label, bool(reward.harder), icon="play"))
        row = canvas.inset(self._table.buttons, 90 * (len(steps) == 2))
        for step, box in zip(steps, canvas.columns(row, len(steps), 14), strict=True):
            step.box = box
        steps.sort(key=lambda step: not step.primary)
        return [*steps]

    def handle(self, given: Input) -> bool:
        is_press = isinstance(given, Click) or given in (Action.CONFIRM, Key(" "))
        if self.ending and not self.ending.is_settled and is_press:
            # The second half of the winning double click must not cut the moment short.
            if not (isinstance(given, Click) and given.repeated):
                self.view.skip()
                self.ending.skip()
            return True
        return super().handle(given)

    def respond(self, given: Input) -> bool:
        if isinstance(given, Key) and self.view.handle(given, self._try_move):
            self.focus = _BOARD
            return True
        return self._commands.shortcut(given)

    def pause(self) -> None:
        self.session.interrupt()
        self.coaching.forget()
        self._clock.stop()

    def update(self) -> bool:
        now = self.app.now
        changed = self.view.update(now, self.app.settings.reduced_motion)
        changed |= self.session.computers_turn or (self._is_first_move and self.app.is_restless)
        if self.ending:
            changed |= self.ending.update() or self.ending.is_settled != self._was_settled
            self._was_settled = self.ending.is_settled
        decision = self.session.poll(self.app.thinkers["move"])
        if decision and now >= self._changed_at + theme.COMPUTER_PAUSE_SECONDS:
            if self.match.seat_to_move == PERFECT and not decision.proven:
                self.app.toast(say.UNPROVEN())
            self.session.accept(decision)
        return self._run_clock() | self.coaching.update(self.match.position) | changed

    @property
    def _is_timed(self) -> bool:
        """The clock waits for the first move, so that nobody is caught unready."""
        return self.series.options.quick_fire and self.session.humans_turn and self.series.has_begun

    def _run_clock(self) -> bool:
        if not self._is_timed:
            return False
        before = math.ceil(self._clock.left)
        self._clock.run(self.app.now)
        if not self._clock.left:
            self.session.play(nearest_legal(self.match.position, self.view.cursor))
        elif math.ceil(self._clock.left) < before <= _TICKING_SECONDS + 1:
            self.app.play_sound("tick")
        return True

    def _try_move(self, move: Move) -> None:
        if self.session.humans_turn:
            try:
                self.session.play(move)
            except IllegalMoveError as error:
                self.view.refuse()
                self.app.toast(errors_text.sentence(error))

    def _changed(self, change: Change) -> None:
        if change is not Change.HELP:
            self._show_position(change)
        self.app.store.save_game(self.series)

    def _show_position(self, change: Change) -> None:
        match, had_ended = self.match, self.ending is not None
        self.coaching.forget()
        self.coaching.hinting, self.ending, self._was_settled = False, None, False
        self._changed_at, self.view.red_side = self.app.now, self.series.red_side
        self.view.show(match.position, match.last_cell, sweep=change is Change.NEW_GAME)
        self._clock.reset()
        self._look_for_danger()
        if change is Change.NEW_GAME:
            # Analysis left on would help without marking the new game.
            self.coaching.analysing = False
        if had_ended or change is Change.NEW_GAME:
            self.focus = _BOARD
            self._read_progress()
        if match.outcome:
            reward = reward_for(self.series, self._progress)
            self.ending = Ending(self.app, self.series, reward, self.view.landed_at)
            if change is not Change.MOVE:
                self.ending.skip(silently=True)

    def _read_progress(self) -> None:
        human = self.match.lone_human
        person = None if human is None else self.series.person(human)
        self._progress = self.app.store.archive.progress(person or self.app.settings.me.id)

    def _look_for_danger(self) -> None:
        is_wanted = self.series.options.danger_warning and self.session.humans_turn
        self._danger = danger_cells(self.match.position) if is_wanted else []

    def _toggle_hint(self) -> None:
        self.coaching.hinting = not self.coaching.hinting
        self.session.note_help()

    def _toggle_analysis(self) -> None:
        self.coaching.analysing = not self.coaching.analysing
        self.session.note_help()

    @property
    def _is_guided(self) -> bool:
        """Whether this is the start of somebody's first game in this mode."""
        has_played = any(mode == self.match.variant.name for mode, _ in self._progress.records)
        is_early = len(self.match.moves) - len(self.series.given) < _GUIDED_MOVES
        return (
            self.match.has_human
            and is_early
            and not (has_played or any(self.series.earlier) or self.ending)
        )

    @property
    def _is_first_move(self) -> bool:
        is_first = len(self.match.moves) - len(self.series.given) < 1 + (
            self.match.lone_human is not None
        )
        return is_first and self.session.humans_turn and self._is_guided

    def _status(self, names: tuple[str, str]) -> str:
        name = names[self.match.position.turn]
        if self.ending:
            is_due = (
                self.ending.is_settled
                if self.ending.is_cheered
                else self.view.age(self.view.landed_at) >= 0
            )
            return self.ending.headline if is_due else ""
        if not self.session.humans_turn:
            return say.PAUSED() if self.session.paused else say.THINKING(name=name)
        turn = say.TURN(name=name) if self.match.lone_human is None else say.YOUR_TURN()
        if self._is_timed:
            return say.SECONDS_LEFT(turn=turn, n=math.ceil(self._clock.left))
        return say.FIRST_MOVE() if self._is_first_move else turn

    def draw(self, canvas: Canvas) -> None:
        table, series, names = self._table, self.series, self.app.names(self.series)
        self._draw_board(canvas)
        advice = self.coaching.caption(names[self.match.position.turn.other])
        canvas.paragraph(advice, table.caption, theme.BODY, align="centre")
        if not advice or canvas.upright:
            is_cheered = self.ending and self.ending.is_cheered
            colour = canvas.palette.gold if is_cheered else canvas.palette.text
            canvas.text(
                self._status(names), table.status, 46 if self.ending else 32, colour, "Black"
            )
        if self._is_timed:
            marks.draw_clock(canvas, table.status, self._clock.left / SECONDS_A_MOVE)
        self._faces = {
            series.side(player): face_boxes(canvas, box, on_the_left=not player)
            for player, box in enumerate(table.sides)
        }
        speech = None if advice else table.caption
        if self._is_guided and (room := self._faces[series.side(0)].above or speech):
            marks.draw_goal(canvas, room, self.match.variant, series.is_red(series.side(0)))
            speech = None
        Sides(self.app, self.session, self.view, self._progress, self.ending).draw(
            canvas, self._faces, speech
        )

    def _draw_board(self, canvas: Canvas) -> None:
        view = self.view
        aiming = self.session.humans_turn and (self.focus == _BOARD or self.app.pointer is not None)
        ghost = self.match.position.turn if aiming and view.age(view.landed_at) > -0.1 else None
        if not self.ending and not self.coaching.analysing:
            view.draw_headroom(canvas, ghost)
        view.draw(canvas, ghost)
        if view.age(view.landed_at) >= 0:
            marks.draw_danger(canvas, view, self._danger)
        if self._is_first_move and ghost is not None:
            marks.draw_pointer(canvas, view, abs(math.sin(view.now * 4)) * self.app.is_restless)
        self.coaching.draw(canvas, view)

    def draw_over(self, canvas: Canvas) -> None:
        if self.match.variant.counts_points:
            marks.draw_points(
                canvas, self.view, {side: each.score for side, each in self._faces.items()}
            )
        if self.ending:
            total = self._faces[self.match.lone_human or Side.FIRST].stars
            self.ending.draw(canvas, self.view.box, total)
