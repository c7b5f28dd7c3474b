import random
import time

import pytest
from support import match_of

from fourfall.players.custom import Custom
from fourfall.players.player import choose
from fourfall.players.thinker import Thinker
from fourfall.rules.rules import Rules


def test_a_new_request_stops_an_endless_search_and_drops_its_result():
    thinker, position = Thinker("test"), match_of("-", Rules.POINTS).position
    endless = thinker.ask(
        lambda control: choose(Custom(30, pruning=False), position, random.Random(), control)
    )
    while endless.control.nodes < 1000 and not endless.finished.is_set():
        time.sleep(0.005)
    quick = thinker.ask(lambda control: 7)
    assert quick.finished.wait(60)
    assert (endless.take(), quick.take()) == (None, 7)
    thinker.close()
    assert quick.take() is None


def test_an_error_reaches_the_asker_and_the_thread_lives_on():
    thinker = Thinker("test")
    broken = thinker.ask(lambda control: 1 / 0)
    broken.finished.wait(60)
    with pytest.raises(ZeroDivisionError):
        broken.take()
    assert thinker.ask(lambda control: 1).finished.wait(60)
    thinker.close()
