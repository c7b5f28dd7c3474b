"""Results kept as they come, a JSON object a line, so that a run can resume."""

import contextlib
import json
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ..rules.errors import FileError, FourfallError
from ..storage.atomic import write_atomically
from .their_code import unwinding_on_termination

FORMAT, VERSION = "fourfall-results", 2
Record = dict[str, Any]


def skipping_damage() -> contextlib.suppress:
    """A result that cannot be read back is worked out again."""
    faults = ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError
    return contextlib.suppress(*faults, FourfallError)


class ResultsFile:
    """Without a path it keeps nothing."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = threading.Lock()
        data = path.read_bytes() if path and path.is_file() else b""
        self._is_cut_short = not data.endswith(b"\n")
        head, *lines = [line for line in data.splitlines() if line.strip()] or [b""]
        self.head: Record = self._read_head(head) if head else {}
        """Its `terms` are what the kept results were made under."""
        self.records: list[Record] = []
        for line in lines:
            with skipping_damage():
                self.records.append({**json.loads(line)})

    def _read_head(self, line: bytes) -> Record:
        try:
            head: Record = json.loads(line)
            is_ours = head["format"] == FORMAT and isinstance(head["terms"], dict)
        except (ValueError, KeyError, TypeError, RecursionError):
            is_ours = False
        if not is_ours:
            raise FileError(f"{self.path} is not a results file, so it is left alone; name another")
        if head.get("version") not in (1, VERSION):
            raise FileError(f"{self.path} is from another version of Fourfall; name another file")
        return head

    def seed(self, given: int | None, default: int) -> int:
        """A run that resumes keeps its seed."""
        seed = self.head.get("terms", {}).get("seed") if given is None else given
        return seed if isinstance(seed, int) else default

    def check(self, terms: Record) -> None:
        for name, value in terms.items() if self.head else ():
            if (kept := self.head["terms"].get(name)) != value:
                raise FileError(
                    f"{self.path} was made with {name} {kept}, not {value}; "
                    "use the same, or name another results file"
                )

    def begin(self, terms: Record, **more: object) -> None:
        """A new file gets its first line, with `more` beside the terms."""
        self.check(terms)
        if self.head:
            print(f"Resuming from {self.path}.", file=sys.stderr)
        elif self.path:
            head = {"format": FORMAT, "version": VERSION, "terms": terms} | more
            write_atomically(self.path, json.dumps(head).encode() + b"\n")
            self._is_cut_short = False

    def add(self, record: Record) -> None:
        """From any thread."""
        if self.path:
            with self._lock, self.path.open("ab") as file:
                file.write(b"\n" * self._is_cut_short + json.dumps(record).encode() + b"\n")
                self._is_cut_short = False

    @contextlib.contextmanager
    def reporting(self, report: Callable[[bool], None]) -> Iterator[None]:
        """Call `report` after the block, however it ends, with whether it was finished."""
        # Outside programs have sessions of their own, so a signal to us does not reach them.
        with unwinding_on_termination():
            try:
                yield
            except (KeyboardInterrupt, SystemExit, OSError):
                advice = "Run it again to resume." if self.path else "--results FILE can resume."
                print(f"\nStopped early: these results are partial. {advice}", file=sys.stderr)
                report(False)
                raise
            report(True)
