"""Screens that lead to each other in a circle, and so are imported only when they are opened."""

from pathlib import Path

from game.rules.position import require_unfinished
from game.session.series import Sitting
from game.ui.app import App
from game.ui.screens import sharing


def play_on_from(app: App, sitting: Sitting) -> None:
    from game.ui.screens.setup import Company, SetupScene

    require_unfinished(sitting.match.position)
    app.push(SetupScene(app, Company.COMPUTER, sitting))


def open_board_file(app: App, path: Path) -> None:
    match, note = sharing.dropped_match(path)
    if match.outcome:
        from game.ui.screens.game import GameScene

        app.start_from_home(GameScene(app, Sitting(match)))
    else:
        play_on_from(app, Sitting(match))
    if note:
        app.toast(note)
