import pytest

from fourfall.lab.roster import read_roster
from fourfall.rules.errors import NotationError

CLASS = [("Zoë Ng", "program=python3 z.py"), ("Bo", "depth=2,pruning=off")]
PLAIN = 'Name,Seat\nZoë Ng,program=python3 z.py\nBo,"depth=2,pruning=off"\n'


def read(data):
    lines, _ = read_roster(data if isinstance(data, bytes) else data.encode())
    return [(line.name, line.seat) for line in lines]


@pytest.mark.parametrize(
    "data",
    [
        *(PLAIN.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace('"', ""),
        PLAIN.partition("\n")[2],
        "AI, autumn term\n,\n" + PLAIN + ",\n# late entries go here\n",
        "sep=;\nNom;Joueur\nZoë Ng;program=python3 z.py\nBo;depth=2,pruning=off\n",
        "Seat\tName\nprogram=python3 z.py\tZoë Ng\ndepth=2,pruning=off\tBo",
        "ID;First name;Last name;Seat;Note\n1;Zoë;Ng;program=python3 z.py;\n"
        "2;Bo;;depth=2,pruning=off;late",
        "Zoë Ng   program=python3 z.py\nBo: depth=2,pruning=off\n",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    assert read(data) == CLASS


def test_a_wrong_or_missing_seat_keeps_its_line():
    assert read("Name,Seat\nAl,hrad\nBo\nCy,easy") == [("Al", "hrad"), ("Bo", ""), ("Cy", "easy")]


def test_a_line_that_may_be_a_student_is_not_dropped_in_silence():
    assert read_roster(b"Al,hrad\nCy,easy").notes == ["line 1 is taken as a heading: Al hrad"]


@pytest.mark.parametrize(
    ("data", "why"),
    [(b"", "no seats"), (b"Al\nBo", "no seats"), (b"PK\x03\x04", "save the sheet as CSV")],
)
def test_what_is_no_roster_is_refused(data, why):
    with pytest.raises(NotationError, match=why):
        read(data)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "heading",
    ["Name,Agent", "Student,File", "Player,File name", "Name,Player", "Team,Submission file"],
)
def test_bare_files_are_seats_under_a_teachers_headings(heading, separator):
    text = f"{heading}\nAda King,ada/agent.py\nDi,di ng/a.py\nEd,easy".replace(",", separator)
    assert read(text) == [("Ada King", "ada/agent.py"), ("Di", "di ng/a.py"), ("Ed", "easy")]
    assert not read_roster(text.encode()).notes


@pytest.mark.parametrize("text", ["Ada King ada.py", "Ada King,ada.py", "ada.py,Ada King"])
def test_a_bare_file_needs_no_heading(text):
    assert read(text) == [("Ada King", "ada.py")]
