"""The graph of who stood to win after each move."""

import itertools

from pygame import Rect

from game.coach.review import Label, Review
from game.rules.position import Side
from game.ui.toolkit import shapes, theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import Colour, Palette

_TALLEST_SCORE = 12


def label_colour(label: Label, palette: Palette) -> Colour:
    colours = (palette.good, palette.text, palette.warning, palette.bad)
    return dict(zip(Label, colours, strict=True))[label]


def move_under(box: Rect, x: int, moves: int) -> int:
    """How many moves have been played at this point of the graph."""
    return max(1, min((x - box.left) * moves // box.width + 1, moves))


def draw_graph(canvas: Canvas, box: Rect, review: Review, played: int, red_side: Side) -> None:
    """A bar for each move: up when the first player stands to win, and down for the second."""
    palette, count = canvas.palette, len(review.moves)
    canvas.panel(canvas.inset(box, -6))
    canvas.surface.fill(palette.edge, (box.left, box.centery, box.width, canvas.px(1)))
    edges = [box.left + box.width * ply // count for ply in range(count + 1)]
    for ply, (left, right) in enumerate(itertools.pairwise(edges)):
        column, judgement = Rect(left, box.top, right - left, box.height), review.judgements[ply]
        if ply + 1 == played:
            canvas.outline(column, palette.accent, 2, 4)
        if not judgement or not judgement.scores:
            shapes.blit_centred(
                canvas.surface, shapes.circle(canvas.px(9), palette.muted, 1.2), column.center
            )
            continue
        score, mover = judgement.scores[1], review.positions[ply].turn
        leader = mover if score > 0 else mover.other
        bar = canvas.inset(column, 2.5).move_to(height=canvas.px(4)).move_to(centery=box.centery)
        if score:
            bar.height = round(
                box.height * (0.16 + 0.28 * min(abs(score), _TALLEST_SCORE) / _TALLEST_SCORE)
            )
            bar.top = box.centery - bar.height * (leader is Side.FIRST)
        canvas.fill(bar, palette.disc(leader is red_side) if score else palette.muted, 2)
        if judgement.label in (Label.MISTAKE, Label.BLUNDER):
            mark = canvas.centred(30, 24).move_to(centerx=column.centerx)
            mark.centery = box.centery + box.height // 4 * (
                1 if score and leader is Side.FIRST else -1
            )
            canvas.text(
                "!" if judgement.label is Label.MISTAKE else "!!", mark, theme.SMALL, weight="Black"
            )
