import pygame
import pytest
from pygame import Rect, Surface, Vector2

from fourfall.rules import five
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.ui.boards import art
from fourfall.ui.boards.five_view import FiveView
from fourfall.ui.toolkit import theme
from fourfall.ui.toolkit.canvas import Canvas
from fourfall.variants.modes import VARIANTS

PALETTES = [theme.NIGHT, theme.HIGH_CONTRAST]


def drawn(side=600, palette=theme.NIGHT, stone=None, ghost=None):
    pygame.font.init()
    position = VARIANTS[str(Rules.FIVE)].start()
    if stone:
        position = position.play(five.move_at(stone))
    view = FiveView(position, Side.SECOND, lambda name: None)
    canvas = Canvas(Surface((side, side)), palette)
    view.fit(Rect(0, 0, side, side))
    view.draw_pieces(canvas, ghost)
    return view, canvas


def luminance(colour):
    linear = [((each / 255 + 0.055) / 1.055) ** 2.4 for each in colour[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_the_board_draws_at_every_small_size():
    for side in range(68, 420, 16):
        view, canvas = drawn(side, stone=(0, 0), ghost=Side.SECOND)
        assert canvas.surface.get_at(view.centre_of((0, 0))).r > 100


@pytest.mark.parametrize("palette", PALETTES)
def test_each_place_has_a_dimple_where_a_click_finds_it(palette):
    view, canvas = drawn(palette=palette)
    for cell in [(0, 0), (14, 0), (6, 9), (14, 14)]:
        centre = view.centre_of(cell)
        beside = canvas.surface.get_at(centre + Vector2(view.cell / 4))
        assert luminance(canvas.surface.get_at(centre)) < luminance(beside) * 0.6
        assert view.move_at(centre) == five.move_at(cell)


@pytest.mark.parametrize("palette", PALETTES)
def test_the_coordinates_stand_out_from_the_frame(palette):
    _, canvas = drawn(palette=palette)
    assert {"A", "O", "1", "15"} <= set(canvas.written)
    face = art.five_face(40, 32, palette)
    for along in range(52, 620, 40):
        for place in ((along, 8), (16, along)):
            assert 1.05 / (luminance(face.get_at(place)) + 0.05) >= 4.5


def test_a_stone_casts_a_shadow():
    (view, bare), (_, played) = drawn(), drawn(stone=(5, 5))
    below = view.centre_of((5, 5)) + Vector2(0.1, 0.5) * view.cell
    assert luminance(played.surface.get_at(below)) < luminance(bare.surface.get_at(below)) * 0.6


def test_the_amber_preview_is_amber():
    view, canvas = drawn(ghost=Side.FIRST)
    colour = canvas.surface.get_at(view.centre_of((7.2, 7)))
    assert colour.r > colour.b + 150
