import doctest
import re
import shlex

import pytest
from support import ROOT, decide

GUIDE = ROOT / "docs" / "agents.md"
TEXT = GUIDE.read_text("utf-8")


def test_it_shows_each_example_as_it_is():
    examples = list((ROOT / "docs" / "examples").glob("*.py"))
    assert len(examples) == 3 and all(each.read_text("utf-8") in TEXT for each in examples)


def test_its_python_runs():
    result = doctest.testfile(str(GUIDE), module_relative=False)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("line", re.findall(r"^    python run\.py (.*)", TEXT, re.M))
def test_its_commands_run(cli, monkeypatch, line):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr("fourfall.cli.commands.play.open_window", lambda *_: 0)
    ran = cli(*shlex.split(line))
    assert ran.status == 0 and not re.search(r"Forfeited|Failed \d", ran.out)


@pytest.mark.parametrize(
    "seat", ["agent={}/careful.py", "agent={}/mcts.py", "heuristic={}/centre.py"]
)
def test_each_example_wins_and_blocks(seat):
    seat = seat.format(ROOT / "docs" / "examples")
    assert [decide(seat, position).move for position in ("112233", "11223")] == [3, 3]
