"""A game between people who do not share a screen: who is there, and what they must agree on."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from ..players.player import HUMAN
from ..rules.errors import IllegalMoveError
from .host import Change, Event, Host


class Offer(StrEnum):
    UNDO = "undo"
    REMATCH = "rematch"


class Emoji(StrEnum):
    HAPPY = "happy"
    WOW = "wow"
    THINKING = "thinking"
    SAD = "sad"
    HEART = "heart"


class Reaction(NamedTuple):
    number: int
    """Tells it from the one before, which may look the same."""
    seat: int
    emoji: Emoji


class Room:
    """The window's player and the guests use the same methods. A refusal is an IllegalMoveError."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.connected: set[int] = set()
        """The guests' seats that have a page open."""
        self.onlookers = 0
        self.offer: tuple[int, Offer] | None = None
        """Who waits for an answer, and to what. Any change on the board withdraws it."""
        self.reaction: Reaction | None = None
        self.declined: set[int] = set()
        """Who was refused an undo. They cannot ask again before the next move."""
        host.subscribe(self._changed)

    def is_away(self, seat: int) -> bool:
        return self.host.series.guests[seat] is not None and seat not in self.connected

    def free(self, seat: int) -> None:
        """The next guest takes over a game in progress, but nobody else's results."""
        host = self.host
        series = host.series.rematch() if host.outcome else host.series
        host.begin(replace(series, earlier=(0, 0, 0)))
        host.name_guest(seat, "")

    def may_resign(self) -> bool:
        return self.host.series.has_begun and not self.host.outcome

    def resign(self, seat: int) -> None:
        _require(self.may_resign())
        self.host.resign(seat)

    def may_propose(self, seat: int, offer: Offer) -> bool:
        if self.offer:
            return self.offer == (1 - seat, offer)
        if offer is Offer.REMATCH:
            return bool(self.host.outcome)
        has_moved = self.host.undo_target(seat) is not None
        return has_moved and not self.host.outcome and seat not in self.declined

    def propose(self, seat: int, offer: Offer) -> None:
        """Proposing what the other seat has proposed accepts it. A computer always accepts."""
        series = self.host.series
        _require(self.may_propose(seat, offer))
        if self.offer:
            self._grant(*self.offer)
        elif series.match.seats[series.side(1 - seat)] is HUMAN:
            self.offer = seat, offer
        else:
            self._grant(seat, offer)

    def decline(self, seat: int) -> None:
        _require(self.offer == (1 - seat, Offer.UNDO))
        self.offer = None
        self.declined.add(1 - seat)

    def withdraw(self, seat: int) -> None:
        if self.offer and self.offer[0] == seat:
            self.offer = None

    def react(self, seat: int, emoji: Emoji) -> None:
        self.reaction = Reaction(self.reaction.number + 1 if self.reaction else 1, seat, emoji)

    def _grant(self, asker: int, offer: Offer) -> None:
        if offer is Offer.UNDO:
            self.host.undo(asker)
        else:
            self.host.begin(self.host.series.rematch())

    def _changed(self, event: Event) -> None:
        if event.change is not Change.HELP:
            # To move instead of answering is to refuse.
            seat = self.host.seat_to_move
            plays_on = event.change is Change.MOVE and not self.host.outcome
            self.declined = {seat} if plays_on and self.offer == (seat, Offer.UNDO) else set()
            self.offer = None


def not_possible() -> IllegalMoveError:
    return IllegalMoveError("that is not possible now")


def _require(is_possible: bool) -> None:
    if not is_possible:
        raise not_possible()
