import pytest
from support import decide, match_of, random_position, uneven_position

from game.assets_folder import asset
from game.engine.control import Control
from game.engine.solver import book, twelve_disc_book
from game.engine.solver.oracle import Oracle, shared_oracle
from game.engine.solver.solver import Solver
from game.rules.drop import DropPosition
from game.rules.position import Mode


def columns(text, mode=Mode.CLASSIC):
    return list(shared_oracle().column_scores(match_of(text, mode).position, Control()).values())


def test_known_column_scores():
    assert columns("-") == [-2, -1, 0, 1, 0, -1, -2]
    assert columns("55466554422442623") == [-4, 0, -4, -4, 0, -7, -12]


@pytest.mark.parametrize("discs", range(7, 13))
def test_classic_books_agree_with_the_solver(discs):
    solver = Solver(16)
    for seed in range(4):
        position = random_position(Mode.CLASSIC, discs, seed)
        assert shared_oracle().known_score(position, Control()) == solver.score(position)


def test_boards_that_no_game_reaches_are_still_scored_rightly():
    solver = Solver(16)
    for seed in range(20):
        position = uneven_position(Mode.CLASSIC, 11 + seed % 2, seed)
        assert shared_oracle().score(position, Control()) == solver.score(position)


def test_the_points_book_is_closed_and_consistent_up_to_nine_discs():
    points, start = book.bundled_book(Mode.POINTS), DropPosition(Mode.POINTS)
    waiting = [start, *map(start.play, range(7))]
    seen = set(waiting)
    while waiting:
        position = waiting.pop()
        entry = points.get(position)
        assert entry and entry.moves
        for move in entry.moves if position.disc_count < 8 else ():
            after = position.play(move)
            replies = [after.play(reply) for reply in after.legal_moves()]
            assert min(points.get(reply).score for reply in replies) == entry.score
            waiting += set(replies) - seen
            seen.update(replies)
    assert asset(book.book_path(Mode.POINTS)).stat().st_size < 5_000_000


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-7], lambda data: data[:-1] + b"\xff", None]
)
def test_a_damaged_or_missing_book_gives_a_message_and_the_same_score(
    damage, tmp_path, monkeypatch, caplog
):
    sound = book.bundled_book(Mode.POINTS)
    position = next(p for p in map(sound.position_at, range(len(sound))) if p.disc_count == 9)
    if damage:
        (tmp_path / "book").write_bytes(damage(asset(book.book_path(Mode.POINTS)).read_bytes()))
    monkeypatch.setattr(book, "asset", lambda name: tmp_path / "book")
    book.bundled_book.cache_clear()
    try:
        decision = decide("perfect", position)
    finally:
        book.bundled_book.cache_clear()
    assert (decision.source, decision.value) == ("solver", sound.get(position).score)
    assert "play will be slower" in caplog.text


def test_a_damaged_twelve_disc_book_is_not_trusted(tmp_path):
    (tmp_path / "book").write_bytes(bytes(5000))
    with pytest.raises(ValueError, match="damaged"):
        twelve_disc_book.TwelveDiscBook(tmp_path / "book")


def test_no_book_means_no_book():
    assert Oracle(books=False).known_score(DropPosition(), Control()) is None
