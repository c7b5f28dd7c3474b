"""Begins a game with the choices in the settings."""

from ...players.player import HUMAN, Seat
from ...rules.position import Side
from ...session.colours import PieceColour, colour_of
from ...session.match import Match, Opening
from ...session.series import Options, Series, Start
from ...storage.settings import STARTERS
from ...variants.modes import variant_named
from ...variants.variant import Variant
from .. import routes
from ..app import App


def begin_game(
    app: App,
    seats: tuple[Seat, Seat],
    people: tuple[str | None, str | None],
    *,
    plain: bool = False,
    invite: bool = False,
) -> None:
    """Seats and people go by player. `plain` leaves out the options, which are for humans.

    With `invite`, player 1 is on another device.
    """
    settings, variant = app.settings, variant_named(app.settings.mode)
    options = Options() if plain else settings.options(variant, people)
    is_head_start_for_me = options.start is Start.HEAD and seats[1] is not HUMAN
    first = int(settings.starter == STARTERS[1] and not is_head_start_for_me and not plain)
    match = new_match(app, variant, (seats[first], seats[1 - first]))
    alternate = settings.starter == STARTERS[2]
    series = Series(
        match, first, int(not settings.one_is_red), alternate, people=people, options=options
    )
    series = series.inviting((None, "")) if invite else series
    app.navigator.from_home(routes.Game(series.dealt()))


def new_match(app: App, variant: Variant, seats: tuple[Seat, Seat]) -> Match:
    """With the opening in the settings. Seats go by side."""
    opening = app.settings.opening_in(variant)
    start = variant.start(take_over=opening is Opening.TAKE_OVER)
    return Match(start, seats, swap2=opening is Opening.SWAP2)


def colour_at_the_start(app: App, player: int, *, plain: bool = False) -> PieceColour | None:
    """What `begin_game` would give that player. Swap2 leaves it open."""
    settings, variant = app.settings, variant_named(app.settings.mode)
    if settings.opening_in(variant) is Opening.SWAP2:
        return None
    first = int(settings.starter == STARTERS[1] and not plain)
    red_side = Side(first ^ (not settings.one_is_red))
    return colour_of(Side(first ^ player), variant.rules, red_side)


def challenge(app: App, computer: Seat) -> None:
    begin_game(app, (HUMAN, computer), (app.settings.me.id, None))
