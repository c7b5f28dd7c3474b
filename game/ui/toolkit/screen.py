"""What every screen does: lay out its widgets, move the focus among them, and draw them."""

from abc import ABC, abstractmethod
from typing import Protocol

from pygame import Surface

from ..platform.inputs import DIRECTIONS, Action, Click, Input, Key, Pixel, Point, Typed
from . import theme
from .canvas import Canvas
from .widgets import Area, Button, TextField, Widget


class Shell(Protocol):
    """What a screen needs from the window that it is in."""

    pointer: Pixel | None
    uses_keys: bool

    @property
    def canvas(self) -> Canvas: ...

    def play_sound(self, name: str) -> None: ...


class Screen(ABC):
    overlay = False
    """Whether the screen below stays in sight, dimmed."""
    may_stand = True
    """Whether it has an arrangement for a tall window."""
    home_widget = ""
    """If named, the only widget that a click gives the focus to, so that the keys still play."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.focus = ""
        """The name of the widget that the keys go to."""
        self._last_clicked = ""

    @abstractmethod
    def layout(self, canvas: Canvas) -> list[Widget]:
        """The widgets as things stand, in Tab order. Called before each input and each frame."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Everything but the widgets, which go on top."""

    def update(self) -> bool:
        """Catch up with the clock and the thinkers. Gives whether to draw again."""
        return False

    def keep_up(self) -> bool:
        """As `update`, but it is called under other screens too."""
        return False

    def close(self) -> None:  # noqa: B027
        """It has left the stack for good."""

    def pause(self) -> None:  # noqa: B027
        """Another screen covers or replaces this one, and its searches are cancelled."""

    def resume(self) -> None:  # noqa: B027
        """It is on top, for the first time or again."""

    def respond(self, given: Input) -> bool:
        """An input that no widget used. Gives whether the screen did."""
        return False

    def render(self, canvas: Canvas, *, on_top: bool) -> None:
        widgets = self.layout(canvas)
        focused = self._focused(widgets) if on_top else None
        self.draw(canvas)
        pointer = self._shell.pointer
        if focused and self._shell.uses_keys:
            _light_only(focused, widgets)
        for widget in widgets:
            is_under = on_top and pointer is not None and widget.box.collidepoint(pointer)
            widget.draw(canvas, pointer if is_under else None, widget is focused)
        self.draw_over(canvas)
        for widget in widgets if on_top and self._shell.uses_keys else ():
            widget.draw_key(canvas)
        pointed = (each for each in widgets if pointer and each.box.collidepoint(pointer))
        if on_top and (explained := next(pointed, None) if pointer else focused):
            explained.draw_tip(canvas)

    def draw_over(self, canvas: Canvas) -> None:  # noqa: B027
        """Whatever flies above the widgets."""

    def toast_top(self, canvas: Canvas) -> int:
        return canvas.px(76 if canvas.upright else 10)

    def handle(self, given: Input) -> bool:
        everything = self.layout(self._shell.canvas)
        widgets, focused = [each for each in everything if each.enabled], self._focused(everything)
        if given == Key(" ") and not isinstance(focused, TextField):
            given = Action.CONFIRM
        elif isinstance(given, Key | Typed) and not isinstance(focused, TextField):
            focused = self._begin_typing(widgets, given) or focused
        if isinstance(given, Click):
            return self._click(widgets, given)
        if isinstance(given, Point):
            return any(each.handle(given) for each in widgets if each.box.collidepoint(given.at))
        if focused and focused.enabled and self._offer(focused, given):
            return True
        if isinstance(given, Key):
            for widget in widgets:
                if widget.key == given.name:
                    return self._offer(widget, given)
        if focused and (given is Action.NEXT or given is Action.PREVIOUS):
            order = everything if given is Action.NEXT else everything[::-1]
            after = order.index(focused) + 1
            self.focus = next(each for each in order[after:] + order if each.enabled).name
            return True
        if focused and isinstance(given, Action) and given in DIRECTIONS:
            self.focus = (_neighbour(focused, widgets, DIRECTIONS[given]) or focused).name
            return True
        return self.respond(given)

    def _begin_typing(self, widgets: list[Widget], given: Key | Typed) -> Widget | None:
        """An empty field says "type here", so it takes the letters wherever the focus was."""
        empty = (each for each in widgets if isinstance(each, TextField) and not each.text)
        if given != Typed(" ") and (field := next(empty, None)):
            self.focus = field.name
            return field
        return None

    def _focused(self, widgets: list[Widget]) -> Widget | None:
        """A button keeps the focus when it is greyed, so that one press too many does nothing."""
        enabled = [widget for widget in widgets if widget.enabled]
        focused = next((each for each in widgets if each.name == self.focus), None)
        if not focused and enabled:
            focused = enabled[0]
            self.focus = focused.name
        return focused

    def _offer(self, widget: Widget, given: Input) -> bool:
        used = widget.handle(given)
        if used and not isinstance(widget, Area):
            self._shell.play_sound("click")
        return used

    def _click(self, widgets: list[Widget], click: Click) -> bool:
        widget = next((each for each in widgets if each.box.collidepoint(click.at)), None)
        previous, self._last_clicked = self._last_clicked, widget.name if widget else ""
        # The second half of a double click must not land on whatever the first half revealed.
        if not widget or (click.repeated and widget.name != previous):
            self._last_clicked = ""
            return False
        if self.home_widget in ("", widget.name):
            self.focus = widget.name
        return self._offer(widget, click)

    def forget_click(self) -> None:
        self._last_clicked = ""


def _light_only(focused: Widget, widgets: list[Widget]) -> None:
    """The bright button looks like the one that Enter presses, so with the keys it is."""
    if isinstance(focused, Button) and focused.enabled:
        for each in widgets:
            if isinstance(each, Button):
                each.primary = each is focused and each.on is None


def _neighbour(start: Widget, widgets: list[Widget], direction: Pixel) -> Widget | None:
    """The nearest widget that way, preferring those straight ahead."""
    here, (across, down) = start.box, direction

    def distance(widget: Widget) -> tuple[int, int]:
        there = widget.box
        gap_x = max(there.left - here.right, here.left - there.right, 0)
        gap_y = max(there.top - here.bottom, here.top - there.bottom, 0)
        gap = gap_x + 3 * gap_y if across else gap_y + gap_x // 3
        return gap, abs(there.x - here.x) + abs(there.y - here.y)

    def is_ahead(widget: Widget) -> bool:
        there = widget.box
        if across:
            return there.left >= here.right if across > 0 else there.right <= here.left
        return there.top >= here.bottom if down > 0 else there.bottom <= here.top

    return min(filter(is_ahead, widgets), key=distance, default=None)


class Transition:
    def __init__(self) -> None:
        self._old: Surface | None = None
        self._since, self._slide = 0.0, 0

    @property
    def is_running(self) -> bool:
        return self._old is not None

    def begin(self, shown: Surface, now: float, slide: int) -> None:
        """`slide` is the side that the new screen comes from: 1 right, -1 left, 0 neither."""
        # One still running lets go of its picture first, since each is as large as the window.
        self._old = None
        self._old, self._since, self._slide = shown.copy(), now, slide

    def draw(self, canvas: Canvas, now: float) -> None:
        left = 1 - theme.progress(now - self._since, theme.TRANSITION_SECONDS)
        if not self._old or left <= 0 or self._old.size != canvas.surface.size:
            self._old = None
            return
        canvas.surface.scroll(round(self._slide * left * canvas.px(48)), 0)
        # At exactly 255, pygame takes a path that is ten times as slow.
        self._old.set_alpha(round(254 * left))
        canvas.surface.blit(self._old)
