"""How a player fails."""

from typing import Self

from ..rules.errors import FourfallError


class Forfeit(FourfallError):
    """The player failed to make a legal move. The message says how, in one line."""

    def __init__(self, message: str, details: str = "", **values: object) -> None:
        super().__init__(message, **values)
        self.details = details
        """The useful part of its traceback, or the last that it printed. May be empty."""
        if details:
            self.add_note(details)

    @property
    def words(self) -> tuple[str, str, dict[str, object]]:
        """What `from_words` needs to make it again, in another process too."""
        return self.template if self.values else str(self), self.details, self.values

    @classmethod
    def from_words(cls, message: str, details: str, values: dict[str, object]) -> Self:
        return cls(message, details, **values)
