"""The settings screen."""

import sys

from .phrases import Phrase

TITLE = Phrase("Settings")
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
ABOUT_MOTION = Phrase("With reduced motion, discs appear in place and nothing shakes or flies.")
COLOURS = Phrase("Colours")
PALETTES = {False: Phrase("Night"), True: Phrase("High contrast")}
ABOUT_COLOURS = Phrase("High contrast suits colour blindness: the discs differ in lightness too.")
REMARKS = Phrase("Remarks")
ABOUT_REMARKS = Phrase("Whether your opponents say a few friendly words as they play.")
