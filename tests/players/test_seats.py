import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfall.players.custom import Custom
from fourfall.players.ladder import BEGINNER, Rung
from fourfall.players.levels import HARD
from fourfall.players.program import Program
from fourfall.players.seats import check_seat, parse_seat
from fourfall.rules.errors import FourfallError
from fourfall.variants.modes import FIVE


@pytest.mark.parametrize(
    ("text", "seat"),
    [
        (" Hard ", HARD),
        ("Depth = 6, Heuristic=RUNS pruning=Off,time=1.5", Custom(6, "runs", False, 1.5)),
        (" Rung = 12", Rung(12)),
        ("beginner", BEGINNER),
        ("time=2", Custom(seconds=2)),
        ("program=python3 'My Game.py' a,b", Program("python3 'My Game.py' a,b")),
    ],
)
def test_seats_are_read_forgivingly(text, seat):
    assert parse_seat(text) == seat


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("expert", "not a seat"),
        ("depth=0", "from 1 to"),
        ("depth=2,depth=3", "twice"),
        ("deep=3", "not a setting"),
        ("rung=0", "from 1 to 12"),
        ("rung=13", "from 1 to 12"),
        ("rung=", "from 1 to 12"),
        ("rung=2,depth=3", "no other settings"),
        ("time=nan", "in seconds"),
        ("pruning=maybe", "on or off"),
        ("heuristic=luck", "not a heuristic"),
        ("perfect", "too large to solve"),
        ("heuristic=runs", "five has no runs heuristic"),
    ],
)
def test_a_bad_seat_names_its_fault(text, cause):
    with pytest.raises(FourfallError, match=cause):
        check_seat(parse_seat(text), FIVE)


PIECES = [
    "depth=",
    "time=",
    "rung=",
    "pruning=",
    "heuristic=",
    "off",
    "runs",
    "3",
    "0",
    "-",
    ".",
    ",",
    " ",
    "e9",
    "²",
]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_junk_is_refused_or_is_a_seat_that_reads_back(text):
    try:
        seat = parse_seat(text)
    except FourfallError as error:
        assert str(error).isprintable()
    else:
        assert str(parse_seat(str(seat))) == str(seat)


@pytest.mark.parametrize("text", ["a.py", "My Class/a.PY", "a.py:best", "a.py, time=2", "'a b.py'"])
def test_a_bare_python_file_is_an_agent(text):
    assert parse_seat(text) == parse_seat(f"agent={text}")
