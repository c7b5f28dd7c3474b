import io
import os
import sys
from types import SimpleNamespace

import guests
import pytest
from hypothesis import settings

from fourfall.cli.main import main
from fourfall.lab import drawing
from fourfall.variants.analyser import ChanceAnalyser
from fourfall.web import network

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"
os.environ["FOURFALL_BIND"] = "127.0.0.1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOURFALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def dummy_sound(monkeypatch):
    """Importing PettingZoo changes the driver."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture(autouse=True)
def brief_analysis(monkeypatch):
    """Tests wait for every search to end."""
    monkeypatch.setattr(ChanceAnalyser, "rounds", ChanceAnalyser.rounds[:2])


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    """Tests that run side by side would take the usual port from each other."""
    monkeypatch.setattr(network, "USUAL_PORT", 0)


@pytest.fixture
def browser():
    with guests.browser() as opened:
        yield opened


@pytest.fixture(autouse=True)
def one_draw(monkeypatch):
    """Tests share their grading positions, which take seconds to draw."""
    monkeypatch.setattr(drawing, "new_seed", lambda: 7)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        try:
            status = main([str(word) for word in words])
        except SystemExit as leaving:
            status = leaving.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
