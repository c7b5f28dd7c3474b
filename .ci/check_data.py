"""Checks the commands against a folder of reference answers, which is not part of the project.

It uses the installed package.
"""

import contextlib
import csv
import io
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from fourfall.cli.main import main
from fourfall.notation.board_file import read_board

QUICK_SETS = {
    "classic": ("end-easy", "middle-easy", "middle-medium", "begin-easy"),
    "points": ("end", "middle", "early", "opening"),
}
ONLY_WITH_BOOK = ("begin-medium", "begin-hard")

# What the message must name, for each sample that is refused.
REFUSED = {
    "connectx-episode.json": 'no "board"',
    "playok.txt": "'white' is not a cell",
    "renju-database.rif": "any known notation",
    "renju-overline.sgf": "Renju",
    "standard-overline.psq": "move 12: the game is already over",
    "twenty.psq": "20x20",
    "zero-based-list.txt": "--first-column",
}


def run(*words: object, stdin: str = "") -> tuple[int, str, str]:
    out, err, sys.stdin = io.StringIO(), io.StringIO(), io.StringIO(stdin)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(word) for word in words])
    return status, out.getvalue(), err.getvalue()


def solves(path: Path, *flags: str) -> bool:
    lines = path.read_text()
    status, out, _ = run("solve", "--mode", path.parent.name, *flags, stdin=lines)
    return bool(lines) and (status, out.split()) == (0, lines.split())


def board_behaves(path: Path, row: dict[str, str]) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "out.txt")
        status, out, err = run("one-move", path, output, 4)
        if row["outcome"].startswith("refuse"):
            return status == 1 and row["outcome"].split()[1] in err and not output.exists()
        before, after = (read_board(each.read_bytes()).position for each in (path, output))
    scores = f"Score: Player 1 = {row['score1']}, Player 2 = {row['score2']}"
    if status or out.index("Score") != out.find(scores):
        return False
    if row["outcome"] == "full":
        return after.discs == before.discs and "full" in out
    return (
        f": Player {row['next']}, column" in out
        and after in map(before.play, before.legal_moves())
        and ("assumed" in err) == ("assumed" in row["outcome"])
    )


def notation_behaves(path: Path) -> bool:
    """The samples that are read hold one of three games."""
    if path.name in REFUSED:
        status, out, err = run("move", "--file", path)
        if (status, out) != (1, "") or REFUSED[path.name] not in err:
            return False
        if not path.stem.startswith("zero-based"):
            return run("move", "--mode", "five", "--file", path)[:2] == (1, "")
    if path.stem.startswith("five"):
        _, out, _ = run("move", "--mode", "five", "--file", path)
        return out in (f"h8,i9,i8,g9,j8,h9,k8,j9 {win}\n" for win in ("g8", "l8"))
    if path.stem == "commented-board":
        return run("solve", "--file", path)[1] == "board -2\n"
    flags = ("--first-column", 0) if path.stem.startswith("zero-based") else ()
    _, out, _ = run("solve", "--columns", "--file", path, *flags)
    return out in (f"{name} 0 0 6 8 0 -2 -4\n" for name in ("43554236", "board"))


def checks(data: Path) -> Iterator[tuple[str, bool]]:
    for mode, names in QUICK_SETS.items():
        for name in names:
            yield f"{mode}/{name}", solves(data / mode / f"{name}.txt", "--no-book")
    for name in ONLY_WITH_BOOK:
        yield f"classic/{name}, with the book", solves(data / "classic" / f"{name}.txt")
    for path in sorted((data / "notations").iterdir()):
        yield f"notations/{path.name}", notation_behaves(path)
    with (data / "boards" / "expected.tsv").open(newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            yield f"boards/{row['file']}", board_behaves(data / "boards" / row["file"], row)


if __name__ == "__main__":
    results = dict(checks(Path(sys.argv[1])))
    failed = [name for name, passed in results.items() if not passed]
    print(
        f"{len(results) - len(failed)} of {len(results)} reference checks passed", *failed, sep="\n"
    )
    sys.exit(bool(failed))
