"""The screen for each route."""

from .. import routes
from ..app import ScreenTable
from .custom import CustomScreen
from .dialog import Dialog, MenuDialog
from .doors import LabScreen, LearnScreen
from .friends import FriendsScreen
from .game.screen import GameScreen
from .help import HelpDialog
from .home import HomeScreen
from .ladder import LadderScreen
from .learn.lesson import LessonScreen, LessonsScreen
from .learn.puzzle import PuzzleScreen
from .learn.puzzle_index import PuzzlesScreen
from .match_up import MatchUpScreen
from .new_game import OptionsScreen
from .open_file import OpenFileScreen
from .past_games import PastGamesScreen
from .players import PlayersScreen
from .records import RecordsScreen
from .review.screen import ReviewScreen
from .save_file import SaveFileDialog
from .settings import SettingsScreen
from .study.board import StudyScreen
from .study.editor import EditorScreen
from .tree.screen import TreeScreen

SCREENS: ScreenTable = {
    routes.Home: HomeScreen,
    routes.Settings: SettingsScreen,
    routes.PastGames: PastGamesScreen,
    routes.Records: RecordsScreen,
    routes.Puzzles: PuzzlesScreen,
    routes.Puzzle: PuzzleScreen,
    routes.Lessons: LessonsScreen,
    routes.Lesson: LessonScreen,
    routes.Players: PlayersScreen,
    routes.Learn: LearnScreen,
    routes.Lab: LabScreen,
    routes.Ladder: LadderScreen,
    routes.Friends: FriendsScreen,
    routes.MoreOptions: OptionsScreen,
    routes.MatchUp: MatchUpScreen,
    routes.Menu: MenuDialog,
    routes.CustomSearch: CustomScreen,
    routes.Game: GameScreen,
    routes.Review: ReviewScreen,
    routes.Tree: TreeScreen,
    routes.Help: HelpDialog,
    routes.OpenFile: OpenFileScreen,
    routes.SaveFile: SaveFileDialog,
    routes.Study: StudyScreen,
    routes.Editor: EditorScreen,
    routes.Question: Dialog,
}
