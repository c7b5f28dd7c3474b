"""Games in and out of the window: the clipboard and dropped files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from ...notation.record import AmbiguousError, Choice, ReadOptions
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
from ...text.reading import choice_text, question
from ...variants.modes import CLASSIC
from ...variants.reading import ParsedGame, read_in_any_mode
from ...variants.variant import Variant
from ...variants.writing import shared_text
from .. import routes
from ..app import App
from ..platform.window import clipboard_text

_MOST_ANSWERS = 3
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
    """If the player is asked for the mode, `prefer` is the first answer."""
    text = clipboard_text()
    if not text.strip():
        raise NotationError(say.CLIPBOARD_EMPTY())

    def read(options: ReadOptions) -> ParsedGame:
        try:
            return read_in_any_mode(text, options)
        except AmbiguousError:
            raise
        except FourfallError as error:
            raise NotationError(say.NOT_A_GAME(why=errors_text.sentence(error))) from None

    _Import(app, read, receive, prefer, chosen).attempt(ReadOptions())


def open_file(app: App, path: Path, receive: Receive, chosen: Variant | None = None) -> None:
    def read(options: ReadOptions) -> ParsedGame:
        return read_file(path, partial(read_in_any_mode, options=options))

    _Import(app, read, receive, CLASSIC, chosen).attempt(ReadOptions())


class _Import(NamedTuple):
    """Reads a text again after each of the player's answers, until it has one meaning."""

    app: App
    read: Callable[[ReadOptions], ParsedGame]
    receive: Receive
    prefer: Variant
    chosen: Variant | None
    """The mode of a board that names none, if it fits."""

    def attempt(self, options: ReadOptions) -> None:
        try:
            reading = self.read(options)
        except AmbiguousError as doubt:
            self._ask(doubt.choices, options)
        else:
            self.receive(Match(reading.start, TWO_HUMANS, reading.moves), reading.red_side)

    def _ask(self, choices: Sequence[Choice], options: ReadOptions) -> None:
        own = Choice("rules", self.chosen and self.chosen.rules)
        if own in choices and not self.read(options.choosing(own)).moves:
            self.attempt(options.choosing(own))
            return
        choices = sorted(choices, key=lambda choice: choice.value != self.prefer.rules)
        answers = [
            routes.Answer(
                f"choice-{number}",
                choice_text(choice),
                partial(self.attempt, options.choosing(choice)),
            )
            for number, choice in enumerate(choices[:_MOST_ANSWERS])
        ]
        cancel = routes.Answer("cancel", common_text.CANCEL())
        self.app.navigator.open(
            routes.Question(question(choices[0]), say.READS_TWO_WAYS(), [*answers, cancel])
        )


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
