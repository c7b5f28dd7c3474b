"""The screens around a game: home, players, records, settings, help, and running a user's code."""

import datetime
import sys

from ..rules.rules import Rules
from .phrases import Phrase, Plural, Wording

TAGLINE = Wording(
    Phrase("Four in a row, from easy to perfect"), Phrase("Five in a row, from easy to expert")
)
CONTINUE, QUIT = Phrase("Continue: {first} v {second}"), Phrase("Quit")
ASK_QUIT, ABOUT_QUITTING = Phrase("Quit Fourfall?"), Phrase("Your games and stars are kept.")
PLAY, UP_NEXT = Phrase("Play"), Phrase("Up next: {name}")
LEARN, LAB, TODAYS_PUZZLE = Phrase("Learn"), Phrase("Lab"), Phrase("Today's puzzle")
ABOUT_PUZZLES = Phrase("Find the move that wins, or saves the game.")
ABOUT_PAST_GAMES = Phrase("See where each game was won or lost.")
ABOUT_HELP = Phrase("The rules and the controls.")
WATCH, ABOUT_WATCHING = Phrase("Watch a match"), Phrase("Pick any two, and see who wins.")
ABOUT_CUSTOM = Phrase("Choose how deep it looks, and what it counts.")
TREE, ABOUT_TREE = Phrase("Search tree"), Phrase("Step through minimax and its pruning.")
ABOUT_OPENING = Phrase("A game, a board, or your own AI in Python.")


WHO_PLAYS = Phrase("Who is playing?")
NEW_PLAYER, NAME, PICTURE = Phrase("New player"), Phrase("Name"), Phrase("Picture")
REMOVE, KEEP = Phrase("Remove"), Phrase("Keep")
ASK_REMOVE = Phrase("Remove {name}?")
ABOUT_REMOVING = Phrase("Their stars and records go. Their games stay under Past games.")


PAST_GAMES = Phrase("Past games")
CHOOSE_ONE = Phrase("Choose one to replay and review")
NONE_YET = Phrase("Every game that you finish is kept here, to replay and review.")
NOT_OVER = Phrase("This game is not over")
ABOUT_PLAYING_ON = Phrase("Play on from where you stopped, or review the moves so far.")
UNREADABLE = Phrase("This game cannot be read")
VERSUS = Phrase("{first} v {second}")
MOVES = Plural("{n} move", "{n} moves")
PASTE_A_GAME, NEWER, OLDER = Phrase("Paste a game"), Phrase("Newer"), Phrase("Older")
_WHEN = Phrase("{time:%d %b %Y, %H:%M}", sense="in strftime's codes; %b is always English")

WITH_HELP = Phrase("with help")

RECORDS = Phrase("Records")
KEY = Phrase("Won – drawn – lost")
RECORDS_OF = Phrase("{name}'s records")
RATING, ABOUT_RATING = Phrase("Rating"), Phrase("With no help")
NOT_PLAYED, IN_ALL_GAMES = Phrase("Not played yet"), Phrase("In all games")
STREAKS = Phrase("Streak {streak}, best {best}")


def when(seconds: float) -> str:
    return _WHEN(time=datetime.datetime.fromtimestamp(seconds))


SETTINGS = Phrase("Settings")
LANGUAGE, AUTOMATIC = Phrase("Language"), Phrase("Automatic", sense="the system's language")
ABOUT_LANGUAGE = Phrase("Automatic follows your system.")
MACHINE_MADE = Phrase("Machine-translated: {languages}.")
VOLUME, MUTED, ABOUT_VOLUME = Phrase("Volume"), Phrase("Muted"), Phrase("M mutes at any time.")
PERCENT = Phrase("{percent}%")
DISPLAY = Phrase("Display")
ABOUT_DISPLAY = (
    Phrase("Option-Return switches at any time.")
    if sys.platform == "darwin"
    else Phrase("F11 switches at any time.")
)
DISPLAYS = {False: Phrase("Window"), True: Phrase("Fullscreen")}
MOTION = Phrase("Motion")
MOTIONS = {False: Phrase("Full", sense="motion"), True: Phrase("Reduced")}
ABOUT_MOTION = Phrase("With reduced motion, pieces appear in place and nothing shakes or flies.")
COLOURS = Phrase("Colours")
PALETTES = {False: Phrase("Night"), True: Phrase("High contrast")}
ABOUT_COLOURS = Phrase("High contrast suits colour blindness: the discs differ in lightness too.")
REMARKS = Phrase("Remarks")
ABOUT_REMARKS = Phrase("Whether your opponents say a few friendly words as they play.")


HELP, HELP_FOR, GOT_IT = Phrase("How to play"), Phrase("How to play: {mode}"), Phrase("Got it")
_ADVICE = {
    "classic": Phrase(
        "Take turns to drop a disc into a column. A line can be level, upright or diagonal. "
        "The middle column lies on the most lines."
    ),
    "points": Phrase(
        "Take turns to drop a disc into a column. A line can be level, upright or diagonal. "
        "Each disc that makes it longer is one more point."
    ),
    "popout": Phrase(
        "To pop, click the handle under your disc, or press Down to reach it. "
        "If a pop makes lines for both sides, whoever popped wins."
    ),
    "five": Phrase(
        "A line can be level, upright or diagonal. Block a three while both ends are open."
    ),
}


def advice(rules: Rules) -> str:
    return _ADVICE[rules.mode]()


_EVERY_SYSTEM = (
    (Phrase("Mouse"), Phrase("Click where you want to play.")),
    (
        Phrase("Keys"),
        Wording(
            Phrase("Arrows and Enter, or a column's number. Tab reaches the buttons."),
            Phrase("Arrows and Enter. Tab reaches buttons. L numbers moves."),
        ),
    ),
    (Phrase("Gamepad"), Phrase("D-pad and A. B goes back. Shoulders reach the buttons.")),
)
_ANYWHERE, _SHARING = Phrase("Anywhere"), Phrase("Sharing")
_ON_A_PC = (
    (_ANYWHERE, Phrase("M mutes, F11 is fullscreen, Esc goes back.")),
    (_SHARING, Phrase("Ctrl-C and Ctrl-V copy and paste the moves.")),
)
# macOS keeps F11 for showing the desktop.
_ON_A_MAC = (
    (_ANYWHERE, Phrase("M mutes, Option-Return is fullscreen, Esc goes back.")),
    (_SHARING, Phrase("Cmd-C and Cmd-V copy and paste the moves.")),
)


def controls(rules: Rules) -> list[tuple[str, str]]:
    rows = (*_EVERY_SYSTEM, *(_ON_A_MAC if sys.platform == "darwin" else _ON_A_PC))
    return [(name(), text(rules) if isinstance(text, Wording) else text()) for name, text in rows]


YOUR_CODE = Phrase("Your code")
RUN = Phrase("Run {name}?")
NO_SANDBOX = Phrase("It runs with all your rights on this computer: this is no sandbox.")
FROM_A_SAVE = Phrase("This saved game needs the code below.")
RUN_IT, NOT_NOW = Phrase("Run it"), Phrase("Not now")
PLAY_IT, WATCH_IT = Phrase("Play against it"), Phrase("Watch it play Medium")
FAILED = Phrase("{name} made no move")
TRY_AGAIN, LEAVE = Phrase("Read it again"), Phrase("Leave")
