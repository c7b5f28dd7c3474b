"""Why a set-up failed, and what to do about it."""

import re
from typing import NamedTuple

CHECK_FOLDER = "Check that this folder can be written to, and run it again."
_WORKING_PYTHON = "3.13"
"""Every package has wheels for it on Windows, Linux and both kinds of Mac."""
_NOT_FOUND = re.compile(r"No matching distribution found for ([\w.-]+)")
_NETWORK = re.compile(r"connection broken|Could not fetch URL|ConnectionError|timed out|SSLError")


class SetUpError(Exception):
    def __init__(self, reason: str, advice: str, output: str = "") -> None:
        super().__init__(reason)
        self.advice, self.output = advice, output


class NoWheelError(SetUpError):
    pass


class Python(NamedTuple):
    version: str
    system: str
    machine: str
    bits: str

    def __str__(self) -> str:
        if self.bits == "32":
            return f"32-bit Python {self.version} on {self.system}"
        if self.is_on_intel_mac:
            return f"Python {self.version} on an Intel Mac"
        return f"Python {self.version} on {self.system} ({self.machine})"

    @property
    def is_on_intel_mac(self) -> bool:
        return (self.system, self.machine) == ("Darwin", "x86_64")


DESCRIBE_PYTHON = (
    "import platform, struct, sys; print('%d.%d' % sys.version_info[:2], platform.system(),"
    "platform.machine(), 8 * struct.calcsize('P'), sep='|', end='')"
)
"""Prints the fields of a `Python`."""


def venv_failure(output: str) -> SetUpError:
    advice = CHECK_FOLDER
    if "python3-venv" in output or "apt install" in output:
        advice = "On Debian or Ubuntu, Python also needs: sudo apt install python3-venv"
    return SetUpError("the virtual environment could not be made", advice, output)


def pip_failure(output: str, log: str, python: Python) -> SetUpError:
    """Pip ends with the same words for a missing wheel as for a missing network.

    Its log tells them apart: it lists the files that it saw and passed over.
    """
    absent = _NOT_FOUND.search(output)
    if absent and _lists_files_of(absent[1], log):
        reason = f"{absent[1]} has no ready-made package (wheel) for {python}"
        return NoWheelError(reason, _better_python(python), output)
    if absent or _NETWORK.search(output):
        advice = "Check the network, and any proxy or index that pip is set to use. Then try again."
        return SetUpError("the packages could not be downloaded", advice, output)
    return SetUpError("pip could not install the packages", "Its output above says why.", output)


def _lists_files_of(package: str, log: str) -> bool:
    name = re.sub(r"[-_.]", "[-_.]", package)
    return bool(re.search(rf"\b{name}-\d\S*\.(whl|tar\.gz)", log, re.IGNORECASE))


def _better_python(python: Python) -> str:
    if python.system == "Windows":
        return (
            f'Install Python {_WORKING_PYTHON} with python.org\'s "Windows installer (64-bit)", '
            f"and run: py -{_WORKING_PYTHON}-64 run.py"
        )
    if python.bits == "32" or python.version == _WORKING_PYTHON:
        return (
            f"Fourfall needs a 64-bit Python {_WORKING_PYTHON} on a recent Windows, macOS, "
            "or Linux with glibc, for x86-64 or ARM."
        )
    return f"Install Python {_WORKING_PYTHON}, and run: python{_WORKING_PYTHON} run.py"
