"""Stepping through a game, with each move judged where the mode has proofs."""

from pygame import Rect

from game.coach.review import Judgement, Label, Review
from game.engine.solver.oracle import shared_oracle
from game.players.thinker import Request
from game.rules.position import Move, Side
from game.text import common as common_text
from game.text import names as names_text
from game.text import review as say
from game.text.coach import forecast, listed
from game.ui import routes
from game.ui.app import App
from game.ui.boards import art
from game.ui.boards.views import view_for
from game.ui.platform.inputs import DIRECTIONS, Action, Click, Input, Point, Scroll
from game.ui.screens import review_graph, sharing
from game.ui.screens.base import AppScreen
from game.ui.screens.coaching import mark_moves
from game.ui.screens.stage import set_stage, stack
from game.ui.toolkit import shapes, theme
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import Area, Widget


class ReviewScreen(AppScreen):
    home_widget = "board"
    may_stand = False

    def __init__(self, app: App, route: routes.Review) -> None:
        super().__init__(app)
        series = route.series
        self.series, self.match = series, series.match.up_to(len(series.match.moves))
        self.played = len(self.match.moves)
        """How many moves are on the board. The last of them is the one being judged."""
        self.review = (
            Review(self.match.positions, self.match.moves)
            if self.played and self.match.variant.has_proofs
            else None
        )
        self.view = view_for(self.match.position, series.red_side, app.play_sound)
        self.view.last_cell, self.view.now = self.match.last_cell, app.now
        self.retrying = self.revealed = False
        self._feedback = ""
        self._seeking_decider = True
        self._request: Request[None] | None = None
        self._settled = False

    @property
    def _judgement(self) -> Judgement | None:
        return self.review.judgements[self.played - 1] if self.review and self.played else None

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._stage = stage = set_stage(canvas, self.view, 104 if self.review else 30)
        self._graph = canvas.inset(stage.caption, 8, 6)
        judgement, spot = self._judgement, Rect()
        has_better = (
            judgement is not None and judgement.proven and judgement.label is not Label.BEST
        )
        left = [
            Button(
                "previous",
                spot,
                lambda: self._go(self.played - 1),
                common_text.PREVIOUS(),
                enabled=self.played > 0,
            ),
            Button(
                "next",
                spot,
                lambda: self._go(self.played + 1),
                common_text.NEXT(),
                enabled=self.played < len(self.match.moves),
            ),
            self.back_button(spot),
        ]
        right = [
            Button(
                "retry",
                spot,
                self._retry,
                say.TRY_AGAIN(),
                on=self.retrying,
                key="R",
                enabled=has_better,
            ),
            Button(
                "reveal",
                spot,
                self._reveal,
                say.SHOW_BEST(),
                on=self.revealed,
                key="H",
                enabled=judgement is not None,
            ),
        ] * bool(self.review)
        can_go_on = not self.view.position.outcome()
        right.append(
            Button("play-on", spot, self._play_on, say.PLAY_FROM_HERE(), enabled=can_go_on)
        )
        board = Area("board", self.view.box, self._on_board)
        graph = [Area("graph", self._graph, self._on_graph)] if self.review else []
        return [board, *stack(canvas, stage.right, right), *stack(canvas, stage.left, left), *graph]

    def _on_board(self, given: Input) -> bool:
        return self.view.handle(given, self._try) if self.retrying else self._on_keys(given)

    def _on_keys(self, given: Input) -> bool:
        if given is Action.LEFT or given is Action.RIGHT:
            self._go(self.played + DIRECTIONS[given][0])
        return given in (Action.LEFT, Action.RIGHT)

    def _on_graph(self, given: Input) -> bool:
        if isinstance(given, Click) or (isinstance(given, Point) and given.dragged):
            self._go(review_graph.move_under(self._graph, given.at[0], len(self.match.moves)))
            return True
        return self._on_keys(given)

    def respond(self, given: Input) -> bool:
        if isinstance(given, Scroll):
            self._go(self.played - given.steps)
        elif given is Action.COPY:
            sharing.copy_moves(self.app, self.match.up_to(self._plies_shown))
        elif given is Action.PASTE:
            sharing.review_clipboard(self.app, self.match.variant)
        elif given is Action.BACK and self.retrying:
            self._go(self.played)
        else:
            return super().respond(given)
        return True

    @property
    def _plies_shown(self) -> int:
        """Looking for a better move, or at it, takes the played one back."""
        return self.played - (self.retrying or self.revealed)

    def _go(self, played: int, *, retrying: bool = False, revealed: bool = False) -> None:
        self.played = max(0, min(played, len(self.match.moves)))
        self.retrying, self.revealed = retrying, revealed
        self._feedback, self._seeking_decider = "", False
        shown = self.match.up_to(self._plies_shown)
        self.view.show(shown.position, shown.last_cell)

    def _retry(self) -> None:
        self._go(self.played, retrying=not self.retrying)
        self.focus = "board"

    def _reveal(self) -> None:
        self._go(self.played, revealed=not self.revealed)

    def _try(self, move: Move) -> None:
        if self._judgement and move in self._judgement.best:
            self._go(self.played, revealed=True)
            self._feedback = say.FOUND_IT()
            self.app.play_sound("point")
        else:
            self._feedback = say.NOT_THE_BEST(column=move + 1)
            self.view.refuse()

    def _play_on(self) -> None:
        onward = self.series.moved_to(self.match.up_to(self._plies_shown))
        self.go.open(routes.MatchUp(onward=onward))

    def pause(self) -> None:
        self._request, self._settled = None, False

    def update(self) -> bool:
        moving = self.view.update(self.app.now, self.app.settings.reduced_motion)
        if not (review := self.review) or self._settled:
            return moving
        if not self._request:
            self._request = self.app.thinkers["coach"].ask(
                lambda control: review.run(shared_oracle(), control)
            )
        self._settled = self._request.finished.is_set()
        self._request.take()
        if self._seeking_decider and (ply := review.deciding_ply()) is not None:
            self._go(ply + 1)
        return True

    def draw(self, canvas: Canvas) -> None:
        stage, view, names = self._stage, self.view, self.app.names(self.series)
        ghost = view.position.turn if self.retrying else None
        view.draw_headroom(canvas, ghost)
        view.draw(canvas, ghost)
        title = (
            say.MOVE_OF(n=self.played, total=len(self.match.moves))
            if self.played
            else say.THE_START()
        )
        if self.review and self.review.deciding_ply() == self.played - 1:
            title = say.turning_point(self.review, self.played - 1)
        canvas.text(say.FIND_BETTER() if self.retrying else title, stage.status, 32, weight="Black")
        if self.review:
            review_graph.draw_graph(canvas, self._graph, self.review, self.played, view.red_side)
        if self.revealed and self._judgement:
            mark_moves(canvas, view, self._judgement.best, proven=self._judgement.proven)
        self._draw_summary(canvas, stage.left, names)
        self._draw_move(canvas, stage.right, names)

    def _draw_summary(self, canvas: Canvas, box: Rect, names: tuple[str, str]) -> None:
        palette, inside = canvas.palette, canvas.inset(box, 12, 16)
        canvas.panel(box)
        canvas.text(
            names_text.variant_name(self.match.variant),
            canvas.cut(inside, "top", 28, 0),
            theme.SMALL,
            palette.muted,
        )
        canvas.text(
            names_text.result(self.series.match, names),
            canvas.cut(inside, "top", 40),
            26,
            weight="Black",
        )
        left = self.review.unproven if self.review else 0
        state = say.PROVING(n=left) if left else say.ALL_PROVEN() if self.review else ""
        canvas.counter(state, canvas.cut(inside, "bottom", 28), theme.SMALL, palette.muted)
        for side, half in zip(Side, canvas.rows(inside, 2), strict=True):
            part = canvas.centred(100, 176).move_to(width=half.width).move_to(center=half.center)
            disc = art.disc(
                canvas.px(52), palette.disc(self.series.is_red(side)), self.series.is_red(side)
            )
            shapes.blit_centred(canvas.surface, disc, canvas.cut(part, "top", 56, 0).center)
            canvas.text(names[side], canvas.cut(part, "top", 34, 0), weight="Bold")
            accuracy = self.review.accuracy(side) if self.review else None
            if accuracy is None:
                canvas.text(
                    names_text.colour_name(self.series.is_red(side)),
                    canvas.cut(part, "top", 28),
                    theme.SMALL,
                    palette.muted,
                )
            else:
                canvas.counter(
                    f"{accuracy}%",
                    canvas.cut(part, "top", 54, 0),
                    theme.HEADING,
                    palette.text,
                    "Black",
                )
                canvas.text(say.ACCURACY(), part, theme.SMALL, palette.muted)

    def _draw_move(self, canvas: Canvas, box: Rect, names: tuple[str, str]) -> None:
        palette, inside, judgement = canvas.palette, canvas.inset(box, 14, 16), self._judgement
        canvas.panel(box)
        if not self.played:
            canvas.paragraph(say.HOW_TO_STEP(), inside, align="centre")
            return
        before, move = self.match.positions[self.played - 1], self.match.moves[self.played - 1]
        canvas.text(
            say.PLAYED(name=names[before.turn]),
            canvas.cut(inside, "top", 28, 0),
            theme.SMALL,
            palette.muted,
        )
        canvas.text(
            before.move_name(move).upper(),
            canvas.cut(inside, "top", 84, 4),
            theme.HUGE,
            weight="Black",
        )
        if not self.review:
            canvas.paragraph(
                say.NOT_JUDGED(),
                inside,
                colour=palette.muted,
                align="centre",
            )
            return
        badge = canvas.cut(inside, "top", 48, 16)
        if not judgement or not judgement.scores:
            canvas.outline(badge, palette.muted, 2)
            canvas.text(
                say.GUESSED_LABELS[judgement.label]() if judgement else "…",
                badge,
                26,
                palette.muted,
                "Bold",
            )
            lines = [say.ONLY_AN_ESTIMATE()]
        else:
            canvas.fill(badge, review_graph.label_colour(judgement.label, palette))
            canvas.text(say.LABELS[judgement.label](), badge, 26, palette.on_accent, "Black")
            was, now = self.review.positions[self.played - 1 : self.played + 1]
            lines = [say.NOW(forecast=forecast(now, -judgement.scores[1], names))]
            if judgement.label is not Label.BEST:
                reason = say.why(self.review, self.played - 1, names[now.turn])
                lines[:0] = [reason, say.BEFORE(forecast=forecast(was, judgement.scores[0], names))]
        if self.revealed and judgement:
            best = say.BEST_COLUMNS(columns=listed(before, judgement.best))
            lines.append(f"{self._feedback} {best}".strip())
        elif self._feedback:
            lines.append(self._feedback)
        for line, row in zip(lines, canvas.rows(inside, 4, 2), strict=False):
            canvas.paragraph(line, row, 21, align="centre")
