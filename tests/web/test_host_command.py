import socket

import pytest
from guests import Guest, fetch, hosting, is_listening
from support import eventually

from fourfall.storage.store import Store


def saved_moves(home):
    store = Store(home, "host")
    store.close()
    return store.current and store.current.match.moves


def test_a_killed_game_against_the_computer_resumes_at_the_same_links(home):
    with hosting("--first", "random", "--mode", "popout") as first:
        assert [line.split(":")[0] for line in first.lines] == ["Player 2", "Onlookers"]
        guest = Guest(first.links[0], name="Ann")
        guest.until(lambda shown: shown["your_turn"])
        guest.do("play", step=3)
        before = guest.until(lambda shown: shown["ply"] == 3)
        eventually(lambda: len(saved_moves(home) or ()) == 3)
    assert guest.close_code() and not is_listening(first.links[0])
    with hosting("--resume") as second:
        guest = Guest(first.links[0])
        assert second.links == first.links and guest.shown == before
        assert guest.do("undo") == "" and guest.shown["ply"] == 1
        second.terminate()
        assert "Traceback" not in second.communicate()[1]
    with hosting("--resume", "--remove", "2") as third:
        assert fetch(first.links[0]).status == 404 and third.links[1] == first.links[1]


def test_a_saved_game_runs_no_code_that_is_not_named_again(cli, home, tmp_path):
    (tmp_path / "mine.py").write_text("def agent(board):\n    return 1 / 0\n")
    seat = ("--second", f"agent={tmp_path / 'mine.py'}")
    with hosting(*seat) as process:
        Guest(process.links[0], name="Ann").socket.close()
        eventually(lambda: saved_moves(home) == [])
    assert "name it in --first or --second" in cli("host", "--resume").err
    with hosting("--resume", *seat) as process:
        (guest := Guest(process.links[0])).do("play", step=3)
        assert "division" not in str(guest.until(lambda shown: shown["winner"] == 0))
        assert "Ctrl-C" in process.stderr.readline()
        assert "Player 2 failed" in process.stderr.readline()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--resume", "no game to resume"),
        ("--remove 1", "goes with --resume"),
        ("--swap2", "Swap2 needs five"),
        ("--take-over", "take-over"),
        ("--bind kitchen", "give an IPv4 address"),
        ("--port 70000", "65535"),
    ],
)
def test_what_cannot_be_hosted_is_refused(cli, words, said):
    result = cli("host", *words.split())
    assert result.status and said in result.err and not result.out


def test_a_taken_port_says_what_to_do(cli):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = cli("host", "--port", port := other.getsockname()[1])
    assert result.status == 1 and f"port {port} is taken; close what uses it" in result.err
