"""What a reader asks, and what the sides and the formats are called."""

from ..notation.record import Choice
from ..rules.errors import quoted
from ..variants.modes import variant_for
from ..variants.reading import ParsedGame
from ..variants.writing import Export
from .names import variant_name
from .phrases import Phrase

_PLAYER = Phrase("Player {n}")
_COLOURS = {
    "🔴🟥": Phrase("Red"),
    "🟡🟨": Phrase("Yellow"),
    "🔵🟦": Phrase("Blue"),
    "🟢": Phrase("Green"),
    "●⚫": Phrase("Black"),
    "○⚪": Phrase("White"),
}
_FIRST_COLUMNS = (Phrase("Columns from 0"), Phrase("Columns from 1"))
_ALL_MOVES, _ONLY = Phrase("All of it is moves"), Phrase("Only {text}")
_QUESTIONS = {"rules": Phrase("Which game is this?"), "turn": Phrase("Whose turn is it?")}
_WHAT_NUMBERS_MEAN = Phrase("What do the numbers mean?")
_EXPORTS = {
    Export.MOVES: Phrase("Moves"),
    Export.CELLS: Phrase("Cells"),
    Export.PSQ: Phrase("Gomocup (.psq)"),
    Export.SGF: Phrase("SGF"),
}


def side_names(reading: ParsedGame) -> tuple[str, str] | None:
    """As a board wrote them."""
    if not reading.symbols:
        return None
    first, second = map(_side_name, reading.symbols)
    return first, second


def _side_name(symbol: str) -> str:
    if symbol[-1].isdigit():
        return _PLAYER(n=symbol)
    colour = next((name() for symbols, name in _COLOURS.items() if symbol in symbols), None)
    return colour or {"❌": "X", "⭕": "O"}.get(symbol, symbol.upper())


def question(choice: Choice) -> str:
    """The one that `choice` answers."""
    return _QUESTIONS.get(choice.option, _WHAT_NUMBERS_MEAN)()


def choice_text(choice: Choice) -> str:
    match choice.option:
        case "rules":
            return variant_name(variant_for(choice.value))
        case "turn":
            return _side_name(choice.name)
        case "first_column":
            return _FIRST_COLUMNS[int(choice.value)]()
        case "column":
            return _ONLY(text=quoted(choice.name, 12))
    return _ALL_MOVES()


def export_name(export: Export) -> str:
    return _EXPORTS[export]()
