"""The analysis board: both sides played freely, with variations, scores and reasons."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from ....coach.diagram import Diagram
from ....coach.reasons import explain, reason_from
from ....engine.control import Control
from ....rules.errors import FourfallError
from ....rules.position import Move, Position, Side
from ....session.match import Match
from ....session.series import Series
from ....session.study import Study
from ....text import coach as say
from ....text import common as common_text
from ....text import game as game_text
from ....text import names as names_text
from ....text import reasons as reasons_text
from ....text import sharing as sharing_text
from ....text.coach import forecast, listed
from ....text.slides import Slide
from ....variants.analyser import Value
from ....variants.modes import variant_named
from ....variants.variant import Variant
from ... import routes
from ...app import App
from ...boards.views import view_for
from ...platform.inputs import Action, Input, Scroll
from ...toolkit import theme
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Button, Widget
from .. import sharing
from ..coach import talks
from ..coach.board_screen import BoardScreen, lay_table
from ..coach.card import Talk, Work, remark
from ..sharing import share_menu

_MOST_BRANCHES, _MOVES_LISTED = 8, 24


class StudyScreen(BoardScreen):
    def __init__(self, app: App, route: routes.Study) -> None:
        super().__init__(app)
        self.marks.is_on = True
        self._red_side = route.red_side if route.match else app.study_red_side
        self._open(
            Study(route.match.start, route.match.moves)
            if route.match
            else app.study or Study(variant_named(app.settings.mode).start())
        )
        self._set_aside: dict[tuple[int, int], Study] = {}
        """What was on boards of other sizes."""

    @property
    def chosen_variant(self) -> Variant:
        return self.match.variant

    def receive(self, match: Match, red_side: Side | None = None) -> None:
        if red_side is not None:
            self._red_side = red_side
        self._open(Study(match.start, match.moves))

    def _open(self, study: Study) -> None:
        self.study = self.app.study = study
        self.app.study_red_side = self._red_side
        self.view = view_for(study.match.position, self._red_side, self.app.play_sound)
        self.view.now, self.focus = self.app.now, "board"
        self._show()

    @property
    def match(self) -> Match:
        return self.study.match

    @property
    def _series(self) -> Series:
        return Series(self.match.up_to(len(self.match.moves)), red_player=self._red_side)

    def _show(self) -> None:
        position, names = self.match.position, self.app.names(self._series)
        self.view.show(position, self.match.last_cell)
        self._worth: Value | None = None
        if position.outcome():
            text = f"{names_text.why_it_ended(self.match, names)} {say.STEP_BACK()}".strip()
            self.coach.tell(remark(names_text.result(self.match, names), position, text, "good"))
        else:
            heading = say.BEST_MOVE()
            self.coach.tell(talks.looking(heading, position), _outlook(position, names))

    def update(self) -> bool:
        """An analysis that deepens has the last word, until the player asks why."""
        changed, analysis, talk = super().update(), self.marks.analysis, self.coach.talk
        worth = analysis.worth if analysis and analysis.position == self.match.position else None
        if talk and worth and worth.line and worth is not self._worth and not self.coach.index:
            self._worth, names = worth, self.app.names(self._series)
            self.coach.tell(talk, _outlook(self.match.position, names, worth))
        return changed

    def _doing(self, action: Callable[[], None]) -> Callable[[], None]:
        def act() -> None:
            action()
            self._show()

        return act

    def pick(self, move: Move) -> None:
        self.study.play(move)
        self._show()

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._table = table = lay_table(canvas, self.view, aside_height=124, narrowest=226)
        study, row, series = self.study, table.buttons.copy(), self._series
        fork, back, on = (canvas.cut(row, "left", 58) for _ in range(3))
        edit, play_on, share = canvas.columns(row, 3)
        has_moves, is_open = bool(self.match.moves), not self.match.outcome
        editor = routes.Editor(self.match.position, self._red_side, self.receive)
        return [
            *self.board_widgets(canvas),
            *self.coach.layout(canvas, table.card, more=say.WHY()),
            *self._side_panel(canvas, table.aside.copy()),
            self.corner(
                "history",
                fork,
                self._doing(study.back_to_fork),
                say.TO_THE_FORK(),
                enabled=has_moves,
                on=study.has_fork,
            ),
            self.corner(
                "undo",
                back,
                self._doing(study.back),
                common_text.PREVIOUS(),
                key="U",
                enabled=has_moves,
            ),
            self.corner(
                "redo",
                on,
                self._doing(study.forward),
                common_text.NEXT(),
                key="Y",
                enabled=bool(study.branches),
            ),
            Button("edit", edit, self.opener(editor), say.EDIT(), icon="sliders", key="E"),
            Button(
                "play-on",
                play_on,
                self.opener(routes.MatchUp(onward=series)),
                say.PLAY_ON(),
                icon="play",
                enabled=is_open,
            ),
            Button("share", share, self._share, sharing_text.SHARE(), icon="share", key="S"),
            self.analysis_button(table.right_icons[0]),
            self.corner(
                "tree",
                table.right_icons[1],
                self.opener(routes.Tree(series)),
                game_text.SHOW_TREE(),
                key="T",
                enabled=is_open,
            ),
            self.corner("back", table.left_icons[0], self.go.back, common_text.BACK()),
        ]

    def _side_panel(self, canvas: Canvas, box: Rect) -> list[Widget]:
        self._panel, box = box, canvas.inset(box, 12, 10)
        grid = canvas.cut(box, "right", 330) if canvas.upright else canvas.cut(box, "bottom", 150)
        game = Button(
            "game",
            canvas.cut(box, "top", 52, 6),
            self.opener(routes.Shelf(self.match.variant, self._change_game)),
            names_text.variant_name(self.match.variant),
            icon="next",
        )
        self._line, self._tried = box, canvas.cut(grid, "top", 30, 4)
        cells = canvas.grid(
            grid, *((_MOST_BRANCHES, 1) if canvas.upright else (_MOST_BRANCHES // 2, 2)), 8
        )
        position = self.match.position
        branches = [
            Button(
                f"branch-{move}",
                cell,
                partial(self.pick, move),
                position.move_name(move).upper(),
                size=20,
            )
            for move, cell in zip(self.study.branches[-_MOST_BRANCHES:], cells, strict=False)
        ]

        return [game, *branches]

    def _change_game(self, variant: Variant) -> None:
        """The moves stay, where the other game can have them."""
        self._set_aside[self.match.rules.size] = self.study
        study = self._set_aside.get(variant.rules.size) or Study(variant.start())
        try:
            self._open(study.in_variant(variant))
        except FourfallError:
            self._open(Study(variant.start()))
            self.app.toast(game_text.MOVES_DO_NOT_FIT())
        self.focus = "game"

    def _paste(self) -> None:
        sharing.paste(self.app, self.receive, self.match.variant, self.chosen_variant)

    def _share(self) -> None:
        share_menu(self.app, self._series, self._paste)

    def respond(self, given: Input) -> bool:
        if isinstance(given, Scroll):
            self._doing(self.study.back if given.steps > 0 else self.study.forward)()
        elif given is Action.COPY:
            sharing.copy_moves(self.app, self.match)
        elif given is Action.PASTE:
            self._paste()
        else:
            return super().respond(given)
        return True

    def draw(self, canvas: Canvas) -> None:
        position, palette, moves = self.match.position, canvas.palette, self.match.moves
        is_aiming = self.app.pointer is None or self.view.box.collidepoint(self.app.pointer)
        self.draw_board(canvas, position.turn if is_aiming and not position.outcome() else None)
        title = (
            say.GAME_OVER()
            if position.outcome()
            else say.TO_MOVE(name=names_text.colour_name(self.view.colour(position.turn)))
        )
        canvas.text(title, self._table.status, 32, weight="Black")
        self.coach.draw(canvas)
        canvas.panel(self._panel)
        box = self._line.copy()
        if self.match.rules.counts_points:
            score = names_text.points(position, self._red_side.other)
            canvas.text(
                score,
                canvas.cut(box, "left" if canvas.upright else "top", 80, 2),
                40,
                weight="Black",
            )
        names = ["…"] * (len(moves) > _MOVES_LISTED) + [
            position.move_name(move).upper() for move in moves[-_MOVES_LISTED:]
        ]
        canvas.paragraph(
            " ".join(names) or say.NO_MOVES(), box, theme.BODY, palette.muted, "centre"
        )
        canvas.text(
            say.TRIED() * bool(self.study.branches), self._tried, theme.SMALL, palette.muted
        )


def _outlook(position: Position, names: tuple[str, str], worth: Value | None = None) -> Work:
    """The result on a clear board, and behind it the reason."""

    def work(control: Control) -> Iterator[Talk]:
        reason = reason_from(position, worth) if worth else explain(position, control)
        shown = reasons_text.slides(reason, names)
        if reason.chance is not None:
            yield Talk(say.BEST_MOVE(), [Slide(Diagram(position), shown[0].text), *shown])
            return
        text = say.FAVOURITE(moves=listed(position, reason.best))
        if reason.score is not None:
            text = say.FORECAST(
                forecast=forecast(position, reason.score, names),
                moves=listed(position, reason.best),
            )
        first = Slide(Diagram(position, keys=tuple(map(position.landing, reason.best))), text)
        yield Talk(say.BEST_MOVE(), [first, *shown])

    return work
