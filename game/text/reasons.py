"""A reason in words and pictures: the idea, and then the slides."""

from collections.abc import Iterable

from game.coach.diagram import Diagram, ghosts_of, played
from game.coach.proofs import Pattern
from game.coach.reasons import Kind, Reason
from game.coach.traps import passed
from game.engine.scores import moves_to_win
from game.rules.position import Line, Position, Side
from game.text.coach import listed
from game.text.effects import effect_slide
from game.text.phrases import Phrase, Plural
from game.text.slides import MOST_GHOSTS, Names, Slide, Speaker, Wording, sided
from game.text.wins import proof_diagram, win_slides
from game.variants.modes import variant_of

__all__ = ["Slide", "continuation", "idea", "ringed", "slides", "summary"]

_IDEAS = {
    Kind.FOUR: Wording(
        Phrase("{name} can make four in a row right now. Where?"),
        Phrase("{name} can make five in a row right now. Where?"),
    ),
    Kind.BLOCK: Wording(
        Phrase("Watch out: {rival} is about to make four in a row. Where is the block?"),
        Phrase("Watch out: {rival} is about to make five in a row. Where is the block?"),
    ),
    Kind.DOUBLE_THREAT: Wording(
        Phrase("{name} can make two threats with one move. {rival} could block only one of them.")
    ),
    Kind.STACKED_THREATS: Wording(
        Phrase("{name} can get two threats, one right on top of the other. Look for that trap.")
    ),
    Kind.ZUGZWANG: Wording(
        Phrase("{rival} is running out of safe moves. Find the move that leaves none at all.")
    ),
    Kind.FORCING: Wording(
        Phrase(
            "{name} can win with threat after threat. Start with a move that {rival} must block."
        )
    ),
    Kind.FOLLOW_UP: Wording(
        Phrase(
            "After the right move, {name} can win just by answering {rival}'s discs. "
            "Think about who gets which rows."
        )
    ),
    Kind.TRAP: Wording(
        Phrase("{name} can win in three moves. Look for a move that gets a trap ready.")
    ),
}
_IDEA_STOP = Phrase("Watch out: {rival} has a trap ready. Look at the ringed pieces, and stop it.")
_IDEA_THREAT = Wording(
    Phrase("Look for a move that gives {name} a new threat: three discs of a four."),
    Phrase("Look for a move that gives {name} four stones of a five."),
)
_IDEA_PREPARE = Phrase("Look for a move that gets two threats ready for {name}.")
_IDEA_SPOIL = Phrase("{rival} is building a line with the ringed pieces. Get in its way.")
_IDEA_BUILD = Phrase("Look for a cell that is in lines that {name} can still finish.")
_IDEA_WAIT = Phrase("Look for a waiting move, one that gives {rival} nothing.")
_CAN_WIN = Phrase("{name} can win.")
_CAN_DRAW = Phrase("{name} can hold a draw.")
_IS_BEHIND = Phrase("{rival} is ahead, but may still slip.")
_IS_GUESS = Phrase("This is only a guess.")

_FORCING = Wording(
    Phrase("{Move} starts a forcing run: {name} makes threat after threat, and wins in {n} moves.")
)
_FOLLOW_UP = Phrase(
    "{Move} wins by the follow-up. After it, {name} only has to answer each of {rival}'s moves."
)
_LEADS_TO = {
    Pattern.FOUR: Phrase("{Move} wins in {n} moves."),
    Pattern.DOUBLE_THREAT: Phrase("{Move} wins in {n} moves, heading for a double threat."),
    Pattern.STACKED_THREATS: Phrase("{Move} wins in {n} moves, heading for stacked threats."),
    Pattern.ZUGZWANG: Phrase("{Move} wins in {n} moves, as {rival} runs out of safe moves."),
    Pattern.FOLLOW_UP: Phrase("{Move} wins in {n} moves, heading for the follow-up."),
}
_BLOCK = Wording(
    Phrase("{Move} blocks {rival}'s four in a row."),
    Phrase("{Move} blocks {rival}'s five in a row."),
)
_BLOCK_WINS = Phrase("It wins, too!")
_BLOCK_DRAWS = Phrase("It keeps the game a draw.")
_BLOCK_LOSES = Phrase("{rival} can still win, but has to find the way.")
_BLOCK_TOO_LATE = Phrase("But {rival} has another one, and only one can be blocked.")
_DRAWS = Phrase("{Move} keeps the game a draw.")
_ONLY_DRAW = Phrase("{Move} is the only move that does not lose.")
_HOLDS_OUT = Phrase("{rival} can win in {n} moves, and {move} holds out longest.")
_NO_DEFENCE = Phrase("{Move} is as good as any: {rival} can make a four next, whatever happens.")
_WINS_BY = Plural("{Move} wins by {n} point.", "{Move} wins by {n} points.")
_LOSES_BY = Plural("{Move} loses by {n} point.", "{Move} loses by {n} points.")
_LIMITS_LOSS = Plural(
    "{Move} keeps the loss down to {n} point.", "{Move} keeps the loss down to {n} points."
)
_LOOKS_BEST = Phrase("{Move} looks best, but that is a guess.")
_NOT_KNOWN = Phrase("Nothing is proven about {move}.")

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
    Phrase("{Move} does not block, so {rival} makes four in a row in column {places}."),
    Phrase("After {move}, {rival} makes five in a row at {places}."),
)
_PLAYS_UNDER = Phrase("{Move} is right under {rival}'s threat. {rival} plays on top and wins.")

_AVOID = Phrase("Keep out of column {columns}: {rival} would play on top and win at once.")
_CHANCES = Plural(
    "There is still hope: only {n} of {rival}'s {total} answers keeps the win.",
    "There is still hope: only {n} of {rival}'s {total} answers keep the win.",
)
_DANGER = Phrase("This was the danger: left alone, {rival} plays like this and gets two threats.")
_DRAWN_LINE = Phrase("Best play could go on like this. Neither side can force a four.")
_GIFT = Plural(
    "Next, {rival} can score {n} four in {move}.", "Next, {rival} can score {n} fours in {move}."
)
_POINTS_LINE = Phrase("Best play could go on like this.")
_FULL_BOARD = Phrase(
    "With best play the board could fill like this. "
    "Fours still to come: {mine} for {name}, and {theirs} for {rival}."
)


def idea(reason: Reason, names: Names) -> Slide:
    """A hint's first step. It rings pieces that are on the board, and never the move."""
    position, effects, win = reason.position, reason.effects, reason.win
    say = Speaker(position, names, position.turn)
    if reason.kind in _IDEAS:
        shown = win.proof.lines if win and reason.kind is not Kind.FOLLOW_UP else ()
        lines = (
            effects.made
            or effects.blocked
            or (effects.threats.values() if win and win.forced else shown)
        )
        return Slide(ringed(position, lines), say(_IDEAS[reason.kind]))
    if effects.made or effects.blocked:
        wording = _IDEAS[Kind.FOUR if effects.made else Kind.BLOCK]
        return Slide(ringed(position, effects.made or effects.blocked), say(wording))
    if effects.stops:
        return Slide(ringed(position, effects.stops.proof.lines), say(_IDEA_STOP))
    phrase: Wording | Phrase
    if effects.threats or effects.urgent:
        phrase, lines = _IDEA_THREAT, tuple(effects.threats.values())[:1]
    elif effects.prepares:
        phrase, lines = _IDEA_PREPARE, effects.prepares.proof.lines
    elif effects.spoiled:
        phrase, lines = _IDEA_SPOIL, effects.spoiled[:1]
    else:
        phrase, lines = _IDEA_BUILD if effects.built else _IDEA_WAIT, effects.built[:1]
    if reason.score is None:
        return Slide(ringed(position, lines), f"{say(phrase)} {say(_IS_GUESS)}")
    outlook = _CAN_WIN if reason.score > 0 else _IS_BEHIND if reason.score else _CAN_DRAW
    return Slide(ringed(position, lines), f"{say(outlook)} {say(phrase)}")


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
    if win and reason.kind in (Kind.FOUR, Kind.DOUBLE_THREAT, Kind.STACKED_THREATS, Kind.ZUGZWANG):
        return win_slides(position, win, names)
    if win and reason.kind is Kind.LOSES and win.proof.pattern is Pattern.FOUR:
        is_under = not say.on_stones and win.lead[1] == reason.move
        places = listed(position, win.lead[1:])
        text = say(_PLAYS_UNDER if is_under else _LEAVES_OPEN, reason.move, places=places)
        return [Slide(proof_diagram(position, win.lead, win), text)]
    return [_opening(reason, say), *_warnings(reason, say), *continuation(reason, names)]


def summary(shown: Iterable[Slide]) -> str:
    """The words that stand without a board: the first slide's, and the last one's."""
    first, *rest = shown
    return " ".join(slide.text for slide in (first, *rest[-1:]))


def _opening(reason: Reason, say: Speaker) -> Slide:
    position, move, kind = reason.position, reason.move, reason.kind
    alone = Diagram(position, ghosts_of(position, [move]))
    effect = effect_slide(reason, say)
    if kind in (Kind.SLOWER, Kind.ONLY_DRAWS, Kind.LOSES):
        return Slide(alone, _shortfall(reason, say))
    if kind is Kind.FOLLOW_UP:
        return Slide(alone, say(_FOLLOW_UP, move))
    if kind is Kind.FORCING:
        return Slide(effect.diagram, say(_FORCING, move, _moves_left(reason)))
    if kind is Kind.BLOCK and not variant_of(position).counts_points:
        return Slide(effect.diagram, f"{say(_BLOCK, move)} {_after_block(reason, say)}".strip())
    if reason.win and not reason.wins and reason.score and _moves_left(reason) == 1:
        return Slide(alone, say(_NO_DEFENCE, move))
    return Slide(effect.diagram, f"{_outlook(reason, say)} {effect.text}")


def _moves_left(reason: Reason) -> int:
    """How many moves the winner makes in the line."""
    return (len(reason.line) + 1) // 2


def _after_block(reason: Reason, say: Speaker) -> str:
    if reason.win and not reason.wins:
        return say(_BLOCK_TOO_LATE if _moves_left(reason) == 1 else _BLOCK_LOSES)
    return say(_BLOCK_WINS) if reason.win else say(_BLOCK_DRAWS) if reason.score == 0 else ""


def _outlook(reason: Reason, say: Speaker) -> str:
    move, score = reason.move, reason.score
    if score is None:
        return say(_NOT_KNOWN if reason.asked else _LOOKS_BEST, move)
    if reason.win:
        phrase = _LEADS_TO[reason.win.proof.pattern] if reason.wins else _HOLDS_OUT
        return say(phrase, move, _moves_left(reason))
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
    if variant_of(reason.position).counts_points:
        return say(_BY_LESS if score > 0 else _LOSES_BY, move, abs(score), best=top)
    phrase = _SLOWER if score > 0 else _LOSES_SOONER if top < 0 else _LOSES
    return say(phrase, move, _moves_left(reason), best=moves_to_win(reason.position, top))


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
    if reason.lose_at_once and reason.move not in reason.lose_at_once:
        under = tuple(map(position.landing, reason.lose_at_once))
        above = [(column, row + 1) for column, row in under]
        diagram = Diagram(position, threats=sided(above, rival), keys=under)
        found.append(Slide(diagram, say(_AVOID, columns=listed(position, reason.lose_at_once))))
    total = len(position.play(reason.move).legal_moves())
    if reason.winning_replies and reason.winning_replies < total and not reason.effects.urgent:
        diagram = Diagram(position, ghosts_of(position, [reason.move]))
        found.append(Slide(diagram, say(_CHANCES, n=reason.winning_replies, total=total)))
    return found


def continuation(reason: Reason, names: Names) -> list[Slide]:
    """What follows the move."""
    position, rest = reason.position, reason.line[1:]
    say, after = Speaker(position, names, position.turn), position.play(reason.move)
    if reason.win:
        return win_slides(position, reason.win, names, shown=1)
    if not rest:
        return []
    steps = Diagram(after, ghosts_of(after, rest[:MOST_GHOSTS]))
    if not variant_of(position).counts_points:
        return [Slide(steps, say(_DRAWN_LINE))]
    if gift := after.lines_made_by(after.turn, rest[0]):
        diagram = Diagram(after, ghosts_of(after, rest[:1]), lines=sided(gift, after.turn))
        first = Slide(diagram, say(_GIFT, rest[0], len(gift)))
    else:
        first = Slide(steps, say(_POINTS_LINE))
    end = played(after, rest)
    to_come = {
        side: [each for each in end.lines(side) if each not in after.lines(side)] for side in Side
    }
    lines = tuple((line, side) for side in Side for line in to_come[side])
    text = say(_FULL_BOARD, mine=len(to_come[position.turn]), theirs=len(to_come[after.turn]))
    return [first, Slide(Diagram(after, owned=dict(ghosts_of(after, rest)), lines=lines), text)]
