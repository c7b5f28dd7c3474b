import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, match_of, random_position, true_columns
from this_checkout import LOAD_PACKAGE

from fourfall.notation.board_file import read_board, write_board
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules


def board_file(position, name="in.txt"):
    Path(name).write_bytes(write_board(position))
    return name


def saved(name):
    return read_board(Path(name).read_bytes()).position


def test_one_move_prints_moves_and_saves_over_its_input(cli):
    position = match_of("172736", Rules.POINTS).position
    result = cli("one-move", board_file(position), "in.txt", 1)
    said = [line for line in result.out.splitlines() if line.startswith(("Score", "move"))]
    assert said == [
        "Score: Player 1 = 0, Player 2 = 0",
        "move 7: Player 1, column 4",
        "Score: Player 1 = 1, Player 2 = 0",
    ]
    assert Path("in.txt").read_bytes() == write_board(position.play(3))
    assert "\x1b" not in result.out


def test_a_full_board_is_saved_unchanged_with_its_result(cli):
    last = random_position(Rules.POINTS, 41, 0)
    full = last.play(last.legal_moves()[0])
    result = cli("one-move", board_file(full), "out.txt", 5)
    assert (result.status, saved("out.txt")) == (0, full)
    assert "The board is full" in result.out and "move 4" not in result.out


@pytest.mark.parametrize("flags", [(), ("--no-pruning",), ("--heuristic", "Runs", "--time", 30)])
def test_a_depth_that_reaches_the_end_plays_exactly(cli, flags):
    for seed in range(5):
        position = random_position(Rules.POINTS, 34, seed)
        result = cli("one-move", board_file(position), "out.txt", 8, *flags)
        scores = true_columns(position)
        assert scores[int(re.search(r"column (\d)", result.out)[1]) - 1] == max(scores.values())


@pytest.mark.parametrize(
    ("name", "cause"), [("bad.txt", "line 1, column 1"), (".", "a folder"), ("none", "cannot read")]
)
def test_output_is_untouched_after_a_failure(cli, name, cause):
    Path("bad.txt").write_text("1000000\n" + "0000000\n" * 5 + "2")
    Path("out.txt").write_text("precious")
    result = cli("one-move", name, "out.txt", 3)
    assert (result.status, Path("out.txt").read_text()) == (1, "precious")
    assert cause in result.err


def test_interactive_asks_again_saves_each_side_and_leaves_cleanly(cli):
    result = cli("interactive", "none.txt", "Computer-Next", 2, stdin=b"0\nx\n\n\xff\n44\n 1 \n")
    assert result.status == 0 and "starts empty" in result.err
    assert result.out.count("Try again") == 5
    human, computer = saved("human.txt"), saved("computer.txt")
    assert (human.disc_count, human.turn, computer.disc_count, computer.turn) == (
        2,
        Side.FIRST,
        3,
        Side.SECOND,
    )


def test_interactive_plays_to_a_full_board(cli):
    result = cli(
        "interactive", "none.txt", "human-next", 3, "--seed", 1, stdin=b"1\n2\n3\n4\n5\n6\n7\n" * 21
    )
    assert saved("computer.txt").empties == 0
    assert result.out.rstrip().endswith("Player 2 (the computer) wins.")


def test_the_terminal_commands_never_import_pygame(cli, tmp_path):
    board = tmp_path / board_file(match_of("4", Rules.POINTS).position)
    script = (
        "import sys; sys.modules['pygame'] = None; from fourfall.cli.main import main; "
        f"sys.exit(main(['one-move', {str(board)!r}, {str(board)!r}, '4'])"
        " or main(['interactive', 'none', 'human-next', '2']))"
    )
    subprocess.run(
        [sys.executable, "-c", LOAD_PACKAGE + script],
        cwd=ROOT,
        input=b"",
        capture_output=True,
        check=True,
    )
    assert saved(board).disc_count == 2
