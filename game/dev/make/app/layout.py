"""What the app's files are called."""

import platform
import sys

from ....version import __version__

NAME, PROGRAM = "Fourfall", "fourfall"
ICON, LICENCES = "icon.png", "LICENCES.txt"


def archive_name() -> str:
    """Only Windows gets a zip: elsewhere the app needs its links and permissions."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    ending = "zip" if sys.platform == "win32" else "tar.gz"
    return f"{NAME}-{__version__}-{system}-{platform.machine().lower()}.{ending}"
