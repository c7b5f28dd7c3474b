"""The game screen."""

from ..players.swap2 import Pick, Stage
from ..rules.five import FivePosition
from ..rules.position import Move, Position, Side
from ..session.match import Match
from .phrases import Phrase, Plural, Wording

UNDO, REDO, RESTART = Phrase("Undo"), Phrase("Redo"), Phrase("Restart")
HINT, ANALYSIS = Phrase("Hint"), Phrase("Analysis")
HINT_FOR_A_STAR = Phrase("Hint (win 1 star fewer)")
# For a child: at most six words each, in every language.
TRY_HERE, BLOCK_HERE = Phrase("Try here!"), Phrase("Block here!")
LINE_HERE, POP_HERE = Phrase("Make your line here!"), Phrase("Pop this disc out!")
MISSED_BLOCK, TWO_WAYS = Phrase("Next time, block here!"), Phrase("{name} had two ways to win")
OPENED, THIS_POP = Phrase("Your move let {name} play here"), Phrase("This pop gave {name} a line")
REVIEW, SHOW_TREE = Phrase("Review"), Phrase("Show tree")
NO_SLIPS_SEEN = Phrase("No slips seen.")
CHECKING, TOO_FEW_PROOFS = (
    Phrase("Checking the moves…"),
    Phrase("Too few moves proven for an accuracy"),
)
REMATCH = Phrase("Rematch")
YOUR_TURN, TURN = Phrase("Your turn"), Phrase("{name}'s turn")
PAUSED, THINKING = Phrase("Paused"), Phrase("{name} is thinking")
DEPTH, WARMING_UP, SOLVING = Phrase("depth {depth}"), Phrase("warming up"), Phrase("solving")
UNPROVEN = Phrase("Perfect could not prove this position in time, so its move is an estimate.")
KEEP_PLAYING = Phrase("Keep playing")
START_AGAIN = Phrase("Start again?")
ABOUT_RESTART_WITH_CODE = Phrase("The board is cleared, and your file is read again.")
ABOUT_RESTART = Phrase("The board is cleared, and the same side starts.")
LEAVE, ABOUT_LEAVING = (
    Phrase("Leave this game?"),
    Phrase("Save it to continue later, or abandon it."),
)
SAVE_AND_LEAVE, ABANDON = Phrase("Save and leave"), Phrase("Abandon it")
POINTS_UNIT, GAMES_UNIT = Plural("point", "points"), Plural("game won", "games won")
MENU, LEAVE_GAME = Phrase("Menu"), Phrase("Leave the game")
SECONDS_LEFT = Plural("{turn}: {n} second left", "{turn}: {n} seconds left")
DANGER_SWITCH = {False: Phrase("Warn me of danger"), True: Phrase("Stop warning me")}
DANGER_SWITCH_FOR = {False: Phrase("Warn {name} of danger"), True: Phrase("Stop warning {name}")}
DANGER_IS_ON = Phrase("From now on, a sign shows where your opponent could win.")
NUMBERS_SWITCH = {False: Phrase("Show move numbers"), True: Phrase("Hide move numbers")}
WITH_HELP = Phrase("With help: not rated")
LOSS_STAYS = Phrase(
    "Have another go! You can still win stars, though the loss stays in your record."
)
FIRST_MOVE = Wording(
    Phrase("Click where you want your disc to go"), Phrase("Click a point to place your stone")
)
FIRST_MOVE_BY_KEYS = Phrase("Aim with the arrow keys, then press Enter")
ENTER = Phrase("Enter", sense="the key")
FIRST_MOVE_WITHOUT_MOUSE = Wording(
    Phrase("Choose where your disc goes"), Phrase("Choose a point for your stone")
)
POP_BY_MOUSE = Phrase("Drop, or pop a disc out by its handle")
POP_WITHOUT_MOUSE = Phrase("Drop, or press Down to pop a disc out")
POP_THE_RINGED = Phrase("Use the handle under a ringed disc.")
TAKE_THE_DRAW = Phrase("Take the draw")
ANALYSIS_ESTIMATED = Phrase("What each move gives {name}. Outlined ones are only estimates.")
MOVES_DO_NOT_FIT = Phrase("Those moves cannot be played in this game, so the board is cleared.")
GOAL = Phrase("Line them up like this to win")
GOAL_FOR_POINTS = Phrase("Each line like these is a point")
SEVERAL_POINTS = {2: Phrase("Double!"), 3: Phrase("Triple!")}
MANY_POINTS = Phrase("{n} at once!")
BEAT_THE_BEST = Phrase("You beat the best!")
UP_NEXT, NEXT_OPPONENT = Phrase("Up next"), Phrase("Next: {name}")
TRY_EASIER, SEE_THE_MOMENT = Phrase("Try {name}"), Phrase("See why")
RATING_CHANGE = Phrase("Rating {rating} ({change:+})")
PICKS = {
    Pick.BLACK: Phrase("Take Black"),
    Pick.WHITE: Phrase("Take White"),
    Pick.ADD_TWO: Phrase("Add two stones"),
}
_PLACE = (
    Phrase("Place a black stone ({n} of {total}). Keep the game even."),
    Phrase("Place a white stone ({n} of {total}). Keep the game even."),
)
_PICK = Phrase("Pick your colour. White moves next.")
_ADDS_TWO = Phrase("{name:% adds|You add} two stones, and then {rival:% picks|you pick} a colour.")
_TAKES = {
    Pick.BLACK: Phrase("{name:% takes|You take} Black, so {rival:% is|you are} White."),
    Pick.WHITE: Phrase("{name:% takes|You take} White, so {rival:% is|you are} Black."),
}
_FOULS = {
    "double-three": Phrase(
        "{point} is a double three. Black may not make two open threes at once."
    ),
    "double-four": Phrase("{point} is a double four. Black may not make two fours at once."),
    "overline": Phrase("{point} is an overline. Black may not make six or more in a row."),
}


def asked_for(stage: Stage, position: Position) -> str:
    if stage.picks:
        return _PICK()
    return _PLACE[position.turn](n=len(position.pieces()) + 1, total=stage.stones)


def picked(match: Match, names: tuple[str, str]) -> str:
    """Tells of the latest pick in Swap2."""
    pick = match.picks[-1]
    side = Side.FIRST if pick is Pick.BLACK else Side.SECOND
    return _TAKES.get(pick, _ADDS_TWO)(name=names[side], rival=names[side.other])


def why_forbidden(position: Position, move: Move) -> str:
    """Empty unless Renju forbids that move."""
    foul = position.forbidden().get(move) if isinstance(position, FivePosition) else None
    return _FOULS[foul](point=position.move_name(move).upper()) if foul else ""
