"""Records the documentation's pictures from the real game."""

import io
import random
from pathlib import Path
from typing import Any

import pygame

from ...engine.control import Control
from ...lab.arena import play_game
from ...players.custom import Custom
from ...players.levels import EASY, HARD
from ...players.player import HUMAN, Seat, choose
from ...rules.drop import DropPosition
from ...session.match import Match
from ...session.series import Series
from ...storage.atomic import write_atomically
from ...ui import routes
from ...ui.startup import opened_app
from ...variants.modes import CLASSIC
from ...variants.variant import Variant
from ..bench.driver import Driver
from ..bench.measuring import load_engine, scratch_home

_FILM_SIZE = (800, 500)
_FILM_STEP = 0.05


def _frame(driver: Driver) -> Any:
    from PIL import Image

    surface = driver.app.window.get_surface()
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def _save(path: Path, image: Any, **options: Any) -> None:
    data = io.BytesIO()
    image.save(data, path.suffix[1:], optimize=True, **options)
    write_atomically(path, data.getvalue())


def _sit(driver: Driver, variant: Variant, second: Seat, moves: str) -> Series:
    driver.app.store.put_away()
    series = driver.open_game(variant, (HUMAN, second), moves).series
    driver.settle()
    return series


def _film(driver: Driver, path: Path) -> None:
    from PIL import Image

    frames = []

    def roll(seconds: float) -> None:
        for _ in range(round(seconds / _FILM_STEP)):
            driver.tick(_FILM_STEP)
            frames.append(_frame(driver).resize(_FILM_SIZE, Image.Resampling.LANCZOS))

    def click(name: str, seconds: float) -> None:
        driver.click_at(driver.find(name).box.center)
        driver.post(pygame.WINDOWLEAVE)
        roll(seconds)

    roll(1.4)
    click("ladder", 0.9)
    for opponent in ("orbit", "ember", "clover"):
        click(opponent, 0.7)
    played = Match(DropPosition(), (HARD, EASY))
    moves = play_game(played, random.Random(2), Control()).match.moves
    host = driver.open_game(CLASSIC, (HUMAN, EASY), played.up_to(len(moves) - 3).notation).host
    roll(1)
    while not host.outcome:
        if host.humans_turn:
            driver.press(
                str(choose(HARD, host.match.position, random.Random(0), Control()).move + 1)
            )
        roll(0.3)
    roll(5.5)
    # One palette for all, so that a frame stores only what has changed.
    sheet = Image.new("RGB", (_FILM_SIZE[0], _FILM_SIZE[1] * 8))
    for number, frame in enumerate(frames[:: len(frames) // 8][:8]):
        sheet.paste(frame, (0, number * _FILM_SIZE[1]))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    _save(path, first, save_all=True, append_images=rest, duration=round(1000 * _FILM_STEP), loop=0)


def record(folder: Path) -> None:
    load_engine()
    with scratch_home(), opened_app() as app:
        driver = Driver(app)
        driver.resize(1280, 800)

        def snap(name: str, *keys: str) -> None:
            driver.settle()
            for key in keys:
                driver.press(key)
                driver.settle()
            _save(folder / f"{name}.png", _frame(driver))

        _film(driver, folder / "game.gif")
        app.navigator.from_home(routes.Ladder())
        snap("ladder")
        app.navigator.from_home()
        driver.click("game")
        driver.post(pygame.WINDOWLEAVE)
        snap("games")
        _sit(driver, CLASSIC, Custom(3), "4453345")
        snap("tree-cut-off", "t", "down", "right", "down", "right", "right", "right")
        snap("tree-leaf", "b")
        series = _sit(driver, CLASSIC, HUMAN, "43441413117474")
        app.navigator.open(routes.Review(series))
        snap("review")
