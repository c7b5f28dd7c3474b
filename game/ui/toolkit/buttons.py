"""Things to press: with words, with an icon, or with a picture."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pygame import Rect

from ...text import common as common_text
from ..platform.inputs import Action, Click, Input, Key, Pixel
from . import shapes, theme
from .canvas import Canvas, font
from .icons import icon
from .widgets import Widget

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
