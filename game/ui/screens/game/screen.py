"""A game being played. The screen is a client of its host."""

import math
from functools import partial

from pygame import Rect

from ....coach.threats import danger_cells
from ....players.outside_seats import reload
from ....players.perfect import PERFECT
from ....players.swap2 import Pick, Step
from ....rules.position import Move, Side
from ....session.clock import SECONDS_A_MOVE
from ....session.host import Change, Event, Host
from ....session.match import Match
from ....session.progress import help_costs_a_star
from ....session.series import Series
from ....text import common as common_text
from ....text import game as say
from ....text import names as names_text
from ... import routes
from ...app import App
from ...boards.diagrams import draw_diagram
from ...boards.view import LONG_AGO
from ...boards.views import view_for
from ...platform.inputs import Action, Input, Key
from ...toolkit import theme
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Area, Button, Widget
from .. import own_code
from ..badges import draw_goal, face_boxes
from ..coach.board_screen import BoardScreen, TableLayout, lay_table
from . import sides
from .commands import GameCommands
from .ending import Ending, could_use_a_warning, next_steps
from .hints import Hints
from .sides import Sides

_GUIDED_MOVES = 8
_MOVES_TO_TELL_OF_POPS = (2, 3)
_TICKING_SECONDS = 3


class GameScreen(BoardScreen):
    def __init__(self, app: App, route: routes.Game) -> None:
        super().__init__(app)
        self.host = Host(route.series, app.store, defeats=app.defeats)
        self.host.subscribe(self._changed)
        self.view = view_for(self.match.position, self.series.red_side, app.play_sound)
        self.view.last_cell, self.view.now = self.match.last_cell, app.now
        self._hints = Hints(app, self.host, self.coach, self.marks)
        self._commands = GameCommands(app, self.host, is_last_stage=route.is_last_stage)
        self._changed_at, self._was_settled = app.now, False
        self._language = app.settings.language
        self.ending: Ending | None = None
        self._look_for_danger()
        if self._is_picking:
            self.focus = self.host.picks[0].value
        if self.match.outcome:
            self.ending = Ending(app, self.series, None, LONG_AGO)
            self.ending.skip(silently=True)

    @property
    def series(self) -> Series:
        return self.host.series

    @property
    def match(self) -> Match:
        return self.host.match

    def _lay_table(self, canvas: Canvas) -> TableLayout:
        self._table = table = lay_table(canvas, self.view)
        self._faces = {
            self.series.side(player): face_boxes(canvas, box, on_the_left=not player)
            for player, box in enumerate(table.sides)
        }
        return table

    def layout(self, canvas: Canvas) -> list[Widget]:
        table = self._lay_table(canvas)
        commands, (back, second) = self._commands, table.left_icons
        corners = [
            self.corner("restart", second, commands.restart, say.RESTART(), key="R"),
            *([] if self._are_tools_folded else self._tools(*table.right_icons)),
            self.corner("back", back, commands.leave, common_text.BACK()),
        ]
        middle = table.buttons.copy()
        left, right = canvas.cut(middle, "left", 186, 16), canvas.cut(middle, "right", 186, 16)
        undo = Button(
            "undo",
            left,
            commands.as_help(commands.undo),
            say.UNDO(),
            icon="undo",
            key="U",
            enabled=self.host.can_undo,
        )
        if self.ending:
            return [*self._next_steps(canvas, self.ending, undo), *corners]
        if picks := self._pick_buttons():
            return [*self._row(canvas, [undo, *picks]), *self.board_widgets(canvas), *corners]
        menu = Button("menu", right, self._open_menu, say.MENU(), icon="menu")
        coach = self._hints.layout(canvas, table.card)
        return [
            *self.board_widgets(canvas),
            *coach,
            undo,
            self._hint_or_pause(middle),
            menu,
            *corners,
        ]

    @property
    def is_for_a_person(self) -> bool:
        return self.host.humans_turn

    @property
    def _is_picking(self) -> bool:
        return self.is_for_a_person and bool(self.host.picks)

    def _pick_buttons(self) -> list[Button]:
        return [
            Button(pick.value, Rect(), partial(self.play, pick), say.PICKS[pick]())
            for pick in self.host.picks * self._is_picking
        ]

    def _hint_or_pause(self, box: Rect) -> Button:
        host = self.host
        if not self.match.has_human:
            return Button(
                "pause",
                box,
                host.toggle_pause,
                common_text.PAUSE(),
                on=host.paused,
                icon="pause",
                key="P",
            )
        return Button(
            "hint",
            box,
            self._commands.as_help(self._hints.step),
            say.HINT_FOR_A_STAR() if help_costs_a_star(self.series, host.progress) else say.HINT(),
            icon="hint",
            key="H",
            enabled=host.humans_turn and not self.match.stage,
        )

    @property
    def _are_tools_folded(self) -> bool:
        """The weakest opponents are for children, whom a curious click would cost a star."""
        return self.match.is_for_a_child and not self.marks.is_on

    def _tools(self, first: Rect, second: Rect) -> list[Button]:
        show = self._commands.as_help(self._commands.show_tree)
        has_tree = not self.match.start.outcome()
        tree = self.corner("tree", second, show, say.SHOW_TREE(), key="T", enabled=has_tree)
        return [self.analysis_button(first, enabled=not self.ending), tree]

    def _folded_tools(self) -> list[Button]:
        tools = self._tools(Rect(), Rect()) if self._are_tools_folded else []
        return [tool for tool in tools if tool.enabled]

    def _open_menu(self) -> None:
        self._commands.menu(
            [
                routes.Answer(tool.name, tool.label, tool.press, tool.icon)
                for tool in self._folded_tools()
            ]
        )

    def _next_steps(self, canvas: Canvas, ending: Ending, undo: Button) -> list[Widget]:
        if not ending.is_settled:
            return [Area("board", self.view.box, lambda _: False)]
        show_why = self._hints.show_why if self._hints.can_show_why else None
        steps = next_steps(self.app, self.host, ending, undo, show_why)
        return [*self._row(canvas, steps), *self._offer_of_a_warning(canvas)]

    def _row(self, canvas: Canvas, steps: list[Button]) -> list[Button]:
        """In place of the usual buttons, with the menu at its end."""
        row = self._table.buttons.inflate(0 if canvas.upright else canvas.px(220), 0)
        menu = self.corner("menu", canvas.cut(row, "right", 58), self._open_menu, say.MENU())
        for step, box in zip(steps, canvas.columns(row, len(steps)), strict=True):
            step.box, step.icon = box, "" if canvas.upright else step.icon
        steps.sort(key=lambda step: not step.primary)
        return [*steps, menu]

    def _offer_of_a_warning(self, canvas: Canvas) -> list[Button]:
        side = self.match.lone_human or Side.FIRST
        room = self._faces[side].above
        if not (room and could_use_a_warning(self.host)):
            return []
        box, label = canvas.cut(room.copy(), "bottom", 58), say.DANGER_SWITCH[False]()
        switch = partial(self._commands.switch_danger_warning, side)
        return [Button("danger", box, switch, label, size=21)]

    def handle(self, given: Input) -> bool:
        is_taken = self.ending is not None and self.ending.take(given, self.view)
        return is_taken or super().handle(given)

    def respond(self, given: Input) -> bool:
        if given is Action.BACK and (self.coach.talk or self._hints.cue):
            self._hints.close()
        elif tool := next((each for each in self._folded_tools() if given == Key(each.key)), None):
            tool.press()
        elif not self._shortcut(given):
            if not super().respond(given):
                return False
            self.focus = "board"
        return True

    def _shortcut(self, given: Input) -> bool:
        return self._commands.shortcut(given)

    def play(self, step: Step) -> None:
        self.host.play(step)

    def pick(self, move: Move) -> None:
        if self._hints.is_asking:
            self._hints.ask_about(move)
        elif self.is_for_a_person:
            self.play(move)

    def pause(self) -> None:
        self.host.interrupt()

    def resume(self) -> None:
        super().resume()
        if self._language != self.app.settings.language:
            self._language = self.app.settings.language
            self._hints.close()

    def update(self) -> bool:
        self._hints.update()
        changed = super().update() or self.host.computers_turn
        changed |= (self._is_first_move or bool(self._hints.cue)) and self.app.idle_animation_is_on
        if cue := self._hints.take_cue():
            changed = True
            self.aim_at(self.view.cursor if cue.move is None else cue.move)
        if self.ending:
            changed |= self.ending.update() or self.ending.is_settled != self._was_settled
            self._was_settled = self.ending.is_settled
        return self._let_host_run() or changed

    def _let_host_run(self) -> bool:
        """Gives whether the clock is running."""
        app, host, seat = self.app, self.host, self.match.seat_to_move
        if host.forfeit:
            own_code.tell_of_failure(app, seat, host.forfeit, host.retry)
        elif host.computers_turn and not app.may_run(seat):
            own_code.ask_before_running(app, seat)
        elif self._hints.stops_the_clock and host.humans_turn:
            host.interrupt()
        else:
            host.aim, seconds = self.view.cursor, math.ceil(host.clock.left)
            pause_ends = self._changed_at + theme.COMPUTER_PAUSE_SECONDS
            host.update(app.now, app.thinkers["move"], pause_ends)
            if math.ceil(host.clock.left) < seconds <= _TICKING_SECONDS + 1:
                app.play_sound("tick")
            return host.is_timed
        return False

    def _changed(self, event: Event) -> None:
        if event.change not in (Change.HELP, Change.GUEST):
            self._show_position(event.change)
        self._look_for_danger()

    def _show_position(self, change: Change) -> None:
        match, is_new = self.match, change is Change.NEW_GAME
        for seat in match.seats if is_new else ():
            reload(seat)
        if self.ending or is_new or self.focus in tuple(Pick):
            self.focus = "board"
        if self._is_picking:
            self.focus = self.host.picks[0].value
        if change is Change.PICK:
            self.app.toast(say.picked(match, self.app.names(self.series, by_colour=False)))
        self._hints.close()
        self.ending, self._was_settled = None, False
        # Analysis left on would help without marking the new game.
        self.marks.is_on &= not is_new
        self._changed_at, self.view.red_side = self.app.now, self.series.red_side
        self.view.show(match.position, match.last_cell, sweep=is_new)
        decision = match.decisions[-1] if change is Change.MOVE else None
        is_perfect = match.variant.is_solved and match.seats[match.position.turn.other] == PERFECT
        if decision and is_perfect and not decision.proven:
            self.app.toast(say.UNPROVEN())
        if match.outcome:
            self.ending = Ending(self.app, self.series, self.host.reward, self.view.landed_at)
            if change is Change.HISTORY or is_new:
                self.ending.skip(silently=True)

    def _look_for_danger(self) -> None:
        is_wanted = self.series.is_warned(self.match.position.turn) and self.host.humans_turn
        self._danger = danger_cells(self.match.position) if is_wanted else []

    def toggle_analysis(self) -> None:
        toggle = super().toggle_analysis

        def switch() -> None:
            toggle()
            self.host.note_help()

        self._commands.as_help(switch)()

    @property
    def _moves_made(self) -> int:
        return len(self.match.moves) - len(self.series.given)

    @property
    def _is_guided(self) -> bool:
        """Whether this is the start of somebody's first game under these rules."""
        has_played = any(mode == self.match.variant.name for mode, _ in self.host.progress.records)
        is_early = self._moves_made < _GUIDED_MOVES and not (
            any(self.series.earlier) or self.ending
        )
        return self.match.has_human and is_early and self.series.is_whole and not has_played

    @property
    def _is_first_move(self) -> bool:
        is_first = self._moves_made <= (self.match.lone_human is not None)
        is_helped = self.coach.talk or self._hints.cue
        return is_first and self.is_for_a_person and self._is_guided and not is_helped

    def _status(self) -> str:
        name = self.app.names(self.series)[self.match.side_to_act]
        if self.ending:
            has_landed = self.view.age(self.view.landed_at) >= 0
            return self.ending.headline * (
                self.ending.is_settled if self.ending.is_cheered else has_landed
            )
        if not self.host.humans_turn:
            return say.PAUSED() if self.host.paused else say.THINKING(name=name)
        is_yours = self.series.you is self.match.side_to_act
        turn = say.YOUR_TURN() if is_yours else say.TURN(name=name)
        if self.coach.talk and self.match.rules.counts_points:
            # The card covers a score.
            return f"{turn}  {names_text.points(self.match.position, self.series.side(0))}"
        if self.host.is_timed:
            return say.SECONDS_LEFT(math.ceil(self.host.clock.left), turn=turn)
        if not (guidance := self._guidance()):
            return turn
        return guidance if is_yours else f"{turn}. {guidance}"

    def _guidance(self) -> str:
        if not self.is_for_a_person:
            return ""
        if stage := self.match.stage:
            return say.asked_for(stage, self.match.position)
        if self._is_first_move and self.app.uses_keys:
            return say.FIRST_MOVE_BY_KEYS()
        if self._is_first_move:
            wording = say.FIRST_MOVE if self.app.pointer else say.FIRST_MOVE_WITHOUT_MOUSE
            return wording(self.match.rules)
        if self.match.rules.pops and self._is_guided and self._moves_made in _MOVES_TO_TELL_OF_POPS:
            return say.POP_BY_MOUSE() if self.app.pointer else say.POP_WITHOUT_MOUSE()
        return ""

    def draw(self, canvas: Canvas) -> None:
        status, palette = self._table.status, canvas.palette
        self._draw_board(canvas)
        if cue := self._hints.cue:
            canvas.paragraph(cue.words, status, 36, palette.accent, "centre", "Black")
        elif caption := self.marks.caption(self.app.names(self.series)):
            canvas.paragraph(caption, status, theme.BODY, align="centre")
        else:
            colour = palette.gold if self.ending and self.ending.is_cheered else palette.text
            size = 46 if self.ending else 32
            canvas.paragraph(self._status(), status, size, colour, "centre", "Black")
        if self.host.is_timed:
            sides.draw_clock(canvas, status, self.host.clock.left / SECONDS_A_MOVE)
        self._draw_sides(canvas)
        self.coach.draw(canvas)

    def _draw_sides(self, canvas: Canvas) -> None:
        table, series, left = self._table, self.series, self.series.side(0)
        speech, in_sight = table.speech, self._faces
        if self.coach.talk:
            in_sight = {
                side: each
                for side, each in in_sight.items()
                if not each.portrait.colliderect(table.card)
            }
        elif self._is_guided and not self.match.stage:
            draw_goal(
                canvas, self._faces[left].above or speech, self.match.variant, series.colour(left)
            )
            speech = Rect()
        elif self.ending and self.ending.has_banner:
            speech = Rect()
        Sides(self.app, self.host, self.view, self.ending).draw(canvas, in_sight, speech)

    def _draw_board(self, canvas: Canvas) -> None:
        view, cue = self.view, self._hints.cue
        if cue and self.ending:
            view = view.showing(cue.diagram.position)
            view.draw(canvas)
            draw_diagram(canvas, view, cue.diagram, -LONG_AGO)
        else:
            self._draw_game(canvas)
        for cell in cue.diagram.keys if cue else ():
            sides.draw_pulse(canvas, view, cell, moving=self.app.idle_animation_is_on)

    def _draw_game(self, canvas: Canvas) -> None:
        view = self.view
        view.numbers = {} if self.coach.talk else self.app.move_numbers(self.match)
        aiming = self.is_for_a_person and (self.focus == "board" or self.app.pointer is not None)
        aiming &= not self.host.picks
        ghost = self.match.position.turn if aiming and view.age(view.landed_at) > -0.1 else None
        self.draw_board(canvas, ghost, numbered=not self.ending)
        if self.ending and not self.ending.has_banner and view.age(view.landed_at) >= 0:
            why = names_text.why_it_ended(self.match, self.app.names(self.series))
            canvas.paragraph(why, view.headroom, theme.BODY, canvas.palette.muted, "centre")
        if not self.coach.talk and view.age(view.landed_at) >= 0:
            sides.draw_danger(canvas, view, self._danger)
        if self._is_first_move and ghost is not None:
            bounce = abs(math.sin(view.now * 4)) * self.app.idle_animation_is_on
            sides.draw_pointer(canvas, view, bounce, by_keys=self.app.uses_keys)

    def draw_over(self, canvas: Canvas) -> None:
        if self.match.rules.counts_points:
            sides.draw_points(
                canvas, self.view, {side: each.score for side, each in self._faces.items()}
            )
        if self.ending:
            total = self._faces[self.match.lone_human or Side.FIRST].stars
            top = self._table.speech.top if canvas.upright else canvas.px(4)
            bottom = self.view.box.top + self.view.headroom.height - canvas.px(4)
            self.ending.draw(canvas, Rect(0, top, canvas.area.width, bottom - top), total)
