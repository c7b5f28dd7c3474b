"""Puzzles: their themes, what each asks, and what is wrong with a move."""

from dataclasses import replace

from ..coach.diagram import Diagram, one_move
from ..coach.effects import Effects, effects_of
from ..coach.follow_up import follow_up
from ..coach.puzzles import EASY, HARD, MIDDLING, Goal, Puzzle, Theme
from ..coach.steps import Answers, Merit, Started, Step
from ..coach.tasks import Fault
from ..coach.threats import Pattern, trap
from ..engine.scores import moves_to_win
from ..rules.position import Move, Position, Side, is_pop
from .phrases import Phrase, Plural
from .shapes import NO_WIN_FOUND, shape_slide
from .slides import Slide, Speaker, move_words, sided

TITLE = Phrase("Puzzles")
POINTS_SO_FAR = Phrase("You – Red")
PROGRESS = Phrase("{solved} of {total} solved")

THEMES = {
    Theme.FOUR: Phrase("Make a four"),
    Theme.BLOCK: Phrase("Block a four"),
    Theme.DOUBLE: Phrase("Double threats"),
    Theme.STACKED: Phrase("Stacked threats"),
    Theme.UNDER: Phrase("Do not play under"),
    Theme.FORCING: Phrase("Forcing runs"),
    Theme.SAVE: Phrase("Save the game", sense="avoid defeat"),
    Theme.ZUGZWANG: Phrase("Zugzwang"),
    Theme.QUIET: Phrase("Quiet moves"),
    Theme.POINTS: Phrase("Until full"),
    Theme.FOUR_THREE: Phrase("Four-three"),
    Theme.FOURS: Phrase("Winning by fours"),
    Theme.THREATS: Phrase("Winning by threats"),
    Theme.RENJU: Phrase("Renju", sense="a theme of puzzles"),
}
DIFFICULTIES = {EASY: Phrase("Easy"), MIDDLING: Phrase("Medium"), HARD: Phrase("Hard")}

_WIN_IN = Plural("Win in {n} move", "Win in {n} moves")
_MAKE_A_FOUR = Phrase("Make a four")
_WIN_ON_POINTS = Phrase("Only one move wins on points")
_FIND_A_WIN_ON_POINTS, _KEEP_THE_WIN = Phrase("Win on points"), Phrase("Keep the win in hand")
_BLOCK, _STOP_THE_ATTACK = Phrase("Block Red's four"), Phrase("Stop Red's attack")
_GIVE_NO_FOUR = Phrase("Do not give Red a four")
_ONLY_MOVE, _SAVE = Phrase("Only one move saves it"), Phrase("Save the game", sense="avoid defeat")
_STONE_TASKS = {
    Theme.FOUR_THREE: Phrase("Win with a four-three"),
    Theme.FOURS: Phrase("Win by fours"),
    Theme.THREATS: Phrase("Win by threats"),
    Theme.RENJU: Phrase("Win under Renju's rule"),
}
_FAULTS = {
    Fault.TOO_SLOW: Phrase("{Move} wins too, but there is a quicker way."),
    Fault.ONLY_DRAWS: Phrase("{Move} only draws."),
    Fault.LOSES: Phrase("After {move}, {rival} can force a win."),
    Fault.LOSES_AT_ONCE: Phrase("After {move}, {rival} makes a {four} at once."),
    Fault.NOT_ASKED: Phrase("{Move} does not force the win that is asked for."),
    Fault.UNPROVEN: NO_WIN_FOUND,
}
_YOUR_TASK = Phrase("Your task: {task}.")

_SCORED = Plural("Column {column} scores a four.", "Column {column} scores {n} fours.")
_BLOCKED = Phrase("Column {column} blocks {rival}'s four.")
_TRAPS = {
    Pattern.DOUBLE_THREAT: Phrase(
        "Column {column} makes two threats, and {rival} can block only one."
    ),
    Pattern.STACKED_THREATS: Phrase("That leaves two threats, one right on top of the other."),
    Pattern.ZUGZWANG: Phrase("Column {column} leaves {rival} no safe move."),
}
_THREATENED = Phrase("Column {column} threatens a four.")
_SET_UP = Phrase("Column {column} makes a threat, with the gap in column {gap}.")
_PREPARED = Phrase("Column {column} gets a trap ready.")
_STOPPED = Phrase("Column {column} stops {rival}'s trap.")
_QUIET = Phrase("Column {column} is right.")
_RIVAL_BLOCKED = Phrase("{rival} blocked in column {column}.")
_RIVAL_ANSWERED = Phrase("{rival} answered in column {column}.")
_BLOCKED_AT, _ANSWERED_AT = Phrase("{rival} blocked at {move}."), Phrase("{rival} played {move}.")
_FOLLOWS_UP = Phrase("You win by the follow-up, which fills in this four.")
_ON_TOP = Phrase("Answer on top.")
_PARTNER = Phrase("That cell is one of a pair, so take the ringed one.")
_FINISH, _GO_ON = Phrase("Now make your {four}."), Phrase("Find your next move.")


def task(puzzle: Puzzle, position: Position) -> str:
    """What is left to do, when the puzzle has reached `position` and Yellow is to move."""
    if puzzle.theme in _STONE_TASKS:
        return _STONE_TASKS[puzzle.theme]()
    if puzzle.goal is Goal.SAVE:
        if puzzle.theme is Theme.BLOCK:
            return _BLOCK()
        if puzzle.score < 0:
            return _GIVE_NO_FOUR() if puzzle.theme is Theme.UNDER else _STOP_THE_ATTACK()
        return _ONLY_MOVE() if puzzle.has_one_answer else _SAVE()
    if puzzle.variant.rules.counts_points:
        if len(position.pieces()) > len(puzzle.moves):
            return _KEEP_THE_WIN()
        return _WIN_ON_POINTS() if puzzle.has_one_answer else _FIND_A_WIN_ON_POINTS()
    if puzzle.is_far_off:
        return _KEEP_THE_WIN()
    if puzzle.theme is Theme.FOUR:
        return _MAKE_A_FOUR()
    return _WIN_IN(moves_to_win(position, puzzle.score))


def rebuke(fault: Fault, position: Position, move: Move, rival: str) -> str:
    return _FAULTS[fault](rival=rival, connect=position.rules.connect, **move_words(position, move))


def reminder(task: str) -> str:
    return _YOUR_TASK(task=task)


def praise(position: Position, move: Move, rival: str) -> str:
    """What a right move does, as far as the board shows it with no search."""
    side, after = position.turn, position.play(move)
    if not position.rules.gravity:
        return shape_slide(position, move, Speaker(position, (rival, rival), side)).text
    if fours := position.lines_made_by(side, move):
        return _SCORED(len(fours), column=move + 1)
    if not position.rules.counts_points and (proof := trap(after)):
        phrase = _TRAPS[proof.pattern]
    elif position.lines_made_by(side.other, move):
        phrase = _BLOCKED
    elif set(after.completing_moves(side)) - set(position.completing_moves(side)):
        phrase = _THREATENED
    elif (effects := effects_of(position, move)).threats:
        return _SET_UP(column=move + 1, gap=min(effects.threats, key=lambda cell: cell[1])[0] + 1)
    else:
        phrase = _STOPPED if effects.stops else _PREPARED if effects.prepares else _QUIET
    return phrase(column=move + 1, rival=rival)


def answered(position: Position, move: Move, rival: str) -> str:
    """What the rival's move from `position` did."""
    is_block = position.lines_made_by(position.turn.other, move)
    if not position.rules.gravity:
        return (_BLOCKED_AT if is_block else _ANSWERED_AT)(
            rival=rival, **move_words(position, move)
        )
    return (_RIVAL_BLOCKED if is_block else _RIVAL_ANSWERED)(column=move + 1, rival=rival)


def following_up(position: Position, reply: Move, rival: str) -> Slide | None:
    """How to meet the rival's reply, if the follow-up wins and there is no four to make yet."""
    proof, after, cell = follow_up(position), position.play(reply), position.landing(reply)
    if not proof or after.completing_moves(after.turn):
        return None
    partner = tuple(each for pair in proof.pairs if cell in pair for each in pair if each != cell)
    owned = {each: side for each, side in proof.owned.items() if each != cell}
    diagram = Diagram(after, owned=owned, lines=sided(proof.lines, after.turn), keys=partner)
    advice = _PARTNER() if partner else _ON_TOP()
    return Slide(diagram, f"{_FOLLOWS_UP()} {answered(position, reply, rival)} {advice}")


def next_move(position: Position) -> str:
    """What is asked in the middle of an exercise."""
    can_win = not position.rules.counts_points and position.completing_moves(position.turn)
    return _FINISH(connect=position.rules.connect) if can_win else _GO_ON()


_NOT_THE_SHAPE = Phrase("{Move} is not the move that is asked for.")
_NO_FOUR = Phrase("{Move} does not make a four, but another move does.")
_ONLY_BLOCKS = Phrase("{Move} only blocks, and you can win right now.")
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
    if not position.rules.gravity:
        return Slide(one_move(position, move), _NOT_THE_SHAPE(**move_words(position, move)))
    threats = sided(effects.threats, position.turn)
    diagram = replace(
        one_move(position, move), threats=threats if not is_pop(position, move) else ()
    )
    return Slide(diagram, _lack(step, effects)(column=move + 1, **move_words(position, move)))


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
