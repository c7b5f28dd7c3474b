"""The menu."""

from game.text.phrases import Phrase

TAGLINE = Phrase("Four in a row, from easy to perfect")
CONTINUE, QUIT = Phrase("Continue: {mode}"), Phrase("Quit")
