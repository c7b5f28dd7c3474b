"""The one way from text, in any form, to a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from ..notation.forms import read_written
from ..notation.marks import COLOURS, DIGITS
from ..notation.moves import replayed, write_game
from ..notation.written import DROP_SIZE, Assumed, Diagram, Note, Pair, Written, size_of
from ..rules import five
from ..rules.bits import COLUMNS, ROWS, Cell
from ..rules.errors import (
    FourfallError,
    IllegalMoveError,
    ImpossibleBoardError,
    NotationError,
    quoted,
)
from ..rules.position import History, Move, Position, Side, cell_name, is_opening
from .modes import CLASSIC, POINTS, VARIANTS, variant_of
from .variant import Variant

_NOT_CELLS = (
    "a number is not a cell; in five in a row write a letter and a row, from a1 to o15, as in h8,i9"
)


@dataclass(frozen=True)
class Reading:
    start: Position
    moves: list[Move]
    """Empty for a bare board, which is then `start`."""
    position: Position
    note: Note | None = None
    symbols: Pair | None = None
    """How a board's sides were written."""

    @property
    def red_side(self) -> Side | None:
        """None unless the board was written in colours."""
        return Side.FIRST if self.symbols in COLOURS else None

    @property
    def variant(self) -> Variant:
        return variant_of(self.start)

    @property
    def history(self) -> History:
        return History(self.start, tuple(self.moves))

    @property
    def name(self) -> str:
        """One word: the moves, or `board` if they would not lead here from the empty board."""
        return write_game(self.moves, self.start) if is_opening(self.start) else "board"


class Sense(Enum):
    """A way to take numbers."""

    FROM_ZERO = auto()
    FROM_ONE = auto()
    ALL_MOVES = auto()
    WITH_SCORE = auto()


class Choice(NamedTuple):
    reading: Reading
    label: Variant | Sense


class AmbiguousError(NotationError):
    """Text that could mean several things."""

    choices: list[Choice]

    def between(self, choices: list[Choice]) -> Self:
        self.choices = choices
        return self


def read_any(
    text: str,
    variant: Variant | None = None,
    *,
    first_column: int | None = None,
    prefer: Variant = CLASSIC,
    default: Variant | None = None,
) -> Reading:
    """`variant` is the mode that the user chose, and a text that names another is refused.

    If neither says, the mode is `default`. Without one, it is the only mode that fits, or there
    is an AmbiguousError whose first choice is `prefer`. A plain move string is `classic`.

    >>> read_any("1. d1 c1 2. e1", CLASSIC).name
    '435'
    >>> read_any("points: 4632").variant.name
    'points'
    """
    return interpreted(
        read_written(text), variant, first_column=first_column, prefer=prefer, default=default
    )


def interpreted(
    written: Written,
    variant: Variant | None = None,
    *,
    first_column: int | None = None,
    prefer: Variant = CLASSIC,
    default: Variant | None = None,
) -> Reading:
    """`read_any`, for a text whose form has been read."""
    if first_column not in (None, 0, 1):
        raise NotationError("the first column is 0 or 1, not {n}", n=first_column)
    named = VARIANTS[written.mode.mode] if written.mode else None
    if variant and named and variant is not named:
        raise NotationError(
            "this is a game of {named}, not {mode}; give --mode {named}", named=named, mode=variant
        )
    if written.board and written.board.size != DROP_SIZE:
        named = named or VARIANTS["five"]
    is_default = not variant and not named
    variant = variant or named or default
    if variant and written.columns and size_of(variant.rules) != DROP_SIZE:
        raise NotationError(_NOT_CELLS)

    def read(written: Written, first: int) -> Reading:
        moved = replace(written, columns=_counted(written.columns, first))
        if not variant:
            return _in_any_mode(moved, prefer)
        if is_default and variant is CLASSIC and moved.board and moved.board.symbols == DIGITS:
            return _board_file_as_classic(moved)
        return _in_mode(moved, variant)

    first = first_column if written.first_column is None else written.first_column
    if first is None and written.is_list and written.columns and COLUMNS not in written.columns:
        if 0 in written.columns:
            return read(replace(written, note=Note(Assumed.FROM_ZERO)), 0)
        choices = [
            Choice(read(written, 0), Sense.FROM_ZERO),
            Choice(read(written, 1), Sense.FROM_ONE),
        ]
        raise AmbiguousError(
            "the list could count its columns from 0 or from 1; "
            "give --first-column 0 or --first-column 1"
        ).between(choices)
    first = 1 if first is None else first
    if not (score := written.possible_score):
        return read(written, first)
    if variant:
        return read(replace(written, note=Note(Assumed.MOVES, score)), first)
    before = read(replace(written, columns=written.columns[: -len(score)]), first)
    try:
        choices = [Choice(before, Sense.WITH_SCORE), Choice(read(written, first), Sense.ALL_MOVES)]
    except FourfallError:
        return replace(before, note=Note(Assumed.SKIPPED, score))
    raise AmbiguousError(
        "{text} could be a score or more moves; leave it out, or join it to the moves",
        text=quoted(score),
    ).between(choices)


def _counted(columns: Sequence[int], first: int) -> tuple[Move, ...]:
    for column in columns:
        if column == 0 and first:
            raise NotationError(
                "'0' is not a column; columns run from 1 to 7, or from 0 with --first-column 0"
            )
        if column >= first + COLUMNS:
            raise NotationError(
                "{text} is not a column; columns run from {first} to {last}",
                text=quoted(str(column)),
                first=first,
                last=first + COLUMNS - 1,
            )
    return tuple(column - first for column in columns)


def _in_any_mode(written: Written, prefer: Variant) -> Reading:
    choices, errors = [], []
    for variant in VARIANTS.values():
        try:
            choices.append(Choice(_in_mode(written, variant), variant))
        except FourfallError as error:
            errors.append(error)
    if not choices:
        # The fault is the one found by the most lenient mode on the text's own board.
        is_large = not all(map(_is_on_the_small_board, written.cells))
        raise errors[-1] if is_large else errors[list(VARIANTS).index(POINTS.name)]
    reading, label = choices[0]
    if not written.board and not written.cells:
        if label is POINTS or prefer is POINTS:
            assumed = Assumed.POINTS if label is POINTS else Assumed.CLASSIC
            return replace(reading, note=reading.note or Note(assumed))
        return reading
    if len(choices) == 1:
        return reading
    choices.sort(key=lambda choice: choice.label is not prefer)
    raise AmbiguousError(
        "this fits more than one mode ({modes}); choose one with --mode",
        modes=", ".join(str(choice.label) for choice in choices),
    ).between(choices)


def _in_mode(written: Written, variant: Variant) -> Reading:
    size, board, cells = size_of(variant.rules), written.board, written.cells
    if board and board.size != size:
        raise NotationError(
            "the board is {size}, which does not fit --mode {mode}",
            size=f"{board.size.columns}x{board.size.rows}",
            mode=variant,
        )
    repeats = len(cells) > 1 and cells[0] == cells[1] and not board
    start = variant.start(take_over=written.take_over or repeats)
    if board:
        start = _set_up(start, board)
    if size == DROP_SIZE:
        moves = _dropped(start, cells) if cells else list(written.columns)
    elif written.columns:
        raise NotationError(_NOT_CELLS)
    else:
        moves = [five.move_at(cell) for cell in cells]
    return Reading(
        start, moves, replayed(start, moves), written.note, board.symbols if board else None
    )


def _board_file_as_classic(written: Written) -> Reading:
    """Board files are written for `points`, and do not say so."""
    try:
        reading = _in_mode(written, CLASSIC)
    except ImpossibleBoardError as error:
        # A fault that `points` finds too is told as it is.
        _in_mode(written, POINTS)
        if "--mode" in str(error):
            raise
        raise ImpossibleBoardError(
            "{why}; to play on past a four, give --mode points", why=error
        ).marking(error.cells) from None
    outcome = reading.start.outcome()
    is_won = outcome and outcome.winner is not None
    return replace(reading, note=Note(Assumed.FOUR_ENDS)) if is_won else reading


def _set_up(start: Position, board: Diagram) -> Position:
    try:
        return start.with_pieces(board.pieces, board.turn)
    except ImpossibleBoardError as error:
        cells = board.pieces
        hangs = all(row == ROWS - 1 or (column, row + 1) in cells for column, row in cells)
        floats = any(row and (column, row - 1) not in cells for column, row in cells)
        if board.size == DROP_SIZE and hangs and floats:
            raise ImpossibleBoardError(
                "the board looks upside down, with its discs floating at the top; "
                "write the top row first"
            ).marking(error.cells) from None
        raise


def _is_on_the_small_board(cell: Cell) -> bool:
    return cell[0] < COLUMNS and cell[1] < ROWS


def _dropped(start: Position, cells: Sequence[Cell]) -> list[Move]:
    """Each cell's column, if a disc dropped there lands on that cell."""
    heights = [start.landing(column)[1] for column in range(COLUMNS)]
    for number, (column, row) in enumerate(cells, 1):
        if not _is_on_the_small_board((column, row)):
            raise NotationError(
                "{cell} is off the 7x6 board, a1 to g6 (such cells belong to --mode five)",
                cell=cell_name((column, row)),
            )
        if row != heights[column] < ROWS:
            raise IllegalMoveError(
                "move {number}: a disc lands on {landing}, not on {cell}",
                number=number,
                landing=cell_name((column, heights[column])),
                cell=cell_name((column, row)),
            )
        heights[column] += 1
    return [column for column, _ in cells]
