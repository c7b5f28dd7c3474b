"""Finds the grading positions, in games between careless shallow searches."""

import random
from collections import Counter

from ...engine.control import Control
from ...engine.oracle import shared_oracle
from ...engine.solver.book import book_key
from ...lab.grading import Question
from ...players.custom import Custom
from ...players.player import choose
from ...rules.bits import COLUMNS
from ...rules.position import Move, Side, urgent_moves
from ...variants.analyser import solvable
from ...variants.modes import STANDARD_VARIANTS
from ...variants.variant import Variant

# The fewest and most discs, and how many positions. Early `points` positions are slow to solve.
_STAGES = ((6, 10, 35), (11, 15, 35), (16, 20, 35), (21, 25, 35), (26, 30, 35), (31, 35, 35))
_POINTS_STAGES = (
    (10, 13, 15),
    (14, 17, 39),
    (18, 21, 39),
    (22, 25, 39),
    (26, 29, 39),
    (30, 35, 39),
)
_PLAYER = Custom(2)
_CARELESSNESS = 0.35
_MOST_NODES = 5_000_000
_MOST_BEST_SHARE = 1 / 3
# Within a stage, so that neither a favourite column nor spotting fours earns a good grade.
_MOST_FOR_A_COLUMN, _MOST_WITH_A_FOUR = 0.23, 0.3
# Late in the game few columns are open, and the last places might never be filled.
_GAMES_BEFORE_EASING = 1000


def make_questions(seed: int, control: Control) -> dict[str, list[Question]]:
    rng = random.Random(seed)
    found: dict[str, list[Question]] = {}
    for variant in STANDARD_VARIANTS:
        stages = _POINTS_STAGES if variant.rules.counts_points else _STAGES
        questions = [each for stage in stages for each in find_stage(variant, stage, rng, control)]
        found[variant.name] = rng.sample(questions, len(questions))
    return found


def find_stage(
    variant: Variant, stage: tuple[int, int, int], rng: random.Random, control: Control
) -> list[Question]:
    fewest, most, wanted = stage
    found: dict[int, Question] = {}
    columns: Counter[Move] = Counter()
    with_a_four = games = 0
    while len(found) < wanted:
        games += 1
        room = _MOST_FOR_A_COLUMN * wanted + games // _GAMES_BEFORE_EASING
        moves = _game(variant, rng.randint(fewest, most), rng, control)
        text = variant.start().write_moves(moves)
        position = solvable(variant.read_position(text))
        if position.outcome() or book_key(position) in found:
            continue
        has_four = any(position.completing_moves(side) for side in Side)
        if has_four and with_a_four >= _MOST_WITH_A_FOUR * wanted:
            continue
        with control.budget(nodes=_MOST_NODES):
            question = Question(text, position, shared_oracle().column_scores(position, control))
            lucky = _lucky_columns(question)
            is_fresh = all(columns[each] < room for each in lucky)
            if is_fresh and move_matters(question, variant):
                found[book_key(position)] = question
                columns.update(lucky)
                with_a_four += has_four
    return list(found.values())


def move_matters(question: Question, variant: Variant) -> bool:
    """Few moves are best. In a race to a line the rest must do worse than win more slowly."""
    best = question.best_moves
    others = [move for move in question.scores if move not in best]
    return len(best) / len(question.scores) <= _MOST_BEST_SHARE and (
        variant.rules.counts_points or all(map(question.throws_outcome, others))
    )


def _lucky_columns(question: Question) -> list[Move]:
    """Those for which "play here, or as near as there is room" finds a best move."""
    return [
        column
        for column in range(COLUMNS)
        if min((abs(move - column), move) for move in question.scores)[1] in question.best_moves
    ]


def _game(variant: Variant, discs: int, rng: random.Random, control: Control) -> list[Move]:
    position = solvable(variant.start())
    moves: list[Move] = []
    while len(moves) < discs and not position.outcome():
        if rng.random() < _CARELESSNESS and not urgent_moves(position):
            moves.append(rng.choice(position.legal_moves()))
        else:
            moves.append(choose(_PLAYER, position, rng, control).move)
        position = position.play(moves[-1])
    return moves
