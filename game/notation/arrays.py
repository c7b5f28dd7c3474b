"""What programs print: lists, arrays, JSON objects, and a whole board on one line."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from ..rules.errors import NotationError, UnsupportedError, quoted
from ..rules.position import Position, Side, cell_name
from ..rules.rules import HEIGHTS, MODES, WIDTHS, Rules
from .episodes import episode_as_text
from .moves import with_rows_turned
from .record import AmbiguousError, Choice, Page, ReadOptions, Record, cells_from_top, rules_of_size
from .symbols import SYMBOLS, diagram_of, symbol

_WRAPPER = re.compile(
    r"\b(?:np\.|numpy\.|torch\.)?(?:array|tensor|u?int\d+|float\d+)(?=\()|,\s*dtype=[\w.<'\"]+"
)
_SCALAR = re.compile(r"np\.int\d+\((-?\d+)\)")
_LIST = re.compile(r"(?:[\w.]+ ?[=:] ?)?([\[(].*[\])])[,;]?", re.DOTALL)
_ITEM = re.compile(r"""'[^']*'|"[^"]*"|[^\s,;\[\]()]+""")
_INNERMOST = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_AROUND_INNERMOST = re.compile(r"[\[(]\s*(?=[\[(][^\[\]()]*[\])])")
_FEWEST_CELLS = WIDTHS[0] * HEIGHTS[0]
NEEDS_SIZE = "the board has {cells} cells in one row, so its shape is not known; give --size WxH"
_NUMBER = re.compile(r"(\d{1,3})(?:\.0*)?", re.ASCII)
_FIELD = re.compile(r"[^\s,;|\"']+")
_TURN_KEY = re.compile(r"turn|to.?(move|play)|(current|next).?player|next|side(.?to.?move)?")
_LIKE_A_TURN_KEY = re.compile(r"(?<!re)turn|to.?(move|play)|next$|player$|mover")
# The data sets of UCI and Kaggle have this board only.
_USUAL = Rules.CLASSIC
_UCI_CELLS = sorted(cells_from_top(_USUAL))
UCI_HEADER = [cell_name(cell) for cell in _UCI_CELLS]


def read_list(page: Page, options: ReadOptions) -> Record | None:
    """A board or moves in brackets."""
    found = _LIST.fullmatch(_WRAPPER.sub("", _SCALAR.sub(r"\1", "\n".join(page.body))).strip())
    if not found:
        return None
    marks = [symbol(item) for item in _ITEM.findall(found[1])]
    groups = [len(_ITEM.findall(inside)) for inside in _INNERMOST.findall(found[1])]
    if len(groups) > 1 and max(groups) <= 1:
        # Brackets are drawn round each cell.
        return None
    height, layers = len(groups), len(_AROUND_INNERMOST.findall(found[1]))
    if height >= _FEWEST_CELLS and set(groups) == {2} and set(marks) <= {"0", "1"}:
        marks, height = from_planes(marks, options.turn), layers
    elif height > 1 and (len(set(groups)) > 1 or layers > 1 or groups[0] < WIDTHS[0]):
        raise NotationError(
            "a board is a list of rows of one length, not {rows} lists with {cells} cells in all",
            rows=height,
            cells=len(marks),
        )
    elif height == 1 and _are_rows(marks):
        marks, height = [symbol(mark) for mark in "".join(marks)], len(marks)
    flat = [rules for rules in options.boards() if rules.cells == len(marks)]
    if height > 1 and len(marks) % height == 0:
        rules = rules_of_size(len(marks) // height, height)
    elif flat and SYMBOLS.issuperset(marks):
        rules = flat[0]
    else:
        return _listed_columns(marks, options)
    return Record(diagram_of(rules, marks, page.captions, options))


def _are_rows(words: list[str]) -> bool:
    is_square = len({*map(len, words)}) == 1 and min(len(words), len(words[0])) >= WIDTHS[0]
    return is_square and SYMBOLS.issuperset("".join(words))


def _listed_columns(items: list[str], options: ReadOptions) -> Record | None:
    rules = options.chosen
    if len(items) >= _FEWEST_CELLS and SYMBOLS.issuperset(items) and options.first_column is None:
        raise NotationError(NEEDS_SIZE, cells=len(items))
    numbers = [_NUMBER.fullmatch(item) for item in items]
    columns = tuple(int(number[1]) for number in numbers if number)
    if len(columns) < len(items):
        if 2 * len(columns) <= len(items):
            return None
        raise NotationError(
            "item {number} of the list, {text}, is not a cell or a column",
            number=numbers.index(None) + 1,
            text=quoted(items[numbers.index(None)]),
        )
    first = options.first_column
    if first is None and columns and rules.gravity:
        if 0 not in columns and rules.move_count not in columns:
            raise AmbiguousError(
                "the list could count its columns from 0 or from 1; "
                "give --first-column 0 or --first-column 1"
            ).offering(Choice("first_column", each) for each in (0, 1))
        first = int(0 not in columns)
    return Record(columns=columns, first_column=first)


def from_planes(flags: list[str], turn: Side | None) -> list[str]:
    """PettingZoo gives each cell as two flags: the observer's disc, and the opponent's."""
    own, other = flags[::2], flags[1::2]
    observer = Side(own.count("1") < other.count("1")) if turn is None else turn
    marks = {("0", "0"): "0", ("1", "0"): str(observer + 1), ("0", "1"): str(2 - observer)}
    if not marks.keys() >= set(zip(own, other, strict=True)):
        raise NotationError("in an observation, a cell is [0, 0], [1, 0] or [0, 1]")
    return [marks[cell] for cell in zip(own, other, strict=True)]


def read_flat(page: Page, options: ReadOptions) -> Record | None:
    """A whole board on one line, top row first, with no brackets."""
    if len(page.body) != 1:
        return None
    words = re.split(r"[\s,;]+", page.body[0].strip(" \t,;"))
    for rules in options.boards():
        for length in (rules.cells, rules.width, 1):
            count = rules.cells // length
            cells, rest = words[:count], words[count:]
            marks = list(map(symbol, "".join(cells) if length > 1 else cells))
            if len(marks) != rules.cells or not SYMBOLS.issuperset(marks):
                continue
            if length > 1 and {*map(len, cells)} == {length}:
                # A bare number after it may be the turn, or a score.
                after = re.sub(r"^(?=[12]$)", "mark: ", " ".join(rest))
                return Record(diagram_of(rules, marks, [after, *page.captions], options))
            # With one more symbol, either end could be the stray one.
            if length == 1 and len(rest) <= 1 and not SYMBOLS.intersection(map(symbol, rest)):
                return Record(diagram_of(rules, marks, [*rest, *page.captions], options))
            if length == 1 and len(rest) == 1:
                raise NotationError(
                    "the row has one field more than a board; add a header that names the cells"
                )
    text = "".join(words).lower()
    is_board = len(text) >= _FEWEST_CELLS and SYMBOLS.issuperset(text) and text[0] not in "12"
    if is_board and options.first_column is None:
        raise NotationError(NEEDS_SIZE, cells=len(text))
    return None


def write_uci(position: Position) -> str:
    marks = {cell: "xo"[side] for cell, side in position.pieces().items()}
    return ",".join(marks.get(cell, "b") for cell in _UCI_CELLS)


def read_uci(page: Page, options: ReadOptions) -> Record | None:
    """A row of the UCI data: a1 to a6, then b1 to g6, in x, o and b. A result may follow."""
    fields = _FIELD.findall(page.body[0].lower()) if page.body else []
    if "b" not in fields or sum(map(fields.count, "xob")) < _USUAL.cells * 3 // 4:
        return None
    if len(page.body) > 1:
        raise NotationError(
            "there are several boards; give one, or a board a line on standard input"
        )
    if fields[0].isdecimal():
        del fields[0]
    if len(fields[-1]) > 1 or not fields[-1].isalpha():
        del fields[-1]
    if stray := [field for field in fields if field not in ("x", "o", "b")]:
        raise NotationError("{text} is not a UCI cell: x, o or b", text=quoted(stray[0]))
    if len(fields) != _USUAL.cells:
        raise NotationError("the UCI row has {cells} cells, and needs 42", cells=len(fields))
    by_cell = dict(zip(_UCI_CELLS, fields, strict=True))
    marks = [by_cell[cell].replace("b", ".") for cell in cells_from_top(_USUAL)]
    return Record(diagram_of(_USUAL, marks, page.captions, options))


def object_as_text(text: str) -> str:
    """The position in a Kaggle observation or episode, a saved game or the like, as text."""
    fields = unwrapped(_object(text))
    if isinstance(fields.get("steps"), list) and not fields.keys() & {"board", "moves"}:
        return episode_as_text(fields)
    label = _label(fields)
    if "seats" in fields and isinstance(rows := fields.get("board") or [], list):
        # A saved game, whose moves follow its board.
        moves = str(fields.get("moves"))
        moves = with_rows_turned(moves) if fields.get("version") in (1, 2) else moves
        return "\n".join([label, *map(str, rows), f"moves: {moves}"])
    for key in ("board", "observation", "position", "moves"):
        if not isinstance(value := fields.get(key), str | list):
            continue
        is_board = key in ("board", "observation") and isinstance(value, list)
        is_flat = all(isinstance(cell, int | float) for cell in value)
        if is_board and is_flat and (len(value) < _FEWEST_CELLS or not {*value} <= {-1, 0, 1, 2}):
            raise NotationError(
                '"{key}" is not a board of 0, 1 and 2; a list of columns goes under "moves"',
                key=key,
            )
        return "\n".join([f"{label}{value}", *captions_of(fields)])
    raise NotationError('the object has no "board", "position" or "moves"')


def replay_as_text(text: str) -> str | None:
    """None unless it is the JSON of a Kaggle episode."""
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        return None
    is_replay = isinstance(fields, dict) and "steps" in fields
    return episode_as_text(unwrapped(fields)) if is_replay else None


def unwrapped(given: Mapping[Any, Any]) -> dict[str, Any]:
    """With Kaggle's inner fields brought to the top, and every key in lower case."""
    fields = _lowered(given)
    for wrapper in ("configuration", "observation"):
        if isinstance(fields.get(wrapper), Mapping):
            fields = fields | _lowered(fields[wrapper])
    return fields


def _label(fields: dict[str, Any]) -> str:
    if isinstance(stored := fields.get("rules"), dict):
        try:
            return f"{Rules(**stored)}:"
        except TypeError:
            raise UnsupportedError("the object has rules that Fourfall does not know") from None
    rules = MODES.get(str(fields.get("mode"))) if "seats" in fields else None
    return f"{rules.with_take_over(bool(fields.get('take_over')))}:" if rules else ""


def captions_of(fields: Mapping[str, Any]) -> Iterator[str]:
    """What named fields say of the rules and the turn. A name that only hints gives no side."""
    numbers = {key: str(value) for key, value in fields.items() if _NUMBER.fullmatch(str(value))}
    for width, height in (("columns", "rows"), ("width", "height")):
        if width in numbers or height in numbers:
            size = numbers.get(width, _USUAL.width), numbers.get(height, _USUAL.height)
            yield "size: {:g}x{:g}".format(*map(float, size))
    for key, value in fields.items():
        side = " ".join(symbol(str(value)[:20]).split())
        if side in ("", "none"):
            continue
        if key in ("mode", "rule", "rules", "variant") and isinstance(value, str):
            yield f"mode: {' '.join(value.split())}"
        elif key in ("connect", "inarow") and key in numbers:
            yield f"connect: {float(value):g}"
        elif key == "size" and re.fullmatch("[0-9]+x[0-9]+", side):
            yield f"size: {side}"
        elif key in ("mark", "player"):
            yield f"mark: {side}"
        elif _TURN_KEY.fullmatch(key):
            yield f"turn: {side}"
        elif _LIKE_A_TURN_KEY.search(key):
            yield "turn: unknown"


def _object(text: str) -> dict[str, Any]:
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):
                found = parse(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        if isinstance(found, dict):
            return found
    raise NotationError("the text begins with a brace, but is not one whole JSON object")


def _lowered(fields: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key).strip().lower(): value for key, value in fields.items()}
