"""The five-in-a-row engine: its proofs, and its games against another engine."""

import csv
import random
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...engine.control import Control
from ...engine.five import engine
from ...engine.five.prover import Prover
from ...lab.arena import Pair, play_game
from ...players.player import Player
from ...rules.five import FivePosition
from ...rules.position import Side
from ...session.match import Match
from ...storage.boards import read_file
from ...variants.variant import Variant
from .five_verifier import Verifier
from .measuring import Report, duration, megabytes_in_use, percentile, timed
from .strength import score_cells

_SECONDS = 2.0


def _games(path: Path, variant: Variant) -> list[Match]:
    """Each line begins with the moves."""
    lines = filter(None, map(str.split, read_file(path, str.splitlines)))
    return [Match.written(variant, words[0]) for words in lines]


def _problems(path: Path, variant: Variant) -> Iterator[FivePosition]:
    """A `.tsv` file has the columns `black`, `white` and `to_move` instead."""
    empty = FivePosition(variant.rules)
    if path.suffix != ".tsv":
        for match in _games(path, variant):
            yield empty.with_pieces(match.position.pieces(), match.position.turn)
        return
    for row in csv.DictReader(read_file(path, str.splitlines), delimiter="\t"):
        stones = {
            empty.landing(move): side
            for side, colour in zip(Side, ("black", "white"), strict=True)
            for move in empty.read_moves(row.get(colour) or "")
        }
        yield empty.with_pieces(stones, Side(row.get("to_move") == "white"))


def proofs(paths: Sequence[Path], variant: Variant) -> Report:
    """Each position gets 2 s, and each proof then goes to the plain verifier."""
    report = Report(("File", "Proven", "Verified", "Defences tried", "Median", "Slowest", "Memory"))
    engine.best(FivePosition(variant.rules), Control(), nodes=0)
    for path in paths:
        positions, times, verified, defences = list(_problems(path, variant)), [], 0, 0
        for position in positions:
            prover, seconds = timed(_proven, position)
            if prover.plies:
                times.append(seconds)
                verifier = Verifier(position, prover.move)
                verified += verifier.wins(prover.plies)
                defences += verifier.defences
        report.faults += len(times) - verified
        spread = (duration(percentile(times or [0], share)) for share in (0.5, 1))
        proven, memory = f"{len(times)} of {len(positions)}", f"{megabytes_in_use():.0f} MB"
        report.add(path.name, proven, verified, f"{defences:,}", *spread, memory)
    return report


def _proven(position: FivePosition) -> Prover:
    control = Control()
    with control.budget(_SECONDS):
        prover = Prover(position, position.turn, control)
        prover.search()
    return prover


def duel(paths: Sequence[Path], variant: Variant, ours: Player, peer: Player) -> Report:
    """Each opening from both sides, one game at a time."""
    report = Report(("Openings", "W-D-L", "Points (95% interval)", "Our move", "Its move"))
    engine.best(FivePosition(variant.rules), Control(), nodes=0)
    for path in paths:
        pair, times = Pair(0, 1), (list[float](), list[float]())
        for opening in _games(path, variant):
            for seats in ((ours, peer), (peer, ours)):
                match = Match(opening.start, seats, opening.moves)
                game = play_game(match, random.Random(0), Control())
                pair.games[len(pair.games)] = game
                report.faults += game.forfeit is not None
                for decision in filter(None, match.decisions):
                    if decision.position:
                        times[seats[decision.position.turn] is peer].append(decision.seconds)
        means = (duration(statistics.fmean(each or [0])) for each in times)
        report.add(path.name, *score_cells(pair), *means)
    return report
