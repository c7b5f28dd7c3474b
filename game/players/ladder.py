"""The opponents, from one that a small child beats up to Perfect."""

from dataclasses import dataclass
from typing import NamedTuple

from ..rules.errors import UnsupportedError
from ..variants.modes import CLASSIC, FIVE, POINTS
from ..variants.variant import NETWORK, Variant
from .levels import EASY, HARD, MEDIUM, Level
from .perfect import PERFECT, Perfect
from .player import Decision, Player, Seat, Turn
from .styles import Foresight, Glance

Style = Glance | Foresight | Level | Perfect


class _Row(NamedTuple):
    character: str
    style: Style
    rating: int
    """Chained from the shares that `bench levels` measures, with the weakest at 400."""


_TABLE: dict[Variant, tuple[_Row, ...]] = {
    CLASSIC: (
        _Row("pip", Glance(own=0.8, theirs=0.55, diagonal=0.6, unfinished=0.06), 400),
        _Row("biscuit", Glance(own=1.0, theirs=0.45, diagonal=0.8, unfinished=0.38), 540),
        _Row("bramble", Glance(own=1.0, theirs=0.95, diagonal=0.3, unfinished=0.6), 740),
        _Row("clover", EASY, 910),
        _Row("waddle", Foresight("defensive", (1,)), 1060),
        _Row("puddle", Foresight("defensive", (1, 2, 2)), 1140),
        _Row("maple", MEDIUM, 1300),
        _Row("ember", Foresight("defensive", (6, 7)), 1390),
        _Row("inky", Foresight("defensive", (9, 10)), 1510),
        _Row("sage", HARD, 1620),
        _Row("cinder", Foresight("defensive", (8,), exact=range(20)), 1730),
        _Row("orbit", PERFECT, 1820),
    ),
    POINTS: (
        _Row("pip", Glance(own=0.6, theirs=0.35, diagonal=0.6, unfinished=0.03), 400),
        _Row("biscuit", Glance(own=1.0, theirs=0.2, diagonal=0.6, unfinished=0.2), 550),
        _Row("bramble", Glance(own=0.9, theirs=0.9, diagonal=0.2, unfinished=0.3), 670),
        _Row("clover", EASY, 780),
        _Row("waddle", Foresight("groups", (2,)), 920),
        _Row("puddle", Foresight("defensive", (1, 2)), 1070),
        _Row("maple", MEDIUM, 1210),
        _Row("ember", Foresight("chains", (7, 8)), 1300),
        _Row("inky", Foresight("chains", (10, 11)), 1440),
        _Row("sage", HARD, 1540),
        _Row("cinder", Foresight("chains", (10,), exact=range(12, 42)), 1650),
        _Row("orbit", PERFECT, 1820),
    ),
    FIVE: (
        _Row("pip", Glance(own=0.85, theirs=0.6, diagonal=0.6, unfinished=0.4), 400),
        _Row("biscuit", Glance(own=1.0, theirs=0.6, diagonal=0.7, unfinished=0.55), 530),
        _Row("bramble", Glance(own=1.0, theirs=0.9, diagonal=0.7, unfinished=0.75), 670),
        _Row("clover", EASY, 780),
        _Row("waddle", Foresight("chains", (1, 2, 2)), 950),
        _Row("puddle", Foresight("chains", (2, 3, 4)), 1140),
        _Row("maple", MEDIUM, 1370),
        _Row("ember", Foresight(NETWORK, (0,), nodes=1, noise=450), 1580),
        _Row("inky", Foresight(NETWORK, (0,), nodes=200, noise=330), 1800),
        _Row("sage", HARD, 2030),
        _Row("cinder", Foresight(NETWORK, (0,), nodes=12_000, noise=60), 2250),
        _Row("orbit", Foresight(NETWORK, (0,), nodes=300_000, noise=10), 2410),
    ),
}
RUNGS = len(_TABLE[CLASSIC])


def _rows(variant: Variant) -> tuple[_Row, ...]:
    """Another board borrows the 7x6 ladder, with limits on work, which grows with the width."""
    if variant in _TABLE or not variant.levels:
        return _TABLE.get(variant, ())
    if not variant.rules.gravity:
        return _TABLE[FIVE]
    *lower, ember, inky, sage, cinder, orbit = _TABLE[
        POINTS if variant.rules.counts_points else CLASSIC
    ]
    heuristic = variant.levels[HARD.name].heuristic
    return (
        *lower,
        ember._replace(style=Foresight(heuristic, (6, 7), nodes=100_000)),
        inky._replace(style=Foresight(heuristic, (9, 10), nodes=700_000)),
        sage,
        cinder._replace(style=Foresight(heuristic, (15, 16), nodes=10_000_000)),
        orbit,
    )


def _search_depth(style: Style, variant: Variant) -> int:
    if isinstance(style, Glance):
        return 0
    return max(style.depths) if isinstance(style, Foresight) else style.search_depth(variant)


@dataclass(frozen=True)
class Rung:
    """One of the twelve opponents, counted from 1."""

    number: int

    def __str__(self) -> str:
        return f"rung={self.number}"

    def check(self, variant: Variant) -> None:
        if not 1 <= self.number <= RUNGS:
            raise UnsupportedError(f"there is no rung {self.number}; rungs run from 1 to {RUNGS}")
        if not _rows(variant):
            raise UnsupportedError(f"{variant} has no numbered rungs; choose a level")

    def search_depth(self, variant: Variant) -> int:
        return _search_depth(self._style(variant), variant)

    def decide(self, turn: Turn) -> Decision:
        return self._style(turn.variant).decide(turn)

    def _style(self, variant: Variant) -> Style:
        self.check(variant)
        return _rows(variant)[self.number - 1].style


@dataclass(frozen=True)
class Beginner:
    """The weakest opponent of each mode."""

    def __str__(self) -> str:
        return "beginner"

    def check(self, variant: Variant) -> None:
        if not _rows(variant):
            raise UnsupportedError(f"{variant} has no {self} level")

    def search_depth(self, variant: Variant) -> int:
        return _search_depth(_rows(variant)[0].style, variant)

    def decide(self, turn: Turn) -> Decision:
        return _rows(turn.variant)[0].style.decide(turn)


BEGINNER = Beginner()


class Opponent(NamedTuple):
    character: str
    seat: Player
    rating: int
    """On the Elo scale. It compares the opponents of one mode only."""


def ladder(variant: Variant) -> tuple[Opponent, ...]:
    """Weakest first. A level is the seat of its own rung."""

    def seat(number: int, style: Style) -> Player:
        return style if isinstance(style, Level | Perfect) else Rung(number)

    return tuple(
        Opponent(row.character, seat(number, row.style), row.rating)
        for number, row in enumerate(_rows(variant), 1)
    )


def opponent_of(seat: Seat, variant: Variant) -> Opponent | None:
    """The opponent that `seat` is, however it is written, or None if it is not on the ladder."""
    for number, opponent in enumerate(ladder(variant), 1):
        if seat in (opponent.seat, Rung(number)) or (seat == BEGINNER and number == 1):
            return opponent
    return None


def only_glances(seat: Seat, variant: Variant) -> bool:
    """Whether it is one of the first rungs, which do not look ahead."""
    opponent = opponent_of(seat, variant)
    return any(
        opponent and row.character == opponent.character and isinstance(row.style, Glance)
        for row in _rows(variant)
    )
