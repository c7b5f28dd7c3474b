"""A function that was passed to the API.

It runs in the caller's process, since it may depend on anything there, as in a notebook.
"""

import ctypes
import threading
from concurrent.futures import Future

from ...engine import usage
from ...engine.control import Control, Stopped
from ...engine.jit import loading
from ...rules.errors import UnsupportedError
from ..forfeit import Forfeit, whereabouts
from .answering import Answerer, Loaded, Question, Reply, Stopwatch
from .footprint import Footprint

_POLL_SECONDS = 0.01


class FunctionCode:
    def __init__(self, name: str, answerer: Answerer | None = None) -> None:
        """A saved game has only the name."""
        self.short_name = name
        self.footprint = Footprint()
        """Its `used_solver` holds only if nothing else in this process searches meanwhile."""
        self._answerer = answerer
        # The arena plays games at once, and their code need not be ready for threads.
        self._one_at_a_time = threading.Lock()

    def __str__(self) -> str:
        return f"<{self.short_name}>"

    def check(self) -> None:
        if not self._answerer:
            raise UnsupportedError(
                "the function {name} belonged to a program that has ended", name=self.short_name
            )

    def reload(self, *, only_if_changed: bool = False) -> None:
        """It has no file."""

    def load(self, seconds: float, control: Control) -> Loaded:
        return self._answerer.loaded if self._answerer else Loaded(self.short_name, False)

    def ask(self, question: Question, seconds: float, control: Control) -> Reply:
        if not self._answerer:
            raise Forfeit(f"the function {self.short_name} belonged to a program that has ended")
        while not self._one_at_a_time.acquire(timeout=_POLL_SECONDS):
            control.check()
        watch, uses = Stopwatch(), usage.uses
        loading.watchers.append(watch.wait)
        try:
            reply = _in_a_thread(self._answerer, question, seconds, watch, control)
            return reply._replace(seconds=watch.seconds)
        finally:
            loading.watchers.remove(watch.wait)
            self.footprint.used_solver |= usage.uses != uses
            self._one_at_a_time.release()


def _in_a_thread(
    answerer: Answerer, question: Question, seconds: float, watch: Stopwatch, control: Control
) -> Reply:
    future: Future[Reply] = Future()

    def pulse() -> None:
        control.check()
        watch.restart()

    def run() -> None:
        try:
            future.set_result(answerer.answer(question, pulse))
        except (Exception, SystemExit) as error:
            if not future.done():
                future.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        while not future.done():
            control.check()
            if watch.seconds > seconds:
                place, details = whereabouts(thread)
                raise Forfeit(f"it took more than {seconds:g} s{place}", details)
            thread.join(_POLL_SECONDS)
    except (Forfeit, Stopped):
        # This ends a loop in Python. A call into C ends when it returns.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        )
        raise
    return future.result()
