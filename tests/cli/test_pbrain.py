import threading

import pytest

from fourfall.cli.commands import pbrain
from fourfall.engine.control import Control
from fourfall.engine.five import engine
from fourfall.engine.jit import loading


@pytest.fixture
def talk(cli, monkeypatch):
    loading.load(engine.KERNEL, Control())
    monkeypatch.setattr(loading, "compile_in_background", lambda names: None)

    def say(*lines):
        ran = cli("pbrain", stdin="\r\n".join(["INFO timeout_turn 0", *lines]).encode())
        assert ran.status == 0
        return ran.out.splitlines()

    return say


def board(own, theirs):
    stones = [f"{point},{n}" for n, side in enumerate((own, theirs), 1) for point in side.split()]
    return ["BOARD", *stones, "DONE"]


def test_it_answers_in_any_case_and_never_answers_info(talk):
    heard = talk("about", "start 20", "info folder c:\\x y", "", "board", "done", "END", "ABOUT")
    assert heard[0].startswith('name="Fourfall"') and heard[1] == "OK" and len(heard) == 3
    assert {*heard[2].split(",")} <= {"9", "10"}


def test_our_stones_are_1_and_rows_count_from_the_top(talk):
    ours, theirs = "16,0 17,0 18,0 19,0", "0,0 0,1 0,2 0,3 9,9"
    assert talk("START 20", *board(ours, theirs)) == ["OK", "15,0"]
    assert talk("START 20", *board(theirs[:-4], ours)) == ["OK", "0,4"]


@pytest.mark.parametrize(("rule", "wins"), [(0, True), (1, False), (4, False), (5, False)])
def test_the_rule_says_whether_six_win(talk, rule, wins):
    stones = board("2,7 3,7 4,7 6,7 7,7", "0,0 0,1 0,2 0,3 9,9")
    assert talk(f"INFO rule {rule}", "START 15", *stones)[1] == ("5,7" if wins else "0,4")


def test_black_plays_elsewhere_when_the_only_block_is_forbidden(talk):
    stones = board("5,7 6,7 7,5 7,6 12,12", "8,8 9,9 10,10 11,11 0,0")
    assert talk("START 15", *stones)[1] == "7,7"
    answer = talk("START 15", "INFO rule 4", *stones)[1]
    assert answer != "7,7" and answer[0].isdigit()


def test_it_follows_turns_take_backs_and_restarts(talk):
    stones = board("9,9 9,11 11,9", "0,0 0,1 0,2 0,3")
    heard = talk("START 15", *stones, "TAKEBACK 0,4", "TURN 14,14", "RESTART", "TURN 0,0")
    assert heard[:5] == ["OK", "0,4", "OK", "0,4", "OK"] and heard[5][0].isdigit()


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["BEGIN"], "ERROR START must"),
        (["START 30"], "ERROR five in a row is played on a square"),
        (["RECTSTART 15,20"], "ERROR five in a row is played on a square"),
        (["START 15", "TURN 15,0"], "ERROR 15,0 is not a cell"),
        (["START 15", "TURN h8"], "ERROR 'H8'"),
        (["START 15", *board("1,1", "1,1")], "ERROR 1,1 is taken"),
        (["START 15", "INFO rule 8", "BEGIN"], "ERROR rule 8"),
        (["SWAP2BOARD"], "UNKNOWN"),
    ],
)
def test_what_it_cannot_do_is_answered_and_it_goes_on(talk, lines, answer):
    *_, refusal, after = talk(*lines, "START 15")
    assert refusal.startswith(answer) and after == "OK"


@pytest.mark.parametrize(
    ("clocks", "least", "most"),
    [
        (["timeout_turn 2000", "timeout_match 0", "time_left 0"], 1, 2),
        (["timeout_turn 30000", "timeout_match 150000"], 5, 10),
        (["timeout_turn 30000", "timeout_match 150000", "time_left 15000"], 0, 1),
    ],
)
def test_a_move_gets_the_shorter_of_its_two_clocks(talk, monkeypatch, clocks, least, most):
    allowed = []
    monkeypatch.setattr(pbrain.time, "process_time", lambda: 0.5)
    monkeypatch.setattr(pbrain.time, "monotonic", lambda: 0)
    monkeypatch.setattr(pbrain.Brain, "_think", lambda _, __, end: allowed.append(end) or 0)
    talk("START 15", *(f"INFO {each}" for each in clocks), "BEGIN")
    assert least < allowed[0] <= most - 0.5


def test_a_compiled_engine_is_loaded_before_it_answers(talk, monkeypatch):
    loaded, best = threading.Event(), engine.best

    def slow_to_load(*arguments, **limits):
        loaded.wait(0.2)
        best(*arguments, **limits)
        loaded.set()

    monkeypatch.setattr(engine, "best", slow_to_load)
    brain = pbrain.Brain()
    assert brain.hear("START 15") == "OK" and loaded.is_set()
    brain.close()


def test_it_answers_while_the_engine_is_still_compiling(talk, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(loading, "is_compiling", lambda: True)
    monkeypatch.setattr(loading, "is_loaded", lambda name: False)
    monkeypatch.setattr(loading, "load", lambda *_: compiled.wait())
    try:
        assert talk("START 15", *board("9,9 9,11 11,9", "0,0 0,1 0,2 0,3")) == ["OK", "0,4"]
    finally:
        compiled.set()
