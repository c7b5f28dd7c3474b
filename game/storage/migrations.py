"""Bringing JSON that an older release saved up to date, one version at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from .fields import Fields, checked

Value = TypeVar("Value")
Step = Callable[[Fields], Fields]


class NewerError(Exception):
    """The data is from a later release."""


class MigrationError(Exception):
    """A step failed. The fault may be the step's, so the data is not taken for damaged."""


@dataclass
class Format(Generic[Value]):
    parse: Callable[[Fields], Value]
    """Reads the latest version only."""
    steps: dict[int, Step]
    """`steps[n]` turns version n into version n + 1. The first version is 1."""

    @property
    def version(self) -> int:
        return max(self.steps, default=0) + 1

    def stamped(self, fields: Fields) -> Fields:
        return {"version": self.version} | fields

    def load(self, stored: Any) -> Value:
        """Raises NewerError, MigrationError, or for damage one of MALFORMED."""
        version = checked(stored["version"], int, range(1, 10**9))
        if version > self.version:
            raise NewerError
        if version == self.version:
            return self.parse(stored)
        try:
            for number in range(version, self.version):
                stored = self.steps[number](stored) | {"version": number + 1}
            return self.parse(stored)
        except Exception as error:
            raise MigrationError from error
