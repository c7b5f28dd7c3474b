import pytest
from support import decide, match_of, random_position, uneven_position

from fourfall.bootstrap import asset
from fourfall.engine.control import Control
from fourfall.engine.jit import loading
from fourfall.engine.oracle import Oracle, shared_oracle
from fourfall.engine.solver import book, twelve_disc_book
from fourfall.engine.solver.solver import Solver
from fourfall.players import perfect
from fourfall.rules.drop import DropPosition
from fourfall.rules.rules import Rules


def columns(text, mode=Rules.CLASSIC):
    return list(shared_oracle().column_scores(match_of(text, mode).position, Control()).values())


def test_known_column_scores():
    assert columns("-") == [-2, -1, 0, 1, 0, -1, -2]
    assert columns("55466554422442623") == [-4, 0, -4, -4, 0, -7, -12]


@pytest.mark.parametrize("discs", range(7, 13))
def test_classic_books_agree_with_the_solver(discs):
    solver = Solver(16)
    for seed in range(4):
        position = random_position(Rules.CLASSIC, discs, seed)
        assert shared_oracle().known_score(position, Control()) == solver.score(position)


def test_boards_that_no_game_reaches_are_still_scored_rightly():
    solver = Solver(16)
    for seed in range(20):
        position = uneven_position(Rules.CLASSIC, 11 + seed % 2, seed)
        assert shared_oracle().score(position, Control()) == solver.score(position)


def test_every_points_column_up_to_seven_discs_is_known_without_the_solver():
    points = book.bundled_book(Rules.POINTS)
    # The counts of positions with 0 to 8 discs, mirror images counted once.
    assert len(points) == 1 + 4 + 25 + 121 + 568 + 2144 + 8231 + 27473 + 93304
    assert asset(book.book_path(Rules.POINTS)).stat().st_size < 1_000_000
    oracle, control = Oracle(), Control()
    for seed in range(400):
        position = random_position(Rules.POINTS, seed % 8, seed)
        scores = oracle.column_scores(position, control)
        assert oracle.score(position, control) == max(scores.values())
    assert control.nodes == 0


def test_the_points_book_agrees_with_the_solver():
    solver = Solver(16)
    for seed in range(6):
        position = random_position(Rules.POINTS, 8, seed)
        assert shared_oracle().book_score(position) == solver.score(position)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-7], lambda data: data[:-1] + b"\xff", None]
)
def test_a_damaged_or_missing_book_gives_a_message_and_the_same_score(
    damage, tmp_path, monkeypatch, caplog
):
    sound = book.bundled_book(Rules.POINTS)
    position = random_position(Rules.POINTS, 8, 0)
    if damage:
        (tmp_path / "book").write_bytes(damage(asset(book.book_path(Rules.POINTS)).read_bytes()))
    monkeypatch.setattr(book, "asset", lambda name: tmp_path / "book")
    book.bundled_book.cache_clear()
    try:
        decision = decide("perfect", position)
    finally:
        book.bundled_book.cache_clear()
    assert (decision.source, decision.value) == ("solver", sound.score(position))
    assert "play will be slower" in caplog.text


def test_a_damaged_twelve_disc_book_is_not_trusted(tmp_path):
    (tmp_path / "book").write_bytes(bytes(5000))
    with pytest.raises(ValueError, match="damaged"):
        twelve_disc_book.TwelveDiscBook(tmp_path / "book")


def test_no_book_means_no_book():
    assert Oracle(books=False).known_score(DropPosition(), Control()) is None


@pytest.mark.parametrize("discs", [0, 5, 8, 9])
def test_perfect_weighs_every_best_move_in_points(discs, monkeypatch):
    position, weighed = random_position(Rules.POINTS, discs, 1), []
    monkeypatch.setattr(perfect, "_ways_to_go_wrong", lambda after, *_: weighed.append(after) or 0)
    chosen = position.play(decide("perfect", position).move)
    scores = shared_oracle().column_scores(position, Control())
    best = {position.play(move) for move in scores if scores[move] == max(scores.values())}
    assert {chosen, *weighed} == best


def test_perfect_waits_for_the_compiler_before_its_time_starts(monkeypatch):
    events, budget = [], Control.budget
    monkeypatch.setattr(loading, "load", lambda *_: events.append("load"))
    monkeypatch.setattr(Control, "budget", lambda *a, **k: events.append("time") or budget(*a, **k))
    decide("perfect", random_position(Rules.POINTS, 30, 0))
    assert events.index("load") < events.index("time")


def test_a_points_move_comes_from_the_book_only_where_it_has_every_column():
    sources = [decide("perfect", random_position(Rules.POINTS, n, 1)).source for n in (7, 8)]
    assert sources == ["book", "solver"]
