import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfall.rules.errors import FourfallError
from fourfall.rules.rules import MODES, Rules
from fourfall.variants.modes import VARIANTS
from fourfall.variants.reading import read_any


@pytest.mark.parametrize("text", ["4 4 5 3", "4,4,5,3", " 4453\r\n", "\ufeff4453", "4, 4; 53"])
def test_move_strings_are_forgiving(text):
    assert read_any(text, VARIANTS[str(Rules.CLASSIC)]).name == "4453"


def test_cells_may_be_written_in_any_case_and_spacing():
    assert read_any("H8 i9, A 15", VARIANTS[str(Rules.FIVE)]).name == "h8,i9,a15"


@pytest.mark.parametrize(
    ("text", "mode", "cause"),
    [
        ("4403", Rules.CLASSIC, "columns run from 1 to 7"),
        ("4x", Rules.POINTS, "'x' is not a column"),
        ("1111111", Rules.POINTS, "move 7: column 1 is full"),
        ("12121212", Rules.CLASSIC, "move 8: the game is already over"),
        ("h8,p1", Rules.FIVE, "'p1' is not a cell"),
        ("h16", Rules.FIVE, "a1 to o15"),
        ("1" * 5000, Rules.CLASSIC, "at most 2000"),
    ],
)
def test_a_bad_string_names_its_fault(text, mode, cause):
    with pytest.raises(FourfallError, match=cause):
        VARIANTS[str(mode)].read_position(text)


@given(st.text() | st.text("01234567ahoH ,-"), st.sampled_from(list(MODES.values())))
def test_junk_is_refused_or_reads_as_its_tidy_form(text, mode):
    try:
        position = VARIANTS[str(mode)].read_position(text)
    except FourfallError as error:
        assert str(error).isprintable()
    else:
        assert (
            VARIANTS[str(mode)].read_position(read_any(text, VARIANTS[str(mode)]).name) == position
        )
