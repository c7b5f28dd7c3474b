import doctest
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from support import ROOT, decide

from fourfall import Board

GUIDE = ROOT / "docs" / "agents.md"
TEXT = GUIDE.read_text("utf-8")


def test_it_shows_each_example_as_it_is():
    shown = re.findall(r"\((examples/\w+\.py)\):\n\n```python\n(.*?)```", TEXT, re.S)
    assert len(shown) == 2
    assert all((GUIDE.parent / name).read_text("utf-8") == code for name, code in shown)


def test_its_python_runs():
    result = doctest.testfile(str(GUIDE), module_relative=False)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("line", re.findall(r"^    python run\.py (.*)", TEXT, re.M))
def test_its_commands_run(cli, monkeypatch, line):
    examples = shutil.copytree(ROOT / "docs" / "examples", "docs/examples")
    Path("submissions").mkdir()
    shutil.copy(Path(examples, "careful.py"), "submissions")
    monkeypatch.setattr("fourfall.cli.commands.play.open_window", lambda *_: 0)
    ran = cli(*shlex.split(line))
    assert ran.status == 0 and not re.search(r"Forfeited|Failed \d", ran.out)


@pytest.mark.parametrize(
    "seat", ["agent={}/careful.py", "agent={}/mcts.py", "heuristic={}/centre.py"]
)
def test_each_example_wins_and_blocks(seat):
    seat = seat.format(ROOT / "docs" / "examples")
    assert [decide(seat, position).move for position in ("112233", "11223")] == [3, 3]


def test_the_learning_pages_python_runs():
    pytest.importorskip("gymnasium")
    result = doctest.testfile(str(GUIDE.with_name("learning.md")), module_relative=False)
    assert result.attempted and not result.failed


def test_the_network_learns_to_win_and_to_block(capsys, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    example = runpy.run_path(str(ROOT / "docs/examples/learn.py"))
    example["learn"](positions=640, steps=128)
    grades = dict(re.findall(r"(\w[\w ]*) \|.*\| (\d+)%", capsys.readouterr().out))
    assert int(grades["step 128"]) > int(grades["untrained"]) + 15
    assert [example["network"](Board(text)) for text in ("112233", "11223")] == [3, 3]
