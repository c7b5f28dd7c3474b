"""Plays the tunes, all synthesised at start-up. Without an audio device the game is silent."""

import contextlib
import functools
import os
from collections.abc import Iterator

import numpy as np
import pygame
from numpy.typing import NDArray

from .tunes import TUNES, Instrument

RATE = 44_100
_MIDDLE_C = 261.63
_HIGHEST_PARTIAL = 12_000
_CHANNELS = 16
"""A win rings more notes at once than the mixer's usual eight."""


def _tone(instrument: Instrument, pitch: int, seconds: float) -> NDArray[np.float32]:
    # Single precision is several times quicker, and exact enough for notes this short.
    elapsed = np.linspace(0, 1, int(RATE * seconds), dtype=np.float32)
    wave = np.zeros_like(elapsed)
    for ratio, strength, decay in instrument.partials:
        frequency = _MIDDLE_C * 2 ** (pitch / 12) * ratio
        if frequency < _HIGHEST_PARTIAL:
            turns = frequency * seconds
            wave += strength * np.exp(-decay * elapsed) * np.sin(2 * np.pi * turns * elapsed)
    # The ramps at both ends keep a note from clicking.
    wave *= np.minimum(elapsed * (seconds / instrument.attack), 1 - elapsed * elapsed)
    return wave


def synthesise() -> dict[str, NDArray[np.int16]]:
    """Each sound's mono samples."""
    tone, sounds = functools.cache(_tone), {}
    for name, (peak, notes) in TUNES.items():
        wave = np.zeros(int(RATE * max(n.start + n.seconds for n in notes)) + 1, np.float32)
        for note in notes:
            samples, first = tone(note.instrument, note.pitch, note.seconds), int(RATE * note.start)
            wave[first : first + len(samples)] += note.strength * samples
        sounds[name] = (wave * (32_767 * peak / abs(wave).max())).astype(np.int16)
    return sounds


@contextlib.contextmanager
def _no_chatter() -> Iterator[None]:
    """Without a sound card, ALSA fills standard error with complaints."""
    try:
        kept = os.dup(2)
    except OSError:
        kept = None
    if kept is None:
        # Standard error is closed, which is quiet enough.
        yield
        return
    try:
        with open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Sounds:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        with contextlib.suppress(pygame.error, NotImplementedError, OSError), _no_chatter():
            pygame.mixer.init(RATE, -16, 1, 1024, allowedchanges=0)
            pygame.mixer.set_num_channels(_CHANNELS)
            self._sounds = {
                name: pygame.mixer.Sound(buffer=wave.tobytes())
                for name, wave in synthesise().items()
            }

    def play(self, name: str, volume: float) -> None:
        if volume and self._sounds:
            self._sounds[name].set_volume(volume)
            self._sounds[name].play()
