"""Seeded positions, and bridges to the plain reference."""

import random
import time
from pathlib import Path

import psutil

from fourfall.bootstrap import python_command
from fourfall.dev.bench import reference
from fourfall.engine.control import Control
from fourfall.players.player import HUMAN, choose
from fourfall.players.seats import parse_seat
from fourfall.rules.drop import DropPosition
from fourfall.rules.five import FivePosition
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules, read_rules
from fourfall.session.match import Match
from fourfall.variants.modes import variant_named

ROOT = Path(__file__).resolve().parent.parent
FOURFALL = python_command("__main__")
SOLVED_MODES = (Rules.CLASSIC, Rules.POINTS)
HUMANS = (HUMAN, HUMAN)
DRAWN = "121212212121343434434343565656656565777777"
LAST_DISC_WINS = "211131416572345677654327654322345677654321"


def match_of(text, mode=Rules.CLASSIC, seats=HUMANS):
    return Match.written(variant_named(str(mode)), text, seats)


def random_match(mode, discs, seed):
    """Unfinished, with exactly that many discs."""
    rng = random.Random(f"{mode} {discs} {seed}")
    while True:
        match = Match(DropPosition(mode), HUMANS)
        for _ in range(discs):
            position = match.position
            moves = [move for move in position.legal_moves() if not position.play(move).outcome()]
            if not moves:
                break
            match.play(rng.choice(moves))
        else:
            return match


def random_rules(rng, modes=("classic", "points", "popout")):
    width, height = rng.randint(4, rng.choice((6, 12))), rng.randint(4, rng.choice((6, 10)))
    connect = rng.randint(3, min(6, max(width, height)))
    return read_rules(f"{rng.choice(modes)} {width}x{height} connect {connect}")


def random_position(mode, discs, seed):
    return random_match(mode, discs, seed).position


def calm_positions(mode, discs, seed):
    """A game of chance in which nobody gives a four away. It stops early if someone has to."""
    rng, positions = random.Random(seed), [DropPosition(mode)]
    while len(positions) <= discs:
        here = positions[-1]
        moves = here.legal_moves()
        options = map(here.play, rng.sample(moves, len(moves)))
        calm = (e for e in options if not e.completing_moves(e.turn) and not e.outcome())
        if not (position := next(calm, None)):
            break
        positions.append(position)
    return positions


def uneven_position(mode, discs, seed):
    """Unfinished, with each disc's colour drawn by chance."""
    rng = random.Random(f"{mode} {discs} {seed}")
    position = DropPosition(mode)
    while position.disc_count < discs:
        either = [DropPosition(mode, position.discs, side) for side in Side]
        options = [each.play(move) for each in either for move in each.legal_moves()]
        position = rng.choice(
            [each for each in options if not each.outcome()] or [DropPosition(mode)]
        )
    return position


def crowded_five(stones, seed):
    """Unfinished, with the stones near each other and sometimes against an edge."""
    rng = random.Random(f"{stones} {seed}")
    left, top = rng.choice((0, 4, 9)), rng.choice((0, 4, 9))
    position = FivePosition()
    while len(position.pieces()) < stones:
        move = FivePosition().move_at((left + rng.randrange(6), top + rng.randrange(6)))
        if not position.stones[move] and not position.play(move).outcome():
            position = position.play(move)
    return position


def grid_of(position):
    pieces = position.pieces()
    return tuple(
        tuple(pieces[column, row] + 1 for row in range(position.height(column)))
        for column in range(7)
    )


def true_score(position):
    return reference.brute_force(grid_of(position), position.turn + 1, position.rules.mode)


def true_columns(position):
    return {move: -true_score(position.play(move)) for move in position.legal_moves()}


def decide(seat, position, mode=Rules.CLASSIC, seed=0):
    position = match_of(position, mode).position if isinstance(position, str) else position
    return choose(parse_seat(seat), position, random.Random(seed), Control())


def solved_in(store, mode):
    return {moves for each, moves in store.archive.puzzle_history("first")[0] if each == str(mode)}


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def hold_back(monkeypatch, owner, name, until):
    """Make a call wait for something that only a quick machine would have done by then."""
    real = getattr(owner, name)

    def held(*arguments):
        eventually(until)
        return real(*arguments)

    monkeypatch.setattr(owner, name, held)


def have_ended(pids):
    try:
        running = [psutil.Process(pid) for pid in map(int, pids.split()) if psutil.pid_exists(pid)]
        return all(each.status() == psutil.STATUS_ZOMBIE for each in running)
    except psutil.NoSuchProcess:
        return False
