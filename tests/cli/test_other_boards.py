"""The commands and the API on other sizes, with other lines, and in Pop Out."""

import json
import random

import numpy as np
import pytest

import fourfall
from fourfall import Board

SMALL = ("--size", "5x4", "--connect", "3")
# Each side has two discs in the bottom row of 4x4, where three make a line.
POPS = "popout 4x4 connect 3: 1,2,2,1"


def plies_to_win(board, most):
    """By plain search: positive if the side to move wins, and None if no end is that near."""
    if board.is_over:
        return 0
    found = [move_plies(board, move, most) for move in board.legal_moves()] if most else [None]
    wins = [each for each in found if each and each > 0]
    return min(wins) if wins else None if None in found else min(found)


def move_plies(board, move, most):
    after = board.play(move)
    if after.is_over:
        return after.winner and (1 if after.winner == board.turn else -1)
    plies = plies_to_win(after, most - 1)
    return plies and -plies + (1 if plies < 0 else -1)


def test_rows_with_commas_and_scores_go_through_solve(cli):
    rows = "1,2,1,2 6\n2,2,3,3 8 1,4\n"
    assert cli("solve", *SMALL, stdin=rows.encode()).out == "1212 8\n2233 8\n"
    wide = b"10,10,11,11,12,12 57\n10,12,10,12,10,12\n"
    assert cli("solve", "--size", "12x10", stdin=wide).out == (
        "10,10,11,11,12,12 57\n10,12,10,12,10,12 57\n"
    )


def test_pop_out_is_scored_in_plies_everywhere(cli):
    board = Board(POPS)
    plain = [move_plies(board, m, 5) if m in board.legal_moves() else None for m in range(8)]
    scores = fourfall.solve_columns(board, time=5)
    near = [score if score and abs(score) <= 5 else None for score in scores]
    assert near == plain and any(plain)
    best = plies_to_win(board, 5)
    assert fourfall.solve(board) == fourfall.explain(board).score == best
    assert fourfall.best_move(board, player="perfect").value == best
    assert fourfall.best_move(board, player="depth=5").value == 100_000_000 + best
    assert fourfall.tree(board, player="perfect", levels=1).value == best
    assert fourfall.review(board, time=5)[-1].score == -best - 1
    assert cli("solve", POPS).out == f"1221 {best}\n"
    assert len(cli("solve", "--columns", "--time", "5", POPS).out.split()) == 9


def test_solve_gives_up_in_any_mode(cli):
    assert cli("solve", "--size", "12x10", "--time", "0.01", "10").out == "10 ?\n"
    assert cli("solve", "--mode", "five", "--time", "0.01", "h8").out == "h8 ?\n"
    assert fourfall.solve("10", size="12x10", time=0.01) is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("solve", "--size", "13x4", "1"), "past the limit"),
        (("solve", "--connect", "5", "--size", "4x4", "1"), "cannot fit"),
        (("move", "--mode", "five", "--size", "8x7", "h8"), "a square from 9x9"),
        (("move", "--size", "8x7", "classic: 44"), "give --size 7x6"),
        (("move", "--mode", "points", "popout: 44"), "give --mode popout"),
        (("one-move", "in", "out", "2", "--connect", "5"), "7x6"),
        (("arena", "easy", "program=true", "--mode", "popout"), "7x6"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(cli, words, cause):
    result = cli(*words)
    assert result.status and cause in result.err and not result.out


def test_a_board_of_another_size_says_how_it_was_read(cli):
    result = cli("move", "--json", "--player", "easy", "........\n" * 3 + "OOO..XXX")
    assert json.loads(result.out)["move"] == "5" and "classic 8x4" in result.err


def test_a_diagram_numbers_every_column(cli):
    out = cli("explain", "--size", "12x10", "10,10,11,11,12,12").out
    assert "    1  2  3  4  5  6  7  8  9 10 11 12" in out


def test_a_board_keeps_its_rules():
    pops = Board("4,4,p4", "popout", size="10x5", connect=3)
    assert (pops.mode, pops.size, pops.connect, pops.moves) == ("popout", "10x5", 3, [3, 3, 13])
    from_grid = Board.from_grid(np.array(pops.rows()), "popout", connect=3, turn=2)
    observation = {"board": [0] * 20, "configuration": {"rows": 4, "columns": 5, "inarow": 3}}
    assert from_grid == pops and Board.from_grid(observation) == Board(size="5x4", connect=3)
    for board in (pops, from_grid, from_grid.play("p4"), Board("10", size="10x4")):
        assert eval(repr(board)) == board
    with pytest.raises(fourfall.FourfallError, match="--size"):
        Board.from_grid([0] * 20)
    with pytest.raises(fourfall.FourfallError, match="the board is in popout 10x5"):
        fourfall.solve(pops, size="7x6")


def test_our_users_code_plays_on_any_board():
    def kaggle(observation, configuration):
        assert (configuration.rows, configuration.inarow, len(observation.board)) == (5, 5, 50)
        return configuration.columns - 1

    assert fourfall.best_move("-", size="10x5", connect=5, player=kaggle).move == "10"
    with pytest.raises(fourfall.Forfeit, match="only drops"):
        fourfall.best_move("-", mode="popout", player=kaggle)
    fewest = fourfall.search(lambda board, me: -np.count_nonzero(board.grid()), depth=1)
    assert fourfall.best_move("popout: 12", player=fewest).move == "p1"


def test_an_arena_opening_never_ends_the_game():
    (pair,) = fourfall.arena("random", "random", size="4x4", connect=3, opening=6, games=40, seed=1)
    assert len(pair.games) == 40 and all(len(game.board.moves) > 6 for game in pair.games)


def test_a_review_of_pop_out_counts_the_moves_to_the_win(cli):
    rows = cli("review", "--time", "3", "popout: 4,4,3,3,2,7,1").out.splitlines()
    forecasts = [row.split("|")[-2].strip() for row in rows[6:9]]
    assert forecasts == ["Player 1 wins in 1", "Player 1 wins in 1", "Player 1 has won"]


def test_a_lapse_is_named_with_no_proof():
    assert fourfall.review("popout 4x4: 1,2,1,2,1,2,1", time=0.1)[5].lapse == "missed-block"


@pytest.mark.parametrize(
    "label", ["classic", "classic 5x4 connect 3", "points 4x4", "popout", "popout 4x4"]
)
def test_a_printed_board_reads_back(label):
    rng = random.Random(1)
    for _ in range(5):
        board = Board(f"{label}: -")
        while not board.is_over:
            board = board.play(rng.choice(board.legal_moves()))
            assert Board(str(board)) == board


def test_a_printed_repetition_reads_back():
    board = Board("popout: 1,2,p1,p2,1,2,p1,p2")
    assert board.is_over and Board(str(board)) == board


@pytest.mark.parametrize("mode", ["classic", "points", "five"])
def test_a_usual_board_is_printed_with_no_label(mode):
    assert str(Board("-", mode)).startswith(". . .")
