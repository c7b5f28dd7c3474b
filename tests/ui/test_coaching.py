import pygame
from support import decide

from game.players.levels import EASY, HARD
from game.players.player import HUMAN
from game.rules.position import Mode


def test_a_hint_is_for_one_position_and_analysis_stays_on(player):
    coaching = player.sit("44556").coaching
    player.press("h", "a")
    player.settle()
    assert coaching.caption("Yellow").startswith(
        "Column"
    ) and "Yellow wins in 1" in coaching.caption("Yellow")
    player.press("3")
    player.settle()
    assert not coaching.hinting and coaching.analysis.verdicts[6] == (18, True)


def test_five_has_a_hint_and_no_analysis(player):
    game = player.sit("h8,a1,i8,c1,k8,e1,l8", Mode.FIVE)
    player.press("h")
    player.settle()
    assert game.coaching.caption("Yellow") == "J8 blocks Yellow's five."
    assert "analysis" not in player.widgets()


def test_review_opens_at_the_deciding_move_and_lets_the_player_look_again(player):
    player.paste("4455332")
    player.settle()
    review = player.screen
    assert review.played == 4 and not review.revealed
    player.press("r", "1")
    assert review.retrying and len(review.view.pieces) == 3
    player.press("3")
    assert review.revealed
    player.click("Play from here", "Start")
    assert (player.screen.match.notation, player.screen.match.seats) == (
        "445",
        (EASY, HUMAN),
    )


def test_review_steps_by_keys_wheel_and_graph(player):
    player.paste("4455332")
    player.settle()
    review, seen = player.screen, []
    for step in (
        lambda: player.press("right"),
        lambda: player.post(pygame.MOUSEWHEEL, x=0, y=2),
        lambda: player.click_at(player.widgets()["graph"].box.move(-2, 0).midright),
    ):
        step()
        player.tick()
        seen.append(review.played)
    assert seen == [5, 3, 7]


def solve_puzzle(player):
    puzzle = player.screen
    while not puzzle.position.outcome():
        player.press(str(decide("perfect", puzzle.position).move + 1))
        player.settle()
        player.settle()


def test_puzzles_count_a_streak_that_a_wrong_move_ends(player):
    player.click("learn", "puzzles")
    puzzle = player.screen
    solve_puzzle(player)
    player.click("other")
    solve_puzzle(player)
    player.press("return")
    solve_puzzle(player)
    assert (puzzle.number, puzzle.record.streak) == (1, 2)
    player.press("n")
    start, right = puzzle.position, decide("perfect", puzzle.position).move
    player.press(str(next(move for move in start.legal_moves() if move != right) + 1))
    player.settle()
    assert (puzzle.position, puzzle.record.streak, puzzle.record.best_streak) == (start, 0, 2)
    player.relaunch()
    player.click("learn", "puzzles")
    assert player.screen.number == 1


def test_playing_on_from_a_review_keeps_the_players_side_and_colour(player):
    player.sit("4455332", seats=(HUMAN, HARD))
    player.settle()
    player.click("review")
    player.settle()
    player.press("left")
    player.click("Play from here", "Start")
    series = player.screen.series
    assert (series.match.moves[:3], series.match.seats[0], series.is_red(0)) == (
        [3, 3, 4],
        HUMAN,
        False,
    )
    player.press("escape")
    assert player.screen_name == "ReviewScreen"


def test_a_threat_disc_does_not_cover_the_hints_tick(player):
    view = player.sit("121212").view

    def winning_cell_after(key):
        player.press(key)
        player.settle()
        box = pygame.Rect(0, 0, view.cell // 2, view.cell // 2)
        cell = player.app.canvas.surface.subsurface(box.move_to(center=view.centre_of((0, 3))))
        return pygame.image.tobytes(cell, "RGB")

    tick_alone = winning_cell_after("h")
    assert winning_cell_after("a") == tick_alone
    assert winning_cell_after("h") != tick_alone
