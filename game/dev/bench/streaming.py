"""A data set piped through `solve`: as rows of the UCI data, and as move strings."""

import contextlib
import random
import subprocess
import tempfile
import time
from pathlib import Path

from ...bootstrap import python_command
from ...notation.arrays import write_uci
from ...rules.drop import DropPosition
from ...rules.position import urgent_moves
from .measuring import Report, duration

UCI_ROWS = 67_557
_DISCS = 8
_WARM_UP_ROWS = 20


def streaming(count: int, seed: int) -> Report:
    """The forms run side by side, so that a busy machine slows both alike."""
    report = Report(("Form", "Rows", "Processor time", "Ratio", "MB at a tenth", "Most MB after"))
    games = _positions(count, random.Random(seed))
    forms = {
        "move strings": list(games.values()),
        "UCI rows": [f"{write_uci(position)},win" for position in games],
    }
    with tempfile.TemporaryDirectory(prefix="fourfall-") as folder:
        # The first run may have to compile the solver.
        _watch([_Run(Path(folder, "warm"), forms["move strings"][:_WARM_UP_ROWS])])
        runs = [_Run(Path(folder, name), rows) for name, rows in forms.items()]
        _watch(runs)
        scores = [run.answers.read_text().split()[1::2] for run in runs]
    for name, run in zip(forms, runs, strict=True):
        later = run.megabytes[len(run.megabytes) // 10 :] or [0]
        ratio = f"{run.seconds / max(runs[0].seconds, 1e-9):.2f}"
        report.add(name, len(games), duration(run.seconds), ratio, later[0], max(later))
    report.faults = int(scores[0] != scores[1] or len(scores[0]) != len(games))
    return report


def _positions(count: int, rng: random.Random) -> dict[DropPosition, str]:
    """Like the UCI data's: 8 discs, nobody has won, and the next move is not forced."""
    games: dict[DropPosition, str] = {}
    while len(games) < min(count, UCI_ROWS):
        position = DropPosition()
        moves: list[int] = []
        while len(moves) < _DISCS and (legal := position.legal_moves()):
            moves.append(rng.choice(legal))
            position = position.play(moves[-1])
        if not position.outcome() and not urgent_moves(position):
            games[position] = position.write_moves(moves)
    return games


class _Run:
    def __init__(self, path: Path, rows: list[str]) -> None:
        path.write_text("".join(f"{row}\n" for row in rows))
        self.answers = path.with_suffix(".out")
        self.seconds = 0.0
        self.megabytes: list[int] = []
        with path.open() as source, self.answers.open("w") as sink:
            self.process = subprocess.Popen(
                python_command("__main__", "solve"),
                stdin=source,
                stdout=sink,
                stderr=subprocess.DEVNULL,
            )


def _watch(runs: list[_Run]) -> None:
    import psutil

    try:
        while running := [run for run in runs if run.process.poll() is None]:
            for run in running:
                with contextlib.suppress(psutil.Error):
                    process = psutil.Process(run.process.pid)
                    run.seconds = sum(process.cpu_times()[:2])
                    run.megabytes.append(process.memory_info().rss >> 20)
            time.sleep(0.1)
    finally:
        for run in runs:
            run.process.kill()
            run.process.wait()
