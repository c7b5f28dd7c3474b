"""Inside the child process: loads their file, then answers each question with a line."""

import base64
import json
import os
import pickle
import queue
import random
import signal
import sys
import threading
import time
from typing import IO, cast

from ..engine.control import Stopped
from ..engine.jit import loading
from ..players.forfeit import Forfeit, whereabouts
from ..players.outside.answering import Answerer, MoveQuestion, Stopwatch
from ..players.outside.file_code import STOP, WHERE
from ..players.outside.finding import Role, load_function
from ..players.outside.footprint import FileWatch
from .board import Board

_PULSE_SECONDS = 0.1


class _Parent:
    """Takes over standard input and output, so that `input` and `print` cannot touch them."""

    def __init__(self) -> None:
        source, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.questions: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._wants_stop, self._last_said = False, 0.0
        self._files, self._speaking = FileWatch(), threading.RLock()
        threading.Thread(target=self._listen, args=(source,), daemon=True).start()

    def say(self, *words: object) -> None:
        with self._speaking:
            news = [("wrote" if wrote else "read", path) for path, wrote in self._files.news()]
            self._replies.write(
                "".join(json.dumps(each) + "\n" for each in (*news, words)).encode()
            )
            self._replies.flush()
        self._last_said = time.monotonic()

    def pulse(self) -> None:
        if self._wants_stop:
            raise Stopped
        if time.monotonic() > self._last_said + _PULSE_SECONDS:
            self.say("alive")

    def _listen(self, source: IO[bytes]) -> None:
        for line in source:
            if line == WHERE:
                self.say("where", *whereabouts(threading.main_thread()))
                continue
            self._wants_stop = line == STOP
            if not self._wants_stop:
                self.questions.put(line)
        # The parent has gone.
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(0)


def serve(file: str, role: Role, name: str) -> None:
    parent = _Parent()
    _seed(0)
    watch = Stopwatch()
    loading.watchers += [watch.wait, lambda begins: parent.say("wait", begins)]
    try:
        answerer = Answerer(load_function(file, role, name), Board, file)
    except Forfeit as forfeit:
        parent.say("forfeit", *forfeit.words)
        return
    parent.say("reply", *answerer.loaded._replace(seconds=watch.seconds))
    while line := parent.questions.get():
        question = pickle.loads(base64.b64decode(line))
        if isinstance(question, MoveQuestion):
            _seed(question.seed)
        try:
            parent.say("reply", *answerer.answer(question, parent.pulse))
        except Forfeit as forfeit:
            parent.say("forfeit", *forfeit.words)
        except Stopped:
            parent.say("reply", None)


def _seed(seed: int) -> None:
    random.seed(seed)
    sys.modules["numpy"].random.seed(seed)


if __name__ == "__main__":
    _file, _role, _name = sys.argv[1:]
    # Only now that we have loaded, so that a queue.py of theirs cannot replace the library's.
    sys.path.insert(0, os.path.dirname(_file))
    sys.argv[:] = [_file]
    serve(_file, cast(Role, _role), _name)
