"""Custom searches: their heuristics, and what they cost."""

from ..engine.minimax.evaluation import Term
from ..players.custom import Custom
from ..variants.variant import Variant
from .phrases import Phrase, Plural, number

_SUMMARIES = {
    "defensive": Phrase("Counts open windows, and fears yours more than it likes its own."),
    "runs": Phrase("Counts discs side by side, even where they are blocked."),
    "groups": Phrase("Counts twos and threes that have room to grow."),
    "quads": Phrase("Counts twos and threes with room to grow, and fours."),
    "positional": Phrase("Counts groups and fours, and likes cells that many lines cross."),
    "chains": Phrase("Counts chains, and prizes those open at both ends."),
    "shapes": Phrase("Sees broken shapes, and follows forcing fours and threes."),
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

TITLE = Phrase("Custom opponent")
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
