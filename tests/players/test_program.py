import sys
from pathlib import Path

import pytest
from support import ROOT, decide, eventually, have_ended

from fourfall.players.forfeit import Forfeit, forfeit_for_exit
from fourfall.players.program import _copy_neighbours

PLAYS_THE_COLUMN_IN_A_FILE = """
import sys
from game.notes import NAME
column = int(open(NAME).read())
open(NAME, "w").write("5")
rows = ["0000000"] * 5 + ["0" * column + "1" + "0" * (6 - column), "2"]
open(sys.argv[3], "w").write("\\n".join(rows))
"""


@pytest.mark.parametrize(
    ("seat", "afterwards"),
    [("program={python} {home}/main.py", "2"), ("folder={home},program={python} main.py", "5")],
)
def test_a_program_finds_its_own_files_and_its_own_game(tmp_path, monkeypatch, seat, afterwards):
    home = tmp_path / "ada"
    (home / "game").mkdir(parents=True)
    (home / "game" / "notes.py").write_text("NAME = 'column.txt'")
    (home / "column.txt").write_text("2")
    (home / "main.py").write_text(PLAYS_THE_COLUMN_IN_A_FILE)
    monkeypatch.chdir(ROOT)
    assert decide(seat.format(python=sys.executable, home=home), "-").move == 2
    assert (home / "column.txt").read_text() == afterwards


LEAVES_A_CHILD = """
import pathlib, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(90)"])
pathlib.Path("pid").write_text(str(child.pid))
"""


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere a shell's quoting applies")
def test_a_path_with_an_apostrophe_needs_no_quotes(tmp_path):
    (tmp_path / "O'Neil").mkdir()
    (tmp_path / "O'Neil" / "bot.py").write_text("exit('it ran')")
    with pytest.raises(Forfeit, match="it ran"):
        decide(rf"""time=60,base={tmp_path},program="{sys.executable}" O'Neil\bot.py""", "-")


def test_what_a_program_leaves_running_is_ended(tmp_path):
    (tmp_path / "main.py").write_text(LEAVES_A_CHILD)
    with pytest.raises(Forfeit, match="no output file"):
        decide(f'time=60,folder={tmp_path},program="{sys.executable}" main.py', "-")
    eventually(lambda: have_ended((tmp_path / "pid").read_text()))


def test_a_program_has_its_large_files_and_folders_where_links_are_forbidden(tmp_path, monkeypatch):
    def forbidden(*_):
        raise OSError("a required privilege is not held")

    monkeypatch.setattr(Path, "symlink_to", forbidden)
    home, scratch = tmp_path / "ada", tmp_path / "scratch"
    (home / "tables").mkdir(parents=True)
    scratch.mkdir()
    (home / "book.bin").write_bytes(bytes(300_000))
    (home / "tables" / "first.txt").write_text("4")
    _copy_neighbours(home, scratch)
    assert (scratch / "book.bin").stat().st_size == 300_000
    assert (scratch / "tables" / "first.txt").read_text() == "4"


@pytest.mark.parametrize(
    ("output", "said", "detail"),
    [
        (
            'debug\nException in thread "main" java.lang.NumberFormatException: bad\n'
            "\tat java.base/java.lang.Integer.parseInt(Integer.java:652)\n"
            + "\tat m.read(m.java:12)\n" * 1024
            + "\tat m.main(m.java:3)\n",
            'Exception in thread "main" java.lang.NumberFormatException: bad',
            "at m.read(m.java:12)",
        ),
        (
            'Traceback (most recent call last):\n  File "/a/b.py", line 9, in f\n    x[8]\n'
            "IndexError: list index out of range\n",
            "IndexError: list index out of range",
            'b.py", line 9',
        ),
        ("one\n\x1btwo\n", "two", "one"),
    ],
    ids=["java", "python", "other"],
)
def test_a_crash_is_told_by_its_last_unindented_line_and_the_tail(output, said, detail):
    forfeit = forfeit_for_exit(1, output.encode())
    assert str(forfeit) == f"it crashed with status 1: {said}"
    assert detail in forfeit.details and forfeit.details.count("\n") < 24
