"""A made-up game, 3x3 with three in a row, of which the source knows nothing."""

import functools
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from fourfall.coach.analysis import Analysis
from fourfall.coach.moments import moments
from fourfall.coach.reasons import explain
from fourfall.coach.review import Review
from fourfall.engine.control import Control
from fourfall.engine.scores import evident_score
from fourfall.lab.arena import Conditions, round_robin
from fourfall.players.forfeit import Forfeit
from fourfall.players.levels import RANDOM
from fourfall.players.player import HUMAN, Decision
from fourfall.players.thinker import Thinker
from fourfall.rules.errors import IllegalMoveError
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.session.clock import SECONDS_A_MOVE
from fourfall.session.host import Change, Host
from fourfall.session.match import Match
from fourfall.session.progress import Progress
from fourfall.session.series import Options, Series
from fourfall.storage.store import Store
from fourfall.variants.analyser import Analyser
from fourfall.variants.modes import VARIANTS
from fourfall.variants.variant import Variant

EDGE_REPLY_LOSES = [4, 1, 0, 8, 6, 3, 2]


@functools.cache
def true_score(position):
    if position.outcome():
        return evident_score(position)
    return max(-true_score(position.play(move)) for move in position.legal_moves())


class BruteForce(Analyser):
    def score(self, position, control, ceiling=None):
        return true_score(position)

    known_score = score

    def lists_every_move(self, position):
        return True


class Guessing(Analyser):
    def estimates(self, position, control):
        return {move: -rank for rank, move in enumerate(position.moves_centre_first())}


NOUGHTS = Variant(Rules(3, 3, connect=3, gravity=False), range(9), analyser_type=BruteForce)


class Faultless:
    def check(self, variant):
        assert variant is NOUGHTS

    def decide(self, turn):
        position = turn.position
        best = min(position.legal_moves(), key=lambda move: true_score(position.play(move)))
        return Decision(best, "search")


class Resigning(Faultless):
    def decide(self, turn):
        raise Forfeit("it gave up")


@pytest.fixture(autouse=True)
def known(monkeypatch):
    monkeypatch.setitem(VARIANTS, NOUGHTS.name, NOUGHTS)


@pytest.fixture
def thinker():
    with closing(Thinker("test")) as thinker:
        yield thinker


def series_of(seats=(HUMAN, HUMAN), moves=(), **more):
    return Series(Match(NOUGHTS.start(), seats, moves), **more)


def test_a_game_goes_through_the_host_a_save_and_the_review(home):
    with closing(Store(home)) as store:
        host = Host(series_of(), store)
        for ply, move in enumerate(EDGE_REPLY_LOSES[:4]):
            host.submit(ply % 2, ply, move)
    with closing(Store(home)) as store:
        host = Host(store.current, store)
        assert host.match.rules == NOUGHTS.rules and host.match.moves == EDGE_REPLY_LOSES[:4]
        for move in EDGE_REPLY_LOSES[4:]:
            host.play(move)
        assert host.outcome.winner is Side.FIRST
    with closing(Store(home)) as store:
        store.flush()
        match = store.archive.games(5)[0].series.match
    review = Review(match.positions, match.moves)
    review.run(Control())
    assert match.moves == EDGE_REPLY_LOSES and review.deciding_ply() == 1
    assert (review.judgements[1].label, review.judgements[1].best) == ("mistake", [0, 2, 6, 8])
    assert review.accuracy(Side.FIRST) == 100 and 1 in moments(review, Side.SECOND)
    assert explain(match.positions[4], Control()).kind == "double-threat"


def test_an_analyser_without_proofs_gives_estimates_and_no_accuracy(monkeypatch):
    monkeypatch.setitem(VARIANTS, NOUGHTS.name, replace(NOUGHTS, analyser_type=Guessing))
    match = series_of(moves=[4, 1, 0, 2, 8]).match
    review, analysis = Review(match.positions, match.moves), Analysis(match.positions[4])
    review.run(Control())
    analysis.run(Control())
    assert not review.pending and not any(each.proven for each in review.judgements)
    assert review.judgements[3].lapse == "missed-block" and review.accuracy(Side.FIRST) is None
    assert analysis.favourites() == [8] and analysis.values[8].proven and not analysis.proven


def test_a_seat_is_a_person_whichever_side_they_have():
    host = Host(series_of(first_player=1))
    for seat, ply in ((0, 0), (1, 1), (2, 0)):
        with pytest.raises(IllegalMoveError, match="not your turn"):
            host.submit(seat, ply, 4)
    host.submit(1, 0, 4)
    host.submit(0, 1, 0)
    with pytest.raises(IllegalMoveError, match="not your turn"):
        host.submit(1, 0, 8)
    assert host.match.moves == [4, 0]


def test_every_subscriber_hears_which_cells_changed():
    host, heard, also = Host(series_of((HUMAN, Faultless()))), [], []
    host.subscribe(heard.append)
    host.subscribe(also.append)
    host.play(4)
    with pytest.raises(IllegalMoveError, match="not your turn"):
        host.play(1)
    host.play_computers(Control())
    host.undo()
    assert heard == also and [(each.change, each.cells) for each in heard] == [
        (Change.MOVE, {(1, 1): Side.FIRST}),
        (Change.MOVE, {(0, 0): Side.SECOND}),
        (Change.HISTORY, {(1, 1): None, (0, 0): None}),
    ]


def test_the_clock_starts_with_the_first_move_and_plays_for_whoever_is_late(thinker):
    host = Host(series_of(options=Options(quick_fire=True)))
    for now in (0, 100):
        host.update(now, thinker)
    host.play(4)
    host.aim = 4
    host.update(100, thinker)
    host.interrupt()
    for now in (200, 200 + SECONDS_A_MOVE - 0.1):
        host.update(now, thinker)
    assert host.ply == 1
    host.update(200 + SECONDS_A_MOVE, thinker)
    assert host.match.moves == [4, 1]


def test_a_computers_move_waits_its_time_and_never_lands_in_another_position(thinker):
    host = Host(series_of((HUMAN, Faultless()), [4]))
    host.update(0, thinker, not_before=1)
    host.request.finished.wait(60)
    host.update(0.5, thinker, not_before=1)
    host.undo()
    host.play(0)
    while host.computers_turn:
        host.update(2, thinker, not_before=1)
    assert host.match.moves == [0, 4]


def test_the_arena_plays_it_with_our_players_and_its_own():
    conditions = Conditions(NOUGHTS, games=20, opening_moves=0)
    against_chance, against_quitter, _ = round_robin([Faultless(), RANDOM, Resigning()], conditions)
    wins, _, losses = against_chance.results()
    assert wins >= 15 and not losses and against_quitter.results() == (20, 0, 0)
    assert {game.forfeit for game in against_quitter.games.values()} == {"it gave up"}


def test_the_computer_holds_its_move_until_the_last_one_is_on_the_disk(thinker):
    store = SimpleNamespace(is_saving=True, save_game=id, progress=lambda _: Progress())
    host = Host(series_of((HUMAN, Faultless()), [4]), store)
    host.update(0, thinker)
    host.request.finished.wait(60)
    host.update(0, thinker)
    assert host.ply == 1
    store.is_saving = False
    while host.computers_turn:
        host.update(0, thinker)
    assert host.ply == 2
