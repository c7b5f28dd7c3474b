"""What the player reads and hears, over whole games."""

import pytest
from pygame import Vector2
from support import LAST_DISC_WINS, random_match, true_columns

from fourfall.players.levels import Level
from fourfall.players.player import HUMAN, Decision
from fourfall.rules.rules import Rules
from fourfall.ui.toolkit import theme

FIRST_WINS, SECOND_WINS = "1212121", "71212121"
DRAWN = "121212212121343434434343565656656565777777"
TUNES = {"win", "loss", "draw"}


class Scripted(Level):
    """Plays its side of a written game."""

    def __init__(self, moves):
        super().__init__("easy")
        object.__setattr__(self, "moves", moves)

    def __eq__(self, other):
        return str(self) == str(other)

    __hash__ = Level.__hash__

    def decide(self, turn):
        return Decision(int(self.moves[turn.position.disc_count]) - 1, "chance")


def play_out(player, moves, human, mode=Rules.CLASSIC):
    seats = (Scripted(moves), HUMAN) if human else (HUMAN, Scripted(moves))
    host = player.sit("-", mode, seats).host
    while not host.outcome:
        if host.humans_turn:
            player.press(moves[len(host.match.moves)])
        player.wait_until(lambda: not host.computers_turn, step=1)
    player.settle()


@pytest.mark.parametrize(
    ("moves", "human", "mode", "headline", "tune", "record"),
    [
        (FIRST_WINS, 0, Rules.CLASSIC, "You win", "win", (1, 0, 0)),
        (SECOND_WINS, 1, Rules.CLASSIC, "You win", "win", (1, 0, 0)),
        (SECOND_WINS, 0, Rules.CLASSIC, "Clover wins", "loss", (0, 0, 1)),
        (FIRST_WINS, 1, Rules.CLASSIC, "Clover wins", "loss", (0, 0, 1)),
        (DRAWN, 0, Rules.CLASSIC, "A draw", "draw", (0, 1, 0)),
        (LAST_DISC_WINS, 1, Rules.POINTS, "You win, 1–0", "win", (1, 0, 0)),
    ],
)
def test_the_end_of_a_game(player, moves, human, mode, headline, tune, record):
    play_out(player, moves, human, mode)
    assert headline in player.sees()
    assert [name for name in player.heard if name in TUNES] == [tune]
    assert player.progress().records[str(mode), "easy"][:3] == record


def test_between_friends_every_win_is_cheered(player):
    player.sit(SECOND_WINS[:-1])
    assert "Red's turn" in player.sees()
    player.press(SECOND_WINS[-1])
    player.settle()
    assert "Red wins" in player.sees() and "win" in player.heard


def test_analysis_says_who_wins_each_column(player):
    player.sit("55466554422442623")
    player.press("a")
    player.settle()
    badges = [text.replace("\n", " ") for text in player.sees() if "\n" in text or text == "Draw"]
    assert sorted(badges) == ["Draw", "Draw", "Lose in 1", "Lose in 6", *["Lose in 9"] * 3]
    player.sit("445566")
    player.press("a")
    player.settle()
    assert player.sees().count("Win\nin 1") == 2


def test_a_review_credits_each_side_with_its_own_moves_and_draws_the_leader(player):
    player.paste("4142434")
    player.settle()
    seen = player.sees()
    assert [seen[seen.index(name) + 1] == "100% accuracy" for name in ("Yellow", "Red")] == [
        True,
        False,
    ]
    graph, surface = player.find("graph").box, player.app.canvas.surface
    for moves_from_the_end in (0, 2):
        x = graph.right - (2 * moves_from_the_end + 1) * graph.width // 14
        assert surface.get_at((x, graph.centery - 3))[:3] == theme.NIGHT.yellow
        assert surface.get_at((x, graph.centery + 6))[:3] != theme.NIGHT.yellow


def test_a_full_column_shows_without_motion_or_sound(player):
    player.app.settings.reduced_motion = player.app.settings.muted = True
    view = player.sit("111111").view
    player.press("1")
    assert "Column 1 is full." in player.sees()
    above = view.centre_of((0, 6)) + Vector2(view.cell * 0.24, 0)
    assert player.app.canvas.surface.get_at(above)[:3] == theme.NIGHT.text


def test_until_full_gives_points_and_margins_to_the_right_side(player):
    player.sit("112233556677412", Rules.POINTS)
    player.settle()
    seen = player.sees()
    assert [seen[seen.index(name) + 2] for name in ("Yellow", "Red")] == ["4", "0"]
    late = random_match(Rules.POINTS, 34, 0)
    player.sit(late.notation, Rules.POINTS)
    player.press("a")
    player.settle()
    scores = true_columns(late.position).values()
    expected = [f"{'Win' if score > 0 else 'Lose'}\nby {abs(score)}" for score in scores if score]
    assert expected and sorted(text for text in player.sees() if "\n" in text) == sorted(expected)
