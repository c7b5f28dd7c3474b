"""Copying, pasting and saving games."""

from game.text.phrases import Phrase, Plural

SHARE = Phrase("Share")
COPY, PASTE, SAVE_BOARD = Phrase("Copy moves"), Phrase("Paste moves"), Phrase("Save board")
THE_MOVES, NO_MOVES = Phrase("The moves: {moves}"), Phrase("There are no moves yet.")
MOVES_SINCE = Phrase("The moves since the board that this game began from: {moves}")
COPIED = Phrase("The moves are on the clipboard.")
CANNOT_COPY = Phrase("This game began from a board file, so save it as one instead.")
CLIPBOARD_EMPTY = Phrase("The clipboard is empty. Copy some moves first, such as 4453.")
NOT_A_GAME = Phrase("The clipboard does not hold a game. {why}")
PASTED = Plural("Pasted {n} move of {mode}.", "Pasted {n} moves of {mode}.")
GO_TO_PASTED = Phrase("Go to the pasted position?")
GAME_STAYS = Phrase("This game stays among your past games.")
GO = Phrase("Paste")
TURN_ASSUMED = Phrase("The file does not say whose turn it is, so player {n} is assumed to move.")
SAVE_TITLE, SAVE = Phrase("Save the board"), Phrase("Save")
HOW_TO_OPEN = Phrase("To play on from it later, drop the file on this window.")
EXISTS, KEEP, REPLACE = Phrase("That file exists"), Phrase("Keep it"), Phrase("Replace it")
SAVED_AS = Phrase("Saved as {path}")
