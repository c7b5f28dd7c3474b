"""A reason in five in a row: the shape that a move makes, and the line as numbered stones."""

import math
from dataclasses import replace

from ..coach.diagram import Diagram, ghosts_of, one_move, ringed
from ..coach.reasons import Kind, Reason
from ..coach.shapes import Name, Role, Tactic, finish, open_threes, tactics
from ..coach.threats import Win, passed, ready_lines
from ..rules.position import Move, Position
from ..variants.analyser import with_stones
from .coach import short_name
from .phrases import Phrase, Plural
from .slides import MOST_GHOSTS, Slide, Speaker, sided

_NAMES = {
    Name.FIVE: Phrase("five in a row", sense="a {shape}, as an object"),
    Name.OPEN_FOUR: Phrase("an open four", sense="a {shape}, as an object"),
    Name.DOUBLE_FOUR: Phrase("a double four", sense="a {shape}, as an object"),
    Name.FOUR_THREE: Phrase("a four-three", sense="a {shape}, as an object"),
    Name.DOUBLE_THREE: Phrase("a double three", sense="a {shape}, as an object"),
    Name.FOUR: Phrase("a four", sense="a {shape}, as an object"),
    Name.OPEN_THREE: Phrase("an open three", sense="a {shape}, as an object"),
    Name.OPEN_TWO: Phrase("an open two", sense="a {shape}, as an object"),
    Name.DOUBLE_TWO: Phrase("two open twos", sense="a {shape}, as an object"),
    Name.OVERLINE: Phrase("an overline", sense="a {shape}, as an object"),
}
_DOES = {
    Role.MAKES: Phrase("{Move} makes {shape}."),
    Role.BLOCKS: Phrase("{Move} blocks {shape}."),
    Role.DENIES: Phrase("{Move} takes the point where {rival:%|you} could make {shape}."),
    Role.PREPARES: Phrase("{Move} prepares {shape} at {points}."),
}
_DOES_TOO = {
    Role.MAKES: Phrase("It also makes {shape}."),
    Role.BLOCKS: Phrase("It also blocks {shape}."),
    Role.DENIES: Phrase("It also takes the point where {rival:%|you} could make {shape}."),
    Role.PREPARES: Phrase("It also prepares {shape} at {points}."),
}
_FORCED_BLOCK = Phrase("{Move} is a forced block: it stops {rival:%'s|your} four.")
_MUST_BLOCK = Phrase("{rival:%|You} must block at {points}.")
_THREE_IS_LEFT = Phrase("{rival:%|You} must block at {points}, and the open three is left.")
_TWO_FIVES = Phrase("Five follows at {points}, and only one can be blocked.")
_FORBIDDEN_BLOCK = Phrase("Renju forbids the block at {points}, because it would make {shape}.")

_BLOCKS_A_THREE = Role.BLOCKS, Name.OPEN_THREE
_IDEAS = {
    Role.MAKES: Phrase("Use the ringed stones to make {shape}."),
    Role.BLOCKS: Phrase("{rival:% has|You have} {shape}. Block it."),
    Role.DENIES: Phrase("{rival:% is|You are} ready to make {shape}. Take that point first."),
    Role.PREPARES: Phrase("Use the ringed stones to prepare {shape}."),
}
_IDEA_TWO = Phrase("Start an open two from one of the ringed stones.")
_IDEA_FOUL = Phrase("Make a four whose block Renju forbids.")
_IDEA_DANGER = Phrase("{rival:% threatens|You threaten} a forced win. Break up the ringed stones.")
_IDEA_QUIET = Phrase("Begin with a quiet move that helps the ringed stones.")
_IDEA_NEAR = Phrase("Look for a quiet move near the ringed stone.")
_IDEA_ROOM = Phrase("Play near the middle, where lines have the most room.")

_CAN_WIN = {
    True: Phrase("{name:%|You} can win by fours, within {n} moves."),
    False: Phrase("{name:%|You} can win by threats, within {n} moves."),
}
_MISSED = {
    True: Phrase("{name:%|You} had a win by fours, within {n} moves, using the ringed stones."),
    False: Phrase("{name:%|You} had a win by threats, within {n} moves, using the ringed stones."),
}
_MISSED_FIVE = Phrase("{name:%|You} could have made five at once.")
NO_WIN_FOUND = Phrase("I find no forced win after {move}.")
_LETS_WIN = {
    True: Phrase("After {move}, {name:% wins|you win} by fours, within {n} moves."),
    False: Phrase("After {move}, {name:% wins|you win} by threats, within {n} moves."),
}
_LETS_FIVE = Phrase("After {move}, {name:% makes|you make} five at {points}.")
_LEAVES_THREE = Phrase("{Move} leaves {rival:%'s|your} open three unblocked.")
_IS_LOST = Plural(
    "{rival:% makes|You make} five next, whatever happens.",
    "{rival:%|You} can win within {n} moves, against any defence.",
)
_CHANCE = Phrase("I estimate {name:%'s|your} chance after {move} at {n}%.")
_BETTER_CHANCE = Phrase("The best move gives about {n}%.")
_DANGER = {
    True: Phrase("This was the threat: left alone, {name:% wins|you win} by fours."),
    False: Phrase("This was the threat: left alone, {name:% wins|you win} by threats."),
}
_WINNING_LINE = {
    True: Phrase("{name:% makes|You make} four after four, so each block is forced."),
    False: Phrase("The numbers show how {name:% wins|you win} against one defence."),
}
_FINISH = Phrase("Stone {n}, at {move}, makes {shape}.")
_MAIN_LINE = Phrase("The likely line is {moves}.")


def shape_slide(position: Position, move: Move, say: Speaker) -> Slide:
    """The one or two shapes that the move makes or stops. With none, it has no words."""
    found, sentences = tactics(position, move)[:2], []
    for each, table in zip(found, (_DOES, _DOES_TOO), strict=False):
        is_forced = (each.role, each.name) == (Role.BLOCKS, Name.FOUR)
        sentences.append(_said(_FORCED_BLOCK if is_forced else table[each.role], each, say, move))
    # A four that is on the board already comes before any that is made now.
    if not position.play(move).completing_moves(position.turn.other):
        sentences += [_answer_to(it, say) for it in found if it.role is Role.MAKES and it.points]
    lines = tuple(
        (line, position.turn if each.role in (Role.MAKES, Role.PREPARES) else position.turn.other)
        for each in found
        for line in each.lines
    )
    keys = tuple(cell for each in found for cell in each.points)
    return Slide(replace(one_move(position, move), lines=lines, keys=keys), " ".join(sentences))


def _said(phrase: Phrase, tactic: Tactic, say: Speaker, move: Move | None = None) -> str:
    points = say.places(tactic.points) if tactic.points else ""
    return say(phrase, move, shape=_NAMES[tactic.name](), points=points)


def _answer_to(four: Tactic, say: Speaker) -> str:
    if four.foul:
        return _said(_FORBIDDEN_BLOCK, four._replace(name=four.foul), say)
    single = _THREE_IS_LEFT if four.name is Name.FOUR_THREE else _MUST_BLOCK
    return _said(_TWO_FIVES if four.points[1:] else single, four, say)


def idea(reason: Reason, say: Speaker) -> Slide:
    """It names the shape to look for, and rings its stones."""
    position, win, danger = reason.position, reason.win, reason.danger
    found = tactics(position, reason.move)
    is_slight = not found or found[0].name in (Name.OPEN_TWO, Name.DOUBLE_TWO)
    if win and not reason.wins and not win.lead[2:] and not reason.effects.blocked:
        diagram = ringed(position, ready_lines(position, win.winner))
        text = _no_block(position, say)
    elif is_slight and reason.wins and win:
        diagram, text = _stones_of(position, win), say(_IDEA_QUIET)
    elif is_slight and danger:
        diagram, text = _stones_of(passed(position), danger), say(_IDEA_DANGER)
    elif found:
        first = found[0]
        phrase = _IDEA_TWO if first[:2] == (Role.MAKES, Name.OPEN_TWO) else _IDEAS[first.role]
        diagram = ringed(position, first.lines)
        text = _said(_IDEA_FOUL if first.foul else phrase, first, say)
    else:
        cell, stones = position.landing(reason.move), position.pieces()
        nearest = sorted(stones, key=lambda each: math.dist(each, cell))[:1]
        diagram = Diagram(position, keys=tuple(nearest))
        text = say(_IDEA_NEAR if nearest else _IDEA_ROOM)
    return Slide(diagram, f"{outlook(reason, say) if win else ''} {text}".strip())


def outlook(reason: Reason, say: Speaker) -> str:
    """Who wins after the move and how soon, or else its chance."""
    win, move = reason.win, reason.move
    if not win:
        return "" if reason.score == 0 else say(_CHANCE, move, reason.chance or 0)
    if reason.wins:
        return say(_CAN_WIN[bool(win.forced)], n=win.winners_moves) if win.lead[1:] else ""
    if reason.kind is not Kind.LOSES:
        return say(_IS_LOST, n=win.winners_moves)
    winner = replace(say, side=win.winner)
    if not win.lead[2:]:
        return winner(_LETS_FIVE, move, points=short_name(reason.position, win.lead[1]))
    return winner(_LETS_WIN[bool(win.forced)], move, win.winners_moves)


def slides(reason: Reason, say: Speaker) -> list[Slide]:
    position, move, win = reason.position, reason.move, reason.win
    diagram, text = shape_slide(position, move, say)
    after, rival = position.play(move), position.turn.other
    if win and not reason.wins and not win.lead[2:]:
        diagram = replace(diagram, lines=sided(ready_lines(after, rival), rival), keys=())
        text = text if reason.effects.blocked else _no_block(position, say)
    elif reason.kind is Kind.LOSES and not reason.effects.urgent:
        threes = open_threes(with_stones(after), rival)
        if threes and not any(each[:2] == _BLOCKS_A_THREE for each in tactics(position, move)):
            diagram = replace(diagram, lines=sided(threes, rival), keys=())
            text = say(_LEAVES_THREE, move)
    shown = [Slide(diagram, f"{text} {outlook(reason, say)}".strip())]
    if reason.kind is Kind.SLOWER or reason.otherwise:
        shown.insert(0, missed(reason, say))
    if reason.danger:
        threat = _line_slide(passed(position), reason.danger, say)
        text = replace(say, side=rival)(_DANGER[bool(reason.danger.forced)])
        shown.append(threat._replace(text=text))
    if win and win.lead[3:]:
        shown.append(_line_slide(position, win, say))
    elif not win and (line := reason.line[:MOST_GHOSTS])[1:]:
        text = say(_MAIN_LINE, moves=", ".join(short_name(position, each) for each in line))
        shown.append(Slide(Diagram(position, ghosts_of(position, line)), text))
    return shown


def missed(reason: Reason, say: Speaker) -> Slide:
    """The win that the move passes over. Its first move is kept back for a second try."""
    position, win, alone = reason.position, reason.otherwise, one_move(reason.position, reason.move)
    if not (win and win.lead[1:]):
        rings = ringed(position, ready_lines(position, position.turn))
        return Slide(replace(alone, keys=rings.keys), say(_MISSED_FIVE))
    text = say(_MISSED[bool(win.forced)], n=win.winners_moves)
    cost = outlook(reason, say) if reason.win else say(NO_WIN_FOUND, reason.move)
    return Slide(replace(alone, keys=_stones_of(position, win).keys), f"{text} {cost}")


def shortfall(chance: int, say: Speaker) -> str:
    return say(_BETTER_CHANCE, n=chance)


def _no_block(position: Position, say: Speaker) -> str:
    """Why a four cannot be blocked, if that is Renju's doing."""
    fouls = with_stones(position).forbidden()
    for move in set(position.completing_moves(position.turn.other)) & set(fouls):
        shape = _NAMES[Name(fouls[move])]()
        return say(_FORBIDDEN_BLOCK, points=short_name(position, move), shape=shape)
    return ""


def _stones_of(position: Position, win: Win) -> Diagram:
    """Rings on the stones that the win's first move and its finish use."""
    first = [each for each in tactics(position, win.lead[0]) if each.role is Role.MAKES]
    last = finish(position, win.lead, win.winner)
    lines = [line for each in (*first, *(last or ())[1:]) for line in each.lines]
    return ringed(position, [*lines, *win.proof.lines])


def _line_slide(position: Position, win: Win, say: Speaker) -> Slide:
    """Every move up to five, with the shape that decides it."""
    say, lines = replace(say, side=win.winner), win.proof.lines
    sentences = [say(_WINNING_LINE[bool(win.forced) and win.winners_moves > 2])]
    if last := finish(position, win.lead, win.winner):
        number, tactic = last
        sentences.append(say(_FINISH, win.lead[number], number + 1, shape=_NAMES[tactic.name]()))
        if tactic.foul:
            sentences.append(_answer_to(tactic, say))
        lines = tactic.lines
    diagram = Diagram(position, ghosts_of(position, win.lead), lines=sided(lines, win.winner))
    return Slide(diagram, " ".join(sentences))
