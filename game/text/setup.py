"""Setting up a game."""

from game.session.records import CUSTOM
from game.text.phrases import Phrase

AGAINST_COMPUTER, TWO_PLAYERS = Phrase("Play the computer"), Phrase("Two players")
WATCH, PLAY_ON = Phrase("Watch the computer"), Phrase("Play on from here")
START = Phrase("Start")
MODE, LEVEL, AGAINST = Phrase("Mode"), Phrase("Level"), Phrase("Against")
THE_COMPUTER, A_FRIEND = Phrase("The computer"), Phrase("A friend")
YOU_PLAY, HAS_THE_MOVE = Phrase("You play"), Phrase("{colour} has the next move.")
LEVELS = {
    "easy": Phrase("Takes a win and blocks yours, but walks into traps."),
    "medium": Phrase("Looks four moves ahead. A fair fight."),
    "hard": Phrase("Looks far ahead, and punishes slips."),
    "perfect": Phrase("Never makes a mistake."),
    CUSTOM: Phrase("A search of your own design."),
}
SEARCH, CHANGE_SEARCH = Phrase("Search"), Phrase("Depth {depth}, {heuristic}: change…")
WHO_STARTS, COMPUTER, TAKE_TURNS = Phrase("Who starts"), Phrase("Computer"), Phrase("Take turns")
ABOUT_STARTING = {
    True: Phrase("The first move changes hands at each rematch."),
    False: Phrase("The same side starts every game."),
}
YOUR_COLOUR = Phrase("Your colour")
ABOUT_COLOURS = Phrase("Yellow discs carry a star, and red ones a diamond.")
TAKE_OVER = Phrase("Take-over")
ABOUT_TAKE_OVER = Phrase("When it is on, the second move may replace the first stone.")
