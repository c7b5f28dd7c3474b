"""The few controls that the screens are made of. They hold no state: a screen rebuilds them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pygame import Rect

from ...rules.errors import UnsupportedError
from ...text import common as common_text
from ..platform.inputs import DIRECTIONS, Action, Click, Input, Key, Pixel, Typed
from . import shapes, theme
from .canvas import Canvas, drawable, font, tail_that_fits
from .pictures import icon

Value = TypeVar("Value")


@dataclass
class Widget:
    name: str
    """Unique in its screen, so that the focus outlives a rebuild. It is never shown."""
    box: Rect
    enabled: bool = field(default=True, kw_only=True)
    key: str = field(default="", kw_only=True)
    """A shortcut, which works without the focus."""

    def handle(self, given: Input) -> bool:
        """Gives whether the input was used."""
        return False

    def draw(self, canvas: Canvas, pointer: Pixel | None, focused: bool) -> None:
        """`pointer` is given only while it is over the widget."""

    def draw_key(self, canvas: Canvas) -> None:
        """Its shortcut, which stays in sight while the keyboard is in use."""

    def draw_tip(self, canvas: Canvas) -> None:
        """A label that shows only on hover or focus."""


@dataclass
class Choice(Widget, Generic[Value]):
    """Choices side by side. Left and right change it."""

    options: Mapping[Value, str]
    value: Value
    pick: Callable[[Value], object]

    def _index_at(self, at: Pixel) -> int:
        return (at[0] - self.box.left) * len(self.options) // self.box.width

    def handle(self, given: Input) -> bool:
        values = list(self.options)
        if isinstance(given, Click):
            index = self._index_at(given.at)
        elif given is Action.LEFT or given is Action.RIGHT:
            index = max(0, min(values.index(self.value) + DIRECTIONS[given][0], len(values) - 1))
        else:
            return False
        self.pick(values[index])
        return True

    def draw(self, canvas: Canvas, pointer: Pixel | None, focused: bool) -> None:
        palette = canvas.palette
        canvas.panel(self.box)
        cells = canvas.columns(canvas.inset(self.box, 4, 4), len(self.options), 4)
        for index, (value, label) in enumerate(self.options.items()):
            ink = palette.text
            if value == self.value:
                canvas.fill(cells[index], palette.text, theme.RADIUS - 4)
                ink = palette.on_accent
            elif pointer and self._index_at(pointer) == index:
                canvas.fill(cells[index], palette.button, theme.RADIUS - 4)
            canvas.text(label, canvas.inset(cells[index], 4), theme.BODY, ink, "Bold")
        if focused:
            canvas.focus_ring(self.box)


@dataclass
class Stepper(Widget):
    """A value between two arrows."""

    label: str
    step: Callable[[int], object]

    def handle(self, given: Input) -> bool:
        if isinstance(given, Click):
            self.step(-1 if given.at[0] < self.box.centerx else 1)
        elif given is Action.LEFT or given is Action.RIGHT:
            self.step(DIRECTIONS[given][0])
        else:
            return False
        return True

    def draw(self, canvas: Canvas, pointer: Pixel | None, focused: bool) -> None:
        canvas.panel(self.box)
        inside = canvas.inset(self.box, 4, 4)
        spare = inside.width - font(canvas.px(theme.BODY), "Bold").size(self.label)[0]
        width = max(28, min(spare / canvas.unit / 2, 44))
        for sign, arrow in (
            (-1, canvas.cut(inside, "left", width, 2)),
            (1, canvas.cut(inside, "right", width, 2)),
        ):
            lit = pointer is not None and (pointer[0] >= self.box.centerx) == (sign > 0)
            canvas.fill(
                arrow, canvas.palette.edge if lit else canvas.palette.button, theme.RADIUS - 4
            )
            tip = ((0.7 * sign, 0.0), (-0.6 * sign, -0.9), (-0.6 * sign, 0.9))
            shapes.blit_centred(
                canvas.surface,
                shapes.polygon(canvas.px(18), tip, canvas.palette.text),
                arrow.center,
            )
        canvas.text(self.label, inside, weight="Bold")
        if focused:
            canvas.focus_ring(self.box)


@dataclass
class TextField(Widget):
    text: str
    change: Callable[[str], object]
    placeholder: str = ""

    def handle(self, given: Input) -> bool:
        if isinstance(given, Typed):
            if drawable(given.text) != given.text:
                raise UnsupportedError(common_text.CANNOT_DRAW())
            self.change(self.text + given.text)
        elif given is Action.ERASE:
            self.change(self.text[:-1])
        # Letters are text here, and must not reach the shortcuts.
        return isinstance(given, Typed | Key) or given is Action.ERASE

    def draw(self, canvas: Canvas, pointer: Pixel | None, focused: bool) -> None:
        canvas.panel(self.box)
        inside = canvas.inset(self.box, 16)
        shown = tail_that_fits(self.text, canvas.px(theme.BODY), inside.width)
        colour = canvas.palette.text if shown else canvas.palette.muted
        written = canvas.text(shown or self.placeholder, inside, colour=colour, align="left")
        if focused:
            canvas.focus_ring(self.box)
            caret = Rect(
                written.right if shown else inside.left - 2, 0, canvas.px(2), canvas.px(28)
            )
            canvas.surface.fill(canvas.palette.accent, caret.move_to(centery=inside.centery))


@dataclass
class Area(Widget):
    """A part of the screen that its screen draws, such as the board."""

    respond: Callable[[Input], bool]

    def handle(self, given: Input) -> bool:
        return self.respond(given)


_LEAST_SQUEEZE = 0.85


def _face(canvas: Canvas, box: Rect, colour: theme.Colour, lit: bool) -> None:
    radius = theme.RADIUS
    colour = theme.mix(colour, theme.WHITE, 0.12 * lit)
    top, bottom = theme.mix(colour, theme.WHITE, 0.06), theme.mix(colour, theme.BLACK, 0.14)
    canvas.fill(box.move(0, canvas.px(4)), theme.mix(colour, theme.BLACK, 0.55), radius)
    canvas.surface.blit(shapes.shaded(box.size, canvas.px(radius), top, bottom), box)
    canvas.outline(box, theme.mix(colour, theme.WHITE, 0.18), radius=radius)


def draw_tag(canvas: Canvas, text: str, box: Rect) -> None:
    box = box.clamp(canvas.inset(canvas.area, 4, 4))
    canvas.fill(box, canvas.palette.text, 10)
    canvas.text(text, box, theme.SMALL, canvas.palette.on_accent, "Bold")


@dataclass
class Button(Widget):
    press: Callable[[], object]
    label: str
    primary: bool = False
    on: bool | None = None
    """For a switch."""
    size: float = theme.BODY
    icon: str = ""

    def handle(self, given: Input) -> bool:
        pressed = isinstance(given, Click) or given in (Action.CONFIRM, Key(self.key))
        if pressed:
            self.press()
        return pressed

    def draw(self, canvas: Canvas, pointer: Pixel | None, focused: bool) -> None:
        palette, filled = canvas.palette, self.enabled and (self.primary or self.on)
        ink = palette.on_accent if filled else palette.text
        if self.enabled:
            _face(canvas, self.box, palette.accent if filled else palette.button, bool(pointer))
        else:
            canvas.panel(self.box)
            ink = theme.mix(palette.panel, palette.muted, 0.7)
        self.draw_contents(canvas, ink)
        if focused:
            canvas.focus_ring(self.box)

    def draw_contents(self, canvas: Canvas, ink: theme.Colour) -> None:
        """Where room is short, the icon goes first, and then the words take two lines."""
        inside = canvas.inset(self.box, min(10, self.box.width / canvas.unit / 12))
        room, width = self.size * 1.2, font(canvas.px(self.size), "Bold").size(self.label)[0]
        if " " in self.label and width * _LEAST_SQUEEZE > inside.width:
            canvas.paragraph(self.label, inside, self.size * _LEAST_SQUEEZE, ink, "centre", "Bold")
            return
        wanted = width + canvas.px(room + 12)
        if self.icon and wanted * _LEAST_SQUEEZE <= inside.width:
            inside = inside.inflate(min(0, wanted - inside.width), 0)
            place = canvas.cut(inside, "left", room, 9).center
            canvas.picture(icon(self.icon, canvas.px(room), ink), place)
        canvas.text(self.label, inside, self.size, ink, "Bold")

    def draw_tip(self, canvas: Canvas) -> None:
        self.draw_key(canvas)

    def draw_key(self, canvas: Canvas) -> None:
        """The label is in sight already, so the key alone sits on a corner, and hides nothing."""
        if self.enabled and self.key.isalpha():
            corner = self.box.move(canvas.px(4), -canvas.px(12)).topright
            draw_tag(canvas, self.key, canvas.centred(28, 28).move_to(topright=corner))


class IconButton(Button):
    """Its label shows on hover or focus."""

    def draw_contents(self, canvas: Canvas, ink: theme.Colour) -> None:
        canvas.picture(icon(self.icon, round(min(self.box.size) * 0.56), ink), self.box.center)

    def draw_key(self, canvas: Canvas) -> None:
        """It is in the tip."""

    def draw_tip(self, canvas: Canvas) -> None:
        text = common_text.WITH_KEY(label=self.label, key=self.key) if self.key else self.label
        width = font(canvas.px(theme.SMALL), "Bold").size(text)[0] + canvas.px(24)
        tip = Rect(0, 0, width, canvas.px(36)).move_to(
            midtop=self.box.move(0, canvas.px(10)).midbottom
        )
        if self.box.centery > canvas.area.centery:
            tip.bottom = self.box.top - canvas.px(10)
        draw_tag(canvas, text, tip)


@dataclass
class Card(Button):
    """Its screen paints it. `on` marks the chosen one of several."""

    paint: Callable[[Canvas, Rect], None] = field(kw_only=True)
    colour: theme.Colour | None = field(default=None, kw_only=True)

    def draw(self, canvas: Canvas, pointer: Pixel | None, focused: bool) -> None:
        palette = canvas.palette
        plain = palette.panel if self.on is False else palette.button
        _face(canvas, self.box, self.colour or plain, bool(pointer))
        self.paint(canvas, self.box.copy())
        if self.on:
            canvas.outline(self.box, palette.text, 3)
        if focused:
            canvas.focus_ring(self.box)
