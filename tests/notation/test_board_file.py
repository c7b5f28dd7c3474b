import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import match_of, uneven_position

from fourfall.notation.board_file import read_board, write_board
from fourfall.rules.errors import NotationError
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules

POSITION = match_of("445", Rules.POINTS).position
ROWS = ["0000000"] * 4 + ["0002000", "0001100"]
CLEAN = "\n".join([*ROWS, "2\n"])


def test_we_write_the_course_format():
    assert write_board(POSITION) == CLEAN.replace("\n", "\r\n").encode()


@pytest.mark.parametrize(
    "data",
    [
        *(
            CLEAN.replace("\n", end).encode()
            for end in ("\n", "\r", "\r\n", "\r\r\n", " \n", "\n\n")
        ),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16")),
        *("\n".join(map(gap.join, CLEAN.split())).encode() for gap in (" ", "\t", ",", ";", ", ")),
        *(
            f"{title}\n{CLEAN}".encode()
            for title in ("Game 12", "# input1.txt", "A,B,C,D,E,F,G", "1 2 3 4 5 6 7")
        ),
        f"Partie n°1\n{CLEAN}".encode("cp1252"),
        CLEAN.strip().encode(),
        CLEAN.encode() + b"\x1a",
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(data):
    assert read_board(data) == (POSITION, None)


@pytest.mark.parametrize("ending", ["", "\n0", "\n3"])
def test_without_a_usable_turn_line_the_player_with_fewer_discs_moves(ending):
    position, note = read_board(("\n".join(ROWS) + ending).encode())
    assert position.turn is Side.SECOND
    assert "player 2 is assumed" in note
    assert read_board(("0000000\n" * 6 + ending).encode()).position.turn is Side.FIRST


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        (CLEAN.replace("0002000", "2002000"), "line 5, column 1: floating disc"),
        (CLEAN.replace("0002000", "2002000").replace("\n", "\r\r\n"), "line 5, column 1: floating"),
        (CLEAN.replace("0002000", "0003000"), "line 5, column 4: stray character '3'"),
        (CLEAN.replace("0000000", "00O0000", 1), "line 1, column 3: stray character 'O'"),
        (CLEAN.replace("0002000", "000200"), "line 5, column 6: the row has 6 columns"),
        (CLEAN.replace("0002000", "00020000"), "line 5, column 8: the row has 8 columns"),
        (CLEAN[8:], "the board has 5 rows"),
        ("0000000\n" + CLEAN, "line 7: the board has 7 rows"),
        (CLEAN[:-2] + "x", "line 7, column 1: stray character 'x'"),
        (CLEAN + " " * 70_000, "larger than 64 KB"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause_and_place(text, cause):
    with pytest.raises(NotationError, match=cause):
        read_board(text.encode())


@pytest.mark.parametrize("discs", range(0, 42, 4))
def test_uneven_boards_survive_a_round_trip(discs):
    position = uneven_position(Rules.POINTS, discs, 0)
    assert read_board(write_board(position)) == (position, None)


@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.binary(max_size=9))
def test_a_corrupted_file_is_refused_or_is_a_real_board(at, removed, inserted):
    data = CLEAN.encode()
    try:
        position = read_board(data[:at] + inserted + data[at + removed :]).position
    except NotationError as error:
        assert str(error).isprintable()
    else:
        assert read_board(write_board(position)).position == position
