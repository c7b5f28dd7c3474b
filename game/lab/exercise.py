"""Checks a program against what the Max-Connect4 exercise asks for, beyond good moves."""

import random
import re
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..engine.control import Control
from ..notation.board_file import read_board, write_board
from ..players.forfeit import Forfeit
from ..players.program import Program
from ..rules.drop import DropPosition
from ..rules.errors import NotationError
from ..rules.position import Side
from ..variants.analyser import solvable
from ..variants.modes import POINTS
from .drawing import careless_game
from .grading import Reply

CHECKS = {
    "board": "The board that it writes",
    "turn_line": "The turn line",
    "scores": "The scores that it prints",
    "full_board": "A full board",
}
_SCORED_BOARDS, _GAMES, _DISCS = 4, 100, 34
# The table ends at this depth, or once a run at the graded depth or beyond takes this long.
_DEEPEST, _LONG_SECONDS = 12, 1.0
_SCORE_OF = re.compile(
    r"\b(?:player|p)[ _#-]*(1|2|one|two)(?!\d)(?:(?!play|col|move|turn|cho|drop)\D){1,24}(\d+)",
    re.I,
)


def examine(program: Program, replies: Sequence[Reply], control: Control) -> dict[str, Any]:
    """`faults` says what is wrong in each check, or has None. `depths` has the running times."""
    unwritten = [each for each in replies if each.move is None]
    wrong_turns = [each for each in replies if each.wrong_turn_line]
    return {
        "faults": {
            "board": _counted(unwritten, len(replies), "no legal move"),
            "turn_line": _counted(wrong_turns, len(replies), "not the next player"),
            "scores": _scores_fault(program, control),
            "full_board": _full_board_fault(program, control),
        },
        "depths": _running_times(program, control),
    }


def checked_summary(stored: Any) -> dict[str, Any]:
    """What `examine` gave, read back. Raises LookupError, TypeError or ValueError if damaged."""
    return {
        "faults": {name: stored["faults"][name] for name in CHECKS},
        "depths": [
            _timing(int(each["depth"]), float(each["seconds"]), each["failure"])
            for each in stored["depths"]
        ],
    }


def _counted(faulty: list[Reply], total: int, fault: str) -> str | None:
    if not faulty:
        return None
    return f"{fault} in {len(faulty)} of {total}, as at {faulty[0].question.text}"


def printed_scores(text: str) -> tuple[int, int] | None:
    """The last that it gives: by player, or else as the two numbers on a line about the score."""
    lines = text.splitlines()
    named = {
        player.lower() in ("2", "two"): int(score[:9])
        for line in lines
        for player, score in _SCORE_OF.findall(line)
    }
    if len(named) == 2:
        return named[False], named[True]
    about = " ".join(line for line in lines if re.search("score|points", line, re.I))
    numbers = re.findall(r"\d{1,9}", about)
    return (int(numbers[-2]), int(numbers[-1])) if len(numbers) > 1 else None


def _scores_fault(program: Program, control: Control) -> str | None:
    """Tried where the fours are many and unequal, and the move can make another."""

    def telling(position: DropPosition) -> tuple[bool, bool, int]:
        first, second = map(position.score, Side)
        can_score = bool(position.completing_moves(position.turn))
        return first != second, can_score, min(first, second)

    start, rng = solvable(POINTS.start()), random.Random(0)
    endings = [careless_game([(start, ())], _DISCS, rng)[-1] for _ in range(_GAMES)]
    for position, played in sorted(endings, key=lambda each: telling(each[0]))[-_SCORED_BOARDS:]:
        moves = start.write_moves(list(played))
        try:
            ran = program.run(write_board(position), control)
            board = read_board(ran.output or b"").position
        except (Forfeit, NotationError):
            return f"not checked, because it wrote no board at {moves}"
        said, true = printed_scores(ran.printed), tuple(map(board.score, Side))
        if not said:
            return "none were found; print them as in 'Score: Player 1 = 3, Player 2 = 1'"
        if said != true:
            return (
                f"after its move at {moves} it printed {said[0]} and {said[1]}, "
                f"and the board has {true[0]} and {true[1]}"
            )
    return None


def _full_board_fault(program: Program, control: Control) -> str | None:
    """It should stop, and write either nothing or the same board."""
    full = careless_game([(solvable(POINTS.start()), ())], _DISCS, random.Random(0))[-1][0]
    while not full.outcome():
        full = full.play(full.legal_moves()[0])
    try:
        output = program.run(write_board(full), control).output
        if output and read_board(output).position.discs != full.discs:
            return "it changed the board"
    except Forfeit as forfeit:
        return str(forfeit)
    except NotationError as error:
        return f"it wrote an illegal board: {error}"
    return None


def _running_times(program: Program, control: Control) -> list[dict[str, Any]]:
    """From the empty board, start-up included."""
    board, table = write_board(solvable(POINTS.start())), []
    for depth in range(1, _DEEPEST + 1):
        started, failure = time.perf_counter(), None
        try:
            if not replace(program, depth=depth).run(board, control).output:
                failure = "it wrote no board"
        except Forfeit as forfeit:
            failure = str(forfeit)
        seconds = time.perf_counter() - started
        table.append(_timing(depth, seconds, failure))
        if failure or (seconds > _LONG_SECONDS and depth >= program.depth):
            break
    return table


def _timing(depth: int, seconds: float, failure: str | None) -> dict[str, Any]:
    return {"depth": depth, "seconds": seconds, "failure": failure}
