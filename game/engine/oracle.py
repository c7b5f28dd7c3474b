"""Exact scores from whatever is quickest: a book, or else the solver."""

import functools
import threading

import numpy as np

from ..rules.drop import DropPosition
from ..rules.errors import UnsupportedError
from ..rules.pop import PopPosition
from ..rules.position import Move
from ..rules.rules import Rules
from .control import Control
from .general import solver as general
from .jit import loading
from .scores import evident_score, score_from_plies
from .solver import twelve_disc_book
from .solver.book import book_key, bundled_book, position_of
from .solver.solver import BaseSolver, Solver, kernel_for
from .usage import note_use

# From fewer discs, playing every line out to 12 takes too long to leave uninterrupted.
_PLAY_OUT_FROM = 6
_GLANCE_NODES = 500
# Enough for positions beyond the books, and the window has little memory to spare.
_SHARED_MEGABYTES = 64
MOST_THREADS = 64
BOOK_RULES = (Rules.CLASSIC, Rules.POINTS, Rules.POPOUT)


def solver_kernel(rules: Rules) -> str:
    return kernel_for(rules) or general.KERNEL


class Oracle:
    def __init__(self, *, books: bool = True, megabytes: float = 128, threads: int = 1) -> None:
        if not 1 <= threads <= MOST_THREADS:
            raise UnsupportedError(f"the solver takes 1 to {MOST_THREADS} threads, not {threads}")
        self._books = books
        self._megabytes = megabytes
        self._threads = threads
        self._solver: tuple[object, BaseSolver] | None = None
        self._lock = threading.Lock()

    def solver(self, control: Control, rules: Rules = Rules.CLASSIC) -> BaseSolver:
        """Made on first use: a book often answers without it."""
        kernel = solver_kernel(rules)
        if kernel not in loading.KERNELS and loading.is_on_its_way(kernel):
            kernel = general.KERNEL
        loading.load(kernel, control)
        key = (kernel, rules if kernel == general.KERNEL else None)
        with self._lock:
            # Only one table is kept, for the game that was asked about last.
            if not self._solver or self._solver[0] != key:
                self._solver = None
                self._solver = key, self._new_solver(kernel, rules)
            return self._solver[1]

    def _new_solver(self, kernel: str, rules: Rules) -> BaseSolver:
        if kernel != general.KERNEL:
            return Solver(self._megabytes, self._threads, rules)
        return (general.PopSolver if rules.pops else general.GeneralSolver)(self._megabytes)

    def book_score(self, position: DropPosition) -> int | None:
        if not (self._books and position.rules in BOOK_RULES):
            return None
        listed = bundled_book(position.rules).score(position)
        if listed and isinstance(position, PopPosition):
            return None if position.seen_twice() else score_from_plies(position, listed)
        return listed

    def lists_every_move(self, position: DropPosition) -> bool:
        """Whether our own book has the score of each column."""
        return all(
            self.book_score(position.play(move)) is not None for move in position.legal_moves()
        )

    def known_score(self, position: DropPosition, control: Control) -> int | None:
        """The score, if the rules or a book give it at once."""
        return self.known_scores([position], control)[0]

    def known_scores(self, positions: list[DropPosition], control: Control) -> list[int | None]:
        """`known_score` for the children of one position, which share the work."""
        note_use()
        scores, unlisted = list(map(evident_score, positions)), []
        for at, position in enumerate(positions):
            if scores[at] is None and self._books and position.disc_count <= twelve_disc_book.DISCS:
                scores[at] = self.book_score(position)
                unlisted += [at] * (scores[at] is None and position.rules == Rules.CLASSIC)
        if unlisted:
            played = self._played_out([positions[at] for at in unlisted], control)
            for at, score in zip(unlisted, played, strict=False):
                scores[at] = score
        return scores

    def score(self, position: DropPosition, control: Control, ceiling: int | None = None) -> int:
        """`ceiling` is an upper bound on the score, if one is known."""
        known = self.known_score(position, control)
        if known is not None:
            return known
        return self.solver(control, position.rules).score(position, control, ceiling)

    def column_scores(self, position: DropPosition, control: Control) -> dict[Move, int]:
        """What each legal move is worth to the side that plays it."""
        return {move: -self.score(position.play(move), control) for move in position.legal_moves()}

    def keeps(self, position: DropPosition, move: Move, score: int, control: Control) -> bool:
        """Whether `move` is worth at least `score`: quicker to learn than its exact worth."""
        after = position.play(move)
        known = self.known_score(after, control)
        if known is None:
            known = self.solver(control, position.rules).bound(after, 1 - score, control)
        return -known >= score

    def is_known_to_keep(self, position: DropPosition, move: Move, score: int) -> bool:
        """`keeps`, if the answer is yes and comes almost at once."""
        glance = Control()
        with glance.budget(nodes=_GLANCE_NODES):
            return self.keeps(position, move, score, glance)
        return False

    def _played_out(self, siblings: list[DropPosition], control: Control) -> list[int]:
        """Empty if the book cannot give them."""
        book, position = twelve_disc_book.installed_book(), siblings[0]
        alternates = position.own.bit_count() == position.disc_count // 2
        if not book or not alternates or position.disc_count < _PLAY_OUT_FROM:
            return []
        control.check()
        layers = book.layers(
            np.array(list(map(book_key, siblings))),
            position.disc_count,
            lambda key: self.solver(control).score(position_of(Rules.CLASSIC, key), control),
        )
        return list(layers[0][1].tolist())


@functools.cache
def shared_oracle() -> Oracle:
    """One for the whole process, so that players and the coach fill the same table."""
    return Oracle(megabytes=_SHARED_MEGABYTES)
