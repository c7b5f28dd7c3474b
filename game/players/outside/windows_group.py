"""What Windows has in place of a process group: a job, which a process's children join too."""

import ctypes
import sys
import time
from ctypes import wintypes
from typing import Any

assert sys.platform == "win32"

_SUSPENDED, _NO_CONSOLE_WINDOW = 0x0000_0004, 0x0800_0000
_NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x0400, 0x2000
_ACCOUNTS, _LIMITS = 1, 9
_TERMINATE, _SET_QUOTA, _RESUME = 0x0001, 0x0100, 0x0800
_SECONDS_TO_END = 2

_kernel, _native = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("most_processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("scheduling", wintypes.DWORD * 2),
        ("transfers", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class _Accounts(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION"""

    _fields_ = (
        ("times", ctypes.c_int64 * 4),
        ("page_faults", wintypes.DWORD),
        ("started", wintypes.DWORD),
        ("running", wintypes.DWORD),
        ("stopped_by_limits", wintypes.DWORD),
    )


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


class Group:
    """Windows kills its processes when our handle closes, however we come to end."""

    def __init__(self) -> None:
        # Suspended, so that it has no children before it is in the job.
        self.start_options: dict[str, Any] = {"creationflags": _SUSPENDED | _NO_CONSOLE_WINDOW}
        self._handle = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        limits = _Limits(flags=_NO_CRASH_DIALOG | _KILL_ON_CLOSE)
        size = ctypes.sizeof(limits)
        _checked(_kernel.SetInformationJobObject(self._handle, _LIMITS, ctypes.byref(limits), size))

    def adopt(self, pid: int) -> None:
        """Takes in a process that was started with `start_options`, and lets it run."""
        rights = _TERMINATE | _SET_QUOTA | _RESUME
        process = wintypes.HANDLE(_checked(_kernel.OpenProcess(rights, False, pid)))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
            # The documented ResumeThread needs the thread's handle, which Popen has closed.
            if status := _native.NtResumeProcess(process):
                raise ctypes.WinError(_native.RtlNtStatusToDosError(status))
        finally:
            _kernel.CloseHandle(process)

    def kill(self) -> None:
        """Waits for them to end, since a folder cannot be removed while a process is in it."""
        _kernel.TerminateJobObject(self._handle, 1)
        deadline = time.monotonic() + _SECONDS_TO_END
        while self._running() and time.monotonic() < deadline:
            time.sleep(0.005)
        _kernel.CloseHandle(self._handle)

    def _running(self) -> int:
        accounts = _Accounts()
        size = ctypes.sizeof(accounts)
        _kernel.QueryInformationJobObject(
            self._handle, _ACCOUNTS, ctypes.byref(accounts), size, None
        )
        return int(accounts.running)
