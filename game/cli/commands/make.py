"""Make the app, or one of the project's assets, which replaces the bundled one without --to."""

import argparse
import io
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from ...bootstrap import asset
from ...coach import puzzles
from ...coach.course import COURSE_FILE
from ...dev.make import book_making, catalogues, puzzle_making
from ...dev.make.catalogues import find_sentences
from ...dev.make.course_making import make_course
from ...dev.make.start_making import make_starts
from ...engine.control import Control, interruptibly
from ...engine.five import weights
from ...engine.jit.cache import cache_root
from ...engine.solver import book
from ...engine.solver.solver import NETWORKS_FILE, Solver
from ...lab.workers import cores
from ...players.seats import parse_seconds
from ...rules.drop import DropPosition
from ...rules.errors import FileError, NotationError, quoted
from ...rules.rules import Rules
from ...session.series import STARTS_FILE, encode_starts
from ...storage.atomic import check_writable, write_atomically
from ...text.languages import ENGLISH, FOLDER, read_catalogue
from ...variants.modes import STANDARD_VARIANTS
from .. import options
from ..extras import require_packages
from ..progress import with_progress
from .bench import require_extras

_MOST_LISTED = 30
_PICTURES = ("game.gif", "tree-cut-off.png", "tree-leaf.png", "review.png")


def _parse_shard(text: str) -> tuple[int, int]:
    parts = re.fullmatch(r"([0-9]{1,3})/([0-9]{1,3})", text.strip())
    if not parts or not 1 <= int(parts[1]) <= int(parts[2]):
        raise NotationError(f"{quoted(text)} is not a shard; write 1/4 for the first of four")
    return int(parts[1]) - 1, int(parts[2])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "what", type=options.word, choices=[*_MAKERS, "pictures", "app", "languages"]
    )
    parser.add_argument(
        "--to", "--out", type=Path, metavar="PATH", help="where to write it (app: dist)"
    )
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    points = parser.add_argument_group("points-book", "This takes hours, and resumes after a kill.")
    points.add_argument("--work", type=Path, metavar="DIR", help="where progress is kept")
    points.add_argument(
        "--shard", type=options.checked(_parse_shard), metavar="I/N", help="solve one part only"
    )
    points.add_argument(
        "--discs",
        type=options.whole_number(0, 12),
        default=book_making.POINTS_DISCS,
        metavar="N",
        help="solve every position with this many (default: %(default)s)",
    )
    points.add_argument(
        "--megabytes",
        type=options.whole_number(1, 65536),
        default=2048,
        metavar="N",
        help="the table's size (default: %(default)s)",
    )
    parser.add_argument_group("languages").add_argument(
        "--add", metavar="CODE", help="start a new language, such as fr or pt-br"
    )
    parser.add_argument_group("five-network", "This resumes after a kill too.").add_argument(
        "--rounds", type=options.whole_number(1, 10_000), default=40, metavar="N"
    )
    parser.add_argument_group("ordering").add_argument(
        "--time", type=options.checked(parse_seconds), default=300.0, metavar="SECONDS"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.what == "pictures":
        return _pictures(arguments.to or Path("docs/images"))
    if arguments.what == "app":
        return _app(arguments.to or Path("dist"))
    if arguments.what == "languages":
        return _update_catalogues(arguments.to, arguments.add)
    name, make = _MAKERS[arguments.what]
    path = arguments.to or asset(name)
    check_writable(path)
    if data := make(arguments):
        write_atomically(path, data)
        print(f"Wrote {path} ({len(data):,} bytes)")
    return 0


def _pictures(folder: Path) -> int:
    from ...dev.make.pictures import record

    require_extras()
    for name in _PICTURES:
        check_writable(folder / name)
    record(folder)
    print(f"Wrote the pictures in {folder}")
    return 0


def _app(folder: Path) -> int:
    require_packages(PyInstaller="pyinstaller", PIL="pillow", packaging="packaging")
    from ...dev.make.app.building import build

    *folders, archive = build(folder, partial(print, file=sys.stderr))
    for each in folders:
        print(f"Wrote {each}")
    print(f"Wrote {archive} ({archive.stat().st_size / 1e6:.0f} MB)")
    return 0


def _classic_book(_: argparse.Namespace) -> bytes:
    return book.encode(Rules.CLASSIC, with_progress(book_making.classic_scores))


def _popout_book(arguments: argparse.Namespace) -> bytes:
    return book.encode(Rules.POPOUT, with_progress(book_making.popout_scores))


def _points_book(arguments: argparse.Namespace) -> bytes | None:
    index, shards = arguments.shard or (0, 1)
    work = arguments.work or cache_root() / "points-book"
    journal = book_making.Journal(work, f"shard-{index + 1}-of-{shards}")
    print(f"Progress is kept in {work}: {len(journal.scores):,} positions so far.", file=sys.stderr)

    def report(done: int, needed: int) -> None:
        if done == needed or done % (needed // 100 + 1) == 0:
            print(f"{arguments.discs} discs: {done} of {needed}", file=sys.stderr)

    def solve(control: Control) -> None:
        keys = book_making.shard_of(layers[-1], index, shards)
        book_making.solve_into(journal, keys, Solver(arguments.megabytes), control, report, cores())

    layers = book_making.points_layers(DropPosition(Rules.POINTS), arguments.discs)
    interruptibly(solve)
    if shards == 1:
        return book.encode(Rules.POINTS, book_making.backed_up(layers, journal.scores))
    print("Put every shard's journal in one folder, and run this again there without --shard.")
    return None


def _ordering(arguments: argparse.Namespace) -> bytes:
    from ...dev.make.ordering import train

    with ProcessPoolExecutor(len(STANDARD_VARIANTS)) as pool:
        jobs = [
            pool.submit(train, variant.rules, arguments.time, arguments.seed)
            for variant in STANDARD_VARIANTS
        ]
    buffer = io.BytesIO()
    np.save(buffer, np.concatenate([job.result() for job in jobs]).astype(np.float32))
    return buffer.getvalue()


def _five_network(arguments: argparse.Namespace) -> bytes:
    from ...dev.make.five_network import make_network

    work, report = arguments.work or cache_root() / "five-network", partial(print, file=sys.stderr)
    report(f"Progress is kept in {work}.")
    return weights.encode(make_network(work, arguments.rounds, arguments.seed, report))


def _puzzles(arguments: argparse.Namespace) -> bytes:
    find = partial(puzzle_making.make_puzzles, puzzles.all_puzzles(), arguments.seed)
    return puzzles.encode(with_progress(find))


def _course(arguments: argparse.Namespace) -> bytes:
    return with_progress(partial(make_course, arguments.seed)).encode()


def _starts(arguments: argparse.Namespace) -> bytes:
    return encode_starts(with_progress(partial(make_starts, arguments.seed)))


_MAKERS = {
    "classic-book": (book.book_path(Rules.CLASSIC), _classic_book),
    "popout-book": (book.book_path(Rules.POPOUT), _popout_book),
    "points-book": (book.book_path(Rules.POINTS), _points_book),
    "ordering": (NETWORKS_FILE, _ordering),
    "five-network": (weights.WEIGHTS_FILE, _five_network),
    "puzzles": (puzzles.PUZZLES_FILE, _puzzles),
    "course": (COURSE_FILE, _course),
    "starts": (STARTS_FILE, _starts),
}


def _update_catalogues(folder: Path | None, new_code: str | None) -> int:
    folder = folder or asset(FOLDER)
    if not folder.is_dir():
        raise FileError(f"there is no folder {folder}")
    found = {path: read_catalogue(path) for path in sorted(folder.glob("*.po"))}
    if new_code is not None:
        code = new_code.lower().replace("_", "-")
        if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,4})?", code):
            raise NotationError(f"{quoted(new_code)} is not a language code, such as fr or pt-br")
        if code == ENGLISH or folder / f"{code}.po" in found:
            raise NotationError(f"the game has the language {code} already")
        found[folder / f"{code}.po"] = catalogues.new_catalogue(code)
    sentences = find_sentences()
    for path, catalogue in found.items():
        catalogues.update(catalogue, sentences)
        write_atomically(path, str(catalogue).encode())
        faults = catalogues.faults(catalogue)
        print(f"Wrote {path}: {len(sentences):,} sentences, {len(faults):,} to do")
        for fault in faults[:_MOST_LISTED]:
            print(f"  {fault}")
    return 0
