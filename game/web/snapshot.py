"""All that a page shows, in its reader's words. The page works nothing out for itself.

A place on the board is "COLUMN,ROW", counted from 0 at the bottom left. A move's `target` is the
control that plays it: "drop COLUMN", "pop COLUMN", or a place.
"""

from collections.abc import Mapping
from typing import Any

from ..players.player import HUMAN
from ..rules.bits import Cell
from ..rules.five import FivePosition
from ..rules.pop import PopPosition
from ..rules.position import Move, Position, Side, is_pop
from ..session.profiles import Profile
from ..session.room import Offer, Room
from ..text import game as game_text
from ..text import names as names_text
from ..text import remote as say
from ..text.phrases import addressed

Json = dict[str, Any]


def snapshot(room: Room, seat: int | None, profiles: Mapping[str, Profile]) -> Json:
    """For that seat, or for an onlooker."""
    host, series, match = room.host, room.host.series, room.host.match
    position, outcome = match.position, host.outcome
    mine = None if seat is None else series.side(seat)
    names = addressed(names_text.by_side(series, profiles), mine)
    has_joined = seat is not None and bool(series.guests[seat])
    is_my_turn = has_joined and host.humans_turn and host.seat_to_move == seat
    reaction = room.reaction
    return {
        "game": series.id,
        "ply": host.ply,
        "seat": seat,
        "needs_name": seat is not None and not has_joined,
        "title": names_text.variant_name(match.variant),
        "rules": names_text.rules(match.rules),
        "welcome": _welcome(room, seat, names),
        "status": _status(room, names, is_my_turn),
        "note": _note(room, seat, names, is_my_turn),
        "is_asked": bool(seat is not None and room.offer and room.offer[0] != seat),
        "your_turn": is_my_turn,
        "colour": series.colour(position.turn),
        "winner": series.player(outcome.winner) if outcome and outcome.winner is not None else None,
        "players": [_player(room, player, names) for player in (0, 1)],
        "reaction": reaction and reaction._asdict(),
        "board": _board(room),
        "moves": _moves(position) if is_my_turn and not host.picks else {},
        "buttons": _buttons(room, seat, is_my_turn) if seat is not None and has_joined else [],
    }


def _place(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _player(room: Room, player: int, names: tuple[str, str]) -> Json:
    series, match = room.host.series, room.host.match
    side, wins = series.side(player), series.tally[player]
    points = len(match.position.lines(side)) if match.rules.counts_points else None
    is_empty = series.guests[player] == ""
    return {
        "name": names[side],
        "colour": None if match.stage else series.colour(side),
        "is_to_move": not match.outcome and match.side_to_act is side,
        "absence": say.EMPTY_SEAT() if is_empty else say.AWAY() * room.is_away(player),
        "tally": f"{wins} {game_text.GAMES_UNIT(wins)}",
        "points": "" if points is None else f"{points} {game_text.POINTS_UNIT(points)}",
    }


def _board(room: Room) -> Json:
    series, match = room.host.series, room.host.match
    position, rules, last = match.position, match.rules, match.moves[-1:]
    fouls = position.forbidden() if isinstance(position, FivePosition) else {}
    return {
        "width": rules.width,
        "height": rules.height,
        "gravity": rules.gravity,
        "pops": rules.pops,
        "pieces": {_place(at): series.colour(side) for at, side in position.pieces().items()},
        "colours": {
            series.colour(side): names_text.colour_name(series.colour(side)) for side in Side
        },
        "lines": [[line[0], line[-1]] for side in Side for line in position.lines(side)],
        "forbidden": {
            _place(position.landing(move)): game_text.why_forbidden(position, move)
            for move in fouls
            if not (match.outcome or room.host.picks)
        },
        "last": match.last_cell and _place(match.last_cell),
        "popped": any(is_pop(position, move) for move in last),
        "played": "".join(say.PLAYED(move=position.move_name(move)) for move in last),
    }


def _moves(position: Position) -> Json:
    """By target. Pop Out's draw has a button instead."""

    def target(move: Move) -> str:
        cell = position.landing(move)
        if not position.rules.gravity:
            return _place(cell)
        return f"{'pop' if is_pop(position, move) else 'drop'} {cell[0]}"

    return {
        target(move): [move, _place(position.landing(move))]
        for move in position.legal_moves()
        if move != _draw_move(position)
    }


def _draw_move(position: Position) -> Move | None:
    return position.draw_move if isinstance(position, PopPosition) else None


def _welcome(room: Room, seat: int | None, names: tuple[str, str]) -> str:
    series = room.host.series
    if seat is None or series.guests[1 - seat] == "":
        return ""
    return say.OPPONENT(name=names[series.side(1 - seat)])


def _status(room: Room, names: tuple[str, str], is_my_turn: bool) -> str:
    match = room.host.match
    if match.outcome:
        return names_text.result(match, names)
    if is_my_turn:
        return game_text.YOUR_TURN()
    if "" in room.host.series.guests:
        return say.EMPTY_SEAT()
    phrase = game_text.TURN if match.seat_to_move is HUMAN else game_text.THINKING
    return phrase(name=names[match.side_to_act])


def _note(room: Room, seat: int | None, names: tuple[str, str], is_my_turn: bool) -> str:
    match = room.host.match
    if seat is not None and (news := say.news(room, seat, names)):
        return news
    if match.stage and is_my_turn:
        return game_text.asked_for(match.stage, match.position)
    if match.picks and match.steps[-1] == match.picks[-1]:
        return game_text.picked(match, names)
    return names_text.why_it_ended(match, names)


def _buttons(room: Room, seat: int, is_my_turn: bool) -> list[Json]:
    """Each with the message that it sends. One with no message is greyed."""

    def button(label: str, message: Json | None, **more: object) -> Json:
        return {"label": label, "message": message, **more}

    def proposal(label: str, offer: Offer, **more: object) -> Json:
        return button(label, {"do": offer} if room.may_propose(seat, offer) else None, **more)

    def step(label: str, played: object) -> Json:
        return button(label, {"do": "play", "step": played}, primary=True)

    host, position = room.host, room.host.match.position
    if host.outcome:
        return [proposal(game_text.REMATCH(), Offer.REMATCH, primary=True)]
    if room.offer == (1 - seat, Offer.UNDO):
        refuse = button(say.REFUSE(), {"do": "decline"})
        return [proposal(say.ALLOW(), Offer.UNDO, primary=True), refuse]
    if is_my_turn and host.picks:
        return [step(game_text.PICKS[pick](), pick) for pick in host.picks]
    may_draw = is_my_turn and (draw := _draw_move(position)) in position.legal_moves()
    return [
        *([step(game_text.TAKE_THE_DRAW(), draw)] if may_draw else []),
        proposal(game_text.UNDO(), Offer.UNDO),
        button(say.RESIGN(), {"do": "resign"} if room.may_resign() else None, ask=say.ASK_RESIGN()),
    ]
