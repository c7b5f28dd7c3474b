"""A random game, in any form and among stray columns and captions, comes back or is refused."""

import json
import random
import re
from dataclasses import replace

import pytest

from fourfall.notation.arrays import write_uci
from fourfall.notation.gomoku import write_psq, write_sgf
from fourfall.notation.grids import rows_of
from fourfall.notation.move_lists import write_cells
from fourfall.notation.record import ReadOptions, exactly
from fourfall.notation.stream import Stream
from fourfall.rules.errors import FourfallError
from fourfall.rules.position import Side
from fourfall.rules.rules import MODES, Rules, resized
from fourfall.variants.modes import CLASSIC, FIVE, VARIANTS, variant_for
from fourfall.variants.reading import ParsedGame, exports, game_of, read_in_any_mode, read_text

TITLES = ["Club night", "Game 2", "Round 1, table 3", "# saved 2024-03-01", "Ann vs Bob", "Week 12"]
TURNS = ["{} to move", "{}'s move", "Turn: {}", "{} plays now", "Next: {}", "Am Zug: {}"]


def random_game(rng, variant=CLASSIC):
    position, moves = variant.start(), []
    for _ in range(rng.choice((1, 2, 3, 4, 9, 20))):
        move = rng.choice(position.legal_moves())
        if not position.play(move).outcome():
            position, moves = position.play(move), [*moves, move]
    return ParsedGame(variant.start(), moves, position)


def flat(game):
    return [cell for row in rows_of(game.position) for cell in row]


def drawn(position, rng):
    marks, gap = rng.choice((".XO", "012", "-xo", "⚪🔴🟡")), rng.choice(("", " ", ",", "|"))
    rows = (gap.join(marks[cell] for cell in row) for row in rows_of(position))
    return "\n".join(rows), marks[position.turn + 1]


def log(game, rng):
    rows = [f"{n},{2 - n % 2},{column}" for n, column in enumerate(game.name, 1)]
    return "\n".join([rng.choice(("move,player,column", "ply,who,col", "n,side,drop")), *rows])


ONE_LINE = {
    "columns": lambda game, rng: game.name,
    "spaced": lambda game, rng: rng.choice(" ,").join(game.name),
    "cells": lambda game, rng: write_cells(game.start, game.moves).replace("\n", " "),
    "list": lambda game, rng: str([move + 1 for move in game.moves]),
    "link": lambda game, rng: f"https://connect4.gamesolver.org/?pos={game.name}",
    "flat": lambda game, rng: "".join(map(str, flat(game))),
    "uci": lambda game, rng: write_uci(game.position),
    "kaggle": lambda game, rng: json.dumps({"board": flat(game), "mark": rng.choice((1, 2))}),
}
ANY_LINES = ONE_LINE | {
    "drawn": lambda game, rng: drawn(game.position, rng)[0],
    "nested": lambda game, rng: json.dumps(rows_of(game.position), indent=rng.choice((None, 1))),
    "numbered": lambda game, rng: write_cells(game.start, game.moves),
    "log": log,
}


def attempt(read, *arguments):
    try:
        return read(*arguments)
    except FourfallError:
        return None


def with_captions(text, rng):
    above, below = (rng.sample(TITLES, rng.choice((0, 0, 1, 2))) for _ in range(2))
    return rng.choice(("\n", "\r\n", "\n\n")).join([*above, *text.split("\n"), *below])


def check(results):
    """Each is what was read, and what was meant."""
    answered = [(got.position, meant) for got, meant in results if got]
    assert all(got == meant for got, meant in answered)
    assert len(answered) > len(results) / 5


@pytest.mark.parametrize("form", ANY_LINES)
def test_captions_change_nothing(form):
    rng = random.Random(form)
    games = [random_game(rng) for _ in range(100)]
    texts = [with_captions(ANY_LINES[form](game, rng), rng) for game in games]
    check([(attempt(read_text, t), game.position) for t, game in zip(texts, games, strict=True)])


@pytest.mark.parametrize("write", [write_cells, write_psq, write_sgf])
def test_captions_change_nothing_in_five(write):
    rng, options = random.Random(1), ReadOptions(FIVE.rules)
    for _ in range(60):
        game = random_game(rng, FIVE)
        text = with_captions(write(game.start, game.moves), rng)
        assert read_text(text, options).position == game.position


def random_variant(rng):
    size = rng.randint(4, 12), rng.randint(4, 10)
    mode = rng.choice((Rules.CLASSIC, Rules.POINTS, Rules.POPOUT))
    return variant_for(resized(mode, size, rng.randint(3, min(6, max(size)))))


def move_names(game):
    return [game.start.move_name(move) for move in game.moves]


def framed(game, rng):
    marks, gap = rng.choice((".XO", " XO", "_xo", "012")), rng.choice(("", " ", "|", " | "))
    edge = rng.choice(("|{}|", "| {} |", "{n} | {} |", "{n} {}" if " " not in marks else "|{}|"))
    rows = [gap.join(marks[cell] for cell in row) for row in rows_of(game.position)]
    lines = [edge.format(row, n=len(rows) - at) for at, row in enumerate(rows)]
    return "\n".join([*lines, rng.choice(("", "+" + "=" * len(rows[0]) + "+"))])


def connectx(game, rng):
    rules = game.start.rules
    sizes = {"rows": rules.height, "columns": rules.width, "inarow": rules.connect}
    return json.dumps({"board": flat(game)} | rng.choice((sizes, {"configuration": sizes})))


MOVES = {
    "name": lambda game, rng: game.name,
    "apart": lambda game, rng: rng.choice((",", ", ", " ", "\t")).join(move_names(game)),
    "scored": lambda game, rng: f"{','.join(move_names(game))} {rng.randint(-3, 0)}",
    "numbered": lambda game, rng: " ".join(f"{n}. {m}" for n, m in enumerate(move_names(game), 1)),
    "list": lambda game, rng: str(game.moves),
    "log": lambda game, rng: (
        "ply,column\n" + "\n".join(f"{n},{m}" for n, m in enumerate(move_names(game)))
    ),
    "flat": lambda game, rng: str(flat(game)),
}
BOARDS = {
    "drawn": lambda game, rng: drawn(game.position, rng)[0],
    "framed": framed,
    "floats": lambda game, rng: "\n".join(
        ",".join(("0.0", "1.0", "-1.0")[cell] for cell in row) for row in rows_of(game.position)
    ),
    "slashes": lambda game, rng: drawn(game.position, rng)[0].replace("\n", "/"),
    "nested": ANY_LINES["nested"],
    "planes": lambda game, rng: str(
        [
            [[int(c == game.position.turn + 1), int(c == 2 - game.position.turn)] for c in row]
            for row in rows_of(game.position)
        ]
    ),
    "connectx": connectx,
}


@pytest.mark.parametrize("form", MOVES | BOARDS)
def test_a_game_of_any_rules_comes_back_or_is_refused(form):
    """A board is not told its size."""
    rng, results = random.Random(form), []
    for _ in range(300):
        game = random_game(rng, random_variant(rng))
        rules, options = game.start.rules, exactly(game.start.rules)
        if form in BOARDS:
            options = ReadOptions(MODES[rules.mode], connect=rules.connect)
        if form not in MOVES or form == "flat":
            options = replace(options, turn=game.position.turn)
        text = (MOVES | BOARDS)[form](game, rng)
        got = attempt(read_text, text, options)
        # Where spaces are both the cells and the gaps, a drawing that could be 7x6 is.
        is_bare = text.count("|") == 2 * 6 and not set(text) & set("._0")
        if not (is_bare and got and got.start.rules.size == (7, 6)):
            assert not got or got.position == game.position, text
            results.append((got, game.position))
    check(results)


def test_a_shared_game_of_any_rules_needs_no_flag_and_refuses_a_wrong_one():
    rng = random.Random(4)
    for _ in range(200):
        game = random_game(rng, random_variant(rng))
        if game.variant in VARIANTS.values():
            continue
        for text in exports(game.start, game.moves).values():
            assert read_text(text) == read_in_any_mode(text) == game
            assert read_text(text, ReadOptions(MODES[game.start.rules.mode])) == game
            with pytest.raises(FourfallError, match=f"give --connect {game.start.rules.connect}"):
                read_text(text, ReadOptions(connect=game.start.rules.connect % 4 + 7))


def test_a_stated_turn_is_never_overlooked():
    rng, results = random.Random(2), []
    for _ in range(300):
        position = random_game(rng).position
        # Either side may have begun.
        swap = rng.choice((0, 1))
        pieces = {cell: Side(side ^ swap) for cell, side in position.pieces().items()}
        position = position.with_pieces(pieces, Side(position.turn ^ swap))
        board, mover = drawn(position, rng)
        caption = rng.choice(TURNS).format(mover)
        results.append((attempt(read_text, with_captions(f"{board}\n{caption}", rng)), position))
    check(results)


@pytest.mark.parametrize("form", ONE_LINE)
def test_stray_columns_change_nothing(form):
    rng, results, options = random.Random(form), [], ReadOptions()
    for _ in range(150):
        names = rng.sample(["id", "score", "player_name", "nodes"], rng.randint(0, 3))
        names.insert(rng.randint(0, len(names)), "moves")
        gap, has_header = rng.choice(",;\t"), rng.random() < 0.5
        header, stream = [gap.join(names)] * has_header, Stream(options)
        assert not any(map(stream.read, header))
        for number in range(1, 5):
            game = random_game(rng)
            text = ONE_LINE[form](game, rng)
            fields = {
                "moves": '"{}"'.format(text.replace('"', '""')) if gap in text else text,
                "id": str(number),
                "score": str(rng.randint(-18, 18)),
                "player_name": "Ann",
                "nodes": str(10 * rng.randint(3, 9999)),
            }
            row = gap.join(fields[name] for name in names)
            if len(names) > 1 and re.fullmatch(r"\d(\W\d)*", row) and not header:
                # Single digits with nothing else are moves, by definition.
                continue
            record = attempt(stream.read, row)
            for got in (
                record and attempt(game_of, record, options),
                attempt(read_text, "\n".join([*header, row])),
            ):
                assert not got or got.position == game.position, (header, row)
                results.append((got, game.position))
    check(results)
