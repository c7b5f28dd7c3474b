from support import match_of

from fourfall.players.levels import EASY, HARD
from fourfall.players.player import HUMAN
from fourfall.session.series import Series


def test_undo_and_redo_stop_at_the_humans_turns():
    match = match_of("44536", seats=(HARD, HUMAN))
    seen = []
    for step in [match.undo] * 3 + [match.redo] * 3:
        step()
        seen.append(match.notation)
    assert seen == ["445", "4", "4", "445", "44536", "44536"]


def test_a_new_move_forgets_what_was_undone():
    match = match_of("4453")
    match.undo()
    match.play(0)
    assert (match.notation, match.can_redo, match.last_cell) == ("4451", False, (0, 0))


def test_the_tally_follows_the_players_when_they_change_sides():
    series = Series(match_of("1212121", seats=(HUMAN, EASY)), alternate=True)
    again = series.rematch()
    assert again.match.seats == (EASY, HUMAN)
    for move in (0, 1, 0, 1, 0, 1, 0):
        again.match.play(move)
    assert again.tally == (1, 1, 0)
    again.match.undo()
    assert again.tally == (1, 0, 0)
    assert again.restarted().match.seats == again.match.seats
