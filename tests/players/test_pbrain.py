import random
import sys
import threading
import time

import pytest
from support import match_of

from fourfall.engine.control import Control, Stopped
from fourfall.players import pbrain
from fourfall.players.forfeit import Forfeit
from fourfall.players.outside.processes import kill_children
from fourfall.players.outside_seats import is_outside, stored_form
from fourfall.players.player import choose
from fourfall.players.program import shell_word
from fourfall.players.seats import check_player, parse_seat
from fourfall.rules.errors import NotationError, UnsupportedError
from fourfall.variants.modes import CLASSIC

ENGINE = """
import sys
answers = sys.argv[1:]
for line in sys.stdin:
    with open("heard.txt", "a") as log:
        log.write(line)
    word = line.split()[0]
    if word == "END":
        break
    if word == "START":
        print("MESSAGE 1,1 hello\\nOK", flush=True)
    if word in ("BEGIN", "TURN", "DONE"):
        answer = answers.pop(0)
        if answer == "crash":
            sys.exit("out of memory")
        print("DEBUG thinking", answer, sep="\\r\\n", flush=True)
"""


@pytest.fixture
def engine(tmp_path):
    (tmp_path / "engine.py").write_text(ENGINE)
    command = " ".join(shell_word(str(each)) for each in (sys.executable, tmp_path / "engine.py"))
    yield lambda answers, time=30: parse_seat(f"pbrain={command} {answers},time={time}")
    kill_children()


def ask(seat, moves, label="five", control=None):
    position = match_of(moves, label).position
    return position.move_name(choose(seat, position, random.Random(), control or Control()).move)


def test_one_process_plays_a_game_and_another_plays_the_next(engine, tmp_path):
    seat, label = engine("6,6 5,5"), "five renju 20x20"
    assert ask(seat, "a20,b1,c20", label) == "g14"
    assert ask(seat, "a20,b1,c20,g14,t1", label) == "f15"
    assert ask(seat, "a1", label) == "g14"
    heard = (tmp_path / "heard.txt").read_text().splitlines()
    start = ["START 20", "INFO timeout_turn 30000", "INFO timeout_match 0", "INFO rule 4"]
    assert [line for line in heard if "time_left" not in line] == [
        *(*start, "BOARD", "0,0,2", "1,19,1", "2,0,2", "DONE", "TURN 19,19", "END"),
        *(*start, "BOARD", "0,19,2", "DONE"),
    ]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("crash", "crashed with status 1: out of memory"),
        ("5,7", "f8 is taken"),
        ("15,3", "off the board"),
        ("7,7", "h8 is forbidden for Black: a double three"),
        ("ERROR", "it answered 'ERROR'"),
        ("hmm", "took more than 0.01 s"),
    ],
)
def test_a_failure_forfeits_with_its_reason(engine, monkeypatch, answer, reason):
    monkeypatch.setattr(pbrain, "_GRACE_SECONDS", 0)
    seat = engine(answer, 0.01 if answer == "hmm" else 30)
    with pytest.raises(Forfeit, match=reason):
        ask(seat, "f8,a1,g8,a3,h6,a5,h7,a7", "five renju")


def test_an_engine_has_time_to_listen_again_after_its_move(engine, monkeypatch):
    sent, send = [], pbrain._Engine.send
    monkeypatch.setattr(
        pbrain._Engine, "send", lambda *given: (sent.append(time.monotonic()), send(*given))
    )
    seat = engine("6,6 5,5")
    assert (ask(seat, "a1"), ask(seat, "a1,g9,a3")) == ("g9", "f10")
    assert sent[-1] - sent[-2] >= pbrain._PAUSE_SECONDS


def test_a_move_can_be_cancelled(engine):
    control = Control()
    threading.Timer(0.1, control.cancel).start()
    with pytest.raises(Stopped):
        ask(engine("hmm"), "-", control=control)


def test_how_the_seat_is_written(engine):
    seat = parse_seat("pbrain=./engine --fast, time=0.5")
    assert (str(seat), seat.seconds) == ("pbrain=./engine --fast,time=0.5", 0.5)
    assert is_outside(seat)
    assert parse_seat(stored_form(seat)).base == seat.base
    for text in ("pbrain=", "depth=3,pbrain=./engine", "pbrain=./engine,time=soon"):
        with pytest.raises(NotationError):
            parse_seat(text)
    with pytest.raises(UnsupportedError, match="--mode five"):
        check_player(engine(""), CLASSIC)
