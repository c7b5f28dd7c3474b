"""Grades players on a fixed set of positions whose exact scores are known."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import Any

from ..engine.control import Control
from ..engine.jit import loading
from ..players.forfeit import Forfeit
from ..players.levels import EASY, HARD, MEDIUM, RANDOM
from ..players.player import Player, choose, seeded
from ..rules.drop import DropPosition
from ..rules.errors import FourfallError
from ..rules.position import History, Move
from ..variants.modes import variant_of
from ..variants.variant import Variant
from .questions import Question, bundled_questions
from .standings import wilson
from .workers import run_all

REFERENCES: tuple[Player, ...] = (RANDOM, EASY, MEDIUM, HARD)
# A player that hangs would otherwise use its whole time limit on every position.
GIVE_UP_AFTER = 8
_NOT_ASKED = f"not asked, after {GIVE_UP_AFTER} failures"
_WORST_SHOWN = 5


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
class Grade:
    """One player's replies so far. The figures need at least one."""

    name: str
    player: Player
    replies: list[Reply] = field(default_factory=list)

    @property
    def best_moves(self) -> int:
        return sum(not reply.loss for reply in self.replies)

    @property
    def best_share(self) -> float:
        return self.best_moves / len(self.replies)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.best_share, len(self.replies))

    @property
    def outcomes_lost(self) -> int:
        return sum(reply.throws_outcome for reply in self.replies)

    @property
    def score_lost(self) -> int:
        return sum(reply.loss for reply in self.replies)

    @property
    def mean_loss(self) -> float:
        return self.score_lost / len(self.replies)

    @property
    def seconds_a_move(self) -> float | None:
        times = [reply.seconds for reply in self.replies if reply.move is not None]
        return fmean(times) if times else None

    @property
    def failures(self) -> list[Reply]:
        return [reply for reply in self.replies if reply.move is None]

    @property
    def is_hopeless(self) -> bool:
        return len(self.failures) == len(self.replies) >= GIVE_UP_AFTER

    def worst(self) -> list[Reply]:
        """Lost outcomes first, then by loss. A later position is easier to learn from."""
        mistakes = [reply for reply in self.replies if reply.loss and reply.move is not None]
        mistakes.sort(key=lambda r: (not r.throws_outcome, -r.loss, r.question.position.empties))
        return mistakes[:_WORST_SHOWN]

    def summary(self) -> dict[str, Any]:
        """As `grade --json` prints it."""
        asked = [reply for reply in self.failures if reply.failure != _NOT_ASKED]
        examples = {reply.failure: reply for reply in reversed(asked)}
        return {
            "name": self.name,
            "seat": str(self.player),
            "positions": len(self.replies),
            "best_moves": self.best_moves,
            "best_share": self.best_share,
            "interval": self.interval,
            "outcomes_lost": self.outcomes_lost,
            "score_lost": self.score_lost,
            "mean_loss": self.mean_loss,
            "seconds_a_move": self.seconds_a_move,
            "failed": len(self.failures),
            "not_asked": len(self.failures) - len(asked),
            "failures": [
                {
                    "reason": reason,
                    "count": count,
                    "position": examples[reason].question.moves,
                    "details": examples[reason].details,
                }
                for reason, count in Counter(r.failure for r in asked).most_common()
            ],
            "worst": [_mistake(reply) for reply in self.worst()],
        }


def _mistake(reply: Reply) -> dict[str, Any]:
    question, name = reply.question, reply.question.position.move_name
    return {
        "position": question.moves,
        "move": name(reply.counted_move),
        "score": question.scores[reply.counted_move],
        "best": [name(move) for move in question.best_moves],
        "best_score": question.best_score,
    }


def grade(players: Sequence[Player], variant: Variant, *, seed: int = 0) -> list[Grade]:
    """In the order given."""
    questions = bundled_questions(variant)
    for player in players:
        player.check(variant)
    grades = [Grade(str(player), player) for player in players]
    complete(grades, questions, seed, lambda *_: None)
    return grades


def complete(
    grades: Sequence[Grade],
    questions: Sequence[Question],
    seed: int,
    on_reply: Callable[[Grade, Reply], None],
) -> None:
    """Ask each player what it has not yet answered. If interrupted, `grades` keep what came."""

    def examine(each: Grade, control: Control) -> None:
        answered = {reply.question.moves for reply in each.replies}
        left = [question for question in questions if question.moves not in answered]
        if left and each.player.search_depth(variant_of(left[0].position)):
            # Loading the engine is no part of the time for a move.
            loading.load("search", control)
        for question in left:
            control.check()
            if each.is_hopeless:
                reply = Reply(question, None, failure=_NOT_ASKED)
            else:
                reply = _ask(each.player, question, seed, control)
            each.replies.append(reply)
            on_reply(each, reply)

    run_all([partial(examine, each) for each in grades])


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
