"""Runs a game with no window: the turn, the clock, the computer's moves, saving and rewards.

A client shows the game and passes on what its people do. It may be a screen or a terminal.
"""

import random
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple, Protocol

from ..engine.control import Control
from ..players.forfeit import Forfeit
from ..players.player import HUMAN, Decision, choose
from ..players.swap2 import Pick, Step, computers_step
from ..players.thinker import Request, Thinker
from ..rules.bits import Cell
from ..rules.errors import IllegalMoveError
from ..rules.position import History, Move, Outcome, Position, Side, changed_cells
from .clock import MoveClock, nearest_legal
from .match import Defeats, Match
from .progress import Progress, Reward, reward_for
from .series import Series, Start

Chance = Callable[[Position], random.Random]
"""Gives a computer player its dice for one move."""
Answer = tuple[Step, Decision | None]


class Change(Enum):
    MOVE = auto()
    PICK = auto()
    """In Swap2. The board is as it was, and the seats may have changed colours."""
    HISTORY = auto()
    """An undo or a redo."""
    NEW_GAME = auto()
    HELP = auto()
    """The game is now marked as helped. The board is as it was."""
    RESIGNATION = auto()
    GUEST = auto()
    """A guest has given a name, or was removed. The board is as it was."""


class Event(NamedTuple):
    change: Change
    before: Position
    after: Position

    @property
    def cells(self) -> dict[Cell, Side | None]:
        """What is now in each cell that changed."""
        return changed_cells(self.before, self.after)


class GameStore(Protocol):
    @property
    def is_saving(self) -> bool:
        """Whether the last move has yet to reach the disk."""

    def save_game(self, series: Series) -> None: ...

    def progress(self, person: str | None) -> Progress:
        """With no person, that of whoever is using the program."""


class Host:
    """A client that can wait calls `play_computers`. One that must draw frames calls `update`.

    A seat is a player's number in the series, which stays theirs when the colours change.
    `seat_to_move` is asked for step number `ply`: one of `picks` if there are any, or else a move.
    """

    def __init__(
        self,
        series: Series,
        store: GameStore | None = None,
        *,
        chance: Chance = lambda position: random.Random(),
        defeats: Defeats | None = None,
    ) -> None:
        self.series = series
        self.paused = False
        self.forfeit: Forfeit | None = None
        """Why the side to move has lost, if it failed to make a move."""
        self.request: Request[Answer] | None = None
        """The search that `update` is waiting for."""
        self.clock = MoveClock()
        self.aim: Move = 0
        """Where the person to move is pointing. The piece goes there if the time runs out."""
        self.reward: Reward | None = None
        """What the game has brought, if it ended under this host."""
        self._store, self._chance, self._defeats = store, chance, defeats or Defeats()
        self._subscribers: list[Callable[[Event], None]] = []
        self._announced = self.match.position
        self._is_under_way, self._was_swapped = False, self.match.is_swapped
        self.danger_warning = series.options.danger_warning
        """What each player wants. A finished game stays as it was played."""
        self.progress = self._read_progress()
        """The lone human's, from before this game."""

    def subscribe(self, subscriber: Callable[[Event], None]) -> None:
        """It hears of each change, after the game is saved."""
        self._subscribers.append(subscriber)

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

    @property
    def seat_to_move(self) -> int:
        return self.series.player(self.match.side_to_act)

    @property
    def ply(self) -> int:
        """How many moves and picks have been made."""
        return len(self.match.steps)

    @property
    def picks(self) -> tuple[Pick, ...]:
        """What Swap2 offers the seat to move. `match.stage` tells of its stones to place too."""
        return stage.picks if (stage := self.match.stage) else ()

    @property
    def is_timed(self) -> bool:
        """The clock waits for the colours and a first move, so that nobody is caught unready."""
        is_running = self._is_under_way and not self.match.stage
        return self.series.options.quick_fire and self.humans_turn and is_running

    def submit(self, seat: int, ply: int, step: Step) -> None:
        """A person's move or pick. It names its ply, so that a late or repeated one plays nothing.

        One that is refused raises IllegalMoveError and changes nothing.
        """
        if not self.humans_turn or (seat, ply) != (self.seat_to_move, self.ply):
            raise IllegalMoveError("it is not your turn")
        self._play(step, None)

    def play(self, step: Step) -> None:
        """`submit`, for a client at which all the people sit."""
        self.submit(self.seat_to_move, self.ply, step)

    def play_computers(self, control: Control) -> None:
        """Let the computers move, until a human's turn or the end."""
        while self.computers_turn:
            try:
                self._play(*self._question()(control))
            except Forfeit as forfeit:
                self._forfeited(forfeit)

    def update(self, now: float, thinker: Thinker, not_before: float = 0) -> None:
        """Runs the clock, or lets the computer think in the background.

        Its move waits until `not_before`, so that a client can first show the one before it.
        """
        # Moves must not outrun a slow disk, or a crash could cost more than the last one.
        may_move = not (self._store and self._store.is_saving)
        if self.is_timed:
            self.clock.run(now)
            if may_move and not self.clock.left:
                self.play(nearest_legal(self.match.position, self.aim))
        elif self.computers_turn:
            self.request = self.request or thinker.ask(self._question())
            try:
                if (answer := self.request.take()) and may_move and now >= not_before:
                    self._play(*answer)
            except Forfeit as forfeit:
                self._forfeited(forfeit)

    def interrupt(self) -> None:
        """Stop the clock and any search, until the next `update`."""
        self.clock.stop()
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
        return self.undo_target() is not None

    def undo_target(self, seat: int | None = None) -> int | None:
        """The ply of that seat's last step, or any person's. A dealt start stays on the board."""
        target = self.match.undo_target(None if seat is None else self.series.side(seat))
        is_dealt = self.series.options.start is not Start.EMPTY
        return None if target is None or target < len(self.series.given) * is_dealt else target

    def note_help(self) -> None:
        """Looking at a finished game is no help."""
        if not (self.outcome or self.match.helped):
            self.match.helped = True
            self._announce(Change.HELP)

    def switch_danger_warning(self, player: int) -> None:
        """After a game, the change waits until play goes on."""
        first, second = self.danger_warning
        self.danger_warning = (first, not second) if player else (not first, second)
        if not self.outcome:
            self._apply_warnings()
            self.match.helped = True
            self._announce(Change.HELP)

    def _apply_warnings(self) -> None:
        options = replace(self.series.options, danger_warning=self.danger_warning)
        self.series = replace(self.series, options=options)

    def undo(self, seat: int | None = None) -> None:
        if self.undo_target(seat) is None:
            return
        self.match.undo(None if seat is None else self.series.side(seat))
        self._apply_warnings()
        self.match.helped = True
        # Computers alone would play the move again at once.
        self.paused = not self.match.has_human
        self._changed(Change.HISTORY)

    def redo(self) -> None:
        self.match.redo()
        self._changed(Change.HISTORY)

    def resign(self, seat: int) -> None:
        self.match.resigned = self.series.side(seat)
        self._changed(Change.RESIGNATION)

    def name_guest(self, seat: int, name: str) -> None:
        """An empty name frees the seat."""
        first, second = self.series.guests
        self.series = replace(self.series, guests=(first, name) if seat else (name, second))
        self._announce(Change.GUEST)

    def begin(self, series: Series) -> None:
        self.series, self.paused = series, False
        self._apply_warnings()
        self._changed(Change.NEW_GAME)

    def _question(self) -> Callable[[Control], Answer]:
        """It holds all that it needs, so that another thread can run it while the game changes."""
        player, position = self.match.seat_to_move, self.match.position
        assert player is not HUMAN
        rng, avoid = self._chance(position), self._defeats.moves_at(position)
        history = History(self.match.start, tuple(self.match.moves))
        stage = self.match.stage

        def answer(control: Control) -> Answer:
            if stage:
                return computers_step(player, position, stage, rng, control), None
            decision = choose(player, position, rng, control, avoid, history)
            return decision.move, decision

        return answer

    def _play(self, step: Step, decision: Decision | None) -> None:
        self.match.play(step, decision)
        self._defeats.note(self.match)
        self._changed(Change.PICK if isinstance(step, str) else Change.MOVE)

    def _forfeited(self, forfeit: Forfeit) -> None:
        self.forfeit, self.request = forfeit, None

    def _changed(self, change: Change) -> None:
        self.interrupt()
        self.clock.reset()
        if change is not Change.NEW_GAME and self.match.is_swapped != self._was_swapped:
            self.series = replace(self.series, first_player=1 - self.series.first_player)
        self._was_swapped = self.match.is_swapped
        self.forfeit, self._is_under_way = None, change is Change.MOVE
        if change is Change.NEW_GAME or self._announced.outcome():
            self.progress = self._read_progress()
        self.reward = reward_for(self.series, self.progress)
        self._announce(change)

    def _announce(self, change: Change) -> None:
        event = Event(change, self._announced, self.match.position)
        self._announced = event.after
        if self._store:
            self._store.save_game(self.series)
        for subscriber in self._subscribers:
            subscriber(event)

    def _read_progress(self) -> Progress:
        human = self.match.lone_human
        person = None if human is None else self.series.person(human)
        return self._store.progress(person) if self._store else Progress()
