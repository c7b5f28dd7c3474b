"""The API's board."""

import functools
import operator
import random
import reprlib
from collections.abc import Callable
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, Self, SupportsIndex

from ..notation.diagram import write_diagram
from ..notation.grids import board_svg, read_grid, rows_of
from ..notation.record import ReadOptions
from ..rules.errors import ArgumentError, IllegalMoveError, NotationError, quoted
from ..rules.five import FivePosition
from ..rules.position import History, Move, Position, Side, is_opening
from ..rules.rules import FIVE_RULES, MODES, read_rules, read_size
from ..variants.reading import ParsedGame, game_of, read_text, shared_text

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SEED_BITS = 63
_blank = object.__new__


class Board:
    """An immutable position. Numbers count from 0, and text from 1.

    >>> board = Board("4453")
    >>> board.play(3) == board.play("4") == Board("44534")
    True
    >>> board.turn, board.is_over, board.winner
    (1, False, None)
    """

    __slots__ = ("_moves", "_position", "_start", "_symbols")

    def __init__(
        self,
        text: str = "-",
        mode: str | None = None,
        *,
        size: str | None = None,
        connect: int | None = None,
        rule: str | None = None,
        first_column: int | None = None,
        turn: Literal[1, 2] | None = None,
        column: str | int | None = None,
    ) -> None:
        """`text` is a game or a board, read as the commands read it with the same flags."""
        if not isinstance(text, str):
            raise ArgumentError(
                f"a position is text or a Board, not {reprlib.repr(text)}; {_what_to_write(text)}"
            )
        reading = read_text(
            text, options_for(mode, size, connect, rule, turn, first_column, column)
        )
        self._start, self._moves = reading.start, tuple(reading.moves)
        self._position, self._symbols = reading.position, reading.symbols

    @classmethod
    def at(cls, position: Position, history: History | None = None) -> Self:
        """For Fourfall's own use."""
        board = cls.__new__(cls)
        board._start, board._moves = history or (position, ())
        board._position, board._symbols = position, None
        return board

    @classmethod
    def from_grid(
        cls,
        rows: object,
        mode: str | None = None,
        *,
        size: str | None = None,
        connect: int | None = None,
        rule: str | None = None,
        turn: Literal[1, 2] | None = None,
    ) -> Self:
        """From rows of 0, 1 and 2, top row first; or flat; or an observation.

        Unless `turn` says, player 1 is to move, or player 2 if it has fewer pieces.
        In Pop Out, player 2 is to move if the number of discs is odd.

        >>> Board.from_grid([0] * 38 + [1, 0, 0, 0]) == Board("4")
        True
        """
        options = options_for(mode, size, connect, rule, turn)
        return cls.at(game_of(read_grid(rows, options), options).position)

    @property
    def mode(self) -> str:
        return self._position.rules.mode

    @property
    def size(self) -> str:
        """The width and then the height, such as "7x6"."""
        return "{}x{}".format(*self._position.rules.size)

    @property
    def connect(self) -> int:
        """How many pieces make a line."""
        return self._position.rules.connect

    @property
    def rule(self) -> str | None:
        """In five: "freestyle", "standard" or "renju". None where discs fall."""
        return None if self._position.rules.gravity else self._position.rules.rule

    @property
    def turn(self) -> int:
        """The player to move: 1 or 2."""
        return self._position.turn + 1

    @property
    def is_over(self) -> bool:
        return self._position.outcome() is not None

    @property
    def winner(self) -> int | None:
        """1 or 2. None in a draw, and until the game is over."""
        outcome = self._position.outcome()
        return None if not outcome or outcome.winner is None else outcome.winner + 1

    @property
    def moves(self) -> list[int]:
        """Those known to have led here. A board from a grid, or given to a heuristic, has none."""
        return list(self._moves)

    def legal_moves(self) -> list[int]:
        """Columns from 0, and a pop is the width plus its column.

        A stone is row * width + column, with row 0 at the bottom.
        """
        return self._position.legal_moves()

    def forbidden(self) -> dict[int, str]:
        """Black's forbidden moves in Renju: each "double-three", "double-four" or "overline"."""
        return dict(self._position.forbidden()) if isinstance(self._position, FivePosition) else {}

    def play(self, move: SupportsIndex | str) -> Self:
        """The board after `move`. This one is unchanged."""
        number = move if type(move) is int else self._number(move)
        board = _blank(type(self))
        try:
            board._position = self._position.play(number)
        except IllegalMoveError:
            if isinstance(move, str) or self.is_over or number in self.forbidden():
                raise
            legal = self.legal_moves()
            shown = legal if self._position.rules.gravity else reprlib.repr(legal)
            raise IllegalMoveError(f"{number} is not one of the legal moves {shown}") from None
        board._start, board._moves, board._symbols = self._start, (*self._moves, number), None
        return board

    def playout(self, seed: int | None = None) -> int | None:
        """The winner of one game of random moves from here, or None for a draw.

        With no `seed`, it draws one from the `random` module.

        >>> Board("1212121").playout()
        1
        """
        word = random.getrandbits(SEED_BITS) if seed is None else seed_in(seed)
        board = self
        if self._position.rules.take_over:
            # The compiled rules lack the take-over, which can only be the second move.
            rng = random.Random(word)
            for _ in range(2):
                board = board if board.is_over else board.play(rng.choice(board.legal_moves()))
        return board.winner if board.is_over else _playout()(board._position, word) or None

    def legal_move(self, move: Any) -> int:
        """`move` as a number, if it can be played."""
        return self.play(move)._moves[-1]

    def move_name(self, move: SupportsIndex | str) -> str:
        """As the commands write it: column 3 is "4"."""
        return self._position.move_name(self._number(move))

    def points(self, player: int) -> int:
        """How many lines that player has made: the score, in `points`."""
        return len(self._position.lines(_side(player)))

    def rows(self) -> list[list[int]]:
        """Top row first: 0 for an empty cell, or else its player."""
        return rows_of(self._position)

    def grid(self) -> "NDArray[np.int64]":
        """`rows` as a new numpy array."""
        import numpy as np

        return np.array(self.rows(), np.int64)

    def observation(self, player: int | None = None) -> "dict[str, NDArray[np.int8]]":
        """What the environments show that player, by default the one to move."""
        import numpy as np

        me = self.turn if player is None else _side(player) + 1
        mask = np.zeros(self._position.rules.move_count, np.int8)
        mask[self.legal_moves()] = me == self.turn
        planes = self.grid()[:, :, None] == (me, 3 - me)
        return {"observation": planes.astype(np.int8), "action_mask": mask}

    def __eq__(self, other: object) -> bool:
        """The order of the moves does not matter."""
        return self._position == other._position if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._position)

    def __str__(self) -> str:
        rules, lines = self._position.rules, write_diagram(self._position).split("\n")
        if self.is_over:
            # With pops, the number of discs does not tell whose turn it would be.
            lines[-1:] = lines[-1:] * rules.pops
            lines.append(f"{'XO'[self.winner - 1]} has won" if self.winner else "A draw")
        if rules.pops and self.is_over and not self.winner and self._moves:
            # Only the moves show a repetition, or that the draw was taken.
            return shared_text(self._start, self._moves)
        is_usual = rules.with_take_over(False) == MODES[self.mode] and not rules.pops
        return "\n".join(lines if is_usual else [f"{rules}:", *lines])

    def __repr__(self) -> str:
        rules = self._position.rules
        usual = MODES[self.mode]
        named = (
            f", mode={self.mode!r}" * (self.mode != "classic")
            + f", size={self.size!r}" * (rules.size != usual.size)
            + f", connect={self.connect}" * (rules.connect != usual.connect)
            + f", rule={self.rule!r}" * (rules.rule != usual.rule)
        )
        if is_opening(self._start):
            return f"Board({self._start.write_moves(self.moves) or '-'!r}{named})"
        if rules.pops and self._moves:
            # A grid would not show a repetition.
            return f"Board({shared_text(self._start, self._moves)!r})"
        return f"Board.from_grid({self.rows()}{named}, turn={self.turn})"

    def _repr_svg_(self) -> str:
        return board_svg(self._position)

    def _number(self, move: object) -> Move:
        if isinstance(move, str):
            if len(moves := self._position.read_moves(move)) != 1:
                raise NotationError(f"{quoted(move)} is not one move")
            return moves[0]
        if isinstance(move, SupportsIndex) and not isinstance(move, bool):
            try:
                return operator.index(move)
            except TypeError:
                pass
        raise ArgumentError(
            f'a move is a whole number such as 3, or text such as "4", not {reprlib.repr(move)}'
        )


@functools.cache
def _playout() -> Callable[[Position, int], int]:
    from ..engine.playing.games import playout

    return playout


def _side(player: int) -> Side:
    if player not in (1, 2):
        raise ArgumentError(f"the player is 1 or 2, not {reprlib.repr(player)}")
    return Side(player - 1)


def seed_in(given: Any) -> int:
    try:
        return operator.index(given) % (1 << SEED_BITS)
    except TypeError:
        raise ArgumentError(f"the seed is a whole number, not {reprlib.repr(given)}") from None


def reading_of(board: Board) -> ParsedGame:
    return ParsedGame(board._start, board.moves, board._position, board._symbols)


def options_for(
    mode: object,
    size: object,
    connect: object,
    rule: object,
    turn: Any = None,
    first_column: int | None = None,
    column: object = None,
) -> ReadOptions:
    if not isinstance(mode, str | None):
        raise ArgumentError(f"the mode is one of {list(MODES)}, not {reprlib.repr(mode)}")
    if not isinstance(size, str | None):
        raise ArgumentError(f'the size is text such as "8x7", not {reprlib.repr(size)}')
    if not isinstance(connect, Integral | None):
        raise ArgumentError(f"connect is a whole number such as 5, not {reprlib.repr(connect)}")
    if not isinstance(rule, str | None):
        raise ArgumentError(f"the rule is one of {list(FIVE_RULES)}, not {reprlib.repr(rule)}")
    if turn not in (None, 1, 2):
        raise ArgumentError(f"the turn is 1 or 2, not {reprlib.repr(turn)}")
    if first_column not in (None, 0, 1):
        raise NotationError(f"the first column is 0 or 1, not {reprlib.repr(first_column)}")
    return ReadOptions(
        None if mode is None else read_rules(mode),
        first_column,
        None if turn is None else Side(int(turn) - 1),
        None if column is None else str(column),
        size=None if size is None else read_size(size),
        connect=None if connect is None else int(connect),
        rule=None if rule is None else rule.strip().lower(),
    )


def _what_to_write(given: Any) -> str:
    if isinstance(given, int) and not isinstance(given, bool) and 0 < given < 10**42:
        return f'write "{given}", in quotes'
    items = given.tolist() if hasattr(given, "tolist") else given
    if isinstance(items, list | tuple) and items:
        if len(items) < 42 and all(type(each) is int and 0 <= each <= 7 for each in items):
            ways = [
                f'"{"".join(str(each + 1 - first) for each in items)}" if these count from {first}'
                for first in (1, 0)
                if all(first <= each < first + 7 for each in items)
            ]
            if ways:
                return f"write {', or '.join(ways)}"
        return 'for a grid write Board.from_grid(rows), and for moves, text such as "4453"'
    return 'write text such as "4453", or for a grid or an observation, Board.from_grid(rows)'
