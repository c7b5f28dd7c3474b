"""What modes, players and results are called."""

from game.players.custom import Custom
from game.players.player import HUMAN, Seat
from game.rules.position import Side
from game.session.match import Match
from game.session.records import CUSTOM
from game.session.series import Series
from game.text.phrases import Phrase
from game.variants.modes import CLASSIC, FIVE, POINTS
from game.variants.variant import Variant

_VARIANTS = {
    CLASSIC: Phrase("Classic"),
    POINTS: Phrase("Until full"),
    FIVE: Phrase("Five in a row"),
}
_RULES = {
    CLASSIC: Phrase("The first to line up four discs wins."),
    POINTS: Phrase("Play until the board is full. Every four scores a point, overlaps too."),
    FIVE: Phrase("Place stones anywhere on a 15 × 15 board. Five in a line wins."),
}
_LEVELS = {
    "random": Phrase("Random"),
    "easy": Phrase("Easy"),
    "medium": Phrase("Medium"),
    "hard": Phrase("Hard"),
    "perfect": Phrase("Perfect"),
    CUSTOM: Phrase("Custom"),
}
_RED, _YELLOW = Phrase("Red"), Phrase("Yellow")
_CUSTOM = Phrase("Custom, depth {depth}")
YOU, PLAYER = Phrase("You"), Phrase("Player {n}")
_UNFINISHED = Phrase("Unfinished")
_DRAW, _DRAW_WITH_POINTS = Phrase("A draw"), Phrase("A draw, {more}–{fewer}")
_YOU_WIN, _YOU_WIN_ON_POINTS = Phrase("You win"), Phrase("You win, {more}–{fewer}")
_WINS, _WINS_ON_POINTS = Phrase("{name} wins"), Phrase("{name} wins, {more}–{fewer}")


def variant_name(variant: Variant) -> str:
    return _VARIANTS[variant]()


def rules(variant: Variant) -> str:
    return _RULES[variant]()


def colour_name(red: bool) -> str:
    return _RED() if red else _YELLOW()


def level_name(level: str) -> str:
    return _LEVELS[level]() if level in _LEVELS else level


def seat_name(seat: Seat) -> str:
    return _CUSTOM(depth=seat.deepest) if isinstance(seat, Custom) else level_name(str(seat))


def by_side(series: Series, chosen: tuple[str, str]) -> tuple[str, str]:
    """A human's chosen name, or else the colour. `chosen` goes by player."""

    def name(side: Side) -> str:
        own = chosen[series.player(side)].strip()
        return (
            own if own and series.match.seats[side] is HUMAN else colour_name(series.is_red(side))
        )

    return name(Side.FIRST), name(Side.SECOND)


def role(series: Series, side: Side) -> str:
    seat = series.match.seats[side]
    if seat is not HUMAN:
        return seat_name(seat)
    return YOU() if series.match.lone_human is side else PLAYER(n=series.player(side) + 1)


def who(series: Series, chosen: tuple[str, str]) -> tuple[str, str]:
    """By side, for where no colours are shown: a human's name, or else the role."""
    first, second = (
        role(series, side) if name == colour_name(series.is_red(side)) else name
        for side, name in zip(Side, by_side(series, chosen), strict=True)
    )
    return first, second


def result(match: Match, called: tuple[str, str]) -> str:
    if not match.outcome:
        return _UNFINISHED()
    winner = match.outcome.winner
    if winner is None:
        phrases = _DRAW, _DRAW_WITH_POINTS
    elif winner is match.lone_human:
        phrases = _YOU_WIN, _YOU_WIN_ON_POINTS
    else:
        phrases = _WINS, _WINS_ON_POINTS
    fewer, more = sorted(len(match.position.lines(side)) for side in Side)
    name = "" if winner is None else called[winner]
    return phrases[match.variant.counts_points](name=name, more=more, fewer=fewer)
