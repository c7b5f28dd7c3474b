"""A game as JSON fields, whether it is in progress or past."""

from dataclasses import asdict
from typing import Any, get_args

from ..engine.minimax.searcher import Recipe
from ..notation.moves import read_game, write_game
from ..players.custom import DEEPEST
from ..players.outside_seats import is_outside, stored_form
from ..players.player import Decision, Seat, Source
from ..players.seats import check_seat, parse_seat
from ..players.swap2 import Pick
from ..rules.errors import UnsupportedError
from ..rules.position import Move, Position, Side, is_opening
from ..rules.rules import MODES, Rules
from ..session.match import Match
from ..session.profiles import FIRST_PROFILE, SECOND_PROFILE
from ..session.series import Options, Series, Start
from ..variants.modes import variant_for, variant_of
from ..variants.variant import Variant, empty_board
from .formats import Fields, Format, NewerError, checked, checked_id
from .old_five import renewed_game
from .settings import tidy_name

_SIDES = {"1": Side.FIRST, "2": Side.SECOND}


def series_fields(series: Series) -> Fields:
    match, start = series.match, series.match.start
    return {
        "id": series.id,
        "mode": start.rules.mode,
        "rules": asdict(start.rules),
        "board": None if is_opening(start) else _board_lines(start),
        "seats": [stored_form(seat) for seat in match.seats],
        "moves": match.notation,
        "swap2": match.picks if match.swap2 else None,
        "searches": [_decision_fields(each) if each else None for each in match.decisions],
        "given": write_game(list(series.given), start),
        "first_player": series.first_player,
        "red_player": series.red_player,
        "alternate": series.alternate,
        "earlier": list(series.earlier),
        "people": list(series.people),
        "options": asdict(series.options),
        "helped": match.helped,
        "resigned": None if match.resigned is None else series.player(match.resigned),
        "guests": list(series.guests),
        "invitation": series.invitation,
    }


def _board_lines(start: Position) -> list[str]:
    """The rows from the top, with 0 for an empty cell, and then the side to move."""
    rules, digits = start.rules, {at: str(side + 1) for at, side in start.pieces().items()}
    rows = [
        "".join(digits.get((column, row), "0") for column in range(rules.width))
        for row in rules.rows_from_top()
    ]
    return [*rows, str(start.turn + 1)]


def _parse_board(lines: list[str], rules: Rules) -> Position:
    *rows, turn = lines
    pieces = {
        (column, row): _SIDES[digit]
        for row, digits in zip(rules.rows_from_top(), rows, strict=True)
        for column, digit in zip(range(rules.width), checked(digits, str), strict=True)
        if digit != "0"
    }
    return empty_board(rules).with_pieces(pieces, _SIDES[turn])


def _parse_rules(stored: Fields) -> Rules:
    """A missing field takes its default, so a new rule needs no new version of the format."""
    defaults = asdict(Rules())
    if stored.keys() - defaults.keys():
        raise NewerError
    rules = Rules(**{key: checked(value, type(defaults[key])) for key, value in stored.items()})
    try:
        variant = variant_for(rules)
    except UnsupportedError:
        raise NewerError from None
    if rules != variant.rules.with_take_over(rules.take_over):
        raise NewerError
    return rules


def _decision_fields(decision: Decision) -> Fields:
    """Enough for the tree view to repeat the search, unless that would run a user's code."""
    recipe, fields = decision.recipe, None
    if recipe and not recipe.outside:
        fields = {key: getattr(recipe, key) for key in ("depth", "heuristic", "pruning", "alert")}
    return {"source": decision.source, "recipe": fields}


def _parse_seat(text: str, variant: Variant) -> Seat:
    """A game can be read though its player's file is gone."""
    seat = parse_seat(text)
    return seat if is_outside(seat) else check_seat(seat, variant)


def _parse_decision(stored: Fields, move: Move, position: Position) -> Decision:
    source: Any = checked(stored["source"], str, get_args(Source))
    recipe = None
    if (fields := stored["recipe"]) is not None:
        recipe = Recipe(
            checked(fields["depth"], int, range(1, DEEPEST + 1)),
            checked(fields["heuristic"], str, variant_of(position).heuristics),
            checked(fields["pruning"], bool),
            checked(fields["alert"], bool),
        )
    return Decision(move, source, recipe=recipe, position=position)


def parse_series(stored: Fields) -> Series:
    rules = _parse_rules(checked(stored["rules"], dict))
    variant, start = variant_for(rules), empty_board(rules)
    if stored["board"] is not None:
        start = _parse_board(checked(stored["board"], list), rules)
    first, second = (_parse_seat(seat, variant) for seat in stored["seats"])
    moves, _ = read_game(checked(stored["moves"], str), start)
    swap2 = stored.get("swap2")
    picks = (
        []
        if swap2 is None
        else [Pick(checked(each, str, tuple(Pick))) for each in checked(swap2, list)]
    )
    match = Match(start, (first, second), swap2=swap2 is not None)
    for move, search in zip(moves, checked(stored["searches"], list), strict=True):
        match.play(move, None if search is None else _parse_decision(search, move, match.position))
        if picks and match.stage and match.stage.picks:
            match.play(picks.pop(0))
    if picks:
        raise ValueError("a pick has no place in the game")
    # They are stored as they sit after the picks.
    match.seats = first, second
    wins, losses, draws = (checked(count, int, range(10**9)) for count in stored["earlier"])
    match.helped, options = checked(stored["helped"], bool), stored["options"]
    one, two = (
        None if each is None else checked_id(each) for each in checked(stored["people"], list)
    )
    warns_one, warns_two = (checked(each, bool) for each in options["danger_warning"])
    first_player = checked(stored["first_player"], int, (0, 1))
    if (resigned := stored.get("resigned")) is not None:
        match.resigned = Side(checked(resigned, int, (0, 1)) ^ first_player)
    guest_one, guest_two = (
        None if each is None else tidy_name(checked(each, str))
        for each in checked(stored.get("guests", [None, None]), list)
    )
    invitation = checked(stored.get("invitation", ""), str)
    return Series(
        match,
        first_player,
        checked(stored["red_player"], int, (0, 1)),
        checked(stored["alternate"], bool),
        (wins, losses, draws),
        tuple(read_game(checked(stored["given"], str), start)[0]),
        checked_id(stored["id"]),
        (one, two),
        Options(
            Start(options["start"]) if variant.is_standard else Start.EMPTY,
            (warns_one, warns_two),
            checked(options["quick_fire"], bool),
        ),
        (guest_one, guest_two),
        invitation and checked_id(invitation),
    )


def _add_people(old: Fields) -> Fields:
    options = {"start": "empty", "danger_warning": False, "quick_fire": False}
    return old | {"people": [FIRST_PROFILE, SECOND_PROFILE], "options": options, "helped": False}


def _add_rules(old: Fields) -> Fields:
    rules = MODES[checked(old["mode"], str, MODES)].with_take_over(checked(old["take_over"], bool))
    return (old if rules.gravity else renewed_game(old)) | {"rules": asdict(rules)}


def _warn_each_player(old: Fields) -> Fields:
    options = checked(old["options"], dict)
    return old | {"options": options | {"danger_warning": [options["danger_warning"]] * 2}}


FORMAT = Format(parse_series, steps={1: _add_people, 2: _add_rules, 3: _warn_each_player})


def stamped_fields(series: Series) -> Fields:
    return FORMAT.stamped(series_fields(series))
