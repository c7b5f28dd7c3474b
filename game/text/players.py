"""The people who share this computer."""

from .phrases import Phrase

TITLE = Phrase("Who is playing?")
NEW_PLAYER, NAME, PICTURE = Phrase("New player"), Phrase("Name"), Phrase("Picture")
REMOVE, KEEP = Phrase("Remove"), Phrase("Keep")
ASK_REMOVE = Phrase("Remove {name}?")
ABOUT_REMOVING = Phrase("Their stars and records go. Their games stay under Past games.")
