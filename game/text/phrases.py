"""A sentence as it is written in the source, translated each time that it is used.

A phrase is always a whole sentence or a whole label, with named placeholders, because word
order and plurals differ between languages. `make languages` finds each by its literal text.
"""

import gettext
import string
from collections.abc import Mapping
from dataclasses import dataclass

_catalogue = gettext.NullTranslations()


def use_catalogue(catalogue: gettext.NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


@dataclass(frozen=True)
class Phrase:
    """
    >>> Phrase("{name} wins")(name="Red")
    'Red wins'
    """

    english: str
    sense: str = ""
    """Tells a translator which meaning this is, and keeps it apart from the others."""

    def __call__(self, **values: object) -> str:
        return _filled(self.template, self.english, values)

    @property
    def template(self) -> str:
        if self.sense:
            return _catalogue.pgettext(self.sense, self.english)
        return _catalogue.gettext(self.english)

    def in_english(self, **values: object) -> str:
        return self.english.format(**values)


@dataclass(frozen=True)
class Plural:
    """
    >>> Plural("{n} point", "{n} points")(2)
    '2 points'
    """

    one: str
    many: str

    def __call__(self, n: int, **values: object) -> str:
        english = self.one if n == 1 else self.many
        return _filled(_catalogue.ngettext(self.one, self.many, n), english, values | {"n": n})


_THOUSANDS = Phrase(",", sense="between the thousands of a number")
_DECIMALS = Phrase(".", sense="before the decimals of a number")


def number(value: float, form: str = "") -> str:
    """As `format`, with the language's own separators."""
    text = format(value, form)
    if text.isdigit():
        return text
    return text.translate({ord(","): _THOUSANDS.template, ord("."): _DECIMALS.template})


class _Formatter(string.Formatter):
    def format_field(self, value: object, form: str) -> str:
        return number(value, form) if isinstance(value, int | float) else format(value, form)


def _filled(translation: str, english: str, values: Mapping[str, object]) -> str:
    try:
        return _Formatter().vformat(translation, (), values)
    except (LookupError, ValueError, AttributeError, TypeError):
        # A translator's slip in a placeholder must not stop the game.
        return english.format(**values)
