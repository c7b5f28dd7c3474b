"""The shelf of games, and a game of your own."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from ...rules.rules import FIVE_SIZES, HEIGHTS, LINE_LENGTHS, MODES, WIDTHS, Rules
from ...session.match import Opening
from ...text import common as common_text
from ...text import names as names_text
from ...text import setup as say
from ...text.common import labels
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
    current = variant_named(app.settings.mode)
    app.navigator.open(
        routes.Shelf(current, lambda game: app.change_setting("mode", game.name), has_openings=True)
    )


def chosen_name(app: App) -> str:
    variant = variant_named(app.settings.mode)
    return names_text.game_name(variant.rules, app.settings.opening_in(variant))


def game_card(app: App, canvas: Canvas, body: Rect) -> Widget:
    """The chosen game, cut from the top of `body`. It opens the shelf."""
    paint = partial(_paint_chosen, variant_named(app.settings.mode).rules, chosen_name(app))
    box = canvas.cut(body, "top", 96, 20)
    return Card("game", box, partial(open_shelf, app), say.CHANGE_GAME(), on=False, paint=paint)


def _paint_chosen(rules: Rules, title: str, canvas: Canvas, box: Rect) -> None:
    inside, muted = canvas.inset(box, 16, 8), canvas.palette.muted
    _draw_sample(canvas, canvas.cut(inside, "left", 96, 16), rules)
    canvas.picture(icon("next", canvas.px(26), muted), canvas.cut(inside, "right", 26).center)
    canvas.text(say.CHANGE_GAME(), canvas.cut(inside, "right", 160), weight="Bold", align="right")
    name, about = canvas.rows(canvas.inset(inside, 0, 4), 2, 0)
    canvas.text(title, name, theme.LARGE, weight="Black", align="left")
    canvas.text(names_text.short_rules(rules), about, theme.SMALL, muted, align="left")


def _draw_sample(canvas: Canvas, box: Rect, rules: Rules, *, whole: bool = False) -> None:
    size = min(box.width, box.height * 3 // 2 if rules.gravity else box.height), box.height
    canvas.picture(thumbnail(sample_game(rules)[-1], size, canvas.palette, whole=whole), box.center)


class ShelfScreen(Page):
    def __init__(self, app: App, route: routes.Shelf) -> None:
        super().__init__(app)
        self.title, self._route, rules = say.CHOOSE_A_GAME(), route, route.current.rules
        self._own = rules
        self._opening = (
            app.settings.opening_in(route.current) if route.has_openings else Opening.FREE
        )
        self._is_unfolded = rules not in SHELF or self._opening is not Opening.FREE
        self.focus = "done" if self._is_unfolded else str(rules)

    def _choose(self, rules: Rules, opening: Opening = Opening.FREE) -> None:
        if self._route.has_openings:
            self.app.change_setting("opening", opening.value)
        self._route.choose(variant_for(rules))
        self.go.back()

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        if self._is_unfolded:
            shelf = canvas.cut(body, "top", 250 if canvas.upright else 140, 20)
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
                on=(rules, Opening.FREE) == (self._own, self._opening),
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
        self._is_unfolded, self.focus = True, "mode"

    def _own_controls(self, canvas: Canvas, body: Rect) -> list[Widget]:
        modes = {mode: names_text.game_name(each) for mode, each in MODES.items()}
        mode = Choice(
            "mode", canvas.cut(body, "top", 56, 18), modes, self._own.mode, self._pick_mode
        )
        box = (
            canvas.cut(body, "bottom", 400, 18)
            if canvas.upright
            else canvas.cut(body, "right", 520, 20)
        )
        self._preview, self._notes = body, list[tuple[Rect, str]]()
        choose = partial(self._choose, self._own, self._opening)
        done = Button("done", canvas.cut(box, "bottom", 58, 8), choose, common_text.DONE(), True)
        rows = self._disc_rows() if self._own.gravity else self._stone_rows()
        spare = (box.height / canvas.unit - sum(54 + 54 * bool(note) for _, note in rows)) / len(
            rows
        )
        for widget, note in rows:
            widget.box = canvas.cut(box, "top", 54, 6 if note else spare)
            if note:
                self._notes.append((canvas.cut(box, "top", 54, spare - 6), note))
        return [mode, *(widget for widget, _ in rows), done]

    def _disc_rows(self) -> list[tuple[Widget, str]]:
        own = self._own
        texts = say.COLUMNS(n=own.width), say.ROWS(n=own.height), say.LINE(n=own.connect)
        return [
            (Stepper(name, Rect(), text, partial(self._step, name)), "")
            for name, text in zip(_LIMITS, texts, strict=True)
        ]

    def _stone_rows(self) -> list[tuple[Widget, str]]:
        """Each with a line that explains it."""
        own, opening = self._own, self._opening
        rule = Choice("rule", Rect(), labels(names_text.FIVE_RULE_NAMES), own.rule, self._pick_rule)
        how = Choice("opening", Rect(), labels(names_text.OPENINGS), opening, self._pick_opening)
        return [
            (Stepper("size", Rect(), say.POINTS(n=own.width), self._resize), ""),
            (rule, names_text.ABOUT_FIVE_RULES[own.rule]()),
            *[(how, names_text.ABOUT_OPENINGS[opening]())] * self._route.has_openings,
        ]

    def _step(self, name: str, step: int) -> None:
        """The line is kept short enough to fit."""
        numbers = {each: getattr(self._own, each) for each in _LIMITS}
        if numbers[name] + step in _LIMITS[name]:
            numbers[name] += step
        numbers["connect"] = min(numbers["connect"], max(numbers["width"], numbers["height"]))
        self._own = replace(self._own, **numbers)

    def _resize(self, step: int) -> None:
        if (lines := self._own.width + step) in FIVE_SIZES:
            self._own = replace(self._own, width=lines, height=lines)

    def _pick_rule(self, rule: str) -> None:
        self._own = replace(self._own, rule=rule)

    def _pick_opening(self, opening: Opening) -> None:
        self._opening = opening

    def _pick_mode(self, mode: str) -> None:
        """The games with discs share their sizes."""
        if mode != self._own.mode:
            kept = _LIMITS if self._own.gravity and MODES[mode].gravity else {}
            self._own = replace(MODES[mode], **{each: getattr(self._own, each) for each in kept})
            self._opening = Opening.FREE

    def draw_contents(self, canvas: Canvas) -> None:
        if not self._is_unfolded:
            return
        canvas.panel(self._preview)
        inside, muted = canvas.inset(self._preview, 16, 14), canvas.palette.muted
        if self._own.gravity:
            about = canvas.cut(inside, "bottom", 54, 8)
            canvas.paragraph(names_text.rules(self._own), about, colour=muted, align="centre")
        _draw_sample(canvas, inside, self._own, whole=True)
        for box, note in self._notes:
            canvas.paragraph(note, box, colour=muted, align="centre")
