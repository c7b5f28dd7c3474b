import pytest

from fourfall.session.progress import Rating


@pytest.mark.parametrize(("score", "change"), [(1, 1), (0, 0), (-1, -1)])
def test_a_draw_with_an_equal_changes_nothing_and_the_other_results_are_opposite(score, change):
    win = Rating().after(600, 1).mean - 600
    assert win > 100 and Rating().after(600, score).mean - 600 == pytest.approx(change * win)


@pytest.mark.parametrize("opponent", [200, 600, 1500])
def test_a_draw_lies_halfway_between_a_win_and_a_loss(opponent):
    loss, draw, win = (Rating().after(opponent, score).mean for score in (-1, 0, 1))
    assert loss < draw < win and draw == pytest.approx((loss + win) / 2)
