import re
import subprocess
import sys

import pytest
from support import ROOT, decide
from this_checkout import LOAD_PACKAGE

import fourfall

USES_BOTH = """
import fourfall
from {module} import COLUMN
def agent(board):
    assert isinstance(board, fourfall.Board) and fourfall.Board("4").turn == 2
    return COLUMN
"""


def test_every_export_loads_and_no_other_name_does():
    assert all(getattr(fourfall, name) for name in fourfall.__all__)
    assert dir(fourfall) == sorted(fourfall.__all__) and not hasattr(fourfall, "Position")


def test_the_manual_lists_every_export_once():
    section = (ROOT / "docs/commands.md").read_text("utf-8").partition("\n## Python\n")[2]
    names = re.findall(r"`(\w+)[(`]", section)
    assert sorted(name for name in names if name in fourfall.__all__) == sorted(fourfall.__all__)


def test_a_board_needs_no_players_and_the_whole_api_no_pygame():
    script = LOAD_PACKAGE + (
        "import sys; from fourfall import Board; assert 'fourfall.players' not in sys.modules; "
        "from fourfall import *; assert 'pygame' not in sys.modules"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize(
    ("file", "module"),
    [("game.py", "game"), ("game/__init__.py", "game"), ("game/rules.py", "game.rules")],
)
def test_a_users_own_game_stays_theirs(tmp_path, file, module):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("COLUMN = 5")
    (tmp_path / "mine.py").write_text(USES_BOTH.format(module=module))
    assert decide(f"agent={tmp_path}/mine.py", "-").move == 5
    script = "import fourfall, mine; print(fourfall.best_move('-', player=mine.agent).move)"
    script = LOAD_PACKAGE + script
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert ran.stdout.split() == [b"6"], ran.stderr


def test_the_commands_run_beside_a_game_py(tmp_path):
    (tmp_path / "game.py").write_text("raise SystemExit('theirs')")
    words = [sys.executable, ROOT / "run.py", "solve", "4453"]
    ran = subprocess.run(words, cwd=tmp_path, capture_output=True)
    assert ran.stdout.split() == [b"4453", b"-2"], ran.stderr
