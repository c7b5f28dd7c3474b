"""A sentence as it is written in the source, translated each time that it is used.

A phrase is always a whole sentence or a whole label, with named placeholders, because word
order and plurals differ between languages.
"""

import gettext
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

    def __call__(self, **values: object) -> str:
        return _catalogue.gettext(self.english).format(**values)


@dataclass(frozen=True)
class Plural:
    """
    >>> Plural("{n} point", "{n} points")(2)
    '2 points'
    """

    one: str
    many: str

    def __call__(self, n: int, **values: object) -> str:
        return _catalogue.ngettext(self.one, self.many, n).format(n=n, **values)
