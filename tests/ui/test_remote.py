"""The window against a friend on another device, and play by message."""

import contextlib
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pygame
import pytest
from guests import DESKTOP, PHONE, Guest, fetch, is_listening
from support import eventually, match_of
from this_checkout import LOAD_PACKAGE

from fourfall.rules.rules import Rules
from fourfall.session.series import Series
from fourfall.storage.store import Store
from fourfall.web import network


def shown_link(player):
    player.click("copy")
    return pygame.scrap.get_text()


def on_screen(player):
    return "".join(player.sees()).replace("\n", "")


def invite(player, mode="classic"):
    player.app.settings.mode = mode
    player.click("friends", "invite")
    return shown_link(player)


@pytest.fixture
def guest(player):
    """Ann has joined, and each side has made a move."""
    guest = Guest(link := invite(player), player.tick, "Ann")
    guest.link = link
    player.tick(9)
    player.press("4")
    guest.until(lambda shown: shown["your_turn"])
    guest.do("play", step=2)
    with guest.socket:
        yield guest


def sees(player, text):
    player.wait_until(lambda: text in " ".join(player.sees()))


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_whole_game_against_a_browser_survives_a_reload_and_a_quit(player, browser, device):
    def answer(column):
        player.wait_until(lambda: player.screen.is_for_a_person)
        player.press(column)

    tab = browser(invite(player), device, lambda: player.tick())
    tab.join("Ann")
    player.tick()
    answer("4")
    tab.play("drop 0")
    answer("4")
    tab.page.reload()
    tab.play("drop 0")
    answer("4")
    player.relaunch()
    tab.until("#trouble", "The host is away")
    player.click("continue")
    tab.play("drop 1")
    answer("4")
    tab.until("#status", "Cat wins")
    player.settle()
    assert "You win" in player.sees() and "win" in player.heard and len(tab.pieces()) == 7
    player.click("back", "learn", "past-games")
    assert "Cat v Ann" in player.sees()
    player.click("game-0")
    assert player.screen_name == "ReviewScreen"


def test_the_window_starts_without_the_servers_libraries():
    script = (
        "import sys, fourfall.ui.main; print({'websockets', 'segno', 'ifaddr'} & {*sys.modules})"
    )
    ran = subprocess.run([sys.executable, "-c", LOAD_PACKAGE + script], capture_output=True)
    assert ran.stdout.split()[-1:] == [b"set()"], ran.stderr


def test_an_invitation_that_nobody_opens_mentions_the_firewall_and_waits_for_continue(player):
    link = invite(player)
    assert link in on_screen(player) and "firewall" not in " ".join(player.sees())
    player.tick(60)
    assert "firewall" in " ".join(player.sees())
    fetch(link)
    assert "firewall" not in " ".join(player.sees())
    player.click("back")
    assert player.screen_name == "HomeScreen" and not is_listening(link)
    player.relaunch()
    player.click("continue")
    player.tick()
    assert shown_link(player) == link and is_listening(link)


WINDOW = """
import time, pygame
from fourfall.dev.bench.driver import Driver
from fourfall.storage.store import Store, home_folder
from fourfall.ui.app import App
from fourfall.ui.startup import SCREENS

player = Driver(App(Store(home_folder()), SCREENS))
player.resize(640, 480)
player.click("friends", "invite", "copy")
print(pygame.scrap.get_text(), flush=True)
while True:
    player.tick()
    if getattr(player.app.screen, "is_for_a_person", False):
        player.press("4")
    time.sleep(0.01)
"""


@pytest.mark.parametrize(("plies", "tally"), [(3, "0 games won"), (7, "1 game won")])
def test_continue_brings_back_a_killed_windows_link_game_and_tally(player, home, plies, tally):
    def is_saved():
        with contextlib.closing(Store(home)) as store:
            return store.current and len(store.current.match.moves) == plies

    command = [sys.executable, "-c", LOAD_PACKAGE + WINDOW]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as window:
        try:
            link = next(line for line in window.stdout if line.startswith("http")).strip()
            guest = Guest(link, name="Ann")
            for _ in range(plies // 2):
                guest.until(lambda shown: shown["your_turn"])
                guest.do("play", step=0)
            before = guest.until(lambda shown: shown["ply"] == plies)
            eventually(is_saved)
        finally:
            window.kill()
    assert guest.close_code() and before["players"][0]["tally"] == tally
    player.relaunch()
    player.click("continue")
    with (again := Guest(link, player.tick)).socket:
        assert again.shown == before
    assert len(player.app.store.archive.games(9)) == (plies == 7)


def test_an_abandoned_game_ends_its_links(player, guest, home):
    player.click("back", "abandon")
    assert not player.app.store.current and not list(home.glob("invitation-*"))


def test_an_invitation_lists_the_unfinished_game_that_it_displaces_but_no_finished_one(player):
    store = player.app.store
    store.save_game(Series(match_of("1212121")).inviting((None, "Ann")))
    store.save_game(mine := Series(match_of("44")))
    assert store.notices.empty()
    player.click("friends", "invite")
    store.flush()
    assert "unfinished game is kept" in player.app.toast_text
    assert [each.series.id == mine.id for each in store.archive.games(9)] == [True, False]


def test_no_network_is_a_sentence(player, monkeypatch):
    monkeypatch.delenv("FOURFALL_BIND")
    monkeypatch.setattr(network.ifaddr, "get_adapters", list)
    monkeypatch.setattr(network, "listen", None)
    player.click("friends", "invite")
    assert player.screen_name == "FriendsScreen" and "on no network" in player.app.toast_text


def test_the_host_has_no_coach_and_cannot_move_for_the_guest(player, guest):
    game = player.screen
    player.press("4", "5", "h", "a", "t", "v", "r", "y", "s")
    player.paste("4345")
    assert player.screen is game and game.match.moves == [3, 2, 3]
    assert not (game.marks.is_on or game.coach.talk or game.match.helped)


def test_no_control_covers_another(player, guest):
    for size in ((640, 480), (1280, 800), (600, 900)):
        player.resize(*size)
        boxes = [each.box for each in player.widgets().values()]
        assert all(len(box.collidelistall(boxes)) == 1 for box in boxes)


def test_undo_emoji_resigning_and_a_rematch(player, guest):
    guest.do("undo")
    sees(player, "Ann asks to take a move back")
    player.click("allow", "heart")
    guest.until(lambda shown: shown["ply"] == 1 and shown["reaction"])
    player.click("resign", "resign")
    guest.until(lambda shown: shown["status"] == "You win")
    player.settle()
    player.click("rematch", "review")
    guest.until(lambda shown: not shown["note"].endswith("rematch"))
    guest.do("rematch")
    player.settle()
    player.click("back", "rematch")
    guest.until(lambda shown: shown["your_turn"])
    player.relaunch()
    assert player.app.store.current.tally == (0, 1, 0)
    (past,) = player.app.store.archive.games(9)
    assert past.series.match.outcome.winner == 1 and past.series.guests == (None, "Ann")


def test_changing_the_game_keeps_the_link_the_guest_and_the_tally(player, guest):
    player.click("resign", "resign")
    player.settle()
    player.click("game", str(Rules.FIVE))
    player.tick()
    with (again := Guest(guest.link, player.tick)).socket:
        assert again.shown["your_turn"] and again.shown["title"] == "Five in a row"
        assert [each["tally"] for each in again.shown["players"]] == ["0 games won", "1 game won"]


def test_a_taken_seats_link_is_hidden_and_its_guest_can_be_removed(player, guest):
    player.click("share")
    onlooker = Guest(shown_link(player), player.tick)
    assert onlooker.shown["seat"] is None and "Watching: 1" in player.sees()
    onlooker.socket.close()
    player.click("back", "menu", "links")
    assert guest.link not in on_screen(player)
    player.click("remove", "remove")
    assert guest.close_code() and fetch(guest.link).status == 404
    with (other := Guest(shown_link(player), player.tick, "{0} %s $x")).socket:
        player.tick(9)
        assert other.shown["ply"] == 2 and "{0} %s $x" in player.sees()
    sees(player, "Away")


def test_leaving_stops_the_listening_and_a_taken_port_offers_a_new_link(player, guest):
    player.click("back", "leave")
    assert guest.close_code() and not is_listening(guest.link)
    with socket.create_server(("127.0.0.1", urlsplit(guest.link).port)):
        player.click("continue")
        assert "The link is in use" in player.sees()
        player.click("new-link")
        link = shown_link(player)
        player.relaunch()
        player.click("continue")
        with (again := Guest(link, player.tick)).socket:
            assert again.shown["board"] == guest.shown["board"]


def test_swap2_lets_the_guest_take_black_and_the_window_goes_on_as_white(player):
    player.app.settings.opening = "swap2"
    with (guest := Guest(invite(player, "five"), player.tick, "Ann")).socket:
        player.tick(9)
        for move in (112, 113, 0):
            player.click_move(move)
        guest.until(lambda shown: shown["your_turn"])
        assert "black" not in player.widgets() and guest.do("play", step="black") == ""
        player.click_move(50)
        shown = guest.until(lambda shown: shown["your_turn"])
        assert [each["colour"] for each in shown["players"]] == ["white", "black"]


@pytest.mark.parametrize(
    ("mode", "moves", "pasted"),
    [
        ("classic", "445", "4453"),
        ("popout", "4,4", "popout: 4,4,p4"),
        ("five renju", "h8", "five renju: h8,i9"),
    ],
)
@pytest.mark.parametrize("at_home", [False, True])
def test_pasting_our_game_and_one_move_plays_it(player, mode, moves, pasted, at_home):
    before = player.sit(moves, mode).series
    player.app.store.save_game(before)
    plies = len(before.match.moves)
    if at_home:
        player.relaunch()
    player.paste(pasted)
    assert player.screen.series.id == before.id and len(player.screen.match.moves) == plies + 1


@pytest.mark.parametrize("pasted", ["44533", "4463", "445", "points: 4453"])
def test_pasting_any_other_game_asks_first(player, pasted):
    game = player.sit("445")
    player.paste(pasted)
    assert player.screen is not game and game.match.moves == [3, 3, 4]
