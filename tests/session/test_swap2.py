"""Swap2 through the host, as any client plays it."""

import json
import random
from functools import partial

import pytest

from fourfall.engine.control import Control
from fourfall.engine.five.engine import best
from fourfall.players.levels import HARD
from fourfall.players.player import HUMAN, seeded
from fourfall.players.swap2 import Pick
from fourfall.rules.errors import IllegalMoveError, UnsupportedError
from fourfall.rules.position import Side
from fourfall.session.host import Host
from fourfall.session.match import TWO_HUMANS, Match
from fourfall.session.records import head_to_head
from fourfall.session.series import Options, Series
from fourfall.storage import saved_game
from fourfall.variants.modes import CLASSIC, FIVE, variant_named

THREE, FIVE_STONES = "h8 a1 i8", "h8 a1 i8 add-two a3 j8"
WAYS = [
    (f"{THREE} white", [0, 0, 0, 1], 0),
    (f"{THREE} black", [0, 0, 0, 1], 1),
    (f"{FIVE_STONES} black", [0, 0, 0, 1, 1, 1, 0], 0),
    (f"{FIVE_STONES} white", [0, 0, 0, 1, 1, 1, 0], 1),
]
"""The steps, the seat that takes each, and the seat that ends up as Black."""


def steps_of(text):
    return [
        word if word in tuple(Pick) else FIVE.empty_board.read_moves(word)[0]
        for word in text.split()
    ]


def hosted(text="", seats=TWO_HUMANS, variant=FIVE, seed=1, **more):
    match = Match(variant.start(), seats, steps_of(text), swap2=True)
    return Host(Series(match, people=("ana", "bo"), **more), chance=partial(seeded, seed))


def state(host):
    series, match = host.series, host.match
    return match.steps, match.seats, series.first_player, host.seat_to_move, host.picks


def reloaded(host):
    return Host(
        saved_game.FORMAT.load(json.loads(json.dumps(saved_game.stamped_fields(host.series))))
    )


@pytest.mark.parametrize(("text", "seats", "black"), WAYS)
def test_each_step_is_one_seats_and_then_white_moves(text, seats, black):
    host = hosted()
    for ply, (step, seat) in enumerate(zip(steps_of(text), seats, strict=True)):
        assert (host.seat_to_move, host.ply, bool(host.picks)) == (seat, ply, step in tuple(Pick))
        before, other_kind = state(host), 224 if host.picks else Pick.BLACK
        for wrong in ((1 - seat, ply, step), (seat, ply - 1, step), (seat, ply, other_kind)):
            with pytest.raises(IllegalMoveError):
                host.submit(*wrong)
        assert state(host) == before == state(reloaded(host))
        host.submit(seat, ply, step)
    assert (host.picks, host.match.stage, host.match.position.turn) == ((), None, Side.SECOND)
    assert (host.series.player(Side.FIRST), host.seat_to_move) == (black, 1 - black)
    assert state(host) == state(reloaded(host))


def test_two_stones_are_added_only_once():
    host = hosted(FIVE_STONES)
    assert host.picks == (Pick.BLACK, Pick.WHITE)
    with pytest.raises(IllegalMoveError):
        host.play(Pick.ADD_TWO)


@pytest.mark.parametrize("text", [text for text, _, _ in WAYS])
def test_undo_and_redo_pass_through_every_step(text):
    host, states = hosted(), []
    for step in steps_of(f"{text} o15"):
        states.append(state(host))
        host.play(step)
    end = state(host)
    for earlier in reversed(states):
        host.undo()
        assert state(host) == earlier
    for later in (*states[1:], end):
        host.redo()
        assert state(host) == later


@pytest.mark.parametrize(("alternate", "opener"), [(False, 0), (True, 1)])
def test_the_win_goes_to_the_person_and_a_rematch_opens_again(alternate, opener):
    host = hosted(THREE, alternate=alternate)
    for step in steps_of("black a3 j8 a5 k8 a7 l8"):
        host.play(step)
    assert (host.series.tally, head_to_head(host.series)) == ((0, 1, 0), ("bo", "ana", 1))
    assert host.match.notation == "h8,a1,i8,a3,j8,a5,k8,a7,l8"
    host.begin(host.series.rematch())
    assert (host.seat_to_move, host.match.stage.stones, host.series.tally) == (opener, 3, (0, 1, 0))


def test_quick_fire_waits_for_the_colours():
    host, timed = hosted(options=Options(quick_fire=True)), []
    for step in steps_of(f"{THREE} white o15"):
        host.play(step)
        timed.append(host.is_timed)
    assert timed == [False] * 4 + [True]


@pytest.mark.parametrize(
    ("text", "seats", "pick"),
    [
        ("h8 a1 i8", (HUMAN, HARD), Pick.BLACK),
        ("a1 h8 o15 add-two i8 a15", (HARD, HUMAN), Pick.WHITE),
    ],
)
def test_the_computer_takes_the_better_colour_and_an_undo_returns_to_the_person(text, seats, pick):
    host = hosted(text, seats)
    before = state(host)
    host.play_computers(Control())
    assert host.match.picks[-1] is pick and host.humans_turn
    assert host.match.lone_human is (Side.SECOND if pick is Pick.BLACK else Side.FIRST)
    assert state(host) == state(reloaded(host))
    host.undo()
    assert state(host)[:3] == (before[0][:-1], seats, 0) and host.humans_turn


@pytest.mark.parametrize("mode", ["five", "five renju", "five 9x9"])
def test_the_computers_three_stones_are_more_level_than_chance(mode):
    def leads(positions):
        return sum(abs(best(each, Control(), nodes=50_000)[0].chance - 0.5) for each in positions)

    placed, by_chance = [], []
    for seed in range(3):
        host = hosted(seats=(HARD, HUMAN), variant=variant_named(mode), seed=seed)
        host.play_computers(Control())
        assert host.picks == tuple(Pick) and host.humans_turn
        placed.append(host.match.position)
        two = host.match.positions[2]
        by_chance += map(two.play, random.Random(seed).sample(two.legal_moves(), 3))
    assert leads(placed) < leads(by_chance) / 3 and len(set(placed)) == 3


@pytest.mark.parametrize(
    "start", [CLASSIC.start(), FIVE.start(take_over=True), FIVE.read_position("h8")]
)
def test_swap2_needs_fives_empty_board(start):
    with pytest.raises(UnsupportedError, match="Swap2 needs"):
        Match(start, TWO_HUMANS, swap2=True)


@pytest.mark.parametrize("picks", [[], ["black", "white"], ["green"], "black", [3]])
def test_a_save_whose_picks_do_not_fit_is_refused(picks):
    stored = saved_game.stamped_fields(hosted(f"{THREE} white o15").series) | {"swap2": picks}
    with pytest.raises((ValueError, IllegalMoveError)):
        saved_game.FORMAT.load(stored)
