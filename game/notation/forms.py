"""Finds which form a text is in, and reads it."""

import contextlib
import re
from dataclasses import replace

from ..rules.errors import NotationError, UnsupportedError
from . import connectx
from .board_file import LARGEST_FILE, read_board
from .cells import read_cells
from .columns import read_columns
from .diagram import read_diagram
from .encoding import plain
from .label import board_and_moves, read_label
from .link import read_link
from .lists import read_flat, read_list
from .marks import DIGITS
from .psq import read_psq
from .sgf import read_sgf
from .table import read_header
from .uci import read_uci
from .written import DROP_SIZE, Assumed, Diagram, Note, Written

LONGEST_RECORD = LARGEST_FILE
_PREFIX = re.compile(r"\s*(?:moves|position|pos|game|board) ?[:=](?= ?\S)", re.IGNORECASE)
_NUMBERED_GAME = re.compile(r"\s*(?:game|position) ?#?\d+ ?:(?= ?\S)", re.IGNORECASE)
_TURN_LINE = re.compile(r"\n[^\n{}]{1,20} to move$", re.IGNORECASE)
_WORD = re.compile(r"(?<![^\W\d_])(?!array|tensor|dtype|int\d|float|none|null)[^\W\d_]{3}")
# A line that begins with a move, assigns a list, or is one.
_DATA = re.compile(r"\W*(\d|[a-zA-Z]\d)|\w+ ?= ?\S*[\[(]|\s*\[([^,]*,){6}")
_COMMENT = re.compile(r"^[ \t]*+(//|#).*", re.MULTILINE)
_DIGIT_ROW = re.compile(r"^[ \t\"]*(?:[012][ \t,;\"]*){5,9}$", re.MULTILINE)


def read_written(text: str) -> Written:
    if len(text) > LONGEST_RECORD:
        raise UnsupportedError(
            "a game or board is at most {most} characters long", most=f"{LONGEST_RECORD:,}"
        )
    text = plain(text)
    if (code := _COMMENT.sub("", text).strip()).startswith("{"):
        end = turn.start() if (turn := _TURN_LINE.search(code)) else len(code)
        text = plain(connectx.unwrapped(code[:end])) + code[end:]
    mode, take_over, text = read_label(text)
    if not mode:
        return _unlabelled(text)
    first, then = board_and_moves(text)
    written = _unlabelled(first if first.strip() else then)
    if first.strip() and then.strip():
        if not written.board:
            raise NotationError("only a board can come before the line of moves")
        moves = _moves(then)
        written = replace(moves, board=written.board, note=written.note or moves.note)
    if written.note and written.note.assumed is Assumed.STATED_TURN:
        # Fourfall labels what it copies, and its editor allows any counts.
        written = replace(written, note=None)
    return replace(
        written,
        mode=mode,
        take_over=take_over or written.take_over,
        first_column=None if written.is_list else 1,
    )


def _unlabelled(text: str) -> Written:
    if written := read_sgf(text) or read_psq(text):
        return written
    lines = [line for line in text.split("\n") if line.strip(" \t,;")]
    body, captions = _without_captions(lines)
    if sum(bool(read_uci(line) or read_flat(line)) for line in body[:2] if len(body) > 1) > 1:
        raise NotationError(
            "there are several boards; give one, or a board a line on standard input"
        )
    if len(body) == 1 and (header := next(filter(None, map(read_header, captions)), None)):
        return _unlabelled(header.position_in(body[0]))
    joined = "\n".join(body)
    written = read_uci(joined, captions) or read_flat(joined, captions) if len(body) == 1 else None
    written = written or _listed_or_drawn(text, joined, captions) or read_link(text)
    written = written or _moves(joined)
    if captions and not (written.board or written.note or written.first_column):
        return replace(written, note=Note(Assumed.SKIPPED, captions[0].strip()))
    return written


def _moves(text: str) -> Written:
    if prefix := _PREFIX.match(text) or _NUMBERED_GAME.match(text):
        text = text[prefix.end() :]
    return read_cells(text) or read_columns(text)


def _listed_or_drawn(text: str, body: str, captions: list[str]) -> Written | None:
    try:
        return read_list(body, captions) or _drawn(text)
    except NotationError:
        # Brackets may be drawn round each cell.
        with contextlib.suppress(NotationError):
            if drawn := _drawn(text):
                return drawn
        raise


def _drawn(text: str) -> Written | None:
    if "\n" not in text.strip() and "/" not in text:
        return None
    try:
        return read_diagram(text)
    except NotationError:
        if len(_DIGIT_ROW.findall(text)) < DROP_SIZE.rows - 2 or re.search(r"[|\[]", text):
            raise
    # The reader of board files names a fault's line and column.
    position, note = read_board(text.encode(errors="replace"))
    board = Diagram(DROP_SIZE, position.pieces(), position.turn, DIGITS)
    return Written(board, note=Note(Assumed.TURN) if note else None)


def _without_captions(lines: list[str]) -> tuple[list[str], list[str]]:
    """Lines of words above and below, such as a title or a header row, are set aside."""

    def is_caption(line: str) -> bool:
        if read_header(line) or line.lstrip().startswith("#"):
            return True
        has_data = _PREFIX.match(line) or _DATA.match(line)
        is_board = len(line) >= DROP_SIZE.cells and (read_uci(line) or read_flat(line))
        return bool(_WORD.search(line.lower())) and not has_data and not is_board

    kept = [at for at, line in enumerate(lines) if len(lines) == 1 or not is_caption(line)]
    if not kept:
        return lines, []
    return lines[kept[0] : kept[-1] + 1], lines[: kept[0]] + lines[kept[-1] + 1 :]
