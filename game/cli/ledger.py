"""Whose each kept result is, and whether it still holds for the files that they have now."""

import functools
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence

from ..api.progress import progress_bar
from ..lab.arena import MOST_GAMES, Conditions, Game, Pair, play_pairs
from ..players.outside.footprint import Digests, digest, is_code
from ..players.outside_seats import fingerprint, footprint_of, is_outside, named_files, nearby_files
from ..rules.errors import UnsupportedError
from ..rules.position import Side
from ..session.match import Match
from .entrants import Entrant
from .results_file import Record, ResultsFile, skipping_damage

_BEFORE_FINGERPRINT = " @"
_COUNTS = ("provable", "best", "wrong_turn_lines")


def keyed(entrants: Sequence[Entrant]) -> dict[str, Entrant]:
    """By what each is called in a results file: never twice, and new when its own file changes."""
    seen: Counter[str] = Counter()
    found = {}
    for entrant in entrants:
        key = entrant.seat if entrant.name == entrant.seat else f"{entrant.name}: {entrant.seat}"
        seen[key] += 1
        key += f" #{seen[key]}" * (seen[key] > 1)
        files = fingerprint(entrant.player)
        found[key + _BEFORE_FINGERPRINT + files if files else key] = entrant
    return found


def _seats_in(record: Record) -> list[str]:
    return [record["seat"]] if "seat" in record else [record["a"], record["b"]]


def _unversioned(key: str) -> str:
    return key.rpartition(_BEFORE_FINGERPRINT)[0] or key


class Ledger:
    """Each result is kept with what its seats had used by then."""

    def __init__(self, kept: ResultsFile, entrants: dict[str, Entrant]) -> None:
        self.entrants, self._kept = entrants, kept
        self._footprints = {key: footprint_of(each.player) for key, each in entrants.items()}
        self._used_before: dict[str, set[bool | None]] = {key: set() for key in entrants}
        self._digest = functools.cache(digest)
        self._nearby = {
            key: nearby_files(each.player) for key, each in entrants.items() if kept.path
        }
        for key, paths in self._nearby.items():
            self._footprints[key].add(paths)

    def used_solver(self, key: str) -> bool | None:
        """None if some results are of version 1, which did not say."""
        uses = self._used_before[key] | {self._footprints[key].used_solver}
        return True in uses or (None if None in uses else False)

    def add(self, record: Record) -> None:
        """From any thread."""
        prints = [self._footprints[key] for key in _seats_in(record)]
        uses = [{"files": each.digests(), "solver": each.used_solver} for each in prints]
        self._kept.add(record | {"used": uses})

    def restore(self, take: Callable[[Record], None]) -> None:
        """Give `take` each result that holds, and name those who must start again."""
        since, holds = self._end_of_version_1(), dict[str, bool]()
        for record in self._kept.records:
            with skipping_damage():
                keys = _seats_in(record)
                used: list[Record] = record.get("used") or [{}] * len(keys)
                uses = dict(zip(keys, used, strict=True))
                fresh = {_unversioned(k): self._holds(k, uses[k].get("files"), since) for k in keys}
                holds |= fresh
                if all(fresh.values()):
                    take(record)
                    for key in keys:
                        if (player := self.entrants[key].player) and is_outside(player):
                            self._used_before[key].add(uses[key].get("solver"))
        for key, entrant in self.entrants.items():
            if entrant.player and not holds.get(_unversioned(key), True):
                print(f"{entrant.name}: its file has changed, so it starts again.", file=sys.stderr)

    def _holds(self, key: str, files: Digests | None, since: float) -> bool:
        if key not in self.entrants:
            return False
        if files is None:
            return self._last_change[key] <= since
        code = set(filter(is_code, self._nearby[key])) - self._footprints[key].written
        return code <= files.keys() and all(self._digest(path) == files[path] for path in files)

    @functools.cached_property
    def _last_change(self) -> dict[str, float]:
        """Of the files that are no part of each key."""
        times = {}
        for key, entrant in self.entrants.items():
            others = self._footprints[key].digests().keys() - named_files(entrant.player)
            times[key] = max(map(os.path.getmtime, filter(os.path.isfile, others)), default=0)
        return times

    def _end_of_version_1(self) -> float:
        """Its results list no files, so they hold while those are older than the last of them."""
        if not self._kept.path or self._kept.head.get("version") != 1:
            return 0
        for record in self._kept.records:
            with skipping_damage():
                return float(record["version_1_until"])
        until = self._kept.path.stat().st_mtime
        self._kept.add({"version_1_until": until})
        return until


def require_few_games(total: int) -> None:
    if total > MOST_GAMES:
        raise UnsupportedError(f"that is {total:,} games, and the most is {MOST_GAMES:,}")


class Games:
    """Those of some pairs, kept as they are played. The pairs number the seats in `keys`."""

    def __init__(
        self, ledger: Ledger, keys: list[str], pairs: list[Pair], conditions: Conditions
    ) -> None:
        require_few_games(conditions.games * len(pairs))
        self._ledger, self._keys, self.conditions = ledger, keys, conditions
        self._players = [player for key in keys if (player := ledger.entrants[key].player)]
        self._pairs = {(keys[pair.a], keys[pair.b]): pair for pair in pairs}

    def restore(self, record: Record) -> None:
        pair, number = self._pairs[record["a"], record["b"]], record["number"]
        if number not in range(self.conditions.games):
            return
        a, b = self._players[pair.a], self._players[pair.b]
        seats = (b, a) if number % 2 else (a, b)
        provable, best, wrong_turn_lines = (
            Counter({side: int(record[name][side]) for side in Side}) for name in _COUNTS
        )
        pair.games[int(number)] = Game(
            Match.written(self.conditions.variant, str(record["moves"]), seats),
            None if record["winner"] is None else Side(record["winner"] - 1),
            str(record["forfeit"]) if record["forfeit"] else None,
            provable,
            best,
            wrong_turn_lines,
            str(record["details"]),
        )

    def play(self) -> None:
        pairs = list(self._pairs.values())
        left = sum(self.conditions.games - len(pair.games) for pair in pairs)
        with progress_bar("Playing", left) as advance:

            def keep(pair: Pair, number: int) -> None:
                game = pair.games[number]
                record = {
                    "a": self._keys[pair.a],
                    "b": self._keys[pair.b],
                    "number": number,
                    "moves": game.match.notation,
                    "winner": None if game.winner is None else game.winner + 1,
                    "forfeit": game.forfeit,
                    "details": game.details,
                }
                counts = {name: [getattr(game, name)[side] for side in Side] for name in _COUNTS}
                self._ledger.add(record | counts)
                advance()

            play_pairs(self._players, pairs, self.conditions, keep)
