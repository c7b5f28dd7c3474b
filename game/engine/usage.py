"""Notes that a book or a compiled search was asked, so that a grade can say who had help."""

import contextlib
import os
from pathlib import Path

MARK_VARIABLE = "FOURFALL_SOLVER_MARK"
"""Names a file to make at the first use. A graded process passes it on to its own children."""
uses = 0


def note_use() -> None:
    global uses
    if not uses and (mark := os.environ.get(MARK_VARIABLE)):
        with contextlib.suppress(OSError):
            Path(mark).touch()
    uses += 1
