"""That a person has finished a lesson, as JSON fields."""

from typing import NamedTuple

from .fields import Fields, checked_id
from .migrations import Format


class FinishedLesson(NamedTuple):
    person: str
    lesson: str


def parse_finished(stored: Fields) -> FinishedLesson:
    return FinishedLesson(checked_id(stored["person"]), checked_id(stored["lesson"]))


FORMAT = Format(parse_finished, steps={})
