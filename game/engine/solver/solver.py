"""Finds a position's exact score by search alone, with no book.

The kernel only says whether a score is at least some target. `Solver` narrows the range with
such questions, and owns what they share: the table, the move-ordering weights and the threads.
"""

from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ...bootstrap import asset
from ...rules.bitboard import layout_of
from ...rules.drop import DropPosition
from ...rules.rules import Rules
from ..control import MEGABYTE, Control, Stopped, Words, zeroed_words
from ..jit import loading
from ..scores import evident_score
from ..signals import STOP

NETWORKS_FILE = "books/move-ordering-2.npy"
_BEYOND_ANY_SCORE = 1000
_FEWEST_CELLS = 28
_BUCKET_BYTES = 32
_CLAIMS, _PAGE_WORDS = 5, 512


def kernel_for(rules: Rules) -> str | None:
    """None for a game that this solver cannot hold, or that is too small to repay compiling it."""
    if rules in (Rules.CLASSIC, Rules.POINTS):
        return "solver"
    fits = rules.height <= 7 and rules.width * layout_of(rules).stride <= 64
    if rules == Rules(*rules.size) and fits and rules.cells >= _FEWEST_CELLS:
        return f"solver_{rules.width}x{rules.height}"
    return None


class BaseSolver(ABC):
    _table: Words

    @abstractmethod
    def _prove(self, position: DropPosition, target: int, control: Control) -> int:
        """`bound`, for a position whose score is not evident."""

    def claim_some_memory(self) -> None:  # noqa: B027
        """Use an idle moment to get the table ready."""

    def clear(self) -> None:
        self._table[:] = 0

    def score(
        self, position: DropPosition, control: Control | None = None, ceiling: int | None = None
    ) -> int:
        """`ceiling` is an upper bound on the score, if one is known."""
        evident = evident_score(position)
        if evident is not None:
            return evident
        control = control or Control()
        low, high = -_BEYOND_ANY_SCORE, _BEYOND_ANY_SCORE if ceiling is None else ceiling
        guess = min(position.margin(), high)
        while low < high:
            target = max(guess, low + 1)
            guess = self._prove(position, target, control)
            if guess >= target:
                low = guess
            else:
                high = guess
        return low

    def outcome(self, position: DropPosition, control: Control) -> int:
        """The score's sign, which is quicker to learn."""
        if (high := self.bound(position, 1, control)) >= 1:
            return 1
        return 0 if high == 0 and self.bound(position, 0, control) >= 0 else -1

    def bound(self, position: DropPosition, target: int, control: Control) -> int:
        """A lower bound on the score if that is at least `target`, or else an upper bound."""
        evident = evident_score(position)
        return self._prove(position, target, control) if evident is None else evident


class Solver(BaseSolver):
    """Keeps its table between positions. Several threads may use one solver at once."""

    def __init__(
        self, megabytes: float = 128, threads: int = 1, rules: Rules = Rules.CLASSIC
    ) -> None:
        name = kernel_for(rules)
        assert name
        kernel, weights, table = (
            loading.kernel_module(name, each) for each in ("kernel", "weights", "solver_table")
        )
        self.threads = threads
        self.networks = weights.as_tables(weights.load_weights(asset(NETWORKS_FILE)))
        self._kernel: Any = kernel.prove
        self._bucket_bits = max(
            table.FEWEST_BUCKET_BITS, (int(megabytes * MEGABYTE) // _BUCKET_BYTES).bit_length() - 1
        )
        self._table = zeroed_words(_BUCKET_BYTES << self._bucket_bits)
        share = len(self._table) // _CLAIMS
        self._unclaimed = iter(
            [slice(n * share, (n + 1) * share, _PAGE_WORDS) for n in range(_CLAIMS)]
        )
        self._busy = np.zeros(kernel.BUSY_SLOTS, np.int64)

    def claim_some_memory(self) -> None:
        """The system hands over the table page by page, which would slow the first search."""
        if part := next(self._unclaimed, None):
            self._table[part] |= 0

    def _prove(self, position: DropPosition, target: int, control: Control) -> int:
        margin = position.margin() if position.rules.counts_points else 0
        arguments = (
            self._busy,
            self.networks,
            self._bucket_bits,
            position.rules.counts_points,
            self.threads > 1,
            position.own,
            position.other,
            position.empty,
            target - margin,
        )

        def prove(signals: Words) -> int:
            return margin + int(self._kernel(self._table, signals, *arguments))

        if self.threads == 1:
            return control.run(prove)
        return self._race(prove, control)

    def _race(self, prove: Any, control: Control) -> int:
        """Every thread takes the same question; they share the work through the table."""
        answers: list[int] = []
        running: list[Words] = []

        def run() -> None:
            with control.signals() as signals:
                running.append(signals)
                if answers:
                    return
                answer = prove(signals)
                if not signals[STOP]:
                    answers.append(answer)
                for each in running:
                    each[STOP] = 1

        with ThreadPoolExecutor(self.threads) as pool:
            racers = [pool.submit(run) for _ in range(self.threads)]
        if answers:
            return answers[0]
        for racer in racers:
            racer.result()
        raise Stopped
