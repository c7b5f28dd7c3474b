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
