"""Past games and records."""

import datetime

from .phrases import Phrase, Plural

PAST_GAMES = Phrase("Past games")
CHOOSE_ONE = Phrase("Choose one to replay and review")
NONE_YET = Phrase("Every game that you finish is kept here, to replay and review.")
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
NOT_PLAYED = Phrase("Not played yet")
STREAKS = Phrase("Streak {streak}, best {best}")


def when(seconds: float) -> str:
    return _WHEN(time=datetime.datetime.fromtimestamp(seconds))
