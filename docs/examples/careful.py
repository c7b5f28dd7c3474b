"""An agent that wins if it can, and otherwise tries not to lose at once."""

import random


def wins_at_once(board):
    return [move for move in board.legal_moves() if board.play(move).winner == board.turn]


def agent(board):
    safe = [move for move in board.legal_moves() if not wins_at_once(board.play(move))]
    return random.choice(wins_at_once(board) or safe or board.legal_moves())
