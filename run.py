"""Starts Fourfall from a checkout, first setting up .venv beside this file if it must.

This file stays readable by old Pythons, so that they get a message and not a syntax error.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Fourfall needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

from game.bootstrap import load_package

# Outside the guard below, because a worker process imports this file to find the package.
load_package()

if __name__ == "__main__":
    from fourfall.cli.launcher import launch  # type: ignore[import-not-found, unused-ignore]

    sys.exit(launch(sys.argv[1:]))
