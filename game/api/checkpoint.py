"""The scores of a long labelling so far, kept on disk so that the same call can carry on."""

import contextlib
import hashlib
import io
import secrets
import time
from types import TracebackType
from typing import Self

import numpy as np

from ..engine.jit.cache import cache_folder
from ..rules.errors import FileError
from ..storage.atomic import write_atomically
from ..version import __version__

_SECONDS_BETWEEN_SAVES = 20
_TO_DO = np.inf


class Checkpoint:
    """Saves if its block is left by an exception, and otherwise deletes what was saved."""

    def __init__(self, work: object, moves: int, seconds: float) -> None:
        """`seconds` is the time limit after which a position is left out, or 0 if none is."""
        digest = hashlib.sha256(repr((__version__, work)).encode()).hexdigest()[:32]
        # Beside the compiled solver, it expires with it, and no other solver reads it.
        self._path = cache_folder() / f"unfinished-{digest}.npz"
        self._seconds, self._saved_at = seconds, time.monotonic()
        self.seed = secrets.randbits(32)
        """For work that was given none."""
        self.scores = np.empty((0, moves), np.float32)
        # A damaged archive fails in many ways, at last by its checksum. The work starts afresh.
        with contextlib.suppress(Exception):
            saved = np.load(io.BytesIO(self._path.read_bytes()))
            scores = saved["scores"]
            if saved["seconds"] != seconds:
                scores[np.isnan(scores).all(axis=1)] = _TO_DO
            self.scores, self.seed = scores, int(saved["seed"])

    def extend_to(self, rows: int) -> None:
        more = ((0, max(rows - len(self.scores), 0)), (0, 0))
        self.scores = np.pad(self.scores, more, constant_values=_TO_DO)

    def is_done(self, row: int) -> bool:
        """A row that was saved half written is not."""
        return _TO_DO not in self.scores[row].tolist()

    def save_if_due(self) -> None:
        if time.monotonic() > self._saved_at + _SECONDS_BETWEEN_SAVES:
            self._save()

    def _save(self) -> None:
        data = io.BytesIO()
        np.savez(data, scores=self.scores.copy(), seconds=self._seconds, seed=self.seed)
        # A full cache disk is no reason to stop labelling.
        with contextlib.suppress(FileError):
            write_atomically(self._path, data.getvalue())
        self._saved_at = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        if error:
            self._save()
        else:
            self._path.unlink(missing_ok=True)
