"""Plays an outside five-in-a-row engine, through the Gomocup protocol."""

import itertools
import os
import re
import subprocess
import threading
import time
from dataclasses import dataclass

from ..engine.control import Control
from ..notation.gomoku import GOMOCUP_RULES, from_top
from ..rules.bits import Cell
from ..rules.errors import FourfallError, IllegalMoveError, UnsupportedError, quoted
from ..rules.position import Move, Position, Side, changed_cells
from ..variants.variant import Variant
from .forfeit import Forfeit, one_line
from .outside.processes import Child
from .player import Decision, Turn
from .program import Program, command_words, home_of

_SECONDS_TO_START = 20.0
_GRACE_SECONDS = 1.0
"""How late a move may be, as in Gomocup."""
_PAUSE_SECONDS = 0.1
"""After an answer. Rapfi prints its move before it listens, and garbles what comes between."""
_NO_LIMIT = 2**31 - 1
_MOVE = re.compile(r"(suggest\s+)?(-?\d{1,9})\s*,\s*(-?\d{1,9})", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Pbrain(Program):
    prefix = "pbrain="

    def __str__(self) -> str:
        return self._written(self.named - {"time"}) + f",time={self.seconds:g}" * (
            "time" in self.named
        )

    def check(self, variant: Variant) -> None:
        if variant.rules.gravity:
            raise UnsupportedError("a Gomocup engine plays only five in a row; give --mode five")
        self.check_command()

    def decide(self, turn: Turn) -> Decision:
        # One thread plays one game at a time, so this is the process of this game or the last.
        key = threading.current_thread(), turn.position.turn
        engine = _engines.pop(key, None)
        try:
            if not (engine and engine.seat == self and engine.follows(turn.position)):
                if engine:
                    engine.end()
                _end_abandoned()
                engine = _Engine(self)
            move = engine.move(turn.position, turn.control)
        except BaseException:
            # The protocol cannot call off a search.
            if engine:
                engine.kill()
            raise
        _engines[key] = engine
        return Decision(move, "agent")


class _Engine(Child):
    """The process that plays one side of one game."""

    def __init__(self, seat: Pbrain) -> None:
        self.seat = seat
        self._known: Position | None = None
        """The board after its last move."""
        self._listens_at = 0.0
        try:
            words = command_words(seat.command, seat.folder or seat.base)
        except FourfallError as error:
            raise Forfeit("{why}", why=error) from None
        folder = seat.folder or str(home_of(words, seat.base))
        super().__init__(words, folder, dict(os.environ), stdin=subprocess.PIPE)

    def follows(self, position: Position) -> bool:
        """Whether the opponent's one new stone leads there from the board that it knows."""
        known = self._known
        if not known or self.is_killed or known.rules != position.rules:
            return False
        return len(changed_cells(known, position)) == 1 == known.empties - position.empties

    def move(self, position: Position, control: Control) -> Move:
        if not self._known:
            self._start(position, control)
        self._say(f"INFO time_left {_NO_LIMIT}", *self._question(position))
        answer = self._answer(_MOVE, self.seat.seconds, control)
        cell = from_top((int(answer[2]), int(answer[3])), position.rules)
        move = position.move_at(cell) if position.rules.has_cell(cell) else -1
        try:
            # The protocol has no take-over.
            if cell in position.pieces():
                raise IllegalMoveError("{cell} is taken", cell=position.move_name(move))
            self._known = position.play(move)
        except IllegalMoveError as error:
            raise Forfeit("it played {given}: {why}", given=answer[0], why=error) from None
        if answer[1]:
            self._say(f"PLAY {answer[2]},{answer[3]}")
            self._answer(_MOVE, self.seat.seconds, control)
        return move

    def end(self) -> None:
        self._say("END")
        self.wait(_GRACE_SECONDS, Control())
        self.kill()

    def _start(self, position: Position, control: Control) -> None:
        self._say(f"START {position.rules.width}")
        self._answer(re.compile("ok", re.IGNORECASE), _SECONDS_TO_START, control)
        self._say(
            f"INFO timeout_turn {round(self.seat.seconds * 1000)}",
            "INFO timeout_match 0",
            f"INFO rule {GOMOCUP_RULES[position.rules.rule]}",
        )

    def _question(self, position: Position) -> list[str]:
        def point(cell: Cell) -> str:
            return "{},{}".format(*from_top(cell, position.rules))

        if self._known:
            return [f"TURN {point(cell)}" for cell in changed_cells(self._known, position)]
        stones: dict[Side, list[str]] = {side: [] for side in Side}
        for cell, side in position.pieces().items():
            stones[side].append(f"{point(cell)},{1 if side is position.turn else 2}")
        # Black and White alternate, because an engine tells its colour from the order.
        lines = [line for pair in itertools.zip_longest(*stones.values()) for line in pair if line]
        return ["BOARD", *lines, "DONE"] if lines else ["BEGIN"]

    def _say(self, *lines: str) -> None:
        time.sleep(max(0, self._listens_at - time.monotonic()))
        self.send("".join(line + os.linesep for line in lines).encode())

    def _answer(self, wanted: re.Pattern[str], seconds: float, control: Control) -> re.Match[str]:
        """Whatever else it prints, such as MESSAGE and DEBUG lines, is passed over."""
        deadline, last = time.monotonic() + seconds + _GRACE_SECONDS, ""
        while (left := deadline - time.monotonic()) > 0:
            if (line := self.read_line(left, control)) is None:
                break
            text = line.decode(errors="replace").strip()
            if found := wanted.fullmatch(text):
                self._listens_at = time.monotonic() + _PAUSE_SECONDS
                return found
            if re.match("error|unknown", text, re.IGNORECASE):
                raise Forfeit("it answered {given}", given=quoted(text, 120))
            last = one_line(text) or last
        raise Forfeit("it took more than {n:g} s", last, n=seconds)


_engines: dict[tuple[threading.Thread, Side], _Engine] = {}


def _end_abandoned() -> None:
    for key in list(_engines):
        if not key[0].is_alive() and (engine := _engines.pop(key, None)):
            engine.end()
