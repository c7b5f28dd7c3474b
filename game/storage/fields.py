"""Checking values that come from a file, where anything may have been put."""

import re
from typing import Any, TypeVar

from ..rules.errors import FourfallError

Value = TypeVar("Value")
Fields = dict[str, Any]
MALFORMED = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RecursionError,
    FourfallError,
)
"""What reading data of the wrong shape can raise."""


def checked(value: Any, kind: type[Value], allowed: Any = None) -> Value:
    """`value`, if it has that type and is among `allowed`. 40.0, "40", " Easy" are forgiven."""
    if kind is int and isinstance(value, str) and value.strip().isdecimal():
        value = int(value)
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    if allowed is not None and kind is str and isinstance(value, str):
        value = value.strip().lower()
    if type(value) is not kind or (allowed is not None and value not in allowed):
        raise ValueError(f"unexpected {value!r}")
    return value


def checked_id(text: str) -> str:
    """It may become a file's name."""
    if not re.fullmatch(r"[0-9A-Za-z]{1,40}", text):
        raise ValueError("the id is not letters and digits")
    return text
