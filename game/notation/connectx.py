"""Kaggle ConnectX observations, and other objects in JSON or as Python prints them."""

import ast
import json
import warnings
from typing import Any

from ..rules.errors import NotationError, quoted
from .written import SIZES

_RULES = {"rows": 6, "columns": 7, "inarow": 4}


def unwrapped(text: str) -> str:
    """The object's position, as text in one of the other forms."""
    fields = _fields(text)
    for wrapper in ("configuration", "observation"):
        if isinstance(fields.get(wrapper), dict):
            fields = fields | _lowered(fields[wrapper])
    if any(fields.get(key, usual) != usual for key, usual in _RULES.items()):
        raise NotationError("only ConnectX with 6 rows, 7 columns and 4 in a row can be read")
    label = f"{fields['mode']}:" if fields.get("mode") in ("classic", "points", "five") else ""
    if "seats" in fields and isinstance(fields.get("board") or [], list):
        # One of our own saved games, whose moves follow its board.
        label = label.replace(":", " take-over:") if fields.get("take_over") else label
        rows = map(str, fields.get("board") or [])
        return "\n".join([label, *rows, f"moves: {fields.get('moves')}"])
    for key in ("board", "observation", "position", "moves"):
        if isinstance(value := fields.get(key), str | list):
            if key in ("board", "observation") and isinstance(value, list):
                _check_length(key, value)
            return f"{label}{value}{_turn_line(fields)}"
    raise NotationError('the object has no "board", "position" or "moves"')


def _check_length(key: str, cells: list[Any]) -> None:
    """A short board must not pass for a list of moves."""
    is_flat = not any(isinstance(cell, list | tuple) or len(str(cell)) > 6 for cell in cells)
    if is_flat and len(cells) not in (size.cells for size in SIZES):
        raise NotationError(
            '"{key}" has {cells} cells, and a board has 42; a list of columns goes under "moves"',
            key=key,
            cells=len(cells),
        )


def _fields(text: str) -> dict[str, Any]:
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):
                found = parse(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        if isinstance(found, dict):
            return _lowered(found)
    raise NotationError("the text begins with a brace, but is not one whole JSON object")


def _lowered(fields: dict[Any, Any]) -> dict[str, Any]:
    return {str(key).strip().lower(): value for key, value in fields.items()}


def _turn_line(fields: dict[str, Any]) -> str:
    mark = fields.get("mark")
    if mark is None or not fields.get("board"):
        return ""
    if str(mark).strip() not in ("1", "2", "1.0", "2.0"):
        raise NotationError('"mark" is 1 or 2, not {text}', text=quoted(str(mark)))
    return f"\nplayer {str(mark).strip()[0]} to move"
