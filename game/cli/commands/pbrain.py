"""Plays five in a row through the Gomocup protocol, on standard input and output."""

import argparse
import math
import re
import sys
import time

from ...engine.control import Control
from ...engine.five import engine
from ...engine.five.searchers import quick_move
from ...engine.jit import loading
from ...notation.gomoku import GOMOCUP_RULES, from_top
from ...players.thinker import Thinker
from ...rules.bits import Cell
from ...rules.errors import FourfallError, IllegalMoveError, NotationError, UnsupportedError, quoted
from ...rules.five import FivePosition
from ...rules.position import Move, Side, require_unfinished
from ...rules.rules import Rules, resized
from ...version import __version__

_USUAL_SECONDS = 5.0
_SHARE_OF_MATCH = 1 / 15
"""Of the time that is left, for one move."""
_SHARE_USED, _RESERVE_SECONDS = 0.9, 0.03
_LOADING_RESERVE_SECONDS = 0.25
"""Loading the engine holds the GIL in long stretches."""
_LEAST_SECONDS = 0.01
_OWN, _THEIRS = 1, 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The manager says everything."""


def run(arguments: argparse.Namespace) -> int:
    brain = Brain()
    for line in sys.stdin.buffer:
        text = line.decode("utf-8-sig", "replace").strip()
        if text.upper() == "END":
            break
        try:
            answer = brain.hear(text) if text else None
        except FourfallError as error:
            answer = f"ERROR {error}"
        if answer:
            print(answer, flush=True)
    brain.close()
    return 0


class Brain:
    def __init__(self) -> None:
        self._size: Rules | None = None
        self._stones: dict[Cell, int] = {}
        self._board_lines: list[str] | None = None
        """Those heard since BOARD."""
        self._info: dict[str, int] = {}
        self._thinker = Thinker("pbrain")
        loading.compile_in_background((engine.KERNEL,))
        ready = self._thinker.ask(lambda control: engine.best(FivePosition(), control, nodes=1))
        if not loading.is_compiling():
            # In a fast game, the look-ahead would lose before the engine had loaded.
            ready.finished.wait()
        self._start_up = time.process_time()
        """It counts against the first move."""

    def close(self) -> None:
        self._thinker.close(patience=0.5)

    def hear(self, line: str) -> str | None:
        """The answer, if the line needs one."""
        command, _, rest = " ".join(line.upper().split()).partition(" ")
        if self._board_lines is not None and command != "DONE":
            self._board_lines.append(line)
            return None
        match command:
            case "INFO":
                key, _, value = rest.lower().partition(" ")
                if re.fullmatch("-?[0-9]{1,18}", value):
                    self._info[key] = int(value)
                return None
            case "ABOUT":
                return f'name="Fourfall", version="{__version__}"'
            case "START" | "RECTSTART" | "RESTART":
                sides = self._rules().size if command == "RESTART" else _numbers(rest)
                self._size = resized(Rules.FIVE, (sides[0], sides[-1]))
                self._stones = {}
                self._info.pop("time_left", None)
                return "OK"
            case "TAKEBACK":
                if not self._stones.pop(self._cell(_numbers(rest)), None):
                    raise IllegalMoveError(f"{rest} is empty")
                return "OK"
            case "BOARD":
                self._board_lines = []
                return None
            case "DONE" if self._board_lines is not None:
                lines, self._board_lines, self._stones = self._board_lines, None, {}
                for *point, owner in map(_numbers, lines):
                    self._put(point, owner)
            case "TURN":
                self._put(_numbers(rest), _THEIRS)
            case "BEGIN":
                pass
            case _:
                return f"UNKNOWN {quoted(command)} is not a command"
        return self._answer()

    def _rules(self) -> Rules:
        if not self._size:
            raise NotationError("START must come first")
        return self._size

    def _cell(self, point: list[int]) -> Cell:
        if len(point) != 2 or not self._rules().has_cell((point[0], point[1])):
            raise NotationError(f"{','.join(map(str, point))} is not a cell of the board")
        return from_top((point[0], point[1]), self._rules())

    def _put(self, point: list[int], owner: int) -> None:
        if owner not in (_OWN, _THEIRS):
            raise UnsupportedError("a stone is 1 or 2; continuous games are not supported")
        if (cell := self._cell(point)) in self._stones:
            raise IllegalMoveError(f"{point[0]},{point[1]} is taken")
        self._stones[cell] = owner

    def _position(self) -> FivePosition:
        """The rule is a bit mask, and Renju's bit may come with that of exactly five."""
        mask = self._info.get("rule", 0)
        if mask & ~sum(GOMOCUP_RULES.values()):
            raise UnsupportedError(f"rule {mask} is not supported; choose 0, 1 or 4")
        rule = [name for name, bit in GOMOCUP_RULES.items() if mask & bit == bit][-1]
        owners = list(self._stones.values())
        us = Side(owners.count(_OWN) < owners.count(_THEIRS))
        pieces = {cell: us if owner == _OWN else us.other for cell, owner in self._stones.items()}
        return FivePosition(resized(self._rules(), rule=rule)).with_pieces(pieces, us)

    def _answer(self) -> str:
        began, position = time.monotonic() - self._start_up, self._position()
        require_unfinished(position)
        left = self._match_seconds()
        limit = min(
            self._info.get("timeout_turn", _USUAL_SECONDS * 1000) / 1000, left * _SHARE_OF_MATCH
        )
        cell = position.landing(
            self._think(position, began + limit * _SHARE_USED - _RESERVE_SECONDS)
        )
        self._stones[cell], self._start_up = _OWN, 0
        if left < math.inf:
            # Not every manager sends it before each move.
            self._info["time_left"] = round((left - (time.monotonic() - began)) * 1000)
        return "{},{}".format(*from_top(cell, position.rules))

    def _match_seconds(self) -> float:
        if self._info.get("timeout_match") == 0:
            return math.inf
        return self._info.get("time_left", self._info.get("timeout_match", math.inf)) / 1000

    def _think(self, position: FivePosition, deadline: float) -> Move:
        """A one-move look-ahead answers if the engine has nothing by then."""
        moves = []
        if not loading.is_loaded(engine.KERNEL):
            moves.append(quick_move(position))
            deadline -= _LOADING_RESERVE_SECONDS

        def search(control: Control) -> None:
            loading.load(engine.KERNEL, control)
            seconds = deadline - time.monotonic() - _LEAST_SECONDS
            for candidates in engine.think(position, control, seconds=seconds):
                moves.append(candidates[0].move)

        request = self._thinker.ask(search)
        request.finished.wait(max(deadline - time.monotonic(), _LEAST_SECONDS))
        self._thinker.cancel()
        if request.error:
            print(f"MESSAGE the search failed: {request.error!r}")
        return moves[-1] if moves else quick_move(position)


def _numbers(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,9}( ?[, ] ?[0-9]{1,9})*", text := " ".join(text.split())):
        raise NotationError(f"{quoted(text)} is not a list of numbers, such as 7,7")
    return list(map(int, re.findall("[0-9]+", text)))
