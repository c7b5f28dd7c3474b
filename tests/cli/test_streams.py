import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import FOURFALL, ROOT
from this_checkout import LOAD_PACKAGE

from fourfall.cli.main import main
from fourfall.notation.board_file import read_board

posix = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
EMPTY_BOARD = "0000000\n" * 6
ONE_MOVE = ("one-move", "in.txt", "out.txt", "2")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    # With no turn line, there is a note for standard error too.
    Path("in.txt").write_text(EMPTY_BOARD)


@pytest.fixture
def unread():
    """A pipe whose reader has left."""
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def redirected(redirection, *words):
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", *words]
    return subprocess.run(shell, input="", capture_output=True, text=True, timeout=120)


def discs_in(name):
    return read_board(Path(name).read_bytes()).position.disc_count


def test_one_move_saves_though_nobody_reads_its_output_or_its_notes(unread):
    result = subprocess.run([*FOURFALL, *ONE_MOVE], stdout=unread, stderr=unread, timeout=120)
    assert (result.returncode, discs_in("out.txt")) == (0, 1)


def test_unread_notes_cost_no_answers_and_hide_no_failure(unread):
    words = [*FOURFALL, "solve", "9", "4453"]
    result = subprocess.run(words, stdout=subprocess.PIPE, stderr=unread, timeout=120)
    assert (result.returncode, result.stdout.splitlines()) == (1, [b"4453 -2"])


@pytest.mark.parametrize("words", [("solve",), ("interactive", "in.txt", "computer-next", "2")])
def test_a_command_stops_waiting_for_input_once_its_reader_has_left(unread, words):
    with subprocess.Popen([*FOURFALL, *words], stdin=subprocess.PIPE, stdout=unread) as process:
        process.stdin.write(b"4453\n")
        process.stdin.flush()
        assert process.wait(120) == 0
    assert words == ("solve",) or discs_in("computer.txt") == 1


@posix
def test_closed_streams_are_the_null_device():
    assert redirected("<&- >&- 2>&-", *FOURFALL, *ONE_MOVE).returncode == 0
    assert discs_in("out.txt") == 1
    assert redirected("2>&-", *FOURFALL, "solve", "4453").stdout == "4453 -2\n"


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
@pytest.mark.parametrize(
    "words",
    [
        ("solve", "4453"),
        ("interactive", "in.txt", "computer-next", "2"),
        ("arena", "easy", "random", "--games", "1"),
        ONE_MOVE,
    ],
)
def test_commands_run_where_python_has_no_stream(monkeypatch, stream, words):
    with open(os.devnull) as nothing:
        monkeypatch.setattr(sys, "stdin", nothing)
        monkeypatch.setattr(sys, stream, None)
        assert main(list(words)) == 0
    assert getattr(sys, stream) is None


@posix
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [("--version",), ONE_MOVE])
def test_results_lost_to_a_full_disk_are_a_failure(words):
    result = redirected(">/dev/full", *FOURFALL, *words)
    assert result.returncode == 1 and not Path("out.txt").exists()
    assert result.stderr.endswith("fourfall: [Errno 28] No space left on device\n")


@posix
def test_the_window_has_sound_with_standard_error_closed():
    script = (
        "import os, pygame; from fourfall.ui.platform.sound import Sounds; "
        "os.close(2); Sounds(); print(pygame.mixer.get_init())"
    )
    assert redirected("", sys.executable, "-c", LOAD_PACKAGE + script).stdout.endswith(
        "(44100, -16, 1)\n"
    )
