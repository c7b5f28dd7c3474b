"""The menu, and the doors behind it."""

from .phrases import Phrase

TAGLINE = Phrase("Four in a row, from easy to perfect")
CONTINUE, QUIT = Phrase("Continue: {first} v {second}"), Phrase("Quit")
PLAY, UP_NEXT = Phrase("Play"), Phrase("Up next: {name}")
UP_NEXT_IN = Phrase("{mode}, against {name}")
LEARN, LAB, TODAYS_PUZZLE = Phrase("Learn"), Phrase("Lab"), Phrase("Today's puzzle")
ABOUT_PUZZLES = Phrase("Find the move that wins, or saves the game.")
ABOUT_PAST_GAMES = Phrase("See where each game was won or lost.")
ABOUT_HELP = Phrase("The rules and the controls.")
WATCH, ABOUT_WATCHING = Phrase("Watch a match"), Phrase("Pick any two, and see who wins.")
ABOUT_CUSTOM = Phrase("Choose how deep it looks, and what it counts.")
TREE, ABOUT_TREE = Phrase("Search tree"), Phrase("Step through minimax and its pruning.")
ABOUT_OPENING = Phrase("A game, a board, or your own AI in Python.")
