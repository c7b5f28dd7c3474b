"""The window in each language, and how it comes to speak one."""

import json
import shutil
import sys

import pygame
import pytest
from support import ROOT
from tours import TOURS

from fourfall.dev.make.catalogues import translations
from fourfall.players.levels import EASY
from fourfall.players.player import HUMAN
from fourfall.storage.saved_game import series_fields
from fourfall.text import languages
from fourfall.text.languages import catalogue_path, read_catalogue
from fourfall.text.names import colour_name
from fourfall.ui import startup
from fourfall.ui.platform.window import preferred_locales
from fourfall.ui.toolkit import theme
from fourfall.ui.toolkit.canvas import Canvas, drawable

TRANSLATED = languages.codes()[1:]
WIDTH, _ = theme.SMALLEST_WINDOW
SMALLEST_WIDE_AND_TALL = (theme.SMALLEST_WINDOW, (WIDTH, WIDTH + 1))


def clipped_at(size, screen):
    """Drawn beside the window and with no pixels, which is much quicker than resizing it."""
    canvas = Canvas(pygame.Surface(size), theme.NIGHT, may_stand=screen.may_stand)
    canvas.surface.set_clip(0, 0, 0, 0)
    screen.render(canvas, on_top=True)
    assert canvas.written
    return canvas.clipped


def pick_language(player, code):
    choice = player.find("language")
    across = (list(choice.options).index(code) + 0.5) / len(choice.options)
    player.click_at((choice.box.left + across * choice.box.width, choice.box.centery))


def texts_of(code):
    return [text for entry in read_catalogue(catalogue_path(code)) for text in translations(entry)]


@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize("code", languages.codes())
def test_nothing_is_clipped_in_the_smallest_window(player, monkeypatch, code, tour):
    monkeypatch.setattr(player.app, "_draw", lambda canvas: None)  # Only the stops matter.
    player.app.set_language(code)
    player.app.settings.reduced_motion = True
    clipped = {
        text: (stop, size)
        for stop in tour(player)
        for size in SMALLEST_WIDE_AND_TALL
        for text in clipped_at(size, player.screen)
    }
    assert clipped == {}


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_longest_sentence_fits_a_notice_and_the_font_has_every_letter(player, code):
    player.resize(*theme.SMALLEST_WINDOW)
    player.app.toast(longest := max(texts_of(code), key=len))
    assert longest in player.sees() and player.app.clipped == []
    letters = set("".join(texts_of(code)) + languages.describe(code).name) - {"\n"}
    assert letters - set(drawable("".join(letters))) == set()


def test_a_choice_in_settings_takes_effect_at_once_and_is_kept(player):
    player.click("settings")
    assert "Automatic follows your system. Machine-translated: Deutsch, Español." in player.sees()
    pick_language(player, "es")
    assert {"Ajustes", "Idioma", "70 %"} <= set(player.sees())
    player.press("left")
    assert "Einstellungen" in player.sees()
    player.relaunch()
    assert "Spielen" in player.sees()


def test_a_game_under_the_settings_keeps_no_word_of_the_old_language(player):
    player.sit("112233", seats=(HUMAN, EASY))
    player.press("h")
    player.settle()
    before = set(player.sees())
    player.click("menu", "settings")
    pick_language(player, "de")
    player.click("done")
    assert "Du bist dran" in player.sees()
    assert {text for text in before & set(player.sees()) if len(text) > 1} == set()


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE@euro", "LC_MESSAGES": "es_MX"}, "es"),
        ({"LANG": "de_DE", "LC_MESSAGES": "de_DE", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "xx:es:de"}, "es"),
        ({"LANG": "de_DE", "LANGUAGE": "en_US:de"}, "en"),
        ({"LANG": "xx_XX"}, "en"),
        ({}, "en"),
    ],
)
def test_linux_names_its_language_in_variables(monkeypatch, variables, code):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert languages.best_match(preferred_locales()) == code


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_windows_and_macos_are_asked_for_their_list(monkeypatch, system):
    listed = [{"language": "xx", "country": "XX"}, {"language": "es", "country": None}]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: listed)
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LANG", "de_DE")
    assert languages.best_match(preferred_locales()) == "es"


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_released_settings_follow_the_system(player, monkeypatch, home, version):
    player.app.close()
    shutil.copy(ROOT / "tests/storage/samples" / version / "settings.json", home)
    monkeypatch.setenv("LANGUAGE", "es")
    player.__init__(home)
    assert "Jugar" in player.sees() and player.app.toast_text == ""


def test_the_first_notice_is_in_the_chosen_language_and_the_api_is_english_after(monkeypatch, home):
    monkeypatch.setattr(startup, "_load_engine", lambda control: None)
    monkeypatch.setattr(startup.loading, "compile_in_background", lambda: None)
    home.mkdir()
    (home / "settings.json").write_text('{"version": 2, "language": "de", "volume": 999}')
    with startup.opened_app() as app:
        assert "ist der Wert von volume unbrauchbar" in app.toast_text
    assert colour_name("red") == "Red"


def test_an_unknown_language_is_named_and_reset(player, home):
    player.app.close()
    (home / "settings.json").write_text('{"version": 2, "language": "../xx"}')
    player.__init__(home)
    assert "the value of language cannot be used" in player.app.toast_text
    assert player.app.settings.language == languages.AUTOMATIC


@pytest.mark.parametrize("data", [b"not a catalogue", b"\xff\xfe", b'msgid "Play"\nmsgstr "\xc3"'])
def test_a_damaged_catalogue_leaves_english_and_says_so(player, monkeypatch, tmp_path, data):
    (tmp_path / "de.po").write_bytes(data)
    monkeypatch.setattr(languages, "catalogue_path", lambda code: tmp_path / f"{code}.po")
    player.click("settings")
    pick_language(player, "de")
    assert "Settings" in player.sees()
    assert player.app.toast_text.startswith("The language file de.po cannot be used")


def test_commands_stay_english(cli, monkeypatch, home):
    home.mkdir()
    (home / "settings.json").write_text('{"version": 2, "language": "de"}')
    monkeypatch.setenv("LANGUAGE", "de")
    assert "four in a row" in cli("explain", "112233").out
    assert "column 4 is full" in cli("solve", "4444444").err


def test_what_is_stored_and_copied_is_the_same_in_any_language(player):
    def traces(code):
        player.app.set_language(code)
        player.sit("-", seats=(HUMAN, HUMAN))
        player.press("4", "4", "5")
        player.click("menu", "share", "copy-board")
        player.app.store.flush()
        saved = json.dumps(series_fields(player.app.store.archive.current_game("first")))
        lasting = {
            key: value for key, value in json.loads(saved).items() if key not in ("id", "time")
        }
        settings = player.app.settings.to_fields() | {"language": ""}
        return lasting, settings, pygame.scrap.get_text()

    assert traces("de") == traces("en")


def test_a_failing_agent_is_told_of_in_the_language(player, tmp_path):
    (tmp_path / "mine.py").write_text("def agent(board):\n    return None\n")
    player.app.set_language("es")
    player.post(pygame.DROPFILE, file=str(tmp_path / "mine.py"))
    player.tick()
    player.click("play")
    player.press("4")
    player.wait_until(lambda: player.screen_name == "Dialog")
    assert player.screen.text.startswith("Devolvió None, que no es una de las jugadas legales")
    assert "mine.py no ha jugado" in player.sees()
