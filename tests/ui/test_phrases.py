import gettext
import re

import pytest

from game.bench.soak import Monkey
from game.text.phrases import use_catalogue
from game.variants.modes import HEURISTIC_NAMES


class Marking(gettext.NullTranslations):
    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


@pytest.fixture
def marked():
    use_catalogue(Marking())
    yield
    use_catalogue(gettext.NullTranslations())


def test_every_word_that_a_monkey_sees_came_through_gettext(marked, player, home):
    monkey, seen = Monkey(player, 5, home.parent), set()
    for _ in range(2500):
        monkey.act()
        seen.update(player.app.written)
    unmarked = {
        word
        for text in seen
        for word in re.findall(r"[A-Za-z]{2,}", re.sub("«.*»", "", text, flags=re.S))
    }
    own_names = {"ur", "fall", *(name.capitalize() for name in HEURISTIC_NAMES)}
    assert len(seen) > 150
    assert {
        word
        for word in unmarked
        if "WW" not in word
        and word not in own_names
        and not any(word in text and "/" in text for text in seen)
    } == set()
