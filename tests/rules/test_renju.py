import pytest

from fourfall.rules.errors import IllegalMoveError, UnsupportedError
from fourfall.rules.five import FivePosition
from fourfall.rules.position import Outcome, Side, cell_name, urgent_moves
from fourfall.rules.rules import read_rules


def board(black, white="", label="five renju", turn=Side.FIRST):
    empty = FivePosition(read_rules(label))
    stones = zip(Side, (black, white), strict=True)
    pieces = {empty.landing(move): side for side, text in stones for move in empty.read_moves(text)}
    return empty.with_pieces(pieces, turn)


def at(position, name):
    return position.read_moves(name)[0]


@pytest.mark.parametrize(
    ("black", "white", "foul"),
    [
        ("f8 g8 h6 h7", "", "double-three"),
        ("e8 g8 i9 k11", "", "double-three"),
        ("f8 g8 h6 h7", "e8", None),
        # With a cell of room at each end only, the row can never be an open four.
        ("f8 g8 h6 h7", "d8 j8", None),
        # Either open four in the row would run into a sixth stone.
        ("f8 g8 c8 k8 h6 h7", "", None),
        # The row's open four needs g8, which would be a double four.
        ("f8 i8 h6 h7 g10 g11 g12", "", None),
        # The row's open four needs g8, which would be a double three itself.
        ("f8 i8 h6 h7 g10 g11 e10 d11", "", None),
        ("e8 f8 g8 h6 h7", "", None),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", "double-four"),
        ("e8 g8 i8 k8", "", "double-four"),
        ("e8 f8 g8 i8 j8", "", "overline"),
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None),
    ],
)
def test_what_renju_forbids_black_at_h8(black, white, foul):
    position = board(black, white)
    move = at(position, "h8")
    assert position.forbidden().get(move) == foul
    assert (move in position.legal_moves()) == (foul is None)
    if foul:
        with pytest.raises(IllegalMoveError, match=f"h8 is forbidden.*{foul.replace('-', ' ')}"):
            position.play(move)
    assert not board(white, black, turn=Side.SECOND).forbidden()
    assert not board(black, white, "five standard").forbidden()


@pytest.mark.parametrize(
    ("rule", "winners"), [("freestyle", [*Side]), ("standard", []), ("renju", [Side.SECOND])]
)
def test_whom_six_in_a_row_wins_for(rule, winners):
    position = board("a1 b1 c1 e1 f1", "a3 b3 c3 e3 f3", f"five {rule}")
    assert [side for side in Side if position.completing_moves(side)] == winners
    moves = zip(Side, position.read_moves("d1 d3"), strict=True)
    assert [side for side, move in moves if position.lines_made_by(side, move)] == winners


def test_shapes_have_their_stones_and_gaps():
    position = board("e8 f8 g8 h6 h7 i9 j10 l12", "k11")
    shapes = position.shapes_made_by(Side.FIRST, at(position, "h8"))
    assert [
        (kind, *(" ".join(map(cell_name, each)) for each in rest)) for kind, *rest in shapes
    ] == [
        ("open-four", "e8 f8 g8 h8", "d8 i8"),
        ("open-three", "h6 h7 h8", "h5 h9"),
    ]


def test_a_forbidden_block_is_not_urgent():
    assert urgent_moves(board("f8 g8 h6 h7 m13", "i9 j10 k11 l12")) == []


def test_it_is_a_draw_when_black_has_only_forbidden_cells():
    empty = FivePosition(read_rules("five renju 9x9"))
    pieces = {(x, y): Side((x // 2 + y) % 2) for x in range(9) for y in range(9)}
    pieces |= {(x, 0): Side(x > 5) for x in range(9)}
    del pieces[2, 0]
    assert empty.with_pieces(pieces, Side.FIRST).outcome() == Outcome(None)
    assert empty.with_pieces(pieces, Side.SECOND).outcome() is None


def test_labels_carry_the_rule_and_the_size():
    assert str(read_rules("Five 20x20 Renju take-over")) == "five renju 20x20 take-over"
    assert str(read_rules("five freestyle 15x15")) == "five"
    for label in ("five 8x8", "five 21x21", "five 15x14", "classic renju"):
        with pytest.raises(UnsupportedError):
            read_rules(label)
