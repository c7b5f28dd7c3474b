"""What a review says."""

from collections.abc import Iterable
from dataclasses import replace

from ..coach.diagram import Diagram, ghosts_of, one_move, ringed
from ..coach.lapses import Lapse, Praise
from ..coach.reasons import Reason
from ..coach.review import Label, Review
from ..coach.threats import ready_lines
from ..rules.position import Line, Move, Position, is_pop
from . import shapes
from .coach import listed
from .phrases import Phrase, Plural
from .reasons import continuation, slides
from .slides import Names, Slide, Speaker, sided

LABELS = {
    Label.BEST: Phrase("Best", sense="a move"),
    Label.MISTAKE: Phrase("Mistake"),
    Label.BLUNDER: Phrase("Blunder"),
}
GUESSED_LABELS = {
    Label.BEST: Phrase("Best?"),
    Label.GOOD: Phrase("No slip seen"),
    Label.MISTAKE: Phrase("Likely mistake"),
    Label.BLUNDER: Phrase("Likely blunder"),
}
_PLAYABLE, _KEEPS_WIN, _IS_LOST = (
    Phrase("Playable"),
    Phrase("Keeps the win"),
    Phrase("Already lost"),
)
_HEADINGS = {
    Lapse.MISSED_WIN: Phrase("Missed win"),
    Lapse.MISSED_BLOCK: Phrase("Missed block"),
    Lapse.PLAYED_UNDER: Phrase("Under a threat"),
    Lapse.BAD_POP: Phrase("Bad pop"),
    Lapse.ALLOWED_TRAP: Phrase("Allowed a trap"),
    Lapse.MISSED_FORCED_WIN: Phrase("Missed forced win"),
    Praise.FOUND_WIN: Phrase("Found a win"),
    Praise.FOUND_TRAP: Phrase("Found a trap"),
    Praise.ONLY_MOVE: Phrase("Only move"),
}
_ALLOWED_WIN = Phrase("Allowed a win")
_SOONER, _BY_MORE = Phrase("Loses sooner"), Phrase("Loses by more")
_SLOWER, _BY_LESS = Phrase("Slower win"), Phrase("Smaller win")
_MISSED_POINT = Phrase("Missed {four}")
_COULD_FINISH = Phrase("{name:%|You} could have made {four} in a row, but played {move}.")
_LEFT_A_POINT = Plural(
    "{Move} does not block, so {rival:%|you} can score a {four} in column {places}.",
    "{Move} does not block, so {rival:%|you} can score {n} {four!p} in column {places}.",
)
_LEFT_ANOTHER = Phrase("{rival:%|You} can score in column {places} too.")
_GAVE_A_POINT = Phrase(
    "{Move} is right under {rival:%'s|your} threat. {rival:%|You} can score on top."
)
_WALKED_IN = Phrase(
    "{Move} walks into a trap: {rival:%|you} can now win in {n} moves, with the ringed discs."
)
_ONLY_WIN, _WELL_FOUND = Phrase("The only win!"), Phrase("Well found!")
_MISSED_FOUR = Phrase("There was a {four} to make.")
_LOSES_SOONER = Phrase("Already lost, but this loses sooner.")
_LOSES_BY_MORE = Phrase("Already lost, but this loses by more.")
_WINS_SLOWER = Phrase("Still winning, but more slowly.")
_WINS_BY_LESS = Phrase("Still winning, but by less.")
_LETS_WIN = Phrase("This lets {opponent} win in column {column}.")
_LETS_POP = Phrase("This lets {opponent} win by popping column {column}.")
_WIN_TO_LOSS = Phrase("This turns a win into a loss.")
_WIN_TO_DRAW = Phrase("This turns a win into a draw.")
_DRAW_TO_LOSS = Phrase("This turns a draw into a loss.")
_DECIDED = Phrase("Move {n} decided the game")
_TURNED = Phrase("Move {n} last changed the outlook")
_LIKELY_TURN = Phrase("Move {n} looks like the turning point")
_TURNED_EARLIER = Phrase("The game had already turned, at move {n}.")

AHEAD = Phrase("Good for {name:%|you}")
NOT_PROVEN = Phrase("There was no time to prove this move, so its label is an estimate.")
TRY_AGAIN = Phrase("Try again")
SHOW_BEST = Phrase("Show best")
PLAY_FROM_HERE = Phrase("Play from here")
PLAY_IT_OUT, LASTS_LONGER = Phrase("Play it out"), Phrase("That lasts longer")
THE_START = Phrase("The start")
FIND_BETTER = Phrase("Find the better move")
PROVING = Phrase("Checking: {n} to go")
ONLY_AN_ESTIMATE = Phrase("Only a guess so far. This move is still being checked.")


def turning_point(review: Review, ply: int) -> str:
    """Nothing has decided a game that is not over."""
    judged = review.judgements[ply]
    if judged and not judged.proven:
        return _LIKELY_TURN(n=review.first + ply)
    return (_DECIDED if review.is_over else _TURNED)(n=review.first + ply)


def turned_earlier(review: Review, ply: int) -> str:
    """For a slip in a game that the same player had already thrown away."""
    turned, judged = review.deciding_ply(), review.judgements[ply]
    if turned is None or turned >= ply or (ply - turned) % 2 or not (judged and judged.lapse):
        return ""
    return (
        _TURNED_EARLIER(n=review.first + turned) if judged.scores and judged.scores[0] < 0 else ""
    )


def heading(review: Review, ply: int) -> str:
    """The lapse or the praise, or else the label. Empty until the move is judged."""
    judged = review.judgements[ply]
    if not judged:
        return ""
    if judged.lapse is Lapse.MISSED_WIN and review.rules.counts_points:
        return _MISSED_POINT(connect=review.rules.connect)
    if judged.lapse is Lapse.ALLOWED_TRAP and review.is_weighed:
        return _ALLOWED_WIN()
    if remark := judged.lapse or judged.praise:
        return _HEADINGS[remark]()
    if judged.values and not judged.changed_outcome:
        before, after = judged.values
        # A proof gives only a bound, so no win is called quicker or slower.
        if after.chance == 100 and after.line[1:]:
            return _KEEPS_WIN()
        if not before.chance or judged.label is Label.GOOD:
            return _PLAYABLE() if before.chance else _IS_LOST()
    if judged.scores and judged.label is Label.GOOD:
        sooner, slower = (_BY_MORE, _BY_LESS) if review.rules.counts_points else (_SOONER, _SLOWER)
        return (slower if judged.scores[1] > 0 else sooner)()
    return (LABELS if judged.proven else GUESSED_LABELS)[judged.label]()


def verdict_slides(review: Review, ply: int, reason: Reason, names: Names) -> list[Slide]:
    """What the played move allowed or achieved. No slide recommends another move."""
    judged, position, move = review.judgements[ply], reason.position, reason.move
    side, after = position.turn, review.positions[ply + 1]
    say, shown = Speaker(position, names, side), slides(reason, names)
    alone = one_move(position, move)

    def marked(lines: Iterable[Line]) -> Diagram:
        return replace(alone, keys=alone.keys + ringed(position, lines).keys)

    if not judged:
        return shown
    if judged.values and judged.changed_outcome and not judged.values[0].proven:
        text = f"{shown[0].text} {shapes.shortfall(judged.values[0].chance, say)}"
        return [shown[0]._replace(text=text), *shown[1:]]
    if judged.values:
        return shown
    if judged.lapse is Lapse.MISSED_WIN:
        return [Slide(marked(ready_lines(position, side)), say(_COULD_FINISH, move))]
    if judged.lapse is Lapse.MISSED_BLOCK and review.rules.counts_points:
        return [_left_open(position, move, say), *shown]
    if judged.lapse is Lapse.PLAYED_UNDER and review.rules.counts_points:
        lines = sided(after.lines_made_by(side.other, move), side.other)
        diagram = Diagram(position, ghosts_of(position, [move, move]), lines=lines)
        return [Slide(diagram, say(_GAVE_A_POINT, move)), *shown]
    if judged.lapse is Lapse.ALLOWED_TRAP and reason.win:
        first = Slide(marked(reason.win.proof.lines), say(_WALKED_IN, move, len(reason.line) // 2))
        return [first, *continuation(reason, names)]
    if judged.praise is Praise.ONLY_MOVE:
        praise = say(_ONLY_WIN) if reason.wins else _WELL_FOUND()
        return [shown[0]._replace(text=f"{praise} {shown[0].text}"), *shown[1:]]
    return shown


def _left_open(position: Position, move: Move, say: Speaker) -> Slide:
    """Every place where the opponent can score, and the fours of the richest."""
    rival = position.turn.other
    fours = {each: position.lines_made_by(rival, each) for each in position.completing_moves(rival)}
    richest, *others = sorted(fours, key=lambda each: -len(fours[each]))
    text = say(_LEFT_A_POINT, move, len(fours[richest]), places=listed(position, [richest]))
    if others:
        text += f" {say(_LEFT_ANOTHER, places=listed(position, sorted(others)))}"
    lines, threats = sided(fours[richest], rival), sided(map(position.landing, fours), rival)
    return Slide(Diagram(position, ghosts_of(position, [move]), lines=lines, threats=threats), text)


def why(review: Review, ply: int, opponent: str) -> str:
    """Why a proven move has its label."""
    judgement, (before, after) = review.judgements[ply], review.positions[ply : ply + 2]
    if not judgement or not judgement.scores or judgement.label is Label.BEST:
        return ""
    had, has = judgement.scores
    is_race = not review.rules.counts_points
    if is_race and before.completing_moves(before.turn):
        return _MISSED_FOUR(connect=review.rules.connect)
    if had < 0:
        return _LOSES_SOONER() if is_race else _LOSES_BY_MORE()
    if has > 0:
        return _WINS_SLOWER() if is_race else _WINS_BY_LESS()
    if is_race and not after.outcome() and (wins := after.completing_moves(after.turn)):
        phrase = _LETS_POP if is_pop(after, wins[0]) else _LETS_WIN
        return phrase(opponent=opponent, column=after.landing(wins[0])[0] + 1)
    return (_DRAW_TO_LOSS if had == 0 else _WIN_TO_LOSS if has else _WIN_TO_DRAW)()
