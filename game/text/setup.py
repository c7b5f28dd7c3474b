"""Setting up a game, and a custom search for it."""

from ..engine.minimax.evaluation import Term
from ..engine.scores import moves_to_win
from ..players.custom import Custom
from ..session.records import Star
from ..session.series import Start
from ..variants.variant import Variant
from .common import labels
from .phrases import Phrase, Plural, Wording, number

CHOOSE, TWO_PLAYERS = Phrase("Pick your opponent"), Phrase("Two players")
PLAY_ON = Phrase("Play on from here")
START, PLAY_AGAINST = Phrase("Start"), Phrase("Play {name}")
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
_HOLD_OUT = Phrase("Go second, last {n} moves")

CHOOSE_A_GAME, CHANGE_GAME = Phrase("Pick a game"), Phrase("Change game")
YOUR_OWN = Phrase("Your own")
COLUMNS, ROWS, LINE = Phrase("{n} columns"), Phrase("{n} rows"), Phrase("{n} in a row")
POINTS = Phrase("{n} × {n} points")

TYPE_A_NAME = Phrase("Type a name")
HEAD_TO_HEAD = Phrase("{first} {wins} – {losses} {second}")
DRAWS = Plural("and {n} draw", "and {n} draws")
SAME_NAME = Phrase("There is already a player called {name}.")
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
ABOUT_DANGER = Wording(
    Phrase("Marks the cell where your opponent would win next. It counts as help."),
    Phrase("Marks the point where your opponent would win next. It counts as help."),
)
QUICK_FIRE = Phrase("Quick-fire")
ABOUT_QUICK_FIRE = Wording(
    Phrase("You have {seconds:g} seconds a move, and then the disc drops where it hovers."),
    Phrase("You have {seconds:g} seconds a move, and then your stone is placed where you aim."),
)
YOUR_COLOUR, COLOUR_OF = Phrase("Your colour"), Phrase("{name}'s colour")
ABOUT_COLOURS = Phrase("Yellow discs carry a star, and red ones a diamond.")


def goals(variant: Variant, to_match: int | None) -> dict[Star, str]:
    """`to_match` is the first player's score with perfect play, if the opponent is perfect."""
    if to_match is None or to_match < 0:
        return labels(GOALS)
    if to_match == 0:
        return labels(_DRAWING_GOALS)
    moves = 2 * moves_to_win(variant.empty_board, to_match) - 1
    return labels(GOALS) | {Star.SECOND: _HOLD_OUT(n=moves)}


_SUMMARIES = {
    "defensive": Phrase("Counts open windows, and fears yours more than it likes its own."),
    "runs": Phrase("Counts discs side by side, even where they are blocked."),
    "groups": Phrase("Counts twos and threes that have room to grow."),
    "quads": Phrase("Counts twos and threes with room to grow, and fours."),
    "positional": Phrase("Counts groups and fours, and likes cells that many lines cross."),
    "chains": Phrase("Counts chains, and prizes those open at both ends."),
}
_TERMS = {
    "window": Phrase("{size} in a window"),
    "run": Phrase("run of {size}"),
    "group": Phrase("group of {size}"),
    "four": Phrase("four"),
    "open": Phrase("open {size}"),
    "half-open": Phrase("half-open {size}"),
    "complete": Phrase("complete chain"),
    "disc": Phrase("well-placed disc"),
    "forcing": Phrase("forcing play and the move"),
}
_STOPS_SHORT = Phrase("It stops short of this depth, after {seconds:g} s for each move.")
_INSTANT = Phrase("A move takes roughly {count} positions, in an instant.")
_SECONDS = Phrase("A move takes roughly {count} positions, in about {n} s.")
_MINUTES = Plural(
    "A move takes roughly {count} positions, in about {n} minute.",
    "A move takes roughly {count} positions, in about {n} minutes.",
)
_LARGE_NUMBERS = {
    1e12: Phrase("{n:,g} trillion"),
    1e9: Phrase("{n:,g} billion"),
    1e6: Phrase("{n:,g} million"),
}

CUSTOM_SEARCH = Phrase("Custom opponent")
DEPTH, PRUNING = Phrase("Depth"), Phrase("Pruning")
HEURISTIC, TIME_LIMIT = Phrase("Heuristic"), Phrase("Time limit")
AHEAD = Plural("{n} move ahead", "{n} moves ahead")
METHODS = {True: Phrase("Alpha-beta"), False: Phrase("Off: plain minimax")}
SECONDS, NO_LIMIT = Phrase("{seconds:g} s"), Phrase("None", sense="no time limit")
ABOUT_PRUNING = Phrase(
    "Pruning skips moves that cannot matter. It changes the time, never the value."
)
ABOUT_TIME = Phrase("When the time is up, it plays from the deepest search that it finished.")


def summary(heuristic: str) -> str:
    """A heuristic that somebody has just added needs no entry here."""
    return _SUMMARIES[heuristic]() if heuristic in _SUMMARIES else ""


def term_name(term: Term) -> str:
    return _TERMS[term.kind](size=term.size) if term.kind in _TERMS else term.kind


def cost(seat: Custom, variant: Variant) -> str:
    nodes, seconds = variant.growth[seat.pruning].cost(seat.deepest)
    if seat.seconds and seat.seconds < seconds:
        return _STOPS_SHORT(seconds=seat.seconds)
    count = _rough_count(nodes)
    if seconds < 0.5:
        return _INSTANT(count=count)
    if seconds < 90:
        return _SECONDS(count=count, n=max(1, round(seconds)))
    return _MINUTES(round(seconds / 60), count=count)


def _rough_count(count: float) -> str:
    rounded = float(f"{count:.2g}")
    for size, phrase in _LARGE_NUMBERS.items():
        if rounded >= size:
            return phrase(n=rounded / size)
    return number(rounded, ",.0f")
