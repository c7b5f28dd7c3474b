"""A win in slides: the moves that lead to a plain proof, and then its picture."""

import math
from collections.abc import Sequence

from ..coach.diagram import Diagram, adds_piece, after_moves, ghosts_of, played
from ..coach.threats import Pattern, Proof, Win, defences, threats_of
from ..rules.position import Line, Move, Position, Side, is_pop
from .coach import short_name
from .effects import THREATENS_POP
from .phrases import Phrase, Wording
from .slides import MOST_GHOSTS, Names, Slide, Speaker, sided

_PICTURES = {
    Pattern.FOUR: Wording(
        Phrase("{name:% wins|You win} with {four} in a row in {move}."),
        pop=Phrase(
            "{name:% pops|You pop} column {column}. The discs slide into {four} in a row, and "
            "{name:% wins|you win}."
        ),
    ),
    Pattern.DOUBLE_THREAT: Wording(
        Phrase(
            "{Move} gives {name:%|you} a double threat: a {four} in column {places}. "
            "{rival:%|You} can block only one."
        ),
    ),
    Pattern.STACKED_THREATS: Wording(
        Phrase(
            "{Move} gives {name:%|you} two threats stacked in column {places}. If "
            "{rival:% blocks|you block} the lower one, {name:% wins|you win} on top."
        )
    ),
    Pattern.ZUGZWANG: Wording(
        Phrase(
            "{Move} leaves {rival:%|you} no safe move, which is called zugzwang. Wherever "
            "{rival:% plays|you play}, {name:% makes|you make} a {four} on top."
        )
    ),
    Pattern.NO_DEFENCE: Wording(
        Phrase("{Move} leaves {rival:%|you} no defence: every drop and every pop loses.")
    ),
}
_OPEN_LINE = Phrase(
    "{Move} gives {name:%|you} an open {three}, with room at both ends. It is a double "
    "threat: {rival:%|you} can block only one end."
)
_FORCED = Phrase(
    "{name:% threatens|You threaten} a {four} with each disc, so {rival:% has|you have} "
    "to block each time."
)
_FORCED_ONCE = Phrase(
    "{name:% threatens|You threaten} a {four} with {move}, so {rival:% has|you have} to block."
)
_BUILDS = Phrase(
    "Follow the numbers. {rival:% defends|You defend}, but {name:% gets|you get} a "
    "threat, with the gap in column {column}, row {row}."
)
_BLOCKS = Phrase(
    "Follow the numbers. {rival:% threatens|You threaten} a {four}, but "
    "{name:% blocks|you block} it in time."
)
_GOES_ON = Phrase(
    "Follow the numbers, which are best play. {name:% is|You are} heading for this {four}."
)
_GETS_THERE = Phrase(
    "Follow the numbers. After them, {name:%|you} can win just by answering each of "
    "{rival:%'s|your} discs."
)
_LAST_ONE = Phrase(
    "{name:% plays|You play} {move}, and can then win just by answering each of "
    "{rival:%'s|your} discs."
)
_WITH_POPS = Phrase(
    "The next moves are {moves}, and they lead here. {name:% keeps|You keep} the win."
)
_WITH_A_POP = Phrase("Next comes {move}, which leads here. {name:% keeps|You keep} the win.")
_ONE_MORE = Phrase("{name:% keeps|You keep} the win with {move}.")
_ANSWERS = Phrase("Say {rival:% answers|you answer} in {move}. No other answer lasts longer.")
_FOLLOWS = Phrase(
    "This is the follow-up: {name:% plays|you play} on top of each disc. Colours show who "
    "gets each cell. Cells with no colour go to either side, or stay empty."
)
_PAIR = Phrase(
    "The two ringed cells are a pair: when {rival:% takes|you take} one, "
    "{name:% takes|you take} the other."
)
_PAIRS = Phrase(
    "The ringed cells go in pairs, by column: {pairs}. When {rival:% takes|you take} "
    "one, {name:% takes|you take} its partner."
)
_BOTH = Phrase("{first} with {second}")
_ODD_THREAT = Phrase(
    "{name:% has|You have} an odd threat: a {four} waiting in row {row} of column "
    "{column}. {rival:% gets|You get} no {four}, and in the end must play under it."
)
_EVEN_THREAT = Phrase(
    "{name:% has|You have} an even threat: a {four} waiting in row {row} of column "
    "{column}. {rival:% gets|You get} no {four}, and in the end must play under it."
)
_BEST_PLAY = Phrase("Best play could go on like this.")
_NO_ROOM = Phrase("After that, {rival:% has|you have} no room left for a {four}.")
_HOLDS = Phrase(
    "{name:%|You} can then answer on top of each disc. The cells left for {rival:%|you} "
    "make no {four}."
)
_FOUR_TO_COME = Phrase(
    "The cells that {name:% gets|you get} make this {four}. The cells that "
    "{rival:% gets|you get} make none, so {name:% wins|you win}."
)


def proof_diagram(position: Position, moves: Sequence[Move], win: Win) -> Diagram:
    """`moves` are the last of the lead, and `position` is the one before them."""
    lines, threats = sided(win.proof.lines, win.winner), sided(win.proof.threats, win.winner)
    return after_moves(position, moves, lines, threats)


def win_slides(position: Position, win: Win, names: Names, shown: int = 0) -> list[Slide]:
    """The lead from `position`, but for its first `shown` moves, and then the proof."""
    say, proof = Speaker(position, names, win.winner), win.proof
    is_follow_up = proof.pattern is Pattern.FOLLOW_UP
    # A trap's last move is part of its picture.
    end = len(win.lead) - (not is_follow_up)
    run = len(win.lead) - win.forced if win.forced else end
    slides = []
    # A run is shown from its start, so that each threat is beside its block.
    for first, last in ((shown, run), (run, end)):
        for start, stop in _stretches(first, last):
            board, is_last = played(position, win.lead[:start]), stop == len(win.lead)
            slides.append(_steps(board, win.lead[start:stop], win, say, is_last))
    before = played(position, win.lead[:end])
    if is_follow_up:
        return slides + _follow_up(before, proof, win, say)
    places = say.places(proof.threats) if proof.threats else ""
    wording = _OPEN_LINE if proof.is_open_line else _PICTURES[proof.pattern]
    text = say(wording, win.lead[-1], places=places)
    if proof.pattern is Pattern.NO_DEFENCE:
        board = before.play(win.lead[-1])
        if pops := [move for move in board.completing_moves(win.winner) if is_pop(board, move)]:
            text += f" {say(THREATENS_POP, places=say.places(map(board.landing, pops)))}"
    return [*slides, Slide(proof_diagram(before, win.lead[end:], win), text)]


def _stretches(first: int, last: int) -> list[tuple[int, int]]:
    """As few as the ghosts allow, and of about equal length. Each starts with the same side."""
    if first >= last:
        return []
    rounds = math.ceil((last - first) / 2)
    size = 2 * math.ceil(rounds / math.ceil(2 * rounds / MOST_GHOSTS))
    return [(start, min(start + size, last)) for start in range(first, last, size)]


def _steps(
    position: Position, moves: Sequence[Move], win: Win, say: Speaker, is_last: bool
) -> Slide:
    ghosts, winner = ghosts_of(position, moves), win.winner
    if len(ghosts) < len(moves):
        names = ", ".join(short_name(position, move) for move in moves)
        text = say(_WITH_POPS if moves[1:] else _WITH_A_POP, moves[0], moves=names)
        return Slide(after_moves(position, moves), text)
    boards = [played(position, moves[:count]) for count in range(len(moves) + 1)]
    blocks = [
        (board, move, lines)
        for board, move in zip(boards, moves, strict=False)
        if move in board.completing_moves(board.turn.other)
        and (lines := board.lines_made_by(board.turn.other, move))
    ]
    forced = [
        lines[0]
        for board, move, lines in blocks
        if board.turn is not winner and set(defences(board)) <= {move}
    ]
    if position.turn is winner and 2 * len(forced) == len(moves):
        diagram = Diagram(position, ghosts, lines=sided(forced, winner))
        return Slide(diagram, say(_FORCED if len(forced) > 1 else _FORCED_ONCE, moves[0]))
    had = threats_of(position, winner)
    new = {cell: line for cell, line in threats_of(boards[-1], winner).items() if cell not in had}
    if new:
        cell = min(new, key=lambda cell: (cell not in win.proof.threats, cell[1]))
        diagram = Diagram(position, ghosts, lines=((new[cell], winner),), threats=((cell, winner),))
        return Slide(diagram, say(_BUILDS, column=cell[0] + 1, row=cell[1] + 1))
    stopped = [lines[0] for board, _, lines in blocks if board.turn is winner]
    drawn: tuple[tuple[Line, Side], ...] = ()
    if len(moves) == 1:
        phrase = _LAST_ONE if is_last else _ONE_MORE if position.turn is winner else _ANSWERS
    elif stopped:
        phrase, drawn = _BLOCKS, sided(stopped[:1], winner.other)
    elif not is_last and win.proof.lines and all(adds_piece(position, move) for move in win.lead):
        phrase, drawn = _GOES_ON, sided(win.proof.lines[:1], winner)
    else:
        phrase = _GETS_THERE if is_last else _BEST_PLAY
    return Slide(Diagram(position, ghosts, lines=drawn), say(phrase, moves[0]))


def hold_slides(position: Position, hold: Win, names: Names) -> list[Slide]:
    """Why one side cannot lose."""
    say, proof = Speaker(position, names, hold.winner), hold.proof
    diagram = Diagram(position, ghosts_of(position, hold.lead), proof.owned, pairs=proof.pairs)
    text = say(_HOLDS if proof.owned or proof.pairs else _NO_ROOM)
    first = Slide(diagram, f"{_BEST_PLAY()} {text}" if hold.lead[1:] else text)
    return [first, *_pairs(played(position, hold.lead), proof, say)]


def _pairs(position: Position, proof: Proof, say: Speaker) -> list[Slide]:
    if not proof.pairs:
        return []
    loose = tuple(cell for pair in proof.pairs for cell in pair)
    pairs = ", ".join(_BOTH(first=a[0] + 1, second=b[0] + 1) for a, b in proof.pairs)
    diagram = Diagram(position, owned=proof.owned, keys=loose, pairs=proof.pairs)
    return [Slide(diagram, say(_PAIRS if len(proof.pairs) > 1 else _PAIR, pairs=pairs))]


def _follow_up(position: Position, proof: Proof, win: Win, say: Speaker) -> list[Slide]:
    slides = [Slide(Diagram(position, owned=proof.owned), say(_FOLLOWS))]
    slides += _pairs(position, proof, say)
    under = tuple((column, row - 1) for column, row in proof.threats)
    lines, threats = sided(proof.lines, win.winner), sided(proof.threats, win.winner)
    text = say(_FOUR_TO_COME)
    for column, row in proof.threats:
        text = say(_EVEN_THREAT if row % 2 else _ODD_THREAT, column=column + 1, row=row + 1)
    return [*slides, Slide(Diagram(position, (), proof.owned, lines, threats, under), text)]
