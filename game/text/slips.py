"""Why a first move is not what a lesson's step asks for, when it does not simply lose."""

from ..coach.claims import Answers, Merit, Started
from ..coach.diagram import Diagram, ghosts_of
from ..coach.effects import Effects, effects_of
from ..coach.steps import Step
from ..rules.position import Move, Side
from .phrases import Phrase
from .slides import Slide, sided

_NO_FOUR = Phrase("Column {column} does not make a four, but another move does.")
_ONLY_BLOCKS = Phrase("Column {column} only blocks, and you can win right now.")
_ONE_THREAT = Phrase("Column {column} makes only one threat that Red must block now.")
_NOTHING_TO_BLOCK = Phrase("Column {column} gives Red nothing to block right now.")
_NO_THREAT = Phrase("Column {column} makes no new threat.")
_EVEN_ROW = Phrase("That threat is on an even row, and those suit the second player.")
_ODD_ROW = Phrase("That threat is on an odd row, and those suit the player who started.")
_NO_WIN = Phrase("Column {column} lets the sure win slip away.")
_SCORES_NOTHING = Phrase("Column {column} scores nothing.")
_BLOCKS_NOTHING = Phrase("Column {column} blocks nothing.")
_LACKS = {
    Merit.IN_MOST_FOURS: Phrase("Column {column} lands in fewer fours than a cell further in."),
    Merit.SPARES_THREATS: Phrase("Column {column} is under your own threat, so Red can block it."),
    Merit.MAKES_THREATS: Phrase("Column {column} makes fewer threats than the 7 does."),
    Merit.ON_TOP: Phrase("Column {column} is not on top of Red's last disc."),
    Merit.SCORES: Phrase("Column {column} scores, but another move scores more."),
    Merit.DENIES: Phrase("Column {column} blocks, but Red scores more in the other place."),
    Merit.BEST: Phrase("Column {column} leaves the next cell of the middle column to Red."),
}


def slip(step: Step, move: Move) -> Slide:
    """For a move whose fault is `NOT_ASKED`. It draws the move, and any threat that it makes."""
    position, effects = step.position, effects_of(step.position, move)
    threats = sided(effects.threats, position.turn)
    diagram = Diagram(position, ghosts_of(position, [move]), threats=threats)
    return Slide(diagram, _lack(step, effects)(column=move + 1))


def _lack(step: Step, effects: Effects) -> Phrase:
    asked = next(claim for claim in step.claims if isinstance(claim, Answers))
    if asked == Answers(Merit.WINS_IN, 1):
        return _ONLY_BLOCKS if effects.blocked else _NO_FOUR
    if asked == Answers(Merit.WINS_IN, 2):
        return _ONE_THREAT if effects.urgent else _NOTHING_TO_BLOCK
    if asked.merit is Merit.SCORES and not effects.made:
        return _SCORES_NOTHING
    if asked.merit is Merit.DENIES and not effects.blocked:
        return _BLOCKS_NOTHING
    # A step that says who started is about odd and even rows.
    if asked.merit is Merit.WINS and any(isinstance(claim, Started) for claim in step.claims):
        started = step.position.turn is Side.FIRST
        if not effects.threats:
            return _NO_THREAT
        if all(row % 2 == started for _, row in effects.threats):
            return _EVEN_ROW if started else _ODD_ROW
    return _LACKS.get(asked.merit, _NO_WIN)
