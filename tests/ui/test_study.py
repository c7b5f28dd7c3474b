"""The analysis board, its editor, and the ways in and out."""

import pygame
import pytest

from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.variants.modes import CLASSIC, VARIANTS


def paint(player, *cells):
    for cell in cells:
        player.click_at(player.screen.view.centre_of(cell))


def drop_file(player, path):
    player.post(pygame.DROPFILE, file=str(path))
    player.tick()


def test_both_sides_are_played_with_variations_scores_and_reasons(player):
    player.click("lab", "study")
    player.press(*"6666425", "u", "1", "1")
    study = player.screen.study
    player.click("history")
    player.settle()
    assert (study.match.notation, study.branches) == ("666642", [4, 0])
    assert {"Win\nin 2", "Yellow wins in 2 with best play. Best now: 5."} <= set(player.sees())
    player.click("Why?")
    assert "threat" in player.screen.coach.slide.text
    player.press("y", "y")
    assert study.match.notation == "66664211"
    player.click("history", "branch-4")
    assert study.match.notation == "6666425"


def test_the_editor_says_what_is_impossible_and_then_lets_it_be_mended(player):
    player.click("lab", "study", "edit")
    paint(player, (0, 1))
    assert "That cannot be" in player.sees() and not player.find("done").enabled
    player.press("x")
    paint(player, (0, 0), (1, 0))
    player.click("mirror", "swap", "done")
    position = player.screen.match.position
    assert position.pieces() == {(6, 1): Side.SECOND, (6, 0): Side.FIRST, (5, 0): Side.FIRST}
    assert "Red to move" in player.sees()


def test_the_editor_works_by_keys_alone(player):
    player.click("lab", "study")
    player.press("e", "return", "up", "x", "return")
    assert player.screen.draft.pieces == {(3, 0): Side.FIRST, (3, 1): Side.SECOND}


@pytest.mark.parametrize("mode", VARIANTS)
def test_a_game_from_an_edited_board_is_saved_and_continued_whole(player, mode):
    player.click("lab", "study", "edit", "game", mode)
    paint(player, (0, 0), (1, 0))
    start = player.screen.position
    player.click("done", "play-on", "start")
    match = player.screen.match
    player.click_move(start.legal_moves()[-1])
    player.relaunch()
    player.click("continue")
    assert player.screen.match.positions[:2] == match.positions[:2] and match.start == start
    assert match.variant is VARIANTS[mode]


def test_what_is_copied_comes_back_as_the_same_game_with_nothing_given_away(player):
    match = player.sit("4632", Rules.POINTS).match
    player.press("c", mod=pygame.KMOD_CTRL)
    player.app.navigator.from_home()
    player.press("v", mod=pygame.KMOD_CTRL)
    assert "4 moves of Until full" in player.sees()
    player.click("Play on", "start")
    assert player.screen.match.positions == match.positions


def test_text_that_could_mean_two_things_is_asked_about(player):
    player.paste("d1 c1 e1 e2")
    assert {"Which game is this?", "Classic", "Five in a row"} <= set(player.sees())
    player.click("Classic", "study")
    assert player.screen.match.notation == "4355"
    player.paste("[3, 3, 4]")
    player.click("Columns from 0")
    assert player.screen.match.notation == "445"


def test_a_refused_emoji_is_named(player):
    player.paste("44\N{PARTY POPPER}")
    assert "party popper" in player.app.toast_text


def test_an_export_and_a_picture_are_saved(player, home):
    match = player.sit("h8,i9,h9", Rules.FIVE).match
    player.click(
        "menu", "share", "export", "sgf", "save", "save", "menu", "share", "picture", "save"
    )
    assert pygame.image.load(home / "board-1.png").width > 900
    drop_file(player, home / "game-1.sgf")
    player.click("study")
    assert player.screen.match.positions == match.positions


def test_a_position_outlives_a_change_of_mode_leaving_and_a_slip_in_the_editor(player):
    player.click("lab", "study")
    player.press(*"4453")
    for game in ("points", "popout", "classic 8x7", "five", "classic"):
        player.click("game", game)
    player.click("back", "study")
    assert (player.screen.match.variant, player.screen.match.notation) == (CLASSIC, "4453")
    player.click("edit", "clear", "undo")
    assert len(player.screen.draft.pieces) == 4


RED_AHEAD = ".......\n" * 4 + "...Y...\n..YRRR.\n"


def red_cells(screen):
    pieces = screen.match.position.pieces()
    return sorted(cell for cell, side in pieces.items() if side is screen.view.red_side)


@pytest.mark.parametrize("onward", [("study",), ("play-on", "start")])
def test_a_board_pasted_at_the_menu_keeps_its_colours(player, onward):
    player.paste(RED_AHEAD)
    player.click("Classic", *onward)
    assert red_cells(player.screen) == [(3, 0), (4, 0), (5, 0)]


def test_a_board_pasted_into_a_game_keeps_its_colours(player):
    player.sit("")
    player.paste(f"classic:\n{RED_AHEAD}")
    assert red_cells(player.screen) == [(3, 0), (4, 0), (5, 0)]


@pytest.mark.parametrize("is_dropped", [False, True])
def test_the_analysis_board_takes_a_board_in_its_own_mode(player, home, is_dropped):
    player.click("lab", "study")
    if is_dropped:
        (home / "board.txt").write_text(RED_AHEAD)
        drop_file(player, home / "board.txt")
    else:
        player.paste(RED_AHEAD)
    assert player.screen.match.variant is CLASSIC
    assert red_cells(player.screen) == [(3, 0), (4, 0), (5, 0)]


def test_the_analysis_board_keeps_its_colours_when_it_is_opened_again(player):
    player.click("lab", "study")
    player.paste(RED_AHEAD)
    player.click("back", "study")
    assert red_cells(player.screen) == [(3, 0), (4, 0), (5, 0)]
