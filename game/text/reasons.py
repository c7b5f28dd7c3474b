"""A reason in words and pictures: the idea, and then the slides."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..coach.diagram import Diagram, adds_piece, ghosts_of, one_move, played
from ..coach.effects import effects_of
from ..coach.reasons import Kind, Reason
from ..coach.threats import Pattern, Win, passed, ready_lines, trap
from ..rules.position import Line, Move, Position, Side, is_pop
from .coach import listed, moves_shown
from .effects import effect_slide
from .phrases import Phrase, Plural
from .slides import MOST_GHOSTS, Names, Slide, Speaker, Wording, move_words, sided
from .wins import proof_diagram, win_slides

__all__ = [
    "Slide",
    "answer",
    "continuation",
    "gist",
    "idea",
    "is_far_off",
    "ringed",
    "slides",
    "summary",
]

_FAR_OFF = 8
"""A win that takes more moves than this is not something to lead with."""
_PICTURED = (Kind.FOUR, Kind.DOUBLE_THREAT, Kind.STACKED_THREATS, Kind.ZUGZWANG, Kind.NO_DEFENCE)
_SHORTFALLS = (Kind.SLOWER, Kind.ONLY_DRAWS, Kind.LOSES)

_IDEAS: dict[Kind, Wording | Phrase] = {
    Kind.FOUR: Phrase("{name} can make {four} in a row right now. Where?"),
    Kind.BLOCK: Phrase("Watch out: {rival} is about to make {four} in a row. Where is the block?"),
    Kind.DOUBLE_THREAT: Phrase(
        "{name} can make two threats with one move. {rival} could block only one of them."
    ),
    Kind.STACKED_THREATS: Phrase(
        "{name} can get two threats, one right on top of the other. Look for that trap."
    ),
    Kind.ZUGZWANG: Phrase(
        "{rival} is running out of safe moves. Find the move that leaves none at all."
    ),
    Kind.NO_DEFENCE: Phrase("{name} has a move that leaves {rival} no defence. Remember the pops."),
    Kind.FORCING: Phrase(
        "{name} can win with threat after threat. Start with a move that {rival} must block."
    ),
    Kind.FOLLOW_UP: Phrase(
        "After the right move, {name} can win just by answering {rival}'s discs. "
        "Think about who gets which rows."
    ),
    Kind.TRAP: Phrase("{name} can win in three moves. Look for a move that gets a trap ready."),
}
_IDEA_WHICH_FOUR = Phrase("{name} can score in more than one place. Which is best?")
_IDEA_WHICH_BLOCK = Phrase(
    "Watch out: {rival} can score in more than one place. Which is best to block?"
)
_IDEA_TOO_MANY = Phrase(
    "{rival} can make {four} in a row in more than one place. Block one, and hope."
)
_IDEA_STOP = Wording(
    Phrase("Watch out: {rival} has a trap ready, using the ringed discs. Stop it."),
    Phrase("Watch out: {rival} has a trap ready, using the ringed stones. Stop it."),
)
_IDEA_ATTACK = Phrase("Look for a move that {rival} has to block.")
_IDEA_THREAT = Phrase("Look for a move that gives {name} {three} discs of a {four}.")
_IDEA_PREPARE = Wording(
    Phrase("Look for a move that gets a trap ready, using the ringed discs."),
    Phrase("Look for a move that gets a trap ready, using the ringed stones."),
)
_IDEA_SPOIL = Wording(
    Phrase("Get in the way of the line that {rival} is building with the ringed discs."),
    Phrase("Get in the way of the line that {rival} is building with the ringed stones."),
)
_IDEA_ROOM = Phrase("Look for a cell that lots of lines run through.")
_IDEA_QUIET = Phrase("Look for a quiet move that gives {rival} nothing.")
_LOTS_OF_LINES = 4
_CAN_WIN = Phrase("{name} can win.")
_CAN_DRAW = Phrase("{name} can hold a draw.")
_IS_BEHIND = Phrase("{rival} can win, but may still slip.")
_IS_GUESS = Phrase("This is only a guess.")
_ANSWER = Wording(Phrase("Play here: {move}."), pop=Phrase("Pop column {column}."))

_FORCING = Phrase(
    "{Move} starts a forcing run: {name} makes threat after threat, and wins in {n} moves."
)
_FOLLOW_UP = Phrase(
    "{Move} wins by the follow-up. After it, {name} only has to answer each of {rival}'s moves."
)
_ODD, _EVEN = "odd", "even"
_WINS = Phrase("{Move} wins in {n} moves.")
_LEADS_TO: dict[str, Phrase] = {
    Pattern.DOUBLE_THREAT: Phrase("{Move} wins in {n} moves, heading for a double threat."),
    Pattern.STACKED_THREATS: Phrase("{Move} wins in {n} moves, heading for stacked threats."),
    Pattern.ZUGZWANG: Phrase("{Move} wins in {n} moves, as {rival} runs out of safe moves."),
    Pattern.FOLLOW_UP: Phrase("{Move} wins in {n} moves, heading for the follow-up."),
    _ODD: Phrase("{Move} wins in {n} moves, thanks to an odd threat."),
    _EVEN: Phrase("{Move} wins in {n} moves, thanks to an even threat."),
}
_KEYS: dict[str, Phrase] = {
    Pattern.DOUBLE_THREAT: Phrase("The key is a double threat."),
    Pattern.STACKED_THREATS: Phrase(
        "The key will be two threats stacked in column {column}, in the ringed cells."
    ),
    Pattern.ZUGZWANG: Phrase("In the end the safe moves run out: that is zugzwang."),
    Pattern.FOLLOW_UP: Phrase("The key is the follow-up: answering on top of each disc."),
    _ODD: Phrase(
        "The key will be an odd threat, ringed in column {column}, row {row} from the bottom."
    ),
    _EVEN: Phrase(
        "The key will be an even threat, ringed in column {column}, row {row} from the bottom."
    ),
}
_BLOCK = Phrase("{Move} blocks {rival}'s {four} in a row.")
_BLOCK_WINS = Phrase("Better still, {name} then wins in {n} moves, counting this one.")
_BLOCK_DRAWS = Phrase("It keeps the game a draw.")
_BLOCK_LOSES = Phrase("{rival} can still force a win, though.")
_BLOCK_TOO_LATE = Phrase("But {rival} has another one, and only one can be blocked.")
_DRAWS = Phrase("{Move} keeps the game a draw.")
_ONLY_DRAW = Phrase("{Move} is the only move that does not lose.")
_HOLDS_OUT = Phrase("{rival} can win in {n} moves, and {move} holds out longest.")
_NO_DEFENCE = Phrase("{Move} is as good as any: {rival} can make a {four} next, whatever happens.")
_WINS_BY = Plural("{Move} wins by {n} point.", "{Move} wins by {n} points.")
_LOSES_BY = Plural(
    "{Move} loses by {n} point with best play.", "{Move} loses by {n} points with best play."
)
_LOSES_BY_MORE = Plural(
    "{Move} loses by {n} point, not {best}.", "{Move} loses by {n} points, not {best}."
)
_LIMITS_LOSS = Plural(
    "{Move} keeps the loss down to {n} point.", "{Move} keeps the loss down to {n} points."
)
_LOOKS_BEST = Phrase("{Move} looks best, but that is a guess.")
_NOT_KNOWN = Phrase("{Move} may turn out well or badly: it is too early to tell.")
_ANSWER_SCORES = Plural(
    "{rival} answers in {move}, and scores a {four}.",
    "{rival} answers in {move}, and scores {n} {four!p}.",
)
_SCORES_LESS = Phrase("Another move scores more right away.")
_SHOWS_LATER = Phrase("The difference shows later, as the board fills.")

_KEEPS_THE_WIN = Phrase("{Move} keeps the win in hand.")
_BEST_HOPE = Phrase("{rival} can win, but {move} holds out longest.")
_TOO_WIDE = Phrase("{Move} is not the best: a disc nearer the middle can be part of more {four!p}.")
_HARD_TO_SEE = Phrase("{Move} is not the best, though it takes many moves to show.")
_GIVES_AWAY = {
    True: Phrase("{Move} turns a win into a loss, though it takes many moves to show."),
    False: Phrase("{Move} turns a draw into a loss, though it takes many moves to show."),
}
"""By whether the position was won."""
_THE_REST = Phrase("A long proof follows.")
_IF_PERFECT = Phrase("That takes perfect play.")

_SLOWER = Phrase("{Move} wins too, but more slowly: in {n} moves, not {best}.")
_SLOWER_PLAINLY = Phrase("{Move} wins too, but more slowly.")
_BY_LESS = Plural(
    "{Move} wins too, but by {n} point, not {best}.",
    "{Move} wins too, but by {n} points, not {best}.",
)
_ONLY_DRAWS = Phrase("{Move} lets the win slip away: now {rival} can hold a draw.")
_LOSES = Phrase("{Move} loses: {rival} can then win in {n} moves.")
_LOSES_SOONER = Phrase("{Move} loses sooner: {rival} can then win in {n} moves, not {best}.")
_LEAVES_OPEN = Wording(
    Phrase("{Move} does not block, so {rival} makes {four} in a row in column {places}."),
    Phrase("{Move} does not block, so {rival} makes five in a row at {places}."),
)
_PLAYS_UNDER = Phrase("{Move} is right under {rival}'s threat. {rival} plays on top and wins.")
_LETS_WIN = Phrase("{Move} loses: {rival} answers with {reply}, and has {four} in a row.")
_POPS_INTO_LINE = Phrase("{Move} loses at once: the discs slide into {four} in a row for {rival}.")

_AVOID = Phrase("Keep out of column {columns}: {rival} would play on top and win at once.")
_CHANCES = Plural(
    "There is still hope: only {n} of {rival}'s {total} answers keeps the win.",
    "There is still hope: only {n} of {rival}'s {total} answers keep the win.",
)
_FEW_CHANCES = Plural(
    "There is a little hope: {n} of {rival}'s {total} answers throws the win away.",
    "There is a little hope: {n} of {rival}'s {total} answers throw the win away.",
)
_DANGER = Phrase("This was the danger: left alone, {rival} plays like this and gets two threats.")
_REPLY = Phrase("One best answer for {name} is {move}.")
_DRAWN_LINE = Phrase("Best play could go on like this. Neither side can force a {four}.")
_FULL_BOARD = Phrase(
    "With best play the board could fill like this, with these {four!p} still to come. "
    "{name} ends with {mine}, and {rival} with {theirs}."
)


def idea(reason: Reason, names: Names) -> Slide:
    """A hint's first step. It rings pieces that are on the board, and never the move."""
    position, effects, win = reason.position, reason.effects, reason.win
    say = Speaker(position, names, position.turn)
    if effects.made or effects.blocked:
        return _idea_of_a_line(position, bool(effects.made), say)
    phrase: Wording | Phrase
    lines: Iterable[Line]
    if win and reason.kind in _IDEAS:
        lines = effects.threats.values() if reason.kind is Kind.FORCING else win.proof.lines
        return Slide(ringed(position, lines), say(_IDEAS[reason.kind]))
    if effects.stops:
        return Slide(ringed(position, effects.stops.proof.lines), say(_IDEA_STOP))
    if effects.urgent:
        phrase, lines = _IDEA_ATTACK, effects.built[:1]
    elif effects.prepares:
        phrase, lines = _IDEA_PREPARE, effects.prepares.proof.lines
    elif effects.threats:
        phrase, lines = _IDEA_THREAT, effects.built[:1]
    elif effects.spoiled:
        phrase, lines = _IDEA_SPOIL, effects.spoiled[:1]
    else:
        phrase, lines = _IDEA_ROOM if len(effects.built) >= _LOTS_OF_LINES else _IDEA_QUIET, ()
    if reason.score is None:
        return Slide(ringed(position, lines), f"{say(phrase)} {say(_IS_GUESS)}")
    outlook = _CAN_WIN if reason.score > 0 else _IS_BEHIND if reason.score else _CAN_DRAW
    return Slide(ringed(position, lines), f"{say(outlook)} {say(phrase)}")


def answer(reason: Reason, names: Names) -> Slide:
    """A hint's second step: the move, and nothing else to read."""
    position, move = reason.position, reason.move
    say = Speaker(position, names, position.turn)
    alone = one_move(position, move)
    diagram = replace(alone, keys=alone.keys or tuple(dict(alone.ghosts)))
    text = say(_ANSWER, move)
    return Slide(diagram, text if reason.proven else f"{text} {say(_IS_GUESS)}")


def _idea_of_a_line(position: Position, is_own: bool, say: Speaker) -> Slide:
    """It rings every line that is ready, and not just the one that the move is about."""
    owner = position.turn if is_own else position.turn.other
    moves = position.completing_moves(owner)
    wording = _IDEAS[Kind.FOUR if is_own else Kind.BLOCK]
    if len(moves) > 1 and position.rules.counts_points:
        wording = _IDEA_WHICH_FOUR if is_own else _IDEA_WHICH_BLOCK
    elif len(moves) > 1 and trap(position):
        wording = _IDEA_TOO_MANY
    return Slide(ringed(position, ready_lines(position, owner)), say(wording))


def ringed(position: Position, lines: Iterable[Line]) -> Diagram:
    """The pieces that those lines already have."""
    pieces = position.pieces()
    return Diagram(
        position, keys=tuple({cell: 0 for line in lines for cell in line if cell in pieces})
    )


def slides(reason: Reason, names: Names) -> list[Slide]:
    """The first names the move and its pattern, and the rest show why."""
    position, win = reason.position, reason.win
    say = Speaker(position, names, position.turn)
    if win and len(win.lead) == 1 and not reason.wins:
        return [Slide(proof_diagram(position, win.lead, win), say(_POPS_INTO_LINE, reason.move))]
    if win and reason.kind in _PICTURED:
        return win_slides(position, win, names)
    if win and reason.kind is Kind.LOSES and win.proof.pattern is Pattern.FOUR:
        move, reply = win.lead
        wording = _PLAYS_UNDER if reply == move else _LEAVES_OPEN
        if is_pop(position, move) or is_pop(position, reply):
            wording = _LETS_WIN
        places, words = listed(position, [reply]), move_words(position, reply)["move"]
        text = say(wording, move, places=places, reply=words)
        return [Slide(proof_diagram(position, win.lead, win), text)]
    opening = _far_opening(reason, say) if is_far_off(reason) else [_opening(reason, say)]
    return [*opening, *_warnings(reason, say), *continuation(reason, names)]


def is_far_off(reason: Reason) -> bool:
    """Whether the win is a long one, and the move shows no pattern of its own."""
    is_plain = reason.kind in (Kind.BLOCK, Kind.FORCING, Kind.FOLLOW_UP)
    is_long = bool(reason.score and reason.win) and _moves_left(reason) > _FAR_OFF
    return is_long and not is_plain and not (reason.kind in _IDEAS and reason.wins)


def gist(shown: Sequence[Slide]) -> str:
    """The first slide's words. Where they offer a long proof, its result stands in for that."""
    plain = shown[0].text.removesuffix(_THE_REST())
    return plain if plain == shown[0].text else plain + shown[1].text


def summary(shown: Sequence[Slide]) -> str:
    """The words that stand without a board: the gist, and the last slide's."""
    return " ".join([gist(shown), *(slide.text for slide in shown[1:][-1:])])


def _far_opening(reason: Reason, say: Speaker) -> list[Slide]:
    """Something plain comes first, and only then the count of moves."""
    position, move = reason.position, reason.move
    alone = one_move(position, move)
    if reason.kind in _SHORTFALLS:
        # Whoever follows this advice plays the middle, so that must be right.
        middle = (position.rules.width - 1) / 2
        nearest = min(abs(each - middle) for each in position.legal_moves())
        is_too_wide = adds_piece(position, move) and any(
            abs(best - middle) == nearest < abs(move - middle)
            and len(effects_of(position, best).built) > len(reason.effects.built)
            for best in reason.best
        )
        had = reason.best_score
        gives_away = reason.kind is Kind.LOSES and had is not None and had >= 0
        verdict = _GIVES_AWAY[bool(had)] if gives_away else _HARD_TO_SEE
        plain = say(_TOO_WIDE if is_too_wide else verdict, move)
        return [Slide(alone, f"{plain} {_THE_REST()}"), _opening(reason, say)]
    effect = effect_slide(position, move, reason.effects, say)
    choice = say(_KEEPS_THE_WIN if reason.wins else _BEST_HOPE, move)
    key = _key(reason.win, alone, say) if reason.wins else Slide(alone, "")
    return [
        Slide(effect.diagram, f"{choice} {effect.text} {_THE_REST()}"),
        Slide(
            key.diagram,
            f"{_outlook(reason, say)} {key.text if key.diagram != alone else _IF_PERFECT()}",
        ),
    ]


def _opening(reason: Reason, say: Speaker) -> Slide:
    position, move, kind = reason.position, reason.move, reason.kind
    alone = one_move(position, move)
    effect = effect_slide(position, move, reason.effects, say)
    if kind in _SHORTFALLS:
        is_points = position.rules.counts_points
        diagram, text = _cost(reason, alone, say) if is_points else _key(reason.win, alone, say)
        return Slide(diagram, f"{_shortfall(reason, say)} {text}".strip())
    if kind is Kind.FOLLOW_UP:
        return Slide(alone, say(_FOLLOW_UP, move))
    if kind is Kind.FORCING:
        return Slide(effect.diagram, say(_FORCING, move, _moves_left(reason)))
    if kind is Kind.BLOCK and not position.rules.counts_points:
        return Slide(effect.diagram, f"{say(_BLOCK, move)} {_after_block(reason, say)}".strip())
    if reason.win and not reason.wins and reason.score and _moves_left(reason) == 1:
        return Slide(alone, say(_NO_DEFENCE, move))
    return Slide(effect.diagram, f"{_outlook(reason, say)} {effect.text}")


def _ending(win: Win) -> str:
    """The proof's pattern, but a follow-up goes by the row of its threat, if it has one."""
    if win.proof.pattern is Pattern.FOLLOW_UP and win.proof.threats:
        return _EVEN if win.proof.threats[0][1] % 2 else _ODD
    return win.proof.pattern


def _key(win: Win | None, alone: Diagram, say: Speaker) -> Slide:
    """What the win will rest on. A cell that the words name is ringed."""
    if not win or _ending(win) not in _KEYS:
        return Slide(alone, "")
    ending, cells = _ending(win), win.proof.threats or win.proof.lines[0]
    keys = {Pattern.STACKED_THREATS.value: cells, _ODD: cells[:1], _EVEN: cells[:1]}.get(ending, ())
    column, row = cells[0]
    return Slide(
        replace(alone, keys=alone.keys + keys), say(_KEYS[ending], column=column + 1, row=row + 1)
    )


def _cost(reason: Reason, alone: Diagram, say: Speaker) -> Slide:
    """In `points`, what a move that falls short gives up at once, if anything."""
    position, side = reason.position, reason.position.turn
    for reply in reason.line[1:2]:
        if fours := position.play(reason.move).lines_made_by(side.other, reply):
            ghosts = ghosts_of(position, reason.line[:2])
            diagram = Diagram(position, ghosts, lines=sided(fours, side.other))
            return Slide(diagram, say(_ANSWER_SCORES, reply, len(fours)))
    most = max(len(position.lines_made_by(side, best)) for best in reason.best)
    if most > len(reason.effects.made):
        return Slide(alone, say(_SCORES_LESS))
    can_score = position.play(reason.move).completing_moves(side.other)
    return Slide(alone, "" if can_score else say(_SHOWS_LATER))


def _moves_left(reason: Reason) -> int:
    """How many more moves the winner of a race makes."""
    if reason.score:
        return moves_shown(reason.position, reason.score)
    return (len(reason.line) + 1) // 2


def _after_block(reason: Reason, say: Speaker) -> str:
    if reason.win and not reason.wins:
        return say(_BLOCK_TOO_LATE if _moves_left(reason) == 1 else _BLOCK_LOSES)
    if reason.win:
        return say(_BLOCK_WINS, n=_moves_left(reason))
    return say(_BLOCK_DRAWS) if reason.score == 0 else ""


def _outlook(reason: Reason, say: Speaker) -> str:
    move, score = reason.move, reason.score
    if score is None:
        return say(_NOT_KNOWN if reason.asked else _LOOKS_BEST, move)
    if score and not reason.position.rules.counts_points:
        wins = _LEADS_TO.get(_ending(reason.win), _WINS) if reason.win else _WINS
        return say(wins if reason.wins else _HOLDS_OUT, move, _moves_left(reason))
    if score:
        return say(_WINS_BY if score > 0 else _LIMITS_LOSS, move, abs(score))
    is_only = reason.proven and len(reason.best) == 1 < len(reason.position.legal_moves())
    return say(_ONLY_DRAW if is_only else _DRAWS, move)


def _shortfall(reason: Reason, say: Speaker) -> str:
    """How the move falls short of the best."""
    move, score, top = reason.move, reason.score, reason.best_score
    if score is None or top is None:
        return say(_SLOWER_PLAINLY if reason.wins else _LOSES, move, _moves_left(reason))
    if not score:
        return say(_ONLY_DRAWS, move)
    if reason.position.rules.counts_points:
        by = _BY_LESS if score > 0 else _LOSES_BY_MORE if top < 0 else _LOSES_BY
        return say(by, move, abs(score), best=abs(top))
    phrase = _SLOWER if score > 0 else _LOSES_SOONER if top < 0 else _LOSES
    return say(phrase, move, _moves_left(reason), best=moves_shown(reason.position, top))


def _warnings(reason: Reason, say: Speaker) -> list[Slide]:
    """For a best move that does not win: what it avoids, and what hope is left."""
    position, rival, found = reason.position, reason.position.turn.other, []
    if reason.wins or reason.kind not in (
        Kind.STOPS_TRAP,
        Kind.HOLDS_DRAW,
        Kind.HOLDS_OUT,
        Kind.ESTIMATE,
    ):
        return []
    if (danger := reason.effects.stops) and len(danger.lead) <= MOST_GHOSTS:
        found.append(Slide(proof_diagram(passed(position), danger.lead, danger), say(_DANGER)))
    drops = [move for move in reason.lose_at_once if adds_piece(position, move)]
    if drops and reason.move not in reason.lose_at_once:
        under = tuple(map(position.landing, drops))
        above = [(column, row + 1) for column, row in under]
        diagram = Diagram(position, threats=sided(above, rival), keys=under)
        found.append(Slide(diagram, say(_AVOID, columns=listed(position, drops))))
    total = len(position.play(reason.move).legal_moves())
    if reason.winning_replies and reason.winning_replies < total and not reason.effects.urgent:
        diagram = one_move(position, reason.move)
        keep, slip = reason.winning_replies, total - reason.winning_replies
        phrase, count = (_CHANCES, keep) if keep <= slip else (_FEW_CHANCES, slip)
        found.append(Slide(diagram, say(phrase, n=count, total=total)))
    return found


def continuation(reason: Reason, names: Names) -> list[Slide]:
    """What follows the move."""
    position, rest = reason.position, reason.line[1:]
    say, after = Speaker(position, names, position.turn), position.play(reason.move)
    if reason.win:
        return win_slides(position, reason.win, names, shown=1)
    if not rest:
        return []
    other = Speaker(after, names, after.turn)
    effect = effect_slide(after, rest[0], effects_of(after, rest[0]), other)
    reply = Slide(effect.diagram, f"{other(_REPLY, rest[0])} {effect.text}")
    if position.rules.counts_points:
        return [reply, _full_board(after, rest, say)]
    if not (ghosts := ghosts_of(after, rest[:MOST_GHOSTS])):
        return [reply]
    steps = Slide(Diagram(after, ghosts), say(_DRAWN_LINE))
    return [reply, steps] if reason.kind is Kind.ONLY_DRAWS else [steps]


def _full_board(position: Position, line: list[Move], say: Speaker) -> Slide:
    end = played(position, line)
    to_come = tuple(
        (four, side)
        for side in Side
        for four in end.lines(side)
        if four not in position.lines(side)
    )
    text = say(_FULL_BOARD, mine=len(end.lines(say.side)), theirs=len(end.lines(say.side.other)))
    return Slide(Diagram(position, owned=dict(ghosts_of(position, line)), lines=to_come), text)
