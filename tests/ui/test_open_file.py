"""Opening a game or an agent without dropping it."""

import pygame
import pytest

from fourfall.dev.bench.soak import Monkey
from fourfall.players.player import HUMAN


@pytest.fixture
def work(tmp_path, monkeypatch):
    folder = tmp_path / "my work é"
    (folder / "old").mkdir(parents=True)
    (folder / "__pycache__").mkdir()
    (folder / "mine.py").write_text("def agent(board):\n    return 0\n")
    (folder / "old" / "won.txt").write_text("4455667")
    for name in ("a game.txt", "holiday.jpg", ".hidden.py"):
        (folder / name).write_text("44")
    monkeypatch.chdir(folder)
    return folder


def listed(player):
    return [each.label for name, each in player.widgets().items() if name.startswith("entry-")]


def test_it_lists_code_then_games_then_folders_where_the_game_was_started(player, work):
    player.click("lab", "open")
    assert listed(player) == ["mine.py", "a game.txt", "old"]
    assert any(text.endswith(work.name) for text in player.sees())


def test_an_agent_is_picked_and_played_by_keyboard_alone(player, work):
    player.screen.focus = "lab"
    player.press("return", "down", "down", "down", "down", "return", "return")
    assert "Run mine.py?" in player.sees()
    player.press("return", "4")
    match = player.screen.match
    player.wait_until(lambda: match.seat_to_move is HUMAN)
    assert match.notation == "41"


def test_a_game_is_found_by_mouse_alone_and_its_folder_is_remembered(player, work):
    player.click("lab", "open", "old", "up", "old", "won.txt")
    assert player.screen_name == "ReviewScreen"
    player.app.navigator.from_home()
    player.click("lab", "open")
    assert listed(player) == ["won.txt"]


def test_typing_narrows_the_list_and_enter_takes_the_first(player, work):
    player.click("lab", "open")
    player.press("m")
    player.type("GAM")
    assert listed(player) == ["a game.txt"] and not player.app.settings.muted
    player.press("return")
    assert "2 moves of Classic" in player.sees()


@pytest.mark.parametrize("form", ["old/won.txt", "{work}/old/won.txt", ' "{work}/old/won.txt" '])
@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_path_can_be_typed_or_pasted(player, work, form, is_pasted):
    player.click("lab", "open")
    if is_pasted:
        player.paste(form.format(work=work))
    else:
        player.type(form.format(work=work))
        player.press("return")
    assert player.screen_name == "ReviewScreen"


@pytest.mark.parametrize("name", ["gone.txt", "gone.py"])
def test_a_missing_file_is_named(player, work, name):
    player.click("lab", "open")
    player.type(name)
    player.press("return")
    assert name in player.app.toast_text and player.screen_name == "OpenFileScreen"


def test_pasted_moves_still_open_as_a_game(player, work):
    pygame.scrap.put_text("4453")
    player.click("lab", "open", "paste")
    assert "4 moves of Classic" in player.sees()


def test_a_long_list_has_pages(player, work):
    for number in range(20):
        (work / f"game-{number:02}.txt").write_text("4")
    player.click("lab", "open")
    first = listed(player)
    player.click("next-page")
    assert len({*first, *listed(player)}) == 23 and not player.find("next-page").enabled


def test_a_folder_that_has_gone_gives_way_to_the_first(player, work):
    player.app.browsed_folder = work / "gone"
    player.click("lab", "open")
    assert "mine.py" in listed(player)


def test_the_monkey_cannot_wander_off_to_other_peoples_code(player, work):
    monkey = Monkey(player, 0, work / "old")
    player.click("lab", "open", "up")
    monkey._stay_in_folder()
    player.click("lab", "open")
    assert listed(player) == ["won.txt"]


def test_leaving_what_was_opened_leads_back_to_the_lab(player, work):
    player.click("lab", "open", "a game.txt", "study", "back")
    assert player.screen_name == "LabScreen"
    player.click("open", "mine.py", "play")
    player.press("escape")
    assert player.screen_name == "LabScreen"


def test_an_opened_agent_can_play_on_from_any_position(player, work):
    player.click("lab", "open", "mine.py", "play")
    player.press("escape")
    player.click("open", "a game.txt", "play-on")
    player.screen.focus = "seat-0"
    player.press("left")
    assert "mine.py" in player.sees()
    player.click("start")
    player.wait_until(lambda: len(player.screen.match.moves) >= 3)
    assert player.screen.match.notation.startswith("441")


def test_an_agent_that_is_watched_is_not_kept_in_the_settings(player, work):
    player.click("lab", "open", "mine.py", "play")
    player.press("escape")
    player.click("watch")
    player.screen.focus = "seat-0"
    for _ in range(14):
        if "mine.py" not in player.sees():
            player.press("right")
    assert "mine.py" in player.sees()
    player.relaunch()
    player.click("lab", "watch")
    assert "mine.py" not in player.sees() and player.app.settings.watched_one == "custom"


def test_a_paste_with_two_doubts_asks_about_each(player):
    player.paste(".......\n" * 5 + "..XO...\nAlice to move")
    assert "Whose turn is it?" in player.sees()
    player.click("O")
    player.click("Until full", "study")
    position = player.screen.match.position
    assert (position.rules.mode, position.turn, len(position.pieces())) == ("points", 1, 2)
