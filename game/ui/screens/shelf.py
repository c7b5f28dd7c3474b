"""The shelf of games, and a game of your own."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from ...rules.rules import HEIGHTS, LINE_LENGTHS, MODES, WIDTHS, Rules
from ...text import common as common_text
from ...text import names as names_text
from ...text import setup as say
from ...variants.modes import variant_for, variant_named
from .. import routes
from ..app import App
from ..boards.views import sample_game, thumbnail
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.pictures import icon
from ..toolkit.widgets import Button, Card, Choice, Stepper, Widget
from .base import Page

SHELF = (Rules.CLASSIC, Rules.POINTS, Rules.POPOUT, names_text.SMALL, names_text.BIG, Rules.FIVE)
_LIMITS = {"width": WIDTHS, "height": HEIGHTS, "connect": LINE_LENGTHS}


def open_shelf(app: App) -> None:
    """To choose the game that the menus begin."""
    app.navigator.open(
        routes.Shelf(
            variant_named(app.settings.mode), lambda chosen: app.change_setting("mode", chosen.name)
        )
    )


def game_card(app: App, canvas: Canvas, body: Rect) -> Widget:
    """The chosen game, cut from the top of `body`. It opens the shelf."""
    paint = partial(_paint_chosen, variant_named(app.settings.mode).rules)
    box = canvas.cut(body, "top", 96, 20)
    return Card("game", box, partial(open_shelf, app), say.CHANGE_GAME(), on=False, paint=paint)


def _paint_chosen(rules: Rules, canvas: Canvas, box: Rect) -> None:
    inside, muted = canvas.inset(box, 16, 8), canvas.palette.muted
    _draw_sample(canvas, canvas.cut(inside, "left", 96, 16), rules)
    canvas.picture(icon("next", canvas.px(26), muted), canvas.cut(inside, "right", 26).center)
    canvas.text(say.CHANGE_GAME(), canvas.cut(inside, "right", 160), weight="Bold", align="right")
    name, about = canvas.rows(canvas.inset(inside, 0, 4), 2, 0)
    canvas.text(names_text.game_name(rules), name, theme.LARGE, weight="Black", align="left")
    canvas.text(names_text.short_rules(rules), about, theme.SMALL, muted, align="left")


def _draw_sample(canvas: Canvas, box: Rect, rules: Rules) -> None:
    size = min(box.width, box.height * 3 // 2 if rules.gravity else box.height), box.height
    canvas.picture(thumbnail(sample_game(rules)[-1], size, canvas.palette), box.center)


class ShelfScreen(Page):
    def __init__(self, app: App, route: routes.Shelf) -> None:
        super().__init__(app)
        self.title, self._route, rules = say.CHOOSE_A_GAME(), route, route.current.rules
        self._own = rules if rules.gravity else Rules.CLASSIC
        self._is_unfolded = rules not in SHELF
        self.focus = "done" if self._is_unfolded else str(rules)

    def _choose(self, rules: Rules) -> None:
        self._route.choose(variant_for(rules))
        self.go.back()

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        if self._is_unfolded:
            shelf = canvas.cut(body, "top", 270 if canvas.upright else 150, 20)
            shape, own = (3, 2) if canvas.upright else (6, 1), self._own_controls(canvas, body)
        else:
            box, shape = canvas.cut(body, "bottom", 60, 20), (2, 3) if canvas.upright else (3, 2)
            shelf, own = body, [Button("own", box, self._unfold, say.YOUR_OWN(), icon="sliders")]
        cards = [
            Card(
                str(rules),
                box,
                partial(self._choose, rules),
                names_text.game_name(rules),
                on=rules == (self._own if self._is_unfolded else self._route.current.rules),
                paint=partial(self._paint, rules),
            )
            for rules, box in zip(SHELF, canvas.grid(shelf, *shape, 16), strict=True)
        ]
        return [*cards, *own]

    def _paint(self, rules: Rules, canvas: Canvas, box: Rect) -> None:
        inside, size = canvas.inset(box, 10, 10), theme.SMALL
        if not self._is_unfolded:
            about, size = canvas.cut(inside, "bottom", 28, 0), theme.LARGE
            canvas.text(names_text.short_rules(rules), about, theme.SMALL, canvas.palette.muted)
        name = canvas.cut(inside, "bottom", size * 1.3, 4)
        canvas.text(names_text.game_name(rules), name, size, weight="Black")
        _draw_sample(canvas, canvas.inset(inside, 0, 4), rules)

    def _unfold(self) -> None:
        self._is_unfolded, self.focus = True, "width"

    def _own_controls(self, canvas: Canvas, body: Rect) -> list[Widget]:
        own = self._own
        controls = (
            canvas.cut(body, "bottom", 340, 20)
            if canvas.upright
            else canvas.cut(body, "right", 470, 20)
        )
        self._preview, (*rows, rule, done) = body, canvas.rows(controls, 5, 14)
        if not canvas.upright:
            *rows, rule, done = (canvas.inset(row, 0, 12) for row in (*rows, rule, done))
        labels = say.COLUMNS(n=own.width), say.ROWS(n=own.height), say.LINE(n=own.connect)
        modes = {mode: names_text.game_name(each) for mode, each in MODES.items() if each.gravity}
        return [
            *(
                Stepper(name, row, label, partial(self._step, name))
                for name, row, label in zip(_LIMITS, rows, labels, strict=True)
            ),
            Choice("rule", rule, modes, own.mode, self._pick_mode),
            Button("done", done, partial(self._choose, own), common_text.DONE(), True),
        ]

    def _step(self, name: str, step: int) -> None:
        """The line is kept short enough to fit."""
        numbers = {each: getattr(self._own, each) for each in _LIMITS}
        if numbers[name] + step in _LIMITS[name]:
            numbers[name] += step
        numbers["connect"] = min(numbers["connect"], max(numbers["width"], numbers["height"]))
        self._own = replace(self._own, **numbers)

    def _pick_mode(self, mode: str) -> None:
        self._own = replace(MODES[mode], **{each: getattr(self._own, each) for each in _LIMITS})

    def draw_contents(self, canvas: Canvas) -> None:
        if self._is_unfolded:
            canvas.panel(self._preview)
            inside, muted = canvas.inset(self._preview, 16, 14), canvas.palette.muted
            about = canvas.cut(inside, "bottom", 54, 8)
            canvas.paragraph(names_text.rules(self._own), about, colour=muted, align="centre")
            _draw_sample(canvas, inside, self._own)
