"""Short, soft sounds, synthesised at start-up. Without an audio device the game is silent."""

import contextlib
import os
from collections.abc import Iterator

import numpy as np
import pygame

from game.rules.bits import ROWS

_RATE = 44_100
Note = tuple[float, float, float]
"""Semitones above middle C, when it starts, and how long it rings, in seconds."""

_TUNES: dict[str, list[Note]] = {
    "click": [(19, 0, 0.03)],
    "refuse": [(-10, 0, 0.08), (-12, 0.07, 0.1)],
    "point": [(16, 0, 0.15), (23, 0.07, 0.3)],
    "win": [(12, 0, 0.3), (16, 0.1, 0.3), (19, 0.2, 0.3), (24, 0.32, 0.7)],
    "loss": [(7, 0, 0.3), (3, 0.16, 0.3), (0, 0.32, 0.7)],
    "draw": [(7, 0, 0.3), (7, 0.18, 0.5)],
}
_TUNES |= {f"drop {row}": [(2 * row - 5, 0, 0.1), (2 * row + 9, 0, 0.03)] for row in range(ROWS)}


def synthesise(notes: list[Note]) -> bytes:
    """16-bit mono samples."""
    wave = np.zeros(int(_RATE * max(start + length for _, start, length in notes)) + 1)
    for semitones, start, length in notes:
        time = np.arange(int(_RATE * length)) / _RATE
        phase = 2 * np.pi * 261.63 * 2 ** (semitones / 12) * time
        # The ramps at both ends keep a note from clicking.
        envelope = np.minimum(time / 0.004, 1) * np.exp(-4 * time / length) * (1 - time / length)
        first = int(_RATE * start)
        wave[first : first + len(time)] += envelope * (np.sin(phase) + 0.2 * np.sin(2 * phase))
    return (wave * 9000).astype(np.int16).tobytes()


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
            pygame.mixer.init(_RATE, -16, 1, 1024, allowedchanges=0)
            self._sounds = {
                name: pygame.mixer.Sound(buffer=synthesise(notes)) for name, notes in _TUNES.items()
            }

    def play(self, name: str, volume: float) -> None:
        if volume and self._sounds:
            self._sounds[name].set_volume(volume)
            self._sounds[name].play()
