"""Beside a review's board: each side's accuracy, the moments worth a look, and the graph."""

import itertools
import math
from collections.abc import Callable
from functools import partial

from pygame import Rect

from ....coach.moments import moments
from ....coach.review import Judgement, Review
from ....rules.position import Position, Side
from ....session.colours import colour_of
from ....session.series import Series
from ....text import coach as say
from ....text import game as game_text
from ....text import review as review_text
from ...boards import art
from ...toolkit import shapes, theme
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Button, Widget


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
        judgements = self._review.judgements
        praised = [ply for ply, judged in enumerate(judgements) if judged and judged.praise]
        listed = sorted(self.moments, key=lambda ply: (ply in praised, ply))
        buttons = [
            Button(
                f"moment-{number}",
                place,
                partial(go, ply + 1),
                say.MOMENT(
                    n=self._review.first + ply, heading=review_text.heading(self._review, ply)
                ),
                on=ply + 1 == played,
                size=21,
            )
            for number, (ply, place) in enumerate(zip(listed, boxes, strict=False))
        ]
        return [*buttons, *more]

    def draw_legend(self, canvas: Canvas, box: Rect) -> None:
        """What a bar above the graph's line means, and one below."""
        for side, row in zip(Side, canvas.rows(box, 2, 0), strict=True):
            colour = canvas.palette.disc(self._series.colour(side))
            text = f"{review_text.AHEAD(name=self._names[side])} {'↑↓'[side]}"
            canvas.text(text, row, theme.SMALL, colour, "Bold", "right")

    def draw(self, canvas: Canvas, position: Position) -> None:
        palette, left = canvas.palette, self._review.pending
        boxes = (canvas.columns if canvas.upright else canvas.rows)(self._accuracy, 2)
        for side, box in zip(Side, boxes, strict=True):
            colour, inside, accuracy = (
                self._series.colour(side),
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
                art.piece(canvas.px(34), colour, palette),
                canvas.cut(inside, "left", 34, 8).center,
            )
            if position.rules.counts_points:
                points = str(len(position.lines(side)))
                canvas.text(points, canvas.cut(inside, "right", 40, 4), 32, weight="Black")
            canvas.text(say.NAME(name=self._names[side]), inside, weight="Bold", align="left")
            if accuracy is None:
                why = game_text.CHECKING() if left else game_text.TOO_FEW_PROOFS()
                canvas.paragraph(why, figure, theme.SMALL, palette.muted)
            else:
                words = say.ROUGH_ACCURACY if self._review.is_weighed else say.ACCURACY
                canvas.text(words(percent=accuracy), figure, 26, weight="Black", align="left")
        is_proven = all(each and each.proven for each in self._review.judgements)
        heading = (
            review_text.PROVING(n=left)
            if left
            else say.MOMENTS()
            if self.moments
            else (say.NO_MOMENTS if is_proven else game_text.NO_SLIPS_SEEN)()
        )
        if self._heading:
            canvas.counter(heading, self._heading, theme.BODY, palette.muted, "Bold")


_TALLEST_SCORE, _TALLEST_ESTIMATE = 12, 0.85


def move_under(box: Rect, x: int, moves: int) -> int:
    """How many moves have been played at this point of the graph."""
    return max(1, min((x - box.left) * moves // box.width + 1, moves))


def draw_graph(canvas: Canvas, box: Rect, review: Review, played: int, red_side: Side) -> None:
    """A bar for each move, up when the first player stands to win. A dot marks a slip."""
    palette, count = canvas.palette, len(review.moves)
    canvas.panel(canvas.inset(box, -6, -6))
    canvas.surface.fill(palette.edge, (box.left, box.centery, box.width, canvas.px(1)))
    turned = review.deciding_ply()
    edges = [box.left + box.width * ply // max(1, count) for ply in range(count + 1)]
    for ply, (left, right) in enumerate(itertools.pairwise(edges)):
        column, judgement = Rect(left, box.top, right - left, box.height), review.judgements[ply]
        if ply + 1 == played:
            canvas.outline(column, palette.accent, 2, 4)
        leader = None
        if judgement and (score := _lead(judgement)) is not None:
            mover = review.positions[ply].turn
            leader = None if not score else mover if score > 0 else mover.other
            colour, rules = palette.muted, review.positions[ply].rules
            if leader is not None:
                colour = palette.disc(colour_of(leader, rules, red_side))
            canvas.fill(_bar(canvas, column, score, leader), colour, 2)
        else:
            canvas.picture(shapes.circle(canvas.px(7), palette.muted, 1.2), column.center)
        if judgement and (judgement.lapse or judgement.changed_outcome or ply == turned):
            mark = canvas.centred(30, 24).move_to(centerx=column.centerx)
            mark.centery = box.centery + box.height // 4 * (1 if leader is Side.FIRST else -1)
            canvas.picture(
                shapes.circle(min(canvas.px(11), max(3, column.width - 2)), palette.text),
                mark.center,
            )


def _lead(judged: Judgement) -> float | None:
    """How far ahead the move leaves its player, from -1 to 1. A proof's bar is never short."""
    if judged.values:
        value = judged.values[1]
        return (value.chance - 50) / 50 * (1 if value.proven else _TALLEST_ESTIMATE)
    if not judged.scores:
        return None
    score = judged.scores[1]
    return score and math.copysign(0.42 + 0.58 * min(abs(score) / _TALLEST_SCORE, 1), score)


def _bar(canvas: Canvas, column: Rect, lead: float, leader: Side | None) -> Rect:
    bar = column.inflate(-min(canvas.px(5), column.width // 3), 0)
    if leader is None:
        return bar.move_to(height=canvas.px(4)).move_to(centery=column.centery)
    bar.height = max(round(column.height * 0.48 * abs(lead)), canvas.px(2))
    return bar.move_to(top=column.centery - bar.height * (leader is Side.FIRST))
