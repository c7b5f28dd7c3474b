"""How a seat is written, and where each kind may sit."""

import math
import os
import re

from ..rules.errors import NotationError, UnsupportedError, quoted
from ..variants.modes import HEURISTIC_NAMES
from ..variants.variant import Variant
from .custom import DEEPEST, Custom
from .ladder import BEGINNER, RUNGS, Rung
from .levels import EASY, HARD, MEDIUM, RANDOM
from .outside.file_code import FileCode
from .outside.finding import Role
from .outside.function_code import FunctionCode
from .outside_seats import Agent, HeuristicSearch
from .pbrain import Pbrain
from .perfect import PERFECT
from .player import HUMAN, Player, Seat
from .program import Program

LONGEST_TIME = 86_400
_SWITCH = dict.fromkeys(("on", "yes", "true", "1"), True) | dict.fromkeys(
    ("off", "no", "false", "0"), False
)
_NAMED: dict[str, Seat] = {
    str(seat): seat for seat in (HUMAN, RANDOM, BEGINNER, EASY, MEDIUM, HARD, PERFECT)
}


_PROGRAM = re.compile(r"((?:depth|time|folder|base)\s*=.*?,\s*)?(program|pbrain)=(.*)", re.I | re.S)
_TIME_AFTER = re.compile(r"(.*),\s*(time\s*=[^,]*)", re.I | re.S)
_PROGRAM_SETTING = re.compile(r"(?:^|,)\s*(depth|time|folder|base)\s*=", re.I)
# A path may hold spaces and commas, so it ends only where another setting begins.
_CODE = re.compile(
    r"""(?:^|(?<=[\s,;]))(agent|heuristic)\s*=\s*
    (?:<(\w+)> | ["']?(.*?\.py)["']?(?::(\w+))?["']?)
    (?=[\s,;]*$ | [\s,;]+\w+\s*=)""",
    re.I | re.X,
)
_BARE_FILE = re.compile(r"""[^=]*\.py["']?(:\w+)?["']?([\s,;]+\w+\s*=.*)?""", re.I)
_LONGEST_SEAT = 10_000


def parse_seat(text: str) -> Seat:
    """Read `hard`, `rung=5`, `depth=6,pruning=off`, `agent=FILE.py` or `program=COMMAND`.

    A bare `FILE.py` is an agent. It does not look at any file that the seat names.
    """
    text = text.strip()
    if len(text) > _LONGEST_SEAT or "\0" in text:
        raise NotationError(f"{quoted(text)} is not a seat")
    if program := _PROGRAM.fullmatch(text):
        return _parse_program(program[1] or "", program[2].lower(), program[3])
    if _BARE_FILE.fullmatch(text):
        text = f"agent={text}"
    if (code := _CODE.search(text)) and code[0].isprintable():
        return _parse_python(code, _settings(text[: code.start()] + text[code.end() :]))
    if text.lower() in _NAMED:
        return _NAMED[text.lower()]
    if re.match(r"agent\s*=", text, re.I):
        raise NotationError("agent= takes a Python file, as in agent=mine.py or agent=mine.py:NAME")
    if "=" not in text:
        raise NotationError(
            f"{quoted(text)} is not a seat; choose {', '.join(_NAMED)}, rung=1 to rung={RUNGS}, "
            "a search such as depth=6,heuristic=runs, agent=FILE.py, heuristic=FILE.py, "
            "'program=COMMAND' or 'pbrain=COMMAND' in quotes"
        )
    settings = _settings(text)
    if "rung" in settings:
        if len(settings) > 1:
            raise NotationError("a rung takes no other settings")
        return _parse_rung(settings["rung"])
    return _parse_custom(settings)


def _settings(text: str) -> dict[str, str]:
    settings: dict[str, str] = {}
    tight = "=".join(map(str.strip, text.lower().split("=")))
    for part in filter(None, re.split(r"[\s,;]+", tight)):
        key, _, value = part.partition("=")
        if key not in ("depth", "heuristic", "pruning", "time", "rung"):
            raise NotationError(
                f"{quoted(key)} is not a setting; use depth, heuristic, pruning, time or rung"
            )
        if key in settings:
            raise NotationError(f"{key} is given twice")
        settings[key] = value
    return settings


def _parse_custom(settings: dict[str, str]) -> Custom:
    return Custom(
        parse_depth(settings["depth"]) if "depth" in settings else None,
        parse_heuristic(settings["heuristic"]) if "heuristic" in settings else None,
        _parse_switch(settings.get("pruning", "on")),
        parse_seconds(settings["time"]) if "time" in settings else None,
    )


def _parse_python(found: re.Match[str], settings: dict[str, str]) -> Player:
    role: Role = "agent" if found[1].lower() == "agent" else "heuristic"
    function, path, name = found.groups("")[1:]
    code = FunctionCode(function) if function else FileCode(role, _absolute(path), name)
    if role == "heuristic":
        if settings.keys() - {"depth", "pruning", "time"}:
            raise NotationError("a heuristic from a file takes only depth, pruning and time")
        return HeuristicSearch(code, _parse_custom(settings))
    if settings.keys() - {"time"}:
        raise NotationError("an agent takes only time, as in agent=mine.py,time=2")
    return Agent(code, parse_seconds(settings["time"]), True) if settings else Agent(code)


def _parse_program(before: str, kind: str, command: str) -> Program:
    """Its settings come first, as the command may hold anything. An engine's time may follow."""
    if kind == "pbrain" and (timed := _TIME_AFTER.fullmatch(command)):
        command, before = timed[1], f"{before}{timed[2]},"
    parts = _PROGRAM_SETTING.split(before.rstrip().removesuffix(","))[1:]
    settings = dict(zip(map(str.lower, parts[::2]), map(str.strip, parts[1::2]), strict=True))
    if 2 * len(settings) < len(parts):
        raise NotationError("a program's setting is given twice")
    if kind == "pbrain" and ("depth" in settings or not command.strip()):
        raise NotationError("pbrain= takes a command and a time, as in pbrain=./engine,time=2")
    return (Pbrain if kind == "pbrain" else Program)(
        command,
        parse_depth(settings["depth"]) if "depth" in settings else Program.depth,
        parse_seconds(settings["time"]) if "time" in settings else Program.seconds,
        _absolute(settings.get("base", ".")),
        frozenset(settings) - {"folder"},
        _absolute(settings["folder"]) if "folder" in settings else None,
    )


def _absolute(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))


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
            f"{quoted(text)} is not a heuristic; choose {', '.join(HEURISTIC_NAMES)}, "
            "or in a seat your own FILE.py"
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
    """For the window: a human, or a player that can play `variant`. It runs nobody's code."""
    return seat if seat is HUMAN else check_player(seat, variant)


def check_player(seat: Seat, variant: Variant) -> Player:
    """A computer player that can play `variant`."""
    if seat is HUMAN:
        raise UnsupportedError("a human cannot play here; choose a level or a custom search")
    seat.check(variant)
    return seat
