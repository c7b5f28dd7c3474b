"""Grades players on positions whose exact scores are known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..engine.control import Control
from ..players.forfeit import Forfeit
from ..players.levels import EASY, HARD, MEDIUM, RANDOM
from ..players.outside.function_code import FunctionCode
from ..players.outside.kaggle import Bank
from ..players.outside_seats import Agent, code_of, get_ready
from ..players.player import Player, choose, seeded
from ..rules.errors import FourfallError
from ..rules.position import Move
from ..variants.modes import variant_of
from .questions import Question
from .workers import run_all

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

    variant = variant_of(questions[0].position)

    def examine(each: ScoreSheet, control: Control) -> None:
        answered, player = {reply.question.text for reply in each.replies}, each.player
        for number, question in enumerate(q for q in questions if q.text not in answered):
            if isinstance(player, Agent) and number % (variant.rules.cells // 2) == 0:
                # Kaggle's bank is for one side's moves in a game.
                player = replace(player, bank=Bank())
            control.check()
            if each.is_hopeless:
                reply = Reply(question, None, failure=NOT_ASKED)
            else:
                reply = _ask(player, question, seed, control)
            each.replies.append(reply)
            on_reply(each, reply)

    run_all([partial(get_ready, variant)])
    # A function runs alone, so that any use of the engine in this process is its own.
    alone = [each for each in sheets if isinstance(code_of(each.player), FunctionCode)]
    run_all([partial(examine, each) for each in alone], threads=1)
    run_all([partial(examine, each) for each in sheets])


def _ask(player: Player, question: Question, seed: int, control: Control) -> Reply:
    position, history = question.position, question.history
    try:
        decision = choose(player, position, seeded(seed, position), control, history=history)
    except (Forfeit, FourfallError) as error:
        return Reply(question, None, failure=str(error), details=getattr(error, "details", ""))
    return Reply(
        question, decision.move, decision.seconds, wrong_turn_line=decision.wrong_turn_line
    )
