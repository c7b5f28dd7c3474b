"""A sentence as it is written in the source, translated each time that it is used.

A phrase is always a whole sentence or a whole label, with named placeholders, because word
order and plurals differ between languages. `make languages` finds each by its literal text.

A sentence about a line is written as for four in a row, and is called with `connect`. {four} is
then the line's length as a word, and {three} is one less. !p gives the word's plural, and !c a
capital letter, as in the German "{four!c}er".

>>> Phrase("{three!c} discs of a {four}, and no {four!p}")(connect=6)
'Five discs of a six, and no sixes'

A placeholder for a player may give two wordings. The first has % for the name, and the second is
for the player who is reading.

>>> [Phrase("{name:% wins|You win} in 3")(name=name) for name in addressed(("Ana", "Pip"), 0)]
['You win in 3', 'Pip wins in 3']
"""

import contextlib
import gettext
import string
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..rules.rules import Rules

_catalogue = gettext.NullTranslations()
_borrowed: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")


def use_catalogue(catalogue: gettext.NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


@contextlib.contextmanager
def borrowing(catalogue: gettext.NullTranslations) -> Iterator[None]:
    """For this thread alone, so that a guest's language never reaches the window."""
    token = _borrowed.set(catalogue)
    try:
        yield
    finally:
        _borrowed.reset(token)


class _Reader(str):
    """The name of the player who is reading."""


def is_reader(name: str) -> bool:
    return isinstance(name, _Reader)


def addressed(names: tuple[str, str], reader: int | None) -> tuple[str, str]:
    """The same names, but a phrase that can say "you" to the side `reader` now does."""
    first, second = (_Reader(name) if side == reader else name for side, name in enumerate(names))
    return first, second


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
            return _borrowed.get(_catalogue).pgettext(self.sense, self.english)
        return _borrowed.get(_catalogue).gettext(self.english)

    def in_english(self, **values: object) -> str:
        return _filled(self.english, self.english, values)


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
        translation = _borrowed.get(_catalogue).ngettext(self.one, self.many, n)
        return _filled(translation, english, values | {"n": n})


class Wording(NamedTuple):
    """One thought, where its words differ for five in a row, or when its move is a pop.

    >>> Wording(Phrase("Drop {four} discs"), Phrase("Place {four} stones"))(Rules.FIVE)
    'Place five stones'
    """

    discs: Phrase | Plural
    stones: Phrase | Plural | None = None
    pop: Phrase | None = None
    """It may name the pop's {column}."""

    def under(self, rules: Rules) -> Phrase | Plural:
        return self.discs if rules.gravity else self.stones or self.discs

    def __call__(self, rules: Rules, /, **values: Any) -> str:
        return self.under(rules)(connect=rules.connect, **values)


_THOUSANDS = Phrase(",", sense="between the thousands of a number")
_DECIMALS = Phrase(".", sense="before the decimals of a number")


def number(value: float, form: str = "") -> str:
    """As `format`, with the language's own separators."""
    text = format(value, form)
    if text.isdigit():
        return text
    return text.translate({ord(","): _THOUSANDS.template, ord("."): _DECIMALS.template})


_NUMBERS = Phrase("two, three, four, five, six", sense="for {four} and {three}")
_PLURALS = Phrase("twos, threes, fours, fives, sixes", sense="lines of each length, for {four!p}")
_SHORT_BY = {"four": 0, "three": 1}


@dataclass
class _Formatter(string.Formatter):
    is_translated: bool

    def get_value(self, key: int | str, args: Sequence[Any], values: Mapping[str, Any]) -> object:
        if key in _SHORT_BY:
            return _Length(values["connect"] - _SHORT_BY[key])
        return super().get_value(key, args, values)

    def convert_field(self, value: object, conversion: str | None) -> object:
        if not isinstance(value, _Length):
            return super().convert_field(value, conversion)
        words = _PLURALS if conversion == "p" else _NUMBERS
        word = (words.template if self.is_translated else words.english).split(", ")[value - 2]
        return word.capitalize() if conversion == "c" else word

    def format_field(self, value: object, form: str) -> str:
        if "|" in form:
            named, you = form.split("|")
            return you if isinstance(value, _Reader) else named.replace("%", str(value))
        return number(value, form) if isinstance(value, int | float) else format(value, form)


class _Length(int):
    """A number that is written as a word."""


def _filled(translation: str, english: str, values: Mapping[str, object]) -> str:
    try:
        return _Formatter(translation != english).vformat(translation, (), values)
    except (LookupError, ValueError, AttributeError, TypeError):
        # A translator's slip in a placeholder must not stop the game.
        return _Formatter(is_translated=False).vformat(english, (), values)
