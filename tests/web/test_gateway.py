"""Games between two guests, over real WebSockets."""

import json
import random

import pytest
from support import DRAWN

from fourfall.rules.position import Side
from fourfall.text.names import colour_name
from fourfall.variants.modes import FIVE

NOT_NOW, NOT_YOURS = "That is not possible now.", "It is not your turn."


def seated(gateway):
    return gateway.guest(0, "Ann"), gateway.guest(1, "Bo")


def catch_up(gateway, *guests):
    for guest in guests:
        guest.until(lambda s: (s["game"], s["ply"]) == (gateway.host.series.id, gateway.host.ply))


def play(gateway, guests, *steps):
    for step in steps:
        catch_up(gateway, *guests)
        assert guests[gateway.host.seat_to_move].do("play", step=step) == ""
    catch_up(gateway, *guests)


def offered(guest):
    return [each["label"] for each in guest.shown["buttons"] if each["message"]]


@pytest.mark.parametrize(
    ("mode", "opening"),
    [
        ("classic", ""),
        ("points 12x10 connect 3", ""),
        ("popout 4x4", ""),
        ("five renju 9x9", ""),
        ("five standard 9x9", "swap2"),
        ("five", "take-over"),
    ],
)
def test_a_whole_game_needs_nothing_but_what_the_snapshots_offer(serve, monkeypatch, mode, opening):
    monkeypatch.setattr("fourfall.web.server.MOST_MESSAGES_A_SECOND", 1000)
    start = FIVE.position_from({}, Side.FIRST, take_over=True) if opening == "take-over" else None
    gateway, rng = serve(mode, swap2=opening == "swap2", start=start), random.Random(1)
    guests, onlooker, host = seated(gateway), gateway.guest(None), gateway.host
    while not host.outcome:
        catch_up(gateway, onlooker, *guests)
        mover, other = guests[host.seat_to_move].shown, guests[1 - host.seat_to_move].shown
        messages = [each["message"] or {} for each in mover["buttons"]]
        steps = [step for step, _ in mover["moves"].values()]
        steps += [each["step"] for each in messages if "step" in each]
        assert sorted(steps) == sorted(host.picks or host.match.position.legal_moves())
        assert other["moves"] == onlooker.shown["moves"] == {}
        play(gateway, guests, rng.choice(steps))
    catch_up(gateway, onlooker)
    pieces = host.match.position.pieces().items()
    drawn = {f"{x},{y}": host.series.colour(side) for (x, y), side in pieces}
    assert all(each.shown["board"]["pieces"] == drawn for each in (onlooker, *guests))
    assert offered(guests[0]) == ["Rematch"] and offered(onlooker) == []


def test_pop_outs_draw_is_a_button(serve):
    gateway = serve("popout", DRAWN)
    ann, _ = seated(gateway)
    assert ann.do(**ann.shown["buttons"][0]["message"]) == ""
    assert gateway.host.outcome.winner is None


def test_a_forbidden_point_is_marked_and_refused(serve):
    gateway = serve("five renju", "h8,a1,i8,c1,g9,e1,g10,g1")
    ann, _ = seated(gateway)
    assert list(ann.shown["board"]["forbidden"]) == ["6,7"] and "6,7" not in ann.shown["moves"]
    assert ann.do("play", step=gateway.host.match.position.move_at((6, 7)))
    assert gateway.host.ply == 8


def test_a_repeated_late_or_early_move_plays_nothing(serve):
    gateway = serve()
    ann, bo = guests = seated(gateway)
    assert bo.do("play", step=0) == NOT_YOURS
    play(gateway, guests, 3, 3)
    assert ann.do("play", step=3, ply=0) == ann.do("play", step=3, game="another") == NOT_NOW
    assert gateway.host.match.moves == [3, 3]


def test_a_seat_does_nothing_before_it_has_a_name_and_keeps_the_name(serve):
    gateway = serve()
    ann = gateway.guest(0)
    assert ann.do("play", step=3) == ann.do("join", name=" \n\u202e") == NOT_NOW
    assert ann.do("join", name="  A\nnn\x00") == "" and ann.do("join", name="Eve") == NOT_NOW
    assert gateway.host.series.guests == ("A nn", "")


@pytest.mark.parametrize("mode", ["classic", "popout", "five"])
def test_a_malformed_message_is_refused_and_changes_nothing(serve, monkeypatch, mode):
    monkeypatch.setattr("fourfall.web.server.MOST_MESSAGES_A_SECOND", 1000)
    gateway = serve(mode)
    ann, _ = seated(gateway)
    ann.until(lambda shown: shown["players"][1]["name"] == "Bo")
    for step in (-1, 10**30, 1.0, True, None, "3", "black", [3], {}):
        assert ann.do("play", step=step), step
    assert all(ann.do(do, emoji="hello") for do in ("react", "chat", "decline", "rematch", None))
    ann.refusals, texts = [], ["", "[]", "7", "{", "[" * 500, b"\xff", json.dumps({"do": "join"})]
    for text in texts:
        ann.socket.send(text)
    ann.until(lambda _: len(ann.refusals) == len(texts))
    assert gateway.host.ply == 0 and gateway.room.reaction is None


def test_an_undo_needs_the_other_side_and_takes_back_the_askers_move(serve):
    gateway = serve()
    ann, bo = guests = seated(gateway)
    play(gateway, guests, 3, 4)
    assert ann.do("undo") == "" and ann.do("undo") == ann.do("decline") == NOT_NOW
    bo.until(lambda shown: shown["note"] == "Ann asks to take a move back")
    assert bo.shown["is_asked"] and not ann.shown["is_asked"]
    bo.do("decline")
    ann.until(lambda shown: shown["note"] == "Bo would rather play on.")
    assert ann.do("undo") == NOT_NOW and gateway.host.ply == 2
    play(gateway, guests, 0, 1)
    ann.do("undo")
    bo.until(lambda _: offered(bo) == ["Allow", "Refuse"])
    bo.do("undo")
    assert gateway.host.match.moves == [3, 4]


def test_moving_on_refuses_an_undo_and_the_asker_is_told(serve):
    gateway = serve()
    ann, _ = guests = seated(gateway)
    play(gateway, guests, 3)
    ann.do("undo")
    play(gateway, guests, 4)
    assert ann.shown["note"] == "Bo would rather play on." and offered(ann) == ["Resign"]
    play(gateway, guests, 3)
    assert ann.shown["note"] == ""


def test_the_next_guest_gets_neither_the_last_ones_result_nor_their_tally(serve):
    gateway = serve()
    play(gateway, seated(gateway), 0, 1, 0, 1, 0, 1, 0)
    gateway.remove(1)
    shown = gateway.guest(1, "Cy").shown
    assert (shown["ply"], shown["winner"], gateway.host.series.tally) == (0, None, (0, 0, 0))


def test_a_resignation_counts_and_a_rematch_swaps_who_starts(serve):
    gateway = serve()
    ann, bo = guests = seated(gateway)
    play(gateway, guests, 3)
    ann.do("resign")
    shown = bo.until(lambda shown: shown["winner"] == 1)
    assert (shown["status"], shown["note"]) == ("You win", "Ann resigned.")
    assert bo.do("play", step=3) == NOT_YOURS
    bo.do("rematch")
    ann.until(lambda shown: shown["note"] == "Bo wants a rematch")
    ann.do("rematch")
    shown = bo.until(lambda shown: shown["your_turn"])
    assert shown["ply"] == 0
    assert [each["tally"] for each in shown["players"]] == ["0 games won", "1 game won"]


def test_a_page_names_its_opponent_and_says_when_a_seat_is_empty(serve):
    gateway = serve()
    assert gateway.guest(0, "Ann").shown["welcome"] == ""
    assert gateway.guest(None).shown["status"] == "Waiting for a player"
    assert gateway.guest(1).shown["welcome"] == "Play against Ann"


def test_each_side_sees_the_other_leave_and_return(serve):
    gateway = serve()
    ann, bo = guests = seated(gateway)
    play(gateway, guests, 3)
    bo.socket.close()
    ann.until(lambda shown: shown["players"][1]["absence"] == "Away")
    assert gateway.guest(1).shown == bo.shown
    ann.until(lambda shown: not shown["players"][1]["absence"])


def test_each_page_has_its_own_language_and_the_host_keeps_its_own(serve):
    gateway = serve()
    ann = gateway.guest(0, "Ann", language="fr-CH, de;q=0.9, en;q=0.8")
    assert ann.shown["status"] == "Du bist dran" and ann.do("resign") == "Das geht gerade nicht."
    assert gateway.guest(None).shown["title"] == "Classic" and colour_name("red") == "Red"
