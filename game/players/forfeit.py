"""How a player fails."""

from game.rules.errors import FourfallError


class Forfeit(FourfallError):
    """The player failed to make a legal move. The message says how, in one line."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details
        """The useful part of its traceback, or the last that it printed. May be empty."""
        if details:
            self.add_note(details)
