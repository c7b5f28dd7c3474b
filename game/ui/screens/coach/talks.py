"""What the coach works out to say. Each is for `CoachCard.tell`, and runs in the background."""

from collections.abc import Iterator

from ....coach.analysis import Analysis
from ....coach.reasons import Reason, explain, quick_reason
from ....coach.review import Judgement, Label, Review, explain_played
from ....engine.control import Control
from ....engine.jit import loading
from ....rules.position import Move, Position
from ....text import coach as say
from ....text import reasons as reasons_text
from ....text import review as review_text
from ....variants.modes import variant_of
from .card import Talk, Tone, Work, remark


def waiting() -> str:
    """On a first run, the answer waits for the engine to be compiled."""
    return say.GETTING_READY() if loading.is_compiling() else say.LOOKING()


def looking(heading: str, position: Position) -> Talk:
    return remark(heading, position, waiting())


def hint(position: Position, names: tuple[str, str], analysis: Analysis | None = None) -> Work:
    """The idea, the move, and then why. An estimate stands in while a slow proof is found."""

    def talk(reason: Reason) -> Talk:
        first = reasons_text.idea(reason, names), reasons_text.answer(reason, names)
        shown = [*first, *reasons_text.slides(reason, names)]
        return Talk(say.HINT(), shown, "accent" if reason.proven else "muted", reason.move)

    def work(control: Control) -> Iterator[Talk]:
        if position.rules.counts_points or not variant_of(position).is_solved:
            yield talk(quick_reason(position, control, analysis))
        yield talk(explain(position, control))

    return work


def what_if(heading: str, position: Position, move: Move | None, names: tuple[str, str]) -> Work:
    """What a move leads to. With none, the best one."""

    def work(control: Control) -> Iterator[Talk]:
        reason = explain(position, control, move)
        best: Tone = "accent" if reason.loses else "good"
        tone = best if reason.move in reason.best else "warning"
        yield Talk(heading, reasons_text.slides(reason, names), tone if reason.proven else "muted")

    return work


def verdict(review: Review, ply: int, names: tuple[str, str]) -> tuple[Talk, Work | None]:
    """What to say at once, and the work that explains it."""
    judged, after, heading = (
        review.judgements[ply],
        review.positions[ply + 1],
        review_text.heading(review, ply),
    )
    if not (judged and judged.is_final):
        return remark(heading, after, review_text.ONLY_AN_ESTIMATE(), "muted"), None
    tone = _tone_of(judged)

    def work(control: Control) -> Iterator[Talk]:
        reason = explain_played(review, ply, control)
        first, *rest = review_text.verdict_slides(review, ply, reason, names)
        text = f"{first.text} {review_text.turned_earlier(review, ply)}".strip()
        yield Talk(heading, [first._replace(text=text), *rest], tone)

    return remark(heading, after, "", tone), work


def _tone_of(judged: Judgement) -> Tone:
    if judged.lapse or judged.label is Label.BLUNDER:
        return "bad"
    return (
        "warning"
        if judged.label is Label.MISTAKE
        else "good"
        if judged.label is Label.BEST
        else "accent"
    )


def second_try(review: Review, ply: int, move: Move, names: tuple[str, str]) -> Work:
    """A try that mends the outcome is praised for that, even if another move is better still."""
    position, judged = review.positions[ply], review.judgements[ply]

    def work(control: Control) -> Iterator[Talk]:
        reason = explain(position, control, move)
        score, played = reason.score, judged.scores[1] if judged and judged.scores else None
        talk = Talk(say.NOT_QUITE(), reasons_text.slides(reason, names), "warning")
        if (
            move in reason.best
            or (judged and move in judged.best)
            or (score is None and reason.wins)
        ):
            is_lost = reason.loses and not review.rules.counts_points
            heading = review_text.LASTS_LONGER() if is_lost else say.FOUND_IT()
            talk = talk._replace(heading=heading, tone="good")
        elif score is not None and (score > 0 or (score == 0 and (played or 0) < 0)):
            talk = talk._replace(
                heading=say.WINS_TOO() if score else say.HOLDS_TOO(), tone="accent"
            )
        elif judged and judged.values and (reason.chance or 0) > judged.values[1].chance:
            talk = talk._replace(heading=say.HOLDS_TOO(), tone="accent")
        yield talk

    return work
