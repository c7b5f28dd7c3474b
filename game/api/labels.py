"""Exact scores as numpy arrays, to learn from."""

import contextlib
import io
import itertools
import logging
import os
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..lab.labelling import Labeller, Row, random_positions
from ..rules.drop import DropPosition
from ..rules.errors import ArgumentError, FourfallError, NoProofError
from ..rules.rules import WIDTHS, Rules
from ..storage.atomic import check_writable, write_atomically
from ..variants.analyser import solvable
from .arguments import read, seconds_in, variant_with, whole_number
from .board import Board, reading_of, seed_in
from .checkpoint import Checkpoint
from .progress import progress_to

MOST_POSITIONS = 5_000_000
USUAL_SECONDS = 60.0
_SECONDS_WITH_POPS = 1.0
"""Play can go round in circles, so some random positions would never be proven."""
_MOST_UNPROVEN_AT_FIRST = 50
_USUAL_EMPTIES, _USUAL_EMPTIES_WITH_BOOK, _FEWEST_EMPTIES = 24, 34, 6
_log = logging.getLogger(__name__)

Progress = Callable[[int], None]
"""Called about ten times a second with the number of positions done."""


def label(
    boards: Iterable[Any],
    *,
    mode: str | None = None,
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    turn: Iterable[Any] | None = None,
    outcomes: bool = False,
    time: float | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float32]:
    """The exact score of each move of each Board, text or grid. NaN where it is illegal.

    With `outcomes`, a score is only 1, 0 or -1. A position with no proof in a minute is an
    error, unless you give a `time`: then its row is NaN. After Ctrl-C, the same call carries on.

    >>> label(["-", "444444"], outcomes=True)[0].tolist()
    [-1.0, -1.0, 0.0, 1.0, 0.0, -1.0, -1.0]
    """
    start = solvable(variant_with(mode or "classic", size, connect, rule).empty_board)
    positions = _read_all(boards, turn, mode, size, connect, rule)
    rules = positions[0].rules if positions else start.rules
    work = [(each.discs, +each.turn, getattr(each, "earlier", ())) for each in positions]
    with _job(rules, work, len(positions), outcomes, time, progress) as job:
        job.label(iter(positions), len(positions))
    return job.scores


def dataset(
    count: int,
    *,
    out: str | os.PathLike[str] | None = None,
    discs: tuple[int, int] | None = None,
    seed: int | None = None,
    mode: str = "classic",
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    outcomes: bool = False,
    time: float | None = None,
    progress: Progress | None = None,
) -> dict[str, NDArray[Any]]:
    """`count` different positions from random games: their `grids`, `turn` and `scores`.

    `discs` is the fewest and the most on a board. The rest is as in `label`, but that a position
    with no proof in your `time` gives way to another. `out` is an .npz file to write them to.

    >>> dataset(5, discs=(30, 36))["grids"].shape
    (5, 6, 7)
    """
    start = solvable(variant_with(mode, size, connect, rule).empty_board)
    count, counts = whole_number("the count", count, 1, MOST_POSITIONS), _disc_range(start, discs)
    if start.rules.pops and time is None:
        time = _SECONDS_WITH_POPS
    if out is not None and not (isinstance(out, str | os.PathLike) and Path(out).suffix == ".npz"):
        raise ArgumentError(f'out is a path such as "data.npz", not {reprlib.repr(out)}')
    if out is not None:
        check_writable(Path(out))
    seed = None if seed is None else seed_in(seed)
    with _job(start.rules, (count, counts, seed), count, outcomes, time, progress) as job:
        chosen = job.checkpoint.seed if seed is None else seed
        stream, drawn = itertools.tee(random_positions(start, counts, chosen))
        while missing := count - job.proven:
            job.label(stream, missing, needs_some=True)
        proven = np.flatnonzero(np.isfinite(job.scores).any(axis=1))
        positions = list(itertools.islice(drawn, job.given))
        kept = [positions[index] for index in proven]
        arrays: dict[str, Any] = {
            "grids": _grids(kept),
            "turn": np.array([each.turn + 1 for each in kept], np.int8),
            "scores": job.scores[proven],
        }
        # Still inside the job, so that a failed write loses no work.
        if out is not None:
            np.savez_compressed(data := io.BytesIO(), **arrays)
            write_atomically(Path(out), data.getvalue())
    return arrays


@dataclass
class _Job:
    labeller: Labeller
    checkpoint: Checkpoint
    is_strict: bool
    """Whether a position with no proof is an error."""
    show: Progress
    given: int = 0
    proven: int = 0

    @property
    def scores(self) -> NDArray[np.float32]:
        return self.checkpoint.scores[: self.given]

    def label(self, stream: Iterator[DropPosition], count: int, needs_some: bool = False) -> None:
        """Adds a row for each of the next `count`. With `needs_some`, hopeless work is refused."""
        rows, self.given = range(self.given, self.given + count), self.given + count
        self.checkpoint.extend_to(self.given)
        scores, proven, unproven = self.checkpoint.scores, list[int](), list[int]()

        def skips(index: int, position: DropPosition) -> bool:
            if is_done := self.checkpoint.is_done(index):
                is_unproven = np.isnan(scores[index]).all() and not position.outcome()
                (unproven if is_unproven else proven).append(index)
            return is_done

        def keep(index: int, row: Row | None) -> None:
            if not row and self.is_strict:
                raise NoProofError(
                    f"position {index} has no proof within {USUAL_SECONDS:g} s; take positions "
                    "with more discs, or leave such ones out with --time S or time=S"
                )
            scores[index] = row or np.nan
            (proven if row else unproven).append(index)

        def watch() -> None:
            self.show(self.proven + len(proven) + len(unproven) * (not needs_some))
            self.checkpoint.save_if_due()
            lost = rows.start + len(unproven)
            if needs_some and not (self.proven or proven) and lost >= _MOST_UNPROVEN_AT_FIRST:
                raise NoProofError(
                    f"none of the first {lost} positions has a proof in that time; "
                    "take positions with more discs, or give more time"
                )

        self.labeller.run(zip(rows, stream, strict=False), skips, keep, watch)
        self.proven += len(proven)


@contextlib.contextmanager
def _job(
    rules: Rules, work: object, total: int, outcomes: bool, time: object, progress: Progress | None
) -> Iterator[_Job]:
    """`work` tells this job from others that were left unfinished."""
    if progress is not None and not callable(progress):
        raise ArgumentError("progress is a function of the number done, such as print")
    seconds = USUAL_SECONDS if time is None else seconds_in(time)
    labeller = Labeller(rules, bool(outcomes), seconds)
    leave_out_after = 0 if time is None else seconds
    with (
        Checkpoint((rules, bool(outcomes), work), rules.move_count, leave_out_after) as checkpoint,
        contextlib.nullcontext(progress) if progress else progress_to("Labelling", total) as show,
    ):
        yield (job := _Job(labeller, checkpoint, time is None, show))
    if unproven := job.given - job.proven:
        _log.warning("Left out, with no proof in %g s: %d of %d", seconds, unproven, job.given)


def _read_all(boards: Any, turns: Any, *rules: Any) -> list[DropPosition]:
    is_one_grid = isinstance(boards, np.ndarray) and boards.shape[1:] in {
        (each,) for each in WIDTHS
    }
    if is_one_grid or isinstance(boards, str | bytes | Mapping) or not np.iterable(boards):
        raise ArgumentError(
            f"label takes a list of boards, texts or grids, not {reprlib.repr(boards)}"
        )
    boards, positions = list(boards), list[DropPosition]()
    turns = [None] * len(boards) if turns is None else np.ravel(turns).tolist()
    if len(turns) != len(boards):
        raise ArgumentError(f"turn has a 1 or a 2 for each of the {len(boards)} grids")
    for index, (board, turn) in enumerate(zip(boards, turns, strict=True)):
        try:
            positions.append(_read_one(board, turn, *rules))
        except FourfallError as error:
            raise type(error)(f"position {index}: {error}") from None
        if (found := positions[-1].rules) != positions[0].rules:
            raise ArgumentError(f"position {index} is {found}, and the first {positions[0].rules}")
    return positions


def _read_one(
    given: Any, turn: Any, mode: str | None, size: str | None, connect: int | None, rule: str | None
) -> DropPosition:
    if isinstance(given, Board):
        board = given
    elif isinstance(given, str):
        board = Board(given, mode, size=size, connect=connect, rule=rule, turn=turn)
    else:
        board = Board.from_grid(given, mode, size=size, connect=connect, rule=rule, turn=turn)
    if turn not in (None, board.turn):
        raise ArgumentError(f"it is player {board.turn}'s turn, not {reprlib.repr(turn)}")
    if board is given and (mode, size, connect, rule) != (None,) * 4:
        return solvable(read(board, mode, size, connect, rule).position)
    return solvable(reading_of(board).position)


def _disc_range(start: DropPosition, given: Any) -> range:
    cells = start.rules.cells
    if given is None:
        empties = _USUAL_EMPTIES_WITH_BOOK if start.rules == Rules.CLASSIC else _USUAL_EMPTIES
        given = max(cells - empties, 0), cells - _FEWEST_EMPTIES
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise ArgumentError(f"discs is a pair such as (8, 20), not {reprlib.repr(given)}")
    fewest = whole_number("the fewest discs", given[0], 0, cells - 1)
    return range(fewest, whole_number("the most discs", given[1], fewest, cells - 1) + 1)


def _grids(positions: list[DropPosition]) -> NDArray[np.int8]:
    rules, stride = positions[0].rules, positions[0].layout.stride
    size = rules.width * stride // 8 + 1
    packed = b"".join(side.to_bytes(size, "little") for each in positions for side in each.discs)
    sides = np.frombuffer(packed, np.uint8).reshape(-1, 2, size)
    bits = np.unpackbits(sides, axis=2, bitorder="little").view(np.int8)
    places = np.array(rules.rows_from_top())[:, None] + stride * np.arange(rules.width)
    return np.ascontiguousarray(bits[:, 0, places] + 2 * bits[:, 1, places])
