"""In a language with no Latin letters, whatever is still readable has bypassed the catalogue."""

import gettext
import re

import pytest
from tours import games, screens

from fourfall.dev.bench.soak import Monkey
from fourfall.text import languages
from fourfall.text.phrases import use_catalogue
from fourfall.variants.modes import HEURISTIC_NAMES, VARIANTS

# The logo, and names that the commands use too.
OWN_NAMES = {"ur", "fall", "max", "min", *HEURISTIC_NAMES, *VARIANTS}


class Blotting(gettext.NullTranslations):
    def gettext(self, message):
        placeholder = r"(\{\w+:(?=[^}]*\|)|\{.*?\})"
        blotted = re.sub(f"{placeholder}|[A-Za-z]", lambda found: found[1] or "·", message)
        return blotted.replace("%b", "%m")

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


@pytest.fixture
def blotted(monkeypatch):
    monkeypatch.setattr(languages, "speak", lambda code: use_catalogue(Blotting()))
    yield
    use_catalogue(gettext.NullTranslations())


def readable(seen):
    """But for what the user gave: a path, a quoted text, a typed name, a game in SGF."""
    theirs = r"""\S*[/\\]\S*|\S+\.(py|txt)|'.*'|".*"|\w*WW\w*|\(;FF.*"""
    words = {
        word for text in seen for word in re.findall(r"[A-Za-z]{2,}", re.sub(theirs, "", text))
    }
    names = " ".join(languages.describe(code).name for code in languages.codes())
    return {word for word in words if word.lower() not in OWN_NAMES and word not in names}


def test_every_word_that_a_monkey_sees_came_through_gettext(blotted, player, home):
    # It is empty, because the names of other files are not ours to translate.
    (folder := home.parent / "files").mkdir()
    monkey, seen = Monkey(player, 5, folder), set()
    for _ in range(1000):
        monkey.act()
        seen.update(player.app.written)
    assert len(seen) > 150
    assert readable(seen) == set()


@pytest.mark.parametrize("tour", [screens, games])
def test_every_word_on_a_tour_came_through_gettext(blotted, player, tour):
    assert readable({text for _ in tour(player) for text in player.sees()}) == set()
