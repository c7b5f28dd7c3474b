"""The record files of five in a row: Gomocup's .psq, SGF's game 4, PlayOK's and renju.net's."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from xml.etree import ElementTree

from ..rules.bits import Cell
from ..rules.errors import IllegalMoveError, NotationError, UnsupportedError, quoted
from ..rules.five import FivePosition
from ..rules.position import Move, Position, Side, cell_name
from ..rules.rules import Rules, resized
from .move_lists import read_moves
from .moves import replayed
from .record import Diagram, Page, ReadOptions, Record, cells_from_top
from .symbols import diagram_of

GOMOCUP_RULES = {"freestyle": 0, "standard": 1, "renju": 4}
"""The protocol's numbers, which some programs also write in SGF."""
_OTHER_NAMES = {str(number): rule for rule, number in GOMOCUP_RULES.items()} | {
    **dict.fromkeys(("free", "free-style", "gomoku", "fastgame"), "freestyle"),
    "rif": "renju",
}
_PSQ_HEADER = re.compile(r"\W*piskvorky\W+(\d{1,3}) ?x ?(\d{1,3})", re.IGNORECASE)
_PSQ_MOVE = re.compile(r"(\d{1,3}) (\d{1,3})( -?\d[\d. ]*)?", re.ASCII)
_PSQ_RULE = re.compile(r"-?\d+ (renju|standard|caro|freestyle|fastgame)", re.IGNORECASE)
_SGF_START = re.compile(r"\(\s*;[\s;(]*+([A-Za-z]+\s*\[|\)\s*$)")
_SGF_CHARSET = re.compile(rb"\s*\(\s*;.*?(?<![A-Z])CA\[([\w.:-]{1,40})\]", re.DOTALL)
_TOKEN = re.compile(r"\s*(?:([();])|([A-Za-z]+)|\[((?:[^\\\]]|\\.)*+)\])", re.DOTALL)
# In the wrong encoding, a name's last byte can swallow its bracket, and so the next property.
_RUNS_ON = re.compile(r"\b(A?[BW]|PL|RU|SZ|GM)\[[^\[\]]*$")
_MOVES, _STONES = {"B": Side.FIRST, "W": Side.SECOND}, {"AB": Side.FIRST, "AW": Side.SECOND}
_TAKE_OVER = "take-over"
_TAG = re.compile(r'^[ \t]*\[(\w+) "(.*)"\][ \t]*$', re.MULTILINE)
_SWAP_WORD = re.compile(r"(?<!\S)(white|black|--)(?!\S)", re.IGNORECASE)
_XML_START = re.compile(r"\s*<(\?xml|database|games?)\b")
_PLAYOK_GOMOKU = "61"


def from_top(cell: Cell, rules: Rules) -> Cell:
    """Gomocup and SGF count rows from the top. This goes both ways."""
    return cell[0], rules.height - 1 - cell[1]


def write_psq(start: Position, moves: Sequence[Move]) -> str:
    """`0:0` says that both players are people. The last line has the winner, or 0, and the rule."""
    rules, outcome = start.rules, replayed(start, moves).outcome()
    cells = (from_top(start.landing(move), rules) for move in moves)
    winner = outcome.winner + 1 if outcome and outcome.winner is not None else 0
    return "\n".join(
        [
            f"Piskvorky {rules.width}x{rules.height}, 0:0, 0",
            *(f"{x + 1},{y + 1},0" for x, y in cells),
            "-1",
            f"{winner},{rules.rule.title()}",
        ]
    )


def read_psq(page: Page, options: ReadOptions) -> Record | None:
    """A header, `x,y,milliseconds` for each move, and then names and a result."""
    lines = list(enumerate(page.text.split("\n"), 1))
    at, header = next(((n, h) for n, line in lines if (h := _PSQ_HEADER.match(line))), (0, None))
    if not header:
        return None
    rules, cells, rule = _five_on(header[1], header[2]), [], ""
    after_moves: tuple[int, str] | None = None
    for number, line in lines[at:]:
        words = re.sub(r"[\s,;|\"]+", " ", line).strip()
        move = _PSQ_MOVE.fullmatch(words)
        if (
            move
            and not after_moves
            and rules.has_cell(cell := (int(move[1]) - 1, int(move[2]) - 1))
        ):
            cells.append(from_top(cell, rules))
        elif named := _PSQ_RULE.match(words):
            rule = named[1]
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
    return Record(cells=tuple(cells), rules=_under(rule, rules, cells, options))


def begins_record(line: str) -> bool:
    """Whether a record starts on this line and goes on below it."""
    starts = _PSQ_HEADER.match(line) or _XML_START.match(line) or re.match(r'\s*\[GameType "', line)
    return bool(starts or re.match(r"\s*\(\s*;[^)]*$", line))


def write_sgf(start: Position, moves: Sequence[Move]) -> str:
    rules = start.rules

    def point(cell: Cell) -> str:
        return "[{}{}]".format(*(ascii_lowercase[n] for n in from_top(cell, rules)))

    rule = rules.rule.title() + f" {_TAKE_OVER}" * rules.take_over
    root = f"FF[4]GM[4]SZ[{rules.width}]RU[{rule}]"
    for name, side in _STONES.items():
        if cells := [cell for cell, owner in start.pieces().items() if owner is side]:
            root += name + "".join(map(point, cells))
    if start.pieces() or start.turn is Side.SECOND:
        root += f"PL[{'BW'[start.turn]}]"
    cells = [start.landing(move) for move in moves]
    nodes = (f";{'BW'[ply % 2]}{point(cell)}" for ply, cell in enumerate(cells, start.turn))
    return f"(;{root}{''.join(nodes)})"


def declared_encoding(data: bytes) -> str | None:
    """The one that an SGF file names in its CA property."""
    found = _SGF_CHARSET.match(data)
    return found[1].decode() if found else None


def read_sgf(page: Page, options: ReadOptions) -> Record | None:
    """The set-up stones and the main line."""
    if not (start := _SGF_START.search(page.text)):
        return None
    properties = list(_main_line(page.text, start.start()))
    root = {"GM": "4", "SZ": str(Rules.FIVE.width), "RU": ""} | dict(properties)
    if root["GM"] != "4":
        raise UnsupportedError(
            "this SGF is of game {game}, and five in a row is game 4", game=quoted(root["GM"])
        )
    rules = _five_on(root["SZ"].partition(":")[0], root["SZ"].rpartition(":")[2])
    pieces: dict[Cell, Side] = {}
    moves: list[Cell | None] = []
    turn = None
    for name, value in properties:
        if name in (*_STONES, "AE") and moves:
            raise UnsupportedError("this SGF sets up stones in the middle of the game")
        if name == "PL" and not moves:
            turn = _MOVES.get(value.upper())
        elif name in _STONES:
            pieces |= dict.fromkeys(_rectangle(value, rules), _STONES[name])
        elif name == "AE":
            pieces = {cell: pieces[cell] for cell in pieces.keys() - _rectangle(value, rules)}
        elif name in _MOVES:
            turn = turn if moves else _MOVES[name]
            if (_MOVES[name] + len(moves)) % 2 != turn:
                raise NotationError("move {number}: one side moves twice", number=len(moves) + 1)
            is_pass = not value or (value == "tt" and rules.width < 20)
            moves.append(None if is_pass else _cell(value, rules))
    if turn is None:
        stones = ["bw"[pieces[cell]] if cell in pieces else "." for cell in cells_from_top(rules)]
        turn = diagram_of(rules, stones, [], options).turn
    board, cells = _after_passes(Diagram(rules, pieces, turn), moves)
    # Swap2 only settles who plays which colour.
    rule = re.sub(rf"{_TAKE_OVER}|swap ?2", "", root["RU"]).strip(" ,+-")
    rules = _under(rule, rules, [] if board.pieces else cells, options)
    rules = rules.with_take_over(_TAKE_OVER in root["RU"])
    return Record(board if board.pieces or board.turn else None, cells=tuple(cells), rules=rules)


def _after_passes(board: Diagram, moves: list[Cell | None]) -> tuple[Diagram, list[Cell]]:
    """Fourfall has no pass, so the game begins at the board after one. Two in a row cancel."""
    kept: list[Cell | None] = []
    for cell in moves:
        kept = kept[:-1] if cell is None and kept[-1:] == [None] else [*kept, cell]
    count = max((at for at, cell in enumerate(kept, 1) if cell is None), default=0)
    pieces = dict(board.pieces)
    for ply, cell in enumerate(kept[:count], board.turn):
        if cell and cell in pieces:
            raise IllegalMoveError("{cell} is taken", cell=cell_name(cell))
        if cell:
            pieces[cell] = Side(ply % 2)
    turn = Side((board.turn + count) % 2)
    return board._replace(pieces=pieces, turn=turn), list(filter(None, kept[count:]))


def read_playok(page: Page, options: ReadOptions) -> Record | None:
    """Tags as in chess, and numbered moves with a word where a player chose a colour."""
    found = _TAG.findall(page.text)
    tags, text = {name.lower(): value for name, value in found}, _TAG.sub("", page.text)
    kind, _, size = tags.get("gametype", "").partition(",")
    rule = tags.get("rule") or tags.get("rules") or tags.get("variant", "")
    is_renju = "renju" in rule.lower()
    if not (kind == _PLAYOK_GOMOKU or is_renju or re.search(r"\d (white|black)\s+\d+\. --", text)):
        return None
    if len(tags) < len(found):
        raise UnsupportedError("this file holds several games, and only one can be read")
    size = size.partition(",")[0].strip() or str((options.size or Rules.FIVE.size)[0])
    # A pair that has only words still has its number.
    cells = _cells_in(re.sub(r"(?<!\S)\d+\.", " ", _SWAP_WORD.sub("", _numbered(text))))
    rule = rule or options.rule or "standard"
    return Record(cells=cells, rules=_under(rule, _five_on(size, size), cells, options))


def _numbered(text: str) -> str:
    numbers = [int(each) for each in re.findall(r"(?<!\S)(\d{1,9})\.", text)]
    if numbers != list(range(1, len(numbers) + 1)):
        raise NotationError("the move numbers do not run 1, 2, 3, so moves may be missing")
    return text


def read_rif(page: Page, options: ReadOptions) -> Record | None:
    """renju.net's database, cut down to one game."""
    if not _XML_START.match(page.text):
        return None
    try:
        root = ElementTree.fromstring(page.text.strip())
    except ElementTree.ParseError as error:
        raise NotationError(
            "the XML is cut short or damaged at line {line}", line=error.position[0]
        ) from None
    games = list(root.iter("game"))
    if games[1:]:
        raise UnsupportedError("this file holds several games, and only one can be read")
    if not games or (moves := games[0].findtext("move")) is None:
        raise NotationError("the XML has no game with moves")
    # The database has Gomoku too, which only its table of rules shows.
    names = {each.get("id"): each.get("name", "") for each in root.iter("rule")}
    name = names.get(games[0].get("rule"), "" if games[0].get("rule") != "1" else "rif").lower()
    rule = "standard" if "gomoku" in name else "renju" if name else options.rule or "renju"
    cells = _cells_in(moves)
    return Record(cells=cells, rules=_under(rule, Rules.FIVE, cells, options))


def _cells_in(text: str) -> tuple[Cell, ...]:
    record = read_moves(text, apart=True, pops=False)
    if record.columns:
        raise NotationError(
            "a number is not a cell; in five in a row write a letter and a row, as in h8,i9"
        )
    return record.cells


def _under(name: str, rules: Rules, cells: Sequence[Cell], options: ReadOptions) -> Rules:
    """With the rule that the record names, or else the user's, or else the first that fits."""
    if name := name.lower() or options.rule or "":
        return resized(rules, rule=_OTHER_NAMES.get(name, name))
    for each in (rules, resized(rules, rule="standard")):
        start = FivePosition(each)
        with contextlib.suppress(IllegalMoveError):
            replayed(start, map(start.move_at, cells))
            return each
    return rules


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
                raise UnsupportedError("this file holds several games, and only one can be read")
            return
    raise NotationError("the SGF is cut short or damaged at character {at}", at=at + 1)


def _five_on(width: str, height: str) -> Rules:
    if not re.fullmatch("[0-9]{1,3}x[0-9]{1,3}", size := f"{width}x{height}"):
        raise NotationError("{text} is not a board's size", text=quoted(size))
    return resized(Rules.FIVE, (int(width), int(height)))


def _cell(point: str, rules: Rules) -> Cell:
    if not re.fullmatch(f"[a-{ascii_lowercase[rules.width - 1]}]{{2}}", point):
        raise NotationError("{text} is not an SGF point, such as hh", text=quoted(point))
    return from_top((ascii_lowercase.index(point[0]), ascii_lowercase.index(point[1])), rules)


def _rectangle(value: str, rules: Rules) -> set[Cell]:
    first, _, last = value.partition(":")
    (left, top), (right, bottom) = _cell(first, rules), _cell(last or first, rules)
    return {(x, y) for x in range(left, right + 1) for y in range(bottom, top + 1)}
