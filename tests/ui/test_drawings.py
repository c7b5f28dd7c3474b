import itertools
import random
import shutil

import numpy as np
import pygame
import pytest

from fourfall.bootstrap import asset
from fourfall.dev.bench.driver import EVERY_SCREEN
from fourfall.session.moods import Mood
from fourfall.ui.toolkit import pictures, shapes, theme
from fourfall.ui.toolkit.pictures import icon, portrait, star

CHARACTERS = """pip biscuit bramble clover waddle puddle maple ember inky sage cinder orbit cog
    cat panda lion koala pig monkey alien unicorn"""
ICONS = [each.stem for each in asset("icons").glob("*.svg") if "star" not in each.stem.split("-")]
TINT = (72, 226, 232)
DAMAGE = [
    None,
    b"",
    b"\xff\xfe\x00rubbish",
    b'<svg viewBox="0 0 24 24"><path d="M1',
    b'<?xml version="1.0" encoding="nonsense"?><svg/>',
    b"<html/>",
]


def alpha(picture):
    return pygame.surfarray.array_alpha(picture)


def pixels(picture):
    return pygame.image.tobytes(picture, "RGBA")


def changed_share(one, other):
    one, other = (
        pygame.surfarray.array3d(each) * (alpha(each)[:, :, None] / 255) for each in (one, other)
    )
    return (abs(one - other).max(axis=2) > 60).mean()


@pytest.fixture
def damage(tmp_path, monkeypatch):
    for folder in ("portraits", "icons"):
        shutil.copytree(asset(folder), tmp_path / "assets" / folder)
    monkeypatch.setattr(pictures, "asset", lambda name: tmp_path / "assets" / name)

    def replace(name, content):
        file = tmp_path / "assets" / f"{name}.svg"
        file.unlink()
        if content is not None:
            file.write_bytes(content)

    return replace


@pytest.mark.parametrize("name", CHARACTERS.split())
def test_a_characters_moods_differ_even_when_small(name):
    for one, other in itertools.combinations(Mood, 2):
        assert changed_share(portrait(name, one, 48), portrait(name, other, 48)) > 0.1


@pytest.mark.parametrize("name", CHARACTERS.split())
def test_nothing_is_cut_off_by_the_square(name):
    for mood in Mood:
        solid = alpha(portrait(name, mood, 200))
        assert solid[100, 100] == 255
        assert not solid[[0, -1]].any() and not solid[:, [0, -1]].any(), mood


def test_no_two_characters_look_alike():
    faces = [portrait(name, "waiting", 48) for name in CHARACTERS.split()]
    assert min(changed_share(*pair) for pair in itertools.combinations(faces, 2)) > 0.2


def test_pictures_are_exactly_the_size_asked_for():
    for size in range(1, 70):
        pictures = portrait("pip", "waiting", size), icon("undo", size, TINT), star(size, True)
        assert {picture.size for picture in pictures} == {(size, size)}


def test_icons_are_distinct_and_solid_at_16_pixels():
    pictures = [icon(name, 16, TINT) for name in [*ICONS, "one that does not exist"]]
    assert len(set(map(pixels, pictures))) == len(pictures)
    for picture in pictures:
        assert (alpha(picture) > 200).sum() >= 20
        assert (pygame.surfarray.array3d(picture) == TINT).all()


def test_the_star_is_gold_and_fits_its_dark_socket():
    gold, socket = star(64, True), star(64, False)
    assert gold.get_at((32, 32)).r > 240 > 160 > gold.get_at((32, 32)).b
    assert max(socket.get_at((32, 32))[:3]) < 100
    assert np.mean((alpha(gold) > 127) != (alpha(socket) > 127)) < 0.03


@pytest.mark.parametrize("file", ["pip", "parts", "moods/pleased"])
@pytest.mark.parametrize("content", DAMAGE)
def test_a_damaged_portrait_is_a_plain_badge(damage, file, content):
    damage(f"portraits/{file}", content)
    plain = portrait("nobody", "waiting", 40)
    assert alpha(plain)[20, 20] == 255
    assert pixels(portrait.__wrapped__("pip", "pleased", 40)) == pixels(plain)


def test_a_part_that_uses_itself_gives_a_plain_badge(damage):
    damage("portraits/pip", b'<svg><g id="loop"><use href="#loop"/></g></svg>')
    plain = portrait("nobody", "waiting", 40)
    assert pixels(portrait.__wrapped__("pip", "waiting", 40)) == pixels(plain)


@pytest.mark.parametrize("content", DAMAGE)
def test_a_damaged_icon_or_star_still_shows_something(damage, content):
    damage("icons/undo", content)
    damage("icons/star", content)
    assert alpha(icon.__wrapped__("undo", 24, TINT)).any()
    assert alpha(star.__wrapped__(24, True)).any()


def plainly_rounded(size, box, radius, line):
    """Each pixel's share inside, from its distance to the edge."""
    radius = min(radius, min(box.size) // 2)
    x, y = np.meshgrid(np.arange(size[0]) + 0.5, np.arange(size[1]) + 0.5, indexing="ij")
    across = abs(x - box.x - box.w / 2) - (box.w / 2 - radius)
    down = abs(y - box.y - box.h / 2) - (box.h / 2 - radius)
    outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0)) - radius
    outside += np.minimum(np.maximum(across, down), 0)
    return np.clip(0.5 - outside, 0, 1) * (np.clip(0.5 + outside + line, 0, 1) if line else 1)


@pytest.mark.parametrize("seed", range(40))
def test_a_rounded_box_matches_its_plain_drawing_even_off_the_edge(seed):
    rng = random.Random(seed)
    box = pygame.Rect(*(rng.randint(-20, 40) for _ in "xy"), *(rng.randint(8, 70) for _ in "wh"))
    radius, line = rng.randint(4, 40), rng.randint(0, 3)
    surface = pygame.Surface((80, 60), depth=32)
    shapes.draw_rounded(surface, box, radius, (255, 255, 255), line)
    wanted = plainly_rounded(surface.size, box, radius, line) * 255
    assert abs(pygame.surfarray.array_red(surface) - wanted).max() <= 3


def test_dimming_reaches_every_pixel():
    surface = pygame.Surface((33, 37), depth=32)
    surface.fill((255, 255, 255))
    shapes.dim(surface, (70, 70, 84))
    assert (pygame.surfarray.array3d(surface) == (70, 70, 84)).all()


def test_a_large_window_keeps_all_of_a_screens_pictures_between_frames(player, monkeypatch):
    monkeypatch.setattr(shapes, "_SPARE_PIXELS", 0)
    player.resize(1920, 1080)
    for path in EVERY_SCREEN[:19]:
        player.app.navigator.from_home()
        player.click(*path)
        player.tick(10)
        sky = shapes.backdrop((1920, 1080), theme.NIGHT)
        player.sees()
        # It is drawn first, and so is the first to go when a frame's pictures do not fit.
        assert shapes.backdrop((1920, 1080), theme.NIGHT) is sky, path
