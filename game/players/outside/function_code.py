"""A function that was passed to the API.

It runs in the caller's process, since it may depend on anything there, as in a notebook.
"""

import ctypes
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from ...engine.control import Control, Stopped
from ...rules.errors import UnsupportedError
from ..forfeit import Forfeit, whereabouts
from .answering import Pulse, Question, Reply

_POLL_SECONDS = 0.01
Answer = Callable[[Question, Pulse], Reply]


class FunctionCode:
    def __init__(self, name: str, answer: Answer | None = None) -> None:
        """A saved game has only the name."""
        self.short_name = name
        self._answer = answer
        # The arena plays games at once, and their code need not be ready for threads.
        self._one_at_a_time = threading.Lock()

    def __str__(self) -> str:
        return f"<{self.short_name}>"

    def check(self) -> None:
        if not self._answer:
            raise UnsupportedError(
                "the function {name} belonged to a program that has ended", name=self.short_name
            )

    def reload(self, *, only_if_changed: bool = False) -> None:
        """It has no file."""

    def ask(self, question: Question, seconds: float, control: Control) -> Reply:
        if not self._answer:
            raise Forfeit(f"the function {self.short_name} belonged to a program that has ended")
        while not self._one_at_a_time.acquire(timeout=_POLL_SECONDS):
            control.check()
        try:
            return _in_a_thread(self._answer, question, seconds, control)
        finally:
            self._one_at_a_time.release()


def _in_a_thread(answer: Answer, question: Question, seconds: float, control: Control) -> Reply:
    future: Future[Reply] = Future()
    deadline = time.monotonic() + seconds

    def pulse() -> None:
        nonlocal deadline
        control.check()
        deadline = time.monotonic() + seconds

    def run() -> None:
        try:
            future.set_result(answer(question, pulse))
        except (Exception, SystemExit) as error:
            if not future.done():
                future.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        while not future.done():
            control.check()
            if time.monotonic() > deadline:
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
