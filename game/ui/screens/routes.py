"""Screens that lead to each other in a circle, and so are imported only when they are opened."""

from pathlib import Path

from game.rules.position import require_unfinished
from game.session.series import Series
from game.ui.app import App
from game.ui.screens import sharing


def play_on_from(app: App, series: Series) -> None:
    from game.ui.screens.setup import Lineup, SetupScreen

    require_unfinished(series.match.position)
    app.push(SetupScreen(app, Lineup.COMPUTER, series))


def open_board_file(app: App, path: Path) -> None:
    match, note = sharing.dropped_match(path)
    if match.outcome:
        from game.ui.screens.game import GameScreen

        app.start_from_home(GameScreen(app, Series(match)))
    else:
        play_on_from(app, Series(match))
    if note:
        app.toast(note)
