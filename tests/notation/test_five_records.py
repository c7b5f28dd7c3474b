import random

import pytest

from fourfall import Board
from fourfall.rules.errors import FourfallError
from fourfall.rules.rules import read_rules
from fourfall.variants.reading import board_text, exports, read_in_any_mode, read_text
from fourfall.variants.variant import empty_board

SIX = "c8,a15,d8,a13,e8,a11,g8,a9,h8,a7,f8,b14"
PSQ = "Piskvorky 15x15, 11:11, 0\n" + "".join(
    f"{ord(cell[0]) - 96},{16 - int(cell[1:])},0\n" for cell in SIX.split(",")
)
TAGS = '[Site "PlayOK"]\n[Black "white"]\n[GameType "61,15"]\n\n'
RULES = '<rules><rule id="1" name="RIF"/><rule id="7" name="Gomoku - Swap 2"/></rules>'


def rif(*rules):
    games = "".join(f'<game rule="{rule}">\n<move>h8 i9</move></game>' for rule in rules)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<database>{RULES}{games}</database>'


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("(;GM[4];B[hh];W[ii];B[ig])", "five: h8,i7,i9"),
        ("(;;B[hh];W[ii])", "five: h8,i7"),
        ("(;\n(;B[hh])(;B[aa]))", "five: h8"),
        ("(;RU[Renju]SZ[9];B[aa];W[];B[tt])", "five renju 9x9: a9"),
        ("(;RU[1]SZ[20];B[tt])", "five standard 20x20: t1"),
        ("(;RU[Standard, Swap2];B[hh])", "five standard: h8"),
        (PSQ + "-1", f"five standard: {SIX}"),
        ("Piskvorky 20x20, 0:0, 0\n1,1,0\n-1\n0,Renju", "five renju 20x20: a20"),
        (TAGS + "1. h8 h9 2. i8 white 3. -- g7 4. j8 1-0", "five standard: h8,h9,i8,g7,j8"),
        (TAGS + "1. h8 h9 2. i8 g7\n3. j8 black 4. -- g9 0-1", "five standard: h8,h9,i8,g7,j8,g9"),
        (rif(1), "five renju: h8,i9"),
        (rif(7), "five standard: h8,i9"),
        ("Rule: Renju\nh8 i9", "five renju: h8,i9"),
        ("five 20x20: p4,p5,q4,q5", "five 20x20: p4,p5,q4,q5"),
        ("five 20x20: p4 p5", "five 20x20: p4,p5"),
    ],
)
def test_a_record_gives_its_rule_size_and_moves(text, game):
    for read in (read_text, read_in_any_mode):
        found = read(text)
        assert f"{found.start.rules}: {found.name}" == game


def test_a_game_with_a_pass_begins_at_the_board_after_it():
    found = read_text("(;GM[4];B[hh];W[];B[ii];W[aa])")
    assert found.start.pieces() == {(7, 7): 0}
    assert found.position.pieces() == {(7, 7): 0, (8, 6): 0, (0, 14): 1}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("(;GM[4]RU[Caro];B[hh])", "caro"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\n1,Caro", "caro"),
        (PSQ + "-1\n0,Renju", "f8 is forbidden"),
        (PSQ + "-1\n0,Freestyle", "already over"),
        ("(;SZ[21];B[hh])", "9x9 to 20x20"),
        ("(;SZ[9];B[jj])", "'jj'"),
        ("(;B[hh];W[];B[hh];W[];B[aa])", "h8 is taken"),
        (rif(1, 1), "several games"),
        (rif(1)[:-5], "damaged"),
        (TAGS + "1. h8 h9\n" + TAGS + "1. h8", "several games"),
        (TAGS + "1. h8 h9 3. i8", "move numbers"),
    ],
)
def test_a_record_is_refused_with_its_cause(text, reason):
    with pytest.raises(FourfallError, match=reason):
        Board(text)


def test_the_user_gives_the_rule_only_where_the_record_does_not():
    assert Board("(;B[hh])", rule="renju") == Board("h8", rule="Renju") == Board("five renju: h8")
    with pytest.raises(FourfallError, match="--rule standard"):
        Board("(;RU[Standard];B[hh])", rule="renju")
    with pytest.raises(FourfallError, match="five in a row only"):
        Board("44", mode="classic", rule="renju")


@pytest.mark.parametrize("size", [9, 10, 12, 15, 19, 20])
@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_everything_that_we_write_reads_back(rule, size):
    rng, moves = random.Random(size), []
    start = position = empty_board(read_rules(f"five {rule} {size}x{size}"))
    for _ in range(13):
        moves.append(rng.choice(position.legal_moves()))
        position = position.play(moves[-1])
    for text in [*exports(start, moves).values(), board_text(position)]:
        assert Board(text, mode="five") == Board.at(position)
    board = Board.at(position)
    assert Board(str(board)) == board == eval(repr(board))
    assert Board.from_grid(board.rows(), rule=rule, turn=2) == board


def test_row_one_is_at_the_bottom_unless_a_board_numbers_it_otherwise():
    board = Board("b1", mode="five", size="9x9")
    assert board.moves == [1] and board.rows()[-1][1] == 1
    rows = str(board).split("\n")[1:10]
    for numbered in (zip(range(9, 0, -1), rows, strict=True), enumerate(rows[::-1], 1)):
        assert Board("\n".join(f"{n} {row}" for n, row in numbered), mode="five") == board


def test_the_board_names_forbidden_moves():
    board = Board("f8,a1,g8,a3,h6,a5,h7,a7", rule="renju")
    assert board.forbidden() == {112: "double-three"} and Board("44").forbidden() == {}
    with pytest.raises(FourfallError, match="double three"):
        board.play(112)
