"""The graph of who stood to win after each move."""

import itertools

from pygame import Rect

from ....coach.review import Review
from ....rules.position import Side
from ...toolkit import shapes
from ...toolkit.canvas import Canvas

_TALLEST_SCORE = 12


def move_under(box: Rect, x: int, moves: int) -> int:
    """How many moves have been played at this point of the graph."""
    return max(1, min((x - box.left) * moves // box.width + 1, moves))


def draw_graph(canvas: Canvas, box: Rect, review: Review, played: int, red_side: Side) -> None:
    """A bar for each move, up when the first player stands to win. A dot marks a slip."""
    palette, count = canvas.palette, len(review.moves)
    canvas.panel(canvas.inset(box, -6, -6))
    canvas.surface.fill(palette.edge, (box.left, box.centery, box.width, canvas.px(1)))
    edges = [box.left + box.width * ply // max(1, count) for ply in range(count + 1)]
    for ply, (left, right) in enumerate(itertools.pairwise(edges)):
        column, judgement = Rect(left, box.top, right - left, box.height), review.judgements[ply]
        if ply + 1 == played:
            canvas.outline(column, palette.accent, 2, 4)
        leader = None
        if judgement and judgement.scores:
            score, mover = judgement.scores[1], review.positions[ply].turn
            leader = None if not score else mover if score > 0 else mover.other
            colour = palette.muted if leader is None else palette.disc(leader is red_side)
            canvas.fill(_bar(canvas, column, score, leader), colour, 2)
        else:
            canvas.picture(shapes.circle(canvas.px(7), palette.muted, 1.2), column.center)
        if judgement and (judgement.lapse or judgement.changed_outcome):
            mark = canvas.centred(30, 24).move_to(centerx=column.centerx)
            mark.centery = box.centery + box.height // 4 * (1 if leader is Side.FIRST else -1)
            canvas.picture(
                shapes.circle(min(canvas.px(11), max(3, column.width - 2)), palette.text),
                mark.center,
            )


def _bar(canvas: Canvas, column: Rect, score: int, leader: Side | None) -> Rect:
    bar = column.inflate(-min(canvas.px(5), column.width // 3), 0)
    if leader is None:
        return bar.move_to(height=canvas.px(4)).move_to(centery=column.centery)
    bar.height = round(
        column.height * (0.2 + 0.28 * min(abs(score), _TALLEST_SCORE) / _TALLEST_SCORE)
    )
    return bar.move_to(top=column.centery - bar.height * (leader is Side.FIRST))
