"""What a move does, where no pattern explains it."""

from functools import partial

from ..coach.diagram import after_moves
from ..coach.effects import Effects
from ..rules.position import Move, Outcome, Position, is_pop
from .phrases import Phrase, Plural
from .slides import Slide, Speaker, sided

_SCORES = Plural("It scores a {four}.", "It scores {n} {four!p}.")
_DENIES = Plural(
    "It takes a {four} away from {rival:%|you}.", "It takes {n} {four!p} away from {rival:%|you}."
)
_SCORES_AND_DENIES = Plural(
    "It scores a {four}, in a cell where {rival:%|you} could have scored.",
    "It scores {n} {four!p}, in a cell where {rival:%|you} could have scored.",
)
_STILL_OPEN = Phrase("{rival:%|You} can still score in column {places}.")
_BLOCKS = Phrase("It blocks {rival:%'s|your} {four}.")
_STOPS_TRAP = Phrase("It stops a trap: {rival:% was|you were} ready to make two threats at once.")
_STOPS_RUN = Phrase(
    "It stops a forcing run: {rival:% was|you were} ready to win with threat after threat."
)
_THREATENS = Phrase("It threatens a {four} in column {places}.")
_PREPARES = Phrase("It gets a trap ready: two threats at once.")
_ODD_THREAT = Phrase("It makes an odd threat: a {four} waiting in row {row} of column {column}.")
_EVEN_THREAT = Phrase("It makes an even threat: a {four} waiting in row {row} of column {column}.")
_SPOILS = Plural(
    "It spoils a line that {rival:% was|you were} building.",
    "It spoils {n} lines that {rival:% was|you were} building.",
)
_WAITS = Phrase("It is a waiting move: it builds nothing, and hands the turn to {rival:%|you}.")
_POP_BLOCKS = Phrase("The column slides down, and that stops {rival:%'s|your} {four} in a row.")
THREATENS_POP = Phrase("{name:% threatens|You threaten} to win by popping column {places}.")
_SLIDES = Phrase("The disc drops out, and any above it slide down.")
_ENDS_DRAWN = Phrase("That ends the game in a draw.")


def effect_slide(position: Position, move: Move, effects: Effects, say: Speaker) -> Slide:
    """The most telling thing that the move does. Its sentence, if any, follows the move's name."""
    side = position.turn
    after, drawn = position.play(move), partial(after_moves, position, [move])
    if position.rules.pops and after.outcome() == Outcome(None):
        return Slide(drawn(), say(_ENDS_DRAWN))
    if effects.blocked and is_pop(position, move):
        return Slide(drawn(), say(_POP_BLOCKS))
    if effects.made or effects.blocked:
        lines = sided(effects.made, side) + sided(effects.blocked, side.other)
        if not position.rules.counts_points:
            text = say(_BLOCKS)
        elif effects.made:
            text = say(_SCORES_AND_DENIES if effects.blocked else _SCORES, n=len(effects.made))
        else:
            text = say(_DENIES, n=len(effects.blocked))
            others = [each for each in position.completing_moves(side.other) if each != move]
            if cells := [position.landing(each) for each in others]:
                diagram = drawn(lines=lines, threats=sided(cells, side.other))
                return Slide(diagram, f"{text} {say(_STILL_OPEN, places=say.places(cells))}")
        return Slide(drawn(lines=lines), text)
    if danger := effects.stops:
        lines = sided(danger.proof.lines, side.other)
        text = say(_STOPS_RUN if danger.forced else _STOPS_TRAP)
        return Slide(drawn(lines=lines), text)
    if pops := [cell for cell in effects.urgent if cell in after.pieces()]:
        return Slide(drawn(), say(THREATENS_POP, places=say.places(pops)))
    if effects.urgent:
        made = [effects.threats[cell] for cell in effects.urgent if cell in effects.threats]
        threats = sided(effects.urgent, side)
        diagram = drawn(lines=sided(made, side), threats=threats)
        return Slide(diagram, say(_THREATENS, places=say.places(effects.urgent)))
    if effects.prepares:
        lines = sided(effects.prepares.proof.lines, side)
        return Slide(drawn(lines=lines), say(_PREPARES))
    if effects.threats:
        column, row = cell = min(effects.threats, key=lambda cell: cell[1])
        lines = ((effects.threats[cell], side),)
        text = say(_EVEN_THREAT if row % 2 else _ODD_THREAT, column=column + 1, row=row + 1)
        return Slide(drawn(lines=lines, threats=((cell, side),)), text)
    if effects.spoiled:
        lines = sided(effects.spoiled, side.other)
        return Slide(drawn(lines=lines), say(_SPOILS, n=len(lines)))
    if is_pop(position, move):
        return Slide(drawn(), say(_SLIDES))
    return Slide(drawn(), "" if effects.built else say(_WAITS))
