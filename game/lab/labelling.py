"""Scores every move of many positions, on all cores, and draws positions to score."""

import math
import random
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

from ..engine.control import Control, Stopped, interruptibly
from ..engine.oracle import Oracle
from ..engine.scores import reported
from ..rules.drop import DropPosition
from ..rules.errors import NoProofError, UnsupportedError
from ..rules.rules import Rules
from .workers import cores

Row = list[float]
"""A number for each move, and NaN for an illegal one."""
_MOST_FAILED_GAMES = 2000


class Labeller:
    """With `outcomes`, a score is only 1, 0 or -1. Each position has `seconds`."""

    def __init__(self, rules: Rules, outcomes: bool, seconds: float) -> None:
        self._outcomes, self._seconds, self._oracle = outcomes, seconds, Oracle()
        # Compiling must not count against a position's time.
        self._solver = interruptibly(lambda control: self._oracle.solver(control, rules))

    def run(
        self,
        positions: Iterator[tuple[int, DropPosition]],
        skips: Callable[[int, DropPosition], bool],
        keep: Callable[[int, Row | None], None],
        watch: Callable[[], None],
    ) -> None:
        """Threads call `keep` with each position's number and row, or None if it has no proof.

        They pass over those that `skips` is true of. This thread calls `watch` ten times a second.
        An exception in any of these stops the work.
        """
        lock, is_stopping = threading.Lock(), threading.Event()
        deadlines: dict[Control, float] = {}

        def work() -> None:
            while True:
                with lock:
                    if is_stopping.is_set() or not (job := next(positions, None)):
                        return
                    if skips(*job):
                        continue
                    deadlines[control := Control()] = time.monotonic() + self._seconds
                try:
                    row = self._row(job[1], control)
                except (Stopped, NoProofError):
                    row = None
                del deadlines[control]
                if row or not is_stopping.is_set():
                    keep(job[0], row)

        def cancel_overdue(now: float) -> None:
            for control, deadline in deadlines.copy().items():
                if deadline <= now:
                    control.cancel()

        # Threads suffice: the solver releases the GIL, and they share its table.
        with ThreadPoolExecutor(cores()) as pool:
            try:
                working = {pool.submit(work) for _ in range(cores())}
                while working:
                    ended, working = wait(working, 0.1, FIRST_EXCEPTION)
                    for each in ended:
                        each.result()
                    cancel_overdue(time.monotonic())
                    watch()
            finally:
                is_stopping.set()
                with lock:
                    cancel_overdue(math.inf)

    def _row(self, position: DropPosition, control: Control) -> Row:
        row, moves = [math.nan] * position.rules.move_count, position.legal_moves()
        children = list(map(position.play, moves))
        solve = self._solver.outcome if self._outcomes else self._solver.score
        for move, child, known in zip(
            moves, children, self._oracle.known_scores(children, control), strict=True
        ):
            score = -(solve(child, control) if known is None else known)
            row[move] = (score > 0) - (score < 0) if self._outcomes else reported(position, score)
        return row


def random_positions(start: DropPosition, discs: range, seed: int) -> Iterator[DropPosition]:
    """Different unfinished positions, each from a game of its own, and with no history."""
    rng, seen, failures = random.Random(seed), set[tuple[int, int]](), 0
    while failures < _MOST_FAILED_GAMES:
        position = _random_game(start, rng.choice(discs), rng)
        if position and position.discs not in seen:
            seen.add(position.discs)
            failures = 0
            yield type(start)(start.rules, position.discs, position.turn)
        failures += 1
    raise UnsupportedError(
        f"random games found only {len(seen):,} different positions with {discs[0]} to "
        f"{discs[-1]} discs; ask for fewer, or for other numbers of discs"
    )


def _random_game(position: DropPosition, discs: int, rng: random.Random) -> DropPosition | None:
    """Nobody ends the game, so that it can reach any length. Each side blocks when it can, or
    else nearly every late position would have a win in one move.
    """
    while position.disc_count != discs:
        moves, blocks = position.legal_moves(), position.completing_moves(position.turn.other)
        blocks = [move for move in blocks if move in moves]
        while True:
            if not (choices := blocks or moves):
                return None
            after = position.play(choices.pop(rng.randrange(len(choices))))
            if not after.outcome():
                break
        position = after
    return position
