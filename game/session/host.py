"""A game in progress, with no window: whose move it is, asking a player, undo and the end."""

import random
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from ..engine.control import Control
from ..players.decision import Decision
from ..players.forfeit import Forfeit
from ..players.player import HUMAN, choose
from ..players.thinker import Request, Thinker
from ..rules.errors import IllegalMoveError
from ..rules.position import History, Move, Outcome, Position
from .defeats import Defeats
from .match import Match
from .series import Series
from .starts import Start

Chance = Callable[[Position], random.Random]
"""Gives a computer player its dice for one move."""


class Change(Enum):
    MOVE = auto()
    HISTORY = auto()
    """An undo or a redo."""
    NEW_GAME = auto()
    HELP = auto()
    """The game is now marked as helped. The board is as it was."""


class Session:
    """A caller that can wait uses `play_computers`. One that must draw frames uses `poll`."""

    def __init__(
        self,
        series: Series,
        *,
        chance: Chance = lambda position: random.Random(),
        defeats: Defeats | None = None,
        on_change: Callable[[Change], None] = lambda change: None,
    ) -> None:
        self.series = series
        self.paused = False
        self.forfeit: Forfeit | None = None
        """Why the side to move has lost, if it failed to make a move."""
        self.request: Request[Decision] | None = None
        """The search that `poll` is waiting for."""
        self._chance, self._on_change = chance, on_change
        self._defeats = defeats or Defeats()
        self._switches_warning = False

    @property
    def match(self) -> Match:
        return self.series.match

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.match.position.turn.other) if self.forfeit else self.match.outcome

    @property
    def humans_turn(self) -> bool:
        return not self.outcome and self.match.seat_to_move is HUMAN

    @property
    def computers_turn(self) -> bool:
        return not (self.outcome or self.humans_turn or self.paused)

    def play(self, move: Move) -> None:
        """A human's move. An illegal one raises IllegalMoveError and changes nothing."""
        if not self.humans_turn:
            raise IllegalMoveError("it is not your turn")
        self._apply(move, None)

    def play_computers(self, control: Control) -> None:
        """Let the computers move, until a human's turn or the end."""
        while self.computers_turn:
            try:
                self.accept(self._question()(control))
            except Forfeit as forfeit:
                self._forfeited(forfeit)

    def poll(self, thinker: Thinker) -> Decision | None:
        """Have the computer think in the background. Its decision, once made, is for `accept`."""
        if not self.computers_turn:
            return None
        self.request = self.request or thinker.ask(self._question())
        try:
            return self.request.take()
        except Forfeit as forfeit:
            self._forfeited(forfeit)
        return None

    def accept(self, decision: Decision) -> None:
        if decision.position != self.match.position:
            raise IllegalMoveError("that move was chosen in another position")
        self._apply(decision.move, decision)

    def interrupt(self) -> None:
        """Stop any search. The next `poll` begins it again."""
        if self.request:
            self.request.control.cancel()
        self.request = None

    def retry(self) -> None:
        """Ask a player that forfeited once more."""
        self.forfeit = None

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self.interrupt()

    @property
    def can_undo(self) -> bool:
        """A dealt start stays on the board."""
        target, is_dealt = self.match.undo_target(), self.series.options.start is not Start.EMPTY
        return target is not None and target >= len(self.series.given) * is_dealt

    def note_help(self) -> None:
        """Looking at a finished game is no help."""
        if not (self.outcome or self.match.helped):
            self.match.helped = True
            self._on_change(Change.HELP)

    @property
    def warns_of_danger(self) -> bool:
        return self.series.options.danger_warning != self._switches_warning

    def warn_of_danger(self, wanted: bool) -> None:
        """A finished game stays as it was played, so there the change waits until play goes on."""
        self._switches_warning = wanted != self.series.options.danger_warning
        if not self.outcome:
            self._switch_warning()
            self.match.helped = True
            self._on_change(Change.HELP)

    def _switch_warning(self) -> None:
        if self._switches_warning:
            options = replace(self.series.options, danger_warning=self.warns_of_danger)
            self.series, self._switches_warning = replace(self.series, options=options), False

    def undo(self) -> None:
        if not self.can_undo:
            return
        self.match.undo()
        self._switch_warning()
        self.match.helped = True
        # Computers alone would play the move again at once.
        self.paused = not self.match.has_human
        self._changed(Change.HISTORY)

    def redo(self) -> None:
        self.match.redo()
        self._changed(Change.HISTORY)

    def begin(self, series: Series) -> None:
        self.series, self.paused = series, False
        self._switch_warning()
        self._changed(Change.NEW_GAME)

    def _question(self) -> Callable[[Control], Decision]:
        """It holds all that it needs, so that another thread can run it while the game changes."""
        player, position = self.match.seat_to_move, self.match.position
        assert player is not HUMAN
        rng, avoid = self._chance(position), self._defeats.moves_at(position)
        history = History(self.match.start, tuple(self.match.moves))
        return lambda control: choose(player, position, rng, control, avoid, history)

    def _apply(self, move: Move, decision: Decision | None) -> None:
        self.match.play(move, decision)
        self._defeats.note(self.match)
        self._changed(Change.MOVE)

    def _forfeited(self, forfeit: Forfeit) -> None:
        self.forfeit, self.request = forfeit, None

    def _changed(self, change: Change) -> None:
        self.interrupt()
        self.forfeit = None
        self._on_change(change)
