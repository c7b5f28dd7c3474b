import json
import pickle
import random

import pytest
from support import HUMANS

from fourfall.coach.reasons import explain
from fourfall.coach.review import Review
from fourfall.engine.control import Control
from fourfall.notation.arrays import write_uci
from fourfall.notation.board_file import write_board
from fourfall.notation.moves import replayed
from fourfall.notation.record import AmbiguousError, ReadOptions
from fourfall.notation.stream import Stream, StreamError
from fourfall.players.player import choose
from fourfall.players.seats import parse_seat
from fourfall.rules.errors import FileError, FourfallError, ImpossibleBoardError
from fourfall.rules.five import FivePosition
from fourfall.rules.position import Side
from fourfall.session.match import Match
from fourfall.session.series import Series
from fourfall.storage.boards import read_file
from fourfall.storage.saved_game import parse_series, series_fields
from fourfall.text.common import sentence
from fourfall.text.reasons import slides
from fourfall.text.sharing import choice_text
from fourfall.variants.modes import CLASSIC, FIVE, POINTS, POPOUT, VARIANTS, variant_named
from fourfall.variants.reading import (
    Export,
    board_text,
    exports,
    game_of,
    read_in_any_mode,
    read_text,
    shared_text,
)

X, O = Side.FIRST, Side.SECOND  # noqa: E741
OTHERS = ("classic 5x4 connect 3", "points 12x10 connect 6", "popout 4x4", "popout 10x5")
EVERY_KIND = [*VARIANTS.values(), *map(variant_named, OTHERS)]


def edited(variant, rng):
    """Any counts, and either side to move."""
    size = variant.rules
    while True:
        share, full = rng.choice((0, 0.3, 0.5, 0.5, 1)), rng.choice((0, 0.01, 0.2, 0.5))
        cells = [(x, y) for x in range(size.width) for y in range(size.height)]
        heights = [rng.randint(0, round(12 * full)) for _ in range(size.width)]
        kept = [
            (x, y) for x, y in cells if (rng.random() < full if variant is FIVE else y < heights[x])
        ]
        pieces = {cell: Side(rng.random() < share) for cell in kept}
        try:
            return variant.position_from(pieces, rng.choice((X, O)), take_over=rng.random() < 0.3)
        except ImpossibleBoardError:
            continue


def games(variant, count):
    rng = random.Random(variant.name)
    for _ in range(count):
        empty = variant.start(take_over=rng.random() < 0.5)
        match = Match(rng.choice((empty, edited(variant, rng))), HUMANS)
        for _ in range(rng.choice((0, 1, 2, 9, 42))):
            if legal := match.position.legal_moves():
                again = match.moves[:1] if match.moves[:1] and match.moves[0] in legal else legal
                match.play(rng.choice(rng.choice((legal, again))))
        yield match


@pytest.mark.parametrize("variant", EVERY_KIND, ids=str)
def test_what_is_written_reads_back_as_the_same_game(variant):
    for match in games(variant, 80):
        start, moves, end = match.start, match.moves, match.position
        for read in (read_text, read_in_any_mode):
            back = read(shared_text(start, moves))
            assert (back.start, back.moves, back.position) == (start, moves, end)
        board = read_text(board_text(end))
        assert (board.start, board.moves) == (end.with_pieces(end.pieces(), end.turn), [])
        for export, text in exports(start, moves).items():
            back = read_text(text, ReadOptions(variant.rules if export is Export.CELLS else None))
            assert (back.moves, back.position.pieces()) == (moves, end.pieces())
            assert back.start == start or export in (Export.CELLS, Export.PSQ)
        if variant.is_standard:
            assert read_text(write_board(end).decode(), ReadOptions(variant.rules)).position == end
        if variant is POINTS and end.empties:
            assert read_text(write_uci(end), ReadOptions(end.rules, turn=end.turn)).position == end


@pytest.mark.parametrize("variant", EVERY_KIND, ids=str)
def test_a_game_from_any_start_is_saved_whole(variant):
    for match in games(variant, 40):
        stored = json.dumps(series_fields(Series(match)))
        for back in (parse_series(json.loads(stored)).match, read_text(stored)):
            assert (back.start, back.moves) == (match.start, match.moves)


def test_a_long_game_of_pop_out_is_saved_whole():
    match, rng = Match(variant_named("popout 12x10 connect 6").start(), HUMANS), random.Random(0)
    for _ in range(900):
        position = match.position
        moves = [move for move in position.legal_moves() if not position.play(move).outcome()]
        pops = [move for move in moves if move >= 12 and position.disc_count > 30]
        match.play(rng.choice(pops or moves))
    assert parse_series(series_fields(Series(match))).match.moves == match.moves


def read_line(line):
    record = Stream(ReadOptions()).read(line)
    return game_of(record, ReadOptions()) if record else read_text("-")


def test_damaged_text_gives_a_message_or_a_legal_game():
    rng = random.Random(1)
    texts = [
        text
        for variant in EVERY_KIND
        for match in games(variant, 10)
        for text in (
            *exports(match.start, match.moves).values(),
            board_text(match.position).partition("\n")[2],
            write_uci(match.position),
            str({"board": [rng.choice((0, 1, 2)) for _ in range(42)], "mode": "points"}),
            str(match.moves),
        )
    ]
    scraps = [*"0127xob.,;:|/-[](){}'\" \n\\\0²٣🔴\ud800", "1.", "moves:", "five:", "9" * 5000, ""]
    for _ in range(3000):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice((0, 1, 1, 9, 999)) :]
        try:
            reading = rng.choice((read_text, read_in_any_mode, read_line))(text)
        except FourfallError as error:
            assert sentence(error).isprintable() and len(str(error)) < 200
        else:
            assert replayed(reading.start, reading.moves) == reading.position


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("d1 c1 e1 e2", {"Classic": "4355", "Until full": "4355", "Five in a row": "d1,c1,e1,e2"}),
        ("0000000\n" * 5 + "0001000\n2", {"Classic": "board", "Until full": "board"}),
        ("[3, 2]", {"Columns from 0": "43", "Columns from 1": "32"}),
        ("7 2", {"All of it is moves": "72", "Only '7'": "7"}),
        ("44\n53", {"All of it is moves": "4453"}),
        ("1,4453", {"Only '1'": "1", "Only '4453'": "4453"}),
        ("position,moves\n1,4453", {"Only 'position'": "1", "Only 'moves'": "4453"}),
        ("classic:\n" + ".......\n" * 5 + "XX.....", {"X": "board", "O": "board"}),
        ("classic:\n" + ".......\n" * 5 + "RR.....", {"Red": "board", "Yellow": "board"}),
    ],
)
def test_text_with_two_meanings_offers_choices_that_settle_it(text, meanings):
    with pytest.raises(AmbiguousError) as caught:
        read_in_any_mode(text)
    assert meanings == {
        choice_text(choice): read_in_any_mode(text, ReadOptions().choosing(choice)).name
        for choice in caught.value.choices
    }


def test_text_with_one_meaning_is_not_asked_about():
    assert read_in_any_mode("4632").variant is CLASSIC
    assert read_in_any_mode("12121212").variant is POINTS
    assert read_in_any_mode("4,4,p4").variant is POPOUT
    assert read_in_any_mode("d1 d3").variant is FIVE
    assert read_in_any_mode("0000000\n" * 4 + "2222000\n1111000\n1").variant is POINTS
    assert shared_text(POINTS.start(), [3, 5, 2, 1]) == "points: 4632"
    with pytest.raises(FourfallError, match="give --mode points"):
        read_text("points: 4632", ReadOptions(CLASSIC.rules))


@pytest.mark.parametrize(
    "text",
    [
        "id,mode,moves\n1,points,3342",
        "Mode: Points\n3342",
        "step,action\n0,3\n1,3\n2,4\n3,2\nMode: points",
    ],
)
def test_a_mode_that_the_text_states_is_kept(text):
    assert read_text(text, ReadOptions(first_column=0)).position == POINTS.read_position("4453")
    with pytest.raises(FourfallError, match="give --mode points"):
        read_text(text, ReadOptions(CLASSIC.rules))


def test_a_stream_skips_totals_and_stops_at_part_of_a_record():
    stream = Stream(ReadOptions())
    rows = [stream.read(row) for row in ("id,mode,moves", "1,points,4453", "Total,,12")]
    assert [row and row.rules for row in rows] == [None, POINTS.rules, None]
    with pytest.raises(StreamError, match="--file -"):
        Stream(ReadOptions()).check_start("1. 4 4\n2. 5 3")
    for line in ("2. 5 3", "Mode: points", "player,column"):
        with pytest.raises(StreamError, match="--file -"):
            Stream(ReadOptions()).read(line)


def test_an_older_saved_game_reads_by_its_mode():
    stored = {"version": 2, "seats": ["human", "easy"], "board": None, "take_over": True}
    reading = read_text(json.dumps(stored | {"mode": "five", "moves": "h8"}))
    assert (reading.start, reading.name) == (FIVE.start(take_over=True), "h8")
    board = {"mode": "points", "board": ["0000000"] * 5 + ["0001000", "2"], "moves": "36"}
    assert read_text(json.dumps(stored | board)).position == POINTS.read_position("436")


def test_an_sgf_file_is_read_in_the_encoding_that_it_names(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;GM[4]CA[Shift_JIS]PB[能];B[hh];W[ii])", "shift_jis")
    assert read_file(path, read_text).name == "h8,i7"
    path.write_text("(;GM[4]CA[Klingon];B[hh])")
    with pytest.raises(FileError, match="Klingon"):
        read_file(path, read_text)


def test_a_psq_file_seats_two_people():
    assert (
        exports(FIVE.start(), [0])[Export.PSQ]
        == "Piskvorky 15x15, 0:0, 0\n1,15,0\n-1\n0,Freestyle\n"
    )


@pytest.mark.parametrize("variant", [CLASSIC, POINTS], ids=str)
def test_replaying_at_once_agrees_with_playing_move_by_move(variant):
    rng = random.Random(3)
    for _ in range(300):
        start = position = edited(variant, rng)
        moves = rng.choices(range(-1, 8), [1, *[50] * 7, 1], k=rng.randrange(30))
        for number, move in enumerate(moves, 1):
            if move not in position.legal_moves():
                with pytest.raises(FourfallError, match=f"move {number}: "):
                    replayed(start, moves)
                break
            position = position.play(move)
        else:
            assert replayed(start, moves) == position


def test_a_file_keeps_its_choices_and_names_itself_in_an_error(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("d1 c1", "utf-16")
    assert read_file(path, read_text).name == "43"
    with pytest.raises(AmbiguousError):
        read_file(path, read_in_any_mode)
    too_long = (b"4" * 70000, "65,536 characters"), (b"4" * 1_100_000, "1 MB")
    for data, cause in ((b" \n", "empty"), (b"\x89PNG\0\0", "not text"), *too_long):
        path.write_bytes(data)
        with pytest.raises(FileError, match=rf"game\.txt: .*{cause}"):
            read_file(path, read_in_any_mode)


def row(y, length, side):
    return {(x, y): side for x in range(length)}


@pytest.mark.parametrize(
    ("variant", "pieces", "cause", "cells"),
    [
        (POINTS, {(0, 0): X, (2, 1): O, (2, 2): O}, r"c2 \(column 3\) is floating", [(2, 1)]),
        (CLASSIC, {(7, 0): X}, "off the 7x6 board", None),
        (CLASSIC, row(0, 4, X) | row(1, 4, O), "both sides", None),
        (CLASSIC, row(0, 4, X), "already won", None),
        (FIVE, row(0, 5, X) | row(9, 6, O), "both sides", None),
        (FIVE, row(3, 5, X), "already won", None),
    ],
)
def test_an_impossible_board_says_what_and_where(variant, pieces, cause, cells):
    with pytest.raises(ImpossibleBoardError, match=cause) as caught:
        variant.position_from(pieces, X)
    assert pickle.loads(pickle.dumps(caught.value)).cells == tuple(cells or sorted(pieces))


def test_a_constructed_five_position_sees_its_five():
    built = FIVE.position_from(row(3, 6, X), O)
    for position in (built, FivePosition(stones=built.stones, turn=X)):
        assert (position.outcome().winner, position.legal_moves()) == (X, [])
        assert (position.lines(X), position.lines(O)) == ([tuple(row(3, 6, X))], [])


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_the_players_and_the_coach_cope_with_edited_positions(variant):
    rng, tried = random.Random(2), 0
    while tried < 6:
        position = edited(variant, rng)
        if position.outcome() or (variant is not FIVE and position.empties > 22):
            continue
        tried += 1
        for seat in ("beginner", "medium", "depth=2"):
            move = choose(parse_seat(seat), position, rng, Control()).move
            assert move in position.legal_moves()
        reason = explain(position, Control())
        assert reason.move in position.legal_moves() and slides(reason, ("X", "O"))
        review = Review([position, position.play(move)], [move])
        review.run(Control(), 60)
        assert review.judgements[0]
