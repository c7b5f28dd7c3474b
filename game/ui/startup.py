"""Opens the window and runs it until the player leaves."""

import contextlib
import gc
import logging
import threading
from collections.abc import Iterator
from dataclasses import replace

from ..engine.control import Control, Stopped
from ..engine.jit import loading
from ..rules.errors import FourfallError
from ..session.series import Series
from ..storage.settings import stored_language
from ..storage.store import Store, home_folder
from ..text import common as common_text
from . import routes
from .app import App, ScreenTable, follow_language
from .screens.dialog import Dialog, HelpDialog, MenuDialog
from .screens.doors import LabScreen, LearnScreen
from .screens.files import OpenFileScreen, SaveFileDialog
from .screens.friends import FriendsScreen
from .screens.game.remote import game_screen
from .screens.home import HomeScreen
from .screens.invite import InviteScreen
from .screens.ladder import LadderScreen
from .screens.learn.lesson import LessonScreen, LessonsScreen
from .screens.learn.practice import PracticeScreen
from .screens.learn.puzzle import PuzzleScreen
from .screens.learn.puzzle_index import PuzzlesScreen
from .screens.learn.road import RoadScreen
from .screens.match_up import CustomScreen, MatchUpScreen
from .screens.new_game import OptionsScreen
from .screens.players import PlayersScreen
from .screens.records import PastGamesScreen, RecordsScreen
from .screens.review.screen import ReviewScreen
from .screens.settings import SettingsScreen
from .screens.shelf import ShelfScreen
from .screens.study.board import StudyScreen
from .screens.study.editor import EditorScreen
from .screens.tree.screen import TreeScreen

SCREENS: ScreenTable = {
    routes.Home: HomeScreen,
    routes.Settings: SettingsScreen,
    routes.PastGames: PastGamesScreen,
    routes.Records: RecordsScreen,
    routes.Puzzles: PuzzlesScreen,
    routes.Puzzle: PuzzleScreen,
    routes.Lessons: LessonsScreen,
    routes.Lesson: LessonScreen,
    routes.Road: RoadScreen,
    routes.Practice: PracticeScreen,
    routes.Players: PlayersScreen,
    routes.Learn: LearnScreen,
    routes.Lab: LabScreen,
    routes.Shelf: ShelfScreen,
    routes.Ladder: LadderScreen,
    routes.Friends: FriendsScreen,
    routes.MoreOptions: OptionsScreen,
    routes.MatchUp: MatchUpScreen,
    routes.Menu: MenuDialog,
    routes.CustomSearch: CustomScreen,
    routes.Game: game_screen,
    routes.Invite: InviteScreen,
    routes.Review: ReviewScreen,
    routes.Tree: TreeScreen,
    routes.Help: HelpDialog,
    routes.OpenFile: OpenFileScreen,
    routes.SaveFile: SaveFileDialog,
    routes.Study: StudyScreen,
    routes.Editor: EditorScreen,
    routes.Question: Dialog,
}


class _Notices(logging.Handler):
    """The engine warns only of a damaged book or weights. Standard error has the details."""

    def __init__(self, store: Store) -> None:
        super().__init__(logging.WARNING)
        self._store = store

    def emit(self, record: logging.LogRecord) -> None:
        self._store.notify(common_text.SLOWER())


def _load_engine(control: Control) -> None:
    with contextlib.suppress(Stopped):
        for name in loading.KERNELS:
            control.check()
            loading.load(name, control)
            # Numba's many objects never die, and sweeping them would stall a frame.
            gc.freeze()


@contextlib.contextmanager
def opened_app() -> Iterator[App]:
    """The window with its first frame drawn, and the engine on its way."""
    home = home_folder()
    # The app tries again, and has a window to tell of a failure in.
    with contextlib.suppress(FourfallError):
        follow_language(stored_language(home))
    app = App(Store(home), SCREENS)
    notices, control = _Notices(app.store), Control()
    logging.getLogger("fourfall").addHandler(notices)
    try:
        app.step(0)
        app.show_frame()
        loading.compile_in_background()
        threading.Thread(target=_load_engine, args=(control,), daemon=True).start()
        yield app
    finally:
        control.cancel()
        logging.getLogger("fourfall").removeHandler(notices)
        app.close()


def _with_me(app: App, series: Series) -> Series:
    """A game from the command line belongs to whoever is playing."""
    return replace(series, people=(app.settings.me.id, None))


def run_window(series: Series | None) -> None:
    with opened_app() as app:
        if series:
            app.trust(series.match.seats)
            app.navigator.open(routes.Game(_with_me(app, series)))
        app.run()
