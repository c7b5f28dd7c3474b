"""Games in and out of the window: the clipboard and dropped files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from ...rules.errors import FourfallError, NotationError
from ...rules.position import Side
from ...session.match import TWO_HUMANS, Match
from ...session.series import Series
from ...storage.boards import read_file
from ...text import common as common_text
from ...text import errors as errors_text
from ...text import game as game_text
from ...text import names as names_text
from ...text import sharing as say
from ...text import study as study_text
from ...text.reading import choice_text, note_text, question
from ...variants.modes import CLASSIC
from ...variants.reading import AmbiguousError, Reading, read_any
from ...variants.variant import Variant
from ...variants.writing import shared_text
from .. import routes
from ..app import App
from ..platform.window import clipboard_text

Receive = Callable[[Match, Side | None], None]
"""Takes the game, and the side that must be red if the text had colours."""


def copy_text(app: App, text: str) -> None:
    pygame.scrap.put_text(text)
    app.toast(say.COPIED())


def copy_moves(app: App, match: Match) -> None:
    copy_text(app, shared_text(match.start, match.moves))


def paste(
    app: App, receive: Receive, prefer: Variant = CLASSIC, chosen: Variant | None = None
) -> None:
    """A board that names no mode is in the `chosen` one, if it fits."""
    text = clipboard_text()
    if not text.strip():
        raise NotationError(say.CLIPBOARD_EMPTY())
    try:
        reading = read_any(text, prefer=prefer)
    except AmbiguousError as doubt:
        _settle(app, doubt, receive, chosen)
    except FourfallError as error:
        raise NotationError(say.NOT_A_GAME(why=errors_text.sentence(error))) from None
    else:
        _deliver(app, reading, receive)


def open_file(app: App, path: Path, receive: Receive, chosen: Variant | None = None) -> None:
    try:
        reading = read_file(path)
    except AmbiguousError as doubt:
        _settle(app, doubt, receive, chosen)
    else:
        _deliver(app, reading, receive)


def _settle(app: App, doubt: AmbiguousError, receive: Receive, chosen: Variant | None) -> None:
    for reading, label in doubt.choices:
        if label is chosen and not reading.moves:
            _deliver(app, reading, receive)
            return
    answers = [
        routes.Answer(
            f"choice-{number}", choice_text(choice), partial(_deliver, app, choice.reading, receive)
        )
        for number, choice in enumerate(doubt.choices)
    ]
    cancel = routes.Answer("cancel", common_text.CANCEL())
    app.navigator.open(
        routes.Question(question(doubt.choices), say.READS_TWO_WAYS(), [*answers, cancel])
    )


def _deliver(app: App, reading: Reading, receive: Receive) -> None:
    receive(Match(reading.start, TWO_HUMANS, reading.moves), reading.red_side)
    if note := note_text(reading):
        app.toast(note)


def offer(app: App, match: Match, red_side: Side | None = None) -> None:
    """A finished game is reviewed. An open one may be somebody's turn, so nothing is given away."""
    series = Series(match) if red_side is None else Series(match, red_player=red_side)
    go = app.navigator
    review, study = (
        partial(go.from_home, routes.Review(series)),
        partial(go.from_home, routes.Study(match, series.red_side)),
    )
    if match.outcome:
        (review if match.moves else study)()
        return
    answers = [
        routes.Answer(
            "play-on", study_text.PLAY_ON(), partial(go.open, routes.MatchUp(onward=series))
        ),
        routes.Answer("study", study_text.TITLE(), study),
        *[routes.Answer("review", game_text.REVIEW(), review)] * bool(match.moves),
        routes.Answer("cancel", common_text.CANCEL()),
    ]
    mode = names_text.variant_name(match.variant)
    title = say.A_GAME(len(match.moves), mode=mode) if match.moves else say.A_BOARD(mode=mode)
    go.open(routes.Question(title, say.WHAT_NEXT(), answers))


def paste_and_offer(app: App, prefer: Variant = CLASSIC) -> None:
    paste(app, partial(offer, app), prefer)
