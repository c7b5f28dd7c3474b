"""Two players at one board, over one game after another."""

import functools
import json
import random
import secrets
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ..bootstrap import asset
from ..notation.moves import read_game
from ..players.player import HUMAN, Seat
from ..rules.errors import FileError
from ..rules.position import Move, Side, is_opening
from ..variants.variant import Variant
from .colours import PieceColour, colour_of
from .match import Match

STARTS_FILE = "starts.json"
VERSION = 1


class Start(StrEnum):
    EMPTY = "empty"
    MIXED = "mixed"
    """A draw with best play."""
    HEAD = "head"
    """A win for the first player, who is also the one to move."""


Starts = dict[str, dict[str, list[str]]]
"""Move strings, by variant and kind."""


def encode_starts(starts: Starts) -> bytes:
    return json.dumps({"version": VERSION, "starts": starts}, indent=1).encode() + b"\n"


@functools.cache
def bundled_starts(variant: Variant, kind: Start) -> list[tuple[Move, ...]]:
    path = asset(STARTS_FILE)
    try:
        texts = json.loads(path.read_bytes())["starts"][variant.name][kind]
        starts = [tuple(read_game(text, variant.start())[0]) for text in texts]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        starts = []
    if not starts:
        raise FileError("the starting positions in {path} are missing or damaged", path=path)
    return starts


def deal(variant: Variant, kind: Start, rng: random.Random) -> tuple[Move, ...]:
    return () if kind is Start.EMPTY else rng.choice(bundled_starts(variant, kind))


def _new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Options:
    start: Start = Start.EMPTY
    danger_warning: tuple[bool, bool] = (False, False)
    """For each player."""
    quick_fire: bool = False


@dataclass(frozen=True)
class Series:
    """Players are numbered 0 and 1, and keep their number and discs when they change sides."""

    match: Match
    first_player: int = 0
    """Who has the first side. A pick in Swap2 may change that."""
    red_player: int = 1
    alternate: bool = False
    """Whether the other player starts the next game."""
    earlier: tuple[int, int, int] = (0, 0, 0)
    """Of the games before this one: player 0's wins, player 1's, and draws."""
    given: tuple[Move, ...] = ()
    """The moves that were on the board when the players sat down."""
    id: str = field(default_factory=_new_id)
    people: tuple[str | None, str | None] = (None, None)
    """Each player's profile. A computer or a guest has none."""
    options: Options = Options()
    guests: tuple[str | None, str | None] = (None, None)
    """The name of each player who is on another device. It is empty until they join."""
    invitation: str = ""
    """If the series is open to other devices, the id of its links."""

    @property
    def you(self) -> Side | None:
        """The side of the person at this computer, if there is just one."""
        people = (side for side in Side if self.match.seats[side] is HUMAN)
        here = [side for side in people if self.guests[self.player(side)] is None]
        return here[0] if len(here) == 1 else None

    def inviting(self, guests: tuple[str | None, str | None]) -> "Series":
        """With new links. The players take turns to start, with no warnings and no clock."""
        options = Options(self.options.start)
        return replace(self, guests=guests, invitation=_new_id(), alternate=True, options=options)

    def person(self, side: Side) -> str | None:
        return self.people[self.player(side)] if self.match.seats[side] is HUMAN else None

    @property
    def is_whole(self) -> bool:
        """Whether the players began it themselves, from the empty board or a dealt start."""
        return is_opening(self.match.start) and bool(self.given) == (
            self.options.start is not Start.EMPTY
        )

    @property
    def had_help(self) -> bool:
        is_warned = any(map(self.is_warned, Side))
        return self.match.helped or is_warned or self.options.start is Start.HEAD

    def is_warned(self, side: Side) -> bool:
        return self.match.seats[side] is HUMAN and self.options.danger_warning[self.player(side)]

    def player(self, side: Side) -> int:
        return side ^ self.first_player

    def side(self, player: int) -> Side:
        return Side(player ^ self.first_player)

    @property
    def red_side(self) -> Side:
        return self.side(self.red_player)

    def colour(self, side: Side) -> PieceColour:
        return colour_of(side, self.match.rules, self.red_side)

    @property
    def has_begun(self) -> bool:
        """Whether the players have made a move of their own."""
        moves = tuple(self.match.moves)
        return moves != self.given[: len(moves)]

    @property
    def tally(self) -> tuple[int, int, int]:
        """`earlier` with this game's result, so that an undo takes the result back too."""
        counts = list(self.earlier)
        if (outcome := self.match.outcome) and self.has_begun:
            counts[2 if outcome.winner is None else self.player(outcome.winner)] += 1
        return counts[0], counts[1], counts[2]

    def restarted(self) -> "Series":
        """The same conditions. A finished game stays in the tally."""
        match, first = self.match, self.first_player ^ self.match.is_swapped
        seats = match.seats[::-1] if match.is_swapped else match.seats
        again = Match(match.start, seats, self.given, swap2=match.swap2)
        return replace(
            self._next_game(again.up_to(0) if again.outcome else again), first_player=first
        )

    def rematch(self) -> "Series":
        again = self.restarted()
        # A head start belongs to whoever moves first.
        if self.alternate and self.options.start is not Start.HEAD:
            first, second = again.match.seats
            again.match.seats = (second, first)
            again = replace(again, first_player=1 - again.first_player)
        return again.dealt()

    def against(self, computer: Seat) -> "Series":
        """A fresh series in which the human meets another opponent."""
        again = self.rematch()
        first, second = (HUMAN if seat is HUMAN else computer for seat in again.match.seats)
        again.match.seats = (first, second)
        return replace(again, earlier=(0, 0, 0))

    def dealt(self) -> "Series":
        """With a new start on the board, if the options ask for one."""
        if self.options.start is Start.EMPTY:
            return self
        moves = deal(self.match.variant, self.options.start, random.Random())
        return replace(self, match=Match(self.match.start, self.match.seats, moves), given=moves)

    def moved_to(self, match: Match) -> "Series":
        """The same players, at a position of their own choosing."""
        return replace(self._next_game(match), options=replace(self.options, start=Start.EMPTY))

    def _next_game(self, match: Match) -> "Series":
        return replace(
            self, match=match, earlier=self.tally, given=tuple(match.moves), id=_new_id()
        )
