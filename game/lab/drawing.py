"""Draws grading positions from careless games. A seed gives the same ones on any machine."""

import contextlib
import functools
import itertools
import random
import secrets
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ..engine.control import Control
from ..engine.jit import loading
from ..engine.oracle import Oracle
from ..players.custom import Custom
from ..players.player import choose
from ..rules.drop import DropPosition
from ..rules.errors import NoProofError, UnsupportedError
from ..rules.position import History, Move, Position, Side, urgent_moves
from ..rules.rules import Rules
from ..variants.analyser import solvable, with_stones
from ..variants.variant import Variant
from .defending import threatened
from .questions import Question
from .workers import run_all


class Stage(NamedTuple):
    """A part of the game, by its discs. In five in a row, a threat, by the plies to its win."""

    fewest: int
    most: int
    wanted: int = 35


WANTED, _FEWEST = 210, 20
# The books reach the opening of these. Early `points` positions are slow to solve all the same.
_STAGES = {
    Rules.CLASSIC: [Stage(fewest, fewest + 4) for fewest in range(6, 32, 5)],
    Rules.POINTS: [
        Stage(10, 13, 15),
        *(Stage(fewest, fewest + 3, 39) for fewest in range(14, 27, 4)),
        Stage(30, 35, 39),
    ],
}
_THREATS = [Stage(3, 3, 50), Stage(5, 99, 50)]
"""Open threes, and runs of fours. They are fewer, since each has hundreds of moves to prove."""
_MOST_EMPTIES, _FEWEST_EMPTIES = {False: 24, True: 19}, 7
"""On other boards, by whether lines are points."""
_QUIET_UNTIL_EMPTIES = Rules.CLASSIC.cells
"""A game on a larger board would end long before the solver can reach its end."""
# Limits on work and not on time, so that a seed repeats.
_NODES_A_POSITION, _NODES_A_STAGE, _GAMES_A_STAGE = 400_000, 8_000_000, 500
_MEGABYTES = 16
_MOST_BEST_SHARE = 1 / 3
# Within a stage, so that neither a favourite column nor spotting lines earns a good grade.
_MOST_FOR_A_COLUMN, _MOST_WITH_A_LINE = 0.23, 0.3
# Late in the game few columns are open, and the last places might never be filled.
_GAMES_BEFORE_EASING = 150
_LOOKS, _MOST_TAKEN_BACK = 3, 8
_PLAYER, _CARELESSNESS, _SEARCHED_MOVES = Custom(2), 0.25, 8
"""It makes most of a game's last moves, so that few easy gains are left lying about."""
_MOST_NEW_MOVES = 36
"""A longer game begins as the one before it did, which saves time on large boards."""
Game = list[tuple[DropPosition, tuple[Move, ...]]]
"""Each position, and the moves that led to it."""


def new_seed() -> int:
    """One that no agent can have prepared for."""
    return secrets.randbelow(10**9)


@functools.lru_cache(maxsize=4)
def drawn_questions(variant: Variant, seed: int) -> tuple[Question, ...]:
    """Shuffled, so that a run that is cut short is still a fair sample.

    There are fewer under rules in which such positions are rare or hard to prove.
    """
    run_all([functools.partial(loading.load, kernel) for kernel in variant.kernels])
    stages, rng = _stages(variant.rules), random.Random(seed)
    found, wanted = _draw_stages(variant, stages, rng), sum(each.wanted for each in stages)
    # The stages that were filled make up for those that reached a limit.
    full = [stage for stage, part in zip(stages, found, strict=True) if len(part) == stage.wanted]
    if full and (short := wanted - len(_unlike(found))):
        extra = [stage._replace(wanted=min(short // len(full) + 2, stage.wanted)) for stage in full]
        found += _draw_stages(variant, extra, rng)
    questions = _unlike(found)[:wanted]
    if len(questions) < _FEWEST:
        raise UnsupportedError(
            f"{variant} has too few provable positions in which the move matters; "
            "give your own with --positions, or use the arena"
        )
    return tuple(rng.sample(questions, len(questions)))


def _unlike(found: list[list[Question]]) -> list[Question]:
    return list({_shape(each.position): each for part in found for each in part}.values())


def _draw_stages(variant: Variant, stages: list[Stage], rng: random.Random) -> list[list[Question]]:
    found: list[list[Question]] = [[] for _ in stages]

    def draw(at: int, seed: int, control: Control) -> None:
        drawer = draw_stage if variant.rules.gravity else draw_threats
        found[at] = drawer(variant, stages[at], random.Random(seed), control)

    run_all([functools.partial(draw, at, rng.getrandbits(64)) for at in range(len(stages))])
    return found


def _stages(rules: Rules) -> list[Stage]:
    if not rules.gravity:
        return _THREATS
    first = max(rules.cells - _MOST_EMPTIES[rules.counts_points], 2)
    last = rules.cells - _FEWEST_EMPTIES
    starts = (first + (last - first) * number // 6 for number in range(6))
    return _STAGES.get(rules) or [Stage(fewest, fewest + 3) for fewest in starts]


def draw_threats(
    variant: Variant, stage: Stage, rng: random.Random, control: Control
) -> list[Question]:
    start, plies = with_stones(variant.start()), range(stage.fewest, stage.most + 1)
    games = (threatened(start, plies, rng, control) for _ in range(_GAMES_A_STAGE))
    return [Question(*each) for each in itertools.islice(filter(None, games), stage.wanted)]


def draw_stage(
    variant: Variant, stage: Stage, rng: random.Random, control: Control
) -> list[Question]:
    """At most one from each game."""
    # What a shared table held would decide which positions are proven within the limit.
    oracle, start = Oracle(megabytes=_MEGABYTES), solvable(variant.start())
    game: Game = [(start, ())]
    found: list[Question] = []
    seen: set[object] = set()
    columns: Counter[Move] = Counter()
    with_a_line = games = 0

    def has_room(best: list[Move], position: DropPosition) -> bool:
        room = _MOST_FOR_A_COLUMN * stage.wanted + games // _GAMES_BEFORE_EASING
        return all(columns[each] < room for each in _lucky_columns(position, best))

    with control.budget(nodes=_NODES_A_STAGE):
        while len(found) < stage.wanted and games < _GAMES_A_STAGE:
            games += 1
            game = careless_game(game[: max(1, len(game) - _MOST_NEW_MOVES)], stage.most, rng)
            ending = game[stage.fewest - stage.most - 1 :]
            for position, moves in rng.sample(ending, len(ending)):
                control.check()
                has_line = any(map(position.completing_moves, Side))
                if has_line and with_a_line >= _MOST_WITH_A_LINE * stage.wanted:
                    continue
                if _shape(position) in seen:
                    continue
                seen.add(_shape(position))
                if scores := _telling_scores(position, has_room, oracle, control):
                    found.append(Question(History(start, moves), position, scores))
                    columns.update(_lucky_columns(position, found[-1].best_moves))
                    with_a_line += has_line
                    break
    return found


def _telling_scores(
    position: DropPosition,
    has_room: Callable[[list[Move], DropPosition], bool],
    oracle: Oracle,
    control: Control,
) -> dict[Move, int] | None:
    """Only if few moves are best. In a race to a line the rest must spoil the outcome."""
    moves, good = position.legal_moves(), list[Move]()
    if _MOST_BEST_SHARE * len(moves) < 1:
        return None
    with contextlib.suppress(NoProofError), control.budget(nodes=_NODES_A_POSITION):
        # Most positions fail these tests, which cost much less than every move's score.
        score = oracle.score(position, control)
        target = score if position.rules.counts_points else min(score, 1)
        if target < 0 and not position.rules.counts_points:
            return None
        for move in moves:
            good += [move] * oracle.keeps(position, move, target, control)
            if len(good) > _MOST_BEST_SHARE * len(moves):
                return None
        if has_room(good, position):
            scores = oracle.column_scores(position, control)
            return scores if all(scores[move] == score for move in good) else None
    return None


def _lucky_columns(position: DropPosition, best: list[Move]) -> list[Move]:
    """Those for which "play here, or as near as there is room" finds a best move."""
    moves = position.legal_moves()
    return [
        column
        for column in range(position.rules.width)
        if min((abs(move - column), move) for move in moves)[1] in best
    ]


def _shape(position: Position) -> object:
    """The same for a mirror image."""
    pieces, last = position.pieces().items(), position.rules.width - 1
    mirrored = (((last - column, row), side) for (column, row), side in pieces)
    return frozenset((frozenset(pieces), frozenset(mirrored)))


def careless_game(game: Game, discs: int, rng: random.Random) -> Game:
    """Plays on to that many discs, or as near as it gets. If it ends, moves are taken back."""
    for _ in range(4 * min(discs, _MOST_NEW_MOVES)):
        position, moves = game[-1]
        if position.disc_count == discs:
            break
        is_late = discs - position.disc_count <= _SEARCHED_MOVES and not urgent_moves(position)
        if is_late and rng.random() > _CARELESSNESS:
            move = choose(_PLAYER, position, rng, Control()).move
            after = position.play(move)
        else:
            move, after = _careless_move(position, rng)
        if after.outcome():
            del game[max(1, len(game) - rng.randint(2, _MOST_TAKEN_BACK)) :]
        else:
            game.append((after, (*moves, move)))
    return game


def _careless_move(position: DropPosition, rng: random.Random) -> tuple[Move, DropPosition]:
    """It makes and blocks lines, likes the centre, and seldom gives a line away."""
    moves = urgent_moves(position) or position.moves_centre_first()
    is_quiet, side = position.empties > _QUIET_UNTIL_EMPTIES, position.turn
    for _ in range(len(moves) if is_quiet else _LOOKS):
        move = rng.choice(moves) if is_quiet else moves[int(rng.triangular(0, len(moves), 0))]
        after = position.play(move)
        is_loud = is_quiet and after.threats(side) & ~position.threats(side)
        if not (is_loud or after.completing_moves(after.turn)):
            break
    return move, after
