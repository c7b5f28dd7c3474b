import datetime
import json
from collections import Counter
from pathlib import Path

import pytest

from fourfall.coach import puzzles
from fourfall.coach.puzzles import (
    MIDDLING,
    Goal,
    Theme,
    all_puzzles,
    effort,
    puzzle_of_the_day,
    puzzles_in,
    themes_of,
)
from fourfall.dev.make import puzzle_making
from fourfall.engine.control import Control
from fourfall.engine.oracle import shared_oracle
from fourfall.engine.scores import moves_to_win
from fourfall.rules.errors import FileError
from fourfall.rules.position import urgent_moves
from fourfall.rules.rules import Rules
from fourfall.text.puzzles import THEMES, task
from fourfall.variants.modes import CLASSIC

RELEASED = Path(__file__).parent / "samples" / "puzzles-v1.json"


def keeping(position, score):
    oracle = shared_oracle()
    return [
        move for move in position.legal_moves() if oracle.keeps(position, move, score, Control())
    ]


def answer_of(puzzle):
    (answer,) = keeping(puzzle.position, puzzle.task.score)
    return answer


def can_win_so(position, score, *, threatening):
    """Whether the win comes on time with every move a threat, or else with none."""
    if position.completing_moves(position.turn):
        return True
    for after in map(position.play, keeping(position, score)):
        if bool(blocks := after.completing_moves(position.turn)) == threatening and all(
            can_win_so(after.play(reply), score, threatening=threatening)
            for reply in blocks or after.legal_moves()
        ):
            return True
    return False


def is_true_of(puzzle):
    position, answer = puzzle.position, answer_of(puzzle)
    after, yellow = position.play(answer), position.turn
    length = moves_to_win(position, puzzle.score) if puzzle.goal is Goal.WIN else 0
    fours = after.completing_moves(yellow)
    is_calm_save = not length and not urgent_moves(position)
    wrong = [position.play(move) for move in position.legal_moves() if move != answer]
    under = sum(bool(each.completing_moves(yellow.other)) for each in wrong)
    return {
        Theme.FOUR: lambda: bool(after.lines(yellow)),
        Theme.BLOCK: lambda: not length and bool(position.lines_made_by(yellow.other, answer)),
        Theme.DOUBLE: lambda: length == 2 and len(fours) > 1,
        Theme.STACKED: lambda: length == 2 and after.play(*fours).completing_moves(yellow) == fours,
        Theme.UNDER: lambda: is_calm_save and under >= len(wrong) / 2,
        Theme.FORCING: lambda: length > 2 and can_win_so(position, puzzle.score, threatening=True),
        Theme.SAVE: lambda: is_calm_save,
        Theme.ZUGZWANG: lambda: (
            length > 1 and can_win_so(position, puzzle.score, threatening=False)
        ),
        Theme.QUIET: lambda: (
            length > 1 and not can_win_so(position, puzzle.score, threatening=True)
        ),
        Theme.POINTS: lambda: puzzle.variant.rules.counts_points and puzzle.score > 0,
    }[puzzle.theme]()


@pytest.mark.parametrize("theme", themes_of(Rules.CLASSIC))
def test_every_puzzle_has_one_answer_and_the_theme_that_it_claims(theme):
    found = puzzles_in(theme)
    assert 70 <= len(found) <= 150 and found == sorted(found, key=effort) and THEMES[theme]()
    assert [each.moves for each in found if not is_true_of(each)] == []
    assert [puzzle_making.rechecked(each, Control()) for each in found] == found


def test_there_are_a_thousand_and_no_two_alike():
    distinct = set(map(puzzle_making._identity, all_puzzles()))
    assert len(distinct) == len(all_puzzles()) >= 1000


def test_every_released_puzzle_is_kept():
    released = {tuple(row) for row in json.loads(RELEASED.read_bytes())["puzzles"]}
    assert len(released) == 240 and released <= {(*each.key, each.score) for each in all_puzzles()}


def test_the_daily_puzzle_is_middling_and_does_not_repeat_within_a_year(monkeypatch):
    monkeypatch.setattr(puzzles, "read_solvable", lambda *_: pytest.fail("a position was parsed"))
    all_puzzles.cache_clear()
    days = (datetime.date(2027, 1, 1) + datetime.timedelta(n) for n in range(365))
    year = set(map(puzzle_of_the_day, days))
    assert len(year) == 365 and {(p.variant, p.difficulty) for p in year} == {(CLASSIC, MIDDLING)}


def test_each_goal_has_its_words():
    said = {theme: task(first := puzzles_in(theme)[0], first.position) for theme in Theme}
    assert said[Theme.DOUBLE] == "Win in 2 moves" and said[Theme.BLOCK] == "Block Red's four"
    assert said[Theme.SAVE] == said[Theme.UNDER] == "Only one move saves it"


def test_making_keeps_the_old_puzzles_and_fills_the_quotas(monkeypatch):
    quotas = {Theme.FOUR: {1: 3}, Theme.BLOCK: {1: 2}, Theme.SAVE: {2: 1}, Theme.POINTS: {3: 1}}
    monkeypatch.setattr(puzzle_making, "QUOTAS", quotas)
    kept = [puzzles_in(Theme.QUIET)[0], puzzles_in(Theme.FOUR)[0]]
    made = puzzle_making.make_puzzles(kept, 5, Control())
    counts = Counter(each.theme for each in made)
    assert counts == {"four": 3, "block": 2, "save": 1, "points": 1, "quiet": 1}
    assert set(kept) <= set(made) and all(map(is_true_of, made))


def test_making_refuses_a_puzzle_with_two_answers():
    unsound = puzzles_in(Theme.DOUBLE)[0]._replace(moves="4455", score=18)
    with pytest.raises(FileError, match="4455 has 2 right moves"):
        puzzle_making.make_puzzles([unsound], 1, Control())
