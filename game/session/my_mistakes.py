"""Puzzles made from the slips in a person's own games."""

from collections.abc import Collection, Iterable, Iterator

from ..coach.puzzles import (
    LONGEST_WIN_TO_PLAY_OUT,
    Puzzle,
    PuzzleKey,
    all_puzzles,
    effort,
    labelled,
)
from ..coach.tasks import SHORT_WIN, moves_keeping, score_to_survive, score_to_win_in
from ..engine.control import Control
from ..engine.oracle import shared_oracle
from ..engine.scores import moves_to_win
from ..rules.drop import DropPosition
from ..rules.errors import FourfallError
from ..rules.position import Move
from ..variants.analyser import solvable
from ..variants.modes import read_solvable, variant_named, variant_of
from .series import Series

MOST_NEW_PUZZLES = 60
# So near the end, a person can work a position out, and the solver does so at once.
_ENDGAME_EMPTIES = {False: 18, True: 12}
"""By whether lines are points."""


def my_mistakes(
    games: Iterable[Series],
    person: str,
    solved: Collection[PuzzleKey],
    failed: Collection[PuzzleKey],
    control: Control,
) -> list[Puzzle]:
    """The failed puzzles and the unsolved slips, simplest first. `games` has the newest first."""
    bundled = {each.key: each for each in all_puzzles()}
    found = {
        key: puzzle
        for key in sorted(failed)
        if (puzzle := bundled.get(key) or _again(key, control))
    }
    enough = len(found) + MOST_NEW_PUZZLES
    for series in games:
        for puzzle in _slips(series, person, control):
            if puzzle.key in failed or (puzzle.key not in solved and len(found) < enough):
                found[puzzle.key] = bundled.get(puzzle.key, puzzle)
        if len(found) == enough:
            break
    return sorted(found.values(), key=effort)


def _slips(series: Series, person: str, control: Control) -> Iterator[Puzzle]:
    match = series.match
    # A puzzle is stored as the moves from the empty board.
    if not match.variant.is_standard or match.start != match.variant.empty_board:
        return
    notation, last_slip = match.notation, None
    for ply, (before, move) in enumerate(zip(match.positions, match.moves, strict=False)):
        if ply < len(series.given) or series.person(before.turn) != person:
            continue
        position = solvable(before)
        questions = _questions(position, control)
        score, right = next((each for each in questions if move not in each[1]), (0, []))
        if not right or _wins_a_long_way_round(position, move, score, control):
            continue
        # A four that is overlooked move after move is one slip.
        if last_slip != (slip := [position.landing(each) for each in right]):
            yield labelled(match.variant, notation[:ply], score, right, control)
        last_slip = slip


def _is_endgame(position: DropPosition) -> bool:
    return position.empties <= _ENDGAME_EMPTIES[position.rules.counts_points]


def _wins_a_long_way_round(
    position: DropPosition, move: Move, score: int, control: Control
) -> bool:
    """That is no slip, unless a four was there to be made."""
    if position.rules.counts_points or score <= 0 or position.completing_moves(position.turn):
        return False
    is_short = moves_to_win(position, score) <= SHORT_WIN and not _is_endgame(position)
    least = score_to_win_in(position, SHORT_WIN + 2) if is_short else 1
    return shared_oracle().keeps(position, move, least, control)


def _again(key: PuzzleKey, control: Control) -> Puzzle | None:
    """A failed puzzle outlives its game, as the first question that can be got wrong."""
    try:
        position = read_solvable(key[1], variant_named(key[0]))
    except FourfallError:
        return None
    for score, right in _questions(position, control):
        if len(right) < len(position.legal_moves()):
            return labelled(variant_of(position), key[1], score, right, control)
    return None


def _questions(position: DropPosition, control: Control) -> Iterator[tuple[int, list[Move]]]:
    """A puzzle's score and right moves: for the next few moves, and then for the outcome."""
    if (near := _near_question(position, control))[1]:
        yield near
    if position.outcome() or position.rules.counts_points or near[0] > 0:
        return
    if (score := shared_oracle().score(position, control)) >= 0:
        is_far_off = score and moves_to_win(position, score) > LONGEST_WIN_TO_PLAY_OUT
        yield score, moves_keeping(position, 1 if is_far_off else score, control)


def _near_question(position: DropPosition, control: Control) -> tuple[int, list[Move]]:
    """Before the endgame it looks only a few moves ahead."""
    oracle = shared_oracle()
    if position.outcome():
        return 0, []
    if position.rules.counts_points:
        if not _is_endgame(position) or (score := oracle.score(position, control)) < 0:
            return 0, []
        return score, moves_keeping(position, min(score, 1), control)
    if fours := position.completing_moves(position.turn):
        return score_to_win_in(position, 1), fours
    if position.completing_moves(position.turn.other):
        scores = [score_to_survive(position, 1)]
    else:
        scores = [score_to_win_in(position, moves) for moves in range(2, SHORT_WIN + 1)]
        if _is_endgame(position) and (score := oracle.score(position, control)) >= 0:
            scores = [score]
        scores += [score_to_survive(position, moves) for moves in range(SHORT_WIN, 0, -1)]
    for score in scores:
        if right := moves_keeping(position, score, control):
            return score, right
    return 0, []
