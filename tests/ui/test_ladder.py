"""The ladder, stars, players and the other ways to play, as a player meets them."""

from dataclasses import replace

import pygame
import pytest
from pygame import Vector2
from support import match_of

from fourfall.players.ladder import BEGINNER, Rung
from fourfall.players.levels import EASY, HARD, MEDIUM
from fourfall.players.perfect import PERFECT
from fourfall.players.player import HUMAN
from fourfall.rules.position import Side
from fourfall.rules.rules import MODES, Rules
from fourfall.session.match import Match
from fourfall.session.records import Star
from fourfall.session.series import Options, Start, bundled_starts
from fourfall.text import game as say
from fourfall.ui.toolkit import theme
from fourfall.ui.toolkit.confetti import Confetti
from fourfall.variants.modes import CLASSIC, variant_named


def win(player, opponent=EASY, *, second=False, keys="3"):
    """One move from a win, in a game that counts."""
    seats, moves = ((opponent, HUMAN), "1445566") if second else ((HUMAN, opponent), "445566")
    game = player.sit(moves, seats=seats)
    player.press(*keys)
    return game


def finish(player):
    for _ in range(12):
        player.tick(0.5)


def lose(player, opponent=MEDIUM):
    game = player.sit("1415167", seats=(HUMAN, opponent))
    player.wait_until(lambda: game.ending)
    finish(player)


def test_a_first_game_is_one_click_away_and_shows_what_to_do(player):
    assert "Up next: Pip" in player.sees() and len(player.widgets()) == 12
    player.click("play")
    assert player.screen.match.seats == (HUMAN, Rung(1))
    seen = player.sees()
    assert {"Pip", "Click where you want your disc to go", "Line them up like this to win"} <= set(
        seen
    )
    win(player)
    player.app.navigator.from_home()
    player.click("hard")
    assert player.screen.match.seats == (HUMAN, HARD) and "Your turn" in player.sees()
    assert "Line them up like this to win" not in player.sees()


def test_a_win_is_celebrated_and_the_next_opponent_steps_up(player):
    win(player)
    finish(player)
    cues = [name for name in player.heard if not name.startswith("drop")]
    assert cues == [*(f"light {n}" for n in range(4)), "win", "star 0", "star 1", "step-up"]
    assert {"You win", "Clover", "Waddle", "Up next", "2"} <= set(player.sees())
    player.press("return")
    assert player.screen.match.seats == (HUMAN, Rung(5)) and player.screen.match.moves == []
    player.relaunch()
    assert "Up next: Waddle" in player.sees()


def test_beating_perfect_is_the_grandest(player):
    win(player, PERFECT)
    finish(player)
    assert "You beat the best!" in player.sees() and "grand-win" in player.heard
    assert "next" not in player.widgets()


def test_a_click_skips_the_celebration_and_presses_nothing(player):
    game = win(player)
    player.tick(1.5)
    assert "next" not in player.widgets()
    player.click_at(game._table.buttons.center)
    assert game.match.outcome and "next" in player.widgets()


def test_reduced_motion_says_it_all(player):
    player.app.settings.reduced_motion = True
    win(player)
    player.tick(1)
    assert "You win" in player.sees()
    finish(player)
    assert {"You win", "Next: Waddle", "2"} <= set(player.sees())


@pytest.mark.parametrize(
    ("second", "keys", "stars", "is_rated"),
    [
        (False, "3", Star.WIN | Star.UNAIDED, True),
        (True, "3", Star.WIN | Star.SECOND | Star.UNAIDED, True),
        (False, "h3", Star.WIN, False),
        (False, "aa3", Star.WIN, False),
        (False, "uy3", Star.WIN, False),
        (False, ["t", "escape", "3"], Star.WIN, False),
    ],
)
def test_stars_and_the_rating(player, second, keys, stars, is_rated):
    win(player, second=second, keys=keys)
    finish(player)
    progress = player.progress()
    assert progress.stars == {("classic", "easy"): stars}
    assert ("classic" in progress.ratings) == is_rated != ("With help: not rated" in player.sees())
    if is_rated:
        mean = round(progress.ratings["classic"].mean)
        assert mean > 600 and f"Rating {mean} ({mean - 600:+})" in player.sees()


def test_help_is_still_known_after_a_relaunch(player):
    player.sit("4455", seats=(HUMAN, EASY))
    player.press("h")
    player.relaunch()
    player.click("continue")
    assert "With help: not rated" in player.sees()


def test_an_undone_loss_stays_and_says_so(player):
    lose(player)
    assert {"Maple wins", "See why", "You made me work for that."} <= set(player.sees())
    player.press("u")
    assert "the loss stays in your record" in player.app.toast_text
    assert player.progress().records["classic", "medium"].losses == 1


def test_an_easier_opponent_is_offered_after_three_losses(player):
    offers = []
    for _ in range(3):
        lose(player)
        offers.append("Try Puddle" in player.sees())
    assert offers == [False, False, True]


def test_any_rung_can_be_played(player):
    player.click("ladder", "inky", "Play Inky")
    assert player.screen.match.seats == (HUMAN, Rung(9))


def test_only_a_win_moves_the_next_opponent(player):
    win(player, Rung(1))
    lose(player, HARD)
    player.relaunch()
    assert "Up next: Biscuit" in player.sees()
    player.click("play")
    assert player.screen.match.seats == (HUMAN, Rung(2))


@pytest.mark.parametrize(
    ("game", "goal"),
    [
        ("classic", "Go second, last 41 moves"),
        ("classic 5x4 connect 3", "Go second, last 9 moves"),
        ("classic 4x4", "Draw going second"),
        ("classic 6x4", "Win going second"),
    ],
)
def test_the_goals_against_perfect_are_what_is_possible(player, game, goal):
    player.app.settings.mode = game
    player.click("ladder", "orbit")
    player.wait_until(lambda: goal in player.sees())


def pixels(player, box):
    player.sees()
    return pygame.surfarray.array3d(player.app.canvas.surface.subsurface(box)).astype(int)


@pytest.mark.parametrize("size", [(540, 400), (1280, 800), (600, 900)])
@pytest.mark.parametrize(
    ("mode", "moves"),
    [
        ("classic", "1212121"),
        ("classic 4x10", "1212121"),
        ("popout 12x4", "1,2,1,2,1,2,1"),
        ("five", "h1,a1,h2,a2,h3,a3,h4,a4,h5"),
    ],
)
def test_the_banner_leaves_the_whole_board_in_sight(player, size, mode, moves):
    player.resize(*size)
    player.app.settings.reduced_motion = True
    *before, last = Match.written(variant_named(mode), moves).moves
    game = player.sit(mode=mode, seats=(HUMAN, EASY))
    game.host.begin(replace(game.series, match=Match(game.match.start, game.match.seats, before)))
    player.click_move(last)
    player.tick(2.5)
    board = getattr(game.view, "face", game.view.box)
    assert "You win" in player.sees() and "next" not in player.widgets()
    during = pixels(player, board)
    finish(player)
    # The glow round a portrait reaches the board's edge.
    assert abs(during - pixels(player, board)).max() < 30


def test_confetti_passes_behind_words(player):
    canvas, confetti = player.app.canvas, Confetti(5, [(255, 0, 0)])
    words = canvas.text("You beat the best!", canvas.area, theme.HUGE)
    inside, around = (canvas.surface.subsurface(box) for box in (words, words.inflate(80, 80)))
    before = [pygame.image.tobytes(each, "RGB") for each in (inside, around)]
    for frame in range(100):
        confetti.draw(canvas, frame / 20)
    assert pygame.image.tobytes(inside, "RGB") == before[0]
    assert pygame.image.tobytes(around, "RGB") != before[1]


def is_ringed(player, cell):
    player.sees()
    view = player.screen.view
    at = view.centre_of(cell) + Vector2(view.cell * 0.42, 0)
    return player.app.canvas.surface.get_at(at)[:3] == theme.NIGHT.accent


@pytest.mark.parametrize("still", [False, True])
@pytest.mark.parametrize(
    ("moves", "words", "cell"),
    [
        ("121212", "Make your line here!", (0, 3)),
        ("124272", "Block here!", (1, 3)),
        ("-", "Try here!", (3, 0)),
    ],
)
def test_a_childs_hint_is_one_click_one_cell_and_a_few_words(player, moves, words, cell, still):
    player.app.settings.reduced_motion = still
    game = player.sit(moves, seats=(HUMAN, Rung(3)))
    player.click("Hint (win 1 star fewer)")
    player.wait_until(lambda: words in player.sees())
    assert {"You", "Bramble", "Hint"} <= set(player.sees()) and is_ringed(player, cell)
    player.press("return")
    assert game.match.positions[-1].pieces()[cell] is Side.FIRST
    assert not {words, "With help: not rated"} & set(player.sees())


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_a_child_is_told_six_words_at_most(player, language):
    player.app.set_language(language)
    hints = say.TRY_HERE, say.BLOCK_HERE, say.LINE_HERE, say.POP_HERE, say.TAKE_THE_DRAW
    losses = say.MISSED_BLOCK, say.TWO_WAYS, say.OPENED, say.THIS_POP
    assert max(len(each(name="Pip").split()) for each in (*hints, *losses)) <= 6


def test_a_hint_is_free_once_its_star_is_won_and_between_friends(player):
    win(player)
    player.app.store.flush()
    for seats in ((HUMAN, EASY), (HUMAN, HUMAN)):
        player.sit("44", seats=seats)
        assert player.find("hint").label == "Hint"


@pytest.mark.parametrize(
    ("mode", "moves", "words", "cells"),
    [
        ("classic", "1212131", "Next time, block here!", [(0, 3)]),
        ("classic", "4455613", "Pip had two ways to win", [(2, 0), (6, 0)]),
        ("classic", "122337144", "Your move let Pip play here", [(3, 1)]),
        ("popout", "4,1,7,2,7,3,6,4,p4", "This pop gave Pip a line", [(3, 0)]),
        ("five", "h1,a1,h2,a2,h3,a3,h4,a5,h5", "Next time, block here!", [(7, 4)]),
    ],
)
def test_see_why_shows_a_child_one_picture_before_the_review(player, mode, moves, words, cells):
    player.sit(moves, mode, (HUMAN, BEGINNER) if mode == "popout" else (BEGINNER, HUMAN))
    player.click("See why")
    assert words in player.sees() and not any("%" in text for text in player.sees())
    assert all(is_ringed(player, cell) for cell in cells)
    player.click("Review")
    assert player.screen_name == "ReviewScreen"


def test_remarks_can_be_switched_off(player):
    player.click("easy")
    assert "Hop to it!" in player.sees()
    player.app.settings.remarks = False
    assert "Hop to it!" not in player.sees()


def test_each_player_has_a_ladder_of_their_own(player):
    player.click("easy")
    first = player.screen.series.people
    player.app.navigator.from_home()
    player.click("players", "new")
    player.type("Lion")
    player.click("back", "easy")
    game = player.screen
    assert game.series.people != first and "Lion" in player.sees()
    game.host.begin(replace(game.series, match=match_of("445566", seats=game.match.seats)))
    player.press("3")
    assert player.progress().total_stars == 2
    player.relaunch()
    player.click("players", "player-first", "back")
    assert "Up next: Pip" in player.sees()


def test_two_named_players_keep_a_tally_from_day_to_day(player):
    player.click("friends")
    for name, text in (("name-0", "Left"), ("name-1", "Right")):
        player.click(name)
        player.type(text)
    player.click("start")
    player.press(*"71212121")
    finish(player)
    assert "Right wins" in player.sees()
    player.relaunch()
    player.click("friends")
    assert "Left 0 – 1 Right" in player.sees()
    left, right = (each.id for each in player.app.settings.profiles)
    assert player.app.store.archive.head_to_head(left, right)[:3] == (0, 0, 1)
    assert player.app.store.archive.head_to_head(right, left)[:3] == (1, 0, 0)
    assert [each.name for each in player.app.settings.profiles] == ["Left", "Right"]


@pytest.mark.parametrize("start", [Start.MIXED, Start.HEAD])
def test_a_dealt_start_stays_under_undo_and_is_dealt_again(player, start):
    player.app.change_profile("start", start.value)
    player.click("friends", "start")
    game = player.screen
    player.press("1", "u", "u")
    assert tuple(game.match.moves) in bundled_starts(CLASSIC, start)
    assert len({game.series.rematch().given for _ in range(20)}) > 1


def warned_columns(player, row):
    finish(player)
    view, surface = player.screen.view, player.app.canvas.surface
    rings = [view.centre_of((column, row)) + Vector2(view.cell * 0.43, 0) for column in range(7)]
    return [n for n, at in enumerate(rings, 1) if surface.get_at(at)[:3] == theme.NIGHT.warning]


def test_each_seat_has_its_own_danger_warning(player):
    player.click("friends", "danger-1", "start")
    player.press(*"12121")
    assert warned_columns(player, 3) == [1] and player.screen.series.had_help
    player.press("2")
    player.relaunch()
    player.click("continue")
    assert warned_columns(player, 3) == []
    player.click("menu")
    assert "Stop warning Panda" in player.sees()
    player.click("Warn Cat of danger")
    assert warned_columns(player, 3) == [2]


def test_options_chosen_for_two_players_reach_the_game(player):
    player.click("friends", "danger-0", "options")
    player.click_at(player.find("quick_fire").box.move(-9, 0).midright)
    player.click("done", "start")
    assert player.screen.series.options == Options(Start.EMPTY, (True, False), quick_fire=True)


def test_quick_fire_drops_the_disc_where_it_hovers_but_not_under_the_menu(player):
    player.app.change_profile("quick_fire", True)
    player.click("friends", "start")
    match = player.screen.match
    player.press(*"111111", "right", "right")
    player.click("menu")
    finish(player)
    player.press("escape")
    assert len(match.moves) == 6
    player.app.store.flush()
    finish(player)
    assert match.notation == "1111113" and "tick" in player.heard
    player.press("left", "left")
    player.app.store.flush()
    finish(player)
    assert match.notation == "11111132"


def test_several_fours_at_once_get_a_shout(player):
    player.sit("11223355", Rules.POINTS)
    player.press("4")
    player.tick(0.6)
    assert "Double!" in player.sees() and "double" in player.heard


def test_the_set_up_decides_who_starts(player):
    player.click("ladder")
    player.click_at(player.find("starter").box.center)
    player.click("start")
    assert player.screen.match.seats == (Rung(1), HUMAN)


def test_records_show_wins_then_draws_then_losses(player):
    win(player, MEDIUM)
    for _ in range(2):
        lose(player)
    player.app.navigator.from_home()
    player.click("players", "records")
    seen = player.sees()
    assert seen[seen.index("Maple") + 1] == "1 – 0 – 2"


def test_each_player_keeps_their_own_game_and_options(player):
    player.click("friends", "start")
    player.press("4")
    player.click("menu", "Warn Cat of danger", "back", "Save and leave", "players", "new", "done")
    assert "continue" not in player.widgets() and not player.app.settings.me.danger_warning
    player.click("friends", "start")
    player.press("7")
    player.relaunch()
    player.click("players", "player-first", "done", "continue")
    assert player.screen.match.notation == "4"
    assert player.screen.series.options.danger_warning == (True, False)


def test_a_name_typed_for_two_players_does_not_take_over_anybodys_stars(player):
    win(player)
    player.app.navigator.from_home()
    player.click("friends")
    assert "name-0" not in player.widgets()
    player.click("new-0", "name-0")
    player.type("Guest")
    player.click("name-1")
    player.type("guest")
    player.click("start")
    assert player.app.toast_text == "There is already a player called Guest."
    player.click("seat-1-first", "start")
    assert [each.name for each in player.app.settings.profiles] == ["", "Guest"]


def test_players_are_added_and_seated_by_their_pictures_with_no_keyboard(player):
    player.click("players", "new", "unicorn", "done", "friends", "options")
    assert "Unicorn's colour" in player.sees()
    player.click("done", "seat-0-first")
    assert {"Cat starts", "Unicorn starts"} <= set(player.sees())
    player.click("new-1", "start")
    assert {"Cat", "Panda"} <= set(player.sees())
    player.relaunch()
    assert [each.picture for each in player.app.settings.profiles] == ["cat", "unicorn", "panda"]


@pytest.mark.parametrize("mode", MODES.values())
def test_a_childs_game_keeps_the_tree_in_the_menu(player, mode):
    player.click("ladder", "game", str(mode), "start")
    assert not {"analysis", "history", "tree"} & set(player.widgets())
    player.click("menu", "Show tree")
    assert player.screen_name == "TreeScreen"
    player.press("escape", "t")
    assert player.screen_name == "TreeScreen"


def test_analysis_from_the_menu_has_an_icon_to_switch_it_off(player):
    game = player.sit("4455", seats=(HUMAN, Rung(3)))
    player.press("u")
    player.click("menu")
    player.resize(540, 400)
    assert len(player.widgets()) == 9 and player.app.canvas.area.contains(player.screen.box)
    player.click("Analysis")
    assert game.marks.is_on
    player.click("analysis")
    assert not game.marks.is_on and "analysis" not in player.widgets()
    player.sit("44", seats=(HUMAN, EASY))
    player.click("menu")
    assert "analysis" not in player.widgets()


def test_a_missed_block_offers_the_danger_warning_there_and_then(player):
    player.resize(1280, 800)
    game = player.sit("12121", seats=(MEDIUM, HUMAN))
    player.press("7")
    player.wait_until(lambda: game.ending)
    finish(player)
    player.click("Warn me of danger")
    assert "danger" not in player.widgets() and "a sign shows" in player.app.toast_text
    player.click("rematch")
    assert player.screen.series.options.danger_warning == (False, True)
