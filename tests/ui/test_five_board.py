"""The look and the words of five in a row."""

import re

import pygame
import pytest
from pygame import Rect, Surface, Vector2

from fourfall.players.ladder import ladder
from fourfall.players.player import HUMAN
from fourfall.rules.position import Side
from fourfall.rules.rules import FIVE_SIZES
from fourfall.text.characters import CHARACTERS, character_in
from fourfall.ui.boards import wood
from fourfall.ui.boards.five_view import FiveView
from fourfall.ui.toolkit import theme
from fourfall.ui.toolkit.canvas import Canvas
from fourfall.variants.modes import FIVE, variant_named

DISC_WORDS = re.compile(r"\b(red|yellow|discs?|drops?|columns?|cells?)\b", re.IGNORECASE)


def drawn(mode="five", moves="-", side=600, palette=theme.NIGHT):
    pygame.font.init()
    view = FiveView(variant_named(mode).read_position(moves), Side.FIRST, lambda name: None)
    canvas = Canvas(Surface((side, side)), palette)
    view.fit(Rect(0, 0, side, side))
    view.draw(canvas)
    return view, canvas


def luminance(colour):
    linear = [((each / 255 + 0.055) / 1.055) ** 2.4 for each in colour[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def is_red(colour):
    return colour.r > 2 * colour.g + 40


def click(player, point):
    player.click_move(player.screen.view.position.read_moves(point)[0])


def pixel(player, cell):
    player.sees()
    return player.app.window.get_surface().get_at(player.screen.view.centre_of(cell))


@pytest.mark.parametrize("lines", FIVE_SIZES)
@pytest.mark.parametrize("side", [100, 380, 700])
def test_black_moves_first_and_a1_is_the_lower_left_corner(lines, side):
    last = f"{chr(96 + lines)}{lines}"
    view, canvas = drawn(f"five {lines}x{lines}", f"a1,{last}", side)
    corner = Vector2(view.cell * 1.4, -view.cell * 1.4)
    black, white = view.box.bottomleft + corner, view.box.topright - corner
    assert Rect(0, 0, side, side).contains(view.box)
    assert luminance(canvas.surface.get_at(black)) < 0.2 < luminance(canvas.surface.get_at(white))
    assert [view.position.move_name(view.move_at(at)) for at in (black, white)] == ["a1", last]
    assert side < 380 or {"A", "1", last[0].upper(), str(lines)} <= set(canvas.written)


@pytest.mark.parametrize(("lines", "count"), [(9, 5), (12, 4), (15, 5), (19, 9), (20, 4)])
def test_the_star_points_are_symmetrical(lines, count):
    points = set(wood.star_points(lines))
    assert len(points) == count and points == {(lines - 1 - y, x) for x, y in points}


@pytest.mark.parametrize("palette", [theme.NIGHT, theme.HIGH_CONTRAST])
def test_the_coordinates_stand_out_from_the_wood(palette):
    face = wood.board(15, 40, 54, palette)
    for along in range(54, 620, 40):
        for place in ((along, face.height - 20), (20, along)):
            assert (luminance(face.get_at(place)) + 0.05) / (luminance(theme.BURNT) + 0.05) >= 4.5


def test_the_keys_and_the_gamepad_go_up_the_rows_and_the_last_move_is_marked(player):
    game = player.sit("-", "five 9x9")
    player.press("up", "right", "return")
    for button in (pygame.CONTROLLER_BUTTON_DPAD_DOWN, pygame.CONTROLLER_BUTTON_A):
        player.post(pygame.CONTROLLERBUTTONDOWN, button=button, instance_id=0)
        player.tick(1)
    player.tick(1)
    assert game.match.notation == "f6,f5"
    assert [is_red(pixel(player, cell)) for cell in ((5, 5), (5, 4))] == [False, True]


@pytest.mark.parametrize(
    ("moves", "why", "in_it", "not_in_it"),
    [
        ("h8,a1,g8,c1,f10,e1,f9,g1,b12,a15", "a double three", "h8,g8,f9,f10", "b12"),
        ("h8,a1,g8,c1,i8,e1,f9,g1,f10,i1,f11,k1,g9,m1,h10,a15", "a double four", "i8,f11", "g9"),
        ("c8,a1,d8,c1,e8,e1,g8,g1,h8,i1,f9,a15", "an overline", "c8,h8", "f9"),
    ],
)
def test_a_forbidden_point_has_a_cross_and_a_click_shows_why(player, moves, why, in_it, not_in_it):
    game = player.sit(moves, "five renju")

    def ringed(points):
        cells = map(game.match.position.landing, game.match.position.read_moves(points))
        return {is_red(pixel(player, (column, row + 0.41))) for column, row in cells}

    player.resize(1280, 800)
    assert is_red(pixel(player, (5, 7))) and ringed(in_it) == {False}
    click(player, "f8")
    assert any(text.startswith(f"F8 is {why}. Black may not") for text in player.sees())
    assert (ringed(in_it), ringed(not_in_it), game.match.notation) == ({True}, {False}, moves)
    click(player, "o15")
    assert not is_red(pixel(player, (5, 7))) and ringed(in_it) == {False}


def test_move_numbers_show_on_request_and_are_remembered(player):
    moves = "a1,b1,c1,d1,e1,f1,g1,h1,a3,b3"
    player.sit(moves, "five 9x9")
    assert "10" not in player.sees()
    player.click("menu", "Show move numbers")
    player.relaunch()
    player.sit(moves, "five 9x9")
    assert "10" in player.sees()
    player.press("l")
    assert "10" not in player.sees()


def test_no_screen_round_the_game_speaks_of_discs(player):
    player.app.settings.mode = "five"
    routes = [
        "ladder options",
        "friends options",
        "lab watch",
        "learn help",
        "play menu",
        "lab study edit",
    ]
    for route in routes:
        player.app.navigator.reset()
        player.click(*route.split())
        assert not DISC_WORDS.findall(" ".join(player.sees())), route
    player.sit("h8", "five")
    assert {"Black", "White", "White's turn"} <= set(player.sees())
    player.sit("-", "five", (HUMAN, ladder(FIVE)[0].seat))
    assert "Click a point to place your stone" in player.sees()
    said = " ".join(phrase() for name in CHARACTERS for phrase in character_in(name, FIVE))
    assert not DISC_WORDS.findall(said) and "perfect" not in said and "Never" not in said
