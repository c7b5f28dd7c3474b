"""Stepping through a game with the coach, and trying other moves in it."""

from functools import partial

from pygame import Rect

from ....coach.lessons import lesson_for
from ....coach.review import Judgement, Label, Review
from ....players.thinker import Request
from ....rules.position import Move
from ....session.match import Match
from ....text import coach as say
from ....text import common as common_text
from ....text import names as names_text
from ....text import review as review_text
from ....variants.modes import CLASSIC, POPOUT
from ... import routes
from ...app import App
from ...boards.views import view_for
from ...platform.inputs import DIRECTIONS, Action, Click, Input, Key, Point, Scroll
from ...toolkit import theme
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Area, Button, IconButton, Widget
from .. import sharing
from ..coach import talks
from ..coach.board_screen import BoardScreen, lay_table
from ..coach.card import remark
from . import summary
from .summary import Summary

# A slow proof of the opening must not keep the player from a moment that is already known.
_PATIENCE_SECONDS = 1.5


class ReviewScreen(BoardScreen):
    home_widget = "graph"

    def __init__(self, app: App, route: routes.Review) -> None:
        super().__init__(app, analysis_thinker="move")
        self.series, self.match = (
            route.series,
            route.series.match.after_opening(),
        )
        self._opening = route.series.match.opening_stones
        """Swap2's stones are not judged, but they count in the moves' numbers."""
        self.review, self._names = (
            Review(self.match.positions, self.match.moves, self._opening + 1),
            app.names(self.series),
        )
        self.played = len(self.match.moves)
        """How many of the game's moves are made. The last of them is the one being judged."""
        self.retrying = False
        """Whether that move is taken back, to look for a better one."""
        self._tried: Move | None = None
        self.variation: list[Move] = []
        self._shown = self.match
        self.view = view_for(self.match.position, self.series.red_side, app.play_sound)
        self.view.last_cell, self.view.now, self.focus = self.match.last_cell, app.now, "graph"
        rating = app.store.archive.progress(app.settings.me.id).ratings.get(self.match.variant.name)
        self._summary = Summary(
            self.review, self.series, self._names, round(rating.mean) if rating else None
        )
        self._opened_at, self._is_seeking, self._is_settled = app.now, True, False
        self._request: Request[None] | None = None
        self._drawn: object = None
        self._tell_verdict()

    @property
    def _judgement(self) -> Judgement | None:
        return self.review.judgements[self.played - 1] if self.played else None

    @property
    def _findings(self) -> tuple[Judgement | None, str]:
        """What the verdict rests on. Earlier moves may be proven after it is told."""
        earlier = review_text.turned_earlier(self.review, self.played - 1) if self.played else ""
        return self._judgement, earlier

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._table = table = lay_table(canvas, self.view, aside_height=120, narrowest=226)
        row, can_go_on = table.buttons.copy(), not self.view.position.outcome()
        back, on = canvas.cut(row, "left", 58), canvas.cut(row, "right", 58)
        self._legend = canvas.cut(row, "left", 180, 10)
        self._graph = canvas.inset(row, 6, 6)
        return [
            Area("graph", self._graph, self._on_graph),
            *self.coach.layout(canvas, table.card, self._coach_buttons()),
            *self.board_widgets(canvas),
            *self._summary.layout(canvas, table.aside, self.played, self._go, self._lesson()),
            IconButton(
                "previous",
                back,
                partial(self._step, -1),
                common_text.PREVIOUS(),
                icon="back",
                enabled=bool(self.played or self.variation),
            ),
            self.corner(
                "next",
                on,
                partial(self._step, 1),
                common_text.NEXT(),
                enabled=self.played < len(self.match.moves),
            ),
            self.analysis_button(table.right_icons[0]),
            self.corner(
                "play",
                table.right_icons[1],
                self._play_on,
                review_text.PLAY_FROM_HERE(),
                enabled=can_go_on,
            ),
            self.corner(
                "lab",
                table.left_icons[1],
                self.opener(routes.Study(self._shown, self.view.red_side)),
                say.ANALYSIS_BOARD(),
            ),
            self.corner("back", table.left_icons[0], self.go.back, common_text.BACK()),
        ]

    def _lesson(self) -> list[Button]:
        judged = self._judgement
        has_lessons = self.match.variant in (CLASSIC, POPOUT) or not self.match.rules.gravity
        if not (judged and judged.lapse and has_lessons):
            return []
        press = self.opener(routes.Lesson(lesson_for(judged.lapse, self.match.rules)))
        return [Button("lesson", Rect(), press, say.LESSON(), icon="learn", key="L", size=21)]

    @property
    def _is_mended(self) -> bool:
        """Whether a second try has found a good move, and the game goes on after it."""
        talk = self.coach.talk
        if self._tried is None or not talk or talk.tone != "good":
            return False
        return not self.view.position.play(self._tried).outcome()

    def _coach_buttons(self) -> list[Button]:
        judged = self._judgement
        best = Button(
            "reveal", Rect(), self._reveal, review_text.SHOW_BEST(), key="H", enabled=bool(judged)
        )
        leave = Button("return", Rect(), lambda: self._go(self.played), say.BACK_TO_GAME())
        if self._is_mended:
            return [
                Button("play-out", Rect(), self._play_on, review_text.PLAY_IT_OUT(), True),
                leave,
            ]
        if self.variation or self.retrying:
            return [leave] if self.variation else [best, leave]
        has_better = judged is not None and (
            bool(judged.lapse) or (judged.counts and judged.label is not Label.BEST)
        )
        retry = Button("retry", Rect(), self._retry, review_text.TRY_AGAIN(), True, key="R")
        return [retry, best] if has_better else []

    def _on_graph(self, given: Input) -> bool:
        if isinstance(given, Click) or (isinstance(given, Point) and given.dragged):
            self._go(summary.move_under(self._graph, given.at[0], len(self.match.moves)))
        elif given is Action.LEFT or given is Action.RIGHT:
            self._step(DIRECTIONS[given][0])
        elif given is Action.CONFIRM and (buttons := self._coach_buttons()):
            buttons[0].press()
        else:
            return False
        return True

    def respond(self, given: Input) -> bool:
        if isinstance(given, Scroll):
            self._step(-given.steps)
        elif given is Action.COPY:
            sharing.copy_moves(self.app, self._shown)
        elif given is Action.PASTE:
            sharing.paste_and_offer(self.app, self.match.variant)
        elif given is Action.BACK and (self.retrying or self.variation):
            self._go(self.played)
        elif given == Key("H") and self._judgement:
            self._reveal()
        else:
            return super().respond(given)
        return True

    def _step(self, moves: int) -> None:
        if moves < 0 and len(self.variation) > 1:
            self._try_line(self.variation[:-1])
        else:
            self._go(self.played + moves * (moves > 0 or not self.variation))

    def _go(self, played: int, *, retrying: bool = False) -> None:
        self.played = max(0, min(played, len(self.match.moves)))
        self.retrying, self.variation, self.focus = retrying, [], "board" if retrying else "graph"
        self._show()
        self._tell_verdict()

    def _show(self) -> None:
        moves = self.match.moves[: self.played - self.retrying] + self.variation
        self._shown, self._is_seeking = Match(self.match.start, self.match.seats, moves), False
        self._tried = None
        self.view.show(self._shown.position, self._shown.last_cell)

    def _tell_verdict(self) -> None:
        self._told = self._findings
        if self.retrying:
            self.coach.tell(remark(review_text.FIND_BETTER(), self.view.position, say.PLAY_IT()))
        elif self.played:
            self.coach.tell(*talks.verdict(self.review, self.played - 1, self._names))
        else:
            self.coach.tell(remark(review_text.THE_START(), self.view.position, say.HOW_TO_STEP()))

    def leave_drawing(self) -> None:
        """The verdict on the last try would read as one on the move that was just refused."""
        if self.retrying and self._tried is not None:
            self._retry()
        else:
            super().leave_drawing()

    def _retry(self) -> None:
        self._go(self.played, retrying=True)

    def _reveal(self) -> None:
        self._retry()
        position, heading = self.view.position, say.BEST_MOVE()
        self.coach.tell(
            talks.looking(heading, position), talks.what_if(heading, position, None, self._names)
        )

    def pick(self, move: Move) -> None:
        if self.retrying:
            self._tried = move
            work = talks.second_try(self.review, self.played - 1, move, self._names)
            self.coach.tell(talks.looking(review_text.FIND_BETTER(), self.view.position), work)
        else:
            self._try_line([*self.variation, move])

    def _try_line(self, moves: list[Move]) -> None:
        self.variation = moves
        self._show()
        work = talks.what_if(say.VARIATION(), self._shown.positions[-2], moves[-1], self._names)
        self.coach.tell(talks.looking(say.VARIATION(), self.view.position), work)

    def _play_on(self) -> None:
        tried = [self._tried] if self._is_mended and self._tried is not None else []
        match = Match(self.match.start, self.match.seats, self._shown.moves + tried)
        self.go.open(routes.MatchUp(onward=self.series.moved_to(match)))

    def pause(self) -> None:
        self._request = None

    def update(self) -> bool:
        was_mended = self._is_mended
        moving = super().update()
        if self._is_mended and not was_mended:
            self.focus = "play-out"
        if not self._is_settled:
            self._keep_judging()
        # Drawing every frame would starve the review's many short searches of the GIL.
        drawn, self._drawn = self._drawn, (self.played, self._told, *self.review.judgements)
        return moving or drawn != self._drawn

    def _keep_judging(self) -> None:
        self._request = self._request or self.app.thinkers["coach"].ask(self.review.run)
        self._is_settled = self._request.finished.is_set()
        self._request.take()
        if self._is_seeking and (ply := self._opening_moment()) is not None:
            self._go(ply + 1)
        elif self._findings != self._told and not (self.retrying or self.variation):
            self._tell_verdict()

    def _opening_moment(self) -> int | None:
        """Praise waits for the last verdict, since a fault may yet come before it."""
        ply = next(iter(self._summary.moments), None)
        if ply is None or self._is_settled:
            return ply
        judged, waited = self.review.judgements[ply], self.app.now - self._opened_at
        return ply if waited > _PATIENCE_SECONDS and judged and not judged.praise else None

    def draw(self, canvas: Canvas) -> None:
        view, pointer, slide = self.view, self.app.pointer, self.coach.slide
        is_aiming = self.focus == "board" or (
            pointer is not None and view.box.collidepoint(pointer)
        )
        # Where pieces do not fall, the board alone does not tell their order.
        is_numbered = not (view.headroom or (slide and slide.diagram.ghosts[1:]))
        numbers = self.series.match.up_to(self._opening).move_numbers
        numbers |= {cell: self._opening + n for cell, n in self._shown.move_numbers.items()}
        view.numbers = numbers if is_numbered else {}
        self.draw_board(
            canvas, view.position.turn if is_aiming and not view.position.outcome() else None
        )
        # The coach's lines would cross the numbers out.
        for line, _ in slide.diagram.lines if slide and not self.coach.is_elsewhere(view) else ():
            for cell in view.numbers.keys() & line:
                side = view.position.pieces()[cell]
                canvas.picture(view.disc(canvas, side, 0.7), view.centre_of(cell))
                view.draw_number(canvas, cell, view.numbers[cell], side)
        title = names_text.result(self.match, self._names)
        if self.played:
            name = self._names[self.match.positions[self.played - 1].turn]
            title = say.MOVE_BY(
                n=self._opening + self.played, total=len(self.series.match.moves), name=name
            )
        if caption := self.marks.caption(self._names):
            canvas.paragraph(caption, self._table.status, theme.BODY, align="centre")
        else:
            canvas.text(title, self._table.status, 32, weight="Black")
        self.coach.draw(canvas)
        self._summary.draw(canvas, view.position)
        self._summary.draw_legend(canvas, self._legend)
        summary.draw_graph(canvas, self._graph, self.review, self.played, view.red_side)
        if self.focus == "graph" and pointer is None:
            canvas.focus_ring(canvas.inset(self._graph, -6, -6))
