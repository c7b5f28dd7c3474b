"""A heuristic for the 7x6 board: a disc is worth the number of fours that could pass through it."""

WEIGHTS = [
    [3, 4, 5, 7, 5, 4, 3],
    [4, 6, 8, 10, 8, 6, 4],
    [5, 8, 11, 13, 11, 8, 5],
    [5, 8, 11, 13, 11, 8, 5],
    [4, 6, 8, 10, 8, 6, 4],
    [3, 4, 5, 7, 5, 4, 3],
]


def evaluate(board, me):
    grid, you = board.grid(), 3 - me
    placing = ((grid == me) * WEIGHTS).sum() - ((grid == you) * WEIGHTS).sum()
    return placing + 100 * (board.points(me) - board.points(you))
