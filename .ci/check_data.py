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


def run(*words: object) -> tuple[int, str, str]:
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(word) for word in words])
    return status, out.getvalue(), err.getvalue()


def solves(path: Path, *flags: str) -> bool:
    expected = path.read_text().split()
    _, out, _ = run("solve", "--mode", path.parent.name, *flags, *expected[::2])
    return bool(expected) and out.split() == expected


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


def notation_reads(path: Path) -> bool:
    """Every file holds one of two games."""
    if path.stem.startswith("five"):
        _, out, _ = run("move", "--mode", "five", "--file", path)
        return out in (f"h8,i9,i8,g9,j8,h9,k8,j9 {win}\n" for win in ("g8", "l8"))
    flags = ("--first-column", 0) if path.stem.startswith("zero-based") else ()
    if flags and "--first-column" not in run("solve", "--file", path)[2]:
        return False
    _, out, _ = run("solve", "--columns", "--file", path, *flags)
    return out in (f"{name} 0 0 6 8 0 -2 -4\n" for name in ("43554236", "board"))


def checks(data: Path) -> Iterator[tuple[str, bool]]:
    for mode, names in QUICK_SETS.items():
        for name in names:
            yield f"{mode}/{name}", solves(data / mode / f"{name}.txt", "--no-book")
    for name in ONLY_WITH_BOOK:
        yield f"classic/{name}, with the book", solves(data / "classic" / f"{name}.txt")
    for path in sorted((data / "notations").iterdir()):
        yield f"notations/{path.name}", notation_reads(path)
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
