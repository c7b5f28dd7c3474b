"""The table of formats, and the way from a text to the one that it is in."""

import re
from collections.abc import Callable
from dataclasses import replace

from ..rules.errors import NotationError, UnsupportedError, quoted
from ..rules.rules import FIVE_RULES, read_rules, read_size
from .arrays import object_as_text, read_flat, read_list, read_uci, replay_as_text
from .board_file import LARGEST_FILE
from .diagram import is_ruler, read_diagram
from .encoding import plain
from .gomoku import read_playok, read_psq, read_rif, read_sgf
from .move_lists import is_numbered, read_link, read_moves, require_no_moves
from .record import AmbiguousError, Choice, Page, ReadOptions, Record, exactly
from .symbols import turn_after_moves
from .tables import Rows, field_in, names_fields, read_header

LONGEST_RECORD = LARGEST_FILE
Format = Callable[[Page, ReadOptions], Record | None]
"""Gives None for text that is not its own. Its own it reads whole, or refuses."""

LABEL = re.compile(
    r"\s*((?:classic|points|five|popout)"
    r"(?: +(?:\d+ ?[x\xd7] ?\d+|connect +\d+|take-over|freestyle|renju|standard))*) ?:",
    re.IGNORECASE | re.ASCII,
)
RULE_LINE = re.compile(
    r"^[ \t]*+(?:(?:mode|rules?|variant) ?[:=][ \t]*+(.*\w).*|size ?[:=] ?(\d+ ?x ?\d+)[ \t,;]*"
    r"|connect ?[:=]? ?(\d{1,4})[ \t,;]*)$",
    re.IGNORECASE | re.MULTILINE,
)
_MOVES_LINE = re.compile(r"^[ \t]*moves:", re.IGNORECASE | re.MULTILINE)
_PREFIX = re.compile(r"\s*(?:(?:moves|position|pos|game|board) ?#?\d* ?[:=])(?= ?\S)", re.I)
_COMMENT = re.compile(r"^[ \t]*+(//|#).*", re.MULTILINE)
_OBJECT = re.compile(r"((?:[^{(\n]*+\n)*+)[ \t]*+(\{.*\})((?:\s[^}]*+)?)", re.DOTALL)
# Three letters that are neither code nor a run of pieces.
_WORD = re.compile(
    r"(?<![^\W\d_])(?!array|tensor|dtype|int\d|float|none|null|(?:[xo]+|[ry]+|[rb]+|[bw]+)(?![a-z]))"
    r"[^\W\d_]{3}",
    re.IGNORECASE,
)
# A line that begins with a move, assigns a list, or is one.
_DATA = re.compile(r"\W*(\d|[a-zA-Z]\d)|\w+ ?[=:] ?\S*[\[(]|\s*\[([^,]*,){6}|.*(\W[xob]){20}")
_ONE_TURN = re.compile(r"\W*(\d|(\d+\W+)?([a-z] ?\d\d?\W*){1,2})\W*", re.IGNORECASE)
_BARE_MOVES = re.compile(r"\s*(moves:.*\d.*|(p?(10|[1-9])[\s,]*){2,}|([a-t]\d\d?[\s,]*){2,})", re.I)


def check_size(text: str) -> None:
    if len(text) > LONGEST_RECORD:
        raise UnsupportedError(
            "a game or board is at most {most} characters long", most=f"{LONGEST_RECORD:,}"
        )


def read_record(text: str, options: ReadOptions, rows: Rows | None = None) -> Record:
    """`rows` has seen the earlier lines, if `text` is a line of a stream."""
    if len(text) > LONGEST_RECORD:
        # Only a replay is so long, and the other readers would take seconds over it.
        text = replay_as_text(text) or text
    check_size(text)
    text = plain(text)
    if found := _OBJECT.fullmatch(_COMMENT.sub("", text)):
        captions = [line for line in (found[1] + found[3]).split("\n") if line.strip()]
        if all(map(is_caption, captions)):
            text = "\n".join([plain(object_as_text(found[2])), *captions])
    stated, text = stated_rules(text), RULE_LINE.sub("", text)
    if label := LABEL.match(text):
        stated = _all_of(stated, exactly(read_rules(label[1])))
    options = options.joined(stated)
    record = _labelled(text[label.end() :], options) if label else _unlabelled(text, options, rows)
    if record.rules:
        _all_of(stated, exactly(record.rules))
    elif stated != ReadOptions():
        record = replace(record, rules=options.on(record.board))
    return record


def stated_rules(text: str) -> ReadOptions:
    """What lines such as `Mode: points` and `Size: 8x7` say."""
    stated = ReadOptions()
    for mode, size, connect in RULE_LINE.findall(text):
        line = ReadOptions(
            read_rules("five " * (mode.lower() in FIVE_RULES) + mode) if mode else None,
            size=read_size(size) if size else None,
            connect=int(connect) if connect else None,
        )
        stated = _all_of(stated, line)
    return stated


def _all_of(first: ReadOptions, second: ReadOptions) -> ReadOptions:
    try:
        return first.joined(second)
    except NotationError:
        raise NotationError("the text names more than one mode or size; leave one out") from None


def _labelled(text: str, options: ReadOptions) -> Record:
    options = replace(options, all_moves=True)
    first, *then = _MOVES_LINE.split(text, maxsplit=1)
    record = _unlabelled(first, options)
    if then and (record.columns or record.cells):
        raise NotationError("only a board can come before the line of moves")
    if then:
        record = replace(_unlabelled(then[0], options), board=record.board)
    first_column = 1 if record.first_column is None else record.first_column
    return replace(record, first_column=first_column)


def _unlabelled(text: str, options: ReadOptions, rows: Rows | None = None) -> Record:
    page = _page(text)
    for read in FORMATS:
        if record := read(page, options):
            if record.board and not record.rules and read is not _read_table:
                _require_board_alone(page)
            break
    else:
        record = _read_move_list(page, options, rows or Rows(options))
    if record.board or options.turn is not None or record.turn is not None:
        return record
    return replace(record, turn=turn_after_moves(page.captions))


def is_caption(line: str) -> bool:
    has_data = _PREFIX.match(line) or _DATA.match(line)
    return line.lstrip().startswith("#") or bool(_WORD.search(line) and not has_data)


def _page(text: str) -> Page:
    lines = [line for line in text.split("\n") if line.strip(" \t,;")]
    data = [at for at, line in enumerate(lines) if not is_caption(line)] or [0, len(lines) - 1]
    return Page(text, lines[data[0] : data[-1] + 1], lines[: data[0]] + lines[data[-1] + 1 :])


def _require_board_alone(page: Page) -> None:
    """Moves beside a board may have led to it, or may follow it."""
    for line in page.text.split("\n"):
        if _BARE_MOVES.fullmatch(line) and not is_ruler(line) and set(line) - set("012 ,\t"):
            raise NotationError(
                "{text} may come before the board or after it; leave it out, or to play it "
                'from the board, begin with a label such as "classic:"',
                text=quoted(line.strip()),
            )


def _read_table(page: Page, options: ReadOptions) -> Record | None:
    """A header, and under it one position or a game's moves. `--column N` needs no header."""
    lines = [line for line in page.text.split("\n") if line.strip(" \t,;")]
    inside = replace(options, column=None, all_moves=True)
    for at, line in enumerate(lines[:-1]):
        header = read_header(line, options)
        if not header or (len(header.names) == 1 and not options.column):
            continue
        require_no_moves(lines[:at])
        rows = [
            row
            for row in lines[at + 1 :]
            if not (is_caption(row) and not names_fields(line, row)) and not header.is_total(row)
        ]
        if not rows:
            raise NotationError("the table has no position")
        if header.is_move_log:
            # A label's columns count from 1, but Fourfall did not write this table.
            return replace(
                read_moves(header.moves_in(rows), apart=True, pops=options.usual.gravity),
                first_column=options.first_column,
            )
        if len(rows) > 1:
            raise NotationError(
                "the table has several rows; give one, or the whole table on standard input"
            )
        return read_record(header.position_in(rows[0]), inside)
    if options.column and len(page.body) == 1:
        return read_record(field_in(page.body[0], options.column), inside)
    return None


def _read_move_list(page: Page, options: ReadOptions, rows: Rows) -> Record:
    """Text in no other format can only be this, so this names its fault."""
    require_no_moves(page.captions)
    text = "\n".join(page.body)
    if prefix := _PREFIX.match(text):
        text = text[prefix.end() :]
    if len(page.body) <= 1:
        rows.headers += page.captions
        return read_moves(rows.position_in(text), apart=options.is_wide, pops=options.usual.gravity)
    record, lines = (
        read_moves(text, apart=options.is_wide, pops=options.usual.gravity),
        text.split("\n"),
    )
    firsts = "".join(found[1] for line in lines if (found := re.match(r"\W*(\d+)[\s,;|]+\d", line)))
    runs = (
        "".join(str(first + n % period) for n in range(len(lines)))
        for first in (0, 1)
        for period in (2, len(lines))
    )
    is_headed = any(names_fields(each, lines[0]) for each in page.captions)
    if record.columns and not is_numbered(text) and (is_headed or firsts in runs):
        raise NotationError(
            "this looks like a table; give it a header such as move,column, "
            "or write move numbers with dots, as in 1. 4 4"
        )
    if options.all_moves or is_numbered(text) or all(map(_ONE_TURN.fullmatch, lines)):
        return record
    raise AmbiguousError(
        "the lines could be one game or several; give a game a line on standard input, "
        'or for one game, begin with a label such as "classic:"'
    ).offering([Choice("all_moves", True)])


FORMATS: tuple[Format, ...] = (
    read_sgf,
    read_psq,
    read_rif,
    read_playok,
    read_list,
    read_diagram,
    _read_table,
    read_uci,
    read_flat,
    read_link,
)
