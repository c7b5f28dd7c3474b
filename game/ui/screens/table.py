"""The screen for each route."""

from game.ui import routes
from game.ui.app import ScreenTable
from game.ui.screens.custom import CustomScreen
from game.ui.screens.dialog import Dialog, MenuDialog
from game.ui.screens.doors import LabScreen, LearnScreen
from game.ui.screens.friends import FriendsScreen
from game.ui.screens.game.screen import GameScreen
from game.ui.screens.help import HelpDialog
from game.ui.screens.home import HomeScreen
from game.ui.screens.ladder import LadderScreen
from game.ui.screens.learn.lesson import LessonScreen, LessonsScreen
from game.ui.screens.learn.puzzle import PuzzleScreen
from game.ui.screens.learn.puzzle_index import PuzzlesScreen
from game.ui.screens.match_up import MatchUpScreen
from game.ui.screens.new_game import OptionsScreen
from game.ui.screens.open_file import OpenFileScreen
from game.ui.screens.past_games import PastGamesScreen
from game.ui.screens.players import PlayersScreen
from game.ui.screens.records import RecordsScreen
from game.ui.screens.review.screen import ReviewScreen
from game.ui.screens.save_file import SaveFileDialog
from game.ui.screens.settings import SettingsScreen
from game.ui.screens.study.board import StudyScreen
from game.ui.screens.study.editor import EditorScreen
from game.ui.screens.tree.screen import TreeScreen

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
