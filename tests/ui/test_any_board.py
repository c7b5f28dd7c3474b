"""Other sizes, Pop Out, and the shelf that chooses among them."""

import random

import pygame
import pytest
from support import DRAWN

from fourfall.coach.analysis import Value
from fourfall.players.levels import EASY
from fourfall.players.perfect import PERFECT
from fourfall.players.player import HUMAN
from fourfall.rules.rules import Rules
from fourfall.session.clock import nearest_legal
from fourfall.session.match import Match
from fourfall.session.records import Star, counted_result
from fourfall.session.series import Series
from fourfall.ui import routes
from fourfall.ui.toolkit.theme import NIGHT
from fourfall.variants.modes import POPOUT, variant_named

# Yellow is to move, and has the bottom discs of columns 3 and 4.
OPENING = "4435"
POP_3, POP_4 = 9, 10


def last_move(game):
    return game.match.position.move_name(game.match.moves[-1])


def hover(player, place):
    player.post(pygame.MOUSEMOTION, pos=tuple(map(int, place)), rel=(0, 0), buttons=(0, 0, 0))
    player.tick()


def pad(player, *buttons):
    for name in buttons:
        button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
        player.post(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=button)
        player.tick()


def colour_at(player, place):
    player.sees()
    return pygame.Vector3(player.app.window.get_surface().get_at(tuple(map(int, place)))[:3])


def test_the_top_row_of_keys_and_the_mouse_reach_all_twelve_columns(player):
    game = player.sit(mode="classic 12x10 connect 6")
    player.press(*"190-=")
    player.click_move(11)
    assert game.match.notation == "1,9,10,11,12,12"
    game = player.sit(mode="classic 5x4 connect 3")
    player.press("6", "0", "right", "right", "right", "return")
    assert game.match.notation == "1"


def test_a_handle_pops_once_and_undo_puts_the_disc_back(player):
    game = player.sit(OPENING, Rules.POPOUT)
    before, handle = dict(game.view.pieces), game.view.slot(POP_4).center
    player.click_at(handle)
    # Red's disc has come down, so there is a handle in the same place again.
    player.click_at(handle, after=0.1)
    assert game.match.notation == "4,4,3,5,p4" and player.heard.count("pop") == 1
    assert game.view.pieces[3, 0].slide > 0 and (3, 1) not in game.view.pieces
    player.press("u")
    assert [game.view.pieces[3, row].slide for row in (0, 1)] == [-1, -1]
    assert all(game.view.pieces[cell].colour == piece.colour for cell, piece in before.items())


def test_nothing_but_a_handle_pops(player):
    for attempt in (
        lambda view: player.click_at(view.centre_of((3, 0))),
        lambda view: player.click_at((view.slot(3).centerx, view.face.bottom)),
        lambda view: player.press("return"),
        lambda view: player.press("down", "4"),
        lambda view: player.press("down", "up", "return"),
        lambda view: (hover(player, view.slot(POP_4).center), player.press("return")),
    ):
        game = player.sit(OPENING, Rules.POPOUT)
        attempt(game.view)
        assert game.match.notation == OPENING + "4"
    player.click_at(game.view.slot(POP_4).center)
    assert game.match.notation == OPENING + "4"


def test_down_reaches_the_handles_by_keys_and_by_gamepad(player):
    game = player.sit(OPENING, Rules.POPOUT)
    player.press("down", "return", "return")
    assert game.match.notation == "4,4,3,5,p4,4"
    pad(player, "DPAD_DOWN", "DPAD_LEFT", "A")
    assert last_move(game) == "p3"
    player.press("down", "down")
    assert game.focus != "board"


def test_with_reduced_motion_the_popped_disc_lies_below_its_column(player):
    player.resize(1280, 800)
    player.app.settings.reduced_motion = True
    view = player.sit(OPENING, Rules.POPOUT).view
    below = (view.slot(POP_3).centerx + view.cell * 0.12, view.face.bottom)
    assert colour_at(player, below).distance_to(NIGHT.yellow) > 150
    player.click_move(POP_3)
    assert colour_at(player, below).distance_to(NIGHT.yellow) < 70


def test_the_view_follows_any_game_forwards_and_back(player):
    rng, game = random.Random(1), player.sit(mode="popout 4x4")
    for _ in range(150):
        if game.match.outcome or rng.random() < 0.3:
            game.host.undo()
        else:
            game.host.play(rng.choice(game.match.position.legal_moves()))
        shown = {cell: piece.colour == "red" for cell, piece in game.view.pieces.items()}
        assert shown == game.match.position.pieces()


@pytest.mark.parametrize("take", [("click", "Take the draw"), ("press", "up", "return")])
def test_a_full_board_offers_the_draw(player, take):
    game = player.sit(DRAWN[:-1], Rules.POPOUT)
    assert "draw" not in player.widgets()
    player.press(DRAWN[-1])
    getattr(player, take[0])(*take[1:])
    player.settle()
    assert last_move(game) == "draw"
    assert "The board was full, and Yellow took the draw." in player.sees()


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("1,2,p1,p2,1,2,p1,p2", "The same position came up three times."),
        ("4,1,7,2,7,3,6,4,p4", "That pop made a line for Red."),
    ],
)
def test_an_ending_that_the_board_does_not_explain_is_told(player, moves, why):
    player.sit(moves, Rules.POPOUT)
    assert why in player.sees()


def test_quick_fire_pops_only_when_it_cannot_drop():
    assert nearest_legal(POPOUT.read_position(OPENING), POP_4) == 3
    full = POPOUT.read_position(DRAWN)
    assert full.move_name(nearest_legal(full, 0)) == "p1"


def test_a_hint_aims_at_a_winning_pop_and_enter_plays_it(player):
    game = player.sit("4,1,1,2,2,3,3,4,4,7", Rules.POPOUT)
    assert game.match.position.completing_moves(game.match.position.turn) == [POP_4]
    player.press("h")
    player.settle()
    player.press("h", "return")
    assert last_move(game) == "p4" and game.match.outcome.winner == 0


def test_homes_board_is_the_chosen_game_and_opens_the_shelf(player):
    player.click("game", "Small")
    assert player.screen._demo.view.position.rules == Rules(5, 4, connect=3)
    player.press("right", "return", "right", "return")
    player.relaunch()
    player.click("easy")
    assert player.screen.match.rules == Rules(8, 7)


def test_your_own_game_stays_within_the_limits_and_its_line_fits(player):
    player.click("game", "own")
    player.press("down", *["right"] * 9, "down", *["right"] * 9, "down", *["right"] * 9)
    assert {"12 columns", "10 rows", "6 in a row"} <= set(player.sees())
    player.press("up", *["left"] * 9, "up", *["left"] * 7, "down", "down", "right")
    player.press("up", "up", "up", "right", "right")
    player.click("done")
    assert player.app.settings.mode == "popout 5x4 connect 5"


def test_records_list_the_games_that_were_played(player):
    for game, moves in (("classic 5x4 connect 3", "1212"), ("popout", "121212")):
        player.sit(moves, game, (HUMAN, EASY))
        player.press("1")
    player.progress()
    player.app.navigator.from_home(routes.Records())
    assert "Small · 1 of 2" in player.sees()
    player.press("right")
    assert {"Pop Out · 2 of 2", "1 – 0 – 0"} <= set(player.sees())


@pytest.mark.parametrize(("game", "is_perfect"), [("Small", True), ("Big", False)])
def test_the_top_opponent_is_called_perfect_only_where_it_is(player, game, is_perfect):
    player.click("ladder", "game", game, "orbit")
    seen = " ".join(player.sees()).lower()
    assert ("perfect" in seen) == ("never makes a mistake" in seen) == is_perfect


def test_a_draw_with_the_top_opponent_earns_stars_only_where_it_is_perfect():
    def stars(game, moves):
        match = Match.written(variant_named(game), moves, (HUMAN, PERFECT))
        assert match.outcome.winner is None
        return counted_result(Series(match)).stars

    assert stars("classic 4x4", "1212212134344343") == Star.WIN | Star.UNAIDED
    assert not stars("popout", "1,2,p1,p2,1,2,p1,p2")


FULL_POP_OUT = (
    "2,4,4,p4,4,4,3,1,p4,p1,p4,2,2,4,p2,1,1,4,4,p2,p2,1,3,1,2,p4,3,2,4,p1,1,3,p3,2,p2,3,2,2"
)


def test_the_draw_has_no_badge_above_a_column(player):
    game = player.sit(FULL_POP_OUT, "popout 4x4")
    player.press("a")
    player.settle()
    game.marks.analysis.values = {game.match.position.draw_move: Value(0, True)}
    assert "Take the draw" in player.sees() and "Draw" not in player.sees()


def test_narrow_columns_have_signs_and_no_words(player):
    player.sit("1,2", "classic 12x10")
    player.press("a")
    player.wait_until(lambda: "?" in player.sees())
    assert not any("Maybe" in text for text in player.sees())


def test_the_shelf_lights_only_the_game_that_is_set(player):
    player.click("game", "own")
    assert player.find("classic").on
    player.screen._pick_mode("popout")
    assert player.find("popout").on and not player.find("classic").on


def test_two_people_are_told_whose_turn_it_is_beside_the_pop_instruction(player):
    player.sit("-", "popout")
    player.press("1", "2")
    assert "Yellow's turn. Drop, or press Down to pop a disc out" in " ".join(player.sees())


def test_a_review_with_few_proofs_says_so(player):
    game = player.sit("1,12", "classic 12x10")
    player.app.navigator.open(routes.Review(game.series))
    player.settle()
    seen = " ".join(player.sees())
    assert "Too few moves proven" in seen and "No slips seen." in seen
