import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfall.notation.encoding import decoded
from fourfall.notation.record import ReadOptions
from fourfall.rules.errors import FourfallError
from fourfall.rules.rules import MODES, Rules
from fourfall.variants.modes import VARIANTS
from fourfall.variants.reading import read_text


@pytest.mark.parametrize("text", ["4 4 5 3", "4,4,5,3", " 4453\r\n", "\ufeff4453", "44, 53"])
def test_move_strings_are_forgiving(text):
    assert read_text(text).name == "4453"


def test_cells_may_be_written_in_any_case_and_spacing():
    assert read_text("H8 i9, A 15", ReadOptions(Rules.FIVE)).name == "h8,i9,a15"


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
        reading = read_text(text, ReadOptions(mode))
    except FourfallError as error:
        assert str(error).isprintable()
    else:
        assert VARIANTS[str(mode)].read_position(reading.name) == reading.position


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((each, "cp1250") for each in ("Łukasz", "Michał Wąsik")),
        *((each, "cp1252") for each in ("Muñoz", "Søren", "Hélène", "João")),
        *(("José", each) for each in ("cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("⚪🔴│●", "utf-8"),
    ],
)
@pytest.mark.parametrize("roster", ["{}", "{},easy\n", "name,seat\r\n{},easy\r\nAnna,hard\r\n"])
def test_short_texts_are_decoded(name, encoding, roster):
    assert decoded(roster.format(name).encode(encoding)) == roster.format(name)
