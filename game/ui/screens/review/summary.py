"""Beside a review's board: each side's accuracy, and the moments worth a look."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from ....coach.moments import moments
from ....coach.review import Review
from ....rules.position import Side
from ....session.series import Series
from ....text import coaching as say
from ....text import review as review_text
from ...boards import art
from ...toolkit import theme
from ...toolkit.buttons import Button
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Widget


class Summary:
    def __init__(
        self, review: Review, series: Series, names: tuple[str, str], rating: int | None
    ) -> None:
        self._review, self._series, self._names, self._rating = review, series, names, rating

    @property
    def moments(self) -> list[int]:
        return moments(self._review, self._series.match.lone_human, self._rating)

    def layout(
        self, canvas: Canvas, box: Rect, played: int, go: Callable[[int], None], more: list[Button]
    ) -> list[Widget]:
        """`more` are buttons to go after the moments. They get their boxes here."""
        box = box.copy()
        self._accuracy = (
            canvas.cut(box, "top", 56, 10) if canvas.upright else canvas.cut(box, "top", 230, 40)
        )
        self._heading = Rect() if canvas.upright else canvas.cut(box, "top", 36, 6)
        boxes = (
            canvas.columns(box, 3 + len(more))
            if canvas.upright
            else [canvas.cut(box, "top", 56) for _ in range(3 + len(more))]
        )
        for button, place in zip(more, boxes[3:], strict=True):
            button.box = place
        buttons = [
            Button(
                f"moment-{number}",
                place,
                partial(go, ply + 1),
                say.MOMENT(n=ply + 1, heading=review_text.heading(self._review, ply)),
                on=ply + 1 == played,
                size=21,
            )
            for number, (ply, place) in enumerate(zip(sorted(self.moments), boxes, strict=False))
        ]
        return [*buttons, *more]

    def draw(self, canvas: Canvas) -> None:
        palette, left = canvas.palette, self._review.pending
        boxes = (canvas.columns if canvas.upright else canvas.rows)(self._accuracy, 2)
        for side, box in zip(Side, boxes, strict=True):
            red, inside, accuracy = (
                self._series.is_red(side),
                canvas.inset(box, 14, 8),
                self._review.accuracy(side),
            )
            canvas.panel(box)
            figure = (
                canvas.cut(inside, "right", 180)
                if canvas.upright
                else canvas.cut(inside, "bottom", 46, 0)
            )
            canvas.picture(
                art.disc(canvas.px(34), palette.disc(red), red),
                canvas.cut(inside, "left", 34, 8).center,
            )
            canvas.text(self._names[side], inside, weight="Bold", align="left")
            canvas.text(
                "" if accuracy is None else say.ACCURACY(percent=accuracy),
                figure,
                26,
                weight="Black",
                align="left",
            )
        heading = (
            review_text.PROVING(n=left)
            if left
            else say.MOMENTS()
            if self.moments
            else say.NO_MOMENTS()
        )
        if self._heading:
            canvas.counter(heading, self._heading, theme.BODY, palette.muted, "Bold")
