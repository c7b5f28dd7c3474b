import io
import json
import sys
from pathlib import Path

import pytest

import fourfall
from fourfall.cli import progress
from fourfall.cli.commands import play
from fourfall.cli.main import main
from fourfall.dev.bench.solving import streaming
from fourfall.notation.arrays import UCI_HEADER, write_uci
from fourfall.variants.modes import CLASSIC, FIVE, POINTS

UCI = write_uci(CLASSIC.read_position("4453"))
BOARD = ".......\n" * 4 + "...o...\n..oxx..\n"


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("4453 -2", "4453"),
        ("4453 2", "4453"),
        ("4453,2", "4453"),
        ('"4453";-2', "4453"),
        ("4453,0,draw", "4453"),
        ("4,4,5,3 2", "4453"),
        ("44,53,21", "445321"),
        ("44 53", "4453"),
        ("4 3 5 5 4 2 3 6", "43554236"),
        ("4, 3, 5", "435"),
        ("4 3 5 5 -2", "4355"),
        ("4 -1", "4"),
        ("1,2", "12"),
        ("- 1", "-"),
        ("d1 c1", "43"),
        ("1. d1 c1 2. e1", "435"),
        ("https://connect4.gamesolver.org/?pos=44", "44"),
        (f"{UCI},loss", "board"),
        ("h8, i9, j10", "h8,i9,j10"),
        ("h8 i9 j10 a comment", "h8,i9,j10"),
        ("h8 i9", "h8,i9"),
        ("h8,i9,-40", "h8,i9"),
    ],
)
def test_a_line_is_read_up_to_its_score_or_comment(cli, line, moves):
    mode = "five" if line.startswith("h8") else "classic"
    result = cli("move", "--player", "random", "--mode", mode, stdin=line.encode())
    assert (result.status, result.out.split()[0]) == (0, moves)


def test_a_table_may_have_a_header(cli):
    table = "\n".join([",".join([*UCI_HEADER, "class"]), f"{UCI},loss", ",,,"])
    result = cli("solve", stdin=table.encode())
    assert (result.status, result.out) == (0, "board -2\n")
    for header in (b"Game,Moves played\n1,", b"game,score\n"):
        result = cli("solve", stdin=header + b"4453\n")
        assert (result.status, result.out, result.err) == (0, "4453 -2\n", "")


def test_rows_with_ids_need_their_column_named(cli):
    rows = b"1,4453,-2\n2,44,1\n3,445,2\n4,4,1\n11,4,1\n"
    result = cli("solve", stdin=rows)
    assert (result.status, result.out, result.err.count("fourfall: ")) == (1, "", 5)
    assert "--column 2" in result.err
    for column, header in ((2, b""), (2, b"id,line,score\n"), ("Line", b"id,line,score\n")):
        result = cli("solve", "--column", column, stdin=header + rows)
        assert (result.status, result.out.split()[::2]) == (0, ["4453", "44", "445", "4", "4"])
    result = cli("solve", stdin=b"position,moves\n1,4453\n")
    assert (result.status, result.out) == (1, "") and "--column" in result.err


def test_a_stream_has_one_form_throughout(cli):
    assert cli("solve", stdin=b"4453 -2\n7 2\n44 12\n").out == "4453 -2\n7 2\n44 1\n"
    assert cli("solve", stdin=b"4 4 5 3\n4 4\n").out == "4453 -2\n44 1\n"
    for rows in (b"7 2\n4453 -2\n", b"4453,-2\n7,2\n"):
        result = cli("solve", stdin=rows)
        assert (result.status, result.out) == (1, "4453 -2\n") and "--column" in result.err
    result = cli("move", "--mode", "five", stdin=b"h8,i9 j10")
    assert (result.status, result.out) == (1, "") and "--column 1" in result.err


def test_a_log_of_moves_is_one_game(cli):
    log = b"move,player,column\n1,1,4\n2,2,4\n3,1,5\n4,2,3\n"
    assert cli("solve", "--file", "-", stdin=log).out == "4453 -2\n"
    result = cli("solve", stdin=log)
    assert (result.status, result.out) == (1, "") and "--file -" in result.err


def test_a_text_means_the_same_wherever_it_is_given(cli):
    Path("row.csv").write_text("4453,2")
    for words in (["4453,2"], ["--file", "row.csv"], []):
        assert cli("solve", *words, stdin=b"4453,2").out == "4453 -2\n"
    assert fourfall.Board("4453,2") == fourfall.Board("1,4453", column=2) == fourfall.Board("4453")


def test_a_kaggle_replays_mark_does_not_give_the_wrong_side_the_move(cli):
    cells = [cell for row in fourfall.Board("775").rows() for cell in row]
    replay = {"board": cells, "mark": 1, "step": 3}
    result = cli("solve", json.dumps(replay))
    assert (result.status, result.out) == (1, "") and "--turn" in result.err
    assert cli("solve", "--turn", 2, json.dumps(replay)).out == "board 0\n"
    assert fourfall.Board(json.dumps(replay), turn=2) == fourfall.Board("775")
    with pytest.raises(fourfall.FourfallError, match="mark"):
        fourfall.Board.from_grid(replay)
    assert "player 2's turn" in cli("solve", "--turn", 1, "775").err


def test_a_header_says_which_field_is_the_position(cli):
    result = cli("solve", stdin=b'id,score,moves\n1,2,4453\n2,2,"4,4,5,3"\n3,4453\n')
    assert result.out == "4453 -2\n" * 2 and "line 4: the row has 2 fields" in result.err
    result = cli("solve", stdin=b"sep=;\n# Note\nposition;score\n4453.0;2\n4 453;2\n;2\n#N/A;2\n")
    assert result.out == "4453 -2\n" * 2
    assert "line 6: the position's field is empty" in result.err and "line 7" in result.err


def test_a_list_needs_to_be_told_what_it_counts_from(cli):
    result = cli("solve", "[3, 3, 4, 2]")
    assert (result.status, result.out) == (1, "") and "--first-column 0" in result.err
    assert cli("solve", "--first-column", 0, stdin=b"[3, 3, 4, 2]\n3 3 4 2").out == "4453 -2\n" * 2
    assert cli("solve", "--first-column", 0, "https://a.example/?pos=4453").out == "4453 -2\n"


def test_a_board_on_standard_input_needs_the_file_flag(cli):
    result = cli("solve", stdin=BOARD.encode())
    assert (result.status, result.out) == (1, "") and "--file" in result.err
    assert cli("solve", "--file", "-", stdin=BOARD.encode()).out == "board -2\n"


def test_each_command_takes_a_file(cli):
    Path("board.txt").write_text(BOARD)
    Path("game.txt").write_text("1. d1 d2\n2. e1 c1\n")
    Path("game.sgf").write_text("(;GM[4]SZ[15]AB[aa:da]AW[hh]PL[B])")
    assert cli("solve", "--file", "board.txt").out == "board -2\n"
    assert cli("move", "--file", "game.sgf", "--player", "easy").out == "board e15\n"
    assert json.loads(cli("explain", "--json", "--file", "board.txt").out)["score"] == -2
    for words in (("tree", "--seed", 1, "--levels", 1), ("review",)):
        assert cli(*words, "--file", "game.txt").out == cli(*words, "4453").out != ""
    for words in (("tree",), ("solve", "--file", "game.txt", "44")):
        assert cli(*words).status == 2


def test_play_opens_the_game_that_the_text_names(cli, monkeypatch):
    opened = []
    monkeypatch.setattr(play, "open_window", lambda series: opened.append(series.match) or 0)
    Path("game.txt").write_text("points: 4632")
    Path("board.txt").write_text("0000000\n" * 5 + "0001000\n2")
    cli("play", "--file", "game.txt")
    cli("play", "--board", "board.txt", "--moves", "d2 c1")
    cli("play", "--mode", "five", "--take-over", "--moves", "h8")
    assert [(match.start, match.notation) for match in opened] == [
        (POINTS.start(), "4632"),
        (POINTS.read_position("4"), "43"),
        (FIVE.start(take_over=True), "h8"),
    ]


@pytest.mark.parametrize(("flag", "said"), [("--take-over", "rule"), ("--swap2", "Swap2")])
@pytest.mark.parametrize("game", [(), ("--mode", "popout"), ("--moves", "points: 44")])
def test_play_refuses_fives_openings_in_other_games(cli, monkeypatch, flag, said, game):
    monkeypatch.setattr(play, "open_window", lambda series: 0)
    result = cli("play", flag, *game)
    assert result.status == 1 and f"{said} needs" in result.err


def test_the_api_reads_every_form():
    assert (
        fourfall.solve(BOARD)
        == fourfall.solve(UCI)
        == fourfall.solve("[3, 3, 4, 2]", first_column=0)
        == -2
    )
    assert fourfall.solve("points: 4453") == fourfall.solve("4453", mode="points") != -2


def test_a_long_input_shows_a_bar_on_a_terminal(tmp_path, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    (tmp_path / "rows").write_text("4453\n" * 200)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", Terminal())
    with (tmp_path / "rows").open() as rows:
        monkeypatch.setattr(sys, "stdin", rows)
        with progress.input_progress() as advance:
            for _ in rows:
                advance()
    assert "Line 100" in sys.stderr.getvalue() and "100%" in sys.stderr.getvalue()


def test_the_streaming_benchmark_gets_the_same_scores_from_both_forms():
    pytest.importorskip("psutil")
    report = streaming(30, 1)
    assert (report.faults, [row[1] for row in report.rows]) == (0, [30, 30])


FRAMED = " 1 2 3 4 5 6 7\n" + "| | | | | | | |\n" * 5 + "| | |O|X| | | |\n+-------------+\n"
KEYCAPS = "".join(f"{n}\ufe0f\u20e3" for n in range(1, 8))
EMOJI = "⚪⚪⚪⚪⚪⚪⚪\n" * 4 + "⚪⚪⚪🟡⚪⚪⚪\n⚪⚪🟡🔴🔴🔴⚪\n" + KEYCAPS + "\n"
LEVEL = ".......\n" * 4 + "R......\nR.R.YYY\n"


@pytest.mark.parametrize(
    "whole",
    [
        FRAMED.partition("\n")[2],
        "".join(f"# {row}\n" for row in BOARD.split()),
        EMOJI,
        "array([" + "[0, 0, 0, 0, 0, 0, 0],\n" * 5 + "[0, 0, 2, 1, 1, 0, 0]], dtype=int8)\n",
        f"classic:\n{BOARD}X to move\nmoves: 36\n",
        "0000000\n" * 5 + "1212121\n2\n",
        "".join(f"{6 - n} {row}\n" for n, row in enumerate(BOARD.split())),
        "Piskvorky 15x15, 11:11, 0\n8,8,100\n7,7,1\n-1\n",
    ],
)
def test_no_line_of_a_board_or_record_is_answered(cli, whole):
    result = cli("solve", stdin=f"4453\n{whole}".encode())
    assert (result.status, result.out) == (1, "4453 -2\n")
    assert result.err.count("\n") == 1 and "--file -" in result.err


def test_only_a_boards_column_numbers_are_not_moves(cli):
    result = cli("solve", stdin=FRAMED.encode())
    assert (result.status, result.out) == (1, "") and "--file -" in result.err
    result = cli("move", "--player", "random", stdin=b"1234567\n44\n45\n1234567")
    assert result.out.split()[::2] == ["1234567", "44", "45", "1234567"]


def test_a_board_names_its_sides(cli):
    assert "Yellow wins in 18" in cli("solve", "--file", "-", stdin=EMOJI.encode()).err
    assert cli("solve", f"{LEVEL}Y to move").err.startswith("Y wins in 1")
    assert "R is drawn as X, and Y as O." in cli("explain", LEVEL).out


def test_a_board_file_with_a_four_names_the_other_mode(cli):
    won = "0000000\n" * 4 + "2220000\n1111000\n2"
    assert "--mode points" in cli("solve", won).err
    assert "--mode points" in cli("solve", won[:-1] + "1").err
    assert cli("solve", "--mode", "classic", won).status == 0


def test_a_slip_in_the_arguments_says_what_to_do(cli):
    Path("board.txt").write_text(BOARD)
    assert "give --file board.txt" in cli("solve", "board.txt").err
    assert cli("move", "--mode", "five", "7,7", "8,8").err.count("as in h8,i9") == 2
    result = cli("solve", 4, 3)
    assert result.out == "4 -1\n3 0\n" and "One game is 4,3" in result.err


@pytest.mark.parametrize("seats", [[], ["--first", "easy"]])
def test_play_keeps_a_boards_colours(monkeypatch, seats):
    opened = []
    monkeypatch.setattr(play, "open_window", lambda series: opened.append(series) or 0)
    main(["play", *seats, "--moves", ".......\n" * 4 + "...Y...\n..YRRR.\n"])
    (series,) = opened
    assert series.colour(series.match.position.pieces()[3, 0]) == "red"
