"""Monte Carlo tree search, with UCB1."""

import math
import random

PLAYOUTS = 3000


class Node:
    def __init__(self, board):
        self.board, self.children = board, {}
        self.untried = board.legal_moves()
        self.visits, self.points = 0, 0.0  # points are for the player who moved here


def promise(child, parent):
    return child.points / child.visits + math.sqrt(2 * math.log(parent.visits) / child.visits)


def visit(node):
    if not node.visits or node.board.is_over:
        winner = node.board.playout()
    elif node.untried:
        move = node.untried.pop(random.randrange(len(node.untried)))
        node.children[move] = Node(node.board.play(move))
        winner = visit(node.children[move])
    else:
        winner = visit(max(node.children.values(), key=lambda child: promise(child, node)))
    node.visits += 1
    node.points += 0.5 if winner is None else winner != node.board.turn
    return winner


def agent(board):
    root = Node(board)
    for _ in range(PLAYOUTS):
        visit(root)
    return max(root.children, key=lambda move: root.children[move].visits)
