"""Checks the commands against a folder of reference answers, which is not part of the project.

It uses the installed package.
"""

import contextlib
import csv
import io
import sys
import tempfile
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from fourfall import Board
from fourfall.cli.main import main
from fourfall.notation.board_file import read_board

QUICK_SETS = {
    "classic": ("end-easy", "middle-easy", "middle-medium", "begin-easy"),
    "points": ("end", "middle", "early", "opening"),
}
ONLY_WITH_BOOK = ("begin-medium", "begin-hard")
MOST_CELLS_SOLVED, MOST_POSITIONS_A_PLY = 36, 30_000
POP_OUT_SEQUENCES = (7, 49, 392, 3087, 26320, 220626)

SOLVED = {"commented-board.txt": "board -2\n", "connectx-episode.json": "4455316 -18\n"}
# Each five-in-a-row sample's rules, and the moves that win at once. None if Black has won.
FIVE = {
    "five-underscores.txt": ("five", {"g8", "l8"}),
    "five.psq": ("five", {"g8", "l8"}),
    "five.sgf": ("five", {"g8", "l8"}),
    "playok.txt": ("five standard", None),
    "renju-database.rif": ("five renju", None),
    "renju-overline.sgf": ("five renju", set()),
    "standard-overline.psq": ("five standard", set()),
    "twenty.psq": ("five 20x20", {"t4"}),
}


def run(*words: object, stdin: str = "") -> tuple[int, str, str]:
    out, err, sys.stdin = io.StringIO(), io.StringIO(), io.StringIO(stdin)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(word) for word in words])
    return status, out.getvalue(), err.getvalue()


def solves(path: Path, *flags: str) -> bool:
    """Each row is the moves and their score. More may follow."""
    lines = path.read_text()
    status, out, _ = run("solve", *flags, stdin=lines)

    def rows(text: str) -> list[list[str]]:
        return [line.replace(",", "").split()[:2] for line in text.splitlines()]

    return bool(lines) and (status, rows(out)) == (0, rows(lines))


def table(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def empty_board_score(row: dict[str, str]) -> int:
    empty = int(row["width"]) * int(row["height"]) - int(row["last_ply"]) + 1
    return {"1st": 1, "Draw": 0, "2nd": -1}[row["winner"]] * ((empty + 1) // 2)


def counts_match(start: Board, counts: Sequence[int], gather: type[list] | type[set]) -> bool:
    """A set counts positions by ply, and a list counts sequences of moves."""
    boards: Collection[Board] = [start]
    for count in counts:
        boards = gather(board.play(move) for board in boards for move in board.legal_moves())
        if len(boards) != count:
            return False
    return bool(counts)


def other_boards(data: Path) -> Iterator[tuple[str, bool]]:
    for path in sorted((data / "sizes").glob("*.txt")):
        size, _, connect = path.stem.partition("-connect-")
        yield f"sizes/{path.name}", solves(path, "--size", size, "--connect", connect or "4")
    for row in table(data / "sizes" / "outcomes.tsv"):
        width, height = int(row["width"]), int(row["height"])
        if width <= 7 and height <= 6 and width * height <= MOST_CELLS_SOLVED:
            out = run("solve", "--size", f"{width}x{height}", "-")[1]
            yield f"the empty {width}x{height}", out == f"- {empty_board_score(row)}\n"
    for row in table(data / "sizes" / "positions-by-ply.tsv"):
        size, counts = f"{row['width']}x{row['height']}", map(int, row["by_ply"].split()[1:])
        few = list(takewhile(lambda count: count <= MOST_POSITIONS_A_PLY, counts))
        yield f"the positions of {size}", counts_match(Board(size=size), few, set)
    yield "popout/wins.txt", solves(data / "popout" / "wins.txt", "--mode", "popout")
    yield "the sequences of popout", counts_match(Board(mode="popout"), POP_OUT_SEQUENCES, list)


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


def five_record_behaves(path: Path, label: str, wins: set[str] | None) -> bool:
    board = Board(path.read_text(), mode="five")
    names = [board.move_name(move) for move in board.moves]
    if Board(f"{label}: {','.join(names)}") != board:
        return False
    if wins is None:
        return board.winner == 1 and names[-1] == "l8"
    if path.stem == "five" and names[1] != "i7":
        return False
    forbidden = {board.move_name(move) for move in board.forbidden()}
    status, out, _ = run("move", "--mode", "five", "--file", path)
    return (
        {board.move_name(move) for move in board.legal_moves() if board.play(move).winner} == wins
        and forbidden == ({"f8"} if "renju" in label else set())
        and status == 0
        and (not wins or out.split()[-1] in wins)
    )


def renju_answer(row: dict[str, str]) -> str:
    rows = [[0] * 15 for _ in range(15)]
    for player, colour in enumerate(("black", "white"), 1):
        for cell in row[colour].strip("-").split():
            rows[15 - int(cell[1:])][ord(cell[0]) - ord("a")] = player
    board = Board.from_grid(rows, rule="renju", turn=1)
    fouls = {board.move_name(move): foul for move, foul in board.forbidden().items()}
    return fouls.get(row["move"]) or ("five" if board.play(row["move"]).winner else "legal")


def notation_behaves(path: Path) -> bool:
    """Most of the `classic` samples hold the same game."""
    if path.name in FIVE:
        return five_record_behaves(path, *FIVE[path.name])
    if path.name in SOLVED:
        return run("solve", "--file", path)[1] == SOLVED[path.name]
    flags = ("--first-column", 0) if path.stem.startswith("zero-based") else ()
    if flags:
        status, out, err = run("move", "--file", path)
        if (status, out) != (1, "") or "--first-column" not in err:
            return False
    _, out, _ = run("solve", "--columns", "--file", path, *flags)
    return out in (f"{name} 0 0 6 8 0 -2 -4\n" for name in ("43554236", "board"))


def checks(data: Path) -> Iterator[tuple[str, bool]]:
    for mode, names in QUICK_SETS.items():
        for name in names:
            yield f"{mode}/{name}", solves(data / mode / f"{name}.txt", "--mode", mode, "--no-book")
    for name in ONLY_WITH_BOOK:
        yield f"classic/{name}, with the book", solves(data / "classic" / f"{name}.txt")
    for path in sorted((data / "notations").iterdir()):
        yield f"notations/{path.name}", notation_behaves(path)
    for row in table(data / "boards" / "expected.tsv"):
        yield f"boards/{row['file']}", board_behaves(data / "boards" / row["file"], row)
    for line, row in enumerate(table(data / "five" / "renju.tsv"), 2):
        yield f"five/renju.tsv, line {line}", renju_answer(row) == row["answer"]
    yield from other_boards(data)


if __name__ == "__main__":
    results = dict(checks(Path(sys.argv[1])))
    failed = [name for name, passed in results.items() if not passed]
    print(
        f"{len(results) - len(failed)} of {len(results)} reference checks passed", *failed, sep="\n"
    )
    sys.exit(bool(failed))
