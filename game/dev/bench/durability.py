"""Kills the game at random moments, and fills its archive."""

import itertools
import random
import statistics
import time

from ...players.levels import EASY
from ...players.player import HUMAN
from ...rules.drop import DropPosition
from ...rules.errors import FourfallError
from ...session.match import TWO_HUMANS, Match
from ...session.profiles import FIRST_PROFILE
from ...session.series import Series
from ...storage.store import Store, home_folder
from ...ui.app import App
from ...ui.startup import SCREENS
from ...variants.modes import POINTS
from .driver import Driver
from .measuring import Report, duration, scratch_home, start_python, timed


def _play_until_killed() -> None:
    """Says each move just before playing it, so the last one said may not have been made.

    The store lets a move through only when the one before is on disk, however slow that is.
    """
    driver = Driver(App(Store(home_folder()), SCREENS))
    screen = driver.open_game(POINTS, TWO_HUMANS)
    for _ in range(41):
        column = str(random.choice(screen.match.position.legal_moves()) + 1)
        print(column, end="", flush=True)
        driver.press(column)
        print(flush=True)
        time.sleep(0.02)
    time.sleep(60)


def kills(count: int, seed: int) -> Report:
    rng, behind = random.Random(seed), {"the last move": 0, "the one before": 0, "anything else": 0}
    for _ in range(count):
        with scratch_home() as home, start_python("dev.bench.durability") as child:
            assert child.stdout
            if not (said := child.stdout.readline()):
                raise FourfallError("the game ended before its first move, so nothing was tested")
            time.sleep(rng.uniform(0, 0.6))
            child.kill()
            said += child.stdout.read()
            # Windows may close its pipe before it lets go of its files.
            child.wait()
            store = Store(home)
            kept = store.current.match.notation if store.current else ""
            store.close()
        missing = said.count("\n") - len(kept)
        is_sound = (
            said.replace("\n", "").startswith(kept) and missing <= 1 and store.notices.empty()
        )
        behind[
            "anything else"
            if not is_sound
            else "the one before"
            if missing == 1
            else "the last move"
        ] += 1
    return Report(("Continued from", "Kills"), list(behind.items()), behind["anything else"])


def archive() -> Report:
    """Opening the store and listing the first page, as the archive grows."""
    report = Report(("Saved games", "Open and list, median of 21"))
    match = Match(DropPosition(), (HUMAN, EASY), [0, 1, 0, 1, 0, 1, 0])
    with scratch_home() as home:

        def open_and_list() -> None:
            store = Store(home)
            store.archive.games(10)
            store.archive.progress(FIRST_PROFILE)
            store.close()

        for had, wanted in itertools.pairwise((0, 10, 10_000)):
            store = Store(home)
            for _ in range(wanted - had):
                store.archive.add_game(Series(match))
            store.close()
            report.add(
                f"{wanted:,}",
                duration(statistics.median(timed(open_and_list)[1] for _ in range(21))),
            )
    return report


if __name__ == "__main__":
    _play_until_killed()
