"""Each form as people and programs write it. The game is lopsided, so a mirror or a swap shows."""

import json

import numpy as np
import pytest

from fourfall.notation.record import AmbiguousError, ReadOptions
from fourfall.rules.errors import FourfallError
from fourfall.rules.position import Side
from fourfall.variants.modes import CLASSIC, FIVE
from fourfall.variants.reading import read_in_any_mode, read_text

MOVES = "4452317"
POSITION = CLASSIC.read_position(MOVES)
ROWS = ["......."] * 4 + ["...o...", "ooxxx.x"]
GRID = [[".xo".index(mark) for mark in row] for row in ROWS]
FLAT = [cell for row in GRID for cell in row]
UCI = ",".join(ROWS[5 - row][column] for column in range(7) for row in range(6)).replace(".", "b")
UCI_HEADER = ",".join(f"{column}{row}" for column in "abcdefg" for row in range(1, 7))
STONES = "h8,i9,c12,o1,a15"


def drawn(marks=".xo", between="", frame="{}"):
    rows = (between.join(marks[cell] for cell in row) for row in GRID)
    return "\n".join(frame.format(row, n=6 - at, i=at) for at, row in enumerate(rows))


GAMES = [
    "4 4 5 2 3 1 7",
    "4-4-5-2-3-1-7",
    '"4452317"',
    "４４５２３１７",  # noqa: RUF001
    "Moves: 4452317",
    "moves\n4452317",
    "4452317 -3",
    "4452317,2",
    "4,4,5,2,3,1,7 2",
    "44 52 31 7",
    "classic:\n4452\n317",
    "Game,Moves played\n1,4452317",
    "Club night\nid;moves;score\n12;4452317;2",
    "score;position\n2;4452317",
    "4\n4\n5\n2\n3\n1\n7",
    "1. 4 4 2. 5 2 3. 3 1 4. 7",
    "move,red,yellow\n1,4,4\n2,5,2\n3,3,1\n4,7",
    "[4, 4, 5, 2, 3, 1, 7]",
    "[3, 3, 4, 1, 2, 0, 6]",
    "history = (3, 3, 4, 1, 2, 0, 6)",
    "array([3., 3., 4., 1., 2., 0., 6.])",
    "[np.int64(3), np.int64(3), 4, 1, 2, 0, 6]",
    '{"position": "4452317", "moves": ["6"]}',
    "d1 d2 e1 b1 c1 a1 g1",
    "d1d2e1b1c1a1g1",
    "d1 d2 e1!? b1 c1 a1 g1!",
    "1. 4452317",
    "player,column\n" + "".join(f"{n % 2 + 1},{c}\n" for n, c in enumerate(MOVES)),
    "player column\n" + "".join(f"{'XO'[n % 2]} {c}\n" for n, c in enumerate(MOVES)),
    "player,move\n" + "".join(f"{('Ada', 'Al')[n % 2]},{c}\n" for n, c in enumerate(MOVES)),
    "classic:\nstep,action\n" + "".join(f"{n},{c}\n" for n, c in enumerate(MOVES)),
    "move1,move2,move3,move4,move5,move6,move7,move8\n4,4,5,2,3,1,7,",
    "id,moves,score\n1,4452317,2\nTotal,1,2",
    "Mode: classic\n4452317\nYellow to move",
    '{"moves": "4452317", "turn": 2}',
    "4452317 score 18",
    "column,move\n" + "".join(f"{c}.0,{n}.0\n" for n, c in enumerate(MOVES, 1)),
    '["d1", "d2", "e1", "b1", "c1", "a1", "g1"]',
    "1.d1 d2 2.e1! b1?? 3.c1 a1 4.g1 1-0",
    "1) d1, d2; 2) e1, b1; 3) c1, a1; 4) g1",
    '[Event "Club night 2"]\n1. d1 1... d2\n2. e1 b1\n3. c1 a1\n4. g1\nRed wins',
    "move,red,yellow\n1,d1,d2\n2,e1,b1\n3,c1,a1\n4,g1,",
    "https://connect4.gamesolver.org/en/?pos=4452317",
    "Look at this: <https://connect4.gamesolver.org/?lang=de&pos=4452317#top>.",
]
BOARDS = [
    drawn(),
    drawn(".ry", " "),
    drawn("ory", " "),
    drawn("-xo"),
    drawn("012", ","),
    drawn(["0", "1", "-1"], "\t"),
    drawn(["", "x", "o"], ";"),
    drawn(" xo"),
    drawn(" xo", " "),
    "My game\n" + drawn(" xo", " ") + "\n1 2 3 4 5 6 7",
    "\n".join(row.rstrip() for row in drawn(" xo").split("\n")),
    drawn(" xo", "", "|{}|") + "\n+-------+\n 1234567",
    drawn(" xo", " ", "| {} |"),
    drawn(" xo", "|", "|{}|") + "\n---------------\n 0 1 2 3 4 5 6",
    drawn("_xo", "|", "|{}|"),
    drawn(" xo", " | "),
    "┌───┬───┐\n" + drawn(" ●○", " │ ", "│ {} │\n├───┼───┤"),
    drawn(["[ ]", "[x]", "[o]"]),
    "Round 3\n  a b c d e f g\n" + drawn(".xo", " ", "{n} {} {n}"),
    drawn("012", " ", "{i} {}"),
    drawn(".xo", " ", "{n} | {} |"),
    "-------\n" + drawn("-xo") + "\n-------",
    "-------\n" + drawn() + "\n-------",
    " -----------------\n" + drawn("012", " ", " | {} |") + "\nScore: Player 1 = 0, Player 2 = 0",
    "```\n" + drawn() + "\n```",
    drawn([".", "\x1b[31mx\x1b[0m", "\x1b[33mo\x1b[0m"]),
    "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣\n" + drawn(["⚪️", "🔴", "🟡"]),
    drawn("⚫🔴🔵", " "),
    drawn([":white_circle:", ":red_circle:", ":yellow_circle:"]),
    drawn("012") + "\n2",
    drawn("012", ",") + "\n2,,,,,,",
    drawn("012") + "\n0",
    drawn() + "\nAlice to move",
    "# State 7\n" + drawn(frame="# {}"),
    "/".join(ROWS) + " o",
    "".join(map(str, FLAT)),
    ",".join(f"{cell:.1f}" for cell in FLAT),
    str(FLAT),
    str(GRID),
    str(ROWS),
    json.dumps({"board": ROWS, "turn": 2}),
    "board,turn\n" + "/".join(ROWS) + ",O",
    json.dumps(GRID, indent=2),
    str([[" xo"[cell] for cell in row] for row in GRID]),
    "\n".join(map(str, GRID)),
    str(np.array(GRID, float)),
    str(np.array(FLAT)),
    repr(np.array(GRID, np.int8)),
    "The board:\n" + repr(np.array(GRID, np.float32)),
    str(np.stack([np.array(GRID) == 2, np.array(GRID) == 1], axis=2).astype(int)),
    json.dumps({"board": FLAT, "score": -3, "move score": [1, 2]}),
    json.dumps({"observation": {"board": FLAT, "mark": 2}}, indent=1),
    str({"step": 7, "board": FLAT, "mark": 2}),
    UCI,
    f"{UCI_HEADER},class\n{UCI},loss",
    "\n".join(",".join(reversed(row.split(","))) for row in (UCI_HEADER, UCI)),
    "// A comment\n" + json.dumps({"board": FLAT}),
    "17;" + UCI.replace(",", ";") + ";draw",
]


@pytest.mark.parametrize("text", GAMES + BOARDS)
def test_every_form_gives_the_same_position_with_any_line_end(text):
    for end in ("\n", "\r\n", "\r"):
        reading = read_text(f"\ufeff{text}\n".replace("\n", end))
        assert reading.position == POSITION
        assert reading.name == (MOVES if text in GAMES else "board")


@pytest.mark.parametrize("text", [text for text in GAMES + BOARDS if text.isascii()])
def test_letter_case_does_not_matter_outside_code(text):
    if not any(code in text for code in ("array", "np.", "\x1b", "_circle")):
        assert read_text(text.upper()).position == POSITION


@pytest.mark.parametrize(
    "text",
    [
        "H8_I9_C12_O1_A15",
        "1. h8 i9 2. c12 o1 3. a15",
        "Piskvorky 15x15, 11:11, 0\n8,8,31\n9,7,0\n3,4,1500\n15,15,2\n1,1,0\na.zip\n0,Freestyle",
        "(;FF[4]GM[4]SZ[15]C[a \\] (;W[aa\\])]\n;B[hh];W[ig](;B[cd];W[oo];B[aa])(;B[bb]))",
        "(;GaMe[4];Black[hh];White[ig];B[CD];W[oo];B[aa])",
    ],
)
def test_five_needs_no_mode(text):
    assert read_in_any_mode(text).name == STONES


def test_a_five_board_keeps_the_names_of_its_cells():
    position = FIVE.read_position(STONES)
    marks = [".XO"[stone] for stone in position.stones]
    rows = [f"{n + 1:2} {' '.join(marks[15 * n : 15 * n + 15])}" for n in range(15)]
    for order in (rows, rows[::-1]):
        text = "\n".join([*order, "   A B C D E F G H I J K L M N O"])
        assert read_text(text).position == position


@pytest.mark.parametrize(
    "text",
    [
        drawn() + "\nX to move",
        "Turn: X\n" + drawn(),
        drawn() + "\nO just moved, and now it is X's turn",
        drawn(".ry") + "\nRed's turn",
        drawn("⚪🔴🟡") + "\n🔴 to play",
        drawn("012") + "\n1",
        f"{GRID}\nNext: player 1",
    ],
)
def test_the_text_outweighs_the_counts_on_whose_turn_it_is(text):
    reading = read_text(text)
    assert (reading.position.discs, reading.position.turn) == (POSITION.discs, Side.FIRST)


@pytest.mark.parametrize(
    ("caption", "turn"),
    [
        ("Red just moved", Side.SECOND),
        ("Yellow has just played", Side.FIRST),
        ("Last move: R", Side.SECOND),
        ("Red moved last turn", Side.SECOND),
        ("Yellow went first", Side.SECOND),
        ("Red started", Side.FIRST),
        ("Yellow's move", Side.SECOND),
        ("Game 2", Side.FIRST),
        ("Puzzle 3: Yellow to move and win in 2.", Side.SECOND),
        ("Red just moved and it is Yellow's turn", Side.SECOND),
    ],
)
def test_who_moved_last_or_first_settles_the_turn(caption, turn):
    reading = read_text(".......\n" * 5 + f"..RY...\n{caption}")
    assert reading.position.turn is turn


@pytest.mark.parametrize("text", ["Game 1: 44536", "44536 1-0", "game #2: 4 4 5 3 6 1/2-1/2"])
def test_a_game_may_have_a_number_and_a_result(text):
    assert read_text(text).name == "44536"


LEVEL = [0] * 37 + [1, 2, 0, 0, 0]
LEVEL_DRAWN = ".......\n" * 5 + "..XO...\n"


@pytest.mark.parametrize(
    "text",
    [
        LEVEL_DRAWN + "O's move",
        json.dumps({"board": LEVEL, "turn": 2}),
        json.dumps({"board": LEVEL, "current_player": 2}),
        f'board,turn\n"{LEVEL}",2',
    ],
)
def test_a_level_board_follows_its_stated_turn(text):
    assert read_text(text).position.turn is Side.SECOND
    assert read_text(LEVEL_DRAWN).position.turn is Side.FIRST


@pytest.mark.parametrize(
    "text",
    [
        LEVEL_DRAWN + "Alice to move",
        LEVEL_DRAWN + "O ist am Zug",
        LEVEL_DRAWN + "Turn 2",
        LEVEL_DRAWN + "After X's move",
        LEVEL_DRAWN + "After X's turn",
        LEVEL_DRAWN + "X's move was column 3",
        LEVEL_DRAWN + "not X's turn",
        LEVEL_DRAWN + "O to win",
        LEVEL_DRAWN + "If X plays 3, O to move",
        drawn() + "\nO played 2, and now it is X's turn",
        LEVEL_DRAWN + "X to move\nO to move",
        drawn(".x."),
        json.dumps({"board": FLAT, "mark": 1, "step": 7}),
        json.dumps({"board": FLAT, "turn": 1}),
        json.dumps({"board": LEVEL, "mark": 2}),
        json.dumps({"board": LEVEL, "xIsNext": False}),
    ],
)
def test_a_doubtful_turn_is_refused_until_it_is_given(text):
    with pytest.raises(AmbiguousError, match="--turn"):
        read_text(text)
    for side in Side:
        assert read_text(text, ReadOptions(turn=side)).position.turn is side


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(ROWS[3:]), "has 3 rows"),
        ("classic:\n" + "\n".join(ROWS[1:]), "the board is 7x5"),
        ("\n".join(["..??...", *ROWS[1:]]), "line 1"),
        (drawn() + "\n\n" + drawn(), "7x12 is past the limit"),
        (drawn() + "\n..x?o..", "line 7"),
        (drawn().replace("...o...", "...o.."), "line 5"),
        (drawn("012").replace("0002000", "0003000"), "line 5: '0003000'"),
        (drawn().replace("...o...", ".....o."), "f2 .column 6. is floating"),
        (drawn().replace("...o...", "...y..."), "mixes"),
        (str(np.array(GRID).T), "floating"),
        (str(FLAT[1:]), "41 cells"),
        (json.dumps({"board": [float("nan"), *FLAT[1:]], "mark": 1}), "not a board"),
        (str(np.array(GRID[::-1])), "upside down"),
        ('{"board": [1, 2]}', "under .moves"),
        ("ddecf", "as in 4453"),
        (UCI[2:], "41 cells"),
        (UCI.replace("o", "q", 1), "'q' is not a UCI cell"),
        (f"{UCI}\n{UCI}", "several boards"),
        ("4453\n4455", "one game or several"),
        (json.dumps({"board": FLAT, "inarow": 7}), "3 to 6"),
        (json.dumps({"board": FLAT, "rows": 7}), "7x6, which does not fit classic 7x7"),
        (str([0] * 20), "--size"),
        ("0" * 56, "--size"),
        ("4,4,5,11", "'11' is not a column.*--size"),
        ("4,4,p4", "--mode popout"),
        ("popout: 4,p4", "move 2: .*not yours"),
        ("popout: 4,4,11", "'11' is not a column"),
        ("classic 10x7: 4453", "'4453' is not a column"),
        ("classic 4x4 connect 5: 1", "cannot fit"),
        ("d1 d3", "move 2: a disc lands on d2, not on d3"),
        ("2. e1 e2", "move numbers"),
        ("1.2.3.4", "move numbers|not a column"),
        ("h8", "--mode five"),
        ("3 0 4", "--first-column"),
        ("[0, 7]", "not a column"),
        ("https://example.org/game", "pos="),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n7,7,0", "line 3"),
        ("Piskvorky 15x15, 11:11, 0\n8,16,0", "line 2"),
        ("(;GM[4]PB[\ufffd;B[hh];W[ii])", "damaged"),
        ("classic 13x7:\n4453", "past the limit"),
        ("Opening d1 c1\ne1 e2", "among other text"),
        ("1. d1 d2 e1\n2. c1 c2", "several lines"),
        ("classic:\n1 4 4\n2 5 3", "with dots"),
        ("classic:\n1,4\n2,4\n1,5", "looks like a table"),
        ("classic:\nwho,where\n2,4\n1,4\n2,5", "looks like a table"),
        ("classic:\nwho,where\n1,4453", "--column"),
        ("move,player,column\n1,1,4\n2,1,4\n3,2,5", "move 2: one side moves twice"),
        ("game,player,column\n1,1,4\n1,2,4\n2,1,5", "several games"),
        ('{"moves": "4453", "turn": 2}', "player 1's turn"),
        ("classic: 4453\nMode: points", "more than one mode"),
        ("Mode: blitz\n4453", "blitz"),
        ("4453 then 6", "--column"),
        ("name,moves\nTotal,12", "no position"),
        ("move,player\n1,1\n2,2\n3,1", "no position"),
        ("Mode: 点\n4453", "not a mode"),
        ("4453 21", "--column"),
        ("2024-05-01 4453", "--column 2"),
        ("4.45345E+11", "spreadsheet"),
        (json.dumps({"board": FLAT, "mark": 1}), "'mark: 1' does not fit"),
        ("1.453", "'.' is not a column"),
        ("44 5x3", "--column"),
        ("1. 4453\n2. 4455", "several lines"),
        (drawn() + "\nmoves: 36", "label"),
        ("move,column\n1,4\n2,4\n1,3", "move numbers"),
        ("id,moves\n1,44\n2,45", "several rows"),
        ("(;GM[1]SZ[19];B[aa])", "game 4"),
        ("(;GM[4];B[hh];B[ii])", "moves twice"),
        ("(;GM[4];B[hh];W[i", "cut short"),
        ("(;GM[4];B[hh])(;GM[4];B[aa])", "several games"),
        ("44🎉", "'<party popper>' is not a column"),
        ("4" * 2001, "at most 2000"),
        (" " * 70_000, "at most 65,536"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(FourfallError, match=cause):
        read_text(text)
