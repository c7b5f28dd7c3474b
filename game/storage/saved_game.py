"""A game as JSON fields: the one in progress, and each one in the archive."""

from dataclasses import asdict
from typing import Any, get_args

from ..engine.minimax.recipe import Recipe
from ..notation.board_file import read_board
from ..notation.moves import read_game, write_game
from ..notation.written import size_of
from ..players.custom import DEEPEST
from ..players.decision import Decision, Source
from ..players.outside_seats import is_outside, stored_form
from ..players.player import Seat
from ..players.seats import check_seat, parse_seat
from ..rules.position import Move, Position, is_opening
from ..session.match import Match
from ..session.profiles import FIRST_PROFILE, SECOND_PROFILE
from ..session.series import Options, Series
from ..session.starts import Start
from ..variants.modes import solvable, variant_named, variant_of
from ..variants.reading import read_any
from ..variants.variant import Variant
from .fields import Fields, checked, checked_id
from .migrations import Format


def series_fields(series: Series) -> Fields:
    match, start, variant = series.match, series.match.start, series.match.variant
    return {
        "id": series.id,
        "mode": variant.name,
        "board": None if is_opening(start) else _board_lines(start),
        "take_over": start.rules.take_over,
        "seats": [stored_form(seat) for seat in match.seats],
        "moves": match.notation,
        "searches": [_decision_fields(each) if each else None for each in match.decisions],
        "given": write_game(list(series.given), start),
        "first_player": series.first_player,
        "red_player": series.red_player,
        "alternate": series.alternate,
        "earlier": list(series.earlier),
        "people": list(series.people),
        "options": asdict(series.options),
        "helped": match.helped,
    }


def _board_lines(start: Position) -> list[str]:
    """A board file's lines, for a board of either size."""
    size, digits = size_of(start.rules), {at: str(side + 1) for at, side in start.pieces().items()}
    rows = [
        "".join(digits.get((column, row), "0") for column in range(size.columns))
        for row in size.rows_from_top()
    ]
    return [*rows, str(start.turn + 1)]


def _parse_board(lines: list[str], empty: Position) -> Position:
    if variant_of(empty).has_board_files:
        return read_board("\n".join(lines).encode(), solvable(empty).rules).position
    reading = read_any("\n".join(lines), variant_of(empty))
    if reading.moves:
        raise ValueError("the board is not a board")
    return empty.with_pieces(reading.start.pieces(), reading.start.turn)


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
    variant = variant_named(stored["mode"])
    start = variant.start(take_over=checked(stored["take_over"], bool))
    if stored["board"] is not None:
        start = _parse_board(checked(stored["board"], list), start)
    first, second = (_parse_seat(seat, variant) for seat in stored["seats"])
    moves, _ = read_game(checked(stored["moves"], str), start)
    match = Match(start, (first, second))
    for move, search in zip(moves, checked(stored["searches"], list), strict=True):
        match.play(move, None if search is None else _parse_decision(search, move, match.position))
    wins, losses, draws = (checked(count, int, range(10**9)) for count in stored["earlier"])
    match.helped, options = checked(stored["helped"], bool), stored["options"]
    one, two = (
        None if each is None else checked_id(each) for each in checked(stored["people"], list)
    )
    return Series(
        match,
        checked(stored["first_player"], int, (0, 1)),
        checked(stored["red_player"], int, (0, 1)),
        checked(stored["alternate"], bool),
        (wins, losses, draws),
        tuple(read_game(checked(stored["given"], str), start)[0]),
        checked_id(stored["id"]),
        (one, two),
        Options(
            Start(options["start"]) if variant.has_proofs else Start.EMPTY,
            checked(options["danger_warning"], bool),
            checked(options["quick_fire"], bool),
        ),
    )


def _add_people(old: Fields) -> Fields:
    options = {"start": "empty", "danger_warning": False, "quick_fire": False}
    return old | {"people": [FIRST_PROFILE, SECOND_PROFILE], "options": options, "helped": False}


FORMAT = Format(parse_series, steps={1: _add_people})
