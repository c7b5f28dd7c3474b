"""The record files of five in a row: Gomocup's .psq, and SGF's game 4."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from ..rules.bits import Cell
from ..rules.errors import NotationError, UnsupportedError, quoted
from ..rules.position import Move, Position, Side
from ..rules.rules import Rules
from .record import Diagram, Page, ReadOptions, Record, cells_from_top
from .symbols import diagram_of

_PSQ_HEADER = re.compile(r"\W*piskvorky\W+(\d{1,3}) ?x ?(\d{1,3})", re.IGNORECASE)
_PSQ_MOVE = re.compile(r"(\d{1,3}) (\d{1,3})( -?\d[\d. ]*)?", re.ASCII)
_PSQ_RULE = re.compile(r"-?\d+ (renju|standard|caro)", re.IGNORECASE)
_SGF_START = re.compile(r"\(\s*;\s*[A-Za-z]+\s*\[")
_SGF_CHARSET = re.compile(rb"\s*\(\s*;.*?(?<![A-Z])CA\[([\w.:-]{1,40})\]", re.DOTALL)
_TOKEN = re.compile(r"\s*(?:([();])|([A-Za-z]+)|\[((?:[^\\\]]|\\.)*+)\])", re.DOTALL)
# In the wrong encoding, a name's last byte can swallow its bracket, and so the next property.
_RUNS_ON = re.compile(r"\b(A?[BW]|PL|RU|SZ|GM)\[[^\[\]]*$")
_MOVES, _STONES = {"B": Side.FIRST, "W": Side.SECOND}, {"AB": Side.FIRST, "AW": Side.SECOND}
_OTHER_RULE = "the game's rule is {rule}, and Fourfall plays only freestyle, where five or more win"
_TAKE_OVER = "take-over"
_FREESTYLE = ("", "0", "free", "freestyle", "free-style", "gomoku", _TAKE_OVER)


def write_psq(start: Position, moves: Sequence[Move]) -> str:
    """`0:0` says that both players are people. Coordinates count from 1."""
    lines = [f"{column + 1},{row + 1},0" for column, row in map(start.landing, moves)]
    return "\n".join([f"Piskvorky {start.rules.width}x{start.rules.height}, 0:0, 0", *lines, "-1"])


def read_psq(page: Page, options: ReadOptions) -> Record | None:
    """A header, `x,y,milliseconds` for each move, and then names and a result."""
    lines = list(enumerate(page.text.split("\n"), 1))
    at, header = next(((n, h) for n, line in lines if (h := _PSQ_HEADER.match(line))), (0, None))
    if not header:
        return None
    rules, cells = _five_on(header[1], header[2]), []
    after_moves: tuple[int, str] | None = None
    for number, line in lines[at:]:
        words = re.sub(r"[\s,;|\"]+", " ", line).strip()
        move = _PSQ_MOVE.fullmatch(words)
        if (
            move
            and not after_moves
            and rules.has_cell(cell := (int(move[1]) - 1, int(move[2]) - 1))
        ):
            cells.append(cell)
        elif rule := _PSQ_RULE.match(words):
            raise UnsupportedError(_OTHER_RULE, rule=quoted(rule[1]))
        elif move or (re.match(r"\d+ \d|\S+ \S+ \d+$", words) and "," in line):
            number, line = after_moves or (number, line)
            raise NotationError(
                "line {line}: {text} is not a move; x and y run from 1 to {last}",
                line=number,
                text=quoted(line),
                last=rules.width,
            )
        elif words:
            after_moves = after_moves or (number, line)
    return Record(cells=tuple(cells), rules=rules)


def begins_record(line: str) -> bool:
    """Whether a .psq or SGF record starts on this line and goes on below it."""
    return bool(_PSQ_HEADER.match(line) or re.match(r"\s*\(\s*;[^)]*$", line))


def write_sgf(start: Position, moves: Sequence[Move]) -> str:
    root = f"FF[4]GM[4]SZ[{start.rules.width}]" + f"RU[{_TAKE_OVER}]" * start.rules.take_over
    for name, side in _STONES.items():
        if cells := [cell for cell, owner in start.pieces().items() if owner is side]:
            root += name + "".join(map(_point, cells))
    if start.pieces() or start.turn is Side.SECOND:
        root += f"PL[{'BW'[start.turn]}]"
    cells = [start.landing(move) for move in moves]
    nodes = (f";{'BW'[ply % 2]}{_point(cell)}" for ply, cell in enumerate(cells, start.turn))
    return f"(;{root}{''.join(nodes)})"


def declared_encoding(data: bytes) -> str | None:
    """The one that an SGF file names in its CA property."""
    found = _SGF_CHARSET.match(data)
    return found[1].decode() if found else None


def read_sgf(page: Page, options: ReadOptions) -> Record | None:
    """The set-up stones and the main line."""
    if not (start := _SGF_START.search(page.text)):
        return None
    pieces: dict[Cell, Side] = {}
    cells: list[Cell] = []
    rules, turn, take_over = Rules.FIVE, None, False
    for name, value in _main_line(page.text, start.start()):
        if name == "GM" and value != "4":
            raise UnsupportedError(
                "this SGF is of game {game}, and five in a row is game 4", game=quoted(value)
            )
        if name in (*_STONES, "AE") and cells:
            raise UnsupportedError("this SGF sets up stones in the middle of the game")
        if name == "SZ":
            rules = _five_on(value.partition(":")[0], value.rpartition(":")[2])
        elif name == "RU":
            if value not in _FREESTYLE:
                raise UnsupportedError(_OTHER_RULE, rule=quoted(value.title()))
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
        stones = ["bw"[pieces[cell]] if cell in pieces else "." for cell in cells_from_top(rules)]
        turn = diagram_of(rules, stones, [], options).turn
    board = Diagram(rules, pieces, turn) if pieces or turn else None
    return Record(board, cells=tuple(cells), rules=rules.with_take_over(take_over))


def _main_line(text: str, at: int) -> Iterator[tuple[str, str]]:
    """Each property. The first variation of every branch ends at the first closing bracket."""
    name, depth, is_main = "", 0, True
    while token := _TOKEN.match(text, at):
        at, (mark, word, value) = token.end(), token.groups()
        if word:
            # Old files spell names out, as in `SiZe`.
            name = re.sub("[a-z]", "", word) or word.upper()
        elif value and _RUNS_ON.search(value):
            break
        elif value is not None and is_main:
            yield name, value.strip().lower()
        depth += (mark == "(") - (mark == ")")
        is_main = is_main and mark != ")"
        if depth == 0:
            if _SGF_START.search(text, at):
                raise UnsupportedError("this SGF holds several games, and only one can be read")
            return
    raise NotationError("the SGF is cut short or damaged at character {at}", at=at + 1)


def _five_on(width: str, height: str) -> Rules:
    if not re.fullmatch("[0-9]{1,3}x[0-9]{1,3}", size := f"{width}x{height}"):
        raise NotationError("{text} is not a board's size", text=quoted(size))
    if (int(width), int(height)) != Rules.FIVE.size:
        raise UnsupportedError("Fourfall does not play {rules}", rules=f"five {size}")
    return Rules.FIVE


def _point(cell: Cell) -> str:
    return f"[{ascii_lowercase[cell[0]]}{ascii_lowercase[cell[1]]}]"


def _cell(point: str) -> Cell:
    if not re.fullmatch("[a-z]{2}", point):
        raise NotationError("{text} is not an SGF point, such as hh", text=quoted(point))
    return ascii_lowercase.index(point[0]), ascii_lowercase.index(point[1])


def _rectangle(value: str) -> set[Cell]:
    first, _, last = value.partition(":")
    (left, top), (right, bottom) = _cell(first), _cell(last or first)
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
