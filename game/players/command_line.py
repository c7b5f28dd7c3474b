"""Commands as people write them on this system."""

import os
import re
import shlex

_IS_WINDOWS = os.name == "nt"
# A single quote opens only at the start of a word or a value, and closes only at a word's end.
_WINDOWS_QUOTATION = re.compile(r"""(?<![^\s=])'(.*?)'(?!\S)|"([^"]*)["]""", re.S)
_WINDOWS_WORD = re.compile(rf"""(?:{_WINDOWS_QUOTATION.pattern}|[^\s"])+""", re.S)


def split_command(command: str) -> list[str]:
    r"""Raises ValueError. On Windows, the marks in C:\O'Neil are ordinary characters."""
    if not _IS_WINDOWS:
        return shlex.split(command)
    if _WINDOWS_WORD.sub("", command).strip():
        raise ValueError("No closing quotation")
    return [_WINDOWS_QUOTATION.sub(r"\1\2", word[0]) for word in _WINDOWS_WORD.finditer(command)]


def shell_word(text: str) -> str:
    """Quoted for the user to type. Windows's command prompt knows only double quotes."""
    if not _IS_WINDOWS:
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'
