"""The bundled course, put to the solver."""

import pytest
from support import match_of

from fourfall.coach.best_play import BestPlay
from fourfall.coach.course import LAST_MOVE, bundled_course
from fourfall.engine.control import Control
from fourfall.engine.oracle import shared_oracle
from fourfall.engine.solver.book import book_key
from fourfall.rules.drop import DropPosition

COURSE = bundled_course()


def scores_of(position):
    return shared_oracle().column_scores(position, Control())


def test_the_repertoire_wins_against_every_best_reply_and_holds_nothing_else():
    layer, met = [DropPosition()], set()
    for _ in range(0, LAST_MOVE, 2):
        following = {}
        for position in layer:
            opening, scores = COURSE.opening_at(position), scores_of(position)
            assert scores[opening.move] == max(scores.values()) > 0
            assert list(opening.winning) == [move for move in scores if scores[move] > 0]
            replies = scores_of(after := position.play(opening.move))
            assert list(opening.replies) == [
                m for m in replies if replies[m] == max(replies.values())
            ]
            following |= {book_key(after.play(m)): after.play(m) for m in reversed(opening.replies)}
            met.add(book_key(position))
        layer = following.values()
    assert met == COURSE.repertoire.keys()
    assert all(book_key(match_of(each).position) in following for each in COURSE.stages[-1])


@pytest.mark.parametrize("number", range(len(COURSE.stages)))
def test_every_drill_is_won_and_as_far_from_a_plain_proof_as_its_stage(number):
    assert len(COURSE.stages[number]) >= 6
    for moves in COURSE.stages[number]:
        position = match_of(moves).position
        scores = scores_of(position).values()
        assert position.turn == 0 and 0 < sum(each > 0 for each in scores) <= len(scores) / 2
        away = BestPlay(Control()).win(position, max(scores)).winners_moves
        assert away == number + 1 or (number + 1 == len(COURSE.stages) and away > 1)
