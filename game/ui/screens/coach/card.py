"""The coach's card: a heading, a sentence or two, and the drawing that goes with them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from pygame import Rect

from ....coach.diagram import Diagram
from ....engine.control import Control
from ....players.thinker import Request
from ....rules.position import Move, Position, Side
from ....text import coach as say
from ....text import common as common_text
from ....text.slides import Slide
from ...app import App
from ...boards.diagrams import draw_diagram, seconds_to_draw
from ...boards.view import LONG_AGO, BoardView
from ...toolkit import shapes, theme
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Button, IconButton, Widget

Tone = Literal["accent", "good", "warning", "bad", "muted"]


class Talk(NamedTuple):
    heading: str
    slides: list[Slide]
    tone: Tone = "accent"
    answer: Move | None = None
    """A hint's move. The first slide keeps it back, the second shows it, and the rest say why."""


Work = Callable[[Control], Iterable[Talk]]
"""It runs in the background. Each talk that it yields replaces the one before."""


def remark(heading: str, position: Position, text: str, tone: Tone = "accent") -> Talk:
    return Talk(heading, [Slide(Diagram(position), text)], tone)


class CoachCard:
    def __init__(self, app: App) -> None:
        self.talk: Talk | None = None
        self.index = 0
        self._app, self._thinker = app, app.thinkers["reason"]
        self._work: Work | None = None
        self._request: Request[None] | None = None
        self._arrived: list[Talk] = []
        self._shown_at = 0.0

    @property
    def slide(self) -> Slide | None:
        return self.talk.slides[self.index] if self.talk else None

    @property
    def has_more(self) -> bool:
        return self.talk is not None and self.index + 1 < len(self.talk.slides)

    @property
    def advised(self) -> Move | None:
        """A hint's move, once it has been shown."""
        return self.talk.answer if self.talk and self.index else None

    @property
    def _is_before_the_why(self) -> bool:
        return self.talk is not None and self.talk.answer is not None and self.index <= 1

    def tell(self, talk: Talk | None, then: Work | None = None) -> None:
        """Show `talk` now, and what `then` works out as it comes. None closes the card."""
        self._thinker.cancel()
        self.talk, self._work, self._request, self._arrived = talk, then, None, []
        self.turn_to(0)

    def turn_to(self, index: int) -> None:
        self.index, self._shown_at = index, self._app.now

    def update(self) -> bool:
        """Gives whether there is something new to show."""
        work, arrived, was_working = self._work, self._arrived, self._work is not None
        # Going to another screen cancels every search.
        if work and (not self._request or self._request.control.cancelled):
            self._request = self._thinker.ask(lambda control: arrived.extend(work(control)))
        if self._request and self._request.finished.is_set():
            self._request.take()
            self._work = self._request = None
        if arrived and arrived[-1] is not self.talk:
            before, self.talk = self.slide, arrived[-1]
            self.index = min(self.index, len(self.talk.slides) - 1)
            self._shown_at = self._shown_at if self.slide == before else self._app.now
        is_drawing = (
            self.slide is not None and self._age <= seconds_to_draw(self.slide.diagram) + 0.1
        )
        return is_drawing or (was_working and (not self._work or bool(arrived)))

    @property
    def _age(self) -> float:
        return -LONG_AGO if self._app.settings.reduced_motion else self._app.now - self._shown_at

    def is_elsewhere(self, view: BoardView) -> bool:
        """Whether the drawing is of another position than the one on the board."""
        if not self.slide:
            return False
        pieces, diagram = view.position.pieces(), self.slide.diagram
        return pieces not in (
            diagram.position.pieces(),
            diagram.position.pieces() | dict(diagram.ghosts[:1]),
        )

    def draw_board(self, canvas: Canvas, view: BoardView, ghost: Side | None) -> BoardView:
        """Gives the view that was drawn: a copy, if the drawing is of another position."""
        diagram = self.slide.diagram if self.slide else None
        shown = view.showing(diagram.position) if diagram and self.is_elsewhere(view) else view
        is_busy = diagram is not None and bool(diagram.ghosts or diagram.owned)
        shown.draw(canvas, None if is_busy or shown is not view else ghost)
        if diagram and view.age(view.landed_at) >= 0:
            draw_diagram(canvas, shown, diagram, self._age)
        return shown

    def layout(
        self, canvas: Canvas, box: Rect, buttons: Sequence[Button] = (), *, more: str = ""
    ) -> list[Widget]:
        """`buttons` get their boxes here. `more` labels the way on from the first slide."""
        self._box, inside = box, canvas.inset(box, 14, 14)
        is_paged = self.talk is not None and len(self.talk.slides) > 1
        column = (
            canvas.cut(inside, "right", 210) if canvas.upright and (buttons or is_paged) else inside
        )
        for button in reversed(buttons):
            button.box = canvas.cut(column, "bottom", 52, 12)
        widgets: list[Widget] = [*buttons]
        if is_paged:
            row = canvas.cut(column, "bottom", 52, 12)
            if self.index:
                back = partial(self.turn_to, self.index - 1)
                widgets.insert(
                    0,
                    IconButton(
                        "slide-back",
                        canvas.cut(row, "left", 52, 8),
                        back,
                        common_text.PREVIOUS(),
                        icon="back",
                    ),
                )
            onward = say.WHY() if self._is_before_the_why else common_text.NEXT()
            label = onward if self.index else more or say.SHOW_ME()
            on = partial(self.turn_to, self.index + 1)
            widgets.insert(0, Button("slide-next", row, on, label, key="N", enabled=self.has_more))
        self._inside = inside
        return widgets

    def draw(self, canvas: Canvas) -> None:
        if not (self.talk and self.slide):
            return
        palette, inside, count = canvas.palette, self._inside.copy(), len(self.talk.slides)
        colour = getattr(palette, self.talk.tone)
        canvas.panel(self._box)
        canvas.outline(self._box, colour, 2.5)
        heading = canvas.cut(inside, "top", 42 if canvas.upright else 78, 6)
        canvas.paragraph(self.talk.heading, heading, theme.LARGE, colour, "centre", "Black")
        footer = canvas.cut(inside, "bottom", 20, 2)
        canvas.paragraph(self.slide.text, inside, 25, align="centre")
        # A long row of dots would put off somebody who only wants the move.
        for number in range(count if count > 1 and not self._is_before_the_why else 0):
            dot = shapes.circle(canvas.px(10), colour if number == self.index else palette.edge)
            canvas.picture(
                dot, (footer.centerx + canvas.px(18) * (number - (count - 1) / 2), footer.centery)
            )
