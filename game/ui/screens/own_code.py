"""Somebody's own code in a seat. It runs only after the user has named it, or said yes."""

import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...players.forfeit import Forfeit
from ...players.levels import MEDIUM
from ...players.outside_seats import reload, seat_for_file, short_name, stored_form
from ...players.player import HUMAN, Seat
from ...players.seats import check_player
from ...text import common as common_text
from ...text import menus as say
from ...variants.modes import variant_named
from .. import routes
from ..app import App
from .beginning import begin_game

_DETAIL_LINES = 8


def offer_file(app: App, path: Path) -> None:
    seat = seat_for_file(path)
    check_player(seat, variant_named(app.settings.mode))

    def begin(first: Seat) -> None:
        reload(seat)
        app.trust([seat])
        people = (app.settings.me.id if first is HUMAN else None, None)
        begin_game(app, (first, seat), people, plain=first is not HUMAN)

    answers = [
        routes.Answer("play", say.PLAY_IT(), partial(begin, HUMAN)),
        routes.Answer("watch", say.WATCH_IT(), partial(begin, MEDIUM)),
        routes.Answer("cancel", common_text.CANCEL()),
    ]
    app.navigator.open(routes.Question(say.RUN(name=short_name(seat)), say.NO_SANDBOX(), answers))


def ask_before_running(app: App, seat: Seat) -> None:
    answers = [
        routes.Answer("no", say.NOT_NOW(), app.navigator.back, is_way_out=True),
        routes.Answer("run", say.RUN_IT(), partial(app.trust, [seat])),
    ]
    # All of the seat is shown, since a saved game could hold any command.
    text, details = f"{say.FROM_A_SAVE()} {say.NO_SANDBOX()}", textwrap.wrap(stored_form(seat), 70)
    app.navigator.open(routes.Question(say.RUN(name=short_name(seat)), text, answers, details))


def tell_of_failure(app: App, seat: Seat, forfeit: Forfeit, retry: Callable[[], None]) -> None:
    def read_again() -> None:
        reload(seat)
        retry()

    answers = [
        routes.Answer("retry", say.TRY_AGAIN(), read_again),
        routes.Answer("leave", say.LEAVE(), app.navigator.back, is_way_out=True),
    ]
    # Python's rows of ^ and ~ line up only in a fixed-width font.
    details = [line for line in forfeit.details.splitlines() if line.strip(" ^~")][-_DETAIL_LINES:]
    app.navigator.open(
        routes.Question(
            say.FAILED(name=short_name(seat)), common_text.sentence(forfeit), answers, details
        )
    )
