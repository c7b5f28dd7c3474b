"""Why a move is best, and how a game went."""

from dataclasses import dataclass
from time import monotonic

from ..coach import reasons
from ..coach.diagram import played
from ..coach.reasons import Reason
from ..coach.review import Judgement, Label, Review, explain_played
from ..engine.control import Control, interruptibly
from ..rules.errors import UnsupportedError
from ..rules.five import LETTERS
from ..rules.position import History
from ..session.match import TWO_HUMANS, Match
from ..text import review as review_text
from ..text.reasons import slides, summary
from .arguments import read, seconds_in
from .board import Board
from .moves import shown
from .records import Table

NAMES = ("Player 1", "Player 2")
_LEAST_SECONDS_FOR_REASONS = 3


@dataclass(frozen=True)
class Explanation:
    """The keys of `explain --json`."""

    position: str
    score: int | None
    moves: list[str]
    move: str
    move_score: int | None
    reason: str
    proven: bool
    cells: list[str]
    text: str
    line: str
    chance: float | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Verdict:
    """The keys of a line of `review --json`."""

    ply: int
    move: str
    best: list[str]
    label: str
    proven: bool
    score: int | None
    lapse: str | None
    praise: str | None
    text: str
    line: str | None
    chance: float | None = None


def explain(
    position: Board | str,
    *,
    mode: str | None = None,
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    move: int | str | None = None,
) -> Explanation:
    """Why the best move is best, or what `move` leads to.

    >>> why = explain("112233")
    >>> why.moves, why.reason
    (['4'], 'four')
    """
    reading = read(position, mode, size, connect, rule)
    number = None if move is None else Board.at(reading.position).legal_move(move)
    reason = interruptibly(lambda control: reasons.explain(reading.position, control, number))
    return explanation_of(reading.name, reason)


def explanation_of(written: str, reason: Reason, names: tuple[str, str] = NAMES) -> Explanation:
    position = reason.position
    return Explanation(
        position=written,
        score=shown(position, reason.best_score),
        moves=[position.move_name(move) for move in reason.best],
        move=position.move_name(reason.move),
        move_score=shown(position, reason.score),
        reason=str(reason.kind),
        proven=reason.proven,
        cells=[f"{LETTERS[column]}{row + 1}" for column, row in reason.cells],
        text=summary(slides(reason, names)),
        line=position.write_moves(reason.line),
        chance=None if reason.chance is None else reason.chance / 100,
    )


def review(
    game: Board | str,
    *,
    mode: str | None = None,
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    time: float = 20,
) -> Table[Verdict]:
    """A verdict on each move. Those that are not proven within `time` seconds keep an estimate.

    >>> review("1122335")[-1].lapse
    'missed-win'
    """
    reading, seconds = read(game, mode, size, connect, rule), seconds_in(time)
    game_played = History(reading.start, tuple(reading.moves))
    found, why = interruptibly(lambda control: judge(game_played, control, seconds))
    return Table(
        verdicts_of(found, why),
        ("Ply", "Move", "Label", "Lapse", "Best", "Why"),
        lambda row: (row.ply, row.move, row.label, row.lapse or "", " ".join(row.best), row.text),
    )


def judge(
    game: History, control: Control, seconds: float, every_reason: bool = True
) -> tuple[Review, dict[int, Reason]]:
    """Judges the moves, and gives the reasons that there is time for, by ply."""
    if not game.moves:
        raise UnsupportedError("there are no moves to review; give a game, such as 4453")
    match, deadline = Match(game.start, TWO_HUMANS, game.moves), monotonic() + seconds
    found = Review(match.positions, match.moves)
    found.run(control, seconds)
    why = {}
    with control.budget(max(deadline - monotonic(), _LEAST_SECONDS_FOR_REASONS)):
        for ply, judged in reversed(list(enumerate(found.judgements))):
            if judged and judged.is_final and (every_reason or _is_remarkable(judged)):
                why[ply] = explain_played(found, ply, control)
    return found, why


def _is_remarkable(judged: Judgement) -> bool:
    falls_short = judged.scores and judged.label is not Label.BEST
    return bool(falls_short or judged.changed_outcome or judged.lapse or judged.praise)


def verdicts_of(found: Review, why: dict[int, Reason]) -> list[Verdict]:
    judged = enumerate(found.judgements)
    return [_verdict(found, ply, each, why.get(ply)) for ply, each in judged if each]


def _verdict(found: Review, ply: int, judged: Judgement, reason: Reason | None) -> Verdict:
    position = found.positions[ply]
    if reason:
        text = summary(review_text.verdict_slides(found, ply, reason, NAMES))
    elif judged.is_final:
        text = review_text.why(found, ply, NAMES[position.turn.other])
    else:
        text = review_text.NOT_PROVEN()
    has_line = reason and played(position, reason.line).outcome()
    return Verdict(
        ply=ply + 1,
        move=position.move_name(found.moves[ply]),
        best=[position.move_name(move) for move in judged.best],
        label=str(judged.label),
        proven=judged.proven,
        score=shown(position, judged.scores[1]) if judged.scores else None,
        lapse=judged.lapse and str(judged.lapse),
        praise=judged.praise and str(judged.praise),
        text=text or review_text.heading(found, ply),
        line=position.write_moves(reason.line[1:]) if reason and has_line else None,
        chance=judged.values[1].chance / 100 if judged.values else None,
    )
