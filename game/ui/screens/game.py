"""A game being played. The screen shows a session, and passes input on to it."""

from functools import partial

from pygame import Rect

from game.engine.jit import loading
from game.players.perfect import PERFECT
from game.rules.errors import IllegalMoveError
from game.rules.position import Move, Side
from game.session.match import Match
from game.session.series import Series
from game.session.session import Change, Session
from game.text import common as common_text
from game.text import errors as errors_text
from game.text import game as say
from game.text import names as names_text
from game.text import settings as settings_text
from game.text import sharing as sharing_text
from game.ui import routes
from game.ui.app import App
from game.ui.boards.views import view_for
from game.ui.platform.inputs import Action, Input, Key
from game.ui.screens.base import AppScreen
from game.ui.screens.coaching import Coaching
from game.ui.screens.game_commands import GameCommands
from game.ui.screens.player_card import draw_card
from game.ui.screens.stage import set_stage, stack
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import Area, Button, Widget

_BOARD = "board"
_TUNES = {1: "win", 0: "draw", -1: "loss"}


class GameScreen(AppScreen):
    home_widget = _BOARD

    def __init__(self, app: App, route: routes.Game) -> None:
        super().__init__(app)
        self.session = Session(route.series, defeats=app.defeats, on_change=self._changed)
        self.view = view_for(self.match.position, self.series.red_side, app.play_sound)
        self.view.last_cell, self.view.now = self.match.last_cell, app.now
        self.coaching = Coaching(app.thinkers["coach"])
        self._commands = GameCommands(app, self.session)
        self._changed_at, self._showing_result = app.now, False

    @property
    def series(self) -> Series:
        return self.session.series

    @property
    def match(self) -> Match:
        return self.session.match

    def layout(self, canvas: Canvas) -> list[Widget]:
        session, match, commands = self.session, self.match, self._commands
        self._stage = stage = set_stage(canvas, self.view)
        spot, has_proofs = Rect(), match.variant.has_proofs
        review = partial(self.go.open, routes.Review(self.series))
        left = [
            Button("undo", spot, session.undo, say.UNDO(), key="U", enabled=match.can_undo),
            Button("redo", spot, session.redo, say.REDO(), key="Y", enabled=match.can_redo),
            Button("restart", spot, commands.restart, say.RESTART(), key="R"),
            Button(
                "help", spot, partial(self.go.open, routes.Help(match.variant)), say.HELP(), key="?"
            ),
            Button("back", spot, commands.leave, common_text.BACK()),
        ]
        right = [
            Button(
                "hint",
                spot,
                self._toggle_hint,
                say.HINT(),
                on=self.coaching.hinting,
                key="H",
                enabled=session.humans_turn,
            )
            if match.has_human
            else Button(
                "pause",
                spot,
                session.toggle_pause,
                common_text.PAUSE(),
                on=session.paused,
                key="P",
                enabled=not match.outcome,
            ),
            Button(
                "analysis",
                spot,
                self._toggle_analysis,
                say.ANALYSIS(),
                on=self.coaching.analysing,
                key="A",
            )
            if has_proofs
            else Button("replay", spot, review, say.REPLAY(), key="V", enabled=bool(match.moves)),
            Button(
                "tree",
                spot,
                partial(self.go.open, routes.Tree(self.series)),
                say.SHOW_TREE(),
                key="T",
                enabled=not match.start.outcome(),
            ),
            Button("share", spot, commands.share, sharing_text.SHARE(), key="S"),
            Button(
                "settings", spot, partial(self.go.open, routes.Settings()), settings_text.TITLE()
            ),
        ]
        buttons = stack(canvas, stage.left, left) + stack(canvas, stage.right, right)
        if not self._showing_result:
            return [
                Area(_BOARD, self.view.box, partial(self.view.handle, pick=self._try_move)),
                *buttons,
            ]
        # The result takes the place of the waiting disc, so that the board stays in sight.
        row = self.view.headroom or stage.caption
        first, second = canvas.columns(canvas.centred(460, 54).move_to(center=row.center), 2)
        return [
            Button(
                "rematch",
                first,
                lambda: session.begin(self.series.rematch()),
                say.REMATCH(),
                primary=True,
            ),
            Button("review", second, review, say.REVIEW(), key="V", enabled=bool(match.moves))
            if has_proofs
            else Button("home", second, self.go.from_home, say.HOME()),
            *buttons,
        ]

    def respond(self, given: Input) -> bool:
        if given is Action.BACK:
            self._commands.leave()
        elif given is Action.COPY:
            self._commands.copy()
        elif given is Action.PASTE:
            self._commands.paste()
        elif isinstance(given, Key) and self.view.handle(given, self._try_move):
            self.focus = _BOARD
        else:
            return False
        return True

    def pause(self) -> None:
        self.session.interrupt()
        self.coaching.forget()

    def update(self) -> bool:
        now = self.app.now
        changed = self.view.update(now, self.app.settings.reduced_motion)
        changed |= self.session.computers_turn
        if self.match.outcome and not self._showing_result and now >= self.view.landed_at + 0.5:
            self._showing_result, self.focus, changed = True, "rematch", True
        decision = self.session.poll(self.app.thinkers["move"])
        if decision and now >= self._changed_at + theme.COMPUTER_PAUSE_SECONDS:
            if self.match.seat_to_move == PERFECT and not decision.proven:
                self.app.toast(say.UNPROVEN())
            self.session.accept(decision)
        return self.coaching.update(self.match.position) or changed

    def _try_move(self, move: Move) -> None:
        if self.session.humans_turn:
            try:
                self.session.play(move)
            except IllegalMoveError as error:
                self.view.refuse()
                self.app.toast(errors_text.sentence(error))

    def _changed(self, change: Change) -> None:
        match = self.match
        self.coaching.forget()
        self.coaching.hinting = self._showing_result = False
        self._changed_at, self.view.red_side = self.app.now, self.series.red_side
        self.view.show(match.position, match.last_cell, sweep=change is Change.NEW_GAME)
        self.app.store.save_game(self.series)
        if change is Change.NEW_GAME:
            self.focus = _BOARD
        elif change is Change.MOVE and (outcome := match.outcome):
            listener = match.position.turn.other if outcome.winner is None else outcome.winner
            score = outcome.score_for(listener if match.lone_human is None else match.lone_human)
            self.view.sound_at(self.view.landed_at + 0.2, _TUNES[score])

    def _toggle_hint(self) -> None:
        self.coaching.hinting = not self.coaching.hinting

    def _toggle_analysis(self) -> None:
        self.coaching.analysing = not self.coaching.analysing

    def _status(self, names: tuple[str, str]) -> str:
        name, has_landed = names[self.match.position.turn], self.view.age(self.view.landed_at) >= 0
        if self.match.outcome:
            return names_text.result(self.match, names) if has_landed else ""
        if self.session.humans_turn:
            return say.TURN(name=name) if self.match.lone_human is None else say.YOUR_TURN()
        return say.PAUSED() if self.session.paused else say.THINKING(name=name)

    def _thinking(self, side: Side) -> str:
        if not self.session.request or side is not self.match.position.turn:
            return ""
        control = self.session.request.control
        if control.depth:
            return say.DEPTH(depth=control.depth)
        return say.WARMING_UP() if loading.is_compiling() and not control.nodes else say.SOLVING()

    def draw(self, canvas: Canvas) -> None:
        stage, view, match, names = self._stage, self.view, self.match, self.app.names(self.series)
        aiming = self.session.humans_turn and (self.focus == _BOARD or self.app.pointer is not None)
        ghost = match.position.turn if aiming and view.age(view.landed_at) > -0.1 else None
        if not match.outcome and not self.coaching.analysing:
            view.draw_headroom(canvas, ghost)
        view.draw(canvas, ghost)
        self.coaching.draw(canvas, view)
        size = theme.HEADING if match.outcome else 32
        canvas.text(self._status(names), stage.status, size, weight="Black")
        if advice := self.coaching.caption(names[match.position.turn.other]):
            canvas.paragraph(advice, stage.caption, 21, align="centre")
        elif not match.outcome:
            rules = names_text.rules(match.variant)
            canvas.paragraph(rules, stage.caption, theme.SMALL, canvas.palette.muted, "centre")
        elif self._showing_result and match.variant.has_proofs:
            canvas.text(say.INVITATION(), stage.caption, theme.SMALL, canvas.palette.muted)
        for player, box in enumerate((stage.left, stage.right)):
            side = self.series.side(player)
            draw_card(canvas, box, self.series, side, names[side], view, self._thinking(side))
