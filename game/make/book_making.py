"""Makes and checks the opening books."""

import threading
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from game.engine.control import Control
from game.engine.solver import twelve_disc_book
from game.engine.solver.book import Entry, book_key, position_of
from game.engine.solver.solver import Solver
from game.rules.drop import DropPosition
from game.rules.errors import FileError
from game.rules.position import Mode

CLASSIC_DISCS = 7
POINTS_DISCS = 9
# Every stored move multiplies the book, so only the first moves get a second choice.
_TWO_MOVES_UP_TO = 3
_SHARD_FROM_DISCS = 2
_JOURNAL_HEADER = "fourfall-points-journal 1"

Report = Callable[[int, int, int], None]
"""Takes the number of discs, and the positions done and needed at that number."""


def classic_entries(control: Control) -> dict[int, Entry]:
    """Every position of up to seven discs, backed up from the 12-disc book."""
    book = twelve_disc_book.installed_book()
    if not book:
        raise FileError("the classic book is made from bitbully-databases, which cannot be read")
    solver = Solver()
    layers = book.layers(
        np.array([book_key(DropPosition())]),
        0,
        lambda key: solver.score(position_of(Mode.CLASSIC, key), control),
    )
    return {
        int(key): Entry(int(score), ())
        for keys, scores in layers[: CLASSIC_DISCS + 1]
        for key, score in zip(keys, scores, strict=True)
    }


class Journal:
    """Solved positions, a checked line each, so that a kill loses only those in hand."""

    def __init__(self, folder: Path, name: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.entries: dict[int, Entry] = {}
        for path in sorted(folder.glob("*.journal")):
            self._read(path)
        self._path = folder / f"{name}.journal"
        self._lock = threading.Lock()
        self._append(f"\n{_JOURNAL_HEADER}")

    def add(self, key: int, entry: Entry) -> None:
        record = f"{key} {entry.score} {''.join(map(str, entry.moves))}"
        with self._lock:
            self.entries[key] = entry
            self._append(f"{record} #{zlib.crc32(record.encode())}")

    def _append(self, line: str) -> None:
        with self._path.open("a", encoding="ascii") as file:
            file.write(f"{line}\n")

    def _read(self, path: Path) -> None:
        for line in path.read_text("ascii", errors="replace").splitlines():
            record, _, checksum = line.strip().partition(" #")
            if checksum == str(zlib.crc32(record.encode())):
                key, score, moves = record.split()
                self.entries[int(key)] = Entry(int(score), tuple(map(int, moves)))


def solve_entry(solver: Solver, position: DropPosition, control: Control) -> Entry:
    """The score and the most central best move: a fixed choice, so that shards agree."""
    score = solver.score(position, control)
    wanted = 2 if position.disc_count <= _TWO_MOVES_UP_TO else 1
    moves: list[int] = []
    seen = set()
    for move in position.moves_centre_first():
        after = position.play(move)
        if len(moves) < wanted and book_key(after) not in seen:
            seen.add(book_key(after))
            if -solver.bound(after, 1 - score, control) >= score:
                moves.append(move)
    return Entry(score, tuple(moves))


def _replies(positions: Iterable[DropPosition]) -> set[int]:
    return {book_key(each.play(move)) for each in positions for move in each.legal_moves()}


def points_entries(
    journal: Journal,
    solver: Solver,
    control: Control,
    report: Report,
    *,
    threads: int,
    discs: int = POINTS_DISCS,
    shard: tuple[int, int] = (0, 1),
    start: DropPosition | None = None,
) -> dict[int, Entry]:
    """Every position up to `discs` that Perfect can meet, moving first or second."""
    start = start or DropPosition(Mode.POINTS)
    layers = [{book_key(start)}, _replies([start])]
    entries: dict[int, Entry] = {}

    def solve(key: int) -> None:
        journal.add(key, solve_entry(solver, position_of(Mode.POINTS, key), control))

    for ply in range(discs - start.disc_count + 1):
        keys = sorted(layers[ply])
        if ply in (_SHARD_FROM_DISCS, _SHARD_FROM_DISCS + 1):
            keys = keys[shard[0] :: shard[1]]
        missing = [key for key in keys if key not in journal.entries]
        with ThreadPoolExecutor(threads) as pool:
            for done, _ in enumerate(pool.map(solve, missing), len(keys) - len(missing) + 1):
                report(start.disc_count + ply, done, len(keys))
        entries |= {key: journal.entries[key] for key in keys}
        reached = [
            position_of(Mode.POINTS, key).play(move) for key in keys for move in entries[key].moves
        ]
        layers.append(_replies(reached))
    return _with_transpositions(entries)


def _with_transpositions(entries: dict[int, Entry]) -> dict[int, Entry]:
    """Add each move that reaches a position which another stored move reaches equally well."""
    covered = {
        book_key(position_of(Mode.POINTS, key).play(move)): entry.score
        for key, entry in entries.items()
        for move in entry.moves
    }
    widened = {}
    for key, entry in entries.items():
        position = position_of(Mode.POINTS, key)
        moves = [
            move
            for move in position.legal_moves()
            if covered.get(book_key(position.play(move))) == entry.score
        ]
        widened[key] = Entry(entry.score, tuple(moves))
    return widened
