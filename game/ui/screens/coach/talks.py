"""What the coach works out to say. Each is for `CoachCard.tell`, and runs in the background."""

from collections.abc import Iterator

from ....coach.analysis import Analysis
from ....coach.reasons import Reason, explain, quick_reason
from ....engine.control import Control
from ....rules.position import Move, Position
from ....text import coach as coach_text
from ....text import coaching as say
from ....text import reasons as reasons_text
from .card import Talk, Tone, Work, remark


def looking(heading: str, position: Position) -> Talk:
    return remark(heading, position, coach_text.LOOKING())


def hint(position: Position, names: tuple[str, str], analysis: Analysis | None = None) -> Work:
    """The idea, the move, and then why. An estimate stands in while a slow proof is found."""

    def talk(reason: Reason) -> Talk:
        first = reasons_text.idea(reason, names), reasons_text.answer(reason, names)
        shown = [*first, *reasons_text.slides(reason, names)]
        return Talk(say.HINT(), shown, "accent" if reason.proven else "muted", reason.move)

    def work(control: Control) -> Iterator[Talk]:
        if position.rules.counts_points:
            yield talk(quick_reason(position, control, analysis))
        yield talk(explain(position, control))

    return work


def what_if(heading: str, position: Position, move: Move | None, names: tuple[str, str]) -> Work:
    """What a move leads to. With none, the best one."""

    def work(control: Control) -> Iterator[Talk]:
        reason = explain(position, control, move)
        best: Tone = "accent" if (reason.score or 0) < 0 else "good"
        tone = best if reason.move in reason.best else "warning"
        yield Talk(heading, reasons_text.slides(reason, names), tone if reason.proven else "muted")

    return work
