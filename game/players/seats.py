"""Who can sit at a board, and how a seat is written."""

import math
import re
from dataclasses import dataclass
from enum import StrEnum

from game.engine.minimax.recipe import HEURISTIC_NAMES, heuristic_named
from game.rules.errors import NotationError, UnsupportedError, quoted
from game.rules.position import Mode

DEFAULT_DEPTH = 4
DEEPEST = 225
LONGEST_TIME = 86_400
_PROGRAM = "program="
_SWITCH = dict.fromkeys(("on", "yes", "true", "1"), True) | dict.fromkeys(
    ("off", "no", "false", "0"), False
)
NO_PROOFS_IN_FIVE = "five in a row is far too large to solve exactly"


class Named(StrEnum):
    HUMAN = "human"
    RANDOM = "random"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    PERFECT = "perfect"


@dataclass(frozen=True)
class Custom:
    """Without `seconds`, it gives exactly the minimax value at its depth."""

    depth: int | None = None
    heuristic: str | None = None
    pruning: bool = True
    seconds: float | None = None

    @property
    def deepest(self) -> int:
        return self.depth or (DEEPEST if self.seconds else DEFAULT_DEPTH)

    def __str__(self) -> str:
        settings = {
            "depth": self.depth or (None if self.seconds else DEFAULT_DEPTH),
            "heuristic": self.heuristic,
            "pruning": None if self.pruning else "off",
            "time": self.seconds and f"{self.seconds:g}",
        }
        return ",".join(f"{key}={value}" for key, value in settings.items() if value)


@dataclass(frozen=True)
class Program:
    """An outside program that speaks `one-move`. It plays only in the arena."""

    command: str

    def __str__(self) -> str:
        return _PROGRAM + self.command


Seat = Named | Custom | Program


def parse_seat(text: str) -> Seat:
    """Read `hard`, `depth=6,pruning=off` or `program=COMMAND`."""
    text = text.strip()
    if text[: len(_PROGRAM)].lower() == _PROGRAM:
        return Program(text[len(_PROGRAM) :])
    text = text.lower()
    if text in tuple(Named):
        return Named(text)
    if "=" not in text:
        raise NotationError(
            f"{quoted(text)} is not a seat; choose {', '.join(Named)}, "
            "a search such as depth=6,heuristic=runs, or in the arena 'program=COMMAND' in quotes"
        )
    settings: dict[str, str] = {}
    for part in filter(None, re.split(r"[\s,;]+", "=".join(map(str.strip, text.split("="))))):
        key, _, value = part.partition("=")
        if key not in ("depth", "heuristic", "pruning", "time"):
            raise NotationError(
                f"{quoted(key)} is not a setting; use depth, heuristic, pruning or time"
            )
        if key in settings:
            raise NotationError(f"{key} is given twice")
        settings[key] = value
    return Custom(
        parse_depth(settings["depth"]) if "depth" in settings else None,
        parse_heuristic(settings["heuristic"]) if "heuristic" in settings else None,
        _parse_switch(settings.get("pruning", "on")),
        parse_seconds(settings["time"]) if "time" in settings else None,
    )


def parse_depth(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", text.strip()) or not 1 <= int(text) <= DEEPEST:
        raise NotationError(f"the depth is a whole number from 1 to {DEEPEST}, not {quoted(text)}")
    return int(text)


def parse_heuristic(text: str) -> str:
    name = text.strip().lower()
    if name not in HEURISTIC_NAMES:
        raise NotationError(
            f"{quoted(text)} is not a heuristic; choose {', '.join(HEURISTIC_NAMES)}"
        )
    return name


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text.strip().removesuffix("s"))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= LONGEST_TIME:
        raise NotationError(
            f"the time is in seconds, above 0 and at most {LONGEST_TIME}, not {quoted(text)}"
        )
    return seconds


def _parse_switch(text: str) -> bool:
    if text not in _SWITCH:
        raise NotationError(f"pruning is on or off, not {quoted(text)}")
    return _SWITCH[text]


def check_seat(seat: Seat, mode: Mode, *, human: bool = False, program: bool = False) -> Seat:
    """Refuse a seat that cannot play `mode`, or whose kind is not allowed here."""
    if seat is Named.HUMAN and not human:
        raise UnsupportedError("a human cannot play here; choose a level or a custom search")
    if isinstance(seat, Program) and not program:
        raise UnsupportedError("an outside program can play only in the arena")
    if isinstance(seat, Custom):
        heuristic_named(seat.heuristic, mode)
    if mode is Mode.FIVE and seat is Named.PERFECT:
        raise UnsupportedError(f"there is no perfect level: {NO_PROOFS_IN_FIVE}; try hard")
    if mode is Mode.FIVE and isinstance(seat, Program):
        raise UnsupportedError("outside programs speak one-move, which has only the 7x6 board")
    return seat
