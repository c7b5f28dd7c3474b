"""What a reader assumed, what it asks, and what the forms are called."""

from collections.abc import Callable

from ..notation.written import Assumed
from ..rules.errors import quoted
from ..variants.reading import Choice, Reading, Sense
from ..variants.writing import Export
from .names import variant_name
from .phrases import Phrase

_NOTES = {
    Assumed.TURN: Phrase("It is not certain whose turn it is, so player {n} is assumed to move."),
    Assumed.STATED_TURN: Phrase(
        "The text gives {mover} the move, and that is followed, but the counts do not fit: "
        "{mover} has {own} and {waiter} has {other}."
    ),
    Assumed.FOUR_ENDS: Phrase(
        "The board has a four and names no mode, so it is read as a finished Classic game. "
        "For Until full (Max-Connect4), give --mode points."
    ),
    Assumed.JOINED: Phrase(
        "The lines are joined into one game. If each is a game, give them one at a time, "
        "or on standard input without --file."
    ),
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
_TURN_BY_NAME = Phrase(
    "It is not certain whose turn it is, so {mover} is assumed to move. "
    'To change that, add a line "{line}".'
)
_PLAYER = Phrase("Player {n}")
_COLOURS = {
    "🔴🟥": Phrase("Red"),
    "🟡🟨": Phrase("Yellow"),
    "🔵🟦": Phrase("Blue"),
    "🟢": Phrase("Green"),
    "●⚫": Phrase("Black"),
    "○⚪": Phrase("White"),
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


def side_names(reading: Reading) -> tuple[str, str] | None:
    """As a board wrote them."""
    if not reading.symbols:
        return None
    first, second = map(_side_name, reading.symbols)
    return first, second


def _side_name(symbol: str, say: Callable[..., str] = Phrase.__call__) -> str:
    if symbol[-1].isdigit():
        return say(_PLAYER, n=symbol)
    colour = next((say(name) for symbols, name in _COLOURS.items() if symbol in symbols), None)
    return colour or {"❌": "X", "⭕": "O"}.get(symbol, symbol.upper())


def note_text(reading: Reading) -> str | None:
    if not (note := reading.note):
        return None
    turn, names = reading.start.turn, side_names(reading)
    if names and reading.symbols and note.assumed is Assumed.TURN:
        # The reader knows only English.
        waiter = _side_name(reading.symbols[turn.other], Phrase.in_english)
        return _TURN_BY_NAME(mover=names[turn], line=f"{waiter} to move")
    if names and note.assumed is Assumed.STATED_TURN:
        count = list(reading.start.pieces().values()).count
        return _NOTES[note.assumed](
            mover=names[turn], waiter=names[turn.other], own=count(turn), other=count(turn.other)
        )
    return _NOTES[note.assumed](n=turn + 1, text=quoted(note.text))


def question(choices: list[Choice]) -> str:
    return _WHICH_SENSE() if isinstance(choices[0].label, Sense) else _WHICH_MODE()


def choice_text(choice: Choice) -> str:
    label = choice.label
    return _SENSES[label]() if isinstance(label, Sense) else variant_name(label)


def export_name(export: Export) -> str:
    return _EXPORTS[export]()
