"""A game being played."""

import random

from pygame import Rect

from game.engine.jit import loading
from game.players.computer import choose
from game.players.decision import Decision
from game.players.seats import Named, check_seat
from game.players.thinker import Request
from game.rules.drop import DropPosition
from game.rules.errors import IllegalMoveError
from game.rules.position import Mode, Move, Side
from game.session.match import Match
from game.session.series import Series
from game.text import names as words
from game.ui.app import App
from game.ui.boards.drop_view import DropView
from game.ui.boards.views import view_for
from game.ui.platform.inputs import Action, Input, Key
from game.ui.screens import sharing
from game.ui.screens.coaching import Coaching
from game.ui.screens.dialog import Answers, Dialog
from game.ui.screens.help import HelpDialog
from game.ui.screens.player_card import draw_card
from game.ui.screens.review import ReviewScreen
from game.ui.screens.save_board import SaveBoardDialog
from game.ui.screens.settings import SettingsScreen
from game.ui.screens.stage import set_stage, stack
from game.ui.screens.tree.screen import TreeScreen
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Area, Button, Widget

_BOARD = "Board"


class GameScreen(Screen):
    home_widget = _BOARD

    def __init__(self, app: App, series: Series) -> None:
        super().__init__(app)
        self.series = series
        self.view = view_for(series.match.position, series.red_side, app.play_sound)
        self.view.last_cell, self.view.now = series.match.last_cell, app.now
        self.coaching = Coaching(app.thinkers["coach"])
        self.paused = False
        self._request: Request[Decision] | None = None
        self._changed_at, self._rng = app.now, random.Random()
        self._showing_result = False

    @property
    def match(self) -> Match:
        return self.series.match

    @property
    def _humans_turn(self) -> bool:
        return not self.match.outcome and self.match.seat_to_move is Named.HUMAN

    def layout(self, canvas: Canvas) -> list[Widget]:
        app, match, coaching = self.app, self.match, self.coaching
        self._stage = stage = set_stage(canvas, self.view)
        is_five, spot = match.start.mode is Mode.FIVE, Rect()
        left = [
            Button("Undo", spot, self._undo, key="U", enabled=match.can_undo),
            Button("Redo", spot, self._redo, key="Y", enabled=match.can_redo),
            Button("Restart", spot, self._ask_restart, key="R"),
            Button(
                "How to play",
                spot,
                lambda: app.push(HelpDialog(app, match.start.mode)),
                "Help",
                key="?",
            ),
            Button("Back", spot, self._ask_leave),
        ]
        first = Button(
            "Hint", spot, self._toggle_hint, on=coaching.hinting, key="H", enabled=self._humans_turn
        )
        if not match.has_human:
            first = Button(
                "Pause",
                spot,
                self._toggle_pause,
                on=self.paused,
                key="P",
                enabled=not match.outcome,
            )
        second = Button("Analysis", spot, self._toggle_analysis, on=coaching.analysing, key="A")
        if is_five:
            second = Button("Replay", spot, self._review, key="V", enabled=bool(match.moves))
        right = [
            first,
            second,
            Button(
                "Show tree",
                spot,
                lambda: app.push(TreeScreen(app, self.series)),
                key="T",
                enabled=not match.start.outcome(),
            ),
            Button("Share", spot, self._share, key="S"),
            Button("Settings", spot, lambda: app.push(SettingsScreen(app))),
        ]
        buttons = stack(canvas, stage.left, left) + stack(canvas, stage.right, right)
        if not self._showing_result:
            return [
                Area(_BOARD, self.view.box, lambda given: self.view.handle(given, self._try_move)),
                *buttons,
            ]
        # The result takes the place of the waiting disc, so that the board stays in sight.
        row = self.view.headroom if isinstance(self.view, DropView) else stage.caption
        rematch, review = canvas.columns(canvas.centred(460, 54).move_to(center=row.center), 2)
        ending = [
            Button("Rematch", rematch, lambda: self._begin(self.series.rematch()), primary=True)
        ]
        if is_five:
            ending.append(Button("Home", review, app.start_from_home))
        else:
            ending.append(
                Button("Review", review, self._review, key="V", enabled=bool(match.moves))
            )
        return [*ending, *buttons]

    def respond(self, given: Input) -> bool:
        if given is Action.BACK:
            self._ask_leave()
        elif given is Action.COPY:
            self._copy()
        elif given is Action.PASTE:
            self._paste()
        elif isinstance(given, Key) and self.view.handle(given, self._try_move):
            self.focus = _BOARD
        else:
            return False
        return True

    def pause(self) -> None:
        self._request = None
        self.coaching.forget()

    def update(self) -> bool:
        match, now = self.match, self.app.now
        changed = self.view.update(now, self.app.settings.reduced_motion)
        if match.outcome and not self._showing_result and now >= self.view.landed_at + 0.5:
            self._showing_result, self.focus, changed = True, "Rematch", True
        if not match.outcome and not self._humans_turn and not self.paused:
            self._let_computer_move()
            changed = True
        opponent = words.names(self.series, self.app.settings)[match.position.turn.other]
        return self.coaching.update(match.position, opponent) or changed

    def _let_computer_move(self) -> None:
        if not self._request:
            seat, position = self.match.seat_to_move, self.match.position
            avoid, rng = self.app.defeats.moves_at(position), random.Random(self._rng.random())
            self._request = self.app.thinkers["move"].ask(
                lambda control: choose(seat, position, rng, control, avoid)
            )
        decision = self._request.take()
        if decision and self.app.now >= self._changed_at + theme.COMPUTER_PAUSE_SECONDS:
            if self.match.seat_to_move is Named.PERFECT and not decision.proven:
                self.app.toast(
                    "Perfect could not prove this position in time, so its move is an estimate."
                )
            self._play(decision.move, decision)

    def _try_move(self, move: Move) -> None:
        if self._humans_turn:
            try:
                self._play(move)
            except IllegalMoveError:
                self.view.refuse()

    def _play(self, move: Move, decision: Decision | None = None) -> None:
        self.match.play(move, decision)
        self._position_changed()
        if not (outcome := self.match.outcome):
            return
        human = self.match.lone_human
        tune = (
            "draw" if outcome.winner is None else "loss" if human is outcome.winner.other else "win"
        )
        self.view.sound_at(self.view.landed_at + 0.2, tune)
        self.app.defeats.note(self.match)

    def _position_changed(self, *, sweep: bool = False) -> None:
        self.app.thinkers["move"].cancel()
        self.pause()
        self.coaching.hinting = self._showing_result = False
        self._changed_at = self.app.now
        self.view.show(self.match.position, self.match.last_cell, sweep=sweep)
        self.app.store.save_game(self.series)

    def _begin(self, series: Series) -> None:
        self.series, self.paused, self.focus = series, False, _BOARD
        self.view.red_side = series.red_side
        self._position_changed(sweep=True)

    def _undo(self) -> None:
        self.match.undo()
        self.paused = not self.match.has_human
        self._position_changed()

    def _redo(self) -> None:
        self.match.redo()
        self._position_changed()

    def _toggle_hint(self) -> None:
        self.coaching.hinting = not self.coaching.hinting

    def _toggle_analysis(self) -> None:
        self.coaching.analysing = not self.coaching.analysing

    def _toggle_pause(self) -> None:
        self.paused, self._request = not self.paused, None
        self.app.thinkers["move"].cancel()

    def _review(self) -> None:
        self.app.push(ReviewScreen(self.app, self.series))

    def _ask(self, title: str, text: str, answers: Answers) -> None:
        """Ask only if there is a game to lose; otherwise take the first real answer."""
        if not self.match.outcome and (self.series.has_begun or self.match.can_redo):
            self.app.push(Dialog(self.app, title, text, {"Keep playing": None, **answers}))
        elif action := next(iter(answers.values())):
            action()

    def _ask_restart(self) -> None:
        self._ask(
            "Start again?",
            "The board is cleared, and the same side starts.",
            {"Restart": self._restart},
        )

    def _restart(self) -> None:
        self._drop_game()
        self._begin(self.series.restarted())

    def _ask_leave(self) -> None:
        def abandon() -> None:
            self._drop_game()
            self.app.pop()

        answers = {"Save and leave": self.app.pop, "Abandon it": abandon}
        self._ask("Leave this game?", "Save it to continue later, or abandon it.", answers)

    def _drop_game(self) -> None:
        if self.app.store.current is self.series:
            self.app.store.put_away()

    def _share(self) -> None:
        answers = {"Close": None, "Copy moves": self._copy, "Paste moves": self._paste}
        if isinstance(position := self.match.position, DropPosition):
            answers["Save board"] = lambda: self.app.push(SaveBoardDialog(self.app, position))
        moves = self.match.notation if self.match.moves else "none yet"
        self.app.push(Dialog(self.app, "Share", f"The moves: {moves.replace(',', ', ')}", answers))

    def _copy(self) -> None:
        self.app.toast(sharing.copy_moves(self.match))

    def _paste(self) -> None:
        pasted = sharing.pasted_match(self.match.start.mode)
        for seat in self.match.seats:
            check_seat(seat, pasted.start.mode, human=True)
        series = self.series.moved_to(Match(pasted.start, self.match.seats, pasted.moves))

        def go() -> None:
            self.app.start_from_home(GameScreen(self.app, series))
            self.app.toast(
                f"Pasted {len(pasted.moves)} moves of {words.MODE_NAMES[pasted.start.mode]}."
            )

        self._ask(
            "Go to the pasted position?", "This game stays among your past games.", {"Paste": go}
        )

    def _status(self, names: tuple[str, str]) -> str:
        name = names[self.match.position.turn]
        if self.match.outcome:
            return (
                words.result(self.series, names) if self.view.age(self.view.landed_at) >= 0 else ""
            )
        if self._humans_turn:
            return f"{name}'s turn" if self.match.lone_human is None else "Your turn"
        return "Paused" if self.paused else f"{name} is thinking"

    def _thinking(self, side: Side) -> str:
        if not self._request or side is not self.match.position.turn:
            return ""
        control = self._request.control
        if control.depth:
            return f"depth {control.depth}"
        return "warming up" if loading.is_compiling() and not control.nodes else "solving"

    def draw(self, canvas: Canvas) -> None:
        stage, view, match = self._stage, self.view, self.match
        names = words.names(self.series, self.app.settings)
        aiming = self._humans_turn and (self.focus == _BOARD or self.app.pointer is not None)
        ghost = match.position.turn if aiming and view.age(view.landed_at) > -0.1 else None
        if isinstance(view, DropView) and not match.outcome and not self.coaching.analysing:
            view.draw_headroom(canvas, ghost)
        view.draw(canvas, ghost)
        self.coaching.draw(canvas, view)
        size = theme.HEADING if match.outcome else 32
        canvas.text(self._status(names), stage.status, size, weight="Black")
        if advice := self.coaching.caption():
            canvas.paragraph(advice, stage.caption, 21, align="centre")
        elif not match.outcome:
            rules = words.MODE_RULES[match.start.mode]
            canvas.paragraph(rules, stage.caption, theme.SMALL, canvas.palette.muted, "centre")
        elif self._showing_result and isinstance(view, DropView):
            invitation = "Review shows where the game was decided."
            canvas.text(invitation, stage.caption, theme.SMALL, canvas.palette.muted)
        for player, box in enumerate((stage.left, stage.right)):
            side = self.series.side(player)
            draw_card(canvas, box, self.series, side, names[side], view, self._thinking(side))
