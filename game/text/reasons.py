"""A reason in words and pictures: the idea, and then the slides."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..coach.diagram import Diagram, adds_piece, ghosts_of, one_move, played, ringed
from ..coach.effects import effects_of
from ..coach.reasons import Kind, Reason
from ..coach.threats import Pattern, Win, passed, ready_lines, threats_of, trap
from ..rules.position import Line, Move, Position, Side, is_pop
from . import shapes
from .coach import listed, moves_shown
from .effects import effect_slide
from .phrases import Phrase, Plural, Wording
from .slides import MOST_GHOSTS, Names, Slide, Speaker, move_words, sided
from .wins import hold_slides, proof_diagram, win_slides

__all__ = [
    "Slide",
    "answer",
    "continuation",
    "gist",
    "idea",
    "is_far_off",
    "slides",
    "summary",
]

_FAR_OFF = 8
"""A win that takes more moves than this is too long to print whole."""
_PICTURED = (Kind.FOUR, Kind.DOUBLE_THREAT, Kind.STACKED_THREATS, Kind.ZUGZWANG, Kind.NO_DEFENCE)
_SHORTFALLS = (Kind.SLOWER, Kind.ONLY_DRAWS, Kind.LOSES)

_IDEAS: dict[Kind, Phrase] = {
    Kind.FOUR: Phrase("{name:%|You} can make {four} in a row right now. Where?"),
    Kind.BLOCK: Phrase(
        "Watch out: {rival:% is|you are} about to make {four} in a row. Where is the block?"
    ),
    Kind.DOUBLE_THREAT: Phrase(
        "{name:%|You} can make two threats with one move. {rival:%|You} could block only one "
        "of them."
    ),
    Kind.STACKED_THREATS: Phrase(
        "{name:%|You} can get two threats, one right on top of the other. Look for that trap."
    ),
    Kind.ZUGZWANG: Phrase(
        "{rival:% is|You are} running out of safe moves. Find the move that leaves none at all."
    ),
    Kind.NO_DEFENCE: Phrase(
        "{name:% has|You have} a move that leaves {rival:%|you} no defence. Remember the pops."
    ),
    Kind.FORCING: Phrase(
        "{name:%|You} can win with threat after threat. Start with a move that {rival:%|you} "
        "must block."
    ),
    Kind.FOLLOW_UP: Phrase(
        "After the right move, {name:%|you} can win just by answering {rival:%'s|your} "
        "discs. Think about who gets which rows."
    ),
    Kind.TRAP: Phrase(
        "{name:%|You} can win in three moves. Look for a move that gets a trap ready."
    ),
}
_IDEA_WHICH_FOUR = Phrase("{name:%|You} can score in more than one place. Which is best?")
_IDEA_WHICH_BLOCK = Phrase(
    "Watch out: {rival:%|you} can score in more than one place. Which is best to block?"
)
_IDEA_TOO_MANY = Phrase(
    "{rival:%|You} can make {four} in a row in more than one place. Block one, and hope."
)
_IDEA_STOP = Plural(
    "Watch out: {rival:% has|you have} a trap ready, using the ringed disc. Stop it.",
    "Watch out: {rival:% has|you have} a trap ready, using the ringed discs. Stop it.",
)
_IDEA_ATTACK = Phrase("Look for a move that {rival:% has|you have} to block.")
_IDEA_THREAT = Phrase("Look for a move that gives {name:%|you} a line with just one gap.")
_IDEA_PREPARE = Plural(
    "Look for a move that gets a trap ready, using the ringed disc.",
    "Look for a move that gets a trap ready, using the ringed discs.",
)
_IDEA_SPOIL = Phrase("Get in the way of this line, which {rival:% is|you are} building.")
_IDEA_BUILD = Phrase("Look for a move that adds to this line.")
_IDEA_WAIT = Phrase("Look for a waiting move, which builds nothing and gives nothing away.")
_IDEA_MIDDLE = Phrase("Which column does every level or diagonal {four} use?")
_IDEA_HOLD = Phrase("Find a move after which {name:%|you} can just answer on top of each disc.")
_IDEA_DANGER = Phrase("The danger is the {four} that {rival:%|you} could build here.")
_IDEA_KEEP = Phrase("This line already makes the threat that wins. Keep it while the board fills.")
_ODD, _EVEN = "odd", "even"
_AIMS: dict[str, Phrase] = {
    Pattern.DOUBLE_THREAT: Phrase("Work towards a double threat, along these lines."),
    Pattern.STACKED_THREATS: Phrase("Work towards two stacked threats, along these lines."),
    Pattern.FOLLOW_UP: Phrase("Work towards this {four}."),
    _ODD: Phrase("Work towards a threat in an odd row, along this line."),
    _EVEN: Phrase("Work towards a threat in an even row, along this line."),
}
_DRAWN = (_IDEA_SPOIL, _IDEA_BUILD, _IDEA_DANGER, _IDEA_KEEP, *_AIMS.values())
"""The ideas that point at a line. A trap's lines would give its move away."""
_CAN_WIN = Phrase("{name:%|You} can win, but it takes {n} moves.")
_CAN_WIN_BY = Plural(
    "{name:%|You} can end {n} point ahead.", "{name:%|You} can end {n} points ahead."
)
_CAN_DRAW = Phrase("{name:%|You} can hold a draw.")
_IS_BEHIND = Plural(
    "{rival:%|You} can win in {n} move, but may still slip.",
    "{rival:%|You} can win in {n} moves, but may still slip.",
)
_IS_BEHIND_BY = Plural(
    "{rival:%|You} can end {n} point ahead.", "{rival:%|You} can end {n} points ahead."
)
_IS_GUESS = Phrase("This is only a guess.")
_ANSWER = Wording(Phrase("Play here: {move}."), pop=Phrase("Pop column {column}."))

_FORCING = Phrase(
    "{Move} starts a forcing run: {name:% wins|you win} in {n} moves, with threat after threat."
)
_FOLLOW_UP = Phrase("{Move} wins by the follow-up: answering on top of each disc.")
_WINS = Phrase("{Move} wins in {n} moves, with best play.")
_KEYS: dict[str, Phrase] = {
    Pattern.DOUBLE_THREAT: Phrase("The win rests on a double threat, along these lines."),
    Pattern.STACKED_THREATS: Phrase("The win rests on two threats stacked in column {column}."),
    Pattern.ZUGZWANG: Phrase("The win rests on zugzwang: a forced move under a ringed cell."),
    Pattern.FOLLOW_UP: Phrase("The win rests on the follow-up, which fills in this {four}."),
    _ODD: Phrase("Best play leads to a winning odd threat in column {column}, row {row}."),
    _EVEN: Phrase("Best play leads to a winning even threat in column {column}, row {row}."),
}
_KEYS_IN_PLACE = {
    _ODD: Phrase("The win rests on the odd threat in column {column}, row {row}."),
    _EVEN: Phrase("The win rests on the even threat in column {column}, row {row}."),
}
_MIDDLE = Phrase("Every level or diagonal {four} uses the middle column.")
_MISSED = Phrase("Another move wins, in {n} moves.")
_MISSED_NOW = Phrase("Another move makes {four} in a row at once.")
_RINGED_WIN = Plural("It uses the ringed disc.", "It uses the ringed discs.")
_AVOIDED = Phrase("After {move} instead, {rival:%|you} would win.")
_ALL_DRAW = Phrase("So does every other move.")
_BLOCK = Phrase("{Move} blocks {rival:%'s|your} {four} in a row.")
_BLOCK_WINS = Phrase("Better still, {name:% wins|you win} in {n} moves, counting this one.")
_BLOCK_DRAWS = Phrase("It keeps the game a draw.")
_BLOCK_LOSES = Phrase("{rival:%|You} can still force a win, though.")
_BLOCK_TOO_LATE = Phrase("But {rival:% has|you have} another one, and only one can be blocked.")
_DRAWS = Phrase("{Move} keeps the game a draw.")
_ONLY_DRAW = Phrase("{Move} is the only move that does not lose.")
_HOLDS_OUT = Phrase("{rival:%|You} can win in {n} moves, and {move} holds out longest.")
_NO_DEFENCE = Phrase(
    "{Move} is as good as any: {rival:%|you} can make a {four} next, whatever happens."
)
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
_KNOWN_WIN = Phrase("{Move} is a sure win. Whether {asked} wins too is not yet known.")
_ANSWER_SCORES = Plural(
    "{rival:% answers|You answer} in {move}, scoring a {four}.",
    "{rival:% answers|You answer} in {move}, scoring {n} {four!p}.",
)
_SCORES_LESS = Phrase("Another move scores more right away.")
_SHOWS_LATER = Phrase("The difference shows later, as the board fills.")

_SLOWER = Phrase("{Move} wins too, but more slowly: in {n} moves, not {best}.")
_SLOWER_PLAINLY = Phrase("{Move} wins too, but more slowly.")
_BY_LESS = Plural(
    "{Move} wins too, but by {n} point, not {best}.",
    "{Move} wins too, but by {n} points, not {best}.",
)
_ONLY_DRAWS = Phrase("{Move} lets the win slip away to a draw.")
_LOSES = Phrase("{Move} loses: {rival:%|you} can then win in {n} moves.")
_LOSES_SOONER = Phrase("{Move} loses sooner: {rival:%|you} can then win in {n} moves, not {best}.")
_LEAVES_OPEN = Phrase(
    "{Move} does not block, so {rival:% makes|you make} {four} in a row in column {places}."
)
_PLAYS_UNDER = Phrase(
    "{Move} is right under {rival:%'s|your} threat. "
    "{rival:% plays on top and wins|You play on top and win}."
)
_LETS_WIN = Phrase("{Move} loses: {rival:% answers|you answer} with {reply}, for {four} in a row.")
_POPS_INTO_LINE = Phrase(
    "{Move} loses at once: the discs slide into {four} in a row for {rival:%|you}."
)

_AVOID = Phrase("Keep out of column {columns}: {rival:%|you} would play on top and win at once.")
_CHANCES = Plural(
    "{rival:% keeps|You keep} the win only with the ringed answer.",
    "{rival:% keeps|You keep} the win only with the {n} ringed answers.",
)
_FEW_CHANCES = Plural(
    "{rival:%|You} would throw the win away with the ringed answer.",
    "{rival:%|You} would throw the win away with any of the {n} ringed answers.",
)
_DANGER = Phrase("This was the danger: left alone, {rival:% gets|you get} two threats like this.")
_REPLY = Phrase("One best answer for {name:%|you} is {move}.")
_FULL_BOARD = Phrase(
    "With best play the board could fill like this, with these {four!p} still to come. "
    "{name:% ends|You end} with {mine}, and {rival:%|you} with {theirs}."
)


def idea(reason: Reason, names: Names) -> Slide:
    """A hint's first step. It rings pieces that are on the board, and never the move."""
    position, effects, win = reason.position, reason.effects, reason.win
    say = Speaker(position, names, position.turn)
    if reason.chance is not None:
        return shapes.idea(reason, say)
    if effects.made or effects.blocked:
        return _idea_of_a_line(position, bool(effects.made), say)
    phrase: Phrase | Plural
    lines: Iterable[Line]
    if win and reason.kind in _IDEAS:
        lines = effects.threats.values() if reason.kind is Kind.FORCING else win.proof.lines
        diagram = replace(ringed(position, lines), is_about_rows=reason.kind is Kind.FOLLOW_UP)
        return Slide(diagram, say(_IDEAS[reason.kind]))
    if effects.stops:
        diagram = ringed(position, effects.stops.proof.lines)
        return Slide(diagram, say(_IDEA_STOP, n=len(diagram.keys)))
    aim, owner = _ending(win) if win and reason.wins else "", position.turn
    danger = win if win and not reason.wins else reason.otherwise
    if effects.urgent:
        phrase, lines = _IDEA_ATTACK, effects.built[:1]
    elif win and _rests_on_the_middle(reason, win):
        phrase, lines = _IDEA_MIDDLE, ()
    elif win and aim in _AIMS and _fits(position, win):
        is_there = aim in _KEYS_IN_PLACE and win.proof.threats[0] in threats_of(
            position, win.winner
        )
        phrase, lines = _IDEA_KEEP if is_there else _AIMS[aim], win.proof.lines
    elif reason.hold and reason.hold.proof.owned and not reason.hold.lead[1:]:
        phrase, lines = _IDEA_HOLD, ()
    elif effects.prepares:
        phrase, lines = _IDEA_PREPARE, effects.prepares.proof.lines
    elif effects.threats:
        phrase, lines = _IDEA_THREAT, effects.built[:1]
    elif effects.spoiled:
        phrase, lines, owner = _IDEA_SPOIL, effects.spoiled[:1], owner.other
    elif danger and danger.winner is not owner and danger.proof.lines and _fits(position, danger):
        phrase, lines, owner = _IDEA_DANGER, danger.proof.lines[:1], owner.other
    else:
        phrase, lines = _IDEA_BUILD if effects.built else _IDEA_WAIT, effects.built[:1]
    diagram = ringed(position, lines)
    text = say(phrase, n=len(diagram.keys))
    if phrase in _DRAWN:
        diagram = Diagram(position, lines=sided(lines, owner))
    if reason.score is None:
        return Slide(diagram, f"{text} {say(_IS_GUESS)}")
    if not reason.score:
        outlook = say(_CAN_DRAW)
    elif position.rules.counts_points:
        outlook = say(_CAN_WIN_BY if reason.wins else _IS_BEHIND_BY, n=abs(reason.score))
    else:
        outlook = say(_CAN_WIN if reason.wins else _IS_BEHIND, n=_moves_left(reason))
    return Slide(replace(diagram, is_about_rows=aim in (_ODD, _EVEN)), f"{outlook} {text}")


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


def slides(reason: Reason, names: Names) -> list[Slide]:
    """The first names the move and its pattern, and the rest show why."""
    position, win = reason.position, reason.win
    say = Speaker(position, names, position.turn)
    if reason.chance is not None:
        return shapes.slides(reason, say)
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
    opening = [_opening(reason, say), *_causes(reason, say)]
    if opening[1:] and reason.score == 0 and opening[0].diagram == one_move(position, reason.move):
        # The verdict has nothing to draw, so its cause shares the slide.
        opening[:2] = [Slide(opening[1].diagram, f"{opening[0].text} {opening[1].text}")]
    return [*opening, *_warnings(reason, say), *continuation(reason, names)]


def is_far_off(reason: Reason) -> bool:
    """Whether the win is a long one, and the move shows no pattern of its own."""
    is_plain = reason.kind in (Kind.BLOCK, Kind.FORCING, Kind.FOLLOW_UP)
    is_long = bool(reason.score and reason.win) and _moves_left(reason) > _FAR_OFF
    return is_long and not is_plain and not (reason.kind in _IDEAS and reason.wins)


def gist(shown: Sequence[Slide]) -> str:
    """The verdict and its cause."""
    return shown[0].text


def summary(shown: Sequence[Slide]) -> str:
    """The words that stand without a board: the gist, and the last slide's."""
    return " ".join([gist(shown), *(slide.text for slide in shown[1:][-1:])])


def _causes(reason: Reason, say: Speaker) -> list[Slide]:
    """The win that the move misses, or what a draw rests on and what it avoids."""
    position, other, hold = reason.position, reason.otherwise, reason.hold
    found = []
    if other and other.winner is position.turn and reason.best_score:
        moves = moves_shown(position, reason.best_score)
        key = _key(reason, other, say)
        is_trap = moves <= _FAR_OFF and other.proof.pattern is not Pattern.FOLLOW_UP
        if is_trap and (rings := ringed(position, other.proof.lines)).keys:
            # The lines of a trap would give its move away before a second try.
            key = Slide(
                replace(key.diagram, lines=(), keys=rings.keys), say(_RINGED_WIN, n=len(rings.keys))
            )
        text = f"{say(_MISSED, n=moves)} {key.text}" if moves > 1 else say(_MISSED_NOW)
        found.append(Slide(key.diagram, text.strip()))
    elif other and reason.score == 0 and not (reason.effects.blocked or reason.effects.stops):
        slip, key = other.lead[0], _key(reason, other, say)
        if slip not in reason.lose_at_once:
            found.append(Slide(key.diagram, f"{say(_AVOIDED, slip)} {key.text}".strip()))
    if hold:
        is_at_once = not hold.lead[1:]
        at = 0 if is_at_once else len(found)
        found[at:at] = hold_slides(position, hold, say.names)
    return found


def _opening(reason: Reason, say: Speaker) -> Slide:
    position, move, kind = reason.position, reason.move, reason.kind
    alone = one_move(position, move)
    effect = effect_slide(position, move, reason.effects, say)
    if kind in _SHORTFALLS:
        is_points = position.rules.counts_points
        key = _key(reason, reason.win, say)
        diagram, text = _cost(reason, alone, say) if is_points else key
        return Slide(diagram, f"{_shortfall(reason, say)} {text}".strip())
    if kind is Kind.FOLLOW_UP:
        key = _key(reason, reason.win, say)
        return Slide(key.diagram, f"{say(_FOLLOW_UP, move)} {key.text}")
    if kind is Kind.FORCING:
        return Slide(effect.diagram, say(_FORCING, move, _moves_left(reason)))
    if kind is Kind.BLOCK and not position.rules.counts_points:
        return Slide(effect.diagram, f"{say(_BLOCK, move)} {_after_block(reason, say)}".strip())
    if reason.win and not reason.wins and reason.score and _moves_left(reason) == 1:
        return Slide(alone, say(_NO_DEFENCE, move))
    if (key := _key(reason, reason.win, say)).text and not reason.effects.stops:
        effect = key
    elif reason.score == 0 and not reason.effects.stops and _causes(reason, say):
        effect = Slide(alone, "")
    elif (
        reason.score == 0
        and not effect.text
        and len(reason.best) == len(position.legal_moves()) > 1
    ):
        effect = Slide(alone, say(_ALL_DRAW))
    return Slide(effect.diagram, f"{_outlook(reason, say)} {effect.text}".strip())


def _ending(win: Win) -> str:
    """The proof's pattern, but a follow-up goes by the row of its threat, if it has one."""
    if win.proof.pattern is Pattern.FOLLOW_UP and win.proof.threats:
        return _EVEN if win.proof.threats[0][1] % 2 else _ODD
    return win.proof.pattern


def _fits(position: Position, win: Win) -> bool:
    """Pops move the discs, so the final lines may not fit this board."""
    return all(adds_piece(position, move) for move in win.lead)


def _rests_on_the_middle(reason: Reason, win: Win) -> bool:
    """A line that has no disc yet would not help to find the move."""
    position, rules = reason.position, reason.position.rules
    middle = rules.connect - 1
    is_central = rules.gravity and rules.width == 2 * middle + 1 and reason.best == [middle]
    return is_central and win.winner is position.turn and not ringed(position, win.proof.lines).keys


def _key(reason: Reason, win: Win | None, say: Speaker) -> Slide:
    """What the win will rest on, drawn with the move. The threats that it needs are ringed."""
    position, rules = reason.position, reason.position.rules
    diagram = one_move(position, reason.move)
    if not win or _ending(win) not in _KEYS or not _fits(position, win):
        return Slide(diagram, "")
    ending, proof = _ending(win), win.proof
    if _rests_on_the_middle(reason, win):
        column_cells = tuple((reason.best[0], row) for row in range(rules.height))
        return Slide(replace(diagram, keys=column_cells), say(_MIDDLE))
    column, row = cell = (proof.threats or proof.lines[0])[0]
    is_there = cell in threats_of(position.play(reason.move), win.winner)
    phrase = (_KEYS | _KEYS_IN_PLACE if is_there else _KEYS)[ending]
    lines, keys = sided(proof.lines, win.winner), diagram.keys + proof.threats
    text = say(phrase, column=column + 1, row=row + 1)
    return Slide(replace(diagram, lines=lines, keys=keys), text)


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
    if score is None and reason.asked and (reason.otherwise or (reason.best_score or 0) > 0):
        return say(_KNOWN_WIN, reason.best[0], asked=move_words(reason.position, move)["move"])
    if score is None:
        return say(_NOT_KNOWN if reason.asked else _LOOKS_BEST, move)
    if score and not reason.position.rules.counts_points:
        return say(_WINS if reason.wins else _HOLDS_OUT, move, _moves_left(reason))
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
    after, keep = position.play(reason.move), reason.winning_replies
    slips = [move for move in after.legal_moves() if move not in keep]
    if keep and slips and not reason.effects.urgent and not position.rules.pops:
        phrase, replies = (_CHANCES, keep) if len(keep) <= len(slips) else (_FEW_CHANCES, slips)
        diagram = replace(one_move(position, reason.move), keys=tuple(map(after.landing, replies)))
        found.append(Slide(diagram, say(phrase, n=len(replies))))
    return found


def continuation(reason: Reason, names: Names) -> list[Slide]:
    """What follows the move."""
    position, rest = reason.position, reason.line[1:]
    say, after = Speaker(position, names, position.turn), position.play(reason.move)
    if reason.win:
        return win_slides(position, reason.win, names, shown=1)
    if not (rest and position.rules.counts_points):
        return []
    other = Speaker(after, names, after.turn)
    effect = effect_slide(after, rest[0], effects_of(after, rest[0]), other)
    reply = Slide(effect.diagram, f"{other(_REPLY, rest[0])} {effect.text}".strip())
    return [reply, _full_board(after, rest, say)]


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
