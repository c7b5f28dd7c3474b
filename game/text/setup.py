"""Setting up a game."""

from ..players.perfect import PERFECT
from ..players.player import Seat
from ..session.records import Star
from ..session.starts import Start
from ..variants.variant import Variant
from .common import labels
from .phrases import Phrase, Plural

CHOOSE, TWO_PLAYERS = Phrase("Pick your opponent"), Phrase("Two players")
PLAY_ON = Phrase("Play on from here")
START, PLAY_AGAINST, SKIP_AHEAD = Phrase("Start"), Phrase("Play {name}"), Phrase("Skip ahead")
OPENED_BY = Phrase("Comes after {name}")
MORE_OPTIONS, OPTIONS_ON = Phrase("More options"), Phrase("More options: {n} on")
I_START, THEY_START, TAKE_TURNS = Phrase("I start"), Phrase("I go second"), Phrase("Take turns")
NAME_STARTS = Phrase("{name} starts")
GOALS = {
    Star.WIN: Phrase("Win", sense="a goal to reach"),
    Star.SECOND: Phrase("Win going second"),
    Star.UNAIDED: Phrase("Win with no help"),
}
_DRAWING_GOALS = {
    Star.WIN: Phrase("Draw", sense="a goal to reach"),
    Star.SECOND: Phrase("Draw going second"),
    Star.UNAIDED: Phrase("Draw with no help"),
}
_HOLD_OUT = Phrase("Go second, last 41 moves")

TYPE_A_NAME, ANOTHER_PLAYER = Phrase("Type a name"), Phrase("Somebody else")
NAMES_KEEP_SCORE = Phrase("Give both names to keep score from day to day.")
HEAD_TO_HEAD = Phrase("{first} {wins} – {losses} {second}")
DRAWS = Plural("and {n} draw", "and {n} draws")
SAME_NAME = Phrase("The two players need different names.")
A_PERSON, CHANGE_SEARCH = Phrase("A person"), Phrase("Change its search")
HAS_THE_MOVE = Phrase("{colour} has the next move.")

BOARD = Phrase("Start from")
STARTS = {
    Start.EMPTY.value: Phrase("Empty board"),
    Start.MIXED.value: Phrase("Mixed start"),
    Start.HEAD.value: Phrase("Head start"),
}
ABOUT_STARTS = {
    Start.EMPTY.value: Phrase("The usual game."),
    Start.MIXED.value: Phrase("A few discs are already down, and neither side is ahead."),
    Start.HEAD.value: Phrase("Whoever starts has a winning position. Let the weaker player start."),
}
DANGER = Phrase("Danger warning")
ABOUT_DANGER = Phrase("Marks the cell where your opponent would win next. It counts as help.")
QUICK_FIRE = Phrase("Quick-fire")
ABOUT_QUICK_FIRE = Phrase(
    "You have {seconds:g} seconds a move, and then the disc drops where it hovers."
)
YOUR_COLOUR, LEFT_COLOUR = Phrase("Your colour"), Phrase("Player 1's colour")
ABOUT_COLOURS = Phrase("Yellow discs carry a star, and red ones a diamond.")
TAKE_OVER = Phrase("Take-over")
ABOUT_TAKE_OVER = Phrase("When it is on, the second move may replace the first stone.")


def goals(variant: Variant, opponent: Seat) -> dict[Star, str]:
    """Against Perfect, a star goes to the best result that is possible."""
    if opponent != PERFECT:
        return labels(GOALS)
    return labels(
        _DRAWING_GOALS if variant.rules.counts_points else GOALS | {Star.SECOND: _HOLD_OUT}
    )
