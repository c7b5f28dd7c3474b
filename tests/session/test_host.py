"""A made-up variant and made-up players, which the session and the arena know nothing about."""

from contextlib import closing
from dataclasses import dataclass

import pytest

from fourfall.engine.control import Control
from fourfall.lab.arena import Conditions, round_robin
from fourfall.players.decision import Decision
from fourfall.players.forfeit import Forfeit
from fourfall.players.levels import RANDOM
from fourfall.players.player import HUMAN
from fourfall.players.thinker import Thinker
from fourfall.rules.errors import IllegalMoveError
from fourfall.rules.position import Outcome, Side
from fourfall.rules.rules import Rules
from fourfall.session.host import Change, Session
from fourfall.session.match import Match
from fourfall.session.records import counted_result
from fourfall.session.series import Series
from fourfall.variants.modes import VARIANTS
from fourfall.variants.variant import Variant

PILE = Variant(Rules(1, 10, connect=11), opening_moves=(1, 2))


@dataclass(frozen=True)
class Pile:
    """Take one or two counters. Whoever takes the last one wins."""

    empties: int = 10
    turn: Side = Side.FIRST
    rules = PILE.rules

    def legal_moves(self):
        return [take for take in (1, 2) if take <= self.empties]

    def play(self, move):
        if move not in self.legal_moves():
            raise IllegalMoveError("take one or two")
        return Pile(self.empties - move, self.turn.other)

    def outcome(self):
        return None if self.empties else Outcome(self.turn.other)

    def pieces(self):
        return {}


vars(PILE)["empty_board"] = Pile()


class Counting:
    def check(self, variant):
        assert variant is PILE

    def decide(self, turn):
        return Decision(turn.position.empties % 3 or 1, "search")


class Resigning(Counting):
    def decide(self, turn):
        raise Forfeit("it gave up")


@pytest.fixture(autouse=True)
def known(monkeypatch):
    monkeypatch.setitem(VARIANTS, PILE.name, PILE)


def test_a_session_takes_turns_undoes_and_counts_the_result():
    changes = []
    session = Session(Series(Match(PILE.start(), (HUMAN, Counting()))), on_change=changes.append)
    session.play(2)
    with pytest.raises(IllegalMoveError, match="not your turn"):
        session.play(1)
    session.play_computers(Control())
    assert session.match.moves == [2, 2]
    session.undo()
    assert changes == [Change.MOVE, Change.MOVE, Change.HISTORY] and session.match.moves == []
    while not session.outcome:
        session.play(session.match.position.empties % 3)
        session.play_computers(Control())
    assert session.outcome.winner is Side.FIRST and counted_result(session.series).score == 1


def test_a_decision_for_an_earlier_position_never_lands():
    session = Session(Series(Match(PILE.start(), (HUMAN, Counting()), [1])))
    with closing(Thinker("test")) as thinker:
        session.poll(thinker)
        session.request.finished.wait(60)
        decision = session.poll(thinker)
    session.undo()
    session.play(2)
    with pytest.raises(IllegalMoveError, match="another position"):
        session.accept(decision)


def test_the_arena_plays_it_with_our_players_and_its_own():
    conditions = Conditions(PILE, games=20, opening_moves=0)
    against_chance, against_quitter, _ = round_robin([Counting(), RANDOM, Resigning()], conditions)
    assert all(against_chance.games[n].winner is Side.FIRST for n in range(0, 20, 2))
    assert against_quitter.results() == (20, 0, 0)
    assert {game.forfeit for game in against_quitter.games.values()} == {"it gave up"}
