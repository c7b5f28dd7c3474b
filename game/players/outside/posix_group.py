"""A process and its children, on every system but Windows."""

import contextlib
import os
import signal
import sys
from typing import Any

assert sys.platform != "win32"


class Group:
    """Linux kills the group when our end of a pipe closes, however we come to end."""

    def __init__(self) -> None:
        self._their_end, self._our_end = os.pipe()
        self._leader: int | None = None
        self.start_options: dict[str, Any] = {
            "start_new_session": True,
            "pass_fds": [self._their_end] if sys.platform == "linux" else [],
        }

    def adopt(self, pid: int) -> None:
        """Takes in a process that was started with `start_options`."""
        self._leader = pid
        if sys.platform == "linux":
            import fcntl

            with contextlib.suppress(OSError):
                fcntl.fcntl(self._their_end, fcntl.F_SETOWN, -pid)
                fcntl.fcntl(self._their_end, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(self._their_end, fcntl.F_SETFL, os.O_ASYNC)
        os.close(self._their_end)

    def kill(self) -> None:
        if self._leader is None:
            os.close(self._their_end)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader, signal.SIGKILL)
        os.close(self._our_end)
