"""The background work behind the tree view, one job at a time."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Any

from ....engine.control import Control
from ....players.thinker import Request, Thinker
from .explorer import Explorer
from .source import Source


class Job(Enum):
    """In order of urgency. A more urgent job cancels the one in hand."""

    GROW = auto()
    """Run the whole search, which gives the root its value."""
    OPEN = auto()
    """Work out the children of the node that the viewer has opened."""
    OPEN_ALL = auto()
    COMPARE = auto()
    """Count the same search with pruning switched."""


class Grower:
    def __init__(self, source: Source, thinker: Thinker) -> None:
        self.tree = source.tree(source.recipe)
        self.explorer: Explorer | None = None
        """Set once the tree is grown."""
        self._source, self._thinker = source, thinker
        self._doing: tuple[Job, object] | None = None
        self._request: Request[object] | None = None

    @property
    def nodes(self) -> int:
        """So far in the job in hand."""
        return self._request.control.nodes if self._request else 0

    @property
    def _is_opening_all(self) -> bool:
        return self._doing is not None and self._doing[0] is Job.OPEN_ALL

    def interrupt(self) -> None:
        self._thinker.cancel()
        self._doing = self._request = None

    def update(self) -> bool:
        """Gives whether there may be something new to show."""
        was_busy = self._request is not None
        if self._request and self._request.finished.is_set():
            if self._request.take() and not self.explorer:
                self.explorer = Explorer(self.tree)
            if self.explorer and self._is_opening_all:
                self.explorer.is_whole = self.explorer.wants_whole
            self._doing = self._request = None
        if self._is_opening_all and self.explorer and not self.explorer.wants_whole:
            # Nodes that it has passed may now be forgotten, so it cannot be taken up again.
            self.interrupt()
        wanted = self._most_urgent()
        if wanted and wanted != self._doing and not (self._doing and wanted[0] is Job.COMPARE):
            self._doing, self._request = wanted, self._thinker.ask(self._work(*wanted))
        return was_busy or self._request is not None

    def _most_urgent(self) -> tuple[Job, Any] | None:
        if not self.explorer:
            return Job.GROW, self.tree
        if node := self.explorer.wanted:
            return Job.OPEN, node
        if self.explorer.wants_whole and not self.explorer.is_whole:
            return Job.OPEN_ALL, self.tree.root
        other = self._source.counterpart()
        return (Job.COMPARE, other) if other and other not in self._source.measured else None

    def _work(self, job: Job, subject: Any) -> Callable[[Control], object]:
        if job is Job.OPEN:
            return partial(self.tree.expand, subject)
        if job is Job.OPEN_ALL:
            return partial(self.tree.expand_all, subject)
        return partial(
            self._source.grow, subject if job is Job.GROW else self._source.tree(subject)
        )
