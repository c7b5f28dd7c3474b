"""SGF for game 4, five in a row: the set-up stones and the main line."""

import re
from collections.abc import Iterator, Sequence

from ..rules import five
from ..rules.bits import Cell
from ..rules.errors import NotationError, UnsupportedError, quoted
from ..rules.position import Move, Position, Side
from ..rules.rules import Rules
from .written import FIVE_SIZE, Diagram, Written

_START = re.compile(r"\(\s*;\s*[A-Za-z]+\s*\[")
_TOKEN = re.compile(r"\s*(?:([();])|([A-Za-z]+)|\[((?:[^\\\]]|\\.)*+)\])", re.DOTALL)
_MOVES, _STONES = {"B": Side.FIRST, "W": Side.SECOND}, {"AB": Side.FIRST, "AW": Side.SECOND}
_TAKE_OVER = "take-over"


def write_sgf(start: Position, moves: Sequence[Move]) -> str:
    root = "FF[4]GM[4]SZ[15]" + (f"RU[{_TAKE_OVER}]" if start.rules.take_over else "")
    for name, side in _STONES.items():
        if cells := [cell for cell, owner in start.pieces().items() if owner is side]:
            root += name + "".join(map(_point, cells))
    if start.pieces() or start.turn is Side.SECOND:
        root += f"PL[{'BW'[start.turn]}]"
    nodes = (
        f";{'BW'[ply % 2]}{_point(five.cell_of(m))}" for ply, m in enumerate(moves, start.turn)
    )
    return f"(;{root}{''.join(nodes)})"


def read_sgf(text: str) -> Written | None:
    if not (start := _START.search(text)):
        return None
    pieces: dict[Cell, Side] = {}
    cells: list[Cell] = []
    turn, take_over = None, False
    for name, value in _main_line(text, start.start()):
        if name == "GM" and value != "4":
            raise UnsupportedError(
                "this SGF is of game {game}, and five in a row is game 4", game=quoted(value)
            )
        if name == "SZ" and value not in ("15", "15:15"):
            raise UnsupportedError(
                "the board is {size}, and five in a row is played on 15x15", size=quoted(value)
            )
        if name in (*_STONES, "AE") and cells:
            raise UnsupportedError("this SGF sets up stones in the middle of the game")
        if name == "RU":
            take_over = value == _TAKE_OVER
        elif name == "PL" and not cells:
            turn = _MOVES.get(value.upper())
        elif name in _STONES:
            pieces |= dict.fromkeys(_rectangle(value), _STONES[name])
        elif name == "AE":
            pieces = {cell: side for cell, side in pieces.items() if cell not in _rectangle(value)}
        elif name in _MOVES:
            turn = turn if cells else _MOVES[name]
            if (_MOVES[name] + len(cells)) % 2 != turn:
                raise NotationError("move {number}: one side moves twice", number=len(cells) + 1)
            cells.append(_cell(value))
    if turn is None:
        turn = Side(2 * sum(pieces.values()) < len(pieces))
    board = Diagram(FIVE_SIZE, pieces, turn) if pieces or turn else None
    return Written(board, cells=tuple(cells), mode=Rules.FIVE, take_over=take_over)


def _main_line(text: str, at: int) -> Iterator[tuple[str, str]]:
    """Each property. The first variation of every branch ends at the first closing bracket."""
    name, depth, is_main = "", 0, True
    while token := _TOKEN.match(text, at):
        at, (mark, word, value) = token.end(), token.groups()
        if word:
            # Old files spell names out, as in `SiZe`.
            name = re.sub("[a-z]", "", word) or word.upper()
        elif value is not None and is_main:
            yield name, value.strip().lower()
        depth += (mark == "(") - (mark == ")")
        is_main = is_main and mark != ")"
        if depth == 0:
            if _START.search(text, at):
                raise UnsupportedError("this SGF holds several games, and only one can be read")
            return
    raise NotationError("the SGF is cut short or damaged at character {at}", at=at + 1)


def _point(cell: Cell) -> str:
    return f"[{five.LETTERS[cell[0]]}{five.LETTERS[cell[1]]}]"


def _cell(point: str) -> Cell:
    if not re.fullmatch("[a-o]{2}", point):
        raise NotationError("{text} is not an SGF point from aa to oo", text=quoted(point))
    return five.LETTERS.index(point[0]), five.LETTERS.index(point[1])


def _rectangle(value: str) -> set[Cell]:
    first, _, last = value.partition(":")
    (left, top), (right, bottom) = _cell(first), _cell(last or first)
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
