import json
import os
import signal
import subprocess
import sys

import pytest
from support import FOURFALL, LAST_DISC_WINS, ROOT

from fourfall import __version__
from fourfall.cli.main import COMMANDS


def test_version_and_help(cli):
    assert __version__ in cli("--version").out
    for command in COMMANDS:
        assert command in cli("--help").out
        assert cli(command, "--help").out.startswith(f"usage: fourfall {command}")


def test_move_answers_each_position(cli):
    assert cli("move", "112233", "--player", "EASY", "1,2,1,2,1,2").out == "112233 4\n121212 1\n"
    answer = json.loads(cli("move", "--json", "--player", "depth=3", "--mode", "Five", "H8").out)
    assert answer.keys() >= {"position", "move", "value", "proven", "depth", "nodes", "seconds"}
    assert (answer["position"], answer["depth"], type(answer["move"])) == ("h8", 3, str)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_bad_line_is_reported_and_the_rest_are_answered(cli, encoding, end):
    lines = ["4453 and a comment", "", "4480", "4" * 9000, "-"]
    result = cli("solve", stdin=end.join(lines).encode(encoding))
    assert (result.status, result.out) == (1, "4453 -2\n- 1\n")
    assert "line 3: '8' is not a column" in result.err and "line 4:" in result.err


def test_solve_gives_columns_and_says_in_words_who_wins(cli):
    assert cli("solve", "--columns", "444444").out.split()[4] == "x"
    assert "The second player wins in 18" in cli("solve", "4453").err
    assert "The second player has won" in cli("solve", LAST_DISC_WINS).err
    assert cli("solve", "--mode", "points", "--columns", "-").out == "- -1 -1 0 0 0 -1 -1\n"
    assert cli("solve", "--no-book", "--threads", 2, "55466554422442623").out.endswith(" 0\n")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (("dance",), 2, "invalid choice"),
        (("move", "--mode", "chess"), 2, "not a mode"),
        (("move", "--player", "human", "4"), 1, "human cannot"),
        (("move", LAST_DISC_WINS), 1, "second player has won"),
        (("move", "--mode", "five", "--player", "perfect", "h8"), 1, "too large to solve"),
        (("solve", "--mode", "five", "h8"), 1, "too large to solve"),
        (("solve", "--threads", 0), 2, "from 1 to 64"),
        (("tree", "--player", "depth=9", "--levels", 9, "-"), 1, "47,079,208 nodes"),
        (("tree", "--player", "random", "-"), 1, "no tree"),
        (("arena", "easy"), 2, "two seats or more"),
        (("play", "--board", "nowhere.txt"), 1, "cannot read nowhere.txt"),
        (("play", "--moves", "9"), 1, "not a column"),
        (("bench", "solver", "nowhere.txt"), 1, "cannot read"),
        (("referee-player", "../up"), 1, "cannot be a team name"),
    ],
)
def test_bad_input_gets_a_message_and_no_output(cli, words, status, cause):
    result = cli(*words)
    assert (result.status, result.out) == (status, "")
    assert cause in result.err


def test_tree_formats_show_the_move_that_move_plays(cli):
    flags = ("--player", "depth=4", "--seed", 3, "4453")
    answer = json.loads(cli("move", "--json", *flags).out)
    root = json.loads(cli("tree", "--format", "JSON", "--levels", 2, *flags).out)
    (chosen,) = (child for child in root["children"] if child["chosen"])
    assert (root["value"], chosen["move"]) == (answer["value"], answer["move"])
    assert {len(each["children"]) for each in chosen["children"]} == {0}
    assert any(each["pruned"] for child in root["children"] for each in child["children"])
    assert len(cli("tree", "--levels", 2, *flags).out.splitlines()) == 1 + 7 + 49
    assert cli("tree", "--format", "dot", "--levels", 1, *flags).out.count("->") == 7


def test_the_tree_of_a_book_move_is_the_exact_column_scores(cli):
    result = cli("tree", "--player", "perfect", "--format", "json", "-")
    assert "from the book" in result.err
    assert [each["value"] for each in json.loads(result.out)["children"]] == [
        -2,
        -1,
        0,
        1,
        0,
        -1,
        -2,
    ]


def test_review(cli):
    rows = [json.loads(line) for line in cli("review", "--json", "4455332").out.splitlines()]
    assert (
        rows[2].items()
        >= {"ply": 3, "move": "5", "best": ["4"], "label": "blunder", "proven": True}.items()
    )
    assert "Move 4 decided the game" in cli("review", "4455332").out


def test_a_lapse_heads_its_row_in_a_narrow_table(cli):
    lines = cli("review", "414243").out.splitlines()
    assert max(map(len, lines)) <= 110
    (row,) = (line for line in lines if line.startswith("| 6"))
    assert "Missed block" in row and "good" not in row.lower()


def test_explain_gives_its_key_first_and_a_long_proof_in_two_boards(cli):
    said = cli("explain", "4453").out
    assert said.splitlines()[1].startswith("X and O are played")
    assert said.count("1  2  3  4  5  6  7") == 2


def test_review_says_that_nothing_has_decided_an_unfinished_game(cli):
    said = cli("review", "1").out
    assert said.endswith("Move 1 last changed the outlook.\n") and "decided" not in said


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send")
def test_ctrl_c_stops_a_long_search_that_shows_progress():
    words = [*FOURFALL, "move", "--player", "depth=20,pruning=off", "-"]
    with subprocess.Popen(
        words,
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any("Searching depth 20" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert "Traceback" not in process.stderr.read()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_message_and_not_an_invisible_game():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    words = [*FOURFALL]
    result = subprocess.run(
        words, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert "cannot open a window" in result.stderr


@pytest.mark.parametrize("pygame", [None, object()])
def test_a_missing_or_overwritten_pygame_is_explained(cli, monkeypatch, pygame):
    monkeypatch.setitem(sys.modules, "pygame", pygame)
    result = cli()
    assert result.status == 1 and "pip install pygame-ce" in result.err


def test_the_solver_benchmark_names_a_position_whose_score_differs(cli, tmp_path, caplog):
    (tmp_path / "set.txt").write_text("55466554422442623 0\n445566 3\n")
    assert cli("bench", "solver", "set.txt").status == 1
    assert "1 thread scores 445566 as 18, not 3" in caplog.text and "5546" not in caplog.text
