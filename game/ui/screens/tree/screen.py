"""The search tree screen."""

from game.lab.tree import Tree
from game.players.thinker import Request
from game.rules.position import Mode
from game.session.series import Series
from game.text import names as words
from game.ui.app import App
from game.ui.platform.inputs import DIRECTIONS, Action, Click, Input, Point, Scroll
from game.ui.screens.tree.diagram import Diagram
from game.ui.screens.tree.explorer import Explorer
from game.ui.screens.tree.inspector import Inspector
from game.ui.screens.tree.source import Source
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas, Weight
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Area, Button, Stepper, Widget

_SECONDS_A_STEP = 0.55
_KEY = (
    "MAX boxes take the highest value, and MIN pills the lowest. X is cut off. Win 2 is a win {}."
)


class TreeScreen(Screen):
    home_widget = "Tree"

    def __init__(self, app: App, series: Series) -> None:
        super().__init__(app)
        self._series, match = series, series.match
        self._last_ply = len(match.moves) - bool(match.outcome)
        searched = [ply for ply, decision in enumerate(match.decisions) if decision]
        self.source = Source(match, searched[-1] if searched else self._last_ply)
        self.diagram = Diagram()
        self._next_step_at = self._updated_at = app.now
        self._start_over()

    def _start_over(self) -> None:
        self.explorer: Explorer | None = None
        self._unsearched = Explorer(self.source.tree(self.source.recipe))
        self._unsearched.replaying = True
        self._inspector: Inspector | None = None
        self._playing = False
        self._aimed_at: object = None
        self.pause()

    def pause(self) -> None:
        self.app.thinkers["move"].cancel()
        self._growing: Request[Tree] | None = None
        self._opening: Request[object] | None = None
        self._opened: object = None

    def _step_position(self, step: int) -> None:
        if 0 <= self.source.ply + step <= self._last_ply:
            self.source = Source(self._series.match, self.source.ply + step)
            self._start_over()

    def _change(self, depth: int, pruning: bool) -> None:
        self.source.change(depth, pruning)
        if not pruning and self.source.recipe.depth < depth:
            self.app.toast(
                f"Without pruning, depth {self.source.recipe.depth} is as far as is quick."
            )
        self._start_over()

    def layout(self, canvas: Canvas) -> list[Widget]:
        area, recipe = canvas.inset(canvas.area, 16, 14), self.source.recipe
        top, bottom = canvas.cut(area, "top", 52, 6), canvas.cut(area, "bottom", 52, 8)
        self._description, self._key = (
            canvas.cut(area, "top", 34, 4),
            canvas.cut(area, "bottom", 26, 4),
        )
        self._panel = canvas.cut(area, "right", min(400, area.width / canvas.unit * 0.31))
        self._figures = canvas.cut(area, "bottom", 30, 2)
        self.diagram.fit(area, canvas.unit)
        back = canvas.cut(top, "left", 130)
        move, depth, pruning = canvas.columns(top, 3)
        depth_label = "Search instead" if self.source.is_exact else f"Depth {recipe.depth}"
        widgets: list[Widget] = [
            Area("Tree", area, self._on_tree),
            Button("Back", back, self.app.pop),
            Stepper("Position", move, f"Move {self.source.ply + 1}", self._step_position),
            Stepper(
                "Depth",
                depth,
                depth_label,
                lambda step: self._change(recipe.depth + step, recipe.pruning),
            ),
            Button(
                "Pruning",
                pruning,
                lambda: self._change(recipe.depth, not recipe.pruning),
                f"Pruning: {'on' if recipe.pruning else 'off'}",
                key="A",
                enabled=not self.source.is_exact,
            ),
        ]
        # Until the search is done, the buttons are there but greyed.
        explorer = self.explorer or self._unsearched
        closer, further = canvas.cut(bottom, "right", 60), canvas.cut(bottom, "right", 60)
        play, rewind, step, skip, best, collapse = canvas.columns(bottom, 6, 8)
        controls = [
            Button(
                "Play",
                play,
                self._toggle_playing,
                "Pause" if self._playing else "Play",
                on=self._playing,
                key="P",
            ),
            Button("Step back", rewind, explorer.step_back, key="U"),
            Button("Step", step, explorer.step, key="S"),
            Button("Step over", skip, lambda: explorer.step(over=True), key="K"),
            Button("Best line", best, explorer.follow_best, key="B"),
            Button("Collapse", collapse, explorer.collapse, key="C"),
            Button("Zoom out", further, lambda: self.diagram.zoom_by(-1), "−", key="-"),
            Button("Zoom in", closer, lambda: self.diagram.zoom_by(1), "+", key="+"),
        ]
        for control in controls:
            control.enabled = self.explorer is not None
        return [*widgets, *controls]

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
            return True
        return super().respond(given)

    def update(self) -> bool:
        elapsed, self._updated_at = self.app.now - self._updated_at, self.app.now
        source, thinker = self.source, self.app.thinkers["move"]
        if not (explorer := self.explorer):
            if not self._growing:
                tree = self._unsearched.tree
                self._growing = thinker.ask(lambda control: source.grow(tree, control))
            if grown := self._growing.take():
                self.explorer, self._inspector = Explorer(grown), None
            return True

        changed = explorer.carry_on()
        if self._opening:
            changed = True
            if self._opening.finished.is_set():
                self._opening.take()
                self._opening = None
        other, wanted = source.counterpart(), explorer.wanted
        if wanted and (wanted is not self._opened or not self._opening):
            self._opened = wanted
            self._opening = thinker.ask(lambda control: explorer.tree.expand(wanted, control))
        elif not self._opening and other and other not in source.measured:
            compared, self._opened = source.tree(other), None
            self._opening = thinker.ask(lambda control: source.grow(compared, control))
        self._playing &= explorer.replaying and not explorer.at_end
        if self._playing and not wanted and self.app.now >= self._next_step_at:
            self._step(explorer)
            changed = True
        aim = (explorer.selected, explorer.leaving, self.diagram.zoom, self.diagram.box.size)
        if aim != self._aimed_at:
            self._aimed_at = aim
            self.diagram.keep_in_sight(explorer)
        return self.diagram.glide(elapsed, self.app.settings.reduced_motion) or changed

    def draw(self, canvas: Canvas) -> None:
        palette, series, source = canvas.palette, self._series, self.source
        names, box = words.names(series, self.app.settings), self.diagram.box
        canvas.text(
            source.description(names[source.position.turn]),
            self._description,
            weight="Bold",
            align="left",
        )
        win = "by 2 points" if source.position.mode is Mode.POINTS else "in 2 moves"
        canvas.text(_KEY.format(win), self._key, theme.SMALL, palette.muted, align="left")
        canvas.fill(box, palette.hole)
        canvas.outline(box, palette.accent if self.focus == "Tree" else palette.edge, 2)
        if not source.is_exact:
            for pruning, half in zip((True, False), canvas.columns(self._figures, 2), strict=True):
                weight: Weight = "Bold" if pruning == source.recipe.pruning else "Medium"
                canvas.text(source.comparison(pruning), half, theme.SMALL, weight=weight)
        explorer = self.explorer or self._unsearched
        if self.explorer:
            self.diagram.draw(canvas, explorer)
        else:
            nodes = self._growing.control.nodes if self._growing else 0
            canvas.counter(f"Searching: {nodes:,} nodes", box, theme.LARGE, palette.muted)
        if not self._inspector or self._inspector.node is not explorer.selected:
            self._inspector = Inspector(explorer, series.red_side, names)
        self._inspector.draw(canvas, self._panel, self.app.pointer)
