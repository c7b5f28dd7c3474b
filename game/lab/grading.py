"""Grades players on a fixed set of positions whose exact scores are known."""

import functools
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from ..bootstrap import asset
from ..engine.control import Control
from ..engine.jit import loading
from ..players.forfeit import Forfeit
from ..players.levels import EASY, HARD, MEDIUM, RANDOM
from ..players.player import Player, choose, seeded
from ..rules.drop import DropPosition
from ..rules.errors import FileError, FourfallError, UnsupportedError
from ..rules.position import History, Move
from ..variants.modes import read_solvable, variant_of
from ..variants.variant import Variant
from .workers import run_all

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
    if not variant.is_standard:
        raise UnsupportedError(
            f"grading needs exact scores of 7x6 classic or points; for {variant}, use the arena"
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


REFERENCES: tuple[Player, ...] = (RANDOM, EASY, MEDIUM, HARD)
# A player that hangs would otherwise use its whole time limit on every position.
GIVE_UP_AFTER = 8
NOT_ASKED = f"not asked, after {GIVE_UP_AFTER} failures"


@dataclass(frozen=True)
class Reply:
    question: Question
    move: Move | None
    """None if the player failed to make one."""
    seconds: float = 0.0
    failure: str = ""
    details: str = ""
    wrong_turn_line: bool = False

    @property
    def counted_move(self) -> Move:
        """A failure counts as the worst move."""
        scores = self.question.scores
        return min(scores, key=scores.__getitem__) if self.move is None else self.move

    @property
    def loss(self) -> int:
        return self.question.loss(self.counted_move)

    @property
    def throws_outcome(self) -> bool:
        return self.question.throws_outcome(self.counted_move)


@dataclass
class ScoreSheet:
    """One player's replies so far."""

    player: Player
    replies: list[Reply] = field(default_factory=list)

    @property
    def is_hopeless(self) -> bool:
        return len(self.replies) >= GIVE_UP_AFTER and all(r.move is None for r in self.replies)


def complete(
    sheets: Sequence[ScoreSheet],
    questions: Sequence[Question],
    seed: int,
    on_reply: Callable[[ScoreSheet, Reply], None],
) -> None:
    """Ask each player what it has not yet answered. If interrupted, `sheets` keep what came."""

    def examine(each: ScoreSheet, control: Control) -> None:
        answered = {reply.question.moves for reply in each.replies}
        left = [question for question in questions if question.moves not in answered]
        if left and each.player.search_depth(variant_of(left[0].position)):
            # Loading the engine is no part of the time for a move.
            loading.load("search", control)
        for question in left:
            control.check()
            if each.is_hopeless:
                reply = Reply(question, None, failure=NOT_ASKED)
            else:
                reply = _ask(each.player, question, seed, control)
            each.replies.append(reply)
            on_reply(each, reply)

    run_all([partial(examine, each) for each in sheets])


def _ask(player: Player, question: Question, seed: int, control: Control) -> Reply:
    position = question.position
    history = History(DropPosition(position.rules), tuple(position.read_moves(question.moves)))
    try:
        decision = choose(player, position, seeded(seed, position), control, history=history)
    except (Forfeit, FourfallError) as error:
        return Reply(question, None, failure=str(error), details=getattr(error, "details", ""))
    return Reply(
        question, decision.move, decision.seconds, wrong_turn_line=decision.wrong_turn_line
    )
