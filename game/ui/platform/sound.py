"""Plays the tunes, all synthesised at start-up. Without an audio device the game is silent."""

import contextlib
import functools
import os
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ...rules.rules import HEIGHTS


class Partial(NamedTuple):
    ratio: float
    """To the note's frequency."""
    strength: float
    decay: float
    """How many times it falls by a factor of e during the note."""


class Instrument(NamedTuple):
    attack: float
    """In seconds."""
    partials: tuple[Partial, ...]


class Note(NamedTuple):
    instrument: Instrument
    pitch: int
    """In semitones above middle C. A laptop's speaker gives little below 3."""
    start: float
    seconds: float
    strength: float = 1


class Tune(NamedTuple):
    peak: float
    """Of full scale. Sounds overlap, so each leaves room for others."""
    notes: list[Note]


def _instrument(attack: float, *partials: tuple[float, float, float]) -> Instrument:
    return Instrument(attack, tuple(Partial(*each) for each in partials))


_MARIMBA = _instrument(0.002, (1, 1, 4), (4, 0.3, 14), (9.2, 0.07, 40))
_BELL = _instrument(0.002, (1, 1, 3.5), (2, 0.3, 5), (3.01, 0.12, 8), (5.4, 0.06, 18))
_HORN = _instrument(0.018, (1, 1, 0.5), (2, 0.6, 0.9), (3, 0.35, 1.5), (4, 0.15, 2.5))
# Partials that are out of tune with each other, and soon gone, are heard as a knock.
_PLASTIC = _instrument(
    0.0004, (1, 1, 6), (1.59, 0.8, 8), (2.33, 0.7, 10), (3.71, 0.5, 14), (5.87, 0.3, 20)
)
_PENTATONIC = (12, 14, 16, 19, 21, 24, 26)


def _run(
    instrument: Instrument,
    pitches: tuple[int, ...],
    start: float,
    step: float,
    seconds: float,
    strength: float = 1,
) -> list[Note]:
    """Evenly spaced notes. With no step they are a chord."""
    return [
        Note(instrument, pitch, start + number * step, seconds, strength)
        for number, pitch in enumerate(pitches)
    ]


def _drop(row: int) -> Tune:
    """A clack and a small rebound, higher as the column fills."""
    clack = 15 + 2 * row
    body = Note(_MARIMBA, (4, 7, 9, *_PENTATONIC)[row], 0, 0.16, 0.9)
    return Tune(0.4, [Note(_PLASTIC, clack, 0, 0.06), body, Note(_PLASTIC, clack, 0.09, 0.06, 0.2)])


def _light(number: int) -> Tune:
    pitch = _PENTATONIC[number]
    return Tune(0.26, [Note(_MARIMBA, pitch, 0, 0.3), Note(_BELL, pitch + 12, 0, 0.45, 0.4)])


def _star(pitch: int) -> Tune:
    return Tune(0.28, [Note(_BELL, pitch - 5, 0, 0.45, 0.5), Note(_BELL, pitch, 0.06, 0.7)])


def _flourish(start: float) -> list[Note]:
    """A held chord, with bells running up it."""
    return [
        *_run(_HORN, (7, 12, 16), start, 0, 0.9, 0.4),
        Note(_HORN, 24, start, 0.9, 0.7),
        *_run(_BELL, (24, 28, 31, 36), start + 0.1, 0.08, 0.7, 0.4),
    ]


_WIN = [
    *_run(_HORN, (7, 12, 16, 19), 0, 0.11, 0.18),
    *_run(_MARIMBA, (7, 12, 16, 19), 0, 0.11, 0.3, 0.6),
    *_run(_HORN, (16, 19), 0.55, 0.11, 0.18),
    *_flourish(0.77),
]
# Up through A flat and B flat to C: the arcade's cadence for the last boss.
_GRAND_WIN = [
    *_run(_HORN, (7, 12, 16, 19, 19, 19), 0, 0.11, 0.18),
    *_run(_MARIMBA, (7, 12, 16, 19), 0, 0.11, 0.3, 0.6),
    *_run(_HORN, (8, 12, 15, 20), 0.66, 0, 0.45, 0.5),
    *_run(_BELL, (24, 27, 32), 0.66, 0.11, 0.45, 0.4),
    *_run(_HORN, (10, 14, 17, 22), 1.1, 0, 0.45, 0.5),
    *_run(_BELL, (26, 29, 34), 1.1, 0.11, 0.45, 0.4),
    *_run(_HORN, (24, 24), 1.54, 0.11, 0.18),
    *_flourish(1.76),
    *_run(_BELL, (31, 36, 31, 36), 2.2, 0.09, 0.7, 0.25),
]

TUNES: dict[str, Tune] = {
    "click": Tune(0.16, [Note(_MARIMBA, 19, 0, 0.06), Note(_PLASTIC, 26, 0, 0.02, 0.3)]),
    "refuse": Tune(0.3, [*_run(_MARIMBA, (8, 5), 0, 0.1, 0.16), Note(_HORN, 6, 0.1, 0.1, 0.3)]),
    **{f"drop {row}": _drop(row) for row in range(HEIGHTS[-1])},
    # A cork, and then the column coming down.
    "pop": Tune(
        0.42,
        [
            *_run(_MARIMBA, (7, 14, 19, 26), 0, 0.018, 0.07),
            *_run(_PLASTIC, (13, 15, 17), 0.27, 0.02, 0.06, 0.7),
        ],
    ),
    "point": Tune(0.28, _run(_BELL, (19, 24), 0, 0.07, 0.45)),
    "double": Tune(
        0.34,
        [*_run(_BELL, (19, 24, 28, 31), 0, 0.07, 0.45), *_run(_MARIMBA, (12, 16), 0.21, 0, 0.3)],
    ),
    "triple": Tune(
        0.42,
        [
            *_run(_BELL, (19, 24, 28, 24, 28, 31), 0, 0.06, 0.45),
            Note(_BELL, 36, 0.36, 0.7),
            *_run(_HORN, (12, 16, 19), 0.36, 0, 0.45, 0.5),
        ],
    ),
    **{f"light {number}": _light(number) for number in range(7)},
    "win": Tune(0.5, _WIN),
    "grand-win": Tune(0.55, _GRAND_WIN),
    # It steps down, but turns up again at the end.
    "loss": Tune(
        0.26, [*_run(_MARIMBA, (16, 14, 9), 0, 0.15, 0.3), *_run(_MARIMBA, (7, 12), 0.47, 0, 0.45)]
    ),
    "draw": Tune(
        0.28, [*_run(_MARIMBA, (14, 14), 0, 0.14, 0.3), *_run(_BELL, (14, 19), 0.3, 0, 0.7, 0.6)]
    ),
    **{f"star {number}": _star(pitch) for number, pitch in enumerate((24, 28, 31))},
    "step-up": Tune(
        0.36,
        [
            *_run(_MARIMBA, (7, 9, 12, 14), 0, 0.06, 0.16),
            *_run(_HORN, (11, 14, 19), 0.28, 0, 0.45, 0.45),
            Note(_BELL, 31, 0.28, 0.45, 0.4),
        ],
    ),
    "tick": Tune(0.2, [Note(_PLASTIC, 21, 0, 0.02, 0.5), Note(_MARIMBA, 24, 0, 0.06)]),
}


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
