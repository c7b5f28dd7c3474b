"""Two players at one board, over one game after another."""

import secrets
from dataclasses import dataclass, field, replace

from game.rules.position import Move, Side
from game.session.match import Match


def _new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Series:
    """Players are numbered 0 and 1, and keep their number and colour when they change sides."""

    match: Match
    first_player: int = 0
    red_player: int = 1
    alternate: bool = False
    """Whether the other player starts the next game."""
    earlier: tuple[int, int, int] = (0, 0, 0)
    """Of the games before this one: player 0's wins, player 1's, and draws."""
    given: tuple[Move, ...] = ()
    """The moves that were on the board when the players sat down."""
    id: str = field(default_factory=_new_id)

    def player(self, side: Side) -> int:
        return side ^ self.first_player

    def side(self, player: int) -> Side:
        return Side(player ^ self.first_player)

    @property
    def red_side(self) -> Side:
        return self.side(self.red_player)

    def is_red(self, side: Side) -> bool:
        return side == self.red_side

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
        again = Match(self.match.start, self.match.seats, self.given)
        return self.moved_to(self.match.up_to(0) if again.outcome else again)

    def rematch(self) -> "Series":
        again = self.restarted()
        if not self.alternate:
            return again
        first, second = again.match.seats
        again.match.seats = (second, first)
        return replace(again, first_player=1 - self.first_player)

    def moved_to(self, match: Match) -> "Series":
        """The same players, at another position."""
        return replace(
            self, match=match, earlier=self.tally, given=tuple(match.moves), id=_new_id()
        )
