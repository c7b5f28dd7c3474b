"""What an exact score means.

A score is for the side to move. In `classic` 0 is a draw, and a win is 22 minus the number of
discs that the winner will have played (on any board: half the cells that are empty before the
winning move, rounded up). In `points` it is the final difference in lines.

In `popout` a win counts down in the same way from a large number of moves, and `reported` turns
it into plies.
"""

from ..rules.position import Position


def evident_score(position: Position) -> int | None:
    """The score if it needs no search: the game is over, or can be won at once."""
    outcome = position.outcome()
    if position.rules.counts_points:
        return position.margin() if outcome else None
    if not outcome:
        return (position.moves_left + 1) // 2 if position.completing_moves(position.turn) else None
    if outcome.winner is None:
        return 0
    won_by = position.moves_left // 2 + 1
    # A pop that loses by itself is worse than a move that lets the other side win.
    return won_by + position.rules.pops if outcome.winner is position.turn else -won_by


def moves_to_win(position: Position, score: int) -> int:
    """How many more discs the winner plays, given the mover's score in a race to a line."""
    winners_turns = (position.moves_left + 1) // 2 if score > 0 else position.moves_left // 2
    return winners_turns - abs(score) + 1


def reported(position: Position, score: int) -> int:
    """As `solve` prints it. With pops, that is the number of plies to the end of the game."""
    if not (position.rules.pops and score):
        return score
    if position.outcome():
        return 0
    moves = moves_to_win(position, score)
    return 2 * moves - 1 if score > 0 else -max(2 * moves, 1)


def score_from_plies(position: Position, plies: int) -> int:
    """The score that `reported` gives as this many plies."""
    return (position.moves_left - abs(plies) + 2) // 2 * (1 if plies > 0 else -1)
