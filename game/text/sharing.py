"""Copying, pasting and saving games."""

from ..notation.record import Choice
from ..rules.errors import quoted
from ..variants.modes import variant_for
from ..variants.reading import Export, ParsedGame
from .names import PLAYER, variant_name
from .phrases import Phrase, Plural

SHARE = Phrase("Share")
COPY, PASTE, SAVE_BOARD = (
    Phrase("Copy moves"),
    Phrase("Paste a game or a board"),
    Phrase("Save a board file"),
)
COPIED = Phrase("It is on the clipboard.")
CLIPBOARD_EMPTY = Phrase("The clipboard is empty. Copy some moves first, such as 4453.")
NOT_A_GAME = Phrase("The clipboard does not hold a game. {why}")
PASTED = Plural("Pasted {n} move of {mode}.", "Pasted {n} moves of {mode}.")
COPY_BOARD, COPY_IT, EXPORT = Phrase("Copy the board"), Phrase("Copy"), Phrase("Export the game…")
SAVE_PICTURE, ABOUT_PICTURE = (
    Phrase("Save a picture"),
    Phrase("The board as it stands, as a PNG file."),
)
READS_TWO_WAYS = Phrase("That can be read in more than one way.")
A_GAME, A_BOARD = Plural("{n} move of {mode}", "{n} moves of {mode}"), Phrase("A board of {mode}")
WHAT_NEXT = Phrase("The game is not over. What would you like to do with it?")
GO_TO_PASTED = Phrase("Go to the pasted position?")
GAME_STAYS = Phrase("This game stays among your past games.")
GO = Phrase("Paste")
SAVE = Phrase("Save")
HOW_TO_OPEN = Phrase("To play on from it later, open it in the Lab or drop it on this window.")
EXISTS, KEEP, REPLACE = (
    Phrase("That file exists"),
    Phrase("Keep it", sense="a file"),
    Phrase("Replace it", sense="a file"),
)
SAVED_AS = Phrase("Saved as {path}")
OPEN, FOLDER_ABOVE = Phrase("Open a file"), Phrase("Folder above")
TYPE_A_NAME = Phrase("Type a name or a path")
ENTER_OPENS = Phrase("No name here matches. Enter opens it as a path.")
NOTHING_HERE = Phrase("There is no game or .py file in this folder.")
NEXT_PAGE, PREVIOUS_PAGE = Phrase("Next page"), Phrase("Previous page")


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
        return PLAYER(n=symbol)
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
