"""Moves as people write them: `4453`, `4 4 5 3`, `1. d1 d2 2. e1 c1`, `h8_i9`, or in a link."""

import re
from collections.abc import Sequence

from ..rules.errors import NotationError, quoted
from ..rules.position import Move, Position, cell_name
from .moves import EMPTY, check_length
from .record import Page, ReadOptions, Record

_MOVE_NUMBER = re.compile(r"(?<![\w.])(\d{1,3})(?:\.++(?!\d{3})|[):])", re.ASCII)
_RESULT = re.compile(r"\s(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$")
_GAP = r"""[\s,;_/|>"'\[\]()!?+#.–-]*+"""
_CELL = re.compile(rf"([a-z]) ?(\d{{1,2}})(?!\d){_GAP}", re.ASCII)
_ROW_NUMBER = re.compile(rf"(\d{{1,3}}){_GAP}", re.ASCII)
_BEFORE_CELLS = re.compile(rf"{_GAP}(?=(?:1{_GAP})?([a-z] ?)\d)", re.ASCII)
COLUMN = r"p?(?:1[0-2]|[0-9])"
"""A drop or a pop, on the widest board."""
_JOINED_COLUMNS = re.compile(rf"{COLUMN}( ?(-|->|>|_) ?{COLUMN}){{2,}}")
_ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+")
_SEPARATORS = re.compile(r"[\s,;|\"'`]+")
_LINK = re.compile(r"(?<!\S)(?=\S*?(?:https?://|gamesolver\.org|\?pos=))\S+", re.IGNORECASE)
_LINKED_MOVES = re.compile(r"[?&#;]pos=([0-9]*)(?![\w%+]|[,.-]\d)", re.IGNORECASE)
_LIKE_MOVES = re.compile(
    r"(?<![\w.:/-])(?<!game )(?<!#)([1-7]{3,}|[a-t]\d\d?[\s,_]+[a-t]\d\d?)(?![\w:/-])", re.I
)
_TAG = re.compile(r'\s*\[\w+ ".*"\]\s*')


def write_cells(start: Position, moves: Sequence[Move]) -> str:
    """A numbered line for each pair of moves."""
    names, position = [], start
    for move in moves:
        names.append(cell_name(position.landing(move)))
        position = position.play(move)
    pairs = (" ".join(names[at : at + 2]) for at in range(0, len(names), 2))
    return "\n".join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1))


def read_link(page: Page, options: ReadOptions) -> Record | None:
    """Pascal Pons' web solver, and others that take `?pos=`."""
    links = " ".join(_LINK.findall(page.text))
    games = set(_LINKED_MOVES.findall(links))
    if not links or not (games or links == page.text.strip()):
        return None
    if len(games) != 1:
        raise NotationError("a link must hold one game, as in ?pos=4453")
    require_no_moves(_LINK.sub("", page.text).split("\n"))
    return Record(columns=tuple(games.pop()), first_column=1)


def require_no_moves(captions: Sequence[str]) -> None:
    for caption in captions:
        if _LIKE_MOVES.search(caption) and not _TAG.fullmatch(caption):
            raise NotationError(
                "{text} has moves among other text; give the moves alone",
                text=quoted(caption.strip()),
            )


def is_numbered(text: str) -> bool:
    return bool(_MOVE_NUMBER.match(text.lstrip(" \t\"'")))


def read_moves(text: str, *, apart: bool, pops: bool = True) -> Record:
    """All of `text` is moves, but for move numbers and a result.

    `apart` is whether each number is one move, and not a move for each digit.
    `pops` is whether a first move such as `p4` is a pop, and not a cell.
    """
    text = _RESULT.sub("", text.strip().lower())
    if is_numbered(text):
        text = re.sub("[!?]|(?<=[0-9])-(?=[0-9])", " ", _without_numbers(text, apart))
    if (before := _BEFORE_CELLS.match(text)) and not (pops and before[1] == "p"):
        return _cells(text, before.end())
    check_length(text)
    if _ROUNDED.fullmatch(text):
        raise NotationError(
            "a spreadsheet has rounded the moves to {text}; format their column as text",
            text=quoted(text.upper()),
        )
    if _JOINED_COLUMNS.fullmatch(text):
        text = re.sub("[>_-]", " ", text)
    words = list(filter(None, _SEPARATORS.split(text)))
    if words == [EMPTY]:
        return Record()
    if not re.match(r"$|p?[0-9]|-|draw$", "".join(words)):
        raise NotationError(
            "{text} is not a game or a board in any known notation; write moves as in 4453, "
            "or cells as in d1 d2",
            text=quoted(text),
        )
    # `4,4,11` is from a wider board, though `44 11 4` is not.
    apart = apart or (all(re.fullmatch(COLUMN, w) for w in words) and 1 in map(len, words[:-1]))
    columns = re.findall(rf"draw|p?[0-9]{'{1,50}' * apart}|\S", " ".join(words))
    if stray := [each for each in columns if not re.fullmatch("draw|p?[0-9]+", each)]:
        raise NotationError("{text} is not a column", text=quoted(stray[0]))
    return Record(columns=tuple(columns))


def _without_numbers(text: str, apart: bool) -> str:
    _, *parts = _MOVE_NUMBER.split(text)
    numbers, moves = [int(each) for each in parts[::2]], parts[1::2]
    # `1. d1 1... c1` repeats a number, and some count every move but write only the odd ones.
    distinct = list(dict.fromkeys(numbers))
    counts = [list(range(1, step * len(distinct) + 1, step)) for step in (1, 2)]
    if distinct not in counts or numbers != sorted(numbers) or not all(map(str.strip, moves[:-1])):
        raise NotationError("the move numbers do not run 1, 2, 3, so moves may be missing")
    one_move = r"[a-z] ?\d+|\d" + "+" * apart
    if moves[1:] and any(len(re.findall(one_move, each)) > 2 for each in moves):
        raise NotationError(
            "there are several lines of moves; give one game, or a game a line on standard input"
        )
    return " ".join(moves)


def _cells(text: str, at: int) -> Record:
    cells, rows = [], 0
    while at < len(text):
        # A table numbers its rows without a dot.
        if (number := _ROW_NUMBER.match(text, at)) and int(number[1]) == rows + 1:
            at, rows = number.end(), rows + 1
        elif name := _CELL.match(text, at):
            cells.append((ord(name[1]) - ord("a"), int(name[2]) - 1))
            at = name.end()
        else:
            raise NotationError(
                "{text} is not a cell; write a letter and a row, as in d1 or h8",
                text=quoted(re.split(r"[\s,;]", text[at:])[0]),
            )
    return Record(cells=tuple(cells))
