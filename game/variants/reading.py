"""The one way from text, in any format, to a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from ..notation.diagram import write_diagram
from ..notation.formats import read_record
from ..notation.gomoku import write_psq, write_sgf
from ..notation.move_lists import write_cells
from ..notation.moves import replayed, write_game
from ..notation.record import AmbiguousError, Choice, Diagram, ReadOptions, Record, Symbols, exactly
from ..notation.symbols import COLOURS, DIGITS
from ..rules.bits import Cell
from ..rules.errors import (
    FourfallError,
    IllegalMoveError,
    ImpossibleBoardError,
    NotationError,
    quoted,
)
from ..rules.position import History, Move, Position, Side, cell_name, is_opening
from ..rules.rules import Rules
from .modes import CLASSIC, VARIANTS, variant_of
from .variant import Variant, empty_board

NO_OPTIONS = ReadOptions()


@dataclass(frozen=True)
class ParsedGame:
    start: Position
    moves: list[Move]
    """Empty for a bare board, which is then `start`."""
    position: Position
    symbols: Symbols | None = None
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


def read_text(text: str, options: ReadOptions = NO_OPTIONS) -> ParsedGame:
    """The rules are those that the text or the options name, or else the usual ones.

    >>> read_text("1. d1 c1 2. e1").name
    '435'
    >>> print(read_text("points: 4632").start.rules)
    points
    """
    return game_of(read_record(text, options), options)


def read_in_any_mode(
    text: str, options: ReadOptions = NO_OPTIONS, at_hand: Rules = Rules.CLASSIC
) -> ParsedGame:
    """`read_text` for the window, where no mode is the usual one.

    Columns are still `classic` where they can be, because Fourfall labels every other game.
    Only a pop shows that a game is Pop Out. If the game `at_hand` is five in a row, points, and
    boards of its size, keep its rule.
    """
    record = read_record(text, options)
    if record.rules or options.rules:
        return game_of(record, options)
    if not at_hand.gravity and (
        record.board.rules.size == at_hand.size if record.board else record.cells
    ):
        return game_of(record, replace(options, rules=at_hand))
    has_pop = any(str(each).startswith("p") for each in record.columns)
    modes = [Rules.POPOUT] if has_pop else [Rules.CLASSIC, Rules.POINTS, Rules.FIVE]
    fitting = [rules for rules in modes if _fits(record, replace(options, rules=rules))]
    if len(fitting) > 1 and (record.board or record.cells):
        raise _which_mode(fitting)
    return game_of(record, replace(options, rules=next(iter(fitting or modes * has_pop), None)))


def game_of(record: Record, options: ReadOptions) -> ParsedGame:
    """Checks a record against its rules."""
    rules, board, cells = _rules_for(record, options), record.board, record.cells
    if not board and cells[1:] and cells[0] == cells[1]:
        rules = rules.with_take_over(True)
    start = _set_up(rules, board) if board else empty_board(rules)
    moves = _moves_to(cells, start) if cells else _moves_in_columns(record, options, rules)
    position = replayed(start, moves)
    if not board and options.turn not in (None, position.turn):
        raise NotationError(
            "after these moves it is player {n}'s turn; --turn is for boards", n=position.turn + 1
        )
    if record.turn not in (None, position.turn):
        raise NotationError(
            "after these moves it is player {n}'s turn, and the text says otherwise",
            n=position.turn + 1,
        )
    return ParsedGame(start, moves, position, board.symbols if board else None)


def _rules_for(record: Record, options: ReadOptions) -> Rules:
    if record.rules:
        return options.joined(exactly(record.rules)).on(record.board)
    rules, board = options.on(record.board), record.board
    # Board files are written for `points` and do not say so. A line makes that matter.
    if board and board.symbols == DIGITS and rules.gravity and not options.rules:
        points = _set_up(replace(rules, counts_points=True), board)
        if any(map(points.lines, Side)):
            raise _which_mode([Rules.CLASSIC, Rules.POINTS])
    return rules


def _fits(record: Record, options: ReadOptions) -> bool:
    try:
        game_of(record, options)
    except FourfallError:
        return False
    return True


def _which_mode(fitting: list[Rules]) -> AmbiguousError:
    return AmbiguousError(
        "the mode is not named, and it matters here; give one of {flags}",
        flags=", ".join(f"--mode {rules.mode}" for rules in fitting),
    ).offering(Choice("rules", rules) for rules in fitting)


def _set_up(rules: Rules, board: Diagram) -> Position:
    cells = board.pieces
    hangs = all(row == rules.height - 1 or (column, row + 1) in cells for column, row in cells)
    if rules.gravity and hangs and any((column, 0) not in cells for column, _ in cells):
        raise ImpossibleBoardError(
            "the board looks upside down, with its discs floating at the top; "
            "write the top row first"
        )
    return empty_board(rules).with_pieces(cells, board.turn)


def _moves_in_columns(record: Record, options: ReadOptions, rules: Rules) -> list[Move]:
    if record.columns and not rules.gravity:
        raise NotationError(
            "a number is not a cell; in five in a row write a letter and a row, as in h8,i9"
        )
    first = options.first_column if record.first_column is None else record.first_column
    first = 1 if first is None else first
    return [_move_named(column, first, rules) for column in record.columns]


def _move_named(column: int | str, first: int, rules: Rules) -> Move:
    if isinstance(column, int):
        move, count = column - first, rules.move_count
    elif column.isdecimal():
        move, count = int(column) - first, rules.width
    elif not rules.pops:
        raise NotationError("{text} is a move of Pop Out; give --mode popout", text=quoted(column))
    elif column == "draw":
        return 2 * rules.width
    else:
        return rules.width + _move_named(column.removeprefix("p"), first, rules)
    if not 0 <= move < count:
        raise NotationError(
            "{text} is not a column; columns run from {first} to {last} "
            "(see --first-column and --size)",
            text=quoted(str(column)),
            first=first,
            last=first + rules.width - 1,
        )
    return move


def _moves_to(cells: Sequence[Cell], start: Position) -> list[Move]:
    """Where discs fall, each must land on its cell."""
    rules = start.rules
    if outside := [cell for cell in cells if not rules.has_cell(cell)]:
        cell, last = cell_name(outside[0]), cell_name((rules.width - 1, rules.height - 1))
        if rules.gravity:
            raise NotationError(
                "{cell} is off the board, a1 to {last} (such cells belong to --mode five)",
                cell=cell,
                last=last,
            )
        raise NotationError(
            "{text} is not a cell; cells run from a1 to {last}", text=quoted(cell), last=last
        )
    if not rules.gravity:
        return [row * rules.width + column for column, row in cells]
    heights = [start.landing(column)[1] for column in range(rules.width)]
    for number, (column, row) in enumerate(cells, 1):
        if row != heights[column] < rules.height:
            raise IllegalMoveError(
                "move {number}: a disc lands on {landing}, not on {cell}",
                number=number,
                landing=cell_name((column, heights[column])),
                cell=cell_name((column, row)),
            )
        heights[column] += 1
    return [column for column, _ in cells]


class Export(Enum):
    MOVES = auto()
    """`shared_text`, which fits every game."""
    CELLS = auto()
    PSQ = auto()
    SGF = auto()

    @property
    def suffix(self) -> str:
        return {Export.PSQ: ".psq", Export.SGF: ".sgf"}.get(self, ".txt")


def shared_text(start: Position, moves: Sequence[Move]) -> str:
    """It reads back as the same game. A whole `classic` game is what other solvers read.

    >>> shared_text(CLASSIC.start(), [3, 3, 4, 2])
    '4453'
    """
    written = write_game(list(moves), start)
    if start == CLASSIC.start():
        return written
    if is_opening(start):
        return f"{start.rules}: {written}"
    return board_text(start) + (f"\nmoves: {written}" if moves else "")


def board_text(position: Position) -> str:
    """It reads back as the same position, in the same mode."""
    return f"{position.rules}:\n{write_diagram(position)}"


def exports(start: Position, moves: Sequence[Move]) -> dict[Export, str]:
    """The text of a file in each form that can hold this game."""
    texts = {Export.MOVES: shared_text(start, moves)}
    if is_opening(start) and moves and not start.rules.pops:
        label = "" if variant_of(start) in VARIANTS.values() else f"{start.rules}:\n"
        texts[Export.CELLS] = label + write_cells(start, moves)
    if not start.rules.gravity:
        if is_opening(start):
            texts[Export.PSQ] = write_psq(start, moves)
        texts[Export.SGF] = write_sgf(start, moves)
    return {export: f"{text}\n" for export, text in texts.items()}
