"""What things are called on screen."""

from game.players.seats import Custom, Named, Seat
from game.rules.position import Mode, Side
from game.session.series import Series
from game.storage.settings import Settings

MODE_NAMES = {Mode.CLASSIC: "Classic", Mode.POINTS: "Until full", Mode.FIVE: "Five in a row"}
MODE_RULES = {
    Mode.CLASSIC: "The first to line up four discs wins.",
    Mode.POINTS: "Play until the board is full. Every four scores a point, overlaps too.",
    Mode.FIVE: "Place stones anywhere on a 15 × 15 board. Five in a line wins.",
}


def colour_name(red: bool) -> str:
    return "Red" if red else "Yellow"


def seat_name(seat: Seat) -> str:
    return f"Custom, depth {seat.deepest}" if isinstance(seat, Custom) else str(seat).capitalize()


def names(series: Series, settings: Settings) -> tuple[str, str]:
    """By side: a human's chosen name, or else the colour."""

    def name(side: Side) -> str:
        chosen = (settings.name_one, settings.name_two)[series.player(side)].strip()
        is_human = series.match.seats[side] is Named.HUMAN
        return chosen if chosen and is_human else colour_name(series.is_red(side))

    return name(Side.FIRST), name(Side.SECOND)


def role(series: Series, side: Side) -> str:
    seat = series.match.seats[side]
    if seat is not Named.HUMAN:
        return seat_name(seat)
    return "You" if series.match.lone_human is side else f"Player {series.player(side) + 1}"


def who(series: Series, settings: Settings) -> tuple[str, str]:
    """By side, for where no colours are shown: a human's name, or else the role."""
    first, second = (
        role(series, side) if name == colour_name(series.is_red(side)) else name
        for side, name in zip(Side, names(series, settings), strict=True)
    )
    return first, second


def result(series: Series, called: tuple[str, str]) -> str:
    match = series.match
    if not match.outcome:
        return "Unfinished"
    winner = match.outcome.winner
    if winner is None:
        text = "A draw"
    else:
        text = "You win" if winner is series.match.lone_human else f"{called[winner]} wins"
    if match.start.mode is not Mode.POINTS:
        return text
    fewer, more = sorted(len(match.position.lines(side)) for side in Side)
    return f"{text}, {more}–{fewer}"
