"""For commands that may run a user's code."""

import contextlib
import logging
import textwrap
from collections.abc import Iterator

from ..players.forfeit import Forfeit
from ..players.outside.file_code import PRINTS, end_processes
from ..players.outside_seats import short_name
from ..players.player import Player
from ..rules.errors import FourfallError


@contextlib.contextmanager
def showing_prints() -> Iterator[None]:
    """What their Python code prints goes to standard error."""
    PRINTS.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        end_processes()
        PRINTS.setLevel(logging.NOTSET)


@contextlib.contextmanager
def naming_failures_of(player: Player) -> Iterator[None]:
    """A forfeit becomes an error that says whose it is, with its traceback."""
    try:
        yield
    except Forfeit as forfeit:
        details = textwrap.indent(forfeit.details, "  ")
        raise FourfallError(f"{short_name(player)} failed: {forfeit}\n{details}".rstrip()) from None
