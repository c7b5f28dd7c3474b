"""How a seat is written, and where each kind may sit."""

import math
import re

from game.players.custom import DEEPEST, Custom
from game.players.ladder import BEGINNER, RUNGS, Rung
from game.players.levels import EASY, HARD, MEDIUM, RANDOM
from game.players.perfect import PERFECT
from game.players.player import HUMAN, Player, Seat
from game.players.program import PROGRAM_PREFIX, Program
from game.rules.errors import NotationError, UnsupportedError, quoted
from game.variants.modes import HEURISTIC_NAMES
from game.variants.variant import Variant

LONGEST_TIME = 86_400
_SWITCH = dict.fromkeys(("on", "yes", "true", "1"), True) | dict.fromkeys(
    ("off", "no", "false", "0"), False
)
_NAMED: dict[str, Seat] = {
    str(seat): seat for seat in (HUMAN, RANDOM, BEGINNER, EASY, MEDIUM, HARD, PERFECT)
}


def parse_seat(text: str) -> Seat:
    """Read `hard`, `rung=5`, `depth=6,pruning=off` or `program=COMMAND`."""
    text = text.strip()
    if text[: len(PROGRAM_PREFIX)].lower() == PROGRAM_PREFIX:
        return Program(text[len(PROGRAM_PREFIX) :])
    text = text.lower()
    if text in _NAMED:
        return _NAMED[text]
    if "=" not in text:
        raise NotationError(
            f"{quoted(text)} is not a seat; choose {', '.join(_NAMED)}, rung=1 to rung={RUNGS}, "
            "a search such as depth=6,heuristic=runs, or in the arena 'program=COMMAND' in quotes"
        )
    settings: dict[str, str] = {}
    for part in filter(None, re.split(r"[\s,;]+", "=".join(map(str.strip, text.split("="))))):
        key, _, value = part.partition("=")
        if key not in ("depth", "heuristic", "pruning", "time", "rung"):
            raise NotationError(
                f"{quoted(key)} is not a setting; use depth, heuristic, pruning, time or rung"
            )
        if key in settings:
            raise NotationError(f"{key} is given twice")
        settings[key] = value
    if "rung" in settings:
        if len(settings) > 1:
            raise NotationError("a rung takes no other settings")
        return _parse_rung(settings["rung"])
    return Custom(
        parse_depth(settings["depth"]) if "depth" in settings else None,
        parse_heuristic(settings["heuristic"]) if "heuristic" in settings else None,
        _parse_switch(settings.get("pruning", "on")),
        parse_seconds(settings["time"]) if "time" in settings else None,
    )


def _parse_rung(text: str) -> Rung:
    if not re.fullmatch(r"[0-9]{1,2}", text) or not 1 <= int(text) <= RUNGS:
        raise NotationError(f"the rung is a whole number from 1 to {RUNGS}, not {quoted(text)}")
    return Rung(int(text))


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


def check_seat(seat: Seat, variant: Variant) -> Seat:
    """For the window: a human, or a player of our own that can play `variant`."""
    return seat if seat is HUMAN else check_player(seat, variant)


def check_player(seat: Seat, variant: Variant, *, outside: bool = False) -> Player:
    """A computer player that can play `variant`. `outside` allows an outside program."""
    if seat is HUMAN:
        raise UnsupportedError("a human cannot play here; choose a level or a custom search")
    if isinstance(seat, Program) and not outside:
        raise UnsupportedError("an outside program can play only in the arena")
    seat.check(variant)
    return seat
