"""The fixed positions that every seat is graded on, each with its columns' exact scores."""

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..assets_folder import asset
from ..rules.drop import DropPosition
from ..rules.errors import FileError, UnsupportedError
from ..rules.position import Move
from ..variants.modes import read_solvable
from ..variants.variant import Variant

QUESTIONS_FILE = "grading.json"
VERSION = 1


@dataclass(frozen=True)
class Question:
    moves: str
    position: DropPosition
    scores: Mapping[Move, int]

    @property
    def best_score(self) -> int:
        return max(self.scores.values())

    @property
    def best_moves(self) -> list[Move]:
        return [move for move, score in self.scores.items() if score == self.best_score]

    def loss(self, move: Move) -> int:
        return self.best_score - self.scores[move]

    def throws_outcome(self, move: Move) -> bool:
        """Whether `move` turns a win into less, or a draw into a loss."""
        return self.scores[move] <= 0 < self.best_score or self.scores[move] < 0 <= self.best_score


def encode_questions(questions: Mapping[str, Sequence[Question]]) -> bytes:
    modes = {
        mode: {each.moves: " ".join(map(str, each.scores.values())) for each in asked}
        for mode, asked in questions.items()
    }
    return json.dumps({"version": VERSION, "positions": modes}, indent=1).encode() + b"\n"


@functools.cache
def bundled_questions(variant: Variant) -> tuple[Question, ...]:
    """Shuffled, so that a run that is cut short is still a fair sample."""
    if not variant.has_solver:
        raise UnsupportedError(
            f"grading needs exact scores, and {variant} has none; use the arena for this mode"
        )
    path = asset(QUESTIONS_FILE)
    try:
        stored = json.loads(path.read_bytes())["positions"][variant.name]
        questions = tuple(_question(variant, *each) for each in stored.items())
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        questions = ()
    if not questions:
        raise FileError(f"the grading positions in {path} are missing or damaged")
    return questions


def _question(variant: Variant, moves: str, scores: str) -> Question:
    position = read_solvable(moves, variant)
    by_column = zip(position.legal_moves(), map(int, scores.split()), strict=True)
    return Question(moves, position, dict(by_column))
