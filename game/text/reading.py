"""What a reader assumed, what it asks, and what the forms are called."""

from game.rules.errors import quoted
from game.rules.notation.written import Assumed
from game.text.names import variant_name
from game.text.phrases import Phrase
from game.variants.reading import Choice, Reading, Sense
from game.variants.writing import Export

_NOTES = {
    Assumed.TURN: Phrase("It is not certain whose turn it is, so player {n} is assumed to move."),
    Assumed.CLASSIC: Phrase("The moves do not name a mode, so they are read as Classic."),
    Assumed.POINTS: Phrase("Play goes on past a four, so the moves are read as Until full."),
    Assumed.FROM_ZERO: Phrase("The list has a 0, so its columns are counted from 0."),
    Assumed.MOVE_NUMBERS: Phrase("The number that begins each line is taken as a move number."),
    Assumed.SKIPPED: Phrase("{text} is not read as part of the position."),
    Assumed.SCORE: Phrase(
        "{text} is taken as a score or an answer. If it is more moves, join it to the others."
    ),
    Assumed.MOVES: Phrase("{text} is taken as more moves. If it is a score, leave it out."),
}
_SENSES = {
    Sense.FROM_ZERO: Phrase("Columns from 0"),
    Sense.FROM_ONE: Phrase("Columns from 1"),
    Sense.ALL_MOVES: Phrase("All of it is moves"),
    Sense.WITH_SCORE: Phrase("Moves, then a score"),
}
_WHICH_MODE = Phrase("Which game is this?")
_WHICH_SENSE = Phrase("What do the numbers mean?")
_EXPORTS = {
    Export.MOVES: Phrase("Moves"),
    Export.CELLS: Phrase("Cells"),
    Export.PSQ: Phrase("Gomocup (.psq)"),
    Export.SGF: Phrase("SGF"),
}


def note_text(reading: Reading) -> str | None:
    if not (note := reading.note):
        return None
    return _NOTES[note.assumed](n=reading.start.turn + 1, text=quoted(note.text))


def question(choices: list[Choice]) -> str:
    return _WHICH_SENSE() if isinstance(choices[0].label, Sense) else _WHICH_MODE()


def choice_text(choice: Choice) -> str:
    label = choice.label
    return _SENSES[label]() if isinstance(label, Sense) else variant_name(label)


def export_name(export: Export) -> str:
    return _EXPORTS[export]()
