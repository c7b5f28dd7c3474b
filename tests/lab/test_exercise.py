import json
import sys
from pathlib import Path

import pytest
from support import DRAWN

from fourfall.cli.commands import grade
from fourfall.lab import exercise

PROGRAM = """
import sys
*rows, turn = open(sys.argv[2]).read().split()
rows = [list(row) for row in rows]
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))

def fours(who):
    own = {(y, x) for y in range(6) for x in range(7) if rows[y][x] == who}
    return sum({(y + n * v, x + n * h) for n in range(4)} <= own for y, x in own for v, h in STEPS)

def drop():
    column = rows[0].index("0")
    next(row for row in reversed(rows) if row[column] == "0")[column] = turn

def save(turn):
    open(sys.argv[3], "w").write("\\n".join(["".join(row) for row in rows] + [turn]))

"""


@pytest.fixture
def graded(cli, monkeypatch):
    monkeypatch.setattr(grade, "REFERENCES", ())
    Path("three").write_text("\n".join(DRAWN[:discs] for discs in (28, 31, 34)))
    monkeypatch.setattr(exercise, "_DEEPEST", 3)

    def run(body, *flags):
        Path("bot.py").write_text(PROGRAM + body)
        seat = f"program='{sys.executable}' -S bot.py"
        return cli(
            "grade", seat, "--mode", "points", "--results", "kept", "--positions", "three", *flags
        ).out

    return run


def test_a_program_that_does_as_the_exercise_asks_has_no_faults(graded):
    body = "if '0' in rows[0]: drop(); save('21'[turn == '2'])\n"
    body += "print('Score: Player 1 = %d, Player 2 = %d' % (fours('1'), fours('2')))"
    checked = json.loads(graded(body, "--json"))["seats"][0]["exercise"]
    assert checked["faults"] == dict.fromkeys(exercise.CHECKS)
    assert [(each["depth"], each["failure"]) for each in checked["depths"]] == [
        (depth, None) for depth in (1, 2, 3)
    ]
    # Only kept results could have the same running times.
    assert json.loads(graded(body, "--json"))["seats"][0]["exercise"] == checked


def test_each_fault_is_named(graded):
    body = "assert sys.argv[4] != '3'; drop(); save(turn); print('Score', fours('2'), fours('1'))"
    out = graded(body)
    assert "The turn line: not the next player in 3 of 3" in out
    assert "and the board has" in out
    assert "A full board: it crashed" in out and "    3  it crashed" in out


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Score: Player 1 = 0, Player 2 = 0\nScore: Player 1 = 3, Player 2 = 12", (3, 12)),
        ("Player2 score: 5\nPlayer1 score: 4\nmove 9: Player 1, column 7", (4, 5)),
        ("Player-1 Score: 4, Player-2 Score: 0\nPlayer 2 plays 6", (4, 0)),
        ("Score: red 2, green 7", (2, 7)),
        ("move 9: Player 1, column 7\n0 0 1 2 0 0 0", None),
    ],
)
def test_scores_are_read_as_students_print_them(text, scores):
    assert exercise.printed_scores(text) == scores
