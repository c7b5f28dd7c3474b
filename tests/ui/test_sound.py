import numpy as np
import pygame
import pytest

from fourfall.ui.platform import sound
from fourfall.ui.platform.sound import RATE, TUNES, Sounds, synthesise

FULL_SCALE = 32_767


@pytest.fixture(scope="module")
def waves():
    return {name: wave / FULL_SCALE for name, wave in synthesise().items()}


def spectrum(wave):
    return np.fft.rfftfreq(len(wave), 1 / RATE), abs(np.fft.rfft(wave)) ** 2


def test_every_event_has_a_sound_of_its_own(waves):
    names = {"click", "refuse", "pop", "point", "double", "triple", "step-up", "tick"}
    names |= {"win", "grand-win", "loss", "draw"}
    for name, count in (("drop", 10), ("light", 7), ("star", 3)):
        names |= {f"{name} {number}" for number in range(count)}
    assert set(TUNES) == names
    assert len({waves[name].tobytes() for name in TUNES}) == len(names)


@pytest.mark.parametrize("name", TUNES)
def test_a_laptop_speaker_can_play_it(waves, name):
    frequencies, energy = spectrum(waves[name])
    assert energy[(frequencies > 300) & (frequencies < 8000)].sum() > 0.9 * energy.sum()


@pytest.mark.parametrize("name", TUNES)
def test_it_neither_clips_nor_pops(waves, name):
    wave = waves[name]
    assert 0.1 < abs(wave).max() < 0.6
    assert abs(wave[[0, -1]]).max() < 0.002


@pytest.mark.parametrize("fanfare", ["win", "grand-win"])
def test_a_whole_celebration_does_not_clip(waves, fanfare):
    timeline = [(0, "drop 5"), *((0.1 + 0.09 * n, f"light {n}") for n in range(7)), (0.6, fanfare)]
    timeline += [(1.2 + 0.25 * n, f"star {n}") for n in range(3)]
    mixed = np.zeros(5 * RATE)
    for start, name in timeline:
        mixed[int(start * RATE) :][: len(waves[name])] += waves[name]
    assert abs(mixed).max() < 1


@pytest.mark.parametrize("family", ["drop", "light", "star"])
def test_numbered_sounds_rise(waves, family):
    spectra = [spectrum(waves[name]) for name in TUNES if name.startswith(family)]
    pitches = [frequencies[energy.argmax()] for frequencies, energy in spectra]
    assert (np.diff(pitches) > 0).all()


def test_a_loss_is_briefer_and_softer_than_a_win(waves):
    assert len(waves["loss"]) < RATE < len(waves["win"]) < len(waves["grand-win"])
    assert abs(waves["loss"]).max() < abs(waves["win"]).max()


def test_many_play_at_once_with_nothing_left_to_synthesise(monkeypatch):
    sounds = Sounds()
    monkeypatch.delattr(sound, "_tone")
    pygame.mixer.stop()
    for _ in range(12):
        sounds.play("grand-win", 1)
    assert sounds._sounds["grand-win"].get_num_channels() == 12
    pygame.mixer.stop()
