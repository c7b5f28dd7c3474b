"""Finds mixed starts and head starts among random openings."""

import random
from collections.abc import Callable

from ...engine.control import Control
from ...engine.oracle import shared_oracle
from ...engine.solver.book import book_key
from ...rules import bits
from ...rules.bits import EVEN_ROWS, ODD_ROWS
from ...rules.drop import DropPosition
from ...rules.position import Side
from ...session.series import Start, Starts
from ...variants.modes import STANDARD_VARIANTS, read_solvable, variant_of
from ...variants.variant import Variant

_OF_EACH_KIND = 50
_COLUMN_ODDS = (1, 2, 3, 3, 3, 2, 1)
_DISCS, _DISCS_FOR_POINTS = 6, 8
# A child should not lose a head start with the first disc.
_FEWEST_WINNING_COLUMNS = 4
_SMALLEST_HEAD_START_IN_POINTS = 2


def follow_up_margin(position: DropPosition) -> int | None:
    """The mover's final lead in fours, if the other side answers on top of every disc.

    None if a column has an odd number of discs, so that the answers would run out.
    """
    if bits.playable(position.empty) & EVEN_ROWS:
        return None
    own, other = (
        position.own | position.empty & ODD_ROWS,
        position.other | position.empty & EVEN_ROWS,
    )
    return DropPosition(position.rules, (own, other)).margin()


def make_starts(seed: int, control: Control) -> Starts:
    rng = random.Random(seed)
    return {
        variant.name: {
            Start.MIXED: _find(variant, _is_mixed, rng, control),
            Start.HEAD: _find(variant, _is_head_start, rng, control),
        }
        for variant in STANDARD_VARIANTS
    }


def _find(
    variant: Variant,
    suits: Callable[[DropPosition, Control], bool],
    rng: random.Random,
    control: Control,
) -> list[str]:
    found: dict[int, str] = {}
    while len(found) < _OF_EACH_KIND:
        discs = _DISCS_FOR_POINTS if variant.rules.counts_points else _DISCS
        text = "".join(rng.choices("1234567", _COLUMN_ODDS, k=discs))
        if max(map(text.count, text)) > 4:
            continue
        position = read_solvable(text, variant)
        is_quiet = not any(position.threats(side) or position.score(side) for side in Side)
        if is_quiet and book_key(position) not in found and suits(position, control):
            found[book_key(position)] = text
    return sorted(found.values())


def _is_mixed(position: DropPosition, control: Control) -> bool:
    if position.rules.counts_points and (follow_up_margin(position) or 0) < 2:
        return False
    return shared_oracle().score(position, control) == 0


def _is_head_start(position: DropPosition, control: Control) -> bool:
    oracle = shared_oracle()
    if position.rules.counts_points:
        # Only a position that already looks good is worth the solver's time.
        if max(variant_of(position).analyser.estimates(position, control).values()) < 0:
            return False
        wanted = _SMALLEST_HEAD_START_IN_POINTS
        if oracle.solver(control).bound(position, wanted, control) < wanted:
            return False
    winning = sum(oracle.keeps(position, move, 1, control) for move in position.legal_moves())
    return winning >= _FEWEST_WINNING_COLUMNS
