"""The languages that the window speaks: English, and one for each catalogue in the assets."""

import functools
import gettext
import io
import itertools
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..bootstrap import asset
from ..rules.errors import FileError
from .phrases import use_catalogue

if TYPE_CHECKING:
    import polib

AUTOMATIC, ENGLISH = "auto", "en"
FOLDER = "languages"
NAME_HEADER, MACHINE_HEADER = "X-Language-Name", "X-Machine-Translated"


class Language(NamedTuple):
    name: str
    """In the language itself."""
    is_machine_made: bool = False


def catalogue_path(code: str) -> Path:
    return asset(FOLDER) / f"{code}.po"


def codes() -> list[str]:
    """Such as "de" and "pt-br"."""
    return [ENGLISH, *sorted(path.stem for path in asset(FOLDER).glob("*.po"))]


def best_match(locales: Iterable[str]) -> str:
    """The first of the user's locales that we have, with its country or without.

    >>> best_match(["xx_XX", "de_AT.UTF-8", "es"])
    'de'
    """
    known = codes()
    for locale in locales:
        code = re.split("[.@]", locale)[0].lower().replace("_", "-")
        for candidate in (code, code.partition("-")[0]):
            if candidate in known:
                return candidate
    return ENGLISH


def speak(code: str) -> None:
    """Raises FileError, and speaks English, if the catalogue cannot be read."""
    use_catalogue(gettext.NullTranslations())
    use_catalogue(catalogue(code))


def catalogue(code: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if code == ENGLISH else _compiled(catalogue_path(code))


def describe(code: str) -> Language:
    return Language("English") if code == ENGLISH else _described(catalogue_path(code))


def read_catalogue(path: Path, *, header_only: bool = False) -> "polib.POFile":
    # Imported late: the commands, and a window in English, never need it.
    import polib

    try:
        with path.open(encoding="utf-8-sig") as file:
            text = "".join(itertools.takewhile(str.strip, file) if header_only else file)
        return polib.pofile(text, encoding="utf-8", wrapwidth=0)
    except (OSError, ValueError) as error:
        raise _damaged(path, error) from None


@functools.cache
def _described(path: Path) -> Language:
    try:
        header = read_catalogue(path, header_only=True).metadata
    except FileError:
        header = {}
    return Language(header.get(NAME_HEADER) or path.stem, header.get(MACHINE_HEADER) == "yes")


@functools.cache
def _compiled(path: Path) -> gettext.GNUTranslations:
    """What is untranslated or marked fuzzy is left out, and so stays English."""
    try:
        return gettext.GNUTranslations(io.BytesIO(read_catalogue(path).to_binary()))
    except (LookupError, ValueError) as error:
        raise _damaged(path, error) from None


def _damaged(path: Path, error: Exception) -> FileError:
    # Not a template: there is no catalogue to translate it with.
    return FileError(f"the language file {path.name} cannot be used: {error}")
