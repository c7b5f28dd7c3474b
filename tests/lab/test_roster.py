import csv
import io
import random

import pytest

from fourfall.lab.roster import read_roster
from fourfall.rules.errors import NotationError

CLASS = [("Zoë Ng", "program=python3 z.py"), ("Bo", "depth=2,pruning=off")]
PLAIN = 'Name,Seat\nZoë Ng,program=python3 z.py\nBo,"depth=2,pruning=off"\n'


def read(data):
    lines = read_roster(data if isinstance(data, bytes) else data.encode()).lines
    return [(line.name, line.seat) for line in lines]


@pytest.mark.parametrize(
    "data",
    [
        *(PLAIN.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace('"', ""),
        PLAIN.partition("\n")[2],
        f"```csv\n{PLAIN}```\n",
        "AI, autumn term\n,\n" + PLAIN + ",\n# late entries go here\n",
        "sep=;\nNom;Seat\nZoë Ng;program=python3 z.py\nBo;depth=2,pruning=off\n",
        "Seat\tName\nprogram=python3 z.py\tZoë Ng\ndepth=2,pruning=off\tBo",
        "ID;First name;Last name;Seat;Note\n1;Zoë;Ng;program=python3 z.py;\n"
        "2;Bo;;depth=2,pruning=off;late",
        "Zoë Ng | program=python3 z.py\nBo | depth=2,pruning=off\n",
        "Submissions,\nSeat,Name\nprogram=python3 z.py,Zoë Ng\ndepth=2,pruning=off,Bo",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    assert read(data) == CLASS


def test_a_central_european_roster_keeps_its_letters():
    assert read("Name;Seat\r\nŁukasz;easy\r\n".encode("cp1250")) == [("Łukasz", "easy")]


def test_a_wrong_or_missing_seat_keeps_its_line():
    assert read("Name,Seat\nAl,hrad\nBo\nCy,easy") == [("Al", "hrad"), ("Bo", ""), ("Cy", "easy")]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "no column of seats"),
        (b"Al\nBo", "no column of seats"),
        (b"Al,hrad\nCy,easy", "begin with the heading Name,Seat"),
        (b"Al easy\nCy hard", "begin with the heading Name,Seat"),
        (b"Name,Agent,Program\nAl,a.py,b.py", "several columns"),
        (b"Name,Seat\nLovelace, Ada,a.py", "line 2 has more cells"),
        (b"Name,Seat\nAl,easy\nNg, Bo,hard", "line 3 has more cells"),
        (b'Name,Seat\n"Al,easy\nBo,hard', "line 2 has a quote"),
        (b"PK\x03\x04", "save the sheet as CSV"),
    ],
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


@pytest.mark.parametrize("heading", ["", "Seat\n"])
def test_seats_need_no_names(heading):
    assert read(f"{heading}easy\nada.py") == [("", "easy"), ("", "ada.py")]


@pytest.mark.parametrize("text", ["Ada King,ada.py", "ada.py,Ada King"])
def test_a_bare_file_needs_no_heading(text):
    assert read(text) == [("Ada King", "ada.py")]


@pytest.mark.parametrize("last_note", ["", '"ill"', 'screen 15"'])
def test_an_unclosed_quote_is_refused_with_its_line(last_note):
    text = f'Name,Seat,Notes\nAl,easy,\nBo,easy,"late\nCy,hard,\nDi,hard,{last_note}\n'
    with pytest.raises(NotationError, match="line 3 has a quote"):
        read(text)


def test_a_stray_quote_in_a_middle_column_is_refused_too():
    with pytest.raises(NotationError, match="line 2 has a quote"):
        read('Name,Notes,Seat\nAl,"late,hrad\nBo,screen 15",easy\n')


def test_a_note_may_take_two_lines():
    text = 'Name,Seat,Notes\nAl,easy,"late,\nbut excused"\nBo,hard,\n'
    assert [(line.number, line.others["Notes"]) for line in read_roster(text.encode()).lines] == [
        (2, "late, but excused"),
        (4, ""),
    ]


NAMES = ("Ada King", "Ng, Bo", "Zoë O'Neil", "Łukasz Wójcik", 'Al "Ace" Li', "Bot", "Easy", "a;b")
SEATS = (
    "easy",
    "rung=3",
    "ada/a.py",
    "depth=2,pruning=off",
    'program=java -cp "a;b" M',
    "hrad",
    "",
)
NOTES = ("", "late", "hard", "a, b; c", 'screen 15"', "two\nlines", "file")


def random_roster(rng):
    """The students, and the text that a spreadsheet or a careless typist makes of them."""
    students = [(rng.choice(NAMES), rng.choice(SEATS)) for _ in range(rng.randint(1, 6))]
    heading = [rng.choice(("Name", "Student")), rng.choice(("Seat", "Agent")), "Notes", "ID"]
    rows = [heading, *([*each, rng.choice(NOTES), str(n)] for n, each in enumerate(students))]
    columns = rng.sample(range(width := rng.randint(2, 4)), width)
    rows = [[row[at] for at in columns] for row in rows]
    rows[:0] = rng.choice(([], [["Programs"]], [["AI, autumn term", ""], []]))
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=rng.choice(",;\t"),
        lineterminator="\r\n",
        quoting=rng.choice((csv.QUOTE_MINIMAL, csv.QUOTE_ALL)),
    ).writerows(rows)
    written = text.getvalue().replace("\r\n", rng.choice(("\n", "\r\n", "\r")))
    return students, written.replace("late", rng.choice(("late", '"late')), 1)


def test_a_random_roster_comes_back_the_same_or_is_refused():
    rng, refused = random.Random(0), 0
    for _ in range(1000):
        students, text = random_roster(rng)
        try:
            found = read(text.encode(rng.choice(("utf-8", "utf-8-sig", "utf-16"))))
        except NotationError:
            refused += 1
        else:
            assert found == students, text
    assert refused < 250
