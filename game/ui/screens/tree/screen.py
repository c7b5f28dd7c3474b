"""The search tree screen."""

from pygame import Rect

from ....players.forfeit import Forfeit
from ....text import common as common_text
from ....text import tree as say
from ... import routes
from ...app import App
from ...boards.views import view_for
from ...platform.inputs import DIRECTIONS, Action, Click, Input, Key, Point, Scroll
from ...toolkit import theme
from ...toolkit.canvas import Canvas, Weight
from ...toolkit.widgets import Area, Button, IconButton, Stepper, Widget
from .. import own_code
from ..base import AppScreen
from .diagram import Diagram
from .explorer import MOST_NODES_WHOLE, Explorer
from .inspector import Inspector
from .source import Grower, Source

_SECONDS_A_STEP = 0.55
_FIRST_DEPTH = 3
_REPLAY = ("play", "step-back", "step", "step-over")


class TreeScreen(AppScreen):
    home_widget = "tree"
    may_stand = True

    def __init__(self, app: App, route: routes.Tree) -> None:
        super().__init__(app)
        self._series, match = route.series, route.series.match
        self._last_ply = len(match.moves) - bool(match.outcome)
        searched = [ply for ply, decision in enumerate(match.decisions) if decision]
        self.source = Source(match, searched[-1] if searched else self._last_ply)
        self._opens_a_cut_off = route.is_first_look
        if route.is_first_look:
            self.source.change(_FIRST_DEPTH, pruning=True)
        self.diagram = Diagram()
        self._next_step_at = self._updated_at = app.now
        self._start_over()

    @property
    def explorer(self) -> Explorer | None:
        return self._grower.explorer

    def _start_over(self) -> None:
        self._grower = Grower(self.source, self.app.thinkers["move"])
        self._unsearched = Explorer(self._grower.tree)
        self._unsearched.replaying = True
        self._inspector: Inspector | None = None
        self._playing = False
        self._aimed_at: object = None
        self.pause()

    def pause(self) -> None:
        self._grower.interrupt()

    def _step_position(self, step: int) -> None:
        if 0 <= self.source.ply + step <= self._last_ply:
            self.source = Source(self._series.match, self.source.ply + step, self.source.order)
            self._start_over()

    def _change(self, depth: int, pruning: bool) -> None:
        self.source.change(depth, pruning)
        self.source.is_depth_chosen = True
        if not pruning and self.source.recipe.depth < depth:
            self.app.toast(say.AS_FAR_AS_QUICK(depth=self.source.recipe.depth))
        else:
            self._note_depth_for_order(depth)
        self._start_over()

    def _next_order(self) -> None:
        orders, depth = self.source.orders, self.source.recipe.depth
        self.source.reorder(orders[(orders.index(self.source.order_in_effect) + 1) % len(orders)])
        self._note_depth_for_order(depth)
        self._start_over()

    def _note_depth_for_order(self, wanted: int) -> None:
        source = self.source
        is_less = source.recipe.depth < min(wanted, source.position.moves_left)
        if is_less and not source.order.is_compiled(source.recipe.pruning):
            self.app.toast(say.AS_FAR_IN_THIS_ORDER(depth=source.recipe.depth))

    def _open_all(self) -> None:
        if self.explorer and not self.explorer.open_whole():
            self.app.toast(say.TOO_LARGE_TO_OPEN(most=MOST_NODES_WHOLE))

    def _save_picture(self) -> None:
        if self.explorer:
            data = self.diagram.picture(self.explorer, self.app.canvas.palette, self.draw_heading)
            title, about = say.SAVE_PICTURE(), say.ABOUT_THE_PICTURE()
            self.go.open(routes.SaveFile(title, about, "tree", ".png", data))

    def draw_heading(self, canvas: Canvas, box: Rect) -> None:
        """What a saved picture is of."""
        source, palette = self.source, canvas.palette
        view = view_for(source.position, self._series.red_side)
        view.fit(canvas.cut(box, "left", 180, 16), bare=True)
        view.draw(canvas)
        name = self.app.names(self._series)[source.position.turn]
        canvas.text(
            source.description(name), canvas.cut(box, "top", 44), weight="Bold", align="left"
        )
        if not source.is_exact:
            search = (
                f"{say.ORDERS[source.order_in_effect]()} · {say.PRUNING[source.recipe.pruning]()}"
            )
            canvas.text(search, canvas.cut(box, "top", 32), align="left")
        canvas.text(self._legend(), box, theme.SMALL, palette.muted, align="left")

    def _legend(self) -> str:
        counts_points = self._series.match.rules.counts_points
        return say.KEY_FOR_POINTS() if counts_points else say.KEY_FOR_MOVES()

    def _arrange(self, canvas: Canvas, area: Rect) -> dict[str, Rect]:
        """Gives each button's place, and leaves in `area` the room for the tree."""
        top, bottom = canvas.cut(area, "top", 52, 8), canvas.cut(area, "bottom", 52, 8)
        boxes = {"back": canvas.cut(top, "left", 52, 8)}
        rows: dict[tuple[str, ...], Rect]
        if canvas.upright:
            second = corner = canvas.cut(area, "top", 52, 8)
            rows = {("position", "depth"): top, ("order", "pruning"): second}
        else:
            corner, rows = bottom, {("position", "depth", "order", "pruning"): top}
        boxes["more"] = canvas.cut(top, "right", 52, 8)
        boxes["zoom-in"], boxes["zoom-out"] = (canvas.cut(corner, "right", 60, 8) for _ in range(2))
        for names, row in (*rows.items(), (_REPLAY, bottom)):
            boxes.update(zip(names, canvas.columns(row, len(names), 8), strict=True))
        self._description = canvas.cut(area, "top", 32, 4)
        self._key = canvas.cut(area, "bottom", 52 if canvas.upright else 26, 4)
        if canvas.upright:
            self._panel = canvas.cut(area, "bottom", 280, 2)
        else:
            self._panel = canvas.cut(area, "right", min(400, area.width / canvas.unit * 0.31))
        return boxes

    def toast_top(self, canvas: Canvas) -> int:
        """Below the controls, since it is they that raise the toasts here."""
        return self._description.top

    def layout(self, canvas: Canvas) -> list[Widget]:
        area, recipe = canvas.inset(canvas.area, 16, 14), self.source.recipe
        at = self._arrange(canvas, area)
        self._figures = canvas.cut(area, "bottom", 30, 2)
        self.diagram.fit(area, canvas.unit)
        is_exact, order = self.source.is_exact, say.ORDERS[self.source.order_in_effect]()
        widgets: list[Widget] = [
            Area("tree", area, self._on_tree),
            IconButton("back", at["back"], self.go.back, common_text.BACK(), icon="back"),
            Stepper(
                "position", at["position"], say.MOVE(n=self.source.ply + 1), self._step_position
            ),
            Stepper(
                "depth",
                at["depth"],
                say.SEARCH_INSTEAD() if is_exact else say.DEPTH(depth=recipe.depth),
                lambda step: self._change(recipe.depth + step, recipe.pruning),
            ),
            Button("order", at["order"], self._next_order, order, key="O", enabled=not is_exact),
            Button(
                "pruning",
                at["pruning"],
                lambda: self._change(recipe.depth, not recipe.pruning),
                say.PRUNING[recipe.pruning](),
                key="A",
                enabled=not is_exact,
            ),
        ]
        is_grown = self.explorer is not None
        more = IconButton(
            "more", at["more"], self._open_menu, say.MORE_TOOLS(), icon="menu", enabled=is_grown
        )
        return [*widgets, more, *self._controls(at)]

    def _folded(self) -> dict[str, routes.Answer]:
        """What is in the menu, by its shortcut."""
        if not (explorer := self.explorer):
            return {}
        return {
            key: routes.Answer(name, label, press, key=key)
            for name, press, label, key in (
                ("best-line", explorer.follow_best, say.BEST_LINE(), "B"),
                ("open-all", self._open_all, say.OPEN_ALL(), "W"),
                ("collapse", explorer.collapse, say.COLLAPSE(), "C"),
                ("save-picture", self._save_picture, say.SAVE_PICTURE(), "E"),
            )
        }

    def _open_menu(self) -> None:
        close = routes.Answer("close", common_text.CLOSE())
        self.go.open(routes.Menu([*self._folded().values(), close]))

    def _controls(self, at: dict[str, Rect]) -> list[Button]:
        """Until the search is done, they are there but greyed."""
        explorer = self.explorer or self._unsearched
        playing = common_text.PAUSE() if self._playing else common_text.PLAY()
        controls = [
            Button(name, at[name], press, label, key=key, enabled=self.explorer is not None)
            for name, press, label, key in (
                ("play", self._toggle_playing, playing, "P"),
                ("step-back", explorer.step_back, say.STEP_BACK(), "U"),
                ("step", explorer.step, say.STEP(), "S"),
                ("step-over", lambda: explorer.step(over=True), say.STEP_OVER(), "K"),
                ("zoom-out", lambda: self.diagram.zoom_by(-1), "−", "-"),
                ("zoom-in", lambda: self.diagram.zoom_by(1), "+", "+"),
            )
        ]
        controls[0].on = self._playing
        return controls

    def _toggle_playing(self) -> None:
        self._playing = not self._playing
        if self._playing and self.explorer:
            self._step(self.explorer)

    def _step(self, explorer: Explorer) -> None:
        explorer.step()
        self._next_step_at = self.app.now + _SECONDS_A_STEP

    def _on_tree(self, given: Input) -> bool:
        if not (explorer := self.explorer):
            return given in (Action.LEFT, Action.RIGHT, Action.DOWN)
        if isinstance(given, Point) and given.dragged:
            self.diagram.pan(given.dragged)
        elif isinstance(given, Click) and not given.repeated:
            if node := self.diagram.node_at(explorer, given.at):
                explorer.toggle(node)
        elif given is Action.CONFIRM:
            explorer.toggle(explorer.selected)
        elif given is Action.LEFT or given is Action.RIGHT:
            explorer.sideways(DIRECTIONS[given][0])
        else:
            return explorer.up() if given is Action.UP else given is Action.DOWN and explorer.down()
        return True

    def respond(self, given: Input) -> bool:
        if isinstance(given, Scroll):
            self.diagram.zoom_by(given.steps)
        elif (
            isinstance(given, Key) and (answer := self._folded().get(given.name)) and answer.action
        ):
            answer.action()
        else:
            return super().respond(given)
        return True

    def update(self) -> bool:
        elapsed, self._updated_at = self.app.now - self._updated_at, self.app.now
        try:
            changed = self._grower.update()
        except Forfeit as forfeit:
            own_code.tell_of_failure(
                self.app,
                self._series.match.seats[self.source.position.turn],
                forfeit,
                self._start_over,
            )
            return True
        if explorer := self.explorer:
            if self._opens_a_cut_off:
                self._opens_a_cut_off = False
                explorer.open_plainest_cut_off()
            self.diagram.follow(explorer)
            changed |= explorer.carry_on() | self._keep_playing(explorer)
            changed |= self._follow_selection(explorer, elapsed)
        elif self.source.shorten_if_slow(self._grower.nodes):
            self.app.toast(say.SHORTENED(depth=self.source.recipe.depth))
            self._start_over()
        return changed

    def _keep_playing(self, explorer: Explorer) -> bool:
        self._playing &= explorer.replaying and not explorer.at_end
        is_due = self._playing and not explorer.wanted and self.app.now >= self._next_step_at
        if is_due:
            self._step(explorer)
        return is_due

    def _follow_selection(self, explorer: Explorer, elapsed: float) -> bool:
        view = (self.diagram.zoom, self.diagram.box.size, explorer.is_whole)
        aim = (explorer.selected, explorer.leaving, view)
        if aim != self._aimed_at:
            self._aimed_at = aim
            self.diagram.keep_in_sight(explorer)
        return self.diagram.glide(elapsed, self.app.settings.reduced_motion)

    def draw(self, canvas: Canvas) -> None:
        palette, series, source = canvas.palette, self._series, self.source
        names, box = self.app.names(series), self.diagram.box
        canvas.text(
            source.description(names[source.position.turn]),
            self._description,
            weight="Bold",
            align="left",
        )
        write = canvas.paragraph if canvas.upright else canvas.text
        write(self._legend(), self._key, theme.SMALL, palette.muted, align="left")
        canvas.fill(box, palette.hole)
        canvas.outline(box, palette.accent if self.focus == "tree" else palette.edge, 2)
        if not source.is_exact:
            for pruning, half in zip((True, False), canvas.columns(self._figures, 2), strict=True):
                weight: Weight = "Bold" if pruning == source.recipe.pruning else "Medium"
                canvas.text(source.comparison(pruning), half, theme.SMALL, weight=weight)
        explorer = self.explorer or self._unsearched
        if self.explorer:
            self.diagram.draw(canvas, explorer)
        else:
            canvas.counter(say.SEARCHING_NODES(self._grower.nodes), box, theme.LARGE, palette.muted)
        if (
            not self._inspector
            or self._inspector.node is not explorer.selected
            or self._inspector.explorer is not explorer
        ):
            self._inspector = Inspector(explorer, series.red_side, names)
        self._inspector.draw(canvas, self._panel, self.app.pointer)
